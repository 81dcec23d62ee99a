// Which layer is born from which.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "particles/layer_graph.hpp"

namespace virga::particles {

/// The layers of an effect as families. All numbers are places among `layers`.
struct Pedigree {
  std::vector<std::optional<std::size_t>> parents;
  std::vector<Triggers> triggers;  ///< Those of each one's children.
  std::vector<std::size_t> order;  ///< The particle layers, each after its parent.

  /// Errors go to the reader.
  static Pedigree of(std::span<const effect::Section> layers, effect::Reader& reader);
};

/// Reads the keys that tie a layer to others and to the game, and refuses what cannot go with them.
void read_kin(const effect::Section& layer, effect::Reader& reader, const Kin& kin,
              LayerGraph& into);

}  // namespace virga::particles
