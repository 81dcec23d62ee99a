#include "mirror.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace virga::physics {
namespace {

bool is_wet(const liquid::Push& push) {
  return push.impulse != Vec2{} || push.angular_impulse != 0;
}

bool is_movable(const liquid::Mass& mass) { return mass.mass != 0 || mass.inertia != 0; }

std::uint64_t sum_of_stamps(const auto& parts) {
  std::uint64_t sum = 0;
  for (const auto& part : parts) sum += part.stamp;
  return sum;
}

}  // namespace

Mirror::Mirror(liquid::Liquid& liquid, std::unique_ptr<Engine> engine, LinkDef<Key> def)
    : liquid_(liquid),
      engine_(std::move(engine)),
      def_(std::move(def)),
      units_{def_.scale, def_.water_density} {}

// A liquid whose clock has jumped has most likely been restored.
bool Mirror::in_touch() const { return ticks_ && liquid_.ticks() - *ticks_ <= 1; }

Status Mirror::push() {
  if (Status status = units_.check(); !status) return status;
  if (!in_touch()) {
    reconnect();
    for (const auto& [id, user] : liquid_.bodies()) {
      if (user != def_.tag) continue;
      strays_.add(id, sum_of_stamps(parts_in_liquid(id)), liquid_.motion(id)->pose.position);
    }
  }
  ticks_ = liquid_.ticks();
  ++round_;
  met_ = 0;
  movable_.clear();
  bodies_.clear();
  engine_->list_bodies(bodies_);
  for (const Key body : bodies_) follow(body);
  remove_missing();
  return std::exchange(status_, {});
}

void Mirror::pull() {
  if (!in_touch()) return;
  ticks_ = liquid_.ticks();
  if (movable_.empty()) return;
  bodies_ = movable_;
  engine_->keep_living(bodies_);
  for (const Key body : bodies_) {
    const auto found = twins_.find(body);
    if (found == twins_.end() || !found->second.movable) continue;
    const Twin& twin = found->second;
    const auto push = liquid_.push(twin.id);
    // A sleeping body whose liquid has gone must be woken, to fall.
    if (!push || !(is_wet(*push) || twin.was_wet)) continue;
    const Load load = units_.load(*push, liquid_.def().tick);
    engine_->apply(body, load.force, load.torque, !push->resting);
  }
}

void Mirror::reconnect() {
  twins_.clear();
  by_solid_.clear();
  movable_.clear();
  strays_ = {};
  ticks_.reset();
}

void Mirror::clear() {
  reconnect();
  for (const auto& [id, user] : liquid_.bodies()) {
    if (user == def_.tag) liquid_.remove_body(id);
  }
}

std::optional<Key> Mirror::shape_key(liquid::SolidId solid) const {
  const bool known = solid.index < by_solid_.size() && by_solid_[solid.index].solid == solid;
  if (!known || !liquid_.solid(solid)) return std::nullopt;
  return by_solid_[solid.index].shape;
}

liquid::BodyId Mirror::body_id(Key body) const {
  const auto found = twins_.find(body);
  return found == twins_.end() ? liquid::BodyId{} : found->second.id;
}

void Mirror::describe(Key shape) {
  piece_.points.clear();
  piece_.radius = 0;
  piece_.line = false;
  engine_->describe(shape, piece_);
}

void Mirror::read_parts(Key body) {
  shapes_.clear();
  parts_.clear();
  treatments_.clear();
  engine_->list_shapes(body, shapes_);
  for (const Key shape : shapes_) {
    const Treatment treatment = def_.filter ? def_.filter(shape) : Treatment{};
    if (!treatment.solid) continue;
    describe(shape);
    if (is_empty(piece_, treatment.margin)) continue;
    parts_.push_back({shape, stamp_of(piece_, treatment)});
    treatments_.push_back(treatment);
  }
}

void Mirror::follow(Key body) {
  read_parts(body);
  if (parts_.empty()) return;
  const BodyState state = engine_->state(body, liquid_.def().tick);
  const liquid::Motion motion = units_.motion(state);
  Twin* twin = meet(body, motion);
  if (twin == nullptr || twin->round == round_) return;
  // One that the liquid refuses is not counted as met, and so is removed.
  if (const Status status = drive(*twin, motion, units_.mass(state.mass)); !status) {
    return complain(status.error());
  }
  twin->round = round_;
  ++met_;
  if (twin->movable) movable_.push_back(body);
  const auto same = [](const Part& a, const Part& b) {
    return a.shape == b.shape && a.stamp == b.stamp && a.solid != liquid::SolidId{};
  };
  if (!std::ranges::equal(twin->parts, parts_, same)) refit(*twin);
}

Mirror::Twin* Mirror::meet(Key body, const liquid::Motion& motion) {
  if (const auto found = twins_.find(body); found != twins_.end()) return &found->second;
  liquid::BodyId id = strays_.claim(sum_of_stamps(parts_), motion.pose.position);
  if (id == liquid::BodyId{}) {
    const auto added = liquid_.add_body({.motion = motion, .user = def_.tag});
    if (!added) {
      complain(added.error());
      return nullptr;
    }
    id = *added;
  }
  return &(twins_[body] = {.id = id, .parts = parts_in_liquid(id)});
}

std::vector<Mirror::Part> Mirror::parts_in_liquid(liquid::BodyId body) const {
  std::vector<Part> parts;
  for (const liquid::SolidId solid : liquid_.solids(body)) {
    parts.push_back({.stamp = liquid_.solid(solid)->user, .solid = solid});
  }
  return parts;
}

Status Mirror::drive(Twin& twin, const liquid::Motion& motion, const liquid::Mass& mass) {
  twin.movable = is_movable(mass);
  // One with mass needs its orders even while it sleeps, or the liquid would let it fall.
  const bool still = !twin.movable && motion.velocity == Vec2{} && motion.spin == 0;
  if (still && twin.parked == motion.pose) return {};
  twin.parked = still ? std::optional(motion.pose) : std::nullopt;
  if (Status status = liquid_.set_mass(twin.id, mass); !status) return status;
  twin.was_wet = is_wet(*liquid_.push(twin.id));
  return liquid_.set_motion(twin.id, motion);
}

// A solid is kept wherever some shape is still like it, so that digging out one of a terrain's
// shapes disturbs only the liquid there.
void Mirror::refit(Twin& twin) {
  std::multimap<std::uint64_t, liquid::SolidId> spare;
  for (const Part& part : twin.parts) {
    if (part.solid != liquid::SolidId{}) spare.emplace(part.stamp, part.solid);
  }
  twin.parts = parts_;
  for (Part& part : twin.parts) {
    const auto found = spare.lower_bound(part.stamp);
    if (found == spare.end() || found->first != part.stamp) continue;
    part.solid = spare.extract(found).mapped();
  }
  for (const auto& [stamp, solid] : spare) liquid_.remove_solid(solid);
  for (std::size_t i = 0; i < twin.parts.size(); ++i) {
    Part& part = twin.parts[i];
    if (part.solid == liquid::SolidId{}) part.solid = build(twin.id, part, treatments_[i]);
    if (part.solid.index >= by_solid_.size()) by_solid_.resize(part.solid.index + 1);
    by_solid_[part.solid.index] = part;
  }
}

liquid::SolidId Mirror::build(liquid::BodyId body, const Part& part, const Treatment& treatment) {
  describe(part.shape);
  const auto solid = liquid_.add_solid(
      units_.shape(piece_, treatment.margin),
      {.body = body, .passes = treatment.passes, .report = treatment.report, .user = part.stamp});
  if (solid) return *solid;
  complain(solid.error());
  return {};
}

void Mirror::remove_missing() {
  std::vector<liquid::BodyId> missing;
  strays_.release(missing);
  if (met_ != twins_.size()) {
    std::erase_if(twins_, [&](const auto& entry) {
      if (entry.second.round != round_) missing.push_back(entry.second.id);
      return entry.second.round != round_;
    });
  }
  // The ids that the liquid gives later depend on this order, which must not depend on addresses.
  std::ranges::sort(missing, {}, &liquid::BodyId::index);
  for (const liquid::BodyId body : missing) liquid_.remove_body(body);
}

void Mirror::complain(const Error& error) {
  if (status_) status_ = error;
}

}  // namespace virga::physics
