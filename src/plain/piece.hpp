// A ribbon or a mesh, whose light may be more than a vertex can hold.
#pragma once

#include "base/memory.hpp"
#include "plain/paint.hpp"
#include "plain/triangles.hpp"

namespace virga::plain {

/// A colour with straight alpha, in the target's light.
struct Glow {
  Vec3 light{};
  float alpha = 1;

  static Glow of(Color color, float intensity, bool linear);
  [[nodiscard]] Glow times(Vec3 gain) const {
    return {{light.x * gain.x, light.y * gain.y, light.z * gain.z}, alpha};
  }
};

class Piece {
 public:
  /// Returns its index.
  std::uint32_t add(Vec3 place, Vec2 uv, const Glow& glow) {
    glows_.push_back(glow);
    return own_.add({place.x, place.y, place.z, 0, uv.x, uv.y});
  }
  void join(const std::array<std::uint32_t, 4>& corners) { own_.join(corners); }
  void join_three(std::uint32_t first) {
    own_.indices.insert(own_.indices.end(), {first, first + 1, first + 2});
  }

  /// Adds it as many times as its light needs, and leaves it empty.
  void move_to(Triangles& all, const Paint& paint);

 private:
  Triangles own_;
  Array<Glow> glows_;
};

}  // namespace virga::plain
