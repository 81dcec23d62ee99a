// Reading a liquid's particles, and changing some.
#include "c/shim.hpp"

using namespace virga;
using namespace virga::c;
using liquid::Liquid;

namespace {

/// A selection, with the shape that it refers to.
class Which {
 public:
  explicit Which(const virga_which* which) : given_(or_zero(which)) {
    const std::array parts{given_.shape != nullptr, given_.group != nullptr, has_list()};
    if (std::ranges::count(parts, true) > 1) {
      throw Refusal(VIRGA_INVALID, "'which'", " takes at most one of 'shape', 'group' and 'ids'");
    }
    if (given_.shape != nullptr) shape_ = shape_of(given_.shape);
  }

  [[nodiscard]] liquid::Selection get() const {
    liquid::Selection all;
    if (given_.shape != nullptr) all = shape_;
    if (given_.group != nullptr) all = twin(*given_.group);
    if (has_list()) {
      const auto* ids = items(given_.ids, given_.id_count, "'ids'").data();
      all = std::span(reinterpret_cast<const liquid::ParticleId*>(ids), given_.id_count);
    }
    return all.of(all_except(given_.except)).aged(given_.older_than);
  }

 private:
  [[nodiscard]] bool has_list() const { return given_.ids != nullptr || given_.id_count > 0; }

  virga_which given_;
  liquid::Shape shape_;
};

Status give_silhouette(const liquid::Silhouette& traced, std::vector<virga_ring>& rings,
                       virga_silhouette* out) {
  rings.clear();
  const auto add = [&](std::span<const Vec2> points, bool hole) {
    virga_ring& ring = rings.emplace_back(virga_ring{nullptr, 0, hole});
    give(points, &ring.points, &ring.count);
  };
  for (const liquid::Island& island : traced.islands) {
    add(island.outer, false);
    for (const std::span<const Vec2> hole : island.holes) add(hole, true);
  }
  virga_silhouette seen{rings.data(), rings.size(), nullptr, 0};
  give(traced.triangles, &seen.corners, &seen.corner_count);
  return give(seen, out);
}

}  // namespace

virga_status virga_liquid_ids(virga_world* world, virga_liquid liquid, const uint64_t** ids,
                              size_t* count) {
  return call(world, liquid, [&](Liquid& it) { return give(it.ids(), ids, count); });
}

virga_status virga_liquid_positions(virga_world* world, virga_liquid liquid,
                                    const virga_vec2** positions, size_t* count) {
  return call(world, liquid, [&](Liquid& it) { return give(it.positions(), positions, count); });
}

virga_status virga_liquid_shown_positions(virga_world* world, virga_liquid liquid,
                                          const virga_vec2** positions, size_t* count) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.shown_positions(), positions, count); });
}

virga_status virga_liquid_velocities(virga_world* world, virga_liquid liquid,
                                     const virga_vec2** velocities, size_t* count) {
  return call(world, liquid, [&](Liquid& it) { return give(it.velocities(), velocities, count); });
}

virga_status virga_liquid_colors(virga_world* world, virga_liquid liquid, const uint32_t** colors,
                                 size_t* count) {
  return call(world, liquid, [&](Liquid& it) { return give(it.colors(), colors, count); });
}

virga_status virga_liquid_particle_substances(virga_world* world, virga_liquid liquid,
                                              const virga_substance_id** substances,
                                              size_t* count) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.particle_substances(), substances, count); });
}

virga_status virga_liquid_get_particle(virga_world* world, virga_liquid liquid, uint64_t id,
                                       virga_liquid_particle* particle) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.particle(liquid::ParticleId{id}), particle); });
}

virga_status virga_liquid_find(virga_world* world, virga_liquid liquid, const virga_which* which,
                               const uint64_t** ids, size_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    // The list that is searched may be the last answer.
    Answers& answers = world->answers;
    if (Status status = it.find(Which(which).get(), answers.finding); !status) return status;
    answers.found.swap(answers.finding);
    // An empty list must not be null, which would select all when it is given back.
    answers.found.reserve(1);
    return give(answers.found, ids, count);
  });
}

virga_status virga_liquid_measure(virga_world* world, virga_liquid liquid, const virga_which* which,
                                  virga_measure* measure) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.measure(Which(which).get()), measure); });
}

virga_status virga_liquid_probe(virga_world* world, virga_liquid liquid, virga_vec2 point,
                                virga_probe* probe) {
  return call(world, liquid, [&](Liquid& it) { return give(it.probe(twin(point)), probe); });
}

virga_status virga_liquid_cast(virga_world* world, virga_liquid liquid, virga_vec2 from,
                               virga_vec2 to, virga_substances except, virga_ray_hit* hit) {
  return call(world, liquid, [&](Liquid& it) {
    const auto met = it.cast(twin(from), twin(to), all_except(except));
    return met ? give(met->value_or(liquid::RayHit{}), hit) : met.error();
  });
}

virga_status virga_liquid_trace(virga_world* world, virga_liquid liquid, virga_substances except,
                                virga_silhouette* silhouette) {
  return call(world, liquid, [&](Liquid& it) {
    if (!world->tracer) world->tracer = std::make_shared<liquid::Tracer>();
    return give_silhouette(world->tracer->trace(it, all_except(except)), world->answers.rings,
                           silhouette);
  });
}

virga_status virga_liquid_remove(virga_world* world, virga_liquid liquid, const virga_which* which,
                                 uint32_t* count) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.remove(Which(which).get()), count); });
}

virga_status virga_liquid_set_substance(virga_world* world, virga_liquid liquid,
                                        const virga_which* which, virga_substance_id substance,
                                        uint32_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.set_substance(Which(which).get(), liquid::SubstanceId{substance}), count);
  });
}

virga_status virga_liquid_set_color(virga_world* world, virga_liquid liquid,
                                    const virga_which* which, virga_color color, uint32_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.set_color(Which(which).get(), twin(color)), count);
  });
}

virga_status virga_liquid_set_user(virga_world* world, virga_liquid liquid,
                                   const virga_which* which, uint64_t user, uint32_t* count) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.set_user(Which(which).get(), user), count); });
}

virga_status virga_liquid_set_lifetime(virga_world* world, virga_liquid liquid,
                                       const virga_which* which, float seconds, uint32_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.set_lifetime(Which(which).get(), seconds), count);
  });
}

virga_status virga_liquid_set_velocity(virga_world* world, virga_liquid liquid,
                                       const virga_which* which, virga_vec2 velocity,
                                       uint32_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.set_velocity(Which(which).get(), twin(velocity)), count);
  });
}

virga_status virga_liquid_apply_impulse(virga_world* world, virga_liquid liquid,
                                        const virga_which* which, virga_vec2 impulse,
                                        uint32_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.apply_impulse(Which(which).get(), twin(impulse)), count);
  });
}

virga_status virga_liquid_apply_force(virga_world* world, virga_liquid liquid,
                                      const virga_which* which, virga_vec2 force, uint32_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.apply_force(Which(which).get(), twin(force)), count);
  });
}

virga_status virga_liquid_explode(virga_world* world, virga_liquid liquid, virga_vec2 center,
                                  float radius, float speed, uint32_t* count) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.explode(twin(center), radius, speed), count); });
}

virga_status virga_liquid_add_group(virga_world* world, virga_liquid liquid, virga_group* group) {
  return call(world, liquid, [&](Liquid& it) { return give(it.add_group(), group); });
}

virga_status virga_liquid_set_group(virga_world* world, virga_liquid liquid,
                                    const virga_which* which, virga_group group, uint32_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.set_group(Which(which).get(), twin(group)), count);
  });
}

virga_status virga_liquid_join(virga_world* world, virga_liquid liquid, virga_group group,
                               virga_group other) {
  return call(world, liquid, [&](Liquid& it) { return it.join(twin(group), twin(other)); });
}

virga_status virga_liquid_split(virga_world* world, virga_liquid liquid, virga_group group,
                                const virga_group** parts, size_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.split(twin(group)), world->answers.groups, parts, count);
  });
}

virga_status virga_liquid_remove_group(virga_world* world, virga_liquid liquid, virga_group group) {
  return call(world, liquid, [&](Liquid& it) { return it.remove_group(twin(group)); });
}
