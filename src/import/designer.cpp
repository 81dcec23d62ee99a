// Each part of the model becomes the plainest keys that are exact for it. Only what those cannot
// say goes into `vars` and expressions.
#include "import/designer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "base/premultiply.hpp"
#include "effect/builtin_textures.hpp"
#include "import/blending.hpp"
#include "import/layer.hpp"

namespace virga::importer {
namespace {

std::string over_life(const std::string& start, const std::string& end) {
  return "mix(" + start + ", " + end + ", progress)";
}

Value two_stops(Value start, Value end) {
  return Value::list({Value::list({0, std::move(start)}), Value::list({1, std::move(end)})});
}

void add_births(Layer& layer, const Births& births) {
  if (births.rate > 0) layer.set("rate", births.rate);
  if (births.start > 0) layer.set("start", births.start);
  if (births.stop) layer.set("stop", *births.stop);
  if (births.quota) layer.set("quota", *births.quota);
  std::vector<Value> bursts;
  bursts.reserve(births.bursts.size());
  for (const Burst& burst : births.bursts) {
    bursts.push_back(Value::table({{"time", burst.time}, {"count", burst.count}}));
  }
  if (!bursts.empty()) layer.set("bursts", Value::list(std::move(bursts)));
  layer.set("life", births.life.value());
}

void add_heading_var(Layer& layer, Varied angle) {
  layer.var("heading", angle.value());
  layer.set("direction", Value::list({"cos(radians(heading))", "sin(radians(heading))"}));
}

void add_direction(Layer& layer, Varied angle) {
  const double spread = std::abs(angle.variance);
  if (spread >= 180) {
    // A fan of one and a half turns covers half of the circle twice, which `spread` cannot say.
    if (std::fmod(spread, 180) != 0) return add_heading_var(layer, angle);
    return layer.set("spread", 180);
  }
  const double radians = angle.mean * std::numbers::pi / 180;
  const Value direction =
      pair_of(in_decimals(std::cos(radians), 1e5), in_decimals(std::sin(radians), 1e5));
  if (direction != pair_of(0, 1)) layer.set("direction", direction);
  if (spread > 0) layer.set("spread", rounded(spread));
}

// The launch of sprites that are born turned to their heading, which a negative speed reverses.
void add_facing_launch(Layer& layer, const GravityMode& mode, Varied angle) {
  add_heading_var(layer, angle);
  if (mode.speed.low() < 0 && mode.speed.high() > 0) {
    layer.set("speed", scaled(mode.motion_scale, layer.var("launch_speed", mode.speed.value())));
    layer.set("rotation", "launch_speed < 0 ? heading + 180 : heading");
  } else {
    layer.set("speed", mode.speed.times(mode.motion_scale).value());
    layer.set("rotation", mode.speed.mean < 0 ? "heading + 180" : "heading");
  }
}

void add_motion(Layer& layer, const GravityMode& mode, Varied angle) {
  if (mode.half_width != 0 || mode.half_height != 0) {
    const Value size = pair_of(2 * std::abs(mode.half_width), 2 * std::abs(mode.half_height));
    layer.set("shape", Value::table({{"type", "box"}, {"size", size}}));
  }

  const double scale = mode.motion_scale;
  if (mode.faces_heading && !mode.speed.is(0)) {
    add_facing_launch(layer, mode, angle);
  } else if (!mode.speed.times(scale).is(0)) {
    add_direction(layer, {scale < 0 ? angle.mean + 180 : angle.mean, angle.variance});
    layer.set("speed", mode.speed.times(std::abs(scale)).value());
  }

  const Value gravity = pair_of(mode.gravity_x * scale, mode.gravity_y * scale);
  if (gravity != pair_of(0, 0)) layer.affect("force", "acceleration", gravity);
  if (const Varied radial = mode.radial.times(scale); !radial.is(0)) {
    layer.affect("force", "acceleration",
                 layer.term("radial_acceleration", radial) + " * normalize(position)");
  }
  if (const Varied tangential = mode.tangential.times(scale); !tangential.is(0)) {
    layer.affect("force", "acceleration",
                 layer.term("tangential_acceleration", tangential) +
                     " * normalize(vec3(-position.y, position.x, 0))");
  }
}

void add_motion(Layer& layer, const RadiusMode& mode, Varied angle) {
  const Varied start = mode.start_radius;
  if (!mode.end_radius || (start.fixed() && mode.end_radius->is(start.mean))) {
    if (start.is(0)) return;
    layer.var("radius", start.value());
  } else {
    const std::string from = layer.term("start_radius", start);
    layer.var("radius", over_life(from, layer.term("end_radius", *mode.end_radius)));
  }

  if (mode.orbit_speed.is(0)) {
    layer.var("angle", angle.value());
  } else {
    const std::string from = angle.is(0) ? "" : layer.term("start_angle", angle) + " + ";
    layer.var("angle", from + layer.var("orbit_speed", mode.orbit_speed.value()) + " * age");
  }
  layer.replace("position", Value::list({"-radius * cos(radians(angle))",
                                         scaled(-mode.y_scale, "radius * sin(radians(angle))")}));
}

// Resolves the floor at 0 where it takes every draw.
Varied floored(Varied size) { return size.high() <= 0 ? Varied{} : size; }

std::string size_term(Layer& layer, const std::string& name, Varied size) {
  const std::string term = layer.term(name, size);
  return size.low() < 0 ? "max(" + term + ", 0)" : term;
}

// The quad's height over its width.
double aspect_of(const Emitter& emitter) {
  if (emitter.pool.runtime == Runtime::Cocos || !emitter.texture) return 1;
  return static_cast<double>(emitter.texture->image.height) / emitter.texture->image.width;
}

void add_size(Layer& layer, const Emitter& emitter) {
  const Varied start = floored(emitter.start_size);
  const Varied end = floored(emitter.end_size.value_or(start));
  const bool steady = !emitter.end_size || (start.fixed() && end.is(start.mean));
  const double aspect = aspect_of(emitter);
  const std::string shape = aspect == 1 ? "" : " * vec2(1, " + text_of(aspect) + ")";
  if (steady || end.is(0)) {
    if (aspect == 1 && start.low() >= 0) {
      layer.set("size", start.value());
    } else if (start.fixed()) {
      layer.set("size", pair_of(start.mean, start.mean * aspect));
    } else {
      layer.set("size", size_term(layer, "start_size", start) + shape);
    }
    if (!steady) layer.affect("size_over_life", "stops", two_stops(1, 0));
  } else {
    const std::string from = size_term(layer, "start_size", start);
    layer.replace("size", over_life(from, size_term(layer, "end_size", end)) + shape);
  }
}

void add_rotation(Layer& layer, const Emitter& emitter) {
  const auto* gravity = std::get_if<GravityMode>(&emitter.mode);
  // Then the heading takes the place of the start, and only the turn from start to end is left.
  const bool faces_heading = gravity != nullptr && gravity->faces_heading;
  const Varied start = emitter.start_rotation, end = emitter.end_rotation;
  if (start.fixed() && end.fixed()) {
    if (!faces_heading && !start.is(0)) layer.set("rotation", start.value());
    if (end.is(start.mean)) return;
    layer.affect("spin", "speed", text_of(end.mean - start.mean) + " / life");
    return;
  }
  const std::string from = layer.var("start_rotation", start.value());
  const std::string to = layer.var("end_rotation", end.value());
  if (faces_heading) {
    layer.affect("spin", "speed", "(" + to + " - " + from + ") / life");
  } else {
    layer.replace("rotation", over_life(from, to));
  }
}

// Drops digits that no screen can show, and resolves a clamp where it takes every draw.
VariedColor tidied(VariedColor color, bool clamps) {
  for (Varied& channel : color) {
    channel = {in_decimals(channel.mean, 1e3), in_decimals(channel.variance, 1e3)};
    if (clamps && channel.low() >= 1) channel = {1, 0};
    if (clamps && channel.high() <= 0) channel = {0, 0};
  }
  return color;
}

Value color_value(const VariedColor& color) {
  return Value::list({color[0].value(), color[1].value(), color[2].value(), color[3].value()});
}

bool spills(const VariedColor& color) {
  return std::ranges::any_of(
      color, [](Varied channel) { return channel.low() < 0 || rounded(channel.high()) > 1; });
}

bool is_plain(const VariedColor& color) {
  return std::ranges::all_of(color, &Varied::fixed) && !spills(color);
}

void add_color(Layer& layer, const Emitter& emitter) {
  const bool clamps = emitter.pool.runtime == Runtime::Cocos;
  const VariedColor start = tidied(emitter.start_color, clamps);
  const VariedColor end = tidied(emitter.end_color, clamps);
  const auto term = [&](const std::string& name, const VariedColor& color) {
    layer.var(name, color_value(color));
    return clamps && spills(color) ? "clamp(" + name + ", 0, 1)" : name;
  };
  if (!is_plain(start) || !is_plain(end)) {
    const std::string from = term("start_color", start);
    layer.replace("color", over_life(from, term("end_color", end)));
  } else if (color_value(start) != color_value(end)) {
    layer.affect("color_over_life", "stops", two_stops(color_value(start), color_value(end)));
  } else if (color_value(start) != Value::list({1, 1, 1, 1})) {
    layer.set("color", color_value(start));
  }
}

void add_look(Layer& layer, Emitter& emitter, const std::string& name, Effect& result) {
  constexpr const char* kStandIn = "soft";
  const Blending blending = convert_blending(emitter.blend_source, emitter.blend_destination);
  layer.set("blend", blending.blend);
  if (!emitter.texture) {
    if (blending.blend.is(Value::Kind::Text)) return layer.set("texture", kStandIn);
    // A pair of factors may ignore alpha, and would then draw the built-in as a white square.
    emitter.texture = Texture{effect::builtin_texture(kStandIn), true};
  }

  Image& image = emitter.texture->image;
  if (blending.bake_alpha && emitter.texture->premultiplied_on_load) premultiply(image);
  const std::string file_name = image_name(name, image);
  layer.set("texture", file_name);
  result.images.emplace(file_name, std::move(image));
}

}  // namespace

Effect to_effect(Emitter emitter, const std::string& name) {
  Effect result;
  Layer layer(name);
  layer.set("dimensions", 2);
  add_births(layer, plan_births(emitter.pool));
  std::visit([&](const auto& mode) { add_motion(layer, mode, emitter.angle); }, emitter.mode);
  add_size(layer, emitter);
  add_rotation(layer, emitter);
  add_color(layer, emitter);
  add_look(layer, emitter, name, result);
  result.root = Value::table({{"format", 1}, {"layer", Value::list({std::move(layer).finish()})}});
  return result;
}

}  // namespace virga::importer
