// The calls of `Liquid` that concern bodies: checks, and the host's units.
#include "base/text.hpp"
#include "liquid/solids/burial.hpp"

namespace virga::liquid {
namespace {

/// How far a body may be from where it was expected, in cells, and still be swept there.
constexpr double kMaxSlip = 16;

Error stale_body() { return {.message = "the 'body' is null, or has been removed", .stale = true}; }

double square(double x) { return x * x; }

Result<Stance> stance_of(const Pose& pose, const Scale& scale) {
  const Stance stance{scale.place(pose.position), pose.angle};
  if (!within(stance.position, kWorldReach)) {
    return Error{join("a body's 'position' must be finite, and within the limit of ", kMaxReach,
                      " spacings from the origin")};
  }
  if (!std::isfinite(pose.angle)) return Error{"a body's 'angle' must be finite"};
  return stance;
}

Result<Twist> velocity_of(const Motion& motion, const Scale& scale) {
  if (!within(wide(motion.velocity), std::numeric_limits<float>::max())) {
    return Error{"a body's 'velocity' must be finite"};
  }
  if (!std::isfinite(motion.spin)) return Error{"a body's 'spin' must be finite"};
  const Point shift = scale.offset(motion.velocity);
  return Twist{shift.x, shift.y, motion.spin * kRadiansPerDegree} * scale.step;
}

Status check(const Mass& mass, const Scale& scale) {
  for (const auto& [name, value] : {std::pair{"mass", mass.mass}, {"inertia", mass.inertia}}) {
    if (!(value >= 0 && std::isfinite(value))) {
      return Error{join("a body's '", name, "' must be finite and 0 or more, but is ", value)};
    }
  }
  if (!within(scale.offset(mass.center), kWorldReach)) {
    return Error{
        join("a body's 'center' must be finite, and within the limit of ", kMaxReach, " spacings")};
  }
  return {};
}

void weigh(State& state, BodyId body, const Mass& mass) {
  const double area = square(state.scale.cell);
  const auto usable = [](double value) {
    return value > 0 ? std::max(value, Drive::kLeastMass) : 0;
  };
  state.solids.set_mass(body, usable(mass.mass / area), usable(mass.inertia / square(area)),
                        state.scale.offset(mass.center));
}

void wake_round(State& state, BodyId body) {
  for (const std::uint32_t index : state.solids.solids_of(body)) {
    const Solid& solid = state.solids.solid(index);
    wake_about(state, solid, solid.bounds);
  }
}

void jump(State& state, BodyId body, const Stance& to) {
  wake_round(state, body);
  state.solids.teleport(body, to);
  for (const std::uint32_t index : state.solids.solids_of(body)) {
    const Solid& solid = state.solids.solid(index);
    bury_under(state, solid, solid.bounds);
  }
}

}  // namespace

Result<BodyId> Liquid::add_body(const BodyDef& def) {
  const MemoryScope memory(state_->def.allocator);
  const auto stance = stance_of(def.motion.pose, state_->scale);
  if (!stance) return stance.error();
  const auto velocity = velocity_of(def.motion, state_->scale);
  if (!velocity) return velocity.error();
  if (const Status status = check(def.mass, state_->scale); !status) return status.error();
  const BodyId body = state_->solids.add_body(*stance, def.user);
  state_->solids.bodies[body.index].velocity = *velocity;
  weigh(*state_, body, def.mass);
  return body;
}

Status Liquid::remove_body(BodyId body) {
  const MemoryScope memory(state_->def.allocator);
  if (state_->solids.find(body) == nullptr) return stale_body();
  wake_round(*state_, body);
  state_->solids.remove_body(body);
  return {};
}

Status Liquid::set_motion(BodyId body, const Motion& motion) {
  const MemoryScope memory(state_->def.allocator);
  Drive* drive = state_->solids.find(body);
  if (drive == nullptr) return stale_body();
  const auto stance = stance_of(motion.pose, state_->scale);
  if (!stance) return stance.error();
  const auto velocity = velocity_of(motion, state_->scale);
  if (!velocity) return velocity.error();
  Body& it = state_->solids.bodies[body.index];
  if (drive->travel(drive->way_to(it, *stance)) > kMaxSlip) jump(*state_, body, *stance);
  it.velocity = *velocity;
  drive->order = Order::Follow;
  drive->goal = *stance;
  return {};
}

Status Liquid::move(BodyId body, const Pose& to) {
  const MemoryScope memory(state_->def.allocator);
  Drive* drive = state_->solids.find(body);
  if (drive == nullptr) return stale_body();
  const auto stance = stance_of(to, state_->scale);
  if (!stance) return stance.error();
  const Twist way = drive->way_to(state_->solids.bodies[body.index], *stance);
  if (!drive->can_travel(way * (1.0 / state_->scale.steps))) jump(*state_, body, *stance);
  drive->order = Order::Arrive;
  drive->goal = *stance;
  return {};
}

Status Liquid::teleport(BodyId body, const Pose& to) {
  const MemoryScope memory(state_->def.allocator);
  if (state_->solids.find(body) == nullptr) return stale_body();
  const auto stance = stance_of(to, state_->scale);
  if (!stance) return stance.error();
  jump(*state_, body, *stance);
  return {};
}

Status Liquid::set_mass(BodyId body, const Mass& mass) {
  const MemoryScope memory(state_->def.allocator);
  if (state_->solids.find(body) == nullptr) return stale_body();
  if (Status status = check(mass, state_->scale); !status) return status;
  const Body& it = state_->solids.bodies[body.index];
  const Body before = it;
  weigh(*state_, body, mass);
  if (it.mass != before.mass || it.inertia != before.inertia || it.center != before.center) {
    wake_round(*state_, body);
  }
  return {};
}

Result<Motion> Liquid::motion(BodyId body) const {
  const Drive* drive = state_->solids.find(body);
  if (drive == nullptr) return stale_body();
  const Scale& scale = state_->scale;
  const Body& it = state_->solids.bodies[body.index];
  const Stance stance =
      drive->order == Order::Follow ? drive->goal : Stance{it.frame.position, drive->angle};
  return Motion{{scale.host_place(stance.position), static_cast<float>(stance.angle)},
                narrow(Point{it.velocity.x, it.velocity.y} * (scale.cell / scale.step)),
                static_cast<float>(it.velocity.turn / (kRadiansPerDegree * scale.step))};
}

Result<Push> Liquid::push(BodyId body) const {
  const Drive* drive = state_->solids.find(body);
  if (drive == nullptr) return stale_body();
  const Scale& scale = state_->scale;
  const Twist impulse =
      state_->solids.bodies[body.index].impulse * (square(scale.cell) * scale.cell / scale.step);
  return Push{narrow({impulse.x, impulse.y}), static_cast<float>(impulse.turn * scale.cell),
              drive->resting};
}

std::vector<std::pair<BodyId, std::uint64_t>> Liquid::bodies() const {
  return state_->solids.list_bodies();
}

std::vector<SolidId> Liquid::solids(BodyId body) const {
  std::vector<SolidId> ids;
  if (!state_->solids.holds(body)) return ids;
  for (const std::uint32_t index : state_->solids.solids_of(body)) {
    ids.push_back(state_->solids.solid_id(index));
  }
  return ids;
}

}  // namespace virga::liquid
