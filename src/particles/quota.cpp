#include "particles/quota.hpp"

#include <utility>

namespace virga::particles {
namespace {

bool is_open(const Run& run) { return run.is_pool() && run.pool.closed == kNever; }

double birth_rate(const Run& pool) { return static_cast<double>(pool.count) / pool.pool.mean(); }

std::uint64_t places_held(const Run& run, Ticks now) {
  std::uint64_t held = run.count - run.gone(now);
  for (std::uint32_t i = 0; run.dealt && held > 0 && i < Lives::kStrata; ++i) {
    // The margin is for the rounding of a float age.
    const bool over = to_seconds(now - run.start) > run.dealt->longest_in(i) * 1.00001;
    if (over) held -= run.count / Lives::kStrata;
  }
  return held;
}

/// While places are short, they are handed out this many times a life.
Ticks recheck_after(double life) { return std::max(kStep / 4, to_ticks(life / 32)); }

/// Closes slots, the newest first, until the rest make no more births than `rate`. Returns theirs.
double close_pools_above(double rate, Array<Run>& runs, Ticks now) {
  double kept = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!is_open(runs[i])) continue;
    const double wanted = round_up((rate - kept) * runs[i].pool.mean() - 1e-6);
    const auto keep = static_cast<std::uint64_t>(std::max(wanted, 0.0));
    if (keep == 0) {
      runs[i].pool.closed = now;
      continue;
    }
    if (keep < runs[i].count) {
      Run rest = runs[i];
      rest.count -= keep;
      rest.id += keep;
      rest.serial += keep;
      rest.wait += static_cast<double>(keep);
      rest.pool.closed = now;
      runs[i].count = keep;
      runs.insert(runs.begin() + static_cast<std::ptrdiff_t>(i) + 1, rest);
    }
    kept += birth_rate(runs[i]);
  }
  return kept;
}

}  // namespace

std::uint64_t Quota::room(const Array<Run>& runs, Ticks now) const {
  std::uint64_t held = 0;
  for (const Run& run : runs) held += places_held(run, now);
  return limit_ - std::min<std::uint64_t>(held, limit_);
}

Ticks Quota::admit(Run& run, Array<Run>& runs, const Request& request, std::uint64_t& next_id) {
  const Ticks now = run.start;
  const double wanted = run.rate;
  if (lives_ && request.lives != lives_) {
    close_pools_above(0, runs, now);
    opening_.reset();
    lives_settled_ = now + to_ticks(run.life);
  }
  lives_ = request.lives;
  if (opening_ && std::abs(wanted / opening_->wanted_rate - 1) > 0.25) opening_.reset();
  if (opening_) return open_slots(run, wanted, room(runs, now));

  run.rate = wanted - close_pools_above(wanted, runs, now);
  double free = limit_;   // Not in an open pool.
  double spare = limit_;  // Not in any pool.
  double others = 0;      // The highest rate among the ordinary runs.
  double longest = run.life;
  for (const Run& other : runs) {
    if (other.gone(now) == other.count) continue;
    if (is_open(other)) free -= static_cast<double>(other.count);
    if (other.is_pool()) {
      spare -= static_cast<double>(other.count);
    } else {
      others = std::max(others, other.rate > 0 ? other.rate : expr::Interval::kInfinity);
      longest = std::max(longest, other.life);
    }
  }
  if (run.rate <= wanted * 1e-9 || free <= 0) {
    run.rate = 0;
    return kNever;
  }
  // Births that are all far enough apart cannot pass the quota, however long they go on.
  if (std::max(others, run.rate) * longest <= nudged(spare - request.margin)) return kNever;

  const bool crowds = run.rate * run.life > nudged(free - request.margin);
  if (crowds && request.pools && now >= lives_settled_) {
    begin_opening(run, wanted, free, next_id);
    return open_slots(run, wanted, room(runs, now));
  }
  // Taking places as fast as they free up would keep the births in one wave for ever.
  if (crowds && request.lasting) {
    run.rate = std::max(0.0, free - request.margin) / run.life;
    if (std::max(others, run.rate) * longest <= nudged(spare - request.margin) &&
        now >= lives_settled_)
      return kNever;
  }
  return trim(run, runs);
}

Ticks Quota::trim(Run& run, const Array<Run>& runs) const {
  run.count = room(runs, run.start);
  return run.rate > 0 ? run.start + recheck_after(run.life) : kNever;
}

void Quota::begin_opening(const Run& run, double wanted, double free, std::uint64_t& next_id) {
  Pool pool{.slots = limit_, .shortest = lives_->at_zero, .span = lives_->at_one - lives_->at_zero};
  const double slots = std::clamp(round_up(run.rate * pool.mean()), 1.0, free);
  // Where the slots were rounded up, each rests a little between lives.
  pool.shortest += std::clamp(slots / run.rate - pool.mean(), 0.0, run.life);
  opening_ = {run.start, wanted, run.rate, pool, static_cast<std::uint64_t>(slots)};
  if (!has_pools() || slots_in_series_ + opening_->slots > limit_) {
    series_ = std::exchange(next_id, next_id + (std::uint64_t{1} << kSeriesBits));
    slots_in_series_ = 0;
  }
}

// Until the shortest life has passed, every birth needs a new slot. From then on more and more of
// them take a slot whose particle has died, and new slots open just fast enough to keep the rate.
Ticks Quota::open_slots(Run& run, double wanted, std::uint64_t room) const {
  // The parts of the span between which the rate of opening is taken to be constant.
  constexpr std::array kStages{0.0, 1.0 / 32, 1.0 / 8, 0.25, 0.5, 0.75, 1.0};
  const Pool& pool = opening_->pool;
  const Ticks first_death = opening_->start + to_ticks(pool.mean() - std::abs(pool.span) / 2);
  const std::uint64_t left = opening_->slots - opening_->opened;
  run.pool = pool;
  run.life = pool.mean() + std::abs(pool.span) / 2;
  run.id = *series_ + slots_in_series_;
  run.count = std::min(left, room);
  run.rate = opening_->rate * (wanted / opening_->wanted_rate);

  Ticks until = kNever;
  for (std::size_t i = 0; i < kStages.size() && until == kNever; ++i) {
    const Ticks end = first_death + to_ticks(std::abs(pool.span) * kStages[i]);
    if (end <= run.start) continue;
    until = end;
    if (i > 0) run.rate *= 1 - (kStages[i - 1] + kStages[i]) / 2;
  }
  if (room < left) return std::min(until, run.start + recheck_after(run.life));
  // Once the last slot is open, the rest of the quota can be put to use.
  const double filled = (run.wait + static_cast<double>(left)) / run.rate;
  return std::min(until, run.start + to_ticks(std::min(filled, 1e9)) + 1);
}

void Quota::finished(const Run& run) {
  if (!run.is_pool() || !opening_) return;
  opening_->opened += run.count;
  slots_in_series_ += run.count;
  if (opening_->opened == opening_->slots) opening_.reset();
}

}  // namespace virga::particles
