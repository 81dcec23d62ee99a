#include "virga/box2d_v2.hpp"

namespace virga::box2d_v2 {
namespace {

using physics::address_of;
using physics::Key;

Vec2 vec(b2Vec2 v) { return {v.x, v.y}; }

void append(const b2Vec2* points, int count, physics::Piece& piece) {
  for (const b2Vec2 point : std::span(points, count)) piece.points.push_back(vec(point));
}

liquid::Mass mass_of(const b2Body& body) {
  if (body.GetType() != b2_dynamicBody) return {};
  const b2Vec2 center = body.GetLocalCenter();
  // Box2D gives the inertia about the body's origin.
  const float inertia = body.GetInertia() - body.GetMass() * b2Dot(center, center);
  return {body.GetMass(), body.IsFixedRotation() ? 0 : std::max(inertia, 0.0f), vec(center)};
}

class Box2d final : public physics::Engine {
 public:
  explicit Box2d(b2World& world) : world_(world) {}

  void list_bodies(std::vector<Key>& bodies) override {
    for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
      if (body->IsEnabled()) bodies.push_back(physics::key_of(body));
    }
  }

  void list_shapes(Key body, std::vector<Key>& shapes) override {
    const b2Fixture* fixture = address_of<b2Body>(body)->GetFixtureList();
    for (; fixture != nullptr; fixture = fixture->GetNext()) {
      if (!fixture->IsSensor()) shapes.push_back(physics::key_of(fixture));
    }
  }

  physics::BodyState state(Key key, double /*tick*/) override {
    const b2Body& body = *address_of<b2Body>(key);
    return {vec(body.GetPosition()), body.GetAngle(), vec(body.GetLinearVelocity()),
            body.GetAngularVelocity(), mass_of(body)};
  }

  void describe(Key key, physics::Piece& piece) override {
    const b2Shape& shape = *Names::shape(key)->GetShape();
    // The usual skin has no mass. If it displaced liquid, small bodies would float too high.
    piece.radius = shape.m_radius > b2_polygonRadius ? shape.m_radius : 0;
    if (shape.GetType() == b2Shape::e_circle) {
      piece.points = {vec(static_cast<const b2CircleShape&>(shape).m_p)};
      piece.radius = shape.m_radius;
    } else if (shape.GetType() == b2Shape::e_edge) {
      const auto& edge = static_cast<const b2EdgeShape&>(shape);
      piece.points = {vec(edge.m_vertex1), vec(edge.m_vertex2)};
    } else if (shape.GetType() == b2Shape::e_polygon) {
      const auto& polygon = static_cast<const b2PolygonShape&>(shape);
      append(polygon.m_vertices, polygon.m_count, piece);
    } else {
      const auto& chain = static_cast<const b2ChainShape&>(shape);
      append(chain.m_vertices, chain.m_count, piece);
      piece.line = true;
    }
  }

  void apply(Key key, Vec2 force, float torque, bool wake) override {
    b2Body& body = *address_of<b2Body>(key);
    body.ApplyForceToCenter({force.x, force.y}, wake);
    body.ApplyTorque(torque, wake);
  }

 private:
  b2World& world_;
};

}  // namespace

std::unique_ptr<physics::Engine> Names::engine(World world) {
  return std::make_unique<Box2d>(world);
}

}  // namespace virga::box2d_v2
