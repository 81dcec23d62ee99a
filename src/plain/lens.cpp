#include "plain/lens.hpp"

#include "base/vectors.hpp"

namespace virga::plain {
namespace {

/// In clip space: well clear of the near plane, where rounding would show, and of the far one.
constexpr float kFillDepth = 0.9f;

Vec3 row_of(const Mat4& m, std::size_t row) { return {m[row], m[4 + row], m[8 + row]}; }

float times_row(const Mat4& m, std::size_t row, Vec3 point) {
  return dot(row_of(m, row), point) + m[12 + row];
}

Mat4 clip_to_pixels(const View& view) {
  const float x = static_cast<float>(view.width) / 2, y = static_cast<float>(view.height) / 2;
  return {x, 0, 0, 0, 0, -y, 0, 0, 0, 0, 0, 0, x, y, 0, 1};
}

Vec3 host_scale(const WorldDef& world) {
  return {world.units, world.y_down ? -world.units : world.units, world.units};
}

/// Where three planes of clip space meet.
Vec3 unproject(const Mat4& m, Vec3 clip) {
  const Vec3 w = row_of(m, 3);
  const Vec3 a = row_of(m, 0) - w * clip.x, b = row_of(m, 1) - w * clip.y;
  Vec3 c = row_of(m, 2) - w * clip.z;
  if (c == Vec3{}) c = cross(a, b);  // A flat camera need not have a depth.
  const Vec3 sum = cross(b, c) * (clip.x * m[15] - m[12]) + cross(c, a) * (clip.y * m[15] - m[13]) +
                   cross(a, b) * (clip.z * m[15] - m[14]);
  return sum * (1 / dot(a, cross(b, c)));
}

}  // namespace

Lens Lens::of(const DrawList& list, const WorldDef& world, Space space, const View& view) {
  Lens lens{.to_host = list.to_clip,
            .divides = space == Space::Pixels && list.perspective,
            .pixel = 2 / (static_cast<float>(view.height) * length(row_of(list.to_clip, 1))),
            .right = list.right,
            .up = list.up,
            .eye = list.eye,
            .perspective = list.perspective};
  if (list.perspective) {
    // A lens that is off centre has some of the depth in its y.
    const Vec3 across = cross(row_of(list.to_clip, 1), normalize(row_of(list.to_clip, 3), {}));
    lens.pixel = 2 / (static_cast<float>(view.height) * length(across));
  }
  if (space == Space::Pixels) {
    lens.to_host = multiply(clip_to_pixels(view), list.to_clip);
    return lens;
  }
  const auto [x, y, z] = host_scale(world);
  const Mat4& m = list.to_clip;
  lens.to_host = {x, 0, 0, m[3], 0, y, 0, m[7], 0, 0, z, m[11], 0, 0, 0, m[15]};
  return lens;
}

Lens Lens::filling(const DrawList& list, const WorldDef& world, Space space, const View& view) {
  if (space == Space::Pixels) return {multiply(clip_to_pixels(view), list.fill_to_clip)};
  const Vec3 scale = host_scale(world);
  const auto at = [&](float x, float y) {
    const Vec3 p = unproject(list.to_clip, {x * list.fill_to_clip[0], y * list.fill_to_clip[5],
                                            list.perspective ? kFillDepth : 0});
    return Vec3{p.x * scale.x, p.y * scale.y, p.z * scale.z};
  };
  const Vec3 middle = at(0, 0), x = at(1, 0) - middle, y = at(0, 1) - middle;
  return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, 0, 0, 0, 0, middle.x, middle.y, middle.z, 1}};
}

std::optional<Vec3> Lens::place(Vec3 point) const {
  const Vec3 at = times(point);
  if (!divides) return at;
  const float depth = times_row(to_host, 3, point);
  return depth > kNearest ? std::optional(at * (1 / depth)) : std::nullopt;
}

float Lens::pixel_at(Vec3 point) const {
  return pixel * std::max(times_row(to_host, 3, point), 0.0f);
}

}  // namespace virga::plain
