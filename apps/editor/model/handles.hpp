// What can be dragged in the viewport. Keys are known by their names, so any table that has a
// `center`, a `radius` or `points` gets handles. Only constants do.
#pragma once

#include <cstdint>
#include <vector>

#include "editor/model/tree.hpp"

namespace virga::editor {

/// Where a table's own coordinates begin, and how they are turned about z.
struct Frame {
  Vec3 origin{};
  float radians = 0;

  [[nodiscard]] Vec3 outward(Vec3 local) const;
  [[nodiscard]] Vec3 inward(Vec3 point) const;
};

struct Handle {
  enum class Role : std::uint8_t { Point, Radius, Corner, Aim };

  Role role = Role::Point;
  Path path{};
  Value value{};  ///< As it stands, or the default.
  Frame frame{};
  Vec3 at{};
  bool flat = false;  ///< Whether it has to keep its z.

  /// The key's value with the handle at `point`, rounded to about `step`.
  [[nodiscard]] Value dragged(Vec3 point, double step) const;
};

struct Rigging {
  std::vector<Handle> handles{};
  std::vector<std::vector<Vec3>> guides{};  ///< Lines through points.
};

/// For an item of a list, such as a layer, and all inside it. An arrow is `reach` long.
Rigging rigging_of(const Value& root, const Path& item, Vec3 emitter, float reach);

}  // namespace virga::editor
