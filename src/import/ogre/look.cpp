#include "import/ogre/look.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/paths.hpp"
#include "base/premultiply.hpp"
#include "base/text.hpp"
#include "base/vectors.hpp"
#include "effect/builtin_textures.hpp"
#include "import/blending.hpp"
#include "import/ogre/affectors.hpp"
#include "import/ogre/launch.hpp"
#include "import/ogre/material.hpp"
#include "import/ogre/sheet.hpp"
#include "import/texture.hpp"

namespace virga::importer::ogre {
namespace {

constexpr const char* kStandIn = "soft";
constexpr const char* kMaterialName = "look";

// Absent if it cannot be had.
std::optional<Pass> pass_of(const System& system, Resources& resources, Report& report) {
  if (!system.material) return Pass{};
  const Node& line = *system.material;
  if (line.name() == "BaseWhite" || line.name() == "BaseWhiteNoLighting") return Pass{};
  const Result<Node> block = resources.material(line.values);
  if (block) return read_material(*block, report);
  report.warn(line.place, join("the material ", quote(line.name()), " cannot be used: ",
                               block.error().text(), "; a soft dot stands in"));
  return std::nullopt;
}

void add_facing(Appearance& look, const System& system, Report& report) {
  const Billboard& quad = system.billboard;
  const bool perpendicular = quad.type.starts_with("perpendicular"),
             common = quad.type.ends_with("common");
  const auto add_unit = [&](const char* key, const char* attribute, Vec3 vector) {
    if (std::abs(length(vector) - 1) > 0.02) {
      report.warn(system.place,
                  join("`", attribute,
                       "` is not of length 1, which distorts the quads in Ogre but not here"));
    }
    if (vector != Vec3{0, 1, 0} && length(vector) > 0) look.keys.set(key, vector_value(vector));
  };
  if (quad.type != "point") {
    look.keys.set("facing", perpendicular ? (common ? "perpendicular" : "perpendicular_velocity")
                                          : (common ? "axis" : "velocity"));
  }
  if (common) add_unit("axis", "common_direction", quad.direction);
  if (perpendicular) add_unit("up", "common_up_vector", quad.up);
  if (quad.origin != "center") {
    const double x = quad.origin.ends_with("left") ? 0 : quad.origin.ends_with("right") ? 1 : 0.5;
    const double y = quad.origin.starts_with("bottom") ? 0
                     : quad.origin.starts_with("top")  ? 1
                                                       : 0.5;
    look.keys.set("origin", pair_of(x, y));
  }
}

std::string draw_text(Varied draw) {
  return draw.fixed()
             ? text_of(draw.mean)
             : join("mix(", text_of(draw.low()), ", ", text_of(draw.high()), ", random())");
}

// Returns the angle of the texture within its quad, where turning the quad would not look the same.
std::string add_rotation(Appearance& look, const System& system) {
  const std::vector<Rotator>& rotators = system.affectors.rotators;
  if (rotators.empty()) return {};
  const Billboard& quad = system.billboard;
  const double sign = quad.rotation_type == "vertex" ? -1 : 1;
  // The last one draws the angle and the speed, and each of them turns by it.
  const Varied angle = rotators.back().angle.draw().times(sign);
  const Varied speed =
      rotators.back().speed.draw().times(sign * static_cast<double>(rotators.size()));
  if (angle.is(0) && speed.is(0)) return {};
  if (sign > 0 && (quad.width != quad.height || quad.origin != "center")) {
    return draw_text(angle) + (speed.is(0) ? "" : " + " + draw_text(speed) + " * age");
  }
  if (!angle.is(0)) look.keys.set("rotation", angle.value());
  look.spin = speed;
  return {};
}

// The body of a fragment shader; empty if the built-in look serves.
std::string shader_for(const Pass& pass, bool turns, const Sheet& sheet) {
  std::string body, uv = "v_uv", color = "v_color";
  if (turns) {
    const std::string cells = join("vec2(", sheet.columns, ", ", sheet.rows, ")");
    const bool plain = sheet.columns * sheet.rows == 1;
    append(body, "  float c = cos(radians(turn)), s = sin(radians(turn));\n");
    append(body, "  vec2 uv = mat2(c, s, -s, c) * (", plain ? uv : "fract(v_uv * " + cells + ")",
           " - 0.5) + 0.5;\n");
    uv = plain ? "uv" : join("(floor(v_uv * ", cells, ") + clamp(uv, 0.0, 1.0)) / ", cells);
  }
  if (pass.own_color) {
    const auto [r, g, b, a] = *pass.own_color;
    color = join("vec4(", text_of(r), ", ", text_of(g), ", ", text_of(b), ", ", text_of(a), ")");
  }
  const std::string& operation = pass.texture.operation;
  if (!turns && !pass.own_color && operation == "modulate" && pass.keeps_if.empty()) return {};

  append(body, "  vec4 texel = texture(u_texture, ", uv, ");\n  out_color = texel");
  if (operation != "replace" && pass.own_color != Rgba{1, 1, 1, 1}) append(body, " * ", color);
  body += ";\n";
  if (operation == "add")
    append(body, "  out_color.rgb = min(texel.rgb + ", color, ".rgb, 1.0);\n");
  if (operation == "alpha_blend")
    append(body, "  out_color.rgb = mix(", color, ".rgb, texel.rgb, texel.a);\n");
  if (!pass.keeps_if.empty()) append(body, "  if (!(out_color.a ", pass.keeps_if, ")) discard;\n");
  return body;
}

bool reads_alpha(BlendFactor factor) {
  using enum BlendFactor;
  return factor == SrcAlpha || factor == OneMinusSrcAlpha || factor == SrcAlphaSaturate;
}

// Where the factors ignore a texture's alpha it is set to how much they cover, which a transparent
// target shows. A named mode then serves, if the particles' alpha is 1 as well.
Value blend_for(const Pass& pass, const System& system, Image* texture) {
  using enum BlendFactor;
  if (reads_alpha(pass.source) || reads_alpha(pass.destination) || !pass.keeps_if.empty()) {
    return blend_value(pass.source, pass.destination);
  }
  for (std::size_t i = 0; texture != nullptr && i < texture->rgba.size(); i += 4) {
    std::uint8_t* pixel = &texture->rgba[i];
    pixel[3] =
        pass.destination == OneMinusSrcColor ? std::max({pixel[0], pixel[1], pixel[2]}) : 255;
  }
  if (pass.source == One && (pass.own_color ? (*pass.own_color)[3] == 1 : stays_opaque(system))) {
    if (pass.destination == One) return "add";
    if (pass.destination == Zero) return "alpha";
  }
  return blend_value(pass.source, pass.destination);
}

}  // namespace

void Appearance::add_to(Layer& layer) const {
  for (const auto& [key, value] : keys.entries()) layer.set(key, value);
  if (!spin.is(0)) layer.affect("spin", "speed", spin.value());
  if (flipbook) layer.affect(*flipbook);
}

std::string add_image(Effect& effect, std::string_view name, Image image) {
  std::string file_name = image_name(stem_of(name), image);
  effect.images.emplace(file_name, std::move(image));
  return file_name;
}

Appearance appearance_of(const System& system, Resources& resources, Effect& effect,
                         Report& report) {
  Appearance look;
  if (system.local) look.keys.set("space", "local");
  add_facing(look, system, report);
  const std::string turn = add_rotation(look, system);
  const Pass stand_in{BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha, false};
  const std::optional<Pass> found = pass_of(system, resources, report);
  const Pass pass = found.value_or(stand_in);

  const bool plain = found && pass.texture.frames.empty();
  Sheet sheet = found && !plain ? sheet_of(system, pass.texture, resources, report) : Sheet{};
  look.flipbook = sheet.flipbook;
  Value blend = blend_for(pass, system, sheet.image ? &*sheet.image : nullptr);
  Value texture = plain ? "square" : kStandIn;
  if (sheet.image) {
    texture = add_image(effect, pass.texture.frames.front(), *std::move(sheet.image));
  } else if (!plain && !blend.is(Value::Kind::Text)) {
    // A pair of factors may ignore alpha, and would then draw the built-in as a white square.
    Image dot = effect::builtin_texture(kStandIn);
    premultiply(dot);
    texture = add_image(effect, kStandIn, std::move(dot));
  }
  look.keys.set("texture", pass.texture.nearest
                               ? Value::table({{"image", texture}, {"filter", "nearest"}})
                               : texture);
  if (blend != Value("alpha")) look.keys.set("blend", std::move(blend));

  // Particles write no depth here, so solid ones are put in order instead.
  const bool solid = pass.destination == BlendFactor::Zero && pass.source == BlendFactor::One;
  const bool any_order =
      pass.destination == BlendFactor::One || (pass.destination == BlendFactor::Zero && !solid);
  if (!any_order && (system.billboard.sorted || (solid && pass.writes_depth)))
    look.keys.set("sort", "depth");

  if (const std::string body = shader_for(pass, !turn.empty(), sheet); !body.empty()) {
    Value material = Value::table({{"fragment_source", "void main() {\n" + body + "}\n"}});
    if (!turn.empty()) material.set("attributes", Value::table({{"turn", turn}}));
    effect.root.set("material", Value::table({{kMaterialName, std::move(material)}}));
    look.keys.set("material", kMaterialName);
  }
  return look;
}

}  // namespace virga::importer::ogre
