// The liquids of a world: each instance's own, and those that are shared by name.
#pragma once

#include <memory>
#include <string>

#include "base/memory.hpp"
#include "virga/draw_list.hpp"
#include "virga/liquid.hpp"

namespace virga::world {

class Guest;

/// One liquid, and the layers that take part in it.
class Pool : public std::enable_shared_from_this<Pool> {
 public:
  Pool(std::string_view pool_name, liquid::Liquid made)
      : name(pool_name), liquid(std::move(made)) {}

  /// Starts again, empty. It must have no guests.
  Status reset(const liquid::LiquidDef& def);
  /// Takes other settings, and keeps its particles and its guests.
  Status redefine(const liquid::LiquidDef& def);

  struct Saved {
    Array<char> snapshot;
    Array<liquid::GroupId> orphans;
  };
  [[nodiscard]] Saved save() const;
  Status restore(const Saved& saved);

  /// `origin` must be within the liquid's reach.
  void shift_origin(Vec2 origin);

  /// Does nothing if the host ticks it.
  void advance(double seconds);
  void step();
  /// For a guest that has added or removed particles between ticks.
  void stir() { stirred_ = true; }

  void admit(Guest& guest);
  void dismiss(const Guest& guest);
  /// In the order in which they came.
  [[nodiscard]] std::span<Guest* const> guests() const { return guests_; }
  /// The guest whose keys say how it is drawn, and whose gravity it follows. May be null.
  [[nodiscard]] const Guest* anchor() const { return anchor_; }
  /// Takes over a group whose instance is gone, and ends it once it is empty.
  void adopt(liquid::GroupId group) { orphans_.push_back(group); }
  /// Its batch, with all that the liquid itself knows.
  LiquidBatch& batch();

  const std::string name;  ///< Empty for an instance's own.
  liquid::Liquid liquid;
  bool hosted = false;   ///< Whether the host added it, and has not removed it.
  bool defined = false;  ///< Whether someone has chosen its settings.
  bool lent = false;     ///< Whether the host has had it, and may have added to it.
  bool host_ticks = false;
  int keepers = 0;  ///< Instances that a reload has left with no layer in it.

 private:
  struct Relay;

  /// Returns the liquid that it had.
  liquid::Liquid replace(liquid::Liquid fresh);
  /// Puts its own hooks in front of the host's, if the host has replaced them.
  void hook_in();
  void before_tick();
  void after_tick();
  /// Whether the liquid's arrays may have changed since the last batch.
  bool looks_different();

  Array<Guest*> guests_;
  const Guest* anchor_ = nullptr;  ///< The first of them whose layer defines the liquid.
  bool ticking_ = false;
  long ticks_left_ = 1;  ///< In the present advance.
  Array<liquid::GroupId> orphans_;
  LiquidBatch batch_;
  bool stirred_ = true;         ///< Whether particles have moved since the last batch.
  Array<std::byte> last_seen_;  ///< The arrays of the last batch.
};

class Pools {
 public:
  /// With an empty name, one that is not shared.
  Result<Pool*> add(std::string_view name, const liquid::LiquidDef& def);
  /// Each gives null if there is none.
  [[nodiscard]] Pool* find(std::string_view name) const;
  [[nodiscard]] Pool* find(const liquid::Liquid& liquid) const;
  /// Frees those that neither the host nor an instance holds.
  void sweep();

  /// In the order in which they were made.
  [[nodiscard]] std::span<const std::shared_ptr<Pool>> all() const { return pools_; }

 private:
  Array<std::shared_ptr<Pool>> pools_;
};

}  // namespace virga::world
