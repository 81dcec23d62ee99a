// What all painters share in one GL context.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "gl/backdrop.hpp"
#include "gl/shader.hpp"

namespace virga::gl {

class Context {
 public:
  explicit Context(Api api);

  /// The program of this text, which is linked only if there is none yet.
  std::shared_ptr<Shader> shader(const std::string& vertex, const std::string& fragment,
                                 std::span<const char* const> captured = {});
  /// Likewise. Fails if the image is too large for the device.
  Result<std::shared_ptr<ImageTexture>> image(const std::shared_ptr<const effect::Texture>& source,
                                              const ImageOptions& options);

  /// Gives the program in use a texture, if it reads that sampler.
  void bind(const Shader& shader, std::string_view sampler, GLuint texture);
  void bind_depth(const Shader& shader);
  void set_blend(const Blend& blend) const;
  /// For a draw whose vertices have no arrays.
  void bind_no_arrays() const { gl.BindVertexArray(no_arrays_); }

  Api gl;
  Backdrop backdrop{gl};
  DrawStats stats;

  // These hold during one call of the renderer.
  std::optional<BorrowedState> state;
  bool linear = false;
  const DrawList* list = nullptr;  ///< Only while it draws.
  DrawDef def;
  float units = 1;  ///< The host's, to one of an effect's.

 private:
  struct KnownImage {
    std::weak_ptr<const effect::Texture> source;
    ImageOptions options;
    std::weak_ptr<ImageTexture> texture;
  };

  Object no_arrays_, unfiltered_;
  std::map<std::string, std::weak_ptr<Shader>> shaders_;
  std::vector<KnownImage> images_;
};

}  // namespace virga::gl
