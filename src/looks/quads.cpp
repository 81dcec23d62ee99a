#include "looks/quads.hpp"

#include <bit>

#include "base/vectors.hpp"
#include "effect/look.hpp"

namespace virga::looks {
namespace {

using effect::Field;
using effect::Section;
using expr::Vec;

void read_light(StylingReader& into, const Section& keys) {
  effect::Reader& reader = into.reader;
  if (const Field position = keys["position"]) {
    if (keys["direction"]) reader.fail(position, "takes the place of 'direction'");
    const Vec at = reader.read(position);
    into.setting("virga_lamp", {at[0], at[1], at[2], reader.number(keys["range"])});
  } else {
    if (keys["range"]) reader.fail(keys["range"], "needs a 'position'");
    into.setting("virga_sun", normalize(reader.read(keys["direction"])));
  }
  into.setting("virga_light", reader.read(keys["color"]) * reader.number(keys["intensity"]));
  into.setting("virga_ambient", reader.read(keys["ambient"]));
  into.setting("virga_roundness", reader.number(keys["roundness"]));
}

void read_painting(StylingReader& into, const Section& layer) {
  effect::Reader& reader = into.reader;
  if (layer["softness"]) into.setting("virga_softness", reader.number(layer["softness"]));
  if (const Field distortion = layer["distortion"]) {
    into.setting("virga_distortion", reader.number(distortion));
    if (layer["blend"]) reader.fail(layer["blend"], "does not go with 'distortion'");
    if (layer["light"]) reader.fail(layer["light"], "does not go with 'distortion'");
  }
  const bool solid = into.styling.look.geometry == Geometry::Meshes;
  const Section light = layer["light"].section();
  if (layer["light"] || (solid && !layer["distortion"])) read_light(into, light);
  if (solid && light["roundness"]) reader.fail(light["roundness"], "has no effect on a mesh");
  if (const Field map = layer["normal_map"]) {
    if (!layer["light"] && !layer["distortion"]) reader.fail(map, "needs 'light' or 'distortion'");
    into.styling.textures.push_back({"virga_normals", into.textures.load(map), effect::Wrap::Clamp,
                                     effect::TextureLoader::is_smooth(map)});
  }
}

}  // namespace

Styling read_particle_styling(const Context& context, const Section& layer,
                              const particles::LayerGraph& graph) {
  StylingReader into(context, LayerType::Particles, layer["vars"]);
  Styling& styling = into.styling;
  styling.look = graph.look;
  styling.texture = graph.texture;
  read_painting(into, layer);
  styling.use = into.use_by_particles(layer["material"], graph.attribute_sizes);
  styling.wants_time = styling.use.mentions("u_time");
  styling.wants_random = styling.use.mentions("u_random");
  styling.wants_model = styling.use.mentions("u_model") || styling.has_setting("virga_lamp");
  return std::move(into).finish();
}

Styling read_sprite_styling(const Context& context, const Section& layer) {
  StylingReader into(context, LayerType::Sprite);
  effect::Reader& reader = into.reader;
  Styling& styling = into.styling;
  styling.look = effect::read_look(reader, layer);
  if (layer["facing"].choice() == "plane") styling.look.facing = Facing::Perpendicular;
  styling.texture =
      layer["texture"] ? into.textures.load(layer["texture"]) : effect::TextureLoader::white();
  styling.fills_view = !layer["size"];
  for (const char* key : {"position", "rotation", "origin", "facing", "softness"}) {
    if (styling.fills_view && layer[key]) reader.fail(layer[key], "needs a 'size'");
  }
  const Vec size = styling.fills_view ? 2 : reader.read(layer["size"]);
  into.setting("virga_position", reader.read(layer["position"]));
  into.setting("virga_shape", {size[0], size[1], mod(reader.number(layer["rotation"]), 360),
                               reader.number(layer["intensity"])});
  into.setting("virga_tone", each(expr::saturate, reader.read(layer["color"])));
  read_painting(into, layer);
  styling.use = into.use(layer["material"]);
  return std::move(into).finish();
}

Sprites sprite_of(const Batch& batch) {
  const std::span<const float> model = batch.fills_view ? kIdentity : batch.setting("u_model");
  const auto column = [&](std::size_t i) {
    return Vec3{model[4 * i], model[4 * i + 1], model[4 * i + 2]};
  };
  Sprites sprites{.count = 1};
  const auto put = [&](std::size_t field, std::initializer_list<float> numbers) {
    for (const float x : numbers)
      sprites.fields[field++].constant = std::bit_cast<std::uint32_t>(x);
  };
  const std::span<const float> at = batch.setting("virga_position");
  const Vec3 place = column(0) * at[0] + column(1) * at[1] + column(2) * at[2] + column(3);
  const std::span<const float> shape = batch.setting("virga_shape");
  const float scale = length(column(0));
  const bool upright = batch.look.facing == Facing::Camera;
  const auto roll = static_cast<float>(upright ? heading(column(0).y, column(0).x) : 0);
  put(Sprites::X, {place.x, place.y, place.z, shape[0] * scale, shape[1] * scale, shape[2] + roll});
  put(Sprites::Intensity, {shape[3]});
  put(Sprites::AxisX, {column(2).x, column(2).y, column(2).z, column(1).x / scale,
                       column(1).y / scale, column(1).z / scale});
  const auto [r, g, b, a] = batch.tint;
  const std::array tint{r, g, b, a};
  for (std::uint32_t i = 0; i < 4; ++i) {
    const long byte = std::lround(batch.setting("virga_tone")[i] * tint[i] * 255);
    sprites.fields[Sprites::Rgba].constant |= static_cast<std::uint32_t>(byte) << 8 * i;
  }
  return sprites;
}

}  // namespace virga::looks
