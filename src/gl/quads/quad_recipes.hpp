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

/// Whether a layer's texture is sampled beyond its edges.
bool repeats_texture(const Look& look);

// For `Figures`. The two shaders are for transform feedback.

/// How many links one pass of the linking shader follows.
inline constexpr std::size_t kLinkHops = 32;
std::size_t record_texels(const particles::Program& program);
/// Its outputs are `record0` and so on.
std::string recording_shader(const particles::Program& program, const ParticleFunction& particle);
std::string linking_shader();

}  // namespace virga::gl
