// Any flat shape, in the pieces that Box2D takes.
#pragma once

#include <box2d/box2d.h>

#include <span>

#include "virga/liquid/shape.hpp"

namespace virga::apps {

inline b2Vec2 b2(Vec2 p) { return {p.x, p.y}; }

/// The fixtures have no density, so the body's mass is for the caller to set.
void add_fixtures(b2Body& body, const liquid::Shape& shape);

/// Walls from both sides, with two `ends` each.
void add_edges(b2Body& body, std::span<const Vec2> ends);

}  // namespace virga::apps
