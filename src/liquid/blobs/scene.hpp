// What the parts of the blobs' step share.
#pragma once

#include <span>
#include "base/memory.hpp"

#include "liquid/blobs/contacts.hpp"
#include "liquid/blobs/herd.hpp"
#include "liquid/blobs/rigid_fit.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {

/// Beads are discs of this radius, in cells.
inline constexpr double kBeadRadius = kSpacing / 2;
/// Two particles this close as a step ends may have touched in it.
inline constexpr double kBeadReach = 0.6;

/// A blob in one step.
struct Actor {
  bool awake = false;
  double inverse_mass = 0;  ///< Of one particle.
  std::uint32_t piece = 0;  ///< If it is rigid.
  Twist gain{};             ///< A rigid one's impulse from outside, for particles of unit mass.
  double wetness = 0;       ///< What `Blob::wet` will tend to.
};

struct Scene {
  State& state;
  Herd& herd;
  std::span<Mote> moved;
  std::span<Actor> actors;               ///< For each blob.
  std::span<const std::uint32_t> awake;  ///< Their numbers.
  Contacts& contacts;
  /// The beads that are awake, where they are expected. The collider fills the first.
  PointGrid& skins;
  const PointGrid& cores;
  Substances fluids;

  [[nodiscard]] const Substance& substance(SubstanceId id) const {
    return state.substances[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] double inverse_mass(SubstanceId id) const {
    return 1.0 / (kParticleArea * substance(id).density);
  }

  [[nodiscard]] Point expected(std::uint32_t bead) const {
    return herd.beads[bead].place + wide(herd.beads[bead].path);
  }
  [[nodiscard]] std::uint32_t member_of(std::uint32_t bead) const {
    return bead - herd.firsts[herd.beads[bead].blob];
  }
  /// The nearest bead of the skin.
  [[nodiscard]] std::uint32_t exit_of(std::uint32_t bead) const {
    const std::uint32_t blob = herd.beads[bead].blob;
    return herd.firsts[blob] + herd.blobs[blob].skin.exits[bead - herd.firsts[blob]];
  }
  /// Whether two beads of one blob are far enough apart in its shape to collide.
  [[nodiscard]] bool far_at_rest(std::uint32_t a, std::uint32_t b) const {
    constexpr double kFar = 2.5;
    const Array<Member>& members = herd.blobs[herd.beads[a].blob].members;
    return squared_distance(members[member_of(a)].rest, members[member_of(b)].rest) > kFar * kFar;
  }
  /// A bead under the skin of another blob than `blob`, close to `place`; or `kNobody`.
  [[nodiscard]] std::uint32_t core_at(Point place, std::uint32_t blob) const {
    std::uint32_t found = kNobody;
    double least = kBeadReach * kBeadReach;
    cores.each_at(place, blob, [&](std::uint32_t bead) {
      const double squared = squared_distance(expected(bead), place);
      if (squared >= least || herd.beads[bead].blob == blob) return;
      found = bead;
      least = squared;
    });
    return found;
  }
  [[nodiscard]] Anchor anchor(std::uint32_t bead) const {
    const Bead& it = herd.beads[bead];
    Blob& blob = herd.blobs[it.blob];
    const Actor& actor = actors[it.blob];
    if (!blob.elastic) return {.piece = actor.piece, .arm = it.place - blob.frame.position};
    return {&blob.lattice, &blob.lattice.berths[member_of(bead)], actor.inverse_mass};
  }

  /// Calls `visit(mote, origin)` for each free particle of liquid in the awake `tiles`.
  template <class Visit>
  void each_drop(std::span<const std::uint32_t> tiles, const Visit& visit) const {
    for (const std::uint32_t number : tiles) {
      const Tile& tile = state.swarm.tiles[number];
      const Point origin = tile.key.origin();
      for (std::uint32_t mote = tile.begin; mote < tile.begin + tile.count(); ++mote) {
        const Tag tag = state.swarm.tags[mote];
        if (fluids.has(tag.substance()) && !tag.buried() && !tag.gone()) visit(mote, origin);
      }
    }
  }
  /// Appends the awake tiles with liquid that `bounds` meets.
  void wet_tiles(const Bounds& bounds, Array<std::uint32_t>& tiles) const {
    state.swarm.each_tile(bounds, [&](const Tile& tile) {
      if (tile.asleep || !overlap(tile.substances, fluids)) return;
      tiles.push_back(static_cast<std::uint32_t>(&tile - state.swarm.tiles.data()));
    });
  }
};

inline Point place_of(const Mote& mote) { return {mote.x, mote.y}; }
inline Point velocity_of(const Mote& mote) { return {mote.vx, mote.vy}; }

/// Upwards, if it has no length.
inline Point direction_of(Point way) { return dot(way, way) > 1e-12 ? unit(way) : Point{0, 1}; }

/// Sets where a mote ends, from its tile's origin, within the speed limit.
inline void send(const Mote& start, Point end, Mote& moved) {
  const Vec2 to = narrow(end);
  moved.x = std::clamp(to.x, start.x - kMaxSpeed, start.x + kMaxSpeed);
  moved.y = std::clamp(to.y, start.y - kMaxSpeed, start.y + kMaxSpeed);
}

inline void set_velocity(Point velocity, Mote& moved) {
  const Vec2 to = narrow(wide_limited(velocity));
  moved.vx = to.x;
  moved.vy = to.y;
}

}  // namespace virga::liquid
