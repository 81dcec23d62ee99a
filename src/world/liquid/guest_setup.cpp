// How a guest comes and goes.
#include "base/vectors.hpp"
#include "world/liquid/guest.hpp"
#include "world/substances.hpp"

namespace virga::world {

using namespace liquid;

Guest::Guest(Cues& cues, std::size_t layer, std::optional<Ticks> time)
    : plan_(cues.plan),
      layer_(&plan_->layers[layer]),
      cues_(&cues),
      place_(cues.target),
      now_(time.value_or(0) - cues.start),
      ticked_(time.has_value()),
      filled_(time ? now_ : now_ - 1) {}

void Guest::carry_on() {
  const std::shared_ptr<const LiquidPlan> old = std::exchange(plan_, cues_->plan);
  layer_ = &plan_->layers[static_cast<std::size_t>(layer_ - old->layers.data())];
  for (std::size_t i = 0; i < old->colliders.size(); ++i) {
    for (Carrier& carrier : carriers_) {
      if (carrier.path == &old->colliders[i].solid) carrier.path = &plan_->colliders[i].solid;
    }
  }
}

LiquidDef Guest::wanted_def() const {
  LiquidDef def = layer_->def;
  def.units = place_.scale();
  def.spacing *= place_.scale();
  def.gravity = gravity(0);
  if (def.bounds) def.bounds = place_.place(*def.bounds);
  return def;
}

Status Guest::join(Pool& pool) {
  pool_ = &pool;
  pool.admit(*this);
  defined_pool_ = layer_->defines && !std::exchange(pool.defined, pool.defined || layer_->defines);
  if (defined_pool_) gravity_ = gravity(0);
  const Status furnished = furnish();
  return furnished ? make_fills() : furnished;
}

Status Guest::furnish() {
  substances_.clear();
  groups_.clear();
  carriers_.clear();
  taps_.clear();
  drains_.clear();
  pumps_.clear();
  masks_.clear();
  made_.clear();
  for (std::size_t i = 0; i < layer_->groups.size(); ++i) groups_.push_back(liquid().add_group());
  Status status = add_substances();
  if (status) status = add_colliders();
  if (status) status = add_masks();
  if (status) status = add_plumbing();
  if (status) dig();
  return status;
}

Status Guest::add_substances() {
  const std::span<const Substance> built_in = builtin_substances();
  for (std::size_t i = 0; i < plan_->substances.size(); ++i) {
    const Substance& substance = plan_->substances[i];
    Result<SubstanceId> id = find_substance(liquid().substances(), substance.name);
    if (!id) {
      id = liquid().add_substance(substance);
    } else if (defined_pool_ && (i >= built_in.size() || substance != built_in[i])) {
      if (Status changed = liquid().redefine(*id, substance); !changed) return changed;
    }
    if (!id) return id.error();
    substances_.push_back(*id);
  }
  for (Reaction reaction : layer_->reactions) {
    reaction.a = own(reaction.a);
    reaction.b = own(reaction.b);
    if (reaction.a_becomes) reaction.a_becomes = own(*reaction.a_becomes);
    if (reaction.b_becomes) reaction.b_becomes = own(*reaction.b_becomes);
    if (const auto added = liquid().add_reaction(reaction); !added) return added.error();
  }
  return {};
}

Result<BodyId> Guest::add_carrier(const MovingShape* path) {
  const auto known = std::ranges::find(carriers_, path, &Carrier::path);
  if (known != carriers_.end()) return known->body;
  const Pose pose = pose_of(path);
  Result<BodyId> body = liquid().add_body({.motion = {.pose = pose}});
  if (body) carriers_.push_back({*body, pose, path});
  return body;
}

Status Guest::add_colliders() {
  if (!layer_->first_in_pool) return {};
  for (const ColliderPlan& collider : plan_->colliders) {
    // Those that never move on the instance share its body.
    const bool moves = collider.solid.pose.sources() != 0 || collider.solid.in_world;
    const Result<BodyId> body = add_carrier(moves ? &collider.solid : nullptr);
    if (!body) return body.error();
    const Placement local = (collider.solid.in_world ? cues_->origin : place_).local();
    const Placement frame =
        moves ? local : local.at(local.place(cues_->pose_of(collider.solid, 0)));
    const Result<SolidId> solid = liquid().add_solid(
        frame.place(collider.solid.shape), {.body = *body, .passes = own(collider.passes)});
    if (!solid) return solid.error();
  }
  return {};
}

MaskDef Guest::mask_def(const MaskPlan& planned) const {
  MaskDef def = planned.def;
  const Placement local = place_.local();
  const Vec2 top = def.origin + Vec2{0, def.pixel * static_cast<float>(def.rows)};
  def.origin = local.point(local.turn(1) < 0 ? top : def.origin);
  def.pixel *= local.scale();
  return def;
}

Status Guest::add_masks() {
  for (const MaskPlan& planned : layer_->masks) {
    const Result<BodyId> body = add_carrier(nullptr);
    if (!body) return body.error();
    std::span<const std::uint8_t> pixels = planned.pixels;
    Array<std::uint8_t> mirrored;
    if (place_.turn(1) < 0) {
      mirrored.reserve(pixels.size());
      for (auto end = pixels.end(); end != pixels.begin(); end -= planned.def.columns) {
        mirrored.insert(mirrored.end(), end - planned.def.columns, end);
      }
      pixels = mirrored;
    }
    const Result<SolidId> mask = liquid().add_mask(mask_def(planned), pixels,
                                                   {.body = *body, .passes = own(planned.passes)});
    if (!mask) return mask.error();
    masks_.push_back({*mask, Array<std::optional<Pose>>(planned.carves.size())});
  }
  return {};
}

Status Guest::add_plumbing() {
  for (const TapPlan& planned : layer_->taps) {
    // It opens with the first tick.
    const TapDef shut{.position = place_.pose().position,
                      .velocity = {0, place_.scale()},
                      .stuff = stuff(planned.stuff, {})};
    const Result<TapId> tap = liquid().add_tap(shut);
    if (!tap) return tap.error();
    taps_.push_back({*tap, shut});
  }
  for (const DrainPlan& planned : layer_->drains) {
    const auto drain = liquid().add_drain({place_.place(planned.shape), own(planned.substances)});
    if (!drain) return drain.error();
    drains_.push_back(*drain);
  }
  for (const PumpPlan& planned : layer_->pumps) {
    PumpDef idle{.shape = place_.place(planned.shape), .substances = own(planned.substances)};
    const Result<PumpId> pump = liquid().add_pump(idle);
    if (!pump) return pump.error();
    pumps_.push_back({*pump, std::move(idle)});
  }
  return {};
}

void Guest::take_back() {
  Array<ParticleId> ids;
  for (const Made& made : std::exchange(made_, {})) {
    for (std::uint32_t i = 0; i < made.count; ++i) {
      ids.push_back(ParticleId{static_cast<std::uint64_t>(made.first) + i});
    }
  }
  if (!ids.empty()) (void)liquid().remove(std::span<const ParticleId>(ids));
}

void Guest::leave() {
  pool_->dismiss(*this);
  if (!pool_->hosted && pool_->anchor() == nullptr) pool_->defined = false;
  // The host may have removed any of these itself.
  for (const Carrier& carrier : carriers_) (void)liquid().remove_body(carrier.body);
  for (const Tap& tap : taps_) (void)liquid().remove_tap(tap.id);
  for (const DrainId drain : drains_) (void)liquid().remove_drain(drain);
  for (const Pump& pump : pumps_) (void)liquid().remove_pump(pump.id);
  for (const GroupId group : groups_) pool_->adopt(group);
}

SubstanceId Guest::own(SubstanceId planned) const {
  return substances_[static_cast<std::size_t>(planned)];
}

Substances Guest::own(Substances planned) const {
  if (planned == Substances::all()) return planned;
  Substances set;
  for (std::size_t i = 0; i < substances_.size(); ++i) {
    if (planned.has(static_cast<SubstanceId>(i))) set = set | substances_[i];
  }
  return set;
}

Mask Guest::mask(std::size_t index) const {
  const MaskPlan& planned = layer_->masks[index];
  return {planned.name,      &liquid(),     index < masks_.size() ? masks_[index].id : SolidId{},
          mask_def(planned), place_.pose(), planned.color};
}

}  // namespace virga::world
