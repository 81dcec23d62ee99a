// One part of one playing instance: its particles and its clouds, on a clock of their own. Times
// here are the instance's, and all else is in effect units with y up.
#pragma once

#include <optional>

#include "clouds/drift.hpp"
#include "looks/batch_values.hpp"
#include "particles/troupe.hpp"
#include "world/cues.hpp"
#include "world/events.hpp"
#include "world/part.hpp"

namespace virga::world {

/// It must stay at one address. Reusing it for another part reuses its memory.
class Act {
 public:
  /// What it has last been told. It acts on that when it is asked to follow.
  struct Told {
    Stand stand;
    particles::Inputs inputs;
  };
  struct Saved {
    std::shared_ptr<const particles::Troupe::Saved> troupe;
    Array<clouds::Drift> drifts;
    Ticks cued = 0;
    bool waiting = false, stopped = false;
  };

  /// Takes on a part with its default params. One of the next three must follow.
  void assign(const Part& part, particles::Evaluator& evaluator, std::uint64_t seed);
  /// Plays from time 0. `origin` is where the world's first origin now is.
  void start(double density, Vec3 origin);
  /// As if it had always stood as it is told, and been stopped at `stop`.
  void seek(Ticks time, Ticks stop);
  /// The same, but along the path that it has taken.
  void replay(Ticks time, Ticks stop);
  void end() { troupe_.end(); }

  /// Time moves on by more than 0.
  void advance(Ticks from, Ticks to, Events& events);
  /// Whether no layer would pass its limit with the params that have changed.
  [[nodiscard]] bool can_follow_params() const;
  /// A layer that would pass it with those that it is told, if there is one.
  [[nodiscard]] const particles::Program* overfull() const;
  // Until its instance has `begun`, these apply from the start.
  void follow_params(bool begun);
  void follow_place(bool begun);
  void follow_tint() { troupe_.playback.tint = told.stand.tint; }
  void teleport();
  /// From every particle layer, if none is given.
  void burst(std::uint32_t count, std::optional<std::size_t> layer);
  void stop();
  void shift(Vec3 offset);

  /// Scales emission from now on; or from the start, until its instance has `begun`.
  void thin(double density, bool begun);
  /// Tells the budget what it would keep alive in an advance from `from` to `to`. Returns the part
  /// of that which it opens with, all at once, if it is only now starting.
  double claim(Budget& budget, Ticks from, Ticks to, bool begun);
  /// Follows the budget's review. `brake` is for those that are starting.
  void follow_budget(double density, double brake, bool begun);
  /// Whether that would change nothing, for one that has begun.
  [[nodiscard]] bool keeps_to(double density) const {
    return density * brake_ == troupe_.playback.density;
  }
  /// Of a particle layer, with its present params.
  const Load& load(std::size_t layer);

  [[nodiscard]] Saved save() const;
  void restore(const Saved& saved);

  [[nodiscard]] bool finished() const;
  /// Whether it has yet to start, and so shows nothing.
  [[nodiscard]] bool waiting() const { return waiting_; }
  [[nodiscard]] bool shows_scenery() const;
  [[nodiscard]] bool is_in_place() const { return troupe_.playback.path.is_at(told.stand.place); }
  /// Valid until it next changes.
  looks::Moment moment(looks::Overrides* overrides);
  [[nodiscard]] std::uint64_t seed() const { return troupe_.playback.seed; }
  [[nodiscard]] const clouds::Drift& drift(std::size_t layer) const { return drifts_[layer]; }
  [[nodiscard]] const Part& part() const { return *part_; }
  particles::Troupe& troupe() { return troupe_; }
  std::span<particles::Player> players() { return troupe_.players(); }

  Told told;
  Stand stand;  ///< Within the act that plays it.
  Cues cues;

 private:
  void show(Ticks time, Ticks stop, bool along_path);
  /// Starts its layers again, before any of its time has passed.
  void reopen();
  /// The emitter travels to `place` until `time`.
  void travel(Ticks time, const Transform& place, Events& events);
  void report_cues(Ticks from, const Transform& before, Events& events);
  [[nodiscard]] bool has_changed(const effect::Param& param) const;

  const Part* part_ = nullptr;
  bool waiting_ = false, stopped_ = false;
  Ticks cued_ = 0;  ///< The cues up to this time of its own are past.
  particles::Troupe troupe_;
  Array<clouds::Drift> drifts_;

  // For the budget.
  Array<Load> loads_;  ///< Empty until they are asked for with params that are not the defaults.
  bool retuned_ = false, opening_ = false;
  double speed_ = 0;  ///< Smoothed.
  double brake_ = 1, opened_at_ = 1;
};

}  // namespace virga::world
