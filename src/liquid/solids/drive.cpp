#include "liquid/solids/drive.hpp"

namespace virga::liquid {
namespace {

/// Radians a step. Beyond it, a straight path is no likeness of a point's arc.
constexpr double kMaxSpin = 1.6;
/// How far a body moves before it wakes the liquid, in cells.
constexpr double kStir = 0.1;
/// The acceleration, in gravities, that is believed the first time it is seen.
constexpr double kBelieved = 2;
/// The weight of each tick in the running mean of the liquid's support.
constexpr double kSupportRate = 0.125;
/// The force that moves a body on sleeping liquid, as a part of that liquid's support.
constexpr double kGrip = 0.1;

/// A force that lasts is seen twice running. A kick is not, and must not be played again.
double lasting(double now, double before, double believed) {
  return std::clamp(now, std::min(before, -believed), std::max(before, believed));
}

/// `free` where the liquid can move the body, and `driven` where it cannot.
Twist by_freedom(const Body& body, Twist free, Twist driven) {
  const Twist& shift = body.mass > 0 ? free : driven;
  return {shift.x, shift.y, body.inertia > 0 ? free.turn : driven.turn};
}

}  // namespace

bool Drive::can_travel(Twist twist) const { return limited(twist) == twist; }

Twist Drive::limited(Twist twist) const {
  twist.turn = std::clamp(twist.turn, -kMaxSpin, kMaxSpin);
  const double far = travel(twist);
  return far > kMaxSpeed ? twist * (kMaxSpeed / far) : twist;
}

Twist Drive::way_to(const Body& body, const Stance& stance) const {
  const Point shift = stance.frame().to_world(body.center) - body.world_center();
  return {shift.x, shift.y, std::remainder(stance.angle - angle, 360) * kRadiansPerDegree};
}

void Drive::place(Body& body, const Stance& stance) {
  anchor = body.next = body.frame = stance.frame();
  angle = stance.angle;
  order = Order::None;
  followed = soaked = false;
  surplus = {};
}

// Whatever changed the host's velocity in the last tick, other than the liquid, is taken to go on:
// so a crate on the floor and a wheel on its axle are seen to be held.
Twist Drive::felt_acceleration(const Body& body, Vec2 gravity, int steps) {
  const Twist falling{gravity.x, gravity.y, 0};
  const Twist before = surplus;
  surplus = {};
  if (!followed || order != Order::Follow) return falling;
  Body pushed = body;
  pushed.velocity = given;
  pushed.take(body.impulse);
  surplus = (body.velocity - pushed.velocity) * (1.0 / steps) - falling;
  const double believed = kBelieved * length(wide(gravity));
  return falling + Twist{lasting(surplus.x, before.x, believed),
                         lasting(surplus.y, before.y, believed),
                         lasting(surplus.turn, before.turn, believed / std::max(reach, 1.0))};
}

void Drive::begin_tick(Body& body, Vec2 gravity, int steps) {
  if (order == Order::Arrive) {
    body.mass = body.inertia = 0;
    body.velocity = {};
  }
  body.acceleration = by_freedom(body, felt_acceleration(body, gravity, steps), {});
  body.impulse = {};
  body.wetted = resting = false;
  given = body.velocity;
  followed = order == Order::Follow;

  Twist way;
  if (order != Order::None) {
    way = way_to(body, goal);
    angle = goal.angle - way.turn / kRadiansPerDegree;  // It wraps as the host's does.
  }
  // Where nothing is conserved, the pressure should see all of the wall's motion.
  const Twist each_step = way * (1.0 / steps);
  drift = by_freedom(body, each_step, {});
  body.velocity = limited(body.velocity + by_freedom(body, {}, each_step));
}

bool Drive::stirs(const Body& body, int steps) {
  const double moved = length(body.world_center() - anchor.to_world(body.center)) +
                       length(body.frame.turn - anchor.turn) * reach;
  if (moved + travel(body.velocity + drift) * steps <= kStir) return false;
  anchor = body.frame;
  return true;
}

// Sleeping liquid has no pressure, so this stands in for it. The mean support is never exact, and a
// grip like dry friction takes up the rest while it leaves a real push to wake the liquid.
void Drive::hold_still(Body& body) const {
  body.take(support);
  const double grip = kGrip * length({support.x, support.y});
  const double twist_grip = grip * reach / 2 + kGrip * std::abs(support.turn);
  body.take({std::clamp(-body.velocity.x * body.mass, -grip, grip),
             std::clamp(-body.velocity.y * body.mass, -grip, grip),
             std::clamp(-body.velocity.turn * body.inertia, -twist_grip, twist_grip)});
}

void Drive::plan_step(Body& body) {
  if (resting && !body.wetted) hold_still(body);
  body.velocity = by_freedom(body, limited(body.velocity), body.velocity);
  const Twist step = limited(body.velocity + drift);
  next_angle = angle + step.turn / kRadiansPerDegree;
  const Point turn = step.turn == 0 ? body.frame.turn : turn_of(next_angle);
  const Point swing = rotate(body.frame.turn, body.center) - rotate(turn, body.center);
  const Point position = body.frame.position + Point{step.x, step.y} + swing;
  body.next = {{std::clamp(position.x, -kWorldReach, kWorldReach),
                std::clamp(position.y, -kWorldReach, kWorldReach)},
               turn};
}

void Drive::end_step(Body& body) {
  body.frame = body.next;
  angle = next_angle;
}

void Drive::end_tick(Body& body, int steps) {
  body.velocity = by_freedom(body, body.velocity, given);
  body.mass = mass;
  body.inertia = inertia;
  if (order == Order::Arrive && travel(way_to(body, goal)) < 1e-6) {
    body.next = body.frame = goal.frame();  // Without the steps' rounding.
    angle = goal.angle;
  }
  order = Order::None;
  if (body.wetted) {
    const Twist mean = body.impulse * (1.0 / steps);
    support = soaked ? support + (mean - support) * kSupportRate : mean;
    resting = false;
  }
  soaked = body.wetted || resting;
}

}  // namespace virga::liquid
