// What a world tells the host about its liquids.
#include "base/text.hpp"
#include "world/liquid/waters.hpp"
#include "world/substances.hpp"

namespace virga {
namespace {

using liquid::Liquid;
using world::foreign_liquid;
using world::Guest;
using world::Instance;
using world::Pool;
using world::stale_instance;

Liquid* lend(Pool& pool) {
  pool.lent = true;
  return &pool.liquid;
}

Error no_liquid_named(std::string_view name) {
  return {
      join("the world has no liquid ", quote(name), "; add it, or play a layer with that pool")};
}

template <class Key>
Pool* find_pool(const world::State& world, const Key& key) {
  const world::Pools* pools = pools_of(world);
  return pools != nullptr ? pools->find(key) : nullptr;
}

std::span<const Owned<Guest>> all_guests(const Instance& instance) {
  const world::Guests* guests = guests_of(instance);
  return guests != nullptr ? guests->guests() : std::span<const Owned<Guest>>();
}

}  // namespace

Error world::foreign_liquid() { return {"the 'liquid' is not one of this world's"}; }

Result<Liquid*> World::add_liquid(std::string_view name, liquid::LiquidDef def) {
  if (name.empty()) return Error{"a liquid's 'name' must not be empty"};
  if (find_pool(*state_, name) != nullptr) {
    return Error{join("the world already has a liquid ", quote(name))};
  }
  if (state_->need_liquids() == nullptr) return world::no_liquid();
  def.units = state_->def.units;
  if (def.tasks == nullptr) def.tasks = state_->def.tasks;
  if (def.allocator == nullptr) def.allocator = state_->def.allocator;
  const MemoryScope memory(state_->def.allocator);
  const Result<Pool*> pool = pools_of(*state_)->add(name, def);
  if (!pool) return pool.error();
  (*pool)->hosted = (*pool)->defined = true;
  return lend(**pool);
}

Status World::remove_liquid(std::string_view name) {
  Pool* pool = find_pool(*state_, name);
  if (pool == nullptr) return no_liquid_named(name);
  if (!pool->hosted) return Error{join("the liquid ", quote(name), " is not the host's")};
  pool->hosted = pool->host_ticks = false;
  state_->drop_draw_list();
  pools_of(*state_)->sweep();
  return {};
}

Result<Liquid*> World::liquid(std::string_view name) {
  Pool* pool = find_pool(*state_, name);
  if (pool == nullptr) return no_liquid_named(name);
  return lend(*pool);
}

Result<Liquid*> World::liquid(InstanceId instance, std::string_view layer) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return stale_instance();
  const world::LoadedEffect& effect = it->effect();
  for (std::size_t i = 0; i < effect.ranks.size(); ++i) {
    if (effect.type_of(i) != LayerType::Liquid) continue;
    if (!layer.empty() && !effect.is_named(i, layer)) continue;
    return lend(guests_of(*it)->guest(it->act_of(i).cues, effect.ranks[i]).pool());
  }
  return Error{
      join("the effect has no liquid layer", layer.empty() ? "" : join(" ", quote(layer)))};
}

Result<std::vector<Liquid*>> World::liquids(InstanceId instance) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return stale_instance();
  std::vector<Liquid*> all;
  for (const auto& guest : all_guests(*it)) {
    if (guests_of(*it)->is_first_in_pool(*guest)) all.push_back(lend(guest->pool()));
  }
  return all;
}

Status World::set_host_ticks(const Liquid& liquid, bool host_ticks) {
  Pool* pool = find_pool(*state_, liquid);
  if (pool == nullptr) return foreign_liquid();
  pool->host_ticks = host_ticks;
  return {};
}

Status World::step(Liquid& liquid) {
  if (!state_->liquids) return foreign_liquid();
  const MemoryScope memory(state_->def.allocator);
  return state_->liquids->step(liquid);
}

Result<std::uint64_t> World::drained(InstanceId instance, std::string_view drain,
                                     std::string_view substance) const {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return stale_instance();
  std::optional<std::uint64_t> total;
  for (const auto& guest : all_guests(*it)) {
    const Liquid& liquid = guest->pool().liquid;
    for (std::size_t i = 0; i < guest->drains().size(); ++i) {
      if (guest->layer().drains[i].name != drain) continue;
      liquid::Substances which = liquid::Substances::all();
      if (!substance.empty()) {
        const auto id = world::find_substance(liquid.substances(), substance);
        if (!id) return id.error();
        which = *id;
      }
      const Result<std::uint64_t> count = liquid.drained(guest->drains()[i], which);
      if (!count) return count.error();
      total = total.value_or(0) + *count;
    }
  }
  if (!total) return Error{join("the effect has no drain ", quote(drain))};
  return *total;
}

Result<liquid::GroupId> World::group(InstanceId instance, std::string_view name) const {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return stale_instance();
  for (const auto& guest : all_guests(*it)) {
    for (std::size_t i = 0; i < guest->groups().size(); ++i) {
      if (guest->layer().groups[i] == name) return guest->groups()[i];
    }
  }
  return Error{join("the effect has no group ", quote(name))};
}

Result<std::vector<Mask>> World::masks(InstanceId instance) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return stale_instance();
  std::vector<Mask> all;
  for (const auto& guest : all_guests(*it)) {
    for (std::size_t i = 0; i < guest->layer().masks.size(); ++i) {
      lend(guest->pool());
      all.push_back(guest->mask(i));
    }
  }
  return all;
}

}  // namespace virga
