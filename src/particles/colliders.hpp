// The effect's colliders as a layer's particles meet them.
#pragma once

#include <vector>

#include "particles/builder.hpp"
#include "particles/solid.hpp"

namespace virga::particles {

/// Where something stands at the two ends of a step.
struct Passing {
  Frame before, after;
  Expr moves;  ///< 0 where the two are certainly the same.

  /// How far it carries a point of its own.
  [[nodiscard]] Vec carry(const Vec& own) const {
    return choose(moves, after.place(own) - before.place(own), {0, 0, 0});
  }
  /// A particle's place in it, `share` of the step before the end.
  [[nodiscard]] Vec find(const Vec& point, Expr share) const {
    const Vec last = after.find(point);
    return choose(moves,
                  choose(share < 1, (before.find(point) - last) * share + last, before.find(point)),
                  last);
  }
};

struct Collider {
  std::unique_ptr<Solid> solid;
  Passing pose;  ///< In the instance, or else in the world.
  bool in_world = false;
  std::size_t affector = 0;  ///< The `collide` that meets it.
};

/// Those that the affectors meet. They cannot see a layer's vars, so they are read before it.
std::vector<Collider> read_colliders(std::span<const effect::Section> affectors,
                                     const Context& context, LayerGraph& into);

/// The instance and the world, as they stand in a particle's frame.
struct Surroundings {
  explicit Surroundings(Builder& b);
  [[nodiscard]] Passing place(const Collider& collider) const;

  Passing instance, world;
};

}  // namespace virga::particles
