// GL objects that delete themselves.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "gl/api.hpp"
#include "virga/draw_list.hpp"

namespace virga::gl {

/// A buffer, texture or vertex array.
class Object {
 public:
  Object(const Api& gl, PFNGLGENBUFFERSPROC make, PFNGLDELETEBUFFERSPROC destroy)
      : gl_(gl), destroy_(destroy) {
    make(1, &name_);
  }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() {
    if (!gl_.lost) destroy_(1, &name_);
  }

  operator GLuint() const { return name_; }

 private:
  const Api& gl_;
  PFNGLDELETEBUFFERSPROC destroy_;
  GLuint name_ = 0;
};

/// A linked program, or the reason that the driver refused it.
class Shader {
 public:
  /// With `captured`, those outputs go to transform feedback.
  Shader(const Api& gl, const std::string& vertex, const std::string& fragment,
         std::span<const char* const> captured = {});
  Shader(const Shader&) = delete;
  Shader& operator=(const Shader&) = delete;
  ~Shader();

  /// Empty if it works.
  [[nodiscard]] const std::string& failure() const { return failure_; }
  void use() const { gl_.UseProgram(name_); }

  struct Uniforms {
    GLint to_clip, right, up, eye, facing, sheet, premultiplied, constants, runs, order, viewport;
    GLint plane, tint;
  };
  [[nodiscard]] const Uniforms& at() const { return uniforms_; }

 private:
  const Api& gl_;
  GLuint name_;
  Uniforms uniforms_{};
  std::string failure_;
};

/// A layer's image, filtered as `look` says.
class ImageTexture {
 public:
  ImageTexture(const Api& gl, const Image& image, const Look& look);
  void bind() const;

 private:
  const Api& gl_;
  Object texture_;
};

/// A batch's table. It grows to fit.
class TableTexture {
 public:
  explicit TableTexture(const Api& gl) : gl_(gl), texture_(gl, gl.GenTextures, gl.DeleteTextures) {}

  [[nodiscard]] bool fits(std::span<const std::uint32_t> words) const;
  /// Also binds it.
  void upload(std::span<const std::uint32_t> words);

 private:
  const Api& gl_;
  Object texture_;
  GLsizei rows_ = 0;
};

}  // namespace virga::gl
