// Compiles an effect's particle layers.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "particles/program.hpp"

namespace virga::particles {

/// All figures are for default params and a still emitter.
struct CompiledLayer {
  std::shared_ptr<const Program> program;
  std::uint32_t peak = 0;  ///< A bound on the particles alive at once.
  double longest_life = 0;
  bool waits_for_bursts = false;  ///< Whether it emits only when the host asks.
};

/// Gives one for each of `layers` that is of particles, unless the context's reader has failed.
std::vector<CompiledLayer> compile_layers(std::span<const effect::Section> layers,
                                          const Context& context, const Inputs& defaults,
                                          const std::string& file);

}  // namespace virga::particles
