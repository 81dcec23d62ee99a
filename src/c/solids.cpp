// A liquid's bodies, solids and masks.
#include "c/shim.hpp"

using namespace virga;
using namespace virga::c;
using liquid::Liquid;

virga_status virga_mass_of(virga_world* world, const virga_shape* shape, float density,
                           virga_mass* mass) {
  return call(world, [&] { return give(liquid::mass_of(shape_of(shape), density), mass); });
}

virga_status virga_liquid_add_body(virga_world* world, virga_liquid liquid,
                                   const virga_body_def* def, virga_body* body) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.add_body(twin(or_zero(def))), body); });
}

virga_status virga_liquid_remove_body(virga_world* world, virga_liquid liquid, virga_body body) {
  return call(world, liquid, [&](Liquid& it) { return it.remove_body(twin(body)); });
}

virga_status virga_liquid_set_motion(virga_world* world, virga_liquid liquid, virga_body body,
                                     const virga_motion* motion) {
  return call(world, liquid, [&](Liquid& it) {
    return it.set_motion(twin(body), twin(need(motion, "the motion")));
  });
}

virga_status virga_liquid_move(virga_world* world, virga_liquid liquid, virga_body body,
                               virga_pose to) {
  return call(world, liquid, [&](Liquid& it) { return it.move(twin(body), twin(to)); });
}

virga_status virga_liquid_teleport(virga_world* world, virga_liquid liquid, virga_body body,
                                   virga_pose to) {
  return call(world, liquid, [&](Liquid& it) { return it.teleport(twin(body), twin(to)); });
}

virga_status virga_liquid_set_mass(virga_world* world, virga_liquid liquid, virga_body body,
                                   const virga_mass* mass) {
  return call(world, liquid,
              [&](Liquid& it) { return it.set_mass(twin(body), twin(need(mass, "the mass"))); });
}

virga_status virga_liquid_get_motion(virga_world* world, virga_liquid liquid, virga_body body,
                                     virga_motion* motion) {
  return call(world, liquid, [&](Liquid& it) { return give(it.motion(twin(body)), motion); });
}

virga_status virga_liquid_get_push(virga_world* world, virga_liquid liquid, virga_body body,
                                   virga_push* push) {
  return call(world, liquid, [&](Liquid& it) { return give(it.push(twin(body)), push); });
}

virga_status virga_liquid_bodies(virga_world* world, virga_liquid liquid,
                                 const virga_known_body** bodies, size_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    std::vector<virga_known_body>& all = world->answers.bodies;
    all.clear();
    for (const auto& [id, user] : it.bodies()) all.push_back({twin(id), user});
    return give(all, bodies, count);
  });
}

virga_status virga_liquid_solids(virga_world* world, virga_liquid liquid, virga_body body,
                                 const virga_solid** solids, size_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    const Result<liquid::Motion> alive = it.motion(twin(body));
    return alive ? give(world->answers.solids = it.solids(twin(body)), solids, count)
                 : alive.error();
  });
}

virga_status virga_liquid_add_solid(virga_world* world, virga_liquid liquid,
                                    const virga_shape* shape, const virga_solid_def* def,
                                    virga_solid* solid) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.add_solid(shape_of(shape), twin(or_zero(def))), solid);
  });
}

virga_status virga_liquid_add_mask(virga_world* world, virga_liquid liquid,
                                   const virga_mask_def* mask, const uint8_t* pixels, size_t count,
                                   const virga_solid_def* def, virga_solid* solid) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.add_mask(twin(need(mask, "the mask")), items(pixels, count, "'pixels'"),
                            twin(or_zero(def))),
                solid);
  });
}

virga_status virga_liquid_remove_solid(virga_world* world, virga_liquid liquid, virga_solid solid) {
  return call(world, liquid, [&](Liquid& it) { return it.remove_solid(twin(solid)); });
}

virga_status virga_liquid_set_passes(virga_world* world, virga_liquid liquid, virga_solid solid,
                                     virga_substances passes) {
  return call(world, liquid,
              [&](Liquid& it) { return it.set_passes(twin(solid), substances(passes)); });
}

virga_status virga_liquid_get_solid(virga_world* world, virga_liquid liquid, virga_solid solid,
                                    virga_solid_def* def) {
  return call(world, liquid, [&](Liquid& it) { return give(it.solid(twin(solid)), def); });
}

virga_status virga_liquid_carve(virga_world* world, virga_liquid liquid, virga_solid mask,
                                const virga_shape* shape) {
  return call(world, liquid, [&](Liquid& it) { return it.carve(twin(mask), shape_of(shape)); });
}

virga_status virga_liquid_build(virga_world* world, virga_liquid liquid, virga_solid mask,
                                const virga_shape* shape) {
  return call(world, liquid, [&](Liquid& it) { return it.build(twin(mask), shape_of(shape)); });
}

virga_status virga_liquid_write_mask(virga_world* world, virga_liquid liquid, virga_solid mask,
                                     int32_t column, int32_t row, int32_t columns,
                                     const uint8_t* pixels, size_t count) {
  return call(world, liquid, [&](Liquid& it) {
    return it.write_mask(twin(mask), column, row, columns, items(pixels, count, "'pixels'"));
  });
}

virga_status virga_liquid_mask_pixels(virga_world* world, virga_liquid liquid, virga_solid mask,
                                      const uint8_t** pixels, size_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    const auto all = it.mask_pixels(twin(mask));
    return all ? give(*all, pixels, count) : all.error();
  });
}

virga_status virga_liquid_outline(virga_world* world, virga_liquid liquid, virga_solid solid,
                                  const virga_vec2** ends, size_t* count) {
  return call(world, liquid, [&](Liquid& it) {
    std::vector<Vec2>& all = world->answers.points;
    all.clear();
    const Status status = it.outline(twin(solid), all);
    return status ? give(all, ends, count) : status;
  });
}
