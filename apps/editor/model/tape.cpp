#include "editor/model/tape.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace virga::editor {
namespace {

const double kTapeTick = liquid::LiquidDef{}.tick;
/// In ticks: what rounding may leave over.
constexpr double kSlack = 1e-6;
/// More ticks than a frame plays, so that play never jumps to a checkpoint.
constexpr std::int64_t kShortestSkip = 14;
constexpr std::size_t kMarkBytes = std::size_t{512} << 20;

std::int64_t tick_at(double seconds) {
  return static_cast<std::int64_t>(seconds / kTapeTick + kSlack);
}

double time_of(std::int64_t tick) { return static_cast<double>(tick) * kTapeTick; }

}  // namespace

Status Tape::perform(apps::Stage& stage, const Touch& touch) {
  if (touch.kind == Touch::Kind::Move) {
    emitter_ = touch.at;
    return stage.world.move(stage.instance, {.position = touch.at});
  }
  const liquid::Circle reach{{touch.at.x, touch.at.y}, touch.radius};
  if (touch.kind == Touch::Kind::Drop) {
    const liquid::Rectangle crate{reach.center, {2 * reach.radius, 2 * reach.radius}, 12};
    return stage.drop({.name = "dropped",
                       .shape = touch.round ? liquid::Shape(reach) : crate,
                       .density = touch.density});
  }
  const auto liquids = stage.world.liquids(stage.instance);
  if (!liquids || liquids->empty()) return {};
  if (touch.kind == Touch::Kind::Pour) {
    const auto made = liquids->front()->fill(
        reach, {.stuff = {.substance = touch.substance}, .velocity = touch.velocity});
    return made ? Status() : made.error();
  }
  for (liquid::Liquid* liquid : *liquids) {
    if (const auto stirred = liquid->set_velocity(reach, touch.velocity); !stirred) {
      return stirred.error();
    }
  }
  return {};
}

Status Tape::jump(apps::Stage& stage, std::int64_t tick) {
  const auto later = marks_.upper_bound(tick);
  emitter_ = later == marks_.begin() ? Vec3{} : std::prev(later)->second.emitter;
  return later == marks_.begin() ? stage.restart() : stage.rewind(std::prev(later)->second.moment);
}

Status Tape::begin_tick(apps::Stage& stage, std::int64_t tick, std::optional<Touch>& touch) {
  if (tick > 0 && tick % interval_ == 0 && !marks_.contains(tick)) {
    Result<apps::Stage::Moment> moment = stage.checkpoint();
    if (!moment) return moment.error();
    marks_[tick] = {*std::move(moment), emitter_};
    std::size_t bytes = 1;
    for (const liquid::Liquid* liquid : *stage.world.liquids(stage.instance)) {
      bytes += liquid->statistics().bytes;
    }
    if (marks_.size() > std::clamp<std::size_t>(kMarkBytes / bytes, 4, 256)) {
      interval_ *= 2;
      std::erase_if(marks_, [this](const auto& mark) { return mark.first % interval_ != 0; });
    }
  }
  if (touch) {
    marks_.erase(marks_.upper_bound(tick), marks_.end());
    touches_.erase(touches_.lower_bound(tick), touches_.end());
    touches_[tick] = *touch;
    if (touch->kind == Touch::Kind::Drop) touch.reset();
  }
  const auto recorded = touches_.find(tick);
  return recorded != touches_.end() ? perform(stage, recorded->second) : Status();
}

Status Tape::play_to(apps::Stage& stage, double seconds, double budget, std::optional<Touch>& touch,
                     const std::function<void()>& rewound) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const auto now = [&stage] { return *stage.world.time(stage.instance); };
  const bool is_past = seconds < now() - kSlack * kTapeTick;
  const bool skips =
      marks_.upper_bound(tick_at(now()) + 1) != marks_.upper_bound(tick_at(seconds)) &&
      tick_at(seconds) > tick_at(now()) + kShortestSkip;
  if (!stage.rig || is_past || (skips && !touch)) {
    if (Status status = jump(stage, tick_at(seconds)); !status) return status;
    rewound();
  }
  while (now() < seconds - kSlack * kTapeTick) {
    const std::int64_t tick = tick_at(now());
    const bool begins = now() < time_of(tick) + kSlack * kTapeTick;
    Status status = begins ? begin_tick(stage, tick, touch) : Status();
    if (status) status = stage.advance(std::min(seconds, time_of(tick + 1)) - now());
    if (!status || std::chrono::duration<double>(Clock::now() - start).count() > budget) {
      return status;
    }
  }
  return {};
}

void Tape::forget_marks() {
  marks_.clear();
  interval_ = Tape().interval_;
}

void Tape::erase(apps::Stage& stage) {
  forget_marks();
  touches_.clear();
  emitter_ = {};
  stage.restart();
}

double Tape::marked() const { return marks_.empty() ? 0 : time_of(marks_.rbegin()->first); }

}  // namespace virga::editor
