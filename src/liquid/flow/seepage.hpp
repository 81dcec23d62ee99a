// Liquid gets into a chink however thin. The grid has no node in the chink between a body and
// another solid, so without this a light crate would stay on the floor of a flood, held down by the
// water above it. The faces in such a chink take the pressure of the nearest node at its mouth.
#pragma once

#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/flow/cuts.hpp"
#include "liquid/flow/face.hpp"

namespace virga::liquid {

class Seepage {
 public:
  /// Adds to `faces`, which holds all those that liquid nodes meet.
  void find(const Step& step, const Harvest<Cut>& cuts, Array<Face>& faces);
  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(crossers_, chinks_, mouths_, tallies_);
  }

 private:
  /// Of one body, along each axis.
  struct Tally {
    std::array<float, 2> net{};     ///< The sum of its faces' areas.
    std::array<float, 2> chinks{};  ///< How many of those are in chinks.
    bool exposed = false;           ///< Whether any of its skin is in the air.
    bool touching = false;          ///< Whether any is in a chink.
  };

  void find_chinks(const Step& step, const Cut& cut);

  /// For each node, of its links along each axis.
  Array<std::array<Crossers, 2>> crossers_;
  Array<Face> chinks_, mouths_;
  Array<Tally> tallies_;
};

}  // namespace virga::liquid
