// Steps a layer on the GPU. Each instance's state is a texture, which any vertex can read. A step
// goes by transform feedback into a small buffer, and from there back into the texture; particles
// only ever move towards its start, so no second one is needed. The part of a step that is left up
// to the present goes the same way into a texture that all instances share, and is drawn from
// there.
#pragma once

#include <memory>
#include <string>

#include "gl/quads/feedback.hpp"
#include "particles/player.hpp"

namespace virga::gl {

class Stepper {
 public:
  /// Why the CPU is the better place for a stepped layer. Empty if it is not.
  static std::string why_not(const Api& gl, const particles::Program& program);

  Stepper(Context& context, const particles::Program& program);

  /// Set if the driver refused the shader.
  [[nodiscard]] const std::optional<Shader::Failure>& failure() const { return shader_->failure(); }
  /// Whether the device has room for so many candidates of one instance.
  [[nodiscard]] bool fits(std::size_t candidates) const;

  /// Takes the player's steps up to its present. Returns what then draws it, valid until the next
  /// call, with its table in `texture`. `listed` is a table of the layer for the present view.
  ParticleInputs catch_up(particles::Player& player, TableTexture& texture,
                          const particles::Table& listed);
  void sweep() { instances_.sweep(); }

 private:
  struct Instance {
    particles::Track track;
    std::unique_ptr<Texture> state;
  };

  /// Takes a state through `table_`. The two may be one, and `to` is replaced if it is too small.
  void step(TableTexture& texture, const Texture* from, std::unique_ptr<Texture>& to);

  Context& context_;
  const particles::Program& program_;
  ParticleFunction function_;
  std::shared_ptr<Shader> shader_;
  Object buffer_;
  std::size_t buffered_ = 0;  ///< The candidates that it has room for.
  particles::Table table_;
  Kept<Instance> instances_;
  std::unique_ptr<Texture> present_;
};

}  // namespace virga::gl
