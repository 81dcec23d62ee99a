#include "particles/emitter.hpp"

#include "effect/limits.hpp"

namespace virga::particles {
namespace {

constexpr std::uint64_t kEndless = std::uint64_t{1} << 62;
constexpr double kHighestRate = 1e9;
/// An advance this much longer than a life is done as a seek, rather than event by event.
constexpr Ticks kLongJump = 120 * kSecond;

/// A loop has a whole number of births.
double fit_to_loop(const Schedule& schedule, double rate, double highest) {
  const double on = to_seconds(schedule.time_on(schedule.end));
  if (rate <= 0 || on <= 0) return 0;
  return std::min(std::max(1.0, std::round(rate * on)), std::floor(nudged(highest * on))) / on;
}

/// Births that starting afresh can add within one life.
double restarts_within(const Schedule& schedule, double life) {
  if (schedule.epoch == 0 || schedule.period() == 0) return 0;
  return std::ceil(life / to_seconds(schedule.loop ? schedule.end : schedule.epoch)) + 1;
}

}  // namespace

Demand Demand::of(const Program& program, const Inputs& inputs) {
  const Schedule& schedule = program.schedule();
  Demand demand{.lives = program.lives(inputs)};
  const double life = demand.lives.longest;
  const std::span<const double> highest = program.highest_demand(inputs);
  demand.rate = std::min(highest[0], kHighestRate);
  if (schedule.loop && !program.rate_varies()) {
    demand.rate = fit_to_loop(schedule, demand.rate, kHighestRate);
  }
  demand.stream = round_up(demand.rate * schedule.most_time_on(life));
  if (demand.stream > 0) demand.stream += restarts_within(schedule, life);
  demand.bursts = schedule.most_from_bursts(highest.subspan(1), life);
  return demand;
}

bool Demand::is_past_limit(const Program& program) const {
  return !program.schedule().quota && program.schedule().epoch == 0 && peak() > limits::kCount;
}

void Emitter::restart(const Program& program, Inputs& inputs, Ticks now, std::uint32_t stamp) {
  std::vector<Run> memory = std::move(runs_);
  memory.clear();
  *this = {};
  runs_ = std::move(memory);
  program_ = &program;
  inputs_ = &inputs;
  stamp_ = stamp;
  const Schedule& schedule = program.schedule();
  periodic_ = schedule.period() != 0;
  quota_ = Quota(schedule.quota.value_or(limits::kCount));
  tune();

  const Ticks oldest = now - to_ticks(demand_.lives.longest) - 1;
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
    start = round_down(local, schedule.epoch);
  } else if (schedule.repeat != 0) {
    start = round_down(std::max<Ticks>(local - schedule.repeat, 0), schedule.repeat);
    const double streamed = rate_at(origin_) * to_seconds(schedule.time_on(start));
    wait_ = std::max(0.0, round_up(streamed) - streamed);
    next_id_ = static_cast<std::uint64_t>(round_up(streamed));
    for (std::size_t i = 0; i < schedule.bursts.size(); ++i) {
      next_id_ += static_cast<std::uint64_t>(schedule.times_fired(i, start)) *
                  static_cast<std::uint64_t>(count_of(i, origin_));
    }
  }
  next_event_ = origin_ + start;
}

void Emitter::tune() {
  const Schedule& schedule = program_->schedule();
  demand_ = Demand::of(*program_, *inputs_);
  const double life = demand_.lives.longest;
  longest_life_ = std::max(longest_life_, life);
  const double limit = schedule.quota.value_or(limits::kCount);
  const double on = schedule.most_time_on(life);
  highest_rate_ = schedule.quota || on <= 0 ? kHighestRate : std::min(kHighestRate, limit / on);
  burst_scale_ = 1;
  if (!periodic_ || demand_.peak() <= limit) return;
  // Thinning every period alike keeps each independent of the one before.
  burst_scale_ = limit / demand_.peak();
  const double left = limit - std::floor(nudged(demand_.bursts * burst_scale_));
  if (on > 0) highest_rate_ = std::max(0.0, left - restarts_within(schedule, life)) / on;
}

void Emitter::advance(Ticks to) {
  const bool busy = periodic_ || program_->schedule().epoch != 0;
  if (busy && !stopped_ && to - now_ > kLongJump + to_ticks(longest_life_)) {
    return restart(*program_, *inputs_, to, stamp_);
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
  if (!runs_.empty()) forget(to);
}

void Emitter::mark(Ticks now, std::uint32_t stamp) {
  end_run(now, true);
  stamp_ = stamp;
  begin_run(now);
}

void Emitter::params_changed(Ticks now, std::uint32_t stamp) {
  undisturbed_ = false;
  tune();
  mark(now, stamp);
}

void Emitter::set_speed(Ticks now, double speed) {
  if (speed == speed_ || !program_->emits_by_distance()) return;
  undisturbed_ = false;
  speed_ = speed;
  mark(now, stamp_);
}

void Emitter::burst(Ticks now, std::uint32_t count, std::uint32_t stamp) {
  undisturbed_ = false;
  end_run(now, true);
  stamp_ = stamp;
  add_burst(now, count);
  ++stamp_;
  begin_run(now);
}

void Emitter::stop(Ticks now) {
  undisturbed_ = false;
  stopped_ = true;
  mark(now, stamp_);
}

void Emitter::handle_event(Ticks now) {
  const Schedule& schedule = program_->schedule();
  end_run(now, false);
  if (schedule.loop) origin_ = schedule.origin(now);
  const Ticks local = now - origin_;
  if (schedule.epoch != 0 ? local % schedule.epoch == 0 : local == 0) {
    next_id_ = static_cast<std::uint64_t>(local == 0 ? 0 : local / schedule.epoch) << kSeriesBits;
    wait_ = 0;
  }
  for (std::size_t i = 0; i < schedule.bursts.size(); ++i) {
    if (schedule.times_fired(i, local + 1) > schedule.times_fired(i, local)) {
      add_burst(now, count_of(i, now));
    }
  }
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
  if (open_.count > 0) runs_.push_back(open_);
  open_ = {};
}

void Emitter::begin_run(Ticks now) {
  const Schedule& schedule = program_->schedule();
  const Ticks local = now - origin_;
  flowing_ = !stopped_ && schedule.flowing(local);
  Ticks next = stopped_ ? kNever : schedule.next_event(local);
  Ticks sample = local;
  if (flowing_ && program_->rate_varies()) {
    sample = round_down(local, kStep) + kStep / 2;
    next = std::min(next, sample + kStep / 2);
  }
  next_event_ = next == kNever ? kNever : origin_ + next;

  open_ = run_from(now);
  open_.count = kEndless;
  open_.wait = wait_;
  open_.rate = flowing_ && open_.life > 0 ? rate_at(origin_ + sample) : 0;
  if (!schedule.quota || within_quota_by_design()) return;
  const Quota::Request request{.lives = demand_.lives,
                               .steady = program_->pools() && speed_ == 0,
                               .margin = schedule.loop || schedule.epoch != 0 ? 1u : 0u};
  next_event_ = std::min(next_event_, quota_.admit(open_, runs_, request, next_id_));
  longest_life_ = std::max(longest_life_, open_.life);
}

void Emitter::add_burst(Ticks now, double count) {
  Run run = run_from(now);
  run.count = static_cast<std::uint64_t>(count);
  next_id_ += run.count;
  if (!within_quota_by_design()) run.count = std::min(run.count, quota_.room(runs_, now));
  next_serial_ += run.count;
  if (run.count > 0 && run.life > 0) runs_.push_back(run);
}

void Emitter::forget(Ticks now) {
  std::erase_if(runs_, [now](const Run& run) { return run.gone(now) == run.count; });
  longest_life_ = demand_.lives.longest;
  each_run([this](const Run& run) { longest_life_ = std::max(longest_life_, run.life); });
}

Run Emitter::run_from(Ticks now) const {
  return {.start = now,
          .origin = program_->schedule().loop ? origin_ : 0,
          .life = demand_.lives.longest,
          .id = next_id_,
          .serial = next_serial_,
          .stamp = stamp_};
}

double Emitter::rate_at(Ticks time) const {
  const Schedule& schedule = program_->schedule();
  (*inputs_)[in::kNow] = schedule.clock(time);
  const std::span<const double> rates = program_->rates(*inputs_);
  double highest = highest_rate_;
  if (schedule.quota && schedule.epoch != 0 && !periodic_) {
    // A seek knows nothing of the epoch before, so about their border the quota must not bind.
    const Ticks life = to_ticks(demand_.lives.longest) + kStep;
    const Ticks local = time - origin_;
    if (local > life && (local + life) % schedule.epoch <= 2 * life) {
      highest = std::max(0.0, *schedule.quota - 2.0) / demand_.lives.longest;
    }
  }
  const bool fitted = schedule.loop && !program_->rate_varies();
  const double steady = fitted ? fit_to_loop(schedule, rates[0], highest) : rates[0];
  const double rate = std::min(steady + rates[1] * speed_, highest);
  return rate > 1e-12 ? rate : 0;
}

double Emitter::count_of(std::size_t burst, Ticks time) const {
  (*inputs_)[in::kNow] = program_->schedule().clock(time);
  return std::floor(nudged(std::round(program_->counts(*inputs_)[burst]) * burst_scale_));
}

}  // namespace virga::particles
