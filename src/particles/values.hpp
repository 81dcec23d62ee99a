// What the rules of a layer's look work on.
#pragma once

#include <optional>

#include "effect/section.hpp"
#include "particles/frame.hpp"

namespace virga::particles {

class Builder;

/// A particle's values, as the rules so far have left them.
struct Values {
  Vec position, velocity, size, color;
  Expr rotation, cell;
  std::optional<Vec> span;  ///< From one edge of a ribbon to the other, if it has anchors.
};

// affectors.cpp
/// The value of a key of type `Stops`, at the particle's progress.
Vec curve(Builder& b, const effect::Field& field);
/// Applies an affector that is not a part of the particle's motion.
void apply_affector(Builder& b, const effect::Section& affector);

// appearance.cpp
/// Reads how the layer is drawn, and a particle's size, rotation and colour at birth.
void read_appearance(Builder& b);
/// Takes the finished values out of the emitter's frame.
void write_outputs(Builder& b, const effect::Field& materials);

// ribbon.cpp
void read_ribbon(Builder& b);
/// Its `Sprites::Along`.
Expr along_ribbon(Builder& b);

}  // namespace virga::particles
