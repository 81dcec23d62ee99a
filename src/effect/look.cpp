#include "effect/look.hpp"

#include "effect/textures.hpp"

namespace virga::effect {
namespace {

Blend read_blend(const Field& field) {
  if (const std::span<const Value> pair = field.value().items(); !pair.empty()) {
    const auto factor = [](const Value& name) {
      return static_cast<BlendFactor>(*find_choice(schema::blend_factors(), name.text()));
    };
    return {factor(pair[0]), factor(pair[1]), false};
  }
  if (field.choice() == "add") return {BlendFactor::One, BlendFactor::One};
  if (field.choice() == "multiply") return {BlendFactor::DstColor, BlendFactor::OneMinusSrcAlpha};
  return {};
}

}  // namespace

Look read_look(Reader& reader, const Section& layer) {
  const expr::Vec origin = reader.read(layer["origin"]);
  Look look{.blend = read_blend(layer["blend"]),
            .origin = {static_cast<float>(origin[0].range().lo),
                       static_cast<float>(origin[1].range().lo)},
            .smooth = TextureLoader::is_smooth(layer["texture"])};
  if (look.blend.destination == BlendFactor::SrcAlphaSaturate) {
    reader.fail(layer["blend"], "can have 'src_alpha_saturate' only as its source factor");
  }
  return look;
}

}  // namespace virga::effect
