// A liquid in the forms in which a world gives out particles.
#pragma once

#include <cstdint>

#include "world/host_space.hpp"
#include "world/liquid/guest.hpp"

namespace virga::world {

/// Valid until the pool's next. `listed` is its place in a draw list, which has its settings.
const LiquidBatch& batch_of(Pool& pool, const HostSpace& space, const Batch* listed = nullptr);

/// Appends the particles of a guest's liquid, in the host's coordinates.
void read_liquid(const Guest& guest, const HostSpace& space, std::uint32_t layer,
                 std::vector<Particle>& into);

/// A box, in effect units, that holds every disc.
Box bounds_of(const LiquidBatch& liquid);

/// A liquid's discs as sprites, for renderers that draw only those.
class LiquidSprites {
 public:
  /// Valid until the next call, or until the liquid changes.
  const Sprites& evaluate(const LiquidBatch& liquid);

 private:
  Sprites sprites_;
  Array<std::uint32_t> x_, y_, sizes_, tinted_;
};

}  // namespace virga::world
