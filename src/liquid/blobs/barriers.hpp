// Keeps liquid from crossing the bonds in the skin of a barrier, however fast either moves. It runs
// once the blobs have moved.
#pragma once

#include <optional>
#include "base/memory.hpp"

#include "liquid/blobs/scene.hpp"

namespace virga::liquid {

class Barriers {
 public:
  void run(const Scene& scene);

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(tiles_, fences_, entries_, near_) + grid_.bytes();
  }

 private:
  /// A bond through one step.
  struct Fence {
    std::uint32_t bead = 0;
    Point a{}, b{}, next_a{}, next_b{};

    [[nodiscard]] Bounds swept() const;
  };
  struct Crossing {
    const Fence* fence = nullptr;
    double time = 0, along = 0;
    Point normal{};  ///< Towards the side that the particle came from.
  };

  void list_fences(const Scene& scene);
  void index_fences();
  void find_near(const Bounds& path);
  [[nodiscard]] std::optional<Crossing> first_crossing(Point start, Point end) const;
  void hold_back(const Scene& scene, std::uint32_t mote, Point origin);
  /// After `hold_back`, whose near fences it uses.
  void calm(const Scene& scene, std::uint32_t mote, Point origin) const;

  Array<std::uint32_t> tiles_;
  Array<Fence> fences_;
  PointGrid grid_;
  Array<std::uint32_t> entries_;  ///< The fence that each item of the grid stands for.
  Array<std::uint32_t> near_;
};

}  // namespace virga::liquid
