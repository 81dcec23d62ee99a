// Puts shaders together from the generated function and the fixed parts. Needs no context.
#pragma once

#include <string>
#include <vector>

#include "particles/program.hpp"

namespace virga::gl {

/// What must come before any of the texts below.
std::string preamble(bool es);

/// A layer's `Sprite particle(uint index)`, with all that it needs.
struct ParticleFunction {
  std::string text;
  std::vector<float> constants;

  static ParticleFunction of(const particles::Program& program);
};

// `linear` is whether the target takes linear light.
std::string drawing_shader(const ParticleFunction& particle, bool linear);
std::string capturing_shader(const ParticleFunction& particle);
/// Draws what the CPU has evaluated.
std::string evaluated_shader(bool linear);
std::string fragment_shader(bool linear);
/// A liquid's `particles` style.
std::string liquid_discs_shader(bool linear);
std::string disc_fragment_shader();
/// For capturing, which draws nothing.
std::string empty_fragment_shader();

}  // namespace virga::gl
