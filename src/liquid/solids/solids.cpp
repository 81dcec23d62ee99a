// Keeps the bodies and solids, and takes them through a tick.
#include "liquid/solids.hpp"

#include "liquid/solids/frames.hpp"

namespace virga::liquid {

Solids::Solids() {
  carriers_.add();
  solids_.add();
  attach_wall();
}

void Solids::attach_wall() {
  solids_.at(kWall).contours = WallDiscs::blank();
  attach(kWall);
}

void Solids::begin_tick(Vec2 gravity, int steps) {
  steps_ = steps;
  moving_.clear();
  stirred_.clear();
  for (std::uint32_t i = 1; i < bodies.size(); ++i) {
    if (!carriers_.live(i)) continue;
    Carrier& carrier = carriers_.at(i);
    Drive& drive = carrier.drive;
    Body& body = bodies[i];
    if (carrier.shrunk) measure(i);
    drive.begin_tick(body, gravity, steps);
    if (!body.dynamic() && body.velocity == Twist{}) continue;
    moving_.push_back(i);
    if (!drive.stirs(body, steps)) continue;
    const double speed =
        drive.travel(body.velocity + drive.drift) + drive.travel(body.acceleration) * steps;
    const double travel = std::min<double>(speed, kMaxSpeed) * steps;
    for (const std::uint32_t index : carrier.solids) {
      stirred_.push_back(to_world(body.frame, solid(index).bounds).grown(travel));
    }
  }
}

void Solids::rest_on(Swarm& swarm) {
  for (const std::uint32_t i : moving_) {
    Carrier& carrier = carriers_.at(i);
    if (!carrier.drive.soaked || !bodies[i].dynamic()) continue;
    bool asleep = false, awake = false;
    swarm.each_tile(to_world(bodies[i].frame, carrier.extent).grown(1),
                    [&](const Tile& tile) { (tile.asleep ? asleep : awake) = true; });
    carrier.drive.resting = asleep && !awake;
  }
}

void Solids::begin_step() {
  for (const std::uint32_t i : moving_) {
    bodies[i].velocity = bodies[i].velocity + bodies[i].acceleration;
  }
}

void Solids::plan_step() { plan_step(moving_); }

void Solids::plan_step(std::span<const std::uint32_t> pushed) {
  for (const std::uint32_t i : pushed) {
    carriers_.at(i).drive.plan_step(bodies[i]);
    if (bodies[i].next != bodies[i].frame) shift_boxes(i);
  }
  carried_.refit();
}

void Solids::end_step() {
  for (const std::uint32_t i : moving_) carriers_.at(i).drive.end_step(bodies[i]);
}

void Solids::end_tick() {
  for (std::uint32_t i = 1; i < bodies.size(); ++i) {
    if (carriers_.live(i)) carriers_.at(i).drive.end_tick(bodies[i], steps_);
  }
}

void Solids::shift_boxes(std::uint32_t body) {
  const Body& it = bodies[body];
  const Carrier& carrier = carriers_.at(body);
  const double margin = bow(it, carrier.drive.reach);
  for (const std::uint32_t index : carrier.solids) {
    Bounds box = to_world(it.frame, solid(index).bounds);
    box.include(to_world(it.next, solid(index).bounds));
    carried_.shift(index, box.grown(margin));
  }
}

void Solids::measure(std::uint32_t body) {
  Carrier& carrier = carriers_.at(body);
  if (std::exchange(carrier.shrunk, false)) {
    carrier.extent = {};
    for (const std::uint32_t index : carrier.solids) carrier.extent.include(solid(index).bounds);
  }
  const Point size = carrier.extent.max - carrier.extent.min;
  bodies[body].area = carrier.extent.empty() ? 0 : size.x * size.y;
  carrier.drive.reach = farthest(carrier.extent, bodies[body].center);
}

BodyId Solids::add_body(const Stance& stance, std::uint64_t user) {
  const auto [id, carrier] = carriers_.add();
  bodies.resize(carriers_.places());
  carrier.drive.user = user;
  carrier.drive.place(bodies[id.index], stance);
  return id;
}

void Solids::remove_body(BodyId id) {
  Carrier& carrier = carriers_.at(id.index);
  // By index, so that the ids given later do not depend on the order of the list.
  Array<std::uint32_t> doomed = carrier.solids;
  std::ranges::sort(doomed);
  for (const std::uint32_t index : doomed) remove_solid(solid_id(index));
  carrier = {};
  bodies[id.index] = {};
  carriers_.remove(id);
}

void Solids::set_mass(BodyId id, double mass, double inertia, Point center) {
  Drive& drive = carriers_.at(id.index).drive;
  Body& body = bodies[id.index];
  if (mass == drive.mass && inertia == drive.inertia && center == body.center) return;
  body.mass = drive.mass = mass;
  body.inertia = drive.inertia = inertia;
  body.center = center;
  drive.followed = false;  // The last impulse met another mass.
  measure(id.index);
}

void Solids::teleport(BodyId id, const Stance& stance) {
  carriers_.at(id.index).drive.place(bodies[id.index], stance);
  shift_boxes(id.index);
  carried_.refit();
}

Drive* Solids::find(BodyId id) {
  if (!holds(id)) return nullptr;
  Carrier& carrier = carriers_.at(id.index);
  if (carrier.shrunk) measure(id.index);
  return &carrier.drive;
}

std::vector<std::pair<BodyId, std::uint64_t>> Solids::list_bodies() const {
  std::vector<std::pair<BodyId, std::uint64_t>> list;
  carriers_.each([&](BodyId id, const Carrier& carrier) {
    if (id.index != 0) list.emplace_back(id, carrier.drive.user);
  });
  return list;
}

void Solids::attach(std::uint32_t index) {
  Solid& it = solids_.at(index);
  Carrier& carrier = carriers_.at(it.body());
  it.rank = static_cast<std::uint32_t>(carrier.solids.size());
  carrier.solids.push_back(index);
  carrier.extent.include(it.bounds);
  if (!carrier.shrunk) measure(it.body());
  index_for(it).add(index, to_world(frame_of(it), it.bounds));
}

SolidId Solids::add_solid(Solid solid) {
  const auto [id, slot] = solids_.add();
  slot = std::move(solid);
  attach(id.index);
  return id;
}

void Solids::remove_solid(SolidId id) {
  Solid& it = solids_.at(id.index);
  Carrier& carrier = carriers_.at(it.body());
  solids_.at(carrier.solids.back()).rank = it.rank;
  carrier.solids[it.rank] = carrier.solids.back();
  carrier.solids.pop_back();
  carrier.shrunk = true;
  index_for(it).remove(id.index);
  it = {};
  solids_.remove(id);
}

Solid* Solids::find(SolidId id) { return id.index == kWall ? nullptr : solids_.find(id); }

Array<Bounds> Solids::set_wall(std::span<const Point> centers) {
  Solid& wall = solids_.at(kWall);
  Array<Bounds> changed = discs_.set(centers, *wall.contours);
  wall.bounds = discs_.bounds();
  fixed_.update(kWall, wall.bounds);
  return changed;
}

std::size_t Solids::bytes() const {
  std::size_t bytes = bytes_of(bodies, moving_, stirred_) + carriers_.bytes() + solids_.bytes() +
                      fixed_.bytes() + carried_.bytes() + discs_.bytes();
  carriers_.each([&](BodyId /*id*/, const Carrier& it) { bytes += bytes_of(it.solids); });
  solids_.each([&](SolidId /*id*/, const Solid& it) { bytes += it.bytes(); });
  return bytes;
}

}  // namespace virga::liquid
