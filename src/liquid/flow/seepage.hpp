// Liquid gets into a chink however thin. The grid has no node in the chink between a body and the
// ground, so without this a light crate would stay on the floor of a flood, held down by the water
// above it. The faces in such a chink take the pressure of the nearest node at its mouth.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "liquid/flow/cuts.hpp"
#include "liquid/flow/face.hpp"

namespace virga::liquid {

class Seepage {
 public:
  /// Adds to `faces`, which holds all those that liquid nodes meet.
  void find(const Step& step, const Harvest<Cut>& cuts, std::vector<Face>& faces);
  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(anchored_, chinks_, mouths_, tallies_);
  }

 private:
  /// Of one body, along each axis.
  struct Tally {
    std::array<float, 2> wet{}, chink{};  ///< Net areas.
    bool exposed = false;                 ///< Whether any of its skin is in the air.
    bool grounded = false;                ///< Whether any is in a chink.
  };

  void find_chinks(const Step& step, const Cut& cut);

  /// For each node, a bit for each axis along which a still solid crosses one of its links.
  std::vector<std::uint8_t> anchored_;
  std::vector<Face> chinks_, mouths_;
  std::vector<Tally> tallies_;
};

}  // namespace virga::liquid
