// The shapes that particles meet, as graph nodes. All here is in the shape's own coordinates.
#pragma once

#include <memory>

#include "effect/reader.hpp"
#include "particles/frame.hpp"

namespace virga::particles {

/// A particle's straight way through a step, or through what is left of one.
struct Sweep {
  Vec from, to;
  Expr skin;           ///< A distance well above the rounding of floats here.
  Expr rest;           ///< How far from the surface a particle comes to lie.
  Expr reach;          ///< How near it has to come to hit. At most `rest`.
  bool round = false;  ///< Whether the particle has a radius, which those two include.

  /// Whether it may come within reach of a box, along the first `axes` axes.
  [[nodiscard]] Expr nears(const Vec& low, const Vec& high, std::size_t axes) const;
  /// When it comes within `radius` of `center`, or `Hit::kMiss`. 0 if it starts there.
  [[nodiscard]] Expr enters(const Vec& center, Expr radius, const Vec& way) const;
};

struct Hit {
  static constexpr double kMiss = 2;
  /// Stops a long way short by more than its rounding, which could reach through a thin wall.
  static constexpr double kShort = 1 - 1e-6;

  Expr at = kMiss;  ///< The share of the way before it.
  Vec normal{0, 0, 0};
  Expr depth = 0;  ///< How far below its resting height the particle then is.
  Expr bend = 0;   ///< The curvature of a hollow surface.
  Expr which = 0;  ///< For the caller, to tell solids apart.

  /// The one that comes first.
  [[nodiscard]] Hit or_earlier(const Hit& other) const;
  /// The same, where `other` is worked out only if `likely`.
  [[nodiscard]] Hit or_earlier(const Hit& other, Expr likely) const;
};

/// The way out of a solid from a point.
struct Gap {
  Expr distance;  ///< Negative inside.
  Vec normal;
};

/// A box that holds something, whatever the params.
using Bounds = std::array<expr::Interval, 3>;
inline constexpr expr::Interval kUnending{-1e30, 1e30};

Bounds bounds_round(const Vec& low, const Vec& high);
/// From `frame`'s own coordinates to those that it stands in. It must not scale.
Bounds placed(const Bounds& own, const Frame& frame);

class Solid {
 public:
  Solid() = default;
  Solid(const Solid&) = delete;
  Solid& operator=(const Solid&) = delete;
  virtual ~Solid() = default;

  /// A cheap test that is 1 for every sweep that hits.
  [[nodiscard]] virtual Expr near(const Sweep& sweep) const = 0;
  /// Where the sweep first moves towards the surface while within reach of it.
  [[nodiscard]] virtual Hit cast(const Sweep& sweep) const = 0;
  /// Right within `margin` of the solid. Farther out, the distance is only above `margin`.
  [[nodiscard]] virtual Gap gap(const Vec& point, Expr margin) const = 0;

  Bounds bounds{kUnending, kUnending, kUnending};
  Expr extent = 0;         ///< About the size of its coordinates.
  std::size_t pieces = 1;  ///< Shapes or edges, each of which adds to the graph.
  bool flat = false;       ///< Whether `near` is 1 only for a hit.
  bool convex = true;
  bool has_inside = true;
};

/// A key that is read at load, as if it were read on emission, so that it follows params.
struct Following {
  explicit Following(const effect::Field& given) : key(*given.key), field(given) {
    key.stage = schema::Stage::Emission;
    field.key = &key;
  }
  Following(const Following&) = delete;
  Following& operator=(const Following&) = delete;
  ~Following() = default;

  schema::Key key;
  effect::Field field;
};

Vec read_following(effect::Reader& reader, const effect::Field& field);
/// One of the schema's solids.
std::unique_ptr<Solid> read_solid(effect::Reader& reader, const effect::Section& shape);
/// A polygon, a chain or a line.
std::unique_ptr<Solid> read_outline(effect::Reader& reader, const effect::Section& shape);

/// Keeps a divisor from being 0.
inline Expr positive(Expr x) { return max(x, 1e-20); }
inline Expr sign_of(Expr x) { return select(x < 0, -1, 1); }
inline Vec in_plane(const Vec& v) { return {v[0], v[1], 0}; }
/// The sum of the components' sizes.
inline Expr span_of(const Vec& v) { return abs(v[0]) + abs(v[1]) + abs(v[2]); }

}  // namespace virga::particles
