// Loading and playing. Every argument from the host is checked here.
#include "virga/world.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "world/state.hpp"

namespace virga {

using world::check_time;
using world::Instance;
using world::LoadedEffect;
using world::stale_effect;
using world::stale_instance;

Error world::stale_effect() { return {"the effect's id is null, or the effect was unloaded"}; }

Error world::stale_instance() {
  return {"the instance's id is null, or the instance is gone; see PlayDef::keep"};
}

Status world::check_time(std::string_view what, double value) {
  if (value >= 0 && value <= kMaxTime) return {};
  return Error{join(what, " must be from 0 to the limit of ", kMaxTime, ", but is ", value)};
}

void world::State::drop_draw_list() {
  batches.clear();
  draw_list.batches = {};
}

const looks::Styling& world::State::plain_liquid() {
  if (!plain_liquid_) {
    Effect effect;
    effect.root.set("layer", Value::list({Value::table({{"type", "liquid"}})}));
    plain_liquid_ = std::move(compile(effect, def.reader, textures)->stylings[0]);
  }
  return *plain_liquid_;
}

void world::State::remove(Instance& instance) {
  if (instance.effect().has_liquid()) drop_draw_list();
  instance.end();
  instances.remove(instance.id);
}

namespace {

template <class Change>
Status with_instance(const world::State& state, InstanceId id, const Change& change) {
  Instance* instance = state.instances.find(id);
  if (instance == nullptr) return stale_instance();
  if constexpr (std::is_void_v<decltype(change(*instance))>) {
    change(*instance);
    return {};
  } else {
    return change(*instance);
  }
}

Result<Color> checked_tint(Color tint) {
  for (float* channel : {&tint.r, &tint.g, &tint.b, &tint.a}) {
    if (std::isnan(*channel)) return Error{"a 'tint' must be made of numbers"};
    *channel = std::clamp(*channel, 0.0f, 1.0f);
  }
  return tint;
}

/// A `Vec3` also sets a param of two numbers, and a `Color` one of three.
Status set_param(const world::State& state, InstanceId id, std::string_view name,
                 std::span<const double> value) {
  return with_instance(state, id, [&](Instance& instance) -> Status {
    const Result<const effect::Param*> param = effect::find_param(instance.effect().params, name);
    if (!param) return param.error();
    const std::size_t size = (*param)->value.size();
    if (size != value.size() && size + 1 != value.size()) {
      return Error{
          join("the param ", quote(name), " takes ", size, size == 1 ? " number" : " numbers")};
    }
    if (!std::ranges::all_of(value, [](double x) { return std::isfinite(x); })) {
      return Error{join("the value for the param ", quote(name), " must be finite")};
    }
    return instance.set(**param, value.first(size));
  });
}

}  // namespace

World::World(WorldDef def) : state_(std::make_unique<world::State>(std::move(def))) {
  if (!state_->def.reader) state_->def.reader = read_file;
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<EffectId> World::load(const std::string& path) {
  const Result<Effect> effect = read_effect(path, state_->def.reader);
  return effect ? load(*effect) : effect.error();
}

Result<EffectId> World::load(const Effect& effect) {
  Result<LoadedEffect> compiled = world::compile(effect, state_->def.reader, state_->textures);
  if (!compiled) return compiled.error();
  auto [id, slot] = state_->effects.add();
  slot = *std::move(compiled);
  state_->load_order.push_back(&slot);
  return id;
}

Status World::unload(EffectId effect) {
  LoadedEffect* loaded = state_->effects.find(effect);
  if (loaded == nullptr) return stale_effect();
  for (Instance* instance : loaded->instances) {
    if (instance != nullptr) state_->remove(*instance);
  }
  state_->drop_draw_list();
  std::erase(state_->load_order, loaded);
  *loaded = {};
  state_->effects.remove(effect);
  return {};
}

const EffectInfo* World::info(EffectId effect) const {
  const LoadedEffect* loaded = state_->effects.find(effect);
  return loaded != nullptr ? &loaded->info : nullptr;
}

Playing World::play(EffectId effect, const PlayDef& def) {
  LoadedEffect* loaded = state_->effects.find(effect);
  if (loaded == nullptr) return stale_effect();
  const Result<Transform> place = state_->space.from_host({def.position, def.rotation, def.scale});
  if (!place) return place.error();
  const Result<Color> tint = checked_tint(def.tint);
  if (!tint) return tint.error();

  const std::uint64_t own =
      loaded->plays == 0 ? loaded->seed : hash_with(loaded->seed, loaded->plays);
  auto [id, instance] = state_->instances.add();
  instance.id = id;
  instance.rank = loaded->instances.size();
  instance.keep = def.keep;
  const world::Services services{&state_->space, &state_->evaluator, &state_->pools,
                                 state_->def.tasks};
  if (Status started = instance.start(*loaded, services, *place, *tint, def.seed.value_or(own));
      !started) {
    state_->instances.remove(id);
    return started.error();
  }
  ++loaded->plays;
  loaded->instances.push_back(&instance);
  return id;
}

Status World::advance(double seconds) {
  if (Status valid = check_time("a time step", seconds); !valid) return valid;
  if (!state_->pools.all().empty() && seconds > liquid::kMaxAdvance) {
    return Error{join("with liquid, a time step must be within the limit of ", liquid::kMaxAdvance,
                      " seconds, but is ", seconds)};
  }
  for (const auto& pool : state_->pools.all()) {
    if (!pool->name.empty()) pool->advance(seconds);
  }
  for (LoadedEffect* effect : state_->load_order) {
    std::size_t kept = 0;
    for (Instance* instance : effect->instances) {
      if (instance == nullptr) continue;
      instance->advance(seconds);
      if (!instance->keep && instance->finished()) {
        state_->remove(*instance);
      } else {
        instance->rank = kept;
        effect->instances[kept++] = instance;
      }
    }
    effect->instances.resize(kept);
  }
  return {};
}

Status World::move(InstanceId instance, const Transform& to) {
  const Result<Transform> place = state_->space.from_host(to);
  if (!place) return place.error();
  return with_instance(*state_, instance, [&](Instance& it) { return it.move(*place); });
}

Status World::teleport(InstanceId instance, const Transform& to) {
  const Result<Transform> place = state_->space.from_host(to);
  if (!place) return place.error();
  return with_instance(*state_, instance, [&](Instance& it) { return it.teleport(*place); });
}

Status World::set(InstanceId instance, std::string_view param, float value) {
  return set_param(*state_, instance, param, std::array<double, 1>{value});
}

Status World::set(InstanceId instance, std::string_view param, Vec3 value) {
  return set_param(*state_, instance, param, std::array<double, 3>{value.x, value.y, value.z});
}

Status World::set(InstanceId instance, std::string_view param, Color value) {
  return set_param(*state_, instance, param,
                   std::array<double, 4>{value.r, value.g, value.b, value.a});
}

Status World::set_tint(InstanceId instance, Color tint) {
  const Result<Color> checked = checked_tint(tint);
  if (!checked) return checked.error();
  return with_instance(*state_, instance, [&](Instance& it) { it.set_tint(*checked); });
}

Status World::set_paused(InstanceId instance, bool paused) {
  return with_instance(*state_, instance,
                       [&](Instance& it) { it.set_pace(paused, it.time_scale()); });
}

Status World::set_time_scale(InstanceId instance, double scale) {
  if (Status valid = check_time("a time scale", scale); !valid) return valid;
  return with_instance(*state_, instance, [&](Instance& it) { it.set_pace(it.paused(), scale); });
}

Status World::seek(InstanceId instance, double seconds) {
  if (Status valid = check_time("a time", seconds); !valid) return valid;
  return with_instance(*state_, instance, [&](Instance& it) { return it.seek(seconds); });
}

Status World::burst(InstanceId instance, std::uint32_t count, std::string_view layer) {
  if (count > kMaxParticles) {
    return Error{join("a burst of ", count, " is past the limit of ", kMaxParticles)};
  }
  return with_instance(*state_, instance, [&](Instance& it) -> Status {
    const std::vector<LayerInfo>& layers = it.effect().info.layers;
    const auto named = std::ranges::find(layers, layer, &LayerInfo::name);
    if (!layer.empty() && named == layers.end()) {
      return Error{join("the effect has no layer ", quote(layer))};
    }
    if (!layer.empty() && named->type != LayerType::Particles) {
      return Error{join("the layer ", quote(layer), " has no bursts, which only particles have")};
    }
    it.burst(count, layer.empty() ? std::nullopt
                                  : std::optional(it.effect().ranks[named - layers.begin()]));
    return {};
  });
}

Status World::stop(InstanceId instance) {
  return with_instance(*state_, instance, [](Instance& it) { it.stop(); });
}

Status World::remove(InstanceId instance) {
  return with_instance(*state_, instance, [&](Instance& it) {
    it.effect().instances[it.rank] = nullptr;
    state_->remove(it);
  });
}

bool World::finished(InstanceId instance) const {
  const Instance* it = state_->instances.find(instance);
  return it == nullptr || it->finished();
}

Result<double> World::time(InstanceId instance) const {
  const Instance* it = state_->instances.find(instance);
  if (it == nullptr) return stale_instance();
  return it->time();
}

}  // namespace virga
