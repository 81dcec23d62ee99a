#include "common/fixtures.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace virga::apps {
namespace {

/// Box2D's own skin of a centimetre would leave a gap under every body. Two of these are still more
/// than the distance at which its continuous collision stops a body.
constexpr float kSkin = 0.0035f;
constexpr float kFriction = 0.5f;
constexpr int kRingPieces = 32;

using Corners = std::vector<b2Vec2>;

void attach(b2Body& body, const b2Shape& shape) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.friction = kFriction;
  body.CreateFixture(&fixture);
}

/// Counter-clockwise, and at most eight. `b2PolygonShape::Set` would assert on a small or thin one.
void add_convex(b2Body& body, const Corners& corners) {
  b2PolygonShape shape;
  shape.m_radius = kSkin;
  shape.m_count = static_cast<int>(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    shape.m_vertices[i] = corners[i];
    shape.m_normals[i] = b2Cross(corners[(i + 1) % corners.size()] - corners[i], 1.0f);
    if (shape.m_normals[i].Normalize() == 0) return;
    shape.m_centroid += 1 / static_cast<float>(corners.size()) * corners[i];
  }
  attach(body, shape);
}

void add_disc(b2Body& body, Vec2 center, float radius) {
  b2CircleShape shape;
  shape.m_p = b2(center);
  shape.m_radius = radius;
  attach(body, shape);
}

void add_bar(b2Body& body, b2Vec2 center, b2Vec2 along, b2Vec2 across) {
  add_convex(body, {center - along - across, center + along - across, center + along + across,
                    center - along + across});
}

/// Above 0 where the way from `a` through `b` to `c` turns left.
float bend(b2Vec2 a, b2Vec2 b, b2Vec2 c) { return b2Cross(b - a, c - b); }

Corners corner_at(const Corners& corners, std::size_t i) {
  const std::size_t n = corners.size();
  return {corners[(i + n - 1) % n], corners[i], corners[(i + 1) % n]};
}

bool is_one_piece(const Corners& corners) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Corners t = corner_at(corners, i);
    if (bend(t[0], t[1], t[2]) < 0) return false;
  }
  return corners.size() <= b2_maxPolygonVertices;
}

/// Whether the triangle at a corner can be cut off.
bool is_ear(const Corners& corners, const Corners& t) {
  const auto intrudes = [&](b2Vec2 p) {
    return std::ranges::count(t, p) == 0 && bend(t[0], t[1], p) >= 0 && bend(t[1], t[2], p) >= 0 &&
           bend(t[2], t[0], p) >= 0;
  };
  return bend(t[0], t[1], t[2]) > 0 && std::ranges::none_of(corners, intrudes);
}

/// Cuts off triangles until the rest is one that Box2D takes.
void add_polygon(b2Body& body, std::span<const Vec2> points) {
  Corners corners;
  for (const Vec2 p : points) {
    if (corners.empty() || (corners.back() != b2(p) && corners[0] != b2(p)))
      corners.push_back(b2(p));
  }
  float area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i)
    area += bend(corners[0], corners[i - 1], corners[i]);
  if (area < 0) std::ranges::reverse(corners);
  while (!is_one_piece(corners)) {
    std::size_t i = 0;
    while (i < corners.size() && !is_ear(corners, corner_at(corners, i))) ++i;
    if (i == corners.size()) return;
    add_convex(body, corner_at(corners, i));
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
  }
  add_convex(body, corners);
}

void add_circle(b2Body& body, const liquid::Circle& circle) {
  if (circle.inner_radius == 0) return add_disc(body, circle.center, circle.radius);
  const auto at = [&](int piece, float radius) {
    return b2(circle.center) +
           radius * b2Rot(2 * b2_pi * static_cast<float>(piece) / kRingPieces).GetXAxis();
  };
  for (int i = 0; i < kRingPieces; ++i) {
    add_convex(body, {at(i, circle.inner_radius), at(i, circle.radius), at(i + 1, circle.radius),
                      at(i + 1, circle.inner_radius)});
  }
}

void add_capsule(b2Body& body, const liquid::Capsule& capsule) {
  add_disc(body, capsule.a, capsule.radius);
  add_disc(body, capsule.b, capsule.radius);
  const b2Vec2 along = 0.5f * (b2(capsule.b) - b2(capsule.a));
  b2Vec2 across = along.Skew();
  across.Normalize();
  add_bar(body, b2(capsule.a) + along, along, capsule.radius * across);
}

void add_chain(b2Body& body, const liquid::Chain& chain) {
  const std::size_t count = chain.points.size();
  for (std::size_t i = chain.loop ? 0 : 1; i < count; ++i) {
    add_edges(body, std::array{chain.points[(i + count - 1) % count], chain.points[i]});
  }
}

}  // namespace

void add_edges(b2Body& body, std::span<const Vec2> ends) {
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    if (b2Distance(b2(ends[i]), b2(ends[i + 1])) < b2_linearSlop / 100) continue;
    b2EdgeShape edge;
    edge.SetTwoSided(b2(ends[i]), b2(ends[i + 1]));
    edge.m_radius = kSkin;
    attach(body, edge);
  }
}

void add_fixtures(b2Body& body, const liquid::Shape& shape) {
  if (const auto* circle = std::get_if<liquid::Circle>(&shape)) {
    add_circle(body, *circle);
  } else if (const auto* box = std::get_if<liquid::Rectangle>(&shape)) {
    const b2Rot turn(box->angle * b2_pi / 180);
    add_bar(body, b2(box->center), box->size.x / 2 * turn.GetXAxis(),
            box->size.y / 2 * turn.GetYAxis());
  } else if (const auto* capsule = std::get_if<liquid::Capsule>(&shape)) {
    add_capsule(body, *capsule);
  } else if (const auto* polygon = std::get_if<liquid::Polygon>(&shape)) {
    add_polygon(body, polygon->points);
  } else {
    add_chain(body, std::get<liquid::Chain>(shape));
  }
}

}  // namespace virga::apps
