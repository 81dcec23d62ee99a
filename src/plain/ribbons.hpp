// Strips through particles, by the formulas at `Geometry::Ribbons`.
#pragma once

#include "base/memory.hpp"
#include "plain/context.hpp"
#include "plain/corners.hpp"
#include "plain/piece.hpp"

namespace virga::plain {

class Ribbons {
 public:
  void add(Context& context, const Batch& batch, const Sprites& sprites);

 private:
  /// A place and a unit axis, or how fast those change by length.
  struct Pose {
    Vec3 place{}, axis{};

    Pose operator+(const Pose& other) const;
    Pose operator-(const Pose& other) const;
    Pose operator*(float by) const;
  };
  struct Knot {
    Pose value{}, slope{};
    Vec3 bend{};    ///< Towards the centre of the turn, and as long as its curvature.
    float gap = 0;  ///< From the knot before.
    float width = 0, u = 0, intensity = 1, frame = 0;
    Color color{};
  };
  /// A line across the strip: its bottom, its middle and its top.
  struct Rib {
    std::array<Vec3, 3> places{};
    std::array<Glow, 3> glows{};
    float u = 0;

    /// All but `u`.
    static Rib part_way(const Rib& from, const Rib& to, float t);
  };

  /// Returns the first sprite of the next strand.
  std::size_t find_knots(const Sprites& sprites, std::size_t first);
  void find_slopes();
  [[nodiscard]] Vec3 ray_to(Vec3 place) const;
  /// The direction at right angles to the width, other than the tangent.
  [[nodiscard]] Vec3 depth_at(const Pose& value) const;
  /// How many lie between the knot `from` and the next.
  [[nodiscard]] int pieces_from(std::size_t from) const;
  /// On the way from the knot `from` to the next.
  [[nodiscard]] Rib rib_at(std::size_t from, float t) const;
  void join(const Rib& from, const Rib& to, const Region& cell);

  // These hold during `add`.
  const Look* look_ = nullptr;
  const Lens* lens_ = nullptr;
  std::optional<Light> light_;
  bool linear_ = false;

  Array<Knot> knots_;
  Piece piece_;
};

}  // namespace virga::plain
