// Textures: images, tables of words, and targets to draw into.
#pragma once

#include <span>

#include "effect/textures.hpp"
#include "gl/objects.hpp"
#include "gl/state.hpp"

namespace virga::gl {

/// What `glTexImage2D` takes.
struct Format {
  GLint internal = GL_RGBA8;
  GLenum channels = GL_RGBA, type = GL_UNSIGNED_BYTE;
  bool operator==(const Format&) const = default;
};

/// Every call binds it to unit 0, so call them before a program's textures are bound.
class Texture {
 public:
  explicit Texture(const Api& gl) : gl_(gl), name_(gl, gl.GenTextures, gl.DeleteTextures) {}

  /// Gives it new storage, with `texels` in it if there are any.
  void allocate(BorrowedState& state, GLsizei width, GLsizei height, const Format& format = {},
                const void* texels = nullptr);
  /// Rows of `texels` start at multiples of four bytes.
  void write(BorrowedState& state, const Rect& part, const void* texels) const;
  /// Until this is called it is clamped, and filtered linearly unless it holds integers.
  void set_sampling(BorrowedState& state, GLint minify, GLint magnify,
                    effect::Wrap wrap = effect::Wrap::Clamp) const;

  operator GLuint() const { return name_; }
  [[nodiscard]] GLsizei width() const { return width_; }
  [[nodiscard]] GLsizei height() const { return height_; }
  [[nodiscard]] const Format& format() const { return format_; }

 protected:
  const Api& gl_;

 private:
  Object name_;
  GLsizei width_ = 0, height_ = 0;
  Format format_;
};

struct ImageOptions {
  /// Filtering premultiplied texels keeps the colour of transparent ones out of the edges.
  bool premultiplied = false;
  bool bled = false;  ///< Nearly as good, for a shader that needs straight alpha.
  bool smooth = true;
  effect::Wrap wrap = effect::Wrap::Clamp;
  int columns = 1, rows = 1;  ///< Of a flipbook.
  bool operator==(const ImageOptions&) const = default;
};

class ImageTexture : public Texture {
 public:
  ImageTexture(const Api& gl, BorrowedState& state, const Image& image,
               const ImageOptions& options);
  /// With no texels yet.
  ImageTexture(const Api& gl, BorrowedState& state, GLsizei width, GLsizei height,
               const ImageOptions& options);

  [[nodiscard]] const ImageOptions& options() const { return options_; }
  /// Makes its smaller levels from the first, if it has any.
  void make_levels(BorrowedState& state) const;

 private:
  ImageOptions options_;
};

/// Words in fours, which a shader finds by their address. It grows to fit.
class TableTexture : public Texture {
 public:
  using Texture::Texture;

  [[nodiscard]] bool fits(std::size_t words) const;
  /// Whether it has that room already.
  [[nodiscard]] bool holds(std::size_t words) const;
  void upload(BorrowedState& state, std::span<const std::uint32_t> words);
  /// Only those from the address `first` to `end`.
  void update(BorrowedState& state, std::span<const std::uint32_t> words, std::size_t first,
              std::size_t end) const;
};

/// A texture that can be drawn into.
class Target : public Texture {
 public:
  explicit Target(const Api& gl)
      : Texture(gl), framebuffer_(gl, gl.GenFramebuffers, gl.DeleteFramebuffers) {}

  /// Sends drawing to all of it. It keeps its texels unless its size or format has to change.
  /// Fails if the device cannot draw into such a texture.
  Status begin(BorrowedState& state, GLsizei width, GLsizei height, const Format& format = {});

 private:
  Object framebuffer_;
  bool complete_ = false;
};

}  // namespace virga::gl
