// The shaders of particles and sprites.
#pragma once

#include <string>
#include <vector>

#include "gl/assembly.hpp"
#include "particles/program.hpp"

namespace virga::gl {

/// A layer's `Sprite particle(uint index)`, with all that it needs.
struct ParticleFunction {
  std::string text;
  std::vector<float> constants;

  static ParticleFunction of(const particles::Program& program);
  /// Instead, a whole vertex shader that gives a stepped layer's next state as `next0` and `next1`.
  static ParticleFunction stepping(const particles::Program& program);
};

/// Draws what `particle` works out.
Recipe generated_recipe(const looks::Styling& styling, const particles::Program& program,
                        const ParticleFunction& particle);
/// Draws what the CPU has evaluated. `program` is null for a sprite.
Recipe evaluated_recipe(const looks::Styling& styling, const particles::Program* program);
/// A vertex shader for transform feedback.
std::string capturing_shader(const ParticleFunction& particle);

}  // namespace virga::gl
