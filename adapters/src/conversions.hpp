// From an engine's terms to a liquid's, and back.
#pragma once

#include "virga/physics_link.hpp"

namespace virga::physics {

struct Load {
  Vec2 force{};
  float torque = 0;
};

struct Units {
  double scale = 1, water_density = 1;

  [[nodiscard]] Status check() const;
  [[nodiscard]] liquid::Motion motion(const BodyState& state) const;
  [[nodiscard]] liquid::Mass mass(const liquid::Mass& mass) const;
  /// For a piece that is not empty.
  [[nodiscard]] liquid::Shape shape(const Piece& piece, float margin) const;
  /// The steady load that gives the same push in `seconds`.
  [[nodiscard]] Load load(const liquid::Push& push, double seconds) const;
};

/// Whether it has neither area nor length.
bool is_empty(const Piece& piece, float margin);
/// Equal for shapes that the liquid cannot tell apart, in any run and on any machine.
std::uint64_t stamp_of(const Piece& piece, const Treatment& treatment);

}  // namespace virga::physics
