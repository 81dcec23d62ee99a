#include "plain/quads.hpp"

#include "base/vectors.hpp"
#include "plain/corners.hpp"

namespace virga::plain {
namespace {

Vec3 first_three(std::span<const float> numbers) { return {numbers[0], numbers[1], numbers[2]}; }

/// A shader takes the alpha for a height. This is its mean slope, in the first cell.
float slope_of(const Batch& batch) {
  const Image& image = batch.texture();
  const int width = image.width / batch.look.columns, height = image.height / batch.look.rows;
  const auto alpha = [&](Vec2 from_middle) {
    const auto x = static_cast<std::size_t>((0.5f + from_middle.x) * static_cast<float>(width));
    const auto y = static_cast<std::size_t>((0.5f + from_middle.y) * static_cast<float>(height));
    return static_cast<float>(image.rgba[4 * (y * static_cast<std::size_t>(image.width) + x) + 3]);
  };
  float fall = 0;
  for (Vec2 way : {Vec2{1, 0}, Vec2{0.7071f, 0.7071f}}) {
    for (int i = 0; i < 4; ++i, way = {-way.y, way.x})
      fall += alpha(way * 0.1f) - alpha(way * 0.35f);
  }
  return 1.25f * fall / (8 * 255);
}

std::optional<Light> light_of(const Batch& batch) {
  if (batch.setting("virga_light").empty()) return std::nullopt;
  Light light{.color = first_three(batch.setting("virga_light")),
              .ambient = first_three(batch.setting("virga_ambient")),
              .roundness = batch.setting("virga_roundness")[0],
              .slope = slope_of(batch)};
  const std::span<const float> lamp = batch.setting("virga_lamp");
  if (lamp.empty()) {
    light.from = first_three(batch.setting("virga_sun"));
    return light;
  }
  const auto column = [&](std::size_t i) {
    return first_three(batch.setting("u_model").subspan(4 * i));
  };
  light.from = column(0) * lamp[0] + column(1) * lamp[1] + column(2) * lamp[2] + column(3);
  light.range = std::max(lamp[3] * length(column(0)), 1e-20f);
  return light;
}

}  // namespace

void add_quads(Context& context, const Batch& batch, const Coat& coat, const Sprites& sprites) {
  const Texture& texture = *coat.draw.texture;
  const Look& look = batch.look;
  const Vec2 pitch{coat.region.size.x / static_cast<float>(look.columns),
                   coat.region.size.y / static_cast<float>(look.rows)};
  // Filtering reaches half a texel, and would take in what lies beside a cell.
  const float reach = pitch == Vec2{1, 1} ? 0 : (texture.smooth ? 0.5f : 0.01f);
  const Vec2 inset{std::min(reach / static_cast<float>(texture.width), pitch.x / 2),
                   std::min(reach / static_cast<float>(texture.height), pitch.y / 2)};
  const QuadStyle style{.lens = context.lens_for(batch),
                        .look = look,
                        .paint = coat.paint,
                        .cell = {coat.region.corner + inset, pitch - inset * 2},
                        .pitch = pitch,
                        .widens = look.smooth && look.blend.premultiplied && !batch.fills_view,
                        .light = light_of(batch)};
  Output& output = context.output;
  const std::size_t first = output.used();
  for (std::size_t done = 0, least = 4 * sprites.count; done < sprites.count;) {
    const std::span<Vertex> room = output.room(least);
    if (room.empty()) return;
    const Progress progress = write_corners(style, sprites, done, room);
    done += progress.sprites;
    output.fill(progress.vertices);
    least = std::max(4 * (sprites.count - done), room.size() - progress.vertices + 1);
  }
  output.add_quads(coat.draw, first);
}

}  // namespace virga::plain
