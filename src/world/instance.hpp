// One playing effect: its clock, its place and its layers. All in effect units, with y up.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "particles/player.hpp"
#include "world/loaded_effect.hpp"

namespace virga::world {

/// Reusing one for another effect reuses its memory. It must stay at one address.
class Instance {
 public:
  Instance() = default;
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() = default;

  void start(LoadedEffect& effect, particles::Evaluator& evaluator, const Transform& place,
             Color tint, std::uint64_t seed);
  void advance(double seconds);
  void seek(double seconds);
  void move(const Transform& place);
  void teleport(const Transform& place);
  /// Fails, and changes nothing, if a layer would pass a limit.
  Status set(const effect::Param& param, std::span<const double> value);
  void set_tint(Color tint) { playback_.tint = tint; }
  /// From every layer, if none is given.
  void burst(std::uint32_t count, std::optional<std::size_t> layer);
  void stop();

  [[nodiscard]] bool finished() const;
  [[nodiscard]] double time() const { return particles::to_seconds(playback_.now); }
  [[nodiscard]] LoadedEffect& effect() const { return *effect_; }
  std::span<particles::Player> players() {
    return std::span(players_).first(effect_->layers.size());
  }

  InstanceId id;
  std::size_t rank = 0;  ///< Its place among its effect's instances.
  bool keep = false, paused = false;
  double time_scale = 1;

 private:
  void restart();

  LoadedEffect* effect_ = nullptr;
  particles::Evaluator* evaluator_ = nullptr;
  particles::Playback playback_;
  std::vector<particles::Player> players_;
  particles::Inputs trial_;
  Transform target_;
  double carried_ticks_ = 0;
  bool stopped_ = false;
  bool begun_ = false;  ///< Until it has, inputs apply from its start.
};

}  // namespace virga::world
