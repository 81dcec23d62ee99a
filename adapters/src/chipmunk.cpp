#include "virga/chipmunk.hpp"

// Chipmunk has no call that tells a shape's kind, nor one that adds a force and lets a body sleep.
#include <chipmunk/chipmunk_structs.h>

#include <cmath>

namespace virga::chipmunk {
namespace {

using physics::address_of;
using physics::Key;

Vec2 vec(cpVect v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

/// What cannot be moved has an infinite mass in Chipmunk, and none in the liquid.
float movable(cpFloat mass) {
  const auto narrow = static_cast<float>(mass);
  return std::isinf(narrow) ? 0 : narrow;
}

void append(const void* item, void* keys) {
  static_cast<std::vector<Key>*>(keys)->push_back(physics::key_of(item));
}

class Chipmunk final : public physics::Engine {
 public:
  explicit Chipmunk(cpSpace* space) : space_(space) {}

  void list_bodies(std::vector<Key>& bodies) override {
    if (space_ == nullptr) return;
    // Any query ends by running the post-step callbacks that wait, and those may free bodies.
    cpSpaceBBQuery(
        space_, {}, CP_SHAPE_FILTER_NONE, [](cpShape* /*shape*/, void* /*data*/) {}, nullptr);
    append(cpSpaceGetStaticBody(space_), &bodies);
    cpSpaceEachBody(
        space_, [](cpBody* body, void* keys) { append(body, keys); }, &bodies);
  }

  void list_shapes(Key body, std::vector<Key>& shapes) override {
    const auto note = [](cpBody* /*body*/, cpShape* shape, void* keys) {
      if (!cpShapeGetSensor(shape)) append(shape, keys);
    };
    cpBodyEachShape(address_of<cpBody>(body), note, &shapes);
  }

  physics::BodyState state(Key key, double tick) override {
    cpBody* body = address_of<cpBody>(key);
    physics::BodyState state{vec(cpBodyGetPosition(body)), cpBodyGetAngle(body)};
    const cpBodyType type = cpBodyGetType(body);
    if (type == CP_BODY_TYPE_STATIC) return state;
    const cpVect center = cpBodyGetCenterOfGravity(body);
    state.mass = {movable(cpBodyGetMass(body)), movable(cpBodyGetMoment(body)), vec(center)};
    if (cpBodyIsSleeping(body)) return state;  // It keeps its last velocity, and does not move.

    const cpVect velocity = cpBodyGetVelocity(body);
    const cpFloat spin = cpBodyGetAngularVelocity(body);
    state.velocity = vec(velocity);
    state.spin = static_cast<float>(spin);
    if (type == CP_BODY_TYPE_KINEMATIC) return state;

    // Chipmunk moves a body before it applies forces. Buoyancy that was found for the place it
    // leaves would come a step late, and feed its bobbing.
    state.angle += spin * tick;
    const cpVect ahead = cpBodyLocalToWorld(body, center) + velocity * tick;
    state.position = vec(ahead - cpvrotate(cpvforangle(state.angle), center));
    return state;
  }

  void describe(Key key, physics::Piece& piece) override {
    const cpShape* shape = Names::shape(key);
    if (shape->klass->type == CP_CIRCLE_SHAPE) {
      piece.points = {vec(cpCircleShapeGetOffset(shape))};
      piece.radius = static_cast<float>(cpCircleShapeGetRadius(shape));
    } else if (shape->klass->type == CP_SEGMENT_SHAPE) {
      piece.points = {vec(cpSegmentShapeGetA(shape)), vec(cpSegmentShapeGetB(shape))};
      piece.radius = static_cast<float>(cpSegmentShapeGetRadius(shape));
    } else {
      const int count = cpPolyShapeGetCount(shape);
      for (int i = 0; i < count; ++i) piece.points.push_back(vec(cpPolyShapeGetVert(shape, i)));
      piece.radius = static_cast<float>(cpPolyShapeGetRadius(shape));
    }
  }

  void apply(Key key, Vec2 force, float torque, bool wake) override {
    cpBody* body = address_of<cpBody>(key);
    if (wake) cpBodyActivate(body);
    if (!wake && cpBodyIsSleeping(body)) return;
    body->f = body->f + cpv(force.x, force.y);
    body->t += torque;
  }

 private:
  cpSpace* space_;
};

}  // namespace

std::unique_ptr<physics::Engine> Names::engine(World space) {
  return std::make_unique<Chipmunk>(space);
}

}  // namespace virga::chipmunk
