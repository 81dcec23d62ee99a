// Playing instances, and the calls that concern the whole world.
#include "c/shim.hpp"

using namespace virga;
using namespace virga::c;

virga_play_def virga_default_play_def(void) {
  const PlayDef def;
  return {virga_at({}), twin(def.tint), false, 0, def.keep, def.mask, def.order};
}

virga_status virga_play(virga_world* world, virga_effect effect, const virga_play_def* def,
                        virga_instance* instance) {
  return call(world, [&] {
    const virga_play_def given = def != nullptr ? *def : virga_default_play_def();
    const Result<InstanceId> played = world->world.play(
        twin(effect), {.position = twin(given.place.position),
                       .rotation = twin(given.place.rotation),
                       .scale = given.place.scale,
                       .tint = twin(given.tint),
                       .seed = given.has_seed ? std::optional(given.seed) : std::nullopt,
                       .keep = given.keep,
                       .mask = given.mask,
                       .order = given.order});
    return give(played, instance);
  });
}

virga_status virga_move(virga_world* world, virga_instance instance, const virga_transform* to) {
  return call(world, [&] { return world->world.move(twin(instance), twin(need(to, "'to'"))); });
}

virga_status virga_teleport(virga_world* world, virga_instance instance,
                            const virga_transform* to) {
  return call(world, [&] { return world->world.teleport(twin(instance), twin(need(to, "'to'"))); });
}

virga_status virga_set(virga_world* world, virga_instance instance, const char* param,
                       const float* numbers, size_t count) {
  return call(world, [&] {
    return world->world.set(twin(instance), text(param), items(numbers, count, "'numbers'"));
  });
}

virga_status virga_set_number(virga_world* world, virga_instance instance, const char* param,
                              float value) {
  return virga_set(world, instance, param, &value, 1);
}

virga_status virga_set_tint(virga_world* world, virga_instance instance, virga_color tint) {
  return call(world, [&] { return world->world.set_tint(twin(instance), twin(tint)); });
}

virga_status virga_set_mask(virga_world* world, virga_instance instance, uint32_t mask) {
  return call(world, [&] { return world->world.set_mask(twin(instance), mask); });
}

virga_status virga_set_order(virga_world* world, virga_instance instance, float order) {
  return call(world, [&] { return world->world.set_order(twin(instance), order); });
}

virga_status virga_set_paused(virga_world* world, virga_instance instance, bool paused) {
  return call(world, [&] { return world->world.set_paused(twin(instance), paused); });
}

virga_status virga_set_time_scale(virga_world* world, virga_instance instance, double scale) {
  return call(world, [&] { return world->world.set_time_scale(twin(instance), scale); });
}

virga_status virga_set_uniform(virga_world* world, virga_instance instance, const char* name,
                               const float* numbers, size_t count) {
  return call(world, [&] {
    return world->world.set_uniform(twin(instance), text(name), items(numbers, count, "'numbers'"));
  });
}

virga_status virga_set_attribute(virga_world* world, virga_instance instance, const char* name,
                                 const void* elements, size_t count, size_t stride) {
  return call(world, [&] {
    return world->world.set_attribute(twin(instance), text(name),
                                      AttributeBuffer{elements, count, stride});
  });
}

virga_status virga_seek(virga_world* world, virga_instance instance, double seconds) {
  return call(world, [&] { return world->world.seek(twin(instance), seconds); });
}

virga_status virga_burst(virga_world* world, virga_instance instance, uint32_t count,
                         const char* layer) {
  return call(world, [&] { return world->world.burst(twin(instance), count, text(layer)); });
}

virga_status virga_stop(virga_world* world, virga_instance instance) {
  return call(world, [&] { return world->world.stop(twin(instance)); });
}

virga_status virga_remove(virga_world* world, virga_instance instance) {
  return call(world, [&] { return world->world.remove(twin(instance)); });
}

virga_status virga_checkpoint_create(virga_world* world, virga_instance instance,
                                     virga_checkpoint* checkpoint) {
  return call(world, [&] {
    const Result<Checkpoint> made = world->world.checkpoint(twin(instance));
    return made ? keep(world->checkpoints, *made, checkpoint) : made.error();
  });
}

virga_status virga_checkpoint_destroy(virga_world* world, virga_checkpoint checkpoint) {
  return call(world, [&] { return destroy(world->checkpoints, checkpoint, "the checkpoint"); });
}

virga_status virga_rewind(virga_world* world, virga_instance instance, virga_checkpoint to) {
  return call(world, [&] {
    return world->world.rewind(twin(instance), find(world->checkpoints, to, "the checkpoint"));
  });
}

bool virga_finished(const virga_world* world, virga_instance instance) {
  return world == nullptr || world->world.finished(twin(instance));
}

virga_status virga_time(virga_world* world, virga_instance instance, double* seconds) {
  return call(world, [&] { return give(world->world.time(twin(instance)), seconds); });
}

virga_status virga_bounds(virga_world* world, virga_instance instance, virga_box* bounds) {
  return call(world, [&] { return give(world->world.bounds(twin(instance)), bounds); });
}

virga_status virga_read(virga_world* world, virga_instance instance,
                        const virga_particle** particles, size_t* count) {
  return call(world, [&] {
    return give(world->world.read(twin(instance)), world->answers.particles, particles, count);
  });
}

virga_status virga_advance(virga_world* world, double seconds) {
  return call(world, [&] { return world->world.advance(seconds); });
}

virga_status virga_set_quality(virga_world* world, float quality) {
  return call(world, [&] { return world->world.set_quality(quality); });
}

virga_status virga_set_budget(virga_world* world, const uint64_t* particles) {
  return call(world, [&] {
    return world->world.set_budget(particles != nullptr ? std::optional(*particles) : std::nullopt);
  });
}

virga_status virga_shift_origin(virga_world* world, virga_vec3 origin) {
  return call(world, [&] { return world->world.shift_origin(twin(origin)); });
}

virga_status virga_events(virga_world* world, const virga_event** events, size_t* count) {
  return call(world, [&] {
    // The names are copied, so that they end in 0 and outlast an unload.
    std::string& names = world->answers.event_names;
    names.clear();
    for (const Event& event : world->world.events()) names.append(event.name).push_back('\0');
    std::vector<virga_event>& all = world->answers.events;
    all.clear();
    const char* name = names.data();
    for (const Event& e : world->world.events()) {
      all.push_back({static_cast<virga_event_kind>(e.kind), twin(e.instance), name, e.time,
                     twin(e.position), e.layer, e.id, twin(e.velocity), twin(e.normal),
                     twin(e.color)});
      name += e.name.size() + 1;
    }
    return give(all, events, count);
  });
}
