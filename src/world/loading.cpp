// Loads effects, and swaps new ones into their instances.
#include "world/state.hpp"

namespace virga {
namespace {

using world::CompiledEffect;
using world::Instance;
using world::LoadedEffect;
using world::Sources;
using world::State;

void warn(const State& state, const Error& warning) {
  if (state.def.log) state.def.log(warning);
}

Result<CompiledEffect> compile_file(State& state, const std::string& path, Sources& sources) {
  const Result<Effect> effect = read_effect(
      path, [&](const std::string& file) { return sources.read(state.def.reader, file); });
  if (!effect) return effect.error();
  return world::compile(*effect, state, sources);
}

LoadedEffect& add_effect(State& state, CompiledEffect compiled, Sources sources, EffectId& id) {
  auto [given, loaded] = state.effects.add();
  id = given;
  loaded = {};
  static_cast<CompiledEffect&>(loaded) = std::move(compiled);
  loaded.sources = std::move(sources);
  loaded.serial = ++state.serials;
  loaded.resolve_masks();
  state.load_order.push_back(&loaded);
  return loaded;
}

void keep_description(const State& state, LoadedEffect& loaded, const Effect& description) {
  const auto is_known = [&](const Error& warning) {
    const auto same = [&](const Error& old) { return old.text() == warning.text(); };
    return loaded.description && std::ranges::any_of(loaded.description->warnings, same);
  };
  for (const Error& warning : description.warnings) {
    if (!is_known(warning)) warn(state, warning);
  }
  loaded.description = std::make_unique<const Effect>(description);
}

/// Lets renderers find, for each fresh layer, what they have made for the one before it.
void hand_on_looks(const CompiledEffect& old, CompiledEffect& fresh) {
  const bool same_programs = fresh.digest == old.digest;
  std::vector<bool> taken(old.stylings.size());
  for (std::size_t layer = 0; layer < fresh.stylings.size(); ++layer) {
    const LayerInfo& info = fresh.info.layers[layer];
    std::size_t twin = 0;
    while (twin < taken.size() && (taken[twin] || old.info.layers[twin].name != info.name ||
                                   old.type_of(twin) != info.type)) {
      ++twin;
    }
    if (twin == taken.size()) continue;
    taken[twin] = true;
    const looks::Styling& was = old.stylings[twin];
    looks::Styling& styling = fresh.stylings[layer];
    styling.use.lineage = was.use.lineage;
    styling.splats.lineage = was.splats.lineage;
    const bool has_material = styling.use.material || styling.splats.material;
    if (has_material) {
      // The old shader may have to go on running.
      styling.wants_time |= was.wants_time;
      styling.wants_model |= was.wants_model;
      styling.wants_random |= was.wants_random;
    }
    if (same_programs && has_material) {
      styling.identity = was.identity;
      styling.elder = was.elder;
      styling.listed = was.listed;
    } else {
      styling.elder = was.listed || !was.elder ? was.identity : was.elder;
    }
  }
}

Status swap_in(State& state, LoadedEffect& loaded, Result<CompiledEffect> compiled) {
  if (!compiled) return compiled.error();
  CompiledEffect& fresh = *compiled;
  const bool same_programs = fresh.digest == loaded.digest;
  loaded.crowd.disturb_all();
  for (const Instance* instance : loaded.instances) {
    if (instance == nullptr || same_programs) continue;
    if (Status possible = instance->rehearse(fresh); !possible) return possible;
  }
  state.drop_draw_list();
  loaded.crowd.disband();
  hand_on_looks(loaded, fresh);
  ++loaded.edition;
  if (same_programs) {
    loaded.stylings = std::move(fresh.stylings);
    return {};
  }
  CompiledEffect old = std::exchange<CompiledEffect>(loaded, std::move(fresh));
  loaded.resolve_masks();
  for (Instance* instance : loaded.instances) {
    if (instance == nullptr) continue;
    if (const Status recast = instance->recast(old); !recast) warn(state, recast.error());
  }
  state.events.retire(std::move(old.info));
  return {};
}

Status read_again(State& state, LoadedEffect& loaded, Sources& sources) {
  return swap_in(state, loaded,
                 loaded.description ? world::compile(*loaded.description, state, sources)
                                    : compile_file(state, loaded.path, sources));
}

}  // namespace

void World::allow_folder(std::string folder) {
  state_->textures.folders.push_back(std::move(folder));
}

Result<EffectId> World::load(const std::string& path) {
  const MemoryScope memory(state_->def.allocator);
  Sources sources;
  Result<CompiledEffect> compiled = compile_file(*state_, path, sources);
  if (!compiled) return compiled.error();
  EffectId id;
  add_effect(*state_, *std::move(compiled), std::move(sources), id).path = path;
  return id;
}

Result<EffectId> World::load(const Effect& effect) {
  const MemoryScope memory(state_->def.allocator);
  Sources sources;
  Result<CompiledEffect> compiled = world::compile(effect, *state_, sources);
  if (!compiled) return compiled.error();
  EffectId id;
  keep_description(*state_, add_effect(*state_, *std::move(compiled), std::move(sources), id),
                   effect);
  return id;
}

Status World::unload(EffectId effect) {
  const MemoryScope memory(state_->def.allocator);
  LoadedEffect* loaded = state_->effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  for (Instance* instance : loaded->instances) {
    if (instance != nullptr) state_->remove(*instance);
  }
  state_->drop_draw_list();
  std::erase(state_->load_order, loaded);
  state_->events.retire(std::move(loaded->info));
  *loaded = {};
  state_->effects.remove(effect);
  return {};
}

Status World::reload(EffectId effect) {
  const MemoryScope memory(state_->def.allocator);
  LoadedEffect* loaded = state_->effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  Sources sources;
  Status status = read_again(*state_, *loaded, sources);
  if (status) loaded->sources = std::move(sources);
  return status;
}

Status World::reload(EffectId effect, const Effect& description) {
  const MemoryScope memory(state_->def.allocator);
  LoadedEffect* loaded = state_->effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  Sources sources;
  Status status = swap_in(*state_, *loaded, world::compile(description, *state_, sources));
  if (!status) return status;
  loaded->sources = std::move(sources);
  keep_description(*state_, *loaded, description);
  return {};
}

int World::reload_changed() {
  const MemoryScope memory(state_->def.allocator);
  int count = 0;
  for (LoadedEffect* loaded : state_->load_order) {
    if (!loaded->sources.have_changed(state_->def.reader)) continue;
    // A failure depends only on the files that were read before it, so those are the ones to watch.
    loaded->sources = {};
    if (const Status status = read_again(*state_, *loaded, loaded->sources)) {
      ++count;
    } else {
      warn(*state_, status.error());
    }
  }
  return count;
}

const EffectInfo* World::info(EffectId effect) const {
  const LoadedEffect* loaded = state_->effects.find(effect);
  return loaded != nullptr ? &loaded->info : nullptr;
}

}  // namespace virga
