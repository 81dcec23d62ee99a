// One blob. It owns its motion, as a rigid frame or as a lattice, and its particles follow that.
// Whatever else changes a particle's velocity reaches the blob as an impulse in the next step.
#pragma once

#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/blobs/lattice.hpp"

namespace virga::liquid {

/// What a contact carried in the last step, which is the first guess in the next.
struct Grip {
  std::uint32_t rank = 0;    ///< In the skin.
  std::uint32_t other = 0;   ///< Tells that member's contacts apart.
  double push = 0, rub = 0;  ///< Impulses in a step: along the normal, and across it.
};

struct Blob {
  /// Radians a step.
  static constexpr double kMaxSpin = 1;

  SubstanceId substance{};
  std::uint32_t group = 0;
  bool elastic = false;
  Array<Member> members;
  /// Of a rigid one's middle.
  Frame frame{};
  Twist velocity{};
  /// From 0 to 1: how far it heeds the grid. The grid takes every blob for a liquid, which gives
  /// buoyancy, but would only glue and drag one that touches none.
  double wet = 0;
  Array<Grip> grips;  ///< By rank.

  // `derive` works these out, but for the knots' places and velocities.
  Point middle{};              ///< At rest.
  double inverse_inertia = 0;  ///< For particles of unit mass.
  Skin skin;
  Lattice lattice;

  void derive(std::span<const Bond> bonds);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(members.size()); }
  /// From a rigid one's middle.
  [[nodiscard]] Point arm(std::uint32_t member) const {
    return rotate(frame.turn, members[member].rest - middle);
  }
  [[nodiscard]] Point place(std::uint32_t member) const {
    return elastic ? lattice.blend(lattice.berths[member], &Lattice::Knot::place)
                   : frame.position + arm(member);
  }
  [[nodiscard]] Point velocity_of(std::uint32_t member) const {
    return elastic ? lattice.blend(lattice.berths[member], &Lattice::Knot::velocity)
                   : velocity.at(arm(member));
  }
  /// The rigid frame that takes rest places near a member to where they are now.
  [[nodiscard]] Frame frame_at(std::uint32_t member) const {
    const Point turn = elastic ? lattice.turn_of_square(lattice.berths[member].knots) : frame.turn;
    return {place(member) - rotate(turn, members[member].rest), turn};
  }

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(members, grips, skin.members, skin.core, skin.exits, skin.bonds) +
           lattice.bytes();
  }
};

/// A particle that is in no blob yet.
struct Recruit {
  std::uint32_t index = 0;
  Point place{}, velocity{};
};

/// A member that a blob is to have, and the one of an old blob that it is, or that it sticks to.
struct Heir {
  Member member{};
  std::uint32_t of = 0;
};

/// Appends the blobs that some particles form. `kind` gives the substance, the group and the form.
void found_blobs(const Blob& kind, std::span<const Recruit> recruits, Array<Blob>& blobs);
/// Appends a blob for each connected part of `heirs`, which goes on moving as `old` did.
void inherit_blobs(const Blob& old, std::span<const Heir> heirs, Array<Blob>& blobs);

}  // namespace virga::liquid
