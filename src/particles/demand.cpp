#include "particles/demand.hpp"

#include <array>

#include "effect/limits.hpp"
#include "particles/brood.hpp"
#include "particles/program.hpp"

namespace virga::particles {
namespace {

constexpr std::uint32_t kMostStrata = 64;

/// How often, within one life, the count of births starts afresh.
double restarts_within(const Schedule& schedule, double life) {
  const auto within = [life](Ticks period) { return std::ceil(life / to_seconds(period)); };
  return (schedule.loop ? within(schedule.end) : 0) +
         (schedule.epoch != 0 ? within(schedule.epoch) : 0);
}

/// Each may bring a birth early, unless the rate is constant and was fitted to the loop.
double early_births(const Schedule& schedule, double life) {
  return schedule.epoch != 0 && schedule.streams ? restarts_within(schedule, life) : 0;
}

/// A bound on the births that the rate makes within any stretch of time.
class Stream {
 public:
  Stream(const Program& program, const Inputs& inputs, double highest_rate)
      : schedule_(program.schedule()),
        rate_(highest_rate),
        profiled_(schedule_.loop && program.rate_varies()) {
    for (Ticks i = 0; profiled_ && i < kCells; ++i) {
      const Ticks from = schedule_.end * i / kCells;
      const Ticks to = schedule_.end * (i + 1) / kCells;
      // The rate is sampled at the middle of a step, which may lie a little outside.
      const double rate = program.highest_rate(
          inputs, {to_seconds(round_down(from, kStep)), to_seconds(to + kStep)});
      const double on = to_seconds(schedule_.time_on(to) - schedule_.time_on(from));
      before_[static_cast<std::size_t>(i) + 1] =
          before_[static_cast<std::size_t>(i)] + std::min(rate, kHighestRate) * on;
    }
  }

  [[nodiscard]] double most_within(double life) const {
    const double steady = rate_ * schedule_.most_time_on(life);
    if (!profiled_) return steady;
    const auto cells = static_cast<std::size_t>(life / to_seconds(schedule_.end) * kCells) + 2;
    const auto until = [this](std::size_t cell) {
      const std::size_t loops = cell / kCells;
      return static_cast<double>(loops) * before_.back() + before_[cell % kCells];
    };
    double most = 0;
    for (std::size_t i = 0; i < kCells; ++i) most = std::max(most, until(i + cells) - until(i));
    return std::min(most, steady);
  }

 private:
  static constexpr Ticks kCells = 128;

  const Schedule& schedule_;
  double rate_;
  bool profiled_;
  std::array<double, kCells + 1>
      before_{};  ///< In a loop with a rate that varies: births before each cell.
};

/// Whether a pool's slots, which hold lives under one straight line, would be nearly always in use.
bool suits_a_pool(const Program& program, const Inputs& inputs, const Lives& lives) {
  double sum = 0;
  for (std::uint32_t i = 0; i < Lives::kStrata; ++i) {
    sum += program.longest_life(inputs, {1.0 * i / Lives::kStrata, (i + 1.0) / Lives::kStrata});
  }
  return program.pools() && (lives.at_zero + lives.at_one) / 2 <= 1.05 * sum / Lives::kStrata;
}

/// The most births within the longest life of one stratum.
struct Window {
  double stream = 0, bursts = 0, early = 0, restarts = 0;
};

/// The largest share of the demand that cannot pass `limit`.
double share_that_fits(std::span<const Window> strata, double limit) {
  const auto fits = [&](double share) {
    double alive = 0;
    for (const Window& window : strata) {
      const double births =
          round_up(share * window.stream) + round_up(share * window.bursts) + window.early;
      // Starting afresh breaks the turn of the strata.
      alive += std::ceil(births / static_cast<double>(strata.size())) +
               (strata.size() > 1 ? window.restarts : 0);
    }
    return alive <= limit;
  };
  if (fits(1)) return 1;
  // Finer steps would put births within rounding of being due.
  double share = 0;
  for (int bit = 1; bit <= 30; ++bit) {
    const double more = share + std::ldexp(1, -bit);
    if (more - share > share * 0x1p-24 && fits(more)) share = more;
  }
  return share;
}

/// Thins by the number of strata that lets the most through.
Thinning thin_evenly(const Program& program, const Inputs& inputs, const Demand& demand) {
  const Schedule& schedule = program.schedule();
  const double limit = *schedule.quota;
  const double on = schedule.most_time_on(demand.lives.longest);
  double rate = on > 0 ? demand.rate : 0;
  if (on > 0 && !program.rate_varies()) {
    // A rate far beyond what the quota can hold must not crowd out the bursts.
    rate = std::min(rate, (schedule.bursts.empty() ? kMostStrata : 4) * limit / on);
  }
  const Stream stream(program, inputs, rate);
  const std::span<const double> counts = program.highest_demand(inputs).subspan(1);

  Thinning best{.share = 0, .even = true, .fits = true};
  std::array<Window, kMostStrata> windows;
  const std::size_t pairs = counts.size() * counts.size();
  for (std::uint32_t strata = 1; strata <= kMostStrata && strata * pairs <= 65536; strata *= 2) {
    for (std::uint32_t i = 0; i < strata; ++i) {
      const double life = program.longest_life(inputs, {1.0 * i / strata, (i + 1.0) / strata});
      windows[i] = {stream.most_within(life), schedule.most_from_bursts(counts, life),
                    early_births(schedule, life), restarts_within(schedule, life)};
    }
    const double share = share_that_fits(std::span(windows).first(strata), limit);
    if (share <= best.share * 1.001) continue;
    best.share = share;
    best.strata = strata;
  }
  if (program.rate_varies()) {
    best.rate_share = best.share;
  } else {
    best.rate = best.share * rate;
  }

  if (schedule.loop && limit > 0) {
    double bursts = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      bursts += counts[i] * static_cast<double>(schedule.times_fired(i, schedule.end));
    }
    best.starves =
        fit_to_loop(schedule, rate, best.share * rate) == 0 && nudged(bursts * best.share) < 1;
  }
  return best;
}

}  // namespace

double fit_to_loop(const Schedule& schedule, double rate, double highest) {
  const double on = to_seconds(schedule.time_on(schedule.end));
  if (rate <= 0 || on <= 0) return 0;
  return std::min(std::max(1.0, std::round(rate * on)), std::floor(nudged(highest * on))) / on;
}

Demand Demand::of(const Program& program, const Inputs& inputs) {
  const Schedule& schedule = program.schedule();
  Demand demand{.lives = program.lives(inputs)};
  if (const Program* parent = program.parent()) {
    const Census census = Census::of(program, inputs);
    const Demand parents = of(*parent, inputs);
    demand.bursts = std::floor(census.candidates * parents.bursts / std::max(parents.peak(), 1.0));
    demand.stream = census.candidates - demand.bursts;
    demand.spawns = census.spawns;
    return demand;
  }
  const double life = demand.lives.longest;
  const std::span<const double> highest = program.highest_demand(inputs);
  demand.rate = std::min(highest[0], kHighestRate);
  if (schedule.loop && !program.rate_varies()) {
    demand.rate = fit_to_loop(schedule, demand.rate, kHighestRate);
  }
  demand.stream = round_up(Stream(program, inputs, demand.rate).most_within(life)) +
                  early_births(schedule, life);
  demand.bursts = schedule.most_from_bursts(highest.subspan(1), life);
  return demand;
}

bool Demand::is_past_limit(const Program& program) const {
  const Program* root = &program;
  while (root->parent() != nullptr) root = root->parent();
  return !program.schedule().quota && root->schedule().epoch == 0 &&
         (peak() > limits::kCount || spawns > kMaxSpawns);
}

Thinning Thinning::of(const Program& program, const Inputs& inputs, const Demand& demand) {
  const Schedule& schedule = program.schedule();
  const double limit = schedule.quota.value_or(limits::kCount);
  const double on = schedule.most_time_on(demand.lives.longest);
  Thinning none{.even = schedule.is_thinned(), .fits = demand.peak() <= limit};
  if (!schedule.quota && on > 0) none.rate = std::min(none.rate, limit / on);
  if (none.fits || !schedule.quota) return none;
  if (schedule.is_thinned()) return thin_evenly(program, inputs, demand);
  if (schedule.epoch != 0 || suits_a_pool(program, inputs, demand.lives)) return none;
  // A burst that comes once is no reason to thin a rate for ever.
  const Thinning even = thin_evenly(program, inputs, demand);
  return even.share == 1 || schedule.bursts.empty() ? even : none;
}

}  // namespace virga::particles
