// Turns a layer's schedule, and the host's inputs, into runs of births. It works from one event to
// the next, never from frame to frame, so the frame rate cannot change what is born.
#pragma once

#include "base/memory.hpp"
#include "particles/demand.hpp"
#include "particles/program.hpp"
#include "particles/quota.hpp"
#include "particles/run.hpp"

namespace virga::particles {

/// How long runs are remembered, in seconds, for their particles' children and last reports.
struct Memory {
  double after_birth = 0, after_death = 0;

  [[nodiscard]] double of(double life) const { return std::max(after_birth, life + after_death); }
};

class Emitter {
 public:
  /// Lasts through a restart.
  void set_memory(const Memory& memory) { memory_ = memory; }
  /// Drops what is over by `now`, up to which it must have advanced.
  void forget(Ticks now);
  /// As if it had run undisturbed until `now`. Both references must outlive its use.
  void restart(const Program& program, Inputs& inputs, Ticks now, std::uint32_t stamp,
               double density);
  void advance(Ticks to);
  /// Gives its only run, with a count of 0 if it has none, and the time before which nothing will
  /// happen to that. `kLongAgo` if it has several.
  Ticks steady_until(Run& run) const;
  /// An advance to before that time.
  void idle(Ticks to) { now_ = to; }

  // The host's inputs. Each applies from `now`, up to which the emitter must have advanced.
  /// Later births belong to a new input.
  void mark(Ticks now, std::uint32_t stamp);
  void params_changed(Ticks now, std::uint32_t stamp);
  void set_speed(Ticks now, double speed);
  void set_density(Ticks now, double density);
  /// The burst belongs to `stamp`, and what follows it to the next.
  void burst(Ticks now, std::uint32_t count, std::uint32_t stamp);
  void stop(Ticks now);
  /// A ribbon does not go on from here to the next birth. A mark must follow.
  void end_strand(Ticks now);

  /// Whether no more births are due.
  [[nodiscard]] bool done() const { return next_event_ == kNever && !flowing_ && open_.rate == 0; }
  /// Whether no particle can be alive.
  [[nodiscard]] bool empty() const { return runs_.empty() && open_.rate == 0 && strands_.empty(); }
  /// Whether it remembers none either.
  [[nodiscard]] bool blank() const { return empty() && remembered_.empty(); }
  /// No live or future particle lives longer.
  [[nodiscard]] double longest_life() const { return longest_life_; }

  /// Calls `visit` for each run that may have live particles or is remembered, oldest first.
  template <class Visit>
  void each_run(const Visit& visit) const {
    for (const Run& run : remembers_ ? remembered_ : runs_) visit(run);
    if (open_.rate > 0) visit(open_);
  }
  /// Those of a ribbon that may have live points, oldest first.
  [[nodiscard]] std::span<const Strand> strands() const { return strands_; }

 private:
  void tune();
  void skip_to(Ticks local);
  void handle_event(Ticks now);
  void end_run(Ticks now, bool including_now);
  void begin_run(Ticks now);
  [[nodiscard]] Quota::Request request_at(Ticks now) const;
  void add_burst(Ticks now, double count);
  void keep(const Run& run);
  void begin_strand(Ticks now, bool burst);
  [[nodiscard]] Run run_from(Ticks now) const;
  [[nodiscard]] double rate_at(Ticks time) const;
  [[nodiscard]] double count_of(std::size_t burst, Ticks time) const;
  [[nodiscard]] double thinned_bursts() const {
    return std::floor(nudged(burst_demand_ * thinning_.share));
  }
  /// What the density leaves of an `amount`, each unit of which keeps `alive` particles alive.
  [[nodiscard]] double diluted(double amount, double alive) const;
  void disturb(Ticks now);
  /// Whether the schedule alone keeps it within its limit, so that no places need counting.
  [[nodiscard]] bool is_safe(Ticks now) const;

  const Program* program_ = nullptr;
  Inputs* inputs_ = nullptr;
  Demand demand_;
  Thinning thinning_;

  Array<Run> runs_;
  Run open_;  ///< The run that is being born, if its rate is above 0.
  bool remembers_ = false;
  Memory memory_;
  Array<Run> remembered_;  ///< With all of `runs_`.
  Array<Strand> strands_;
  std::uint32_t strand_ = 0;  ///< The number of the last.
  Quota quota_;
  Ticks now_ = 0, origin_ = 0, next_event_ = kNever;
  double wait_ = 0;          ///< Intervals until the next birth.
  double burst_demand_ = 0;  ///< So far. Thinning it as a whole carries fractions over.
  double speed_ = 0;
  double density_ = 1;
  Ticks disturbed_until_ = -kNever;
  double longest_life_ = 0;
  std::uint64_t next_id_ = 0, next_serial_ = 0;
  std::uint32_t stamp_ = 0;
  bool flowing_ = false, stopped_ = false;
};

}  // namespace virga::particles
