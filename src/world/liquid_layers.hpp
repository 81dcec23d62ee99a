// The liquid layers of one instance.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "world/guest.hpp"

namespace virga::world {

/// It must stay at one address.
class LiquidLayers {
 public:
  /// Joins the pools at time 0, as `cues` say. After a failure it must still `end`.
  Status start(std::shared_ptr<const LiquidPlan> plan, Pools& pools, Tasks* tasks);
  /// The same again, for layers that have not begun.
  Status restart(std::shared_ptr<const LiquidPlan> plan);
  /// Plays the liquids that are the instance's alone from the start. In others its clock jumps.
  Status seek(std::shared_ptr<const LiquidPlan> plan, Ticks time);
  /// Leaves the pools. If `undo`, it takes along what it made before any tick.
  void end(bool undo = false);

  /// Advances those that are not shared.
  void advance(double seconds);
  void teleport();

  [[nodiscard]] bool has_begun() const;
  [[nodiscard]] bool finished() const;
  [[nodiscard]] const LiquidPlan* plan() const { return plan_.get(); }
  /// In the order of the layers.
  [[nodiscard]] std::span<const std::unique_ptr<Guest>> guests() const { return guests_; }

  Cues cues;

 private:
  /// Makes a layer's guest anew. `pool` is the one it had, if any; `afresh` empties that if no one
  /// else has a share in it.
  Status seat(std::size_t layer, Pool* pool, bool afresh);
  [[nodiscard]] bool is_alone_in(const Pool& pool) const;

  std::shared_ptr<const LiquidPlan> plan_;
  Pools* pools_ = nullptr;
  Tasks* tasks_ = nullptr;
  std::vector<std::unique_ptr<Guest>> guests_;
};

}  // namespace virga::world
