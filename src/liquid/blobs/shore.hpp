// Where liquid meets blobs. The grid moves the two together, but only to within a cell; this keeps
// single particles out.
#pragma once

#include "base/memory.hpp"

#include "liquid/blobs/scene.hpp"

namespace virga::liquid {

class Shore {
 public:
  /// Returns whether any liquid is near an awake blob.
  bool survey(const Scene& scene);
  /// Adds a contact for each particle of it that touches one.
  void find(const Scene& scene);
  /// Once those are solved: moves the particles, and gives them their velocities.
  void finish(const Scene& scene) const;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(tiles_, drops_); }

 private:
  struct Drop {
    std::uint32_t mote = 0, piece = 0, bead = 0;
    Point origin{}, normal{};
  };

  void meet(const Scene& scene, std::uint32_t mote, Point origin);

  Array<std::uint32_t> tiles_;
  Array<Drop> drops_;
};

}  // namespace virga::liquid
