// Between the host's coordinates and the effects': the one place that knows of pixels and y down.
#pragma once

#include "virga/camera.hpp"
#include "virga/draw_list.hpp"
#include "virga/world.hpp"
#include "world/placement.hpp"

namespace virga::world {

using virga::Particle;  // And not the liquid's.

class HostSpace {
 public:
  explicit HostSpace(const WorldDef& def) : units_(def.units), y_(def.y_down ? -1.0f : 1.0f) {}

  /// Fails for a transform that is not finite, or has no rotation or no size.
  [[nodiscard]] Result<Transform> from_host(const Transform& place) const;
  /// Fills in all but the batches and `linear`.
  void from_host(const Camera& camera, DrawList& list) const;

  /// What multiplies the host's x and y.
  [[nodiscard]] Vec2 from_host_factors() const { return {1 / units_, y_ / units_}; }

  /// From an instance's frame to the host's, as seen down z.
  [[nodiscard]] Placement in_plane(const Transform& place) const;
  [[nodiscard]] Box to_host(const Box& box) const;
  void to_host(Particle& particle) const;

  [[nodiscard]] Vec3 to_host(Vec3 v) const {
    return {v.x * units_, v.y * units_ * y_, v.z * units_};
  }
  [[nodiscard]] Vec3 direction_to_host(Vec3 v) const { return {v.x, v.y * y_, v.z}; }

  // These two are in effect units.
  void shift_origin(Vec3 origin);
  /// Where the origin that the world began with now is.
  [[nodiscard]] Vec3 first_origin() const;

 private:
  float units_;
  float y_;
  std::array<double, 3> shifted_{};
};

}  // namespace virga::world
