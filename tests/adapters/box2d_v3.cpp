#include "virga/box2d_v3.hpp"

#include <deque>

#include "game.hpp"

namespace virga::test {
namespace {

b2Vec2 b2(Vec2 v) { return {v.x, v.y}; }
b2BodyType b2(Type type) { return static_cast<b2BodyType>(type); }
b2Rot turn(float degrees) { return b2MakeRot(degrees / kRadian); }

std::vector<b2Vec2> b2(const std::vector<Vec2>& points) {
  std::vector<b2Vec2> all;
  for (const Vec2 point : points) all.push_back(b2(point));
  return all;
}

void add_chain(b2BodyId body, const liquid::Chain& chain, void* user) {
  std::vector<b2Vec2> points = b2(chain.points);
  if (!chain.loop) {  // The first and last segments of an open chain are ghosts.
    points.insert(points.begin(), 2 * points[0] - points[1]);
    points.push_back(2 * points.back() - points[points.size() - 2]);
  }
  b2ChainDef def = b2DefaultChainDef();
  def.points = points.data();
  def.count = static_cast<int>(points.size());
  def.isLoop = chain.loop;
  def.userData = user;
  b2CreateChain(body, &def);
}

b2ShapeId add(b2BodyId body, const liquid::Shape& shape, const b2ShapeDef& def) {
  if (const auto* circle = std::get_if<liquid::Circle>(&shape)) {
    const b2Circle made{b2(circle->center), circle->radius};
    return b2CreateCircleShape(body, &def, &made);
  }
  if (const auto* capsule = std::get_if<liquid::Capsule>(&shape)) {
    const b2Capsule made{b2(capsule->a), b2(capsule->b), capsule->radius};
    return b2CreateCapsuleShape(body, &def, &made);
  }
  if (const auto* polygon = std::get_if<liquid::Polygon>(&shape)) {
    const auto count = static_cast<int>(polygon->points.size());
    const b2Hull hull = b2ComputeHull(b2(polygon->points).data(), count);
    const b2Polygon made = b2MakePolygon(&hull, polygon->radius);
    return b2CreatePolygonShape(body, &def, &made);
  }
  const auto& chain = std::get<liquid::Chain>(shape);
  if (chain.points.size() == 2) {
    const b2Segment made{b2(chain.points[0]), b2(chain.points[1])};
    return b2CreateSegmentShape(body, &def, &made);
  }
  add_chain(body, chain, def.userData);
  return {};
}

struct Box2dGame final : LinkedGame<Box2dGame, box2d_v3::Link> {
  explicit Box2dGame(Vec2 gravity) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = b2(gravity);
    world = b2CreateWorld(&def);
    add_body(Type::Static, {});
  }
  ~Box2dGame() override { b2DestroyWorld(world); }

  static int number(b2ShapeId shape) {
    return B2_IS_NULL(shape) ? -1 : *static_cast<int*>(b2Shape_GetUserData(shape));
  }

  void step(float seconds) override { b2World_Step(world, seconds, 4); }

  int add_body(Type type, const liquid::Pose& pose) override {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2(type);
    def.position = b2(pose.position);
    def.rotation = turn(pose.angle);
    bodies.push_back(b2CreateBody(world, &def));
    return static_cast<int>(bodies.size()) - 1;
  }

  int add_shape(int body, const liquid::Shape& shape, float density, bool sensor) override {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = density;
    def.isSensor = sensor;
    def.userData = &numbers.emplace_back(static_cast<int>(shapes.size()));
    shapes.push_back(add(bodies[body], shape, def));
    return numbers.back();
  }

  void hinge(int body, float spin, float torque) override {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.bodyIdA = bodies[0];
    def.bodyIdB = bodies[body];
    def.localAnchorA = b2Body_GetPosition(bodies[body]);
    def.enableMotor = torque > 0;
    def.motorSpeed = spin / kRadian;
    def.maxMotorTorque = torque;
    b2CreateRevoluteJoint(world, &def);
  }

  void remove_body(int body) override { b2DestroyBody(bodies[body]); }
  void remove_shape(int shape) override { b2DestroyShape(shapes[shape], true); }
  void set_type(int body, Type type) override { b2Body_SetType(bodies[body], b2(type)); }
  void fix_rotation(int body) override { b2Body_SetFixedRotation(bodies[body], true); }

  void set_enabled(int body, bool enabled) override {
    (enabled ? b2Body_Enable : b2Body_Disable)(bodies[body]);
  }

  void set_density(int shape, float density) override {
    b2Shape_SetDensity(shapes[shape], density, true);
  }

  void set_motion(int body, const liquid::Motion& motion) override {
    b2Body_SetTransform(bodies[body], b2(motion.pose.position), turn(motion.pose.angle));
    b2Body_SetLinearVelocity(bodies[body], b2(motion.velocity));
    b2Body_SetAngularVelocity(bodies[body], motion.spin / kRadian);
  }

  [[nodiscard]] liquid::Motion motion(int body) const override {
    const b2Transform place = b2Body_GetTransform(bodies[body]);
    const b2Vec2 velocity = b2Body_GetLinearVelocity(bodies[body]);
    return {{{place.p.x, place.p.y}, b2Rot_GetAngle(place.q) * kRadian},
            {velocity.x, velocity.y},
            b2Body_GetAngularVelocity(bodies[body]) * kRadian};
  }

  [[nodiscard]] bool awake(int body) const override { return b2Body_IsAwake(bodies[body]); }

  b2WorldId world{};
  std::vector<b2BodyId> bodies;
  std::vector<b2ShapeId> shapes;
  std::deque<int> numbers;
};

}  // namespace

std::unique_ptr<Game> Game::create(Vec2 gravity) { return std::make_unique<Box2dGame>(gravity); }

}  // namespace virga::test
