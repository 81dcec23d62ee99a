#include "particles/emitter.hpp"

#include "base/hash.hpp"
#include "effect/limits.hpp"

namespace virga::particles {
namespace {

constexpr std::uint64_t kEndless = std::uint64_t{1} << 62;
/// An advance this much longer than a life is done as a seek, rather than event by event.
constexpr Ticks kLongJump = 120 * kSecond;
/// A layer is never thinned below this many particles, which may each be a flash or a glow.
constexpr double kFew = 4;

}  // namespace

void Emitter::restart(const Program& program, Inputs& inputs, Ticks now, std::uint32_t stamp,
                      double density) {
  runs_.clear();
  remembered_.clear();
  strands_.clear();
  open_.rate = 0;
  strand_ = 0;
  wait_ = burst_demand_ = speed_ = longest_life_ = 0;
  next_id_ = next_serial_ = 0;
  disturbed_until_ = -kNever;
  flowing_ = stopped_ = false;
  remembers_ = program.layer().reports.any();
  program_ = &program;
  inputs_ = &inputs;
  stamp_ = stamp;
  density_ = density;
  const Schedule& schedule = program.schedule();
  quota_ = Quota(schedule.quota.value_or(limits::kCount));
  tune();

  const Ticks oldest = now - to_ticks(memory_.of(demand_.lives.longest)) - 1;
  origin_ = schedule.origin(oldest);
  skip_to(std::clamp<Ticks>(oldest - origin_, 0, schedule.end));
  now_ = now;
  advance(now);
}

// Starts at the last moment before `local` for which the count so far is known without replaying.
void Emitter::skip_to(Ticks local) {
  const Schedule& schedule = program_->schedule();
  Ticks start = 0;
  if (schedule.epoch != 0) {
    // Where the quota may bind, the places that are taken get a few lives to settle.
    const Ticks lead = thinning_.fits ? 0 : to_ticks(3 * demand_.lives.longest);
    start = round_down(std::max<Ticks>(local - lead, 0), schedule.epoch);
  } else if (schedule.repeat != 0) {
    start = round_down(std::max<Ticks>(local - schedule.repeat, 0), schedule.repeat);
    const double streamed = rate_at(origin_) * to_seconds(schedule.time_on(start));
    wait_ = std::max(0.0, round_up(streamed) - streamed);
    next_id_ = static_cast<std::uint64_t>(round_up(streamed));
    for (std::size_t i = 0; i < schedule.bursts.size(); ++i) {
      burst_demand_ += static_cast<double>(schedule.times_fired(i, start)) * count_of(i, origin_);
    }
    next_id_ += static_cast<std::uint64_t>(thinned_bursts());
  }
  next_event_ = origin_ + start;
}

void Emitter::tune() {
  const Tuning& tuning = program_->tuning(*inputs_);
  demand_ = tuning.demand;
  thinning_ = tuning.thinning;
  longest_life_ = std::max(longest_life_, demand_.lives.longest);
}

void Emitter::disturb(Ticks now) {
  // A loop is back in step only from its next start.
  const Schedule& schedule = program_->schedule();
  disturbed_until_ = now + to_ticks(longest_life_) + (schedule.loop ? schedule.end : 0) + kStep;
}

bool Emitter::is_safe(Ticks now) const {
  return thinning_.fits && now >= disturbed_until_ && speed_ == 0 && !quota_.has_pools();
}

void Emitter::advance(Ticks to) {
  const bool busy = program_->schedule().period() != 0 || program_->schedule().epoch != 0;
  if (busy && !stopped_ && to - now_ > kLongJump + to_ticks(memory_.of(longest_life_))) {
    return restart(*program_, *inputs_, to, stamp_, density_);
  }
  std::size_t crowded = 2 * runs_.size() + 64;
  while (next_event_ <= to) {
    const Ticks now = next_event_;
    handle_event(now);
    if (runs_.size() < crowded) continue;
    forget(now);
    crowded = 2 * runs_.size() + 64;
  }
  now_ = to;
  if (!runs_.empty() || !remembered_.empty() || !strands_.empty()) forget(to);
}

Ticks Emitter::steady_until(Run& run) const {
  if (runs_.size() + (open_.rate > 0 ? 1 : 0) > 1) return kLongAgo;
  run = !runs_.empty() ? runs_[0] : open_.rate > 0 ? open_ : Run{};
  if (runs_.empty()) return next_event_;
  if (run.is_pool() && run.pool.closed == kNever) return next_event_;
  const double births = (run.wait + static_cast<double>(run.count - 1)) * run.interval();
  const Ticks last = run.is_pool() ? run.pool.closed : run.start + to_ticks(births);
  return std::min(next_event_, last + to_ticks(run.life) - kStep);
}

void Emitter::mark(Ticks now, std::uint32_t stamp) {
  end_run(now, true);
  stamp_ = stamp;
  begin_run(now);
}

void Emitter::params_changed(Ticks now, std::uint32_t stamp) {
  const Demand before = demand_;
  tune();
  if (demand_ != before || program_->schedule().epoch != 0 || !program_->schedule().bursts.empty())
    disturb(now);
  mark(now, stamp);
}

void Emitter::set_speed(Ticks now, double speed) {
  // Even travel is one run, whatever the rounding of each frame's positions.
  if (std::abs(speed - speed_) <= 1e-4 * speed || !program_->emits_by_distance()) return;
  disturb(now);
  speed_ = speed;
  mark(now, stamp_);
}

void Emitter::set_density(Ticks now, double density) {
  disturb(now);
  density_ = density;
  mark(now, stamp_);
}

double Emitter::diluted(double amount, double alive) const {
  return density_ == 1 ? amount : std::max(amount * density_, std::min(amount, kFew / alive));
}

void Emitter::burst(Ticks now, std::uint32_t count, std::uint32_t stamp) {
  disturb(now);
  end_run(now, true);
  end_strand(now);
  stamp_ = stamp;
  add_burst(now, std::round(diluted(count, 1)));
  ++stamp_;
  begin_run(now);
}

void Emitter::stop(Ticks now) {
  stopped_ = true;
  mark(now, stamp_);
}

void Emitter::handle_event(Ticks now) {
  const Schedule& schedule = program_->schedule();
  end_run(now, false);
  if (schedule.loop) origin_ = schedule.origin(now);
  const Ticks local = now - origin_;
  if (local == 0) {
    next_id_ = 0;
    // Half a wait rounds a loop's births to the nearest, where no rate is fitted to it.
    wait_ = schedule.loop && program_->rate_varies() ? 0.5 : 0;
    burst_demand_ = 0;
  } else if (schedule.epoch != 0 && local % schedule.epoch == 0) {
    const auto epoch = static_cast<std::uint64_t>(local / schedule.epoch);
    next_id_ = std::max(next_id_, epoch << kSeriesBits);
    // Any wait is as likely as any other, so that the mean rate stays right however low it is.
    wait_ = static_cast<double>(scramble(epoch) >> 11) * 0x1p-53;
    burst_demand_ = 0;
  }
  schedule.each_burst_at(local, [&](std::size_t burst) {
    const double before = thinned_bursts();
    burst_demand_ += count_of(burst, now);
    add_burst(now, thinned_bursts() - before);
  });
  begin_run(now);
}

void Emitter::end_run(Ticks now, bool including_now) {
  if (open_.rate == 0) return;
  const double number = open_.number_at(now);
  const double due =
      std::max(0.0, including_now ? std::floor(nudged(number)) + 1 : round_up(number));
  wait_ = std::max(0.0, due - number);
  open_.count = std::min(open_.count, static_cast<std::uint64_t>(due));
  next_serial_ += open_.count;
  if (!open_.is_pool()) next_id_ += static_cast<std::uint64_t>(due);
  quota_.finished(open_);
  if (open_.count > 0) keep(open_);
  open_ = {};
}

void Emitter::begin_run(Ticks now) {
  const Schedule& schedule = program_->schedule();
  const Ticks local = now - origin_;
  flowing_ = !stopped_ && schedule.flowing(local);
  Ticks next = stopped_ ? kNever : schedule.next_event(local);
  Ticks sample = local;
  if (flowing_ && program_->rate_varies()) {
    // Counting places costs more the more runs there are, so long lives then get fewer.
    const Ticks steps =
        schedule.quota && !thinning_.fits ? to_ticks(demand_.lives.longest) / kStep / 256 : 0;
    const Ticks cell = kStep * (1 + steps);
    sample = round_down(local, cell) + cell / 2;
    next = std::min(next, sample + cell / 2);
  }
  next_event_ = next == kNever ? kNever : origin_ + next;

  open_ = run_from(now);
  open_.count = kEndless;
  open_.wait = wait_;
  open_.rate = flowing_ && open_.life > 0 ? rate_at(origin_ + sample) : 0;
  if (program_->layer().ribbon) {
    // An emitter that lays its points by distance may rest without breaking its ribbon.
    const bool emits = open_.rate > 0 || (flowing_ && program_->rates(*inputs_)[1] > 0);
    if (!emits) end_strand(now);
    if (emits && (strands_.empty() || strands_.back().end != kNever)) begin_strand(now, false);
    open_.strand = strand_;
  }
  if (!schedule.quota || is_safe(now)) return;
  const Ticks again = thinning_.even && !quota_.has_pools()
                          ? quota_.trim(open_, runs_)
                          : quota_.admit(open_, runs_, request_at(now), next_id_);
  next_event_ = std::min(next_event_, again);
  longest_life_ = std::max(longest_life_, open_.life);
}

Quota::Request Emitter::request_at(Ticks now) const {
  constexpr Ticks kLooksAhead = 12;
  const Schedule& schedule = program_->schedule();
  const Ticks local = now - origin_;
  const Ticks life = to_ticks(demand_.lives.longest);
  bool lasting = schedule.time_on(local + life) - schedule.time_on(local) == life;
  // A passing peak is better served birth by birth: a pool gives its places back late.
  for (Ticks i = 1; lasting && program_->rate_varies() && i <= kLooksAhead; ++i) {
    lasting = rate_at(now + life * i / kLooksAhead) * demand_.lives.longest > *schedule.quota / 2.0;
  }
  return {.lives = demand_.lives,
          .pools = program_->pools() && (lasting || !program_->rate_varies()),
          .lasting = lasting,
          .margin = schedule.epoch != 0 ? 1u : 0u};
}

void Emitter::add_burst(Ticks now, double count) {
  Run run = run_from(now);
  run.count = static_cast<std::uint64_t>(count);
  next_id_ += run.count;
  if (!is_safe(now)) run.count = std::min(run.count, quota_.room(runs_, now));
  // A rate that waits for places then gets those of the short lives early.
  const Schedule& schedule = program_->schedule();
  if (schedule.quota && !schedule.is_thinned() && !thinning_.fits) {
    run.strata = Lives::kStrata;
    run.dealt = demand_.lives;
  }
  next_serial_ += run.count;
  if (run.count == 0 || run.life <= 0) return;
  if (program_->layer().ribbon) begin_strand(now, true);
  run.strand = strand_;
  keep(run);
}

void Emitter::keep(const Run& run) {
  runs_.push_back(run);
  if (remembers_) remembered_.push_back(run);
}

void Emitter::begin_strand(Ticks now, bool burst) {
  end_strand(now);
  strands_.push_back({++strand_, now, burst ? now : kNever, stamp_, burst});
}

void Emitter::end_strand(Ticks now) {
  if (strands_.empty() || strands_.back().end != kNever) return;
  strands_.back().end = now;
  strands_.back().stamp = stamp_;
}

void Emitter::forget(Ticks now) {
  std::erase_if(runs_, [now](const Run& run) { return run.gone(now) == run.count; });
  std::erase_if(remembered_, [&](const Run& run) {
    return run.reached(memory_.of(run.life), now) == run.count;
  });
  longest_life_ = demand_.lives.longest;
  each_run([this](const Run& run) { longest_life_ = std::max(longest_life_, run.life); });
  const Ticks oldest = now - to_ticks(longest_life_);
  std::erase_if(strands_, [oldest](const Strand& strand) { return strand.end <= oldest; });
}

Run Emitter::run_from(Ticks now) const {
  return {.start = now,
          .origin = program_->schedule().loop ? origin_ : 0,
          .life = demand_.lives.longest,
          .id = next_id_,
          .serial = next_serial_,
          .stamp = stamp_,
          .strata = thinning_.strata};
}

double Emitter::rate_at(Ticks time) const {
  const Schedule& schedule = program_->schedule();
  (*inputs_)[in::kNow] = schedule.clock(time);
  const std::span<const double> rates = program_->rates(*inputs_);
  const double highest = thinning_.rate;
  const bool fitted = schedule.loop && !program_->rate_varies();
  const double steady = fitted ? fit_to_loop(schedule, rates[0], highest)
                               : std::min(rates[0] * thinning_.rate_share, highest);
  const double rate = std::min(steady + rates[1] * speed_, schedule.quota ? kHighestRate : highest);
  return rate > 1e-12 ? diluted(rate, demand_.lives.longest) : 0;
}

double Emitter::count_of(std::size_t burst, Ticks time) const {
  (*inputs_)[in::kNow] = program_->schedule().clock(time);
  const double count = program_->count(burst, *inputs_);
  return count > 0 ? std::round(diluted(count, 1)) : 0;
}

}  // namespace virga::particles
