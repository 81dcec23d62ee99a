// A liquid's substances, and where its particles come from and go.
#include "c/shim.hpp"

using namespace virga;
using namespace virga::c;
using liquid::Liquid;
using liquid::SubstanceId;

namespace {

liquid::Substance substance_of(const virga_substance* substance) {
  const virga_substance& s = need(substance, "the substance");
  return {std::string(text(s.name)),
          twin(s.color),
          choice(s.form, liquid::Form::Fixed, "'form'"),
          s.density,
          s.viscosity,
          s.tension,
          s.friction,
          s.mixing,
          s.repulsion,
          s.stiffness,
          s.damping,
          s.barrier};
}

Status give_substance(std::span<const liquid::Substance> all, virga_substance_id id,
                      virga_substance* out) {
  if (id >= all.size()) return Error{"the liquid has no substance of that id"};
  const liquid::Substance& s = all[id];
  return give(virga_substance{s.name.c_str(), twin(s.color), static_cast<virga_form>(s.form),
                              s.density, s.viscosity, s.tension, s.friction, s.mixing, s.repulsion,
                              s.stiffness, s.damping, s.barrier},
              out);
}

liquid::Reaction reaction_of(const virga_reaction* reaction) {
  const virga_reaction& r = need(reaction, "the reaction");
  const auto product = [](virga_substance_id id) {
    return id != VIRGA_NO_SUBSTANCE ? std::optional(SubstanceId{id}) : std::nullopt;
  };
  return {SubstanceId{r.a}, SubstanceId{r.b}, product(r.a_becomes), product(r.b_becomes), r.rate};
}

liquid::Stuff stuff_of(const virga_stuff& s) {
  return {SubstanceId{s.substance},
          s.color != nullptr ? std::optional(twin(*s.color)) : std::nullopt, s.lifetime,
          twin(s.group), s.user};
}

liquid::FillDef def_of(const virga_fill_def& def) {
  return {stuff_of(def.stuff), twin(def.velocity), def.spin};
}

liquid::TapDef def_of(const virga_tap_def& def) {
  return {twin(def.position), twin(def.velocity), def.rate, stuff_of(def.stuff)};
}

liquid::DrainDef def_of(const virga_drain_def& def) {
  return {shape_of(&def.shape), all_except(def.except)};
}

liquid::PumpDef def_of(const virga_pump_def& def) {
  return {shape_of(&def.shape), twin(def.acceleration), def.max_speed, all_except(def.except)};
}

}  // namespace

virga_status virga_liquid_get_substance(virga_world* world, virga_liquid liquid,
                                        virga_substance_id id, virga_substance* substance) {
  return call(world, liquid,
              [&](Liquid& it) { return give_substance(it.substances(), id, substance); });
}

virga_status virga_liquid_add_substance(virga_world* world, virga_liquid liquid,
                                        const virga_substance* substance, virga_substance_id* id) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.add_substance(substance_of(substance)), id); });
}

virga_status virga_liquid_redefine(virga_world* world, virga_liquid liquid, virga_substance_id id,
                                   const virga_substance* substance) {
  return call(world, liquid,
              [&](Liquid& it) { return it.redefine(SubstanceId{id}, substance_of(substance)); });
}

virga_status virga_liquid_find_substance(virga_world* world, virga_liquid liquid, const char* name,
                                         virga_substance_id* id) {
  return call(world, liquid, [&](Liquid& it) { return give(it.find_substance(text(name)), id); });
}

virga_status virga_liquid_add_reaction(virga_world* world, virga_liquid liquid,
                                       const virga_reaction* reaction, uint32_t* number) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.add_reaction(reaction_of(reaction)), number); });
}

virga_status virga_liquid_fill(virga_world* world, virga_liquid liquid, const virga_shape* shape,
                               const virga_fill_def* def, virga_made* made) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.fill(shape_of(shape), def_of(or_zero(def))), made);
  });
}

virga_status virga_liquid_add(virga_world* world, virga_liquid liquid, const virga_vec2* points,
                              size_t count, const virga_fill_def* def, virga_made* made) {
  return call(world, liquid, [&](Liquid& it) {
    return give(it.add(twins(points, count, "'points'"), def_of(or_zero(def))), made);
  });
}

virga_status virga_liquid_add_tap(virga_world* world, virga_liquid liquid, const virga_tap_def* def,
                                  virga_tap* tap) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.add_tap(def_of(or_zero(def))), tap); });
}

virga_status virga_liquid_set_tap(virga_world* world, virga_liquid liquid, virga_tap tap,
                                  const virga_tap_def* def) {
  return call(world, liquid,
              [&](Liquid& it) { return it.set_tap(twin(tap), def_of(or_zero(def))); });
}

virga_status virga_liquid_remove_tap(virga_world* world, virga_liquid liquid, virga_tap tap) {
  return call(world, liquid, [&](Liquid& it) { return it.remove_tap(twin(tap)); });
}

virga_status virga_liquid_add_drain(virga_world* world, virga_liquid liquid,
                                    const virga_drain_def* def, virga_drain* drain) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.add_drain(def_of(or_zero(def))), drain); });
}

virga_status virga_liquid_set_drain(virga_world* world, virga_liquid liquid, virga_drain drain,
                                    const virga_drain_def* def) {
  return call(world, liquid,
              [&](Liquid& it) { return it.set_drain(twin(drain), def_of(or_zero(def))); });
}

virga_status virga_liquid_remove_drain(virga_world* world, virga_liquid liquid, virga_drain drain) {
  return call(world, liquid, [&](Liquid& it) { return it.remove_drain(twin(drain)); });
}

virga_status virga_liquid_add_pump(virga_world* world, virga_liquid liquid,
                                   const virga_pump_def* def, virga_pump* pump) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.add_pump(def_of(or_zero(def))), pump); });
}

virga_status virga_liquid_set_pump(virga_world* world, virga_liquid liquid, virga_pump pump,
                                   const virga_pump_def* def) {
  return call(world, liquid,
              [&](Liquid& it) { return it.set_pump(twin(pump), def_of(or_zero(def))); });
}

virga_status virga_liquid_remove_pump(virga_world* world, virga_liquid liquid, virga_pump pump) {
  return call(world, liquid, [&](Liquid& it) { return it.remove_pump(twin(pump)); });
}

virga_status virga_liquid_drained(virga_world* world, virga_liquid liquid, virga_drain drain,
                                  virga_substances except, uint64_t* count) {
  return call(world, liquid,
              [&](Liquid& it) { return give(it.drained(twin(drain), all_except(except)), count); });
}
