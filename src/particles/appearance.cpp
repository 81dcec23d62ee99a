// How a layer is drawn, and the outputs that drawing reads.
#include "base/text.hpp"
#include "effect/look.hpp"
#include "effect/material.hpp"
#include "particles/builder.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

void read_look(Builder& b) {
  b.result.texture = b.textures.load(b.layer["texture"]);
  Look& look = b.result.look = effect::read_look(b.reader, b.layer);
  const std::string_view facing = b.layer["facing"].choice();
  if (facing != "camera") {
    look.facing = facing.starts_with("perpendicular") ? Facing::Perpendicular : Facing::Along;
  }
  const Field sort = b.layer["sort"];
  b.result.sort = static_cast<Sort>(*effect::find_choice(sort.key->choices, sort.choice()));
}

/// Whether values are small enough to draw. It folds to 1 for most layers, which cannot overflow.
Expr is_finite(const Vec& position, const Vec& others) {
  Expr sum = 0;
  for (const Vec& values : {position, others}) {
    for (const Expr& x : values) {
      if (abs(x).range().hi > 1e17) sum = x * x + sum;
    }
  }
  return sum < 1e36;
}

/// The same angle. Where it grows with time, the host takes out whole turns.
Expr without_whole_turns(Expr degrees) {
  if ((degrees.sources() & expr::kClock) == 0) return degrees;
  constexpr double kTurns = 360 * 64;
  const auto [host, rest] = split_host(degrees, expr::kClock);
  return (host - floor(host / kTurns + 0.5) * kTurns) + rest;
}

void write_sprite(Builder& b) {
  LayerGraph& result = b.result;
  const Values& values = b.values;
  const Frame& frame = b.frame;
  const auto put = [&](std::size_t first, const Vec& value) {
    for (const Expr& x : value) result.outputs[first++] = x.in(result.graph);
  };
  b.bind_values();
  const Expr stretch = b.reader.number(b.layer["stretch"]) * length(values.velocity);
  const bool ribbon = result.look.geometry == Geometry::Ribbons;
  const Vec size(max(values.size[0], 0), max(values.size[ribbon ? 0 : 1], 0) + stretch);
  const Facing facing = result.look.facing;
  const Vec tint = choose(b.when(kTinted), b.vector(b.run, run_row::kTint, 4), 1);
  const Wrapped wrapped = wrap_about_view(b, frame.place(values.position));
  const Vec color = each(expr::saturate, values.color) * tint * Vec(1, 1, 1, wrapped.alpha);
  const Expr intensity = b.reader.number(b.layer["intensity"]);
  const Vec common = values.span ? *values.span : b.unit_vector(b.layer["axis"]);
  Vec axis = b.layer["facing"].choice().ends_with("velocity") ? values.velocity : common;
  Vec up = b.unit_vector(b.layer["up"]);
  if (result.look.mesh) {
    const Frame pose = mesh_pose(b, axis, up);
    axis = pose.axes[2];
    up = pose.axes[1];
  }

  put(Sprites::X, wrapped.position);
  put(Sprites::Width, size * frame.scale);
  const Expr rotation = without_whole_turns(values.rotation);
  put(Sprites::Rotation, rotation + (b.flat && facing == Facing::Camera ? b.roll : 0));
  put(Sprites::Rgba, make(expr::Op::Pack, {color[0], color[1], color[2], color[3]}));
  put(Sprites::Intensity, intensity);
  put(Sprites::Frame, values.cell);
  put(Sprites::AxisX, facing != Facing::Camera ? frame.to_world(axis) : Vec(0, 1, 0));
  put(Sprites::UpX, facing == Facing::Perpendicular ? frame.to_world(up) : Vec(0, 1, 0));
  if (ribbon) put(Sprites::Strand, {b.strand, along_ribbon(b), 0});
  put(out::kAlive,
      select(is_finite(values.position, {size[0], size[1], rotation, intensity}), b.alive, 0));
  put(out::kAge, b.age);
  put(out::kId, b.id);
  put(out::kVelocity, frame.to_world(values.velocity) * frame.scale);
  put(out::kColor, color * Vec(intensity, intensity, intensity, 1));

  const Vec reach = size * Vec(result.look.far_corner().x, result.look.far_corner().y);
  for (std::size_t i = 0; i < 3; ++i) result.extent[i] = values.position[i].in(result.graph);
  result.extent[3] = length(reach).in(result.graph);
}

/// A plain value, `{ stops = ... }`, or that with `smooth`.
Vec attribute_value(Builder& b, const Field& field) {
  if (field.key->type == schema::Type::Stops) return curve(b, field);
  const Value* stops = field.value().find("stops");
  const Value* smooth = field.value().find("smooth");
  if (stops == nullptr) return b.reader.read(field);
  if (smooth == nullptr || !smooth->is(Value::Kind::Flag) || field.value().entries().size() > 2) {
    b.reader.fail(field, "may have only 'smooth', true or false, beside its 'stops'");
    return {};
  }
  return curve(b, {field.key, stops, field.line, field.owner, field.stream}, smooth->flag());
}

/// What a material's shaders are told of a particle.
void write_attributes(Builder& b, const Section& material) {
  LayerGraph& result = b.result;
  std::size_t next = Sprites::Age;
  const auto put = [&](const Vec& value) {
    if (next + value.size > Sprites::kFields) {
      return b.reader.fail(material["attributes"],
                           join("pass the limit of ", kMaxAttributeNumbers, " numbers"));
    }
    for (const Expr& x : value) result.outputs[next++] = x.in(result.graph);
  };
  put({b.age, saturate(b.age / b.life), to_real(word_and(b.id, 0xffffff))});
  effect::for_each_attribute(material, schema::Stage::Live, [&](const Field& field) {
    const Vec value = attribute_value(b, field);
    result.attribute_sizes.push_back(value.size);
    put(value);
  });
  result.fields = next;
}

}  // namespace

void read_appearance(Builder& b) {
  b.values.size = b.reader.read(b.layer["size"]);
  b.values.rotation = b.reader.number(b.layer["rotation"]);
  b.values.color = b.reader.read(b.layer["color"]);
  read_look(b);
  if (b.layer["mesh"]) read_mesh(b);
  if (b.layer["ribbon"]) read_ribbon(b);
}

void write_outputs(Builder& b, const Field& materials) {
  write_sprite(b);
  if (const auto material = effect::find_material(b.reader, materials, b.layer["material"])) {
    write_attributes(b, *material);
  }
}

}  // namespace virga::particles
