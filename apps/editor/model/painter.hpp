// Picks the renderer for a frame, so that an edit need not wait for a shader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "editor/model/project.hpp"
#include "virga/gl.hpp"

namespace virga::editor {

/// A change of structure needs a new shader on the GPU's path, but not on the CPU's, which gives
/// the same picture. So the CPU stands in until the edits have paused and the shader is ready.
class Painter {
 public:
  explicit Painter(gl::Loader loader) : loader_(std::move(loader)) {}

  /// The renderer to draw with now. The project must have a stage, and the target must be bound.
  Result<gl::Renderer*> choose(Project& project, gl::Backend backend, bool editing);

  /// The one that a game would have. Null until one has been chosen.
  [[nodiscard]] gl::Renderer* own() { return own_ ? &*own_ : nullptr; }
  /// How many programs have been made.
  [[nodiscard]] std::size_t programs() const;

 private:
  gl::Loader loader_;
  std::optional<gl::Renderer> own_, stand_in_;
  std::uint64_t document_ = 0;
  gl::Backend backend_ = gl::Backend::Auto;
  /// The load that each is prepared for.
  std::optional<std::uint64_t> own_load_, stand_in_load_;
};

}  // namespace virga::editor
