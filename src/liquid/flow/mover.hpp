// The particles' half of a step: each tile takes the grid's velocities, meets its neighbours, is
// swept against the solids, and is sorted again.
#pragma once

#include <cstdint>
#include "base/memory.hpp"

#include "liquid/flow/pairs.hpp"
#include "liquid/flow/sorter.hpp"
#include "liquid/flow/step.hpp"
#include "liquid/flow/sweep.hpp"

namespace virga::liquid {

struct State;

class Mover {
 public:
  struct Plan {
    bool pairs = false;  ///< Whether neighbours meet in this step.
    bool judge = false;  ///< Whether tiles are judged for sleep.
  };

  /// Sends every tile that is awake to `sorter`, which has begun.
  void run(const Step& step, State& state, Sorter& sorter, Plan plan);
  [[nodiscard]] std::size_t bytes() const {
    return scratch_.bytes() + hits_.bytes() + bytes_of(neighbours_, new_colors_, blows_, struck_);
  }

 private:
  struct Scratch {
    Buffer<Mote> moved;
    Buffer<Tag> tags;
    Crowd crowd;
    Sweeper sweeper;
    [[nodiscard]] std::size_t bytes() const {
      return moved.bytes() + tags.bytes() + crowd.bytes() + sweeper.bytes();
    }
  };
  /// What particles did to one body in a step.
  struct Blow {
    Twist impulse{};
    double mass = 0, inertia = 0;  ///< Of those particles.
  };

  void collide(const Step& step, Tile& tile, Mote* moved, float path, Sorter& sorter, Plan plan,
               int worker);
  void recolor(const Step& step, State& state) const;
  void report(const Step& step, State& state) const;
  void strike_bodies(const Step& step);

  PerWorker<Scratch> scratch_;
  Harvest<Hit> hits_;
  Array<Neighbours> neighbours_;
  Array<std::uint32_t> new_colors_;
  Array<Blow> blows_;  ///< For each body; all zero between uses.
  Array<std::uint32_t> struck_;
};

}  // namespace virga::liquid
