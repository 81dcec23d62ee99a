// Keeps a layer's histories and stored state up with its instance, and bounds its particles.
#include "particles/player.hpp"

#include "base/hash.hpp"
#include "base/vectors.hpp"

namespace virga::particles {

void Player::restart(const Program& program, Playback& playback, Evaluator& evaluator) {
  program_ = &program;
  playback_ = &playback;
  salt_ = hash_with(playback.seed, program.salt());
  emitter_.restart(program, playback.inputs, playback.now, playback.stamp);
  records_.reset(program, playback.inputs, oldest());
  records_.advance(playback.inputs, oldest(), playback.now);
  extent_until_ = kLongAgo;
  stepped_to_ = program.schedule().loop ? kLongAgo : -program.schedule().prewarm;
  stepped_to_ = round_down(stepped_to_, kStep);
  if (!program.stepped()) return;
  store_.clear();
  stepped_with_ = playback.inputs;
  step(evaluator);
}

void Player::advance(Ticks from, double speed, Evaluator& evaluator) {
  emitter_.set_speed(from, speed);
  emitter_.advance(playback_->now);
  if (records_.advance(playback_->inputs, oldest(), playback_->now)) extent_until_ = kLongAgo;
  if (program_->stepped()) step(evaluator);
}

void Player::params_changed() {
  emitter_.params_changed(playback_->now, playback_->stamp);
  records_.params_changed(playback_->inputs, playback_->now, playback_->stamp,
                          playback_->last_burst);
  if ((program_->extent_sources() & expr::kParams) != 0) extent_until_ = kLongAgo;
}

Ticks Player::oldest() const {
  return playback_->now - to_ticks(emitter_.longest_life() * 1.0001) - kStep;
}

void Player::step(Evaluator& evaluator) {
  const Schedule& schedule = program_->schedule();
  const Ticks last = schedule.cell_start(playback_->now, kStep);
  // Particles do not affect each other, so steps before the oldest was born make no difference.
  if (const Ticks needed = emitter_.empty() ? last : schedule.cell_start(oldest(), kStep);
      needed > stepped_to_) {
    stepped_to_ = needed;
    stepped_with_ = playback_->inputs;
    store_.clear();
  }
  Table& table = evaluator.scratch_table();
  while (stepped_to_ < last) {
    const Ticks next = schedule.cell_end(stepped_to_, kStep);
    table.begin(*program_);
    list(table, next);
    table.finish();
    evaluator.step(*program_, table, store_.admit(table.runs, program_->layer().state_words));
    stepped_to_ = next;
    stepped_with_ = playback_->inputs;
  }
}

const Box& Player::extent(bool turned) {
  const Ticks now = playback_->now;
  const double life = emitter_.longest_life();
  if (now < extent_until_ && life == extent_life_ && turned == extent_turned_) return extent_;
  const Schedule& schedule = program_->schedule();
  const bool timed = (program_->extent_sources() & expr::kClock) != 0 && !schedule.loop;
  extent_until_ = timed ? now + kSecond / 2 : kNever;
  extent_life_ = life;
  extent_turned_ = turned;

  const std::span<expr::Interval> ranges = program_->at_any_time(playback_->inputs);
  if (timed) {
    // Forces are sampled at the middle of a cell, which may lie a little outside.
    const double margin = to_seconds(kStep) + life / 1000;
    ranges[in::kNow] = {to_seconds(oldest()) - margin, to_seconds(extent_until_) + margin};
    ranges[in::kThen] = ranges[in::kNow];
  }
  for (std::size_t record = 0; record < records_.history().size(); ++record) {
    std::size_t i = in::kParam;
    for (const double value : records_.params(record)) {
      ranges[i] = ranges[i].hull(expr::Interval::at(value));
      ++i;
    }
  }
  return extent_ = program_->extent(ranges, life, turned);
}

std::optional<Box> Player::bounds() {
  if (emitter_.empty()) return Box{};
  if (program_->stepped()) return std::nullopt;
  const Path::Sweep& sweep = path().sweep();
  Box local = extent(sweep.rotated);
  if (sweep.rotated) {
    const Vec3 corner{std::max(-local.min.x, local.max.x), std::max(-local.min.y, local.max.y),
                      std::max(-local.min.z, local.max.z)};
    const float radius = std::min(length(corner), 1e30f);
    local = {{-radius, -radius, -radius}, {radius, radius, radius}};
  }
  Box scaled{local.min * sweep.least_scale, local.max * sweep.least_scale};
  scaled.include({local.min * sweep.most_scale, local.max * sweep.most_scale});
  return Box{sweep.positions.min + scaled.min, sweep.positions.max + scaled.max};
}

}  // namespace virga::particles
