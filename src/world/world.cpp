// Playing. Every argument from the host is checked here.
#include "virga/world.hpp"

#include <cmath>

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "world/state.hpp"

namespace virga {

using world::check_time;
using world::Instance;
using world::LoadedEffect;
using world::stale_effect;
using world::stale_instance;

Error world::stale_effect() {
  return {.message = "the effect's id is null, or the effect was unloaded", .stale = true};
}

Error world::stale_instance() {
  return {.message = "the instance's id is null, or the instance is gone; see PlayDef::keep",
          .stale = true};
}

Status world::check_time(std::string_view what, double value) {
  if (value >= 0 && value <= kMaxTime) return {};
  return Error{join(what, " must be from 0 to the limit of ", kMaxTime, ", but is ", value)};
}

void world::State::drop_draw_list() {
  batches.clear();
  draw_list.batches = {};
}

Error world::no_liquid() { return {"the world was made without liquid; see WorldDef::liquid"}; }

world::Liquids* world::State::need_liquids() {
  if (!liquids && def.liquid != nullptr) liquids.reset(def.liquid(*this));
  return liquids.get();
}

void world::State::remove(Instance& instance) {
  if (instance.effect().liquids != nullptr) drop_draw_list();
  instance.effect().crowd.leave(instance.rank);
  instance.end();
  instances.remove(instance.id);
}

namespace {

template <class Change>
Status with_instance(const world::State& state, InstanceId id, const Change& change) {
  Instance* instance = state.instances.find(id);
  if (instance == nullptr) return stale_instance();
  const MemoryScope memory(state.def.allocator);
  if constexpr (std::is_void_v<decltype(change(*instance))>) {
    change(*instance);
    return {};
  } else {
    return change(*instance);
  }
}

/// Drops those that finish.
void advance_all(world::State& state, LoadedEffect& effect, double seconds) {
  Array<Instance*>& all = effect.instances;
  effect.crowd.begin(effect, all.size(), seconds, state.instances.seats);
  std::size_t kept = 0;
  for (std::size_t rank = 0; rank < all.size(); ++rank) {
    Instance* instance = all[rank];
    if (instance == nullptr) continue;
    const bool slept = effect.crowd.advance(rank, *instance, state.events);
    if (!slept && !instance->keep && instance->finished()) {
      state.remove(*instance);
      continue;
    }
    if (kept != rank) {
      all[kept] = instance;
      instance->rank = kept;
      effect.crowd.change_rank(rank, kept);
    }
    ++kept;
  }
  all.resize(kept);
  effect.crowd.end(kept);
}

Error not_an_order() { return {"an 'order' must be a number"}; }

Result<Color> checked_tint(Color tint) {
  for (float* channel : {&tint.r, &tint.g, &tint.b, &tint.a}) {
    if (std::isnan(*channel)) return Error{"a 'tint' must be made of numbers"};
    *channel = std::clamp(*channel, 0.0f, 1.0f);
  }
  return tint;
}

/// If `loose`, a `Vec3` also sets a param of two numbers, and a `Color` one of three.
Status set_param(const world::State& state, InstanceId id, std::string_view name,
                 std::span<const float> value, bool loose = true) {
  return with_instance(state, id, [&](Instance& instance) -> Status {
    const Result<const effect::Param*> param =
        effect::find_param(instance.effect().parts[0].params, name);
    if (!param) return param.error();
    const std::size_t size = (*param)->value.size();
    const bool fits = loose ? size + 1 == value.size() : (*param)->color && value.size() == 3;
    if (size != value.size() && !fits) {
      return Error{
          join("the param ", quote(name), " takes ", size, size == 1 ? " number" : " numbers")};
    }
    if (!std::ranges::all_of(value, [](float x) { return std::isfinite(x); })) {
      return Error{join("the value for the param ", quote(name), " must be finite")};
    }
    return instance.set(**param, value.first(std::min(size, value.size())));
  });
}

}  // namespace

World::World(WorldDef def) : state_(std::make_unique<world::State>(std::move(def))) {
  if (!state_->def.reader) state_->def.reader = read_file;
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Playing World::play(EffectId effect, const PlayDef& def) {
  LoadedEffect* loaded = state_->effects.find(effect);
  if (loaded == nullptr) return stale_effect();
  const Result<Transform> place = state_->space.from_host({def.position, def.rotation, def.scale});
  if (!place) return place.error();
  const Result<Color> tint = checked_tint(def.tint);
  if (!tint) return tint.error();

  if (std::isnan(def.order)) return not_an_order();

  const MemoryScope memory(state_->def.allocator);
  auto [id, instance] = state_->instances.add();
  instance.id = id;
  instance.rank = loaded->instances.size();
  instance.serial = ++state_->serials;
  instance.mask = def.mask;
  instance.order = def.order;
  instance.keep = def.keep;
  const world::Services services{&state_->space, &state_->evaluator, &state_->budget};
  if (Status started =
          instance.start(*loaded, services, {*place, *tint}, {def.seed, loaded->plays});
      !started) {
    instance.end();
    state_->instances.remove(id);
    return started.error();
  }
  ++loaded->plays;
  loaded->instances.push_back(&instance);
  return id;
}

Status World::advance(double seconds) {
  if (Status valid = check_time("a time step", seconds); !valid) return valid;
  world::Liquids* liquids = state_->liquids.get();
  if (Status valid = liquids != nullptr ? liquids->check_step(seconds) : Status(); !valid)
    return valid;
  const MemoryScope memory(state_->def.allocator);
  state_->events.clear();
  state_->evaluator.next_frame();
  if (state_->budget.has_limit()) state_->review_budget(seconds);
  if (liquids != nullptr) liquids->advance(seconds);
  for (LoadedEffect* effect : state_->load_order) advance_all(*state_, *effect, seconds);
  state_->events.close();
  return {};
}

std::span<const Event> World::events() const { return state_->events.all(); }

Status World::shift_origin(Vec3 origin) {
  const Result<Transform> place = state_->space.from_host({origin});
  if (!place) return place.error();
  const MemoryScope memory(state_->def.allocator);
  if (state_->liquids) {
    if (Status moved = state_->liquids->shift_origin({origin.x, origin.y}); !moved) return moved;
  }
  state_->drop_draw_list();
  state_->space.shift_origin(place->position);
  state_->each_instance([&](Instance& it) { it.shift_origin(place->position); });
  for (LoadedEffect* effect : state_->load_order) effect->crowd.shift(place->position * -1);
  return {};
}

Status World::move(InstanceId instance, const Transform& to) {
  const Result<Transform> place = state_->space.from_host(to);
  if (!place) return place.error();
  Instance* it = state_->instances.peek(instance);
  if (it == nullptr) return stale_instance();
  if (state_->instances.aim(instance, *place)) return {};
  const MemoryScope memory(state_->def.allocator);
  return it->move(*place);
}

Status World::teleport(InstanceId instance, const Transform& to) {
  const Result<Transform> place = state_->space.from_host(to);
  if (!place) return place.error();
  return with_instance(*state_, instance, [&](Instance& it) { return it.teleport(*place); });
}

Status World::set(InstanceId instance, std::string_view param, float value) {
  return set_param(*state_, instance, param, std::array{value});
}

Status World::set(InstanceId instance, std::string_view param, Vec3 value) {
  return set_param(*state_, instance, param, std::array{value.x, value.y, value.z});
}

Status World::set(InstanceId instance, std::string_view param, Color value) {
  return set_param(*state_, instance, param, std::array{value.r, value.g, value.b, value.a});
}

Status World::set(InstanceId instance, std::string_view param, std::span<const float> numbers) {
  return set_param(*state_, instance, param, numbers, false);
}

Status World::set_tint(InstanceId instance, Color tint) {
  const Result<Color> checked = checked_tint(tint);
  if (!checked) return checked.error();
  return with_instance(*state_, instance, [&](Instance& it) { it.set_tint(*checked); });
}

Status World::set_mask(InstanceId instance, std::uint32_t mask) {
  return with_instance(*state_, instance, [&](Instance& it) { it.mask = mask; });
}

Status World::set_mask(EffectId effect, std::string_view layer, std::optional<std::uint32_t> mask) {
  LoadedEffect* loaded = state_->effects.find(effect);
  if (loaded == nullptr) return stale_effect();
  if (Status known = loaded->check_name(layer); !known) return known;
  const auto given = loaded->given_masks.find(layer);
  if (given == loaded->given_masks.end()) {
    if (mask) loaded->given_masks.emplace(layer, *mask);
  } else if (mask) {
    given->second = *mask;
  } else {
    loaded->given_masks.erase(given);
  }
  loaded->resolve_masks();
  return {};
}

Status World::set_order(InstanceId instance, float order) {
  if (std::isnan(order)) return not_an_order();
  return with_instance(*state_, instance, [&](Instance& it) { it.order = order; });
}

Status World::set_paused(InstanceId instance, bool paused) {
  return with_instance(*state_, instance,
                       [&](Instance& it) { it.set_pace(paused, it.time_scale()); });
}

Status World::set_time_scale(InstanceId instance, double scale) {
  if (Status valid = check_time("a time scale", scale); !valid) return valid;
  return with_instance(*state_, instance, [&](Instance& it) -> Status {
    constexpr double kFastestLiquid = 1000;
    if (it.effect().liquids != nullptr && scale > kFastestLiquid) {
      return Error{join("with liquid, a time scale must be within the limit of ", kFastestLiquid)};
    }
    it.set_pace(it.paused(), scale);
    return {};
  });
}

Status World::seek(InstanceId instance, double seconds) {
  if (Status valid = check_time("a time", seconds); !valid) return valid;
  return with_instance(*state_, instance, [&](Instance& it) { return it.seek(seconds); });
}

Result<Checkpoint> World::checkpoint(InstanceId instance) {
  const Instance* it = state_->instances.find(instance);
  if (it == nullptr) return stale_instance();
  const MemoryScope memory(state_->def.allocator);
  return it->checkpoint();
}

Status World::rewind(InstanceId instance, const Checkpoint& to) {
  if (!to) return Error{.message = "the checkpoint is null", .stale = true};
  state_->drop_draw_list();
  return with_instance(*state_, instance, [&](Instance& it) { return it.rewind(*to); });
}

Status World::burst(InstanceId instance, std::uint32_t count, std::string_view layer) {
  if (count > kMaxParticles) {
    return Error{join("a burst of ", count, " is past the limit of ", kMaxParticles)};
  }
  return with_instance(*state_, instance, [&](Instance& it) -> Status {
    const LoadedEffect& effect = it.effect();
    bool has_particles = layer.empty();
    for (std::size_t i = 0; i < effect.ranks.size() && !has_particles; ++i) {
      has_particles = effect.takes_bursts(i) && effect.is_named(i, layer);
    }
    if (!has_particles) {
      if (Status known = effect.check_name(layer); !known) return known;
      return Error{join("the layer ", quote(layer),
                        " has no bursts, which only particles with no parent have")};
    }
    it.burst(count, layer, state_->budget);
    return {};
  });
}

Status World::stop(InstanceId instance) {
  return with_instance(*state_, instance, [](Instance& it) { it.stop(); });
}

Status World::remove(InstanceId instance) {
  Instance* it = state_->instances.peek(instance);
  if (it == nullptr) return stale_instance();
  const MemoryScope memory(state_->def.allocator);
  it->effect().instances[it->rank] = nullptr;
  state_->remove(*it);
  return {};
}

bool World::finished(InstanceId instance) const {
  const Instance* it = state_->instances.peek(instance);
  return it == nullptr || it->finished();
}

Result<double> World::time(InstanceId instance) const {
  const Instance* it = state_->instances.peek_in_time(instance);
  if (it == nullptr) return stale_instance();
  return it->time();
}

}  // namespace virga
