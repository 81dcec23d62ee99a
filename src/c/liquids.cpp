// Having a liquid, and running it.
#include "c/shim.hpp"
#include "world/liquid/waters.hpp"

using namespace virga;
using namespace virga::c;
using liquid::Liquid;

std::shared_ptr<Liquid> c::find_liquid(const virga_world& world, virga_liquid handle) {
  const LiquidHandle* found = world.liquids.find(handle);
  std::shared_ptr<Liquid> liquid = found != nullptr ? found->liquid.lock() : nullptr;
  if (!liquid) throw Refusal(VIRGA_STALE, "the liquid", "'s handle is null, or it is gone");
  return liquid;
}

virga_liquid c::handle_of(virga_world& world, Liquid& liquid) {
  virga_liquid handle{};
  world.liquids.each([&](virga_liquid id, LiquidHandle& known) {
    if (known.liquid.lock().get() == &liquid) handle = id;
    if (known.liquid.expired()) destroy(world.liquids, id, "the liquid");
  });
  if (handle.generation != 0) return handle;
  const std::shared_ptr<Liquid> shared(
      pools_of(world.world.state())->find(liquid)->shared_from_this(), &liquid);
  keep(world.liquids, LiquidHandle{shared, nullptr}, &handle);
  return handle;
}

namespace {

liquid::LiquidDef liquid_def_of(const virga_world& world, const virga_liquid_def* def) {
  const virga_liquid_def given = def != nullptr ? *def : virga_default_liquid_def();
  std::optional<liquid::Rectangle> bounds;
  if (given.bounds != nullptr) {
    if (given.bounds->type != VIRGA_RECTANGLE) {
      throw Refusal(VIRGA_INVALID, "'bounds'", " must be a rectangle");
    }
    bounds = std::get<liquid::Rectangle>(shape_of(given.bounds));
  }
  return {.spacing = given.spacing,
          .gravity = twin(given.gravity),
          .units = world.def.units,
          .tick = given.tick,
          .max_count = given.max_count,
          .displace_oldest = given.displace_oldest,
          .bounds = bounds,
          .sleep = given.sleep,
          .report_removals = given.report_removals,
          .tasks = world.def.tasks,
          .allocator = world.def.allocator};
}

Status give_handle(virga_world& world, const Result<Liquid*>& found, virga_liquid* liquid) {
  return found ? give(handle_of(world, **found), liquid) : found.error();
}

const virga_color* color_of(const std::optional<Color>& color) {
  return color ? reinterpret_cast<const virga_color*>(&*color) : nullptr;
}

bool is_hosts_own(const virga_world& world, virga_liquid liquid) {
  return find(world.liquids, liquid, "the liquid").own != nullptr;
}

void need_hosts_own(const virga_world& world, virga_liquid liquid) {
  if (!is_hosts_own(world, liquid)) {
    throw Refusal(VIRGA_INVALID, "the liquid", " is the world's, and not of virga_liquid_create");
  }
}

}  // namespace

virga_liquid_def virga_default_liquid_def(void) {
  const liquid::LiquidDef def;
  return {def.spacing, twin(def.gravity),   def.tick, def.max_count, def.displace_oldest,
          def.sleep,   def.report_removals, nullptr};
}

virga_status virga_add_liquid(virga_world* world, const char* name, const virga_liquid_def* def,
                              virga_liquid* liquid) {
  return call(world, [&] {
    return give_handle(*world, world->world.add_liquid(text(name), liquid_def_of(*world, def)),
                       liquid);
  });
}

virga_status virga_remove_liquid(virga_world* world, const char* name) {
  return call(world, [&] { return world->world.remove_liquid(text(name)); });
}

virga_status virga_find_liquid(virga_world* world, const char* name, virga_liquid* liquid) {
  return call(world, [&] { return give_handle(*world, world->world.liquid(text(name)), liquid); });
}

virga_status virga_liquid_of(virga_world* world, virga_instance instance, const char* layer,
                             virga_liquid* liquid) {
  return call(world, [&] {
    return give_handle(*world, world->world.liquid(twin(instance), text(layer)), liquid);
  });
}

virga_status virga_liquid_create(virga_world* world, const virga_liquid_def* def,
                                 virga_liquid* liquid) {
  return call(world, [&]() -> Status {
    Result<Liquid> made = Liquid::create(liquid_def_of(*world, def));
    if (!made) return made.error();
    const auto own = std::make_shared<Liquid>(*std::move(made));
    return keep(world->liquids, LiquidHandle{own, own}, liquid);
  });
}

virga_status virga_liquid_destroy(virga_world* world, virga_liquid liquid) {
  return call(world, liquid, [&](Liquid& /*it*/) {
    need_hosts_own(*world, liquid);
    return destroy(world->liquids, liquid, "the liquid");
  });
}

virga_status virga_colliders(virga_world* world, virga_instance instance,
                             const virga_collider** colliders, size_t* count) {
  return call(world, [&]() -> Status {
    auto found = world->world.colliders(twin(instance));
    if (!found) return found.error();
    Answers& answers = world->answers;
    answers.c_colliders.clear();
    for (const Collider& it : answers.colliders = *std::move(found)) {
      answers.c_colliders.push_back(
          {it.name.c_str(), shape_of(it.shape), twin(it.pose), it.filters, color_of(it.color)});
    }
    return give(answers.c_colliders, colliders, count);
  });
}

virga_status virga_preview_bodies(virga_world* world, virga_effect effect,
                                  const virga_preview_body** bodies, size_t* count) {
  return call(world, [&] {
    std::vector<virga_preview_body>& all = world->answers.preview_bodies;
    all.clear();
    for (const PreviewBody& it : find_info(*world, effect).preview.bodies) {
      all.push_back({it.name.c_str(), shape_of(it.shape), it.density, it.spin.has_value(),
                     it.spin.value_or(0), color_of(it.color)});
    }
    return give(all, bodies, count);
  });
}

virga_status virga_masks(virga_world* world, virga_instance instance, const virga_mask** masks,
                         size_t* count) {
  return call(world, [&]() -> Status {
    auto found = world->world.masks(twin(instance));
    if (!found) return found.error();
    Answers& answers = world->answers;
    answers.c_masks.clear();
    for (const Mask& it : answers.masks = *std::move(found)) {
      answers.c_masks.push_back({it.name.c_str(), handle_of(*world, *it.liquid), twin(it.solid),
                                 twin(it.def), twin(it.pose), color_of(it.color)});
    }
    return give(answers.c_masks, masks, count);
  });
}

virga_status virga_drained(virga_world* world, virga_instance instance, const char* drain,
                           const char* substance, uint64_t* count) {
  return call(world, [&] {
    return give(world->world.drained(twin(instance), text(drain), text(substance)), count);
  });
}

virga_status virga_group_of(virga_world* world, virga_instance instance, const char* name,
                            virga_group* group) {
  return call(world, [&] { return give(world->world.group(twin(instance), text(name)), group); });
}

virga_status virga_liquid_set_gravity(virga_world* world, virga_liquid liquid, virga_vec2 gravity) {
  return call(world, liquid, [&](Liquid& it) { return it.set_gravity(twin(gravity)); });
}

virga_status virga_liquid_shift_origin(virga_world* world, virga_liquid liquid, virga_vec2 origin) {
  return call(world, liquid, [&](Liquid& it) {
    need_hosts_own(*world, liquid);
    return it.shift_origin(twin(origin));
  });
}

virga_status virga_liquid_advance(virga_world* world, virga_liquid liquid, double seconds) {
  return call(world, liquid, [&](Liquid& it) {
    need_hosts_own(*world, liquid);
    return it.advance(seconds);
  });
}

virga_status virga_liquid_set_host_ticks(virga_world* world, virga_liquid liquid, bool host_ticks) {
  return call(world, liquid, [&](Liquid& it) {
    return is_hosts_own(*world, liquid) ? Status() : world->world.set_host_ticks(it, host_ticks);
  });
}

virga_status virga_liquid_step(virga_world* world, virga_liquid liquid) {
  return call(world, liquid, [&](Liquid& it) {
    if (!is_hosts_own(*world, liquid)) return world->world.step(it);
    it.step();
    return Status();
  });
}

virga_status virga_liquid_show(virga_world* world, virga_liquid liquid, float fraction) {
  return call(world, liquid, [&](Liquid& it) { return it.show(fraction); });
}

virga_status virga_liquid_set_hooks(virga_world* world, virga_liquid liquid,
                                    void (*before)(void* user), void (*after)(void* user),
                                    void* user) {
  const auto bound = [user](void (*hook)(void*)) -> std::function<void()> {
    if (hook == nullptr) return {};
    return [hook, user] { hook(user); };
  };
  return call(world, liquid, [&](Liquid& it) {
    it.set_hooks({bound(before), bound(after)});
    return Status();
  });
}

virga_status virga_liquid_get_state(virga_world* world, virga_liquid liquid,
                                    virga_liquid_state* state) {
  return call(world, liquid, [&](Liquid& it) {
    const auto [awake, iterations, bytes] = it.statistics();
    return give(virga_liquid_state{it.count(), it.ticks(), it.def().tick, it.def().spacing,
                                   twin(it.def().gravity), awake, iterations, bytes},
                state);
  });
}

virga_status virga_liquid_get_events(virga_world* world, virga_liquid liquid,
                                     virga_liquid_events* events) {
  return call(world, liquid, [&](Liquid& it) {
    const liquid::Events all = it.events();
    virga_liquid_events seen{};
    give(all.contacts, &seen.contacts, &seen.contact_count);
    give(all.removals, &seen.removals, &seen.removal_count);
    give(all.reactions, &seen.meetings, &seen.meeting_count);
    return give(seen, events);
  });
}

virga_status virga_liquid_save(virga_world* world, virga_liquid liquid, const char** bytes,
                               size_t* size) {
  return call(world, liquid,
              [&](Liquid& it) { return give(world->answers.bytes = it.save(), bytes, size); });
}

virga_status virga_liquid_restore(virga_world* world, virga_liquid liquid, const char* bytes,
                                  size_t size) {
  return call(world, liquid, [&](Liquid& it) {
    return it.restore({items(bytes, size, "'bytes'").data(), size});
  });
}

virga_status virga_liquid_hash(virga_world* world, virga_liquid liquid, uint64_t* hash) {
  return call(world, liquid, [&](Liquid& it) { return give(it.hash(), hash); });
}
