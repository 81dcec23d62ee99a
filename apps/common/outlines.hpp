// The solids of a stage as straight pieces, for drawing and framing them.
#pragma once

#include <vector>

#include "virga/world.hpp"

namespace virga::apps {

struct Stage;

struct Outline {
  std::vector<Vec2> ends{};  ///< Two for each piece.
  bool has_area = true;
  Color color{};

  /// A shape's, in its own frame.
  static Outline of(const liquid::Shape& shape);
  /// A mask's as it stands now, in its own frame.
  static Outline of(const Mask& mask);

  /// The same, where `pose` puts it.
  [[nodiscard]] Outline at(const liquid::Pose& pose) const;
  [[nodiscard]] Box bounds() const;
};

/// Back to front: masks and colliders if they are asked for, and then the preview's bodies.
Result<std::vector<Outline>> outlines_of(Stage& stage, bool with_fixtures);

}  // namespace virga::apps
