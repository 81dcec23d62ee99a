#include "particles/demand.hpp"

#include <array>

#include "effect/limits.hpp"
#include "particles/run.hpp"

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
  for (int bit = 1; bit <= 24; ++bit) {
    if (const double more = share + std::ldexp(1, -bit); fits(more)) share = more;
  }
  return share;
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
  const double life = demand.lives.longest;
  const std::span<const double> highest = program.highest_demand(inputs);
  demand.rate = std::min(highest[0], kHighestRate);
  if (schedule.loop && !program.rate_varies()) {
    demand.rate = fit_to_loop(schedule, demand.rate, kHighestRate);
  }
  demand.stream =
      round_up(demand.rate * schedule.most_time_on(life)) + early_births(schedule, life);
  demand.bursts = schedule.most_from_bursts(highest.subspan(1), life);
  return demand;
}

bool Demand::is_past_limit(const Program& program) const {
  return !program.schedule().quota && program.schedule().epoch == 0 && peak() > limits::kCount;
}

Thinning Thinning::of(const Program& program, const Inputs& inputs, const Demand& demand) {
  const Schedule& schedule = program.schedule();
  const double limit = schedule.quota.value_or(limits::kCount);
  const double on = schedule.most_time_on(demand.lives.longest);
  Thinning best{.fits = demand.peak() <= limit};
  if (!schedule.quota && on > 0) best.rate = std::min(best.rate, limit / on);
  if (best.fits || !schedule.is_thinned()) return best;

  // A rate far beyond what the quota can hold must not crowd out the bursts.
  const double rate = on > 0 ? std::min(demand.rate, 4 * limit / on) : 0;
  best = {.rate = 0, .share = 0, .fits = true};
  const std::span<const double> counts = program.highest_demand(inputs).subspan(1);
  std::array<Window, kMostStrata> windows;
  const std::size_t pairs = counts.size() * counts.size();
  for (std::uint32_t strata = 1; strata <= kMostStrata && strata * pairs <= 65536; strata *= 2) {
    for (std::uint32_t i = 0; i < strata; ++i) {
      const double life = program.longest_life(inputs, {1.0 * i / strata, (i + 1.0) / strata});
      windows[i] = {rate * schedule.most_time_on(life), schedule.most_from_bursts(counts, life),
                    early_births(schedule, life), restarts_within(schedule, life)};
    }
    const double share = share_that_fits(std::span(windows).first(strata), limit);
    if (share > best.share * 1.001) best = {share * rate, share, strata, true};
  }
  best.starves = schedule.loop && limit > 0 && fit_to_loop(schedule, rate, best.rate) == 0;
  double in_a_loop = 0;
  for (std::size_t i = 0; i < counts.size() && schedule.loop; ++i) {
    in_a_loop += counts[i] * static_cast<double>(schedule.times_fired(i, schedule.end));
  }
  best.starves = best.starves && nudged(in_a_loop * best.share) < 1;
  return best;
}

}  // namespace virga::particles
