#include "liquid/flow/coupling.hpp"

#include <algorithm>

#include <utility>

namespace virga::liquid {
namespace {

Twist cross(Twist a, Twist b) {
  return {a.y * b.turn - a.turn * b.y, a.turn * b.x - a.x * b.turn, a.x * b.y - a.y * b.x};
}

/// Particles move in straight lines. Those that go round with a body must aim inwards, or a drum
/// that spins fast would press them flat against its wall.
Vec2 bend_at(Twist body, Point arm, Point flow) {
  constexpr double kSlowTurn = 0.01;
  if (std::abs(body.turn) < kSlowTurn) return {};
  const double turn = cross(arm, flow - Point{body.x, body.y}) / (dot(arm, arm) + 1e-9);
  const double shared = std::clamp(turn, std::min(body.turn, 0.0), std::max(body.turn, 0.0));
  return narrow(arm * (-shared * shared / 2));
}

}  // namespace

void Coupling::find_faces(const Step& step, const Cut& cut) {
  if (cut.facing == decltype(cut.facing){}) return;
  const Grid& grid = step.grid;
  const std::array<std::uint32_t, 4> nodes = grid.lines.corners(cut.node);
  for (int corner = 0; corner < 4; ++corner) {
    const std::uint32_t node = nodes[corner];
    if (grid[Grid::Level][node] <= kSurface) continue;
    const float density = grid.mixed ? grid[Grid::Density][node] : 1;
    const Point place = grid.lines.place(node);
    for (const int axis : {0, 1}) {
      const std::uint32_t body = cut.facing[corner][axis];
      if (body == 0) continue;
      const float width = cut.width[axis == 0 ? corner >> 1 : 2 + (corner & 1)];
      const float outward = ((corner >> axis) & 1) == 0 ? 1 : -1;
      const Point arm = place - step.solids.bodies[body].world_center();
      const Vec2 bend = bend_at(step.solids.bodies[body].velocity, arm,
                                {grid[Grid::U][node], grid[Grid::V][node]});
      found_.push_back({.node = node,
                        .body = body,
                        .axis = axis,
                        .area = (0.5f - width) * outward,
                        .carried = (cut.volume[corner] - width / 2) * density,
                        .bend = axis == 0 ? bend.x : bend.y,
                        .arm = narrow(arm)});
    }
  }
}

void Coupling::sort_faces(const Step& step) {
  starts_.resize(step.solids.bodies.size());
  for (const Face& face : found_) {
    if (starts_[face.body]++ == 0) members_.push_back({.body = face.body});
  }
  std::uint32_t size = 0;
  for (Member& member : members_) {
    member.begin = size;
    member.end = size += std::exchange(starts_[member.body], size);
  }
  faces_.resize(size);
  for (const Face& face : found_) faces_[starts_[face.body]++] = face;
  for (const Member& member : members_) starts_[member.body] = 0;
}

void Coupling::mark_wall(const Step& step, const Member& member) const {
  const Twist velocity = step.solids.bodies[member.body].velocity;
  for (const Face& face : faces(member)) {
    if (face.seeps) continue;
    step.grid.wall(face.axis)[face.node] = face.speed(velocity);
  }
}

void Coupling::begin(const Step& step, const Harvest<Cut>& cuts) {
  found_.clear();

  members_.clear();
  if (!step.solids.moving().empty()) cuts.each([&](const Cut& cut) { find_faces(step, cut); });
  if (!found_.empty()) seepage_.find(step, cuts, found_);
  sort_faces(step);
  for (const Member& member : members_) mark_wall(step, member);
}

void Coupling::weigh(const Step& step, Member& member) const {
  Body& body = step.solids.bodies[member.body];
  body.wetted = true;
  member.velocity = body.velocity;
  member.dynamic = body.dynamic();
  if (!member.dynamic) return;
  std::array<Twist, 3> carried{};
  // The carried liquid falls, whatever holds the body.
  Twist lag{};
  for (const Face& face : faces(member)) {
    const Twist unit = face.unit();
    const double mass = face.carried;
    carried[face.axis] = carried[face.axis] + unit * mass;
    carried[2] = carried[2] + unit * (mass * unit.turn);
    const float gravity = face.axis == 0 ? step.gravity.x : step.gravity.y;
    lag = lag + unit * (mass * (gravity - dot(unit, body.acceleration)) + face.area * face.head);
  }
  // Single faces can carry less than nothing; their sum must still be a mass.
  const auto own = [](double mass, double more) {
    return mass > 0 ? mass + std::max(more, 0.0) : 0;
  };
  const double along_x = own(body.mass, carried[0].x);
  const double along_y = own(body.mass, carried[1].y);
  const double inertia = own(body.inertia, carried[2].turn);
  const auto lever = [inertia](double mass, double moment) {
    const double most = 0.65 * std::sqrt(mass * inertia);
    return std::clamp(moment, -most, most);
  };
  const auto or_one = [](double mass) { return mass > 0 ? mass : 1; };
  const Twist x{or_one(along_x), 0, lever(along_x, carried[0].turn)};
  const Twist y{0, or_one(along_y), lever(along_y, carried[1].turn)};
  const Twist turn{x.turn, y.turn, or_one(inertia)};
  const double scale = 1 / dot(x, cross(y, turn));
  member.mobility = {cross(y, turn) * (along_x > 0 ? scale : 0),
                     cross(turn, x) * (along_y > 0 ? scale : 0),
                     cross(x, y) * (inertia > 0 ? scale : 0)};
  member.velocity = member.velocity + member.response(lag);
}

void Coupling::enter(const Step& step, std::span<const std::uint16_t> loose, float* supply) {
  for (Member& member : members_) {
    const auto end = std::remove_if(
        faces_.begin() + member.begin, faces_.begin() + member.end, [loose](const Face& face) {
          return ((loose[Lines::line_of(face.node)] >> face.node % kTile) & 1) != 0;
        });
    member.end = static_cast<std::uint32_t>(end - faces_.begin());
    weigh(step, member);
    for (const Face& face : faces(member)) {
      supply[face.node] -= face.area * face.speed(member.velocity);
    }
  }
}

Twist Coupling::impulse_of(const Member& member, const float* pressure) const {
  Twist impulse{};
  for (const Face& face : faces(member)) {
    impulse = impulse + face.unit() * (face.area * pressure[face.node]);
  }
  return impulse;
}

double Coupling::feel(const float* pressure) {
  double sum = 0;
  for (Member& member : members_) {
    if (!member.dynamic) continue;
    const Twist impulse = impulse_of(member, pressure);
    member.answer = member.response(impulse);
    sum += dot(impulse, member.answer);
  }
  return sum;
}

void Coupling::respond(float* flow, float scale) const {
  for (const Member& member : members_) {
    if (!member.dynamic) continue;
    const Twist velocity = member.answer * scale;
    for (const Face& face : faces(member)) {
      flow[face.node] += face.area * static_cast<float>(dot(face.unit(), velocity));
    }
  }
}

void Coupling::finish(const Step& step) {
  for (const Member& member : members_) {
    if (!member.dynamic) continue;
    Body& body = step.solids.bodies[member.body];
    const Twist impulse = impulse_of(member, step.grid.kept(Grid::Pressure));
    const Twist change = member.velocity + member.response(impulse) - body.velocity;
    body.take({change.x * body.mass, change.y * body.mass, change.turn * body.inertia});
    mark_wall(step, member);
  }
}

}  // namespace virga::liquid
