// Keeps a layer's histories and stored state up with its instance, and bounds its particles.
#include "particles/player.hpp"

#include "base/hash.hpp"
#include "base/vectors.hpp"

namespace virga::particles {

void Player::link(const Program& program, Playback& playback, Player* parent) {
  program_ = &program;
  playback_ = &playback;
  berth_ = {};
  parent_ = parent;
  founder_ = parent == nullptr || program.descent().from_spawns ? this : parent->founder_;
  salt_ = hash_with(playback.seed, founder_->program_->salt());
  offspring_.clear();
  spawns_.reset();
  incidents_.clear();
  memory_ = {};
  if (parent == nullptr) return;
  if (founder_ == this) parent->offspring_.push_back(this);
  reach_until_ = kLongAgo;
  note_reach();
  born_with_.clear();
  first_ids_ = Brood::of(program, playback.inputs).ids;
}

void Player::restart() {
  Playback& playback = *playback_;
  if (parent_ == nullptr) {
    emitter_.set_memory(memory_);
    emitter_.restart(*program_, playback.inputs, playback.now, playback.stamp, playback.density);
  }
  records_.reset(*program_, playback.inputs, oldest());
  records_.advance(playback.inputs, oldest(), playback.now);
  extent_until_ = kLongAgo;
  if (!program_->stepped()) return;
  if (!source_) source_ = make_counted<Table::Source>();
  source_->player = this;
  lease_.reset();
  track_.start_at(kLongAgo);
  placings_.reset(playback.inputs.size() - in::kParam);
  note_params(kLongAgo);
}

Player::Saved Player::save() const {
  Saved saved{*this, program_->stepped() ? source_->state : State{}};
  saved.player.lease_.reset();
  return saved;
}

void Player::restore(const Saved& saved) {
  *this = saved.player;
  berth_ = {};
  if (!program_->stepped()) return;
  source_->state = saved.state;
  source_->player = this;
}

void Player::end() {
  if (source_) source_->player = nullptr;
  lease_.reset();
  handed_over_ = false;
}

void Player::advance(Ticks from, double speed) {
  if (parent_ == nullptr) {
    emitter_.set_memory(memory_);
    emitter_.set_speed(from, speed);
    emitter_.advance(playback_->now);
  } else if (playback_->now >= reach_until_) {
    note_reach();
  }
  // A stepped parent has its children along the way by the params that it was born with.
  const bool follows =
      parent_ != nullptr && founder_ == this && program_->descent().on == Trigger::Path;
  const Ticks needed = follows ? std::min(oldest(), parent_->oldest()) : oldest();
  if (records_.advance(playback_->inputs, needed, playback_->now)) extent_until_ = kLongAgo;
  if (program_->stepped()) note_params(from);
}

void Player::catch_up(Evaluator& evaluator) {
  if (!program_->stepped()) return;
  if (!handed_over_ || program_->layer().reports.any()) step(evaluator);
  placings_.forget(oldest() - kStep);
  foresee(evaluator);
}

void Player::shift(Vec3 offset) {
  if (!program_->layer().local) spawns_.shift(offset);
}

void Player::note_params(Ticks from) {
  const auto params = std::span(playback_->inputs).subspan(in::kParam);
  if (placings_.size() > 0 && std::ranges::equal(params, placings_.row(placings_.size() - 1)))
    return;
  std::ranges::copy(params, placings_.add(from, 0).begin());
}

void Player::params_changed() {
  if (parent_ == nullptr) {
    emitter_.params_changed(playback_->now, playback_->stamp);
  } else {
    reach_until_ = kNever;
    note_reach();
  }
  records_.params_changed(playback_->inputs, playback_->now, playback_->stamp,
                          playback_->last_burst);
  if ((program_->extent_sources() & expr::kParams) != 0) extent_until_ = kLongAgo;
}

Ticks Player::oldest() const {
  if (parent_ != nullptr)
    return playback_->now - to_ticks(reach_ + memory_.after_death) - 2 * kStep;
  return playback_->now - to_ticks(emitter_.longest_life() * 1.0001 + memory_.after_death) - kStep;
}

double Player::longest_life() const { return parent_ != nullptr ? life_ : emitter_.longest_life(); }

bool Player::empty() const {
  if (founder_->parent_ != nullptr) return founder_->spawns_.all().empty();
  return founder_->emitter_.blank();
}

bool Player::is_over() const {
  return empty() && (parent_ != nullptr ? parent_->is_over() : emitter_.done());
}

std::optional<Ticks> Player::next_step(Track& track, Table& table) {
  const Schedule& schedule = program_->schedule();
  const Ticks last = schedule.cell_start(playback_->now, kStep);
  // Particles do not affect each other, so steps before the oldest was born make no difference.
  Ticks needed = empty() ? last : schedule.cell_start(oldest(), kStep);
  if (!schedule.loop) needed = std::max(needed, round_down(-schedule.prewarm, kStep));
  if (needed > track.time()) track.start_at(needed);
  if (track.time() >= last) return std::nullopt;
  const Ticks next = schedule.cell_end(track.time(), kStep);
  table.begin(*program_);
  list(table, track, {next, program_->layer().reports.any() ? track.time() : next, true});
  table.finish();
  return next;
}

void Player::step(Evaluator& evaluator) {
  Table& table = evaluator.step_table();
  while (const std::optional<Ticks> next = next_step(track_, table)) {
    table.sources.push_back(source_);
    make_room(source_->state, program_->layer().state_words, table.runs);
    evaluator.step(*program_, table, source_->state);
    if (program_->layer().reports.any()) deliver(evaluator, table, {track_.time(), *next, true});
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
  const double life = longest_life();
  const float speed = program_->inherits_speed() ? path().walker().swath().most_speed : 0;
  if (now < extent_until_ && life == extent_life_ && turned == extent_turned_ &&
      speed == extent_speed_)
    return extent_;
  extent_speed_ = speed;
  const Schedule& schedule = program_->schedule();
  const bool timed = (program_->extent_sources() & expr::kClock) != 0 && !schedule.loop;
  extent_until_ = timed ? now + kSecond / 2 : kNever;
  extent_life_ = life;
  extent_turned_ = turned;

  const std::span<expr::Interval> ranges = program_->at_any_time(playback_->inputs);
  ranges[in::kAnySpeed] = {-speed, speed};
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
  if (!program_->layer().visible || (parent_ == nullptr ? emitter_.empty() : empty())) return Box{};
  if (program_->stepped() || founder_->parent_ != nullptr || program_->layer().view.word != 0)
    return std::nullopt;
  const Swath& swath = path().walker().swath();
  return swath.around(extent(swath.rotated));
}

Ticks Player::settle(Steady& steady, std::uint32_t* record) {
  if (!records_.is_steady()) return kLongAgo;
  const Ticks until = emitter_.steady_until(steady.run);
  if (until == kLongAgo) return until;
  if (!program_->layer().visible) steady.run.count = 0;
  records_.write({}, playback_->now, record);
  steady.words = RunWords::of(steady.run, salt_, playback_->tint);
  steady.player = this;
  steady.bounded = steady.run.count != 0 && program_->layer().view.word == 0;
  if (!steady.bounded) return until;
  steady.rotated = path().walker().swath().rotated;
  steady.extent = extent(steady.rotated);
  steady.speed = program_->inherits_speed() ? extent_speed_ : Box::kFar;
  return std::min(until, extent_until_);
}

}  // namespace virga::particles
