#include "virga/chipmunk.hpp"

#include <cmath>
#include <utility>

#include "game.hpp"

namespace virga::test {
namespace {

cpVect cp(Vec2 v) { return {v.x, v.y}; }
Vec2 vec(cpVect v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

std::vector<cpShape*> make(cpBody* body, const liquid::Shape& shape) {
  if (const auto* circle = std::get_if<liquid::Circle>(&shape)) {
    return {cpCircleShapeNew(body, circle->radius, cp(circle->center))};
  }
  if (const auto* capsule = std::get_if<liquid::Capsule>(&shape)) {
    return {cpSegmentShapeNew(body, cp(capsule->a), cp(capsule->b), capsule->radius)};
  }
  if (const auto* polygon = std::get_if<liquid::Polygon>(&shape)) {
    std::vector<cpVect> points;
    for (const Vec2 point : polygon->points) points.push_back(cp(point));
    return {cpPolyShapeNew(body, static_cast<int>(points.size()), points.data(),
                           cpTransformIdentity, polygon->radius)};
  }
  const auto& [points, loop] = std::get<liquid::Chain>(shape);
  std::vector<cpShape*> all;
  for (std::size_t i = 1; i < points.size() + (loop ? 1 : 0); ++i) {
    all.push_back(cpSegmentShapeNew(body, cp(points[i - 1]), cp(points[i % points.size()]), 0));
  }
  return all;
}

struct ChipmunkGame final : LinkedGame<ChipmunkGame, chipmunk::Link> {
  explicit ChipmunkGame(Vec2 gravity) {
    cpSpaceSetGravity(world, cp(gravity));
    cpSpaceSetSleepTimeThreshold(world, 0.5);
    // The defaults suit pixels.
    cpSpaceSetCollisionSlop(world, 5e-4 * cpvlength(cp(gravity)));
    cpSpaceSetIdleSpeedThreshold(world, 3e-3 * cpvlength(cp(gravity)));
  }
  ~ChipmunkGame() override {
    cpSpaceFree(world);
    for (cpConstraint* joint : joints) cpConstraintFree(joint);
    for (cpShape* shape : shapes) cpShapeFree(shape);
    for (std::size_t i = 1; i < bodies.size(); ++i) cpBodyFree(bodies[i]);
  }

  static int number(cpShape* shape) {
    return shape == nullptr ? -1 : static_cast<int>(cpShapeGetCollisionType(shape));
  }

  void step(float seconds) override { cpSpaceStep(world, seconds); }

  int add_body(Type type, const liquid::Pose& pose) override {
    const auto body = static_cast<int>(bodies.size());
    bodies.push_back(cpSpaceAddBody(world, cpBodyNew(0, 0)));
    set_type(body, type);
    set_motion(body, {pose});
    return body;
  }

  int add_shape(int body, const liquid::Shape& shape, float density, bool sensor) override {
    for (cpShape* made : make(bodies[body], shape)) {
      cpShapeSetCollisionType(made, next_shape);
      cpShapeSetSensor(made, sensor);
      cpShapeSetFriction(made, 0.5);
      shapes.push_back(cpSpaceAddShape(world, made));
      if (density > 0) cpShapeSetDensity(made, density);
    }
    return next_shape++;
  }

  void hinge(int body, float spin, float torque) override {
    cpBody* it = bodies[body];
    joints.push_back(
        cpSpaceAddConstraint(world, cpPivotJointNew(bodies[0], it, cpBodyGetPosition(it))));
    if (torque == 0) return;
    joints.push_back(cpSpaceAddConstraint(world, cpSimpleMotorNew(it, bodies[0], spin / kRadian)));
    cpConstraintSetMaxForce(joints.back(), torque);
  }

  void remove_shapes(const auto& doomed) {
    std::erase_if(shapes, [&](cpShape* shape) {
      if (!doomed(shape)) return false;
      cpSpaceRemoveShape(world, shape);
      cpShapeFree(shape);
      return true;
    });
  }

  void remove_body(int body) override {
    remove_shapes([&](cpShape* shape) { return cpShapeGetBody(shape) == bodies[body]; });
    cpSpaceRemoveBody(world, bodies[body]);
    cpBodyFree(std::exchange(bodies[body], nullptr));
  }

  void remove_shape(int shape) override {
    remove_shapes([&](cpShape* it) { return number(it) == shape; });
  }

  void set_type(int body, Type type) override {
    constexpr cpBodyType kTypes[] = {CP_BODY_TYPE_STATIC, CP_BODY_TYPE_KINEMATIC,
                                     CP_BODY_TYPE_DYNAMIC};
    cpBodySetType(bodies[body], kTypes[static_cast<int>(type)]);
  }

  void set_enabled(int body, bool enabled) override {
    if (enabled) cpSpaceAddBody(world, bodies[body]);
    for (cpShape* shape : shapes) {
      if (cpShapeGetBody(shape) != bodies[body]) continue;
      enabled ? static_cast<void>(cpSpaceAddShape(world, shape)) : cpSpaceRemoveShape(world, shape);
    }
    if (!enabled) cpSpaceRemoveBody(world, bodies[body]);
  }

  void set_density(int shape, float density) override {
    for (cpShape* it : shapes) {
      if (number(it) == shape) cpShapeSetDensity(it, density);
    }
  }

  void fix_rotation(int body) override { cpBodySetMoment(bodies[body], INFINITY); }

  void set_motion(int body, const liquid::Motion& motion) override {
    cpBodySetAngle(bodies[body], motion.pose.angle / kRadian);
    cpBodySetPosition(bodies[body], cp(motion.pose.position));
    cpBodySetVelocity(bodies[body], cp(motion.velocity));
    cpBodySetAngularVelocity(bodies[body], motion.spin / kRadian);
    cpSpaceReindexShapesForBody(world, bodies[body]);
  }

  [[nodiscard]] liquid::Motion motion(int body) const override {
    const cpBody* it = bodies[body];
    return {{vec(cpBodyGetPosition(it)), static_cast<float>(cpBodyGetAngle(it) * kRadian)},
            vec(cpBodyGetVelocity(it)),
            static_cast<float>(cpBodyGetAngularVelocity(it) * kRadian)};
  }

  [[nodiscard]] bool awake(int body) const override { return !cpBodyIsSleeping(bodies[body]); }

  cpSpace* world = cpSpaceNew();
  std::vector<cpBody*> bodies{cpSpaceGetStaticBody(world)};
  std::vector<cpShape*> shapes;
  std::vector<cpConstraint*> joints;
  int next_shape = 0;
};

}  // namespace

std::unique_ptr<Game> Game::create(Vec2 gravity) { return std::make_unique<ChipmunkGame>(gravity); }

}  // namespace virga::test
