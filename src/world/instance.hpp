// One playing effect: its clock, its place and its layers. All in effect units, with y up.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "clouds/drift.hpp"
#include "looks/batch_values.hpp"
#include "particles/troupe.hpp"
#include "world/host_space.hpp"
#include "world/liquid_layers.hpp"
#include "world/loaded_effect.hpp"

namespace virga::world {

/// What a world lends to its instances.
struct Services {
  const HostSpace* space = nullptr;
  particles::Evaluator* evaluator = nullptr;
  Pools* pools = nullptr;
  Tasks* tasks = nullptr;
};

/// Reusing one for another effect reuses its memory. It must stay at one address.
class Instance {
 public:
  Instance() = default;
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() = default;

  /// After a failure it has left nothing in the world.
  Status start(LoadedEffect& effect, const Services& services, const Transform& place, Color tint,
               std::uint64_t seed);
  /// Takes it out of the liquids, and lets go of what the host lent.
  void end();
  void advance(double seconds);
  Status seek(double seconds);
  Status move(const Transform& place);
  Status teleport(const Transform& place);
  /// Fails, and changes nothing, if a layer would pass a limit.
  Status set(const effect::Param& param, std::span<const double> value);
  void set_tint(Color tint) { liquids_.cues.tint = playback_.tint = tint; }
  void set_pace(bool paused, double time_scale);
  /// From every particle layer, if none is given.
  void burst(std::uint32_t count, std::optional<std::size_t> layer);
  void stop();

  [[nodiscard]] bool finished() const;
  /// Whether its sprites and clouds are gone.
  [[nodiscard]] bool has_ended() const { return stopped_ || playback_.now >= effect_->end; }
  /// Valid until it next changes.
  looks::Moment moment();
  [[nodiscard]] Color tint() const { return playback_.tint; }
  [[nodiscard]] const clouds::Drift& drift(std::size_t layer) const { return drifts_[layer]; }
  [[nodiscard]] double time() const { return particles::to_seconds(playback_.now); }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] double time_scale() const { return time_scale_; }
  LiquidLayers& liquids() { return liquids_; }
  [[nodiscard]] LoadedEffect& effect() const { return *effect_; }
  std::span<particles::Player> players() { return troupe_.players(); }

  InstanceId id;
  std::size_t rank = 0;  ///< Its place among its effect's instances.
  bool keep = false;
  looks::Overrides overrides;

 private:
  void seek_particles(double seconds);
  void restart();
  void cue_liquids(const Transform& place, const particles::Inputs& inputs);
  /// Tells its liquid of a new place or new params. Liquid that has not begun starts again.
  Status update_liquids(const Transform& place, const particles::Inputs& inputs);

  LoadedEffect* effect_ = nullptr;
  Services services_;
  particles::Troupe troupe_;
  particles::Playback& playback_ = troupe_.playback;
  LiquidLayers liquids_;
  std::vector<clouds::Drift> drifts_;
  particles::Inputs scratch_inputs_;
  Transform target_;
  double carried_ticks_ = 0;
  double time_scale_ = 1;
  bool paused_ = false;
  bool stopped_ = false;
  bool begun_ = false;  ///< Until it has, inputs apply from its start.
};

}  // namespace virga::world
