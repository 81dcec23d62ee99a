// One liquid layer of one instance: all that it puts into a pool, and keeps up to date.
#pragma once

#include <memory>
#include <optional>

#include "world/cues.hpp"
#include "world/liquid/pool.hpp"

namespace virga::world {

/// Its clock counts the pool's ticks, so the frame rate changes nothing. A value that the liquid
/// refuses while it plays, such as one that is not finite, leaves the last one in force.
class Guest {
 public:
  /// `cues` must outlive it. If it comes in at a `time` of its instance, the fills up to then are
  /// left out. A copy serves only to be assigned back.
  Guest(Cues& cues, std::size_t layer, std::optional<Ticks> time = {});

  /// The liquid that its keys ask for, but for `tasks`.
  [[nodiscard]] liquid::LiquidDef wanted_def() const;

  /// Even after a failure it has joined, and must leave.
  Status join(Pool& pool);
  /// Adds its substances, solids, taps, drains and pumps as they stand now.
  Status furnish();
  /// Takes them out again. Its particles stay.
  void leave();
  /// Goes on with the plan that its cues now have, which must ask for the same liquid.
  void carry_on();
  /// Removes the particles that it has made, if no tick has run since it joined.
  void take_back();

  /// The instance covers `share_of_way` to its target. If it `leads`, it sets the gravity.
  void before_tick(float share_of_way, bool leads);
  /// Those that are due. Fails as the first that fails.
  Status make_fills();
  /// Puts all where the instance's target is, and sweeps nothing along.
  void teleport();
  /// Sets its clock to a time of its instance, and leaves out the fills that it skips.
  void jump(Ticks time);
  /// Its pool has been shifted likewise.
  void shift_origin(Vec2 origin);

  [[nodiscard]] bool finished() const;
  [[nodiscard]] bool has_ticked() const { return ticked_; }
  [[nodiscard]] const LiquidLayerPlan& layer() const { return *layer_; }
  [[nodiscard]] const Cues& cues() const { return *cues_; }
  [[nodiscard]] Pool& pool() const { return *pool_; }
  /// What multiplies the colours of its liquid as they are drawn.
  [[nodiscard]] Color tint() const { return pool_->name.empty() ? cues_->tint : Color{}; }

  // These are in the order of the layer's plan.
  [[nodiscard]] std::span<const liquid::DrainId> drains() const { return drains_; }
  [[nodiscard]] std::span<const liquid::GroupId> groups() const { return groups_; }
  [[nodiscard]] Mask mask(std::size_t index) const;

 private:
  /// A body, and where it was last sent.
  struct Carrier {
    liquid::BodyId body;
    liquid::Pose pose;
    const MovingShape* path = nullptr;  ///< Null for the instance's own.
  };
  struct Tap {
    liquid::TapId id;
    liquid::TapDef def;
  };
  struct Pump {
    liquid::PumpId id;
    liquid::PumpDef def;
  };
  struct Terrain {
    liquid::SolidId id;
    /// For each carve, where its tool last cut.
    Array<std::optional<liquid::Pose>> tools;
  };

  [[nodiscard]] liquid::Liquid& liquid() const { return pool_->liquid; }
  [[nodiscard]] liquid::SubstanceId own(liquid::SubstanceId planned) const;
  [[nodiscard]] liquid::Substances own(liquid::Substances planned) const;
  [[nodiscard]] liquid::Stuff stuff(const StuffPlan& planned, std::optional<Color> color) const;
  [[nodiscard]] Vec2 gravity(Ticks time) const;
  [[nodiscard]] liquid::TapDef tap_def(const TapPlan& planned, Ticks time) const;
  [[nodiscard]] liquid::MaskDef mask_def(const MaskPlan& planned) const;
  [[nodiscard]] liquid::Pose pose_of(const MovingShape* path) const;
  [[nodiscard]] bool has_ended(Ticks time) const {
    return cues_->stopped || time >= std::min(plan_->end, cues_->cut);
  }
  [[nodiscard]] double pace() const { return pool_->name.empty() ? 1 : cues_->pace; }

  Status add_substances();
  Result<liquid::BodyId> add_carrier(const MovingShape* path);
  Status add_colliders();
  Status add_masks();
  Status add_plumbing();

  void move_bodies(bool sweep);
  void move_regions();
  void run_taps(Ticks time);
  void run_pumps(Ticks time, bool moved);
  void dig();
  void cut(liquid::SolidId mask, const CarvePlan& carve, float pixel, liquid::Pose from,
           liquid::Pose to);

  std::shared_ptr<const LiquidPlan> plan_;
  const LiquidLayerPlan* layer_;
  Cues* cues_;
  Pool* pool_ = nullptr;

  Placement place_;
  Ticks now_ = 0;  ///< Where the last tick ended.
  bool ticked_ = false;
  bool defined_pool_ = false;    ///< Whether the pool has its settings from this guest.
  Ticks filled_ = -1;            ///< The fills up to this time have been made, or skipped.
  Array<liquid::Made> made_;     ///< Before the first tick.
  std::optional<Vec2> gravity_;  ///< As last set, so that a host's own stays until it changes.

  Array<liquid::SubstanceId> substances_;  ///< The pool's number for each of the plan's.
  Array<liquid::GroupId> groups_;
  Array<Carrier> carriers_;
  Array<Tap> taps_;
  Array<liquid::DrainId> drains_;
  Array<Pump> pumps_;
  Array<Terrain> masks_;
  liquid::DrainDef scratch_;
};

}  // namespace virga::world
