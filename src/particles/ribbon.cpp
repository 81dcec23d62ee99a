// What a layer's particles need in order to be the points of a ribbon.
#include "particles/builder.hpp"

namespace virga::particles {
namespace {

/// The same all along, and fading smoothly to both edges.
Image ribbon_texture() {
  constexpr int kRows = 64;
  Image image{1, kRows};
  for (int row = 0; row < kRows; ++row) {
    const double across = 2.0 * row / (kRows - 1) - 1;
    const double bell = 1 - across * across;
    const auto alpha = static_cast<std::uint8_t>(std::lround(255 * bell * bell));
    image.rgba.insert(image.rgba.end(), {255, 255, 255, alpha});
  }
  return image;
}

void read_anchors(Builder& b, const effect::Section& keys) {
  if (!keys["from"] || !keys["to"]) {
    return b.reader.fail(keys["from"] ? keys["from"] : keys["to"], "takes both 'from' and 'to'");
  }
  for (const char* key : {"size", "facing", "axis"}) {
    if (b.layer[key]) b.reader.fail(b.layer[key], "has no effect on a ribbon with 'from' and 'to'");
  }
  const Vec from = b.reader.read(keys["from"]);
  const Vec span = b.reader.read(keys["to"]) - from;
  if (dot(span, span).value() == 0.0) b.reader.fail(keys["to"], "must not be at 'from'");
  b.result.look.facing = Facing::Along;
  b.values.position = b.values.position + from + span * b.result.look.origin.y;
  b.values.size = length(span);
  b.values.span = span;
}

}  // namespace

void read_ribbon(Builder& b) {
  const effect::Section keys = b.layer["ribbon"].section();
  for (const char* key : {"rotation", "stretch", "up", "sort"}) {
    if (b.layer[key]) b.reader.fail(b.layer[key], "has no effect on a ribbon");
  }
  for (const char* key : {"size", "origin"}) {
    if (b.reader.read(b.layer[key]).size > 1) {
      b.reader.fail(b.layer[key], "must be one number in a ribbon, for its width");
    }
  }
  if (keys["repeat"] && keys["along"]) b.reader.fail(keys["along"], "takes the place of 'repeat'");
  Look& look = b.result.look;
  look.geometry = Geometry::Ribbons;
  look.subdivisions = static_cast<int>(b.reader.constant(keys["subdivisions"]));
  look.stretched = !keys["repeat"] && !keys["along"];
  if (!b.layer["texture"]) b.result.texture = b.textures.generated("ribbon", ribbon_texture);
  if (keys["from"] || keys["to"]) read_anchors(b, keys);
}

Expr along_ribbon(Builder& b) {
  const effect::Section keys = b.layer["ribbon"].section();
  if (keys["along"]) return b.reader.number(keys["along"]);
  if (!keys["repeat"]) return 0;
  double rate = b.reader.constant(keys["repeat"]);
  if (const Schedule& schedule = b.result.schedule; schedule.loop) {
    const double period = to_seconds(schedule.end);
    rate = std::max(1.0, std::round(rate * period)) / period;
  }
  // The time of birth, less whole copies that are the same for all points.
  return b.age * rate - fract(b.now * rate);
}

}  // namespace virga::particles
