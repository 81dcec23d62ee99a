#include "virga/box2d_v2.hpp"

#include "game.hpp"

namespace virga::test {
namespace {

b2Vec2 b2(Vec2 v) { return {v.x, v.y}; }
b2BodyType b2(Type type) { return static_cast<b2BodyType>(type); }

std::vector<b2Vec2> b2(const std::vector<Vec2>& points) {
  std::vector<b2Vec2> all;
  for (const Vec2 point : points) all.push_back(b2(point));
  return all;
}

std::unique_ptr<b2Shape> edge(Vec2 a, Vec2 b, float radius) {
  auto made = std::make_unique<b2EdgeShape>();
  made->SetTwoSided(b2(a), b2(b));
  made->m_radius = radius;
  return made;
}

std::unique_ptr<b2Shape> b2(const liquid::Shape& shape) {
  if (const auto* circle = std::get_if<liquid::Circle>(&shape)) {
    auto made = std::make_unique<b2CircleShape>();
    made->m_p = b2(circle->center);
    made->m_radius = circle->radius;
    return made;
  }
  if (const auto* capsule = std::get_if<liquid::Capsule>(&shape)) {
    return edge(capsule->a, capsule->b, capsule->radius);
  }
  if (const auto* polygon = std::get_if<liquid::Polygon>(&shape)) {
    auto made = std::make_unique<b2PolygonShape>();
    made->Set(b2(polygon->points).data(), static_cast<int>(polygon->points.size()));
    if (polygon->radius > 0) made->m_radius = polygon->radius;
    return made;
  }
  const auto& [points, loop] = std::get<liquid::Chain>(shape);
  const auto count = static_cast<int>(points.size());
  if (count == 2) return edge(points[0], points[1], b2_polygonRadius);
  auto made = std::make_unique<b2ChainShape>();
  if (loop) {
    made->CreateLoop(b2(points).data(), count);
  } else {
    made->CreateChain(b2(points).data(), count, b2(points.front()), b2(points.back()));
  }
  return made;
}

struct Box2dGame final : LinkedGame<Box2dGame, box2d_v2::Link> {
  explicit Box2dGame(Vec2 gravity) : world(b2(gravity)) { add_body(Type::Static, {}); }

  static int number(b2Fixture* shape) {
    return shape == nullptr ? -1 : static_cast<int>(shape->GetUserData().pointer);
  }

  void step(float seconds) override { world.Step(seconds, 8, 3); }

  int add_body(Type type, const liquid::Pose& pose) override {
    b2BodyDef def;
    def.type = b2(type);
    def.position = b2(pose.position);
    def.angle = pose.angle / kRadian;
    bodies.push_back(world.CreateBody(&def));
    return static_cast<int>(bodies.size()) - 1;
  }

  int add_shape(int body, const liquid::Shape& shape, float density, bool sensor) override {
    const std::unique_ptr<b2Shape> made = b2(shape);
    b2FixtureDef def;
    def.shape = made.get();
    def.density = density;
    def.isSensor = sensor;
    def.userData.pointer = shapes.size();
    return number(shapes.emplace_back(bodies[body]->CreateFixture(&def)));
  }

  void hinge(int body, float spin, float torque) override {
    b2RevoluteJointDef def;
    def.Initialize(bodies[0], bodies[body], bodies[body]->GetPosition());
    def.enableMotor = torque > 0;
    def.motorSpeed = spin / kRadian;
    def.maxMotorTorque = torque;
    world.CreateJoint(&def);
  }

  void remove_body(int body) override { world.DestroyBody(bodies[body]); }
  void remove_shape(int shape) override { shapes[shape]->GetBody()->DestroyFixture(shapes[shape]); }
  void set_type(int body, Type type) override { bodies[body]->SetType(b2(type)); }
  void set_enabled(int body, bool enabled) override { bodies[body]->SetEnabled(enabled); }
  void fix_rotation(int body) override { bodies[body]->SetFixedRotation(true); }

  void set_density(int shape, float density) override {
    shapes[shape]->SetDensity(density);
    shapes[shape]->GetBody()->ResetMassData();
  }

  void set_motion(int body, const liquid::Motion& motion) override {
    bodies[body]->SetTransform(b2(motion.pose.position), motion.pose.angle / kRadian);
    bodies[body]->SetLinearVelocity(b2(motion.velocity));
    bodies[body]->SetAngularVelocity(motion.spin / kRadian);
  }

  [[nodiscard]] liquid::Motion motion(int body) const override {
    const b2Body& it = *bodies[body];
    return {{{it.GetPosition().x, it.GetPosition().y}, it.GetAngle() * kRadian},
            {it.GetLinearVelocity().x, it.GetLinearVelocity().y},
            it.GetAngularVelocity() * kRadian};
  }

  [[nodiscard]] bool awake(int body) const override { return bodies[body]->IsAwake(); }

  b2World world;
  std::vector<b2Body*> bodies;
  std::vector<b2Fixture*> shapes;
};

}  // namespace

std::unique_ptr<Game> Game::create(Vec2 gravity) { return std::make_unique<Box2dGame>(gravity); }

}  // namespace virga::test
