// What a guest does at each tick.
#include "world/liquid/guest.hpp"

#include "base/vectors.hpp"

namespace virga::world {
namespace {

using namespace liquid;

/// A tool that travels farther in one tick than this many pixels leaves gaps.
constexpr float kMostCuts = 64;
/// A tool that turns cuts once in each of these.
constexpr float kDegreesACut = 3;

bool same(const TapDef& a, const TapDef& b) {
  return a.position == b.position && a.velocity == b.velocity && a.rate == b.rate &&
         a.stuff.color == b.stuff.color;
}

}  // namespace

void Guest::before_tick(float share_of_way, bool leads) {
  const Ticks length = particles::to_ticks(std::min(liquid().def().tick * pace(), kMaxAdvance));
  // What lasts through the tick is read at its middle, and where things get to at its end.
  const Ticks middle = now_ + length / 2;
  now_ = std::min(now_ + length, particles::to_ticks(kMaxTime));
  ticked_ = true;
  made_.clear();

  const bool moved = place_.pose() != cues_->target.pose();
  if (moved) {
    place_ = place_.at(between(place_.pose(), cues_->target.pose(), share_of_way));
    move_regions();
  }
  if (leads) {
    const Vec2 wanted = gravity(middle);
    if (std::exchange(gravity_, wanted) != wanted) (void)liquid().set_gravity(wanted);
  }
  move_bodies(true);
  run_taps(middle);
  run_pumps(middle, moved);
  dig();
}

void Guest::teleport() {
  place_ = place_.at(cues_->target.pose());
  move_bodies(false);
  move_regions();
  run_pumps(now_, true);
}

void Guest::jump(Ticks time) {
  filled_ = now_ = time - cues_->start;
  for (Terrain& mask : masks_) std::ranges::fill(mask.tools, std::nullopt);
  teleport();
}

void Guest::shift_origin(Vec2 origin) {
  place_ = place_.at({place_.pose().position - origin, place_.pose().angle});
  for (Carrier& carrier : carriers_) carrier.pose = pose_of(carrier.path);
  for (Tap& tap : taps_) tap.def.position = tap.def.position - origin;
  for (std::size_t i = 0; i < pumps_.size(); ++i) {
    place_.place(layer_->pumps[i].shape, pumps_[i].def.shape);
  }
}

Vec2 Guest::gravity(Ticks time) const {
  return place_.local().vector(Cues::vec2_at(cues_->evaluate(layer_->gravity, time), 0));
}

Pose Guest::pose_of(const MovingShape* path) const {
  if (path == nullptr) return place_.pose();
  return (path->in_world ? cues_->origin : place_).place(cues_->pose_of(*path, now_));
}

void Guest::move_bodies(bool sweep) {
  for (Carrier& carrier : carriers_) {
    const Pose wanted = pose_of(carrier.path);
    if (std::exchange(carrier.pose, wanted) == wanted) continue;
    const Result<Motion> present = liquid().motion(carrier.body);
    if (!present) continue;
    const Pose to{wanted.position, unwound(wanted.angle, present->pose.angle)};
    (void)(sweep ? liquid().move(carrier.body, to) : liquid().teleport(carrier.body, to));
  }
}

void Guest::move_regions() {
  for (std::size_t i = 0; i < drains_.size(); ++i) {
    place_.place(layer_->drains[i].shape, scratch_.shape);
    scratch_.substances = own(layer_->drains[i].substances);
    (void)liquid().set_drain(drains_[i], scratch_);
  }
  for (std::size_t i = 0; i < pumps_.size(); ++i) {
    place_.place(layer_->pumps[i].shape, pumps_[i].def.shape);
  }
}

Stuff Guest::stuff(const StuffPlan& planned, std::optional<Color> color) const {
  const SubstanceId substance = own(planned.substance);
  // A shared liquid is drawn with no one instance's tint, so that goes into what each one adds.
  if (const Color tint = cues_->tint; !pool_->name.empty() && tint != Color{}) {
    const Color c =
        color.value_or(liquid().substances()[static_cast<std::size_t>(substance)].color);
    color = Color{c.r * tint.r, c.g * tint.g, c.b * tint.b, c.a * tint.a};
  }
  return {.substance = substance,
          .color = color,
          .lifetime = planned.lifetime,
          .group = planned.group ? groups_[*planned.group] : GroupId{}};
}

TapDef Guest::tap_def(const TapPlan& planned, Ticks time) const {
  const std::span<const double> values = cues_->evaluate(planned.values, time);
  std::optional<Color> color;
  if (values.size() > TapPlan::kColor) {
    const auto [r, g] = Cues::vec2_at(values, TapPlan::kColor);
    const auto [b, a] = Cues::vec2_at(values, TapPlan::kColor + 2);
    color = Color{r, g, b, a};
  }
  // A tap that was written for one spacing pours the same volume at another.
  const double finer =
      layer_->gives_spacing ? layer_->def.spacing * place_.scale() / liquid().def().spacing : 1;
  return {.position = place_.point(Cues::vec2_at(values, TapPlan::kPosition)),
          .velocity = place_.vector(Cues::vec2_at(values, TapPlan::kVelocity)),
          .rate = static_cast<float>(values[TapPlan::kRate] * finer * finer * pace()),
          .stuff = stuff(planned.stuff, color)};
}

void Guest::run_taps(Ticks time) {
  for (std::size_t i = 0; i < taps_.size(); ++i) {
    Tap& tap = taps_[i];
    TapDef shut = tap.def;
    shut.rate = 0;
    const auto set = [&](const TapDef& def) {
      if (!same(def, tap.def) && !liquid().set_tap(tap.id, def)) return false;
      tap.def = def;
      return true;
    };
    const TapPlan& planned = layer_->taps[i];
    // The liquid refuses a tap with no speed, for one.
    if (has_ended(time) || !planned.open.holds(time) || !set(tap_def(planned, time))) set(shut);
  }
}

void Guest::run_pumps(Ticks time, bool moved) {
  for (std::size_t i = 0; i < pumps_.size(); ++i) {
    PumpDef& def = pumps_[i].def;
    const std::span<const double> values = cues_->evaluate(layer_->pumps[i].values, time);
    const bool runs = pace() > 0 && time >= 0;
    const Vec2 acceleration = runs ? place_.vector(Cues::vec2_at(values, 0)) : Vec2{};
    const float max_speed = static_cast<float>(values[2]) * place_.scale();
    if (!moved && acceleration == def.acceleration && max_speed == def.max_speed) continue;
    def.acceleration = acceleration;
    def.max_speed = max_speed;
    (void)liquid().set_pump(pumps_[i].id, def);
  }
}

void Guest::dig() {
  for (std::size_t i = 0; i < masks_.size(); ++i) {
    const MaskPlan& planned = layer_->masks[i];
    for (std::size_t k = 0; k < planned.carves.size(); ++k) {
      const CarvePlan& carve = planned.carves[k];
      if (now_ < carve.active.start) continue;
      std::optional<Pose>& last = masks_[i].tools[k];
      const Pose pose = cues_->pose_of(carve.tool, std::min(now_, carve.active.stop));
      if (last == pose || (last && now_ - carve.active.stop >= particles::kStep)) continue;
      cut(masks_[i].id, carve, planned.def.pixel, last.value_or(pose), pose);
      last = pose;
    }
  }
}

void Guest::cut(SolidId mask, const CarvePlan& carve, float pixel, Pose from, Pose to) {
  const float needed = std::max(length(to.position - from.position) / pixel,
                                std::abs(unwound(to.angle - from.angle, 0)) / kDegreesACut);
  const int cuts = needed > 1 ? static_cast<int>(std::ceil(std::min(needed, kMostCuts))) : 1;
  const Placement local = place_.local();
  for (int i = 1; i <= cuts; ++i) {
    const Pose pose = between(from, to, static_cast<float>(i) / static_cast<float>(cuts));
    local.at(local.place(pose)).place(carve.tool.shape, scratch_.shape);
    (void)(carve.build ? liquid().build(mask, scratch_.shape)
                       : liquid().carve(mask, scratch_.shape));
  }
}

Status Guest::make_fills() {
  Status status;
  const Ticks past = std::exchange(filled_, now_);
  for (const FillPlan& fill : layer_->fills) {
    const Ticks due = fill.next_after(past);
    if (due > now_ || has_ended(due)) continue;
    const Result<Made> made = liquid().fill(
        place_.place(fill.shape),
        {stuff(fill.stuff, fill.color), place_.vector(fill.velocity), place_.turn(fill.spin)});
    pool_->stir();
    if (!made && status) status = made.error();
    if (made && !ticked_) made_.push_back(*made);
  }
  return status;
}

bool Guest::finished() const {
  const bool shared = !pool_->name.empty();
  // In a shared liquid, others may rely on its settings, walls and drains.
  const bool serves =
      shared && (defined_pool_ || !carriers_.empty() || !drains_.empty() || !pumps_.empty());
  const bool spent = !serves && layer_->sources_end && now_ >= *layer_->sources_end;
  if (!spent && !has_ended(now_)) return false;
  const Guest* anchor = pool_->anchor();
  const bool liquid_stays =
      pool_->hosted || (anchor != nullptr && anchor->cues_->owner != cues_->owner);
  return liquid_stays || liquid().count() == 0;
}

}  // namespace virga::world
