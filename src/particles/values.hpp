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
Vec curve(Builder& b, const effect::Field& field, bool smooth = false);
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

// meshes.cpp
void read_mesh(Builder& b);
/// A mesh's axes in the emitter's frame. `axis` and `up` are what its `facing` goes by.
Frame mesh_pose(Builder& b, const Vec& axis, const Vec& up);

// view.cpp
struct Wrapped {
  Vec position;
  Expr alpha;
};
/// Where a place in the world is drawn, which differs if the layer has `wrap`.
Wrapped wrap_about_view(Builder& b, const Vec& position);

// tabled_shapes.cpp
struct Birthplace {
  Vec offset{0, 0, 0};   ///< From the shape's centre.
  Vec outward{0, 0, 0};  ///< Of any length.
};
/// Nothing for a shape of another type.
std::optional<Birthplace> sample_tabled_shape(Builder& b, const effect::Section& shape);

}  // namespace virga::particles
