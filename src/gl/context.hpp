// What all painters share in one GL context.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "effect/material.hpp"
#include "gl/backdrop.hpp"
#include "gl/images.hpp"
#include "gl/programs.hpp"

namespace virga::gl {

class Context {
 public:
  Context(Api api, ProgramCache cache);

  /// The program of this text, which is linked only if there is none yet. While `issuing`, it has
  /// only been started.
  std::shared_ptr<Shader> shader(const std::string& vertex, const std::string& fragment,
                                 std::span<const char* const> captured = {});
  /// Likewise. Fails if the image is too large for the device, or a lent one is no texture.
  Result<std::shared_ptr<ImageTexture>> image(const std::shared_ptr<const effect::Texture>& source,
                                              const ImageOptions& options) {
    return images.get(source, options);
  }

  /// Gives the program in use a texture, if it reads that sampler.
  void bind(const Shader& shader, std::string_view sampler, GLuint texture);
  /// The same for one of the host's, which might read as 0 with its own filters or comparison.
  void bind_hosts(const Shader& shader, std::string_view sampler, GLuint texture);
  void set_blend(const Blend& blend) const;
  /// For a draw whose vertices have no arrays.
  void bind_no_arrays() const { gl.BindVertexArray(no_arrays_); }
  /// To the world's log.
  void warn(const Error& warning) const;

  Api gl;
  Backdrop backdrop{gl};
  Programs programs;
  Images images{*this};
  /// The last that compiled, by `Use::lineage`, for a layer that is reloaded with one that does
  /// not.
  Kept<std::shared_ptr<const effect::Material>> good_materials;
  DrawStats stats;

  // These hold during one call of the renderer.
  std::optional<BorrowedState> state;
  const WorldDef* world = nullptr;
  bool linear = false;
  const DrawList* list = nullptr;  ///< Only while it draws.
  DrawDef def;
  float units = 1;  ///< The host's, to one of an effect's.
  /// Set while painters that will be thrown away are prepared, only to start all their programs
  /// before any is waited for. It collects them.
  std::vector<std::shared_ptr<Shader>>* issuing = nullptr;

 private:
  Object no_arrays_, unfiltered_;
};

}  // namespace virga::gl
