// All the blobs of a liquid, and which particle is where in them.
#pragma once

#include <cstdint>
#include "base/memory.hpp"

#include "liquid/blobs/blob.hpp"
#include "liquid/swarm.hpp"

namespace virga::liquid {

/// A member, as its blob last left it.
struct Bead {
  Point place{};
  Vec2 velocity{};
  Vec2 path{};  ///< How far it is expected to go in this step.
  /// Its particle's mote and tile in this step, or `kNobody`.
  std::uint32_t mote = kNobody, tile = 0;
  std::uint32_t blob = 0;
  /// Beads of one family never collide: a rigid blob, or a small part of an elastic one.
  std::uint32_t family = 0;
};

struct Herd {
  Array<Blob> blobs;

  // `seat` works these out.
  Array<Bead> beads;            ///< The members of each blob in turn.
  Array<std::uint32_t> firsts;  ///< Each blob's first bead.
  Array<Bounds> bounds;         ///< Of each blob.
  Array<std::uint32_t> seats;   ///< By roster index, as far as the last that has a bead.
  Substances substances{};

  void seat();
  /// Works out only `seats`.
  void list_seats();
  [[nodiscard]] std::uint32_t seat_of(Tag tag) const {
    return tag.index() < seats.size() && !tag.gone() ? seats[tag.index()] : kNobody;
  }

  [[nodiscard]] std::size_t bytes() const;
};

struct State;

/// Makes, joins, splits and ends blobs, to suit the particles as they are now.
void take_census(State& state, Herd& herd);

}  // namespace virga::liquid
