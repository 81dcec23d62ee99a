#include "world/host_space.hpp"

#include "base/vectors.hpp"

namespace virga::world {
namespace {

constexpr float kFarthest = 1e15f;

}  // namespace

Result<Transform> HostSpace::from_host(const Transform& place) const {
  if (!(units_ >= 1 / kFarthest && units_ <= kFarthest)) {
    return Error{"the world's 'units' must be above 0, and finite"};
  }
  const Vec3 p = place.position;
  const Vec3 position{p.x / units_, p.y / units_ * y_, p.z / units_};
  if (!(length(position) <= kFarthest))
    return Error{"a 'position' must be finite, and within 1e15"};
  if (!(place.scale > 0 && place.scale <= kFarthest)) {
    return Error{"a 'scale' must be above 0, and within 1e15"};
  }
  const Quat q = place.rotation;
  const float size = std::sqrt(dot(q, q));
  if (!(size >= 1 / kFarthest && size <= kFarthest)) {
    return Error{"a 'rotation' must be finite, and not zero"};
  }
  // A mirror in y reverses the turns about the other two axes.
  return Transform{position, Quat{q.x * y_, q.y, q.z * y_, q.w} * (1 / size), place.scale};
}

void HostSpace::from_host(const Camera& camera, DrawList& list) const {
  Mat4 scale = kIdentity;
  scale[0] = scale[10] = units_;
  scale[5] = units_ * y_;
  const Mat4 view = multiply(camera.view, scale);
  list.to_clip = multiply(camera.projection, view);
  list.view = view;
  list.projection = camera.projection;
  const auto row = [&](std::size_t i) { return Vec3{view[i], view[4 + i], view[8 + i]}; };
  // Where the world's y points down, so does the view's.
  list.right = normalize(row(0), {1, 0, 0});
  list.up = normalize(row(1) * y_, {0, 1, 0});
  list.fill_to_clip[0] = camera.projection[0] < 0 ? -1 : 1;
  list.fill_to_clip[5] = camera.projection[5] * y_ < 0 ? -1 : 1;
  list.perspective = camera.projection[11] != 0;
  list.eye = {};
  for (std::size_t i = 0; i < 3 && list.perspective; ++i) {
    list.eye = list.eye - row(i) * (view[12 + i] / dot(row(i), row(i)));
  }
}

Placement HostSpace::in_plane(const Transform& place) const {
  const auto [x, y, z, w] = place.rotation;
  const double angle = heading(2.0 * (x * y + w * z), 1 - 2.0 * (y * y + z * z));
  const Vec3 position = to_host(place.position);
  return Placement({{position.x, position.y}, static_cast<float>(angle) * y_}, place.scale * units_,
                   y_);
}

void HostSpace::shift_origin(Vec3 origin) {
  shifted_ = {shifted_[0] - origin.x, shifted_[1] - origin.y, shifted_[2] - origin.z};
}

Vec3 HostSpace::first_origin() const {
  const auto [x, y, z] = shifted_;
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

Box HostSpace::to_host(const Box& box) const {
  if (box.empty()) return box;
  Box result{to_host(box.min), to_host(box.max)};
  if (y_ < 0) std::swap(result.min.y, result.max.y);
  return result;
}

void HostSpace::to_host(Particle& particle) const {
  if (!std::isfinite(particle.velocity.x + particle.velocity.y + particle.velocity.z))
    particle.velocity = {};
  // Adding 0 turns -0 into 0.
  particle.position = to_host(particle.position) + Vec3{};
  particle.velocity = to_host(particle.velocity) + Vec3{};
  particle.size = {particle.size.x * units_, particle.size.y * units_};
  particle.rotation = particle.rotation * y_ + 0.0f;
}

}  // namespace virga::world
