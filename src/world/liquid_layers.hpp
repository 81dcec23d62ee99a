// The liquid layers of one instance.
#pragma once

#include <span>

#include "base/memory.hpp"
#include "world/guest.hpp"

namespace virga::world {

/// It must stay at one address.
class LiquidLayers {
 public:
  /// The liquids that are the instance's alone, and its layers in them.
  struct Saved {
    Array<std::pair<Pool*, Pool::Saved>> pools;
    Array<Guest> guests;
  };

  /// Joins the pools at time 0, with the layers of each of `files`, which must outlive their use.
  /// After a failure it must still `end`.
  Status start(std::span<Cues* const> files, Pools& pools, Tasks* tasks);
  /// The same again, for layers that have not begun.
  Status restart();
  /// Plays the liquids that are the instance's alone from the start. In others its clock jumps.
  Status seek(Ticks time);
  /// Leaves the pools. If `undo`, it takes along what it made before any tick.
  void end(bool undo = false);

  // After a reload, one of these two.
  void carry_on();
  /// Its own liquids start again, each at the address that it had. It joins others at `time`.
  Status recast(std::span<Cues* const> files, Pools& pools, Tasks* tasks, Ticks time);

  [[nodiscard]] Saved save() const;
  /// The origin has since moved by `shift`. In the liquids that it shares, its clock jumps.
  Status restore(const Saved& saved, Ticks time, Vec2 shift);

  /// Advances those that are not shared.
  void advance(double seconds);
  void teleport();

  [[nodiscard]] bool has_begun() const;
  [[nodiscard]] bool finished() const;
  /// File by file, in the order of the layers.
  [[nodiscard]] std::span<const Owned<Guest>> guests() const { return guests_; }
  [[nodiscard]] const Guest& guest(const Cues& file, std::size_t rank) const;
  /// Whether none before it is in the same pool.
  [[nodiscard]] bool is_first_in_pool(const Guest& guest) const;

 private:
  struct Role {
    Cues* cues = nullptr;
    std::size_t layer = 0;

    [[nodiscard]] const LiquidLayerPlan& keys() const { return cues->plan->layers[layer]; }
  };

  void assign(std::span<Cues* const> files, Pools& pools, Tasks* tasks);
  /// Makes a role's guest anew. `pool` is the one it had, if any; `afresh` empties that if no one
  /// else has a share in it.
  Status seat(std::size_t role, Pool* pool, bool afresh, std::optional<Ticks> time = {});
  /// For each role with a liquid of its own, the one that it takes over from `old`, or null.
  Array<Pool*> inherit(std::span<const Owned<Guest>> old) const;
  [[nodiscard]] bool is_alone_in(const Pool& pool) const;

  Pools* pools_ = nullptr;
  Tasks* tasks_ = nullptr;
  Array<Role> roles_;
  Array<Owned<Guest>> guests_;
  Array<Pool*> kept_;  ///< Those that the host may hold, but that no layer is in any more.
};

}  // namespace virga::world
