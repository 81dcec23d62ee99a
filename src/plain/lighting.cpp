#include "plain/lighting.hpp"

#include "base/vectors.hpp"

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

}  // namespace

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

Vec3 light_on(const Light& light, Vec3 place, Vec3 normal, bool linear) {
  const Vec3 way = light.range > 0 ? (light.from - place) * (1 / light.range) : light.from;
  const float square = std::max(dot(way, way), 1e-12f);
  const float faces = 0.5f + 0.5f * dot(normal, way) / std::sqrt(square);
  const Vec3 sum =
      light.ambient + light.color * (faces * faces / (light.range > 0 ? 1 + square : 1));
  return linear ? Vec3{to_linear(sum.x), to_linear(sum.y), to_linear(sum.z)} : sum;
}

}  // namespace virga::plain
