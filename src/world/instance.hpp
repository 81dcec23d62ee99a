// One playing effect: its clock, its place, an act for each of its files, and its liquids. All in
// effect units, with y up.
#pragma once

#include <bitset>
#include <optional>
#include <span>

#include "effect/limits.hpp"
#include "world/act.hpp"
#include "world/clock.hpp"
#include "world/host_space.hpp"
#include "world/liquids.hpp"
#include "world/loaded_effect.hpp"

namespace virga::world {

/// What a world lends to its instances.
struct Services {
  const HostSpace* space = nullptr;
  particles::Evaluator* evaluator = nullptr;
  const Budget* budget = nullptr;
};

/// Its seed is the host's, or else follows from the file's and from how many were played before.
struct Seeding {
  std::optional<std::uint64_t> given;
  std::uint64_t plays = 0;
};

/// Reusing one for another effect reuses its memory. It must stay at one address.
class Instance {
 public:
  Instance() = default;
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() = default;

  /// After a failure it has left nothing in the world.
  Status start(LoadedEffect& effect, const Services& services, const Stand& stand,
               const Seeding& seeding);
  /// Takes it out of the liquids, and lets go of what the host lent.
  void end();
  void advance(double seconds, Events& events);
  Status seek(double seconds);
  Status move(const Transform& place);
  Status teleport(const Transform& place);
  /// Fails, and changes nothing, if a layer would pass a limit.
  Status set(const effect::Param& param, std::span<const float> value);
  void set_tint(Color tint);
  void set_pace(bool paused, double time_scale);
  /// From every particle layer, if none is named.
  void burst(std::uint32_t count, std::string_view layer, Budget& budget);
  void stop();
  /// The world's space, and its pools, have been shifted already.
  void shift_origin(Vec3 origin);

  void thin(double density);
  /// For an advance of `seconds`; see `Act`.
  double claim(Budget& budget, double seconds);
  void follow_budget(double density, double brake);

  /// Whether it could go on with `fresh` in the place of its effect.
  [[nodiscard]] Status rehearse(const CompiledEffect& fresh) const;
  /// Its effect has taken the place of `old`, after a rehearsal. It then fails only for want of
  /// room in a liquid that others share, and goes on even so.
  Status recast(const CompiledEffect& old);
  [[nodiscard]] std::shared_ptr<const Checkpoint> checkpoint() const;
  Status rewind(const Checkpoint& to);

  [[nodiscard]] bool finished() const;
  [[nodiscard]] double time() const { return particles::to_seconds(clock_.now); }
  /// How far the clock of its liquids is behind, since a reload started them again.
  [[nodiscard]] Ticks liquid_lag() const { return liquid_lag_; }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] double time_scale() const { return time_scale_; }
  /// Its seconds to one of the world's.
  [[nodiscard]] double pace() const { return paused_ ? 0 : time_scale_; }
  /// For a crowd, which keeps it while the instance sleeps.
  Clock& clock() { return clock_; }
  [[nodiscard]] Vec3 position() const { return own_.told.stand.place.position; }
  /// Null if it has never had liquid.
  [[nodiscard]] const LiquidLayers* liquids() const { return liquids_.get(); }
  [[nodiscard]] LoadedEffect& effect() const { return *effect_; }
  Act& act(std::size_t part) { return part == 0 ? own_ : *inner_[part - 1]; }
  /// For one of the effect's layers.
  Act& act_of(std::size_t layer) { return act(effect_->owners[layer]); }

  /// In the order of the parts.
  template <class Visit>
  void each_act(const Visit& visit) {
    visit(own_);
    for (const Owned<Act>& act : inner()) visit(*act);
  }

  InstanceId id;
  std::size_t rank = 0;      ///< Its place among its effect's instances.
  std::uint64_t serial = 0;  ///< Rises in the order played, over all effects.
  std::uint32_t mask = 1;
  float order = 0;
  bool keep = false;
  looks::Overrides overrides;

 private:
  friend struct Checkpoint;
  using Given = std::bitset<limits::kListItems>;
  struct Setting {
    std::string name;
    std::vector<double> value;
  };

  [[nodiscard]] std::span<const Owned<Act>> inner() const {
    return std::span(inner_).first(inner_count_);
  }
  /// Gives each part an act, with default params.
  void cast(const CompiledEffect& effect);
  /// Tells the inner acts what follows from the params of its own; or only from its stand.
  void hand_down_params();
  void hand_down_stand();
  /// What passes of its own time in the world's `seconds`.
  [[nodiscard]] double own_seconds(double seconds) const;

  /// Tells the liquids' cues what the acts are told. `anew` gives them plans too, and their scale.
  Status cue_liquids(bool anew);
  [[nodiscard]] Array<Cues*> liquid_files();
  /// For an effect that has liquid, or had.
  LiquidLayers& need_liquids();
  /// Liquid that has not begun starts again.
  Status update_liquids();

  /// The params that the host has set, by name, among those of `effect`.
  [[nodiscard]] std::vector<Setting> settings(const CompiledEffect& effect) const;
  /// Tells its own act those that it has, and parks the others.
  void take_settings(std::vector<Setting> all);

  LoadedEffect* effect_ = nullptr;
  Clock clock_;
  Ticks stopped_at_ = particles::kNever;
  double time_scale_ = 1;
  bool paused_ = false;
  bool begun_ = false;  ///< Until it has, inputs apply from its start.
  std::size_t inner_count_ = 0;
  Act own_;
  Array<Owned<Act>> inner_;  ///< And then spare ones.
  std::shared_ptr<LiquidLayers> liquids_;
  Ticks liquid_lag_ = 0;
  Services services_;
  Seeding seeding_;
  Given given_;                  ///< Which params the host has set.
  std::vector<Setting> parked_;  ///< Those that a reload has taken away, should they come back.
};

}  // namespace virga::world
