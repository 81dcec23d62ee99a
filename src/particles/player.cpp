// Keeps a layer's histories and stored state up with its instance, and bounds its particles.
#include "particles/player.hpp"

#include "base/hash.hpp"
#include "base/vectors.hpp"

namespace virga::particles {

void Player::restart(const Program& program, Playback& playback, Evaluator& evaluator) {
  program_ = &program;
  playback_ = &playback;
  salt_ = hash_with(playback.seed, program.salt());
  emitter_.restart(program, playback.inputs, playback.now, playback.stamp, playback.density);
  records_.reset(program, playback.inputs, oldest());
  records_.advance(playback.inputs, oldest(), playback.now);
  extent_until_ = kLongAgo;
  if (!program.stepped()) return;
  if (!source_) source_ = std::make_shared<Table::Source>();
  source_->player = this;
  lease_.reset();
  track_.start_at(kLongAgo);
  placings_.reset(playback.inputs.size() - in::kParam);
  note_params(kLongAgo);
  if (!handed_over_) step(evaluator);
}

void Player::end() {
  if (source_) source_->player = nullptr;
  lease_.reset();
  handed_over_ = false;
}

void Player::advance(Ticks from, double speed, Evaluator& evaluator) {
  emitter_.set_speed(from, speed);
  emitter_.advance(playback_->now);
  if (records_.advance(playback_->inputs, oldest(), playback_->now)) extent_until_ = kLongAgo;
  if (!program_->stepped()) return;
  note_params(from);
  if (!handed_over_) step(evaluator);
  placings_.forget(oldest() - kStep);
}

void Player::note_params(Ticks from) {
  const auto params = std::span(playback_->inputs).subspan(in::kParam);
  if (placings_.size() > 0 && std::ranges::equal(params, placings_.row(placings_.size() - 1)))
    return;
  std::ranges::copy(params, placings_.add(from, 0).begin());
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

std::optional<Ticks> Player::next_step(Track& track, Table& table) {
  const Schedule& schedule = program_->schedule();
  const Ticks last = schedule.cell_start(playback_->now, kStep);
  // Particles do not affect each other, so steps before the oldest was born make no difference.
  Ticks needed = emitter_.empty() ? last : schedule.cell_start(oldest(), kStep);
  if (!schedule.loop) needed = std::max(needed, round_down(-schedule.prewarm, kStep));
  if (needed > track.time()) track.start_at(needed);
  if (track.time() >= last) return std::nullopt;
  const Ticks next = schedule.cell_end(track.time(), kStep);
  table.begin(*program_);
  list(table, track, next);
  table.finish();
  return next;
}

void Player::step(Evaluator& evaluator) {
  Table& table = evaluator.step_table();
  while (const std::optional<Ticks> next = next_step(track_, table)) {
    table.sources.push_back(source_);
    make_room(source_->state, program_->layer().state_words, table.runs);
    evaluator.step(*program_, table, source_->state);
    track_.reach(*next, table.runs);
  }
}

std::weak_ptr<const void> Player::hand_over() {
  handed_over_ = true;
  if (!lease_) lease_ = std::make_shared<char>();
  return lease_;
}

bool Player::take_back(const Program& program, Evaluator& evaluator) {
  if (program_ != &program) return false;
  handed_over_ = false;
  step(evaluator);
  return true;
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
  if (program_->stepped() || program_->layer().view.word != 0) return std::nullopt;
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
