// One solid, in its body's frame.
#pragma once

#include <optional>

#include "liquid/solids/contours.hpp"
#include "liquid/solids/mask.hpp"
#include "virga/liquid/solids.hpp"

namespace virga::liquid {

/// A shape has an `outline`. A mask, and the wall round fixed particles, have `contours` instead.
struct Solid {
  SolidDef def{};
  bool thick = true;
  Bounds bounds{};
  Outline outline{};
  std::optional<Contours> contours{};
  std::optional<Mask> mask{};
  std::uint32_t rank = 0;  ///< Among its body's solids.

  static Solid of(Array<Segment> edges, bool thick, const SolidDef& def) {
    Solid solid{.def = def, .thick = thick, .outline = Outline(std::move(edges))};
    solid.bounds = solid.outline.bounds();
    return solid;
  }
  static Solid of(Mask mask, const SolidDef& def) {
    Solid solid{.def = def, .bounds = mask.bounds(), .contours = mask.trace()};
    solid.mask = std::move(mask);
    return solid;
  }

  [[nodiscard]] std::uint32_t body() const { return def.body.index; }
  [[nodiscard]] bool stops(SubstanceId substance) const { return !def.passes.has(substance); }
  [[nodiscard]] bool encloses(Point p) const {
    return thick && (contours ? contours->encloses(p) : outline.encloses(p));
  }

  /// Whether `test(Segment)` holds for an edge whose box meets `within`. They are tried in order.
  template <class Test>
  [[nodiscard]] bool any(const Bounds& within, const Test& test) const {
    return contours ? contours->any(within, test) : outline.any(within, test);
  }
  /// Calls `visit(Segment)` for each such edge.
  template <class Visit>
  void each(const Bounds& within, const Visit& visit) const {
    static_cast<void>(any(within, [&](const Segment& edge) { return visit(edge), false; }));
  }

  /// Whether an edge touches `way`.
  [[nodiscard]] bool crossed_by(const Segment& way) const {
    return any(way.bounds(), [&](const Segment& edge) { return edge.touches(way); });
  }

  [[nodiscard]] std::size_t bytes() const {
    return outline.bytes() + (contours ? contours->bytes() : 0) +
           (mask ? bytes_of(mask->pixels) : 0);
  }
};

}  // namespace virga::liquid
