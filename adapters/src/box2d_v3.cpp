#include "virga/box2d_v3.hpp"

#include <algorithm>

namespace virga::box2d_v3 {
namespace {

using physics::Key;

Vec2 vec(b2Vec2 v) { return {v.x, v.y}; }
b2BodyId body_of(Key key) { return std::bit_cast<b2BodyId>(key); }

liquid::Mass mass_of(b2BodyId body) {
  if (b2Body_GetType(body) != b2_dynamicBody) return {};
  const b2MassData data = b2Body_GetMassData(body);
  return {data.mass, b2Body_IsFixedRotation(body) ? 0 : data.rotationalInertia, vec(data.center)};
}

/// Box2D 3.0 has another name for it.
b2Segment chain_segment(auto shape) {
  if constexpr (requires { b2Shape_GetChainSegment(shape); }) {
    return b2Shape_GetChainSegment(shape).segment;
  } else {
    return b2Shape_GetSmoothSegment(shape).segment;
  }
}

class Box2d final : public physics::Engine {
 public:
  explicit Box2d(b2WorldId world) : world_(world) {}

  // Box2D 3 keeps no list for the host, so this looks everywhere for shapes.
  void list_bodies(std::vector<Key>& bodies) override {
    if (!b2World_IsValid(world_)) return;
    constexpr float kFar = 1e30f;
    b2QueryFilter all = b2DefaultQueryFilter();
    all.categoryBits = all.maskBits;
    const auto note = [](b2ShapeId shape, void* context) {
      auto& found = *static_cast<std::vector<Key>*>(context);
      const Key body = Names::key(b2Shape_GetBody(shape));
      if (found.empty() || found.back() != body) found.push_back(body);
      return true;
    };
    found_.clear();
    b2World_OverlapAABB(world_, {{-kFar, -kFar}, {kFar, kFar}}, all, note, &found_);
    // By index, so that the order does not depend on the shape of Box2D's trees.
    by_index_.clear();
    for (const Key body : found_) {
      const auto index = static_cast<std::size_t>(body_of(body).index1);
      if (index >= by_index_.size()) by_index_.resize(index + 1);
      by_index_[index] = body;
    }
    std::ranges::remove_copy(by_index_, std::back_inserter(bodies), Key{0});
  }

  void keep_living(std::vector<Key>& bodies) override {
    std::erase_if(bodies, [](Key body) { return !b2Body_IsValid(body_of(body)); });
  }

  void list_shapes(Key body, std::vector<Key>& shapes) override {
    const int count = b2Body_GetShapeCount(body_of(body));
    shapes_.resize(count);
    b2Body_GetShapes(body_of(body), shapes_.data(), count);
    for (const b2ShapeId shape : shapes_) {
      if (!b2Shape_IsSensor(shape)) shapes.push_back(std::bit_cast<Key>(shape));
    }
  }

  physics::BodyState state(Key key, double /*tick*/) override {
    const b2BodyId body = body_of(key);
    const b2Transform place = b2Body_GetTransform(body);
    return {vec(place.p), b2Rot_GetAngle(place.q), vec(b2Body_GetLinearVelocity(body)),
            b2Body_GetAngularVelocity(body), mass_of(body)};
  }

  void describe(Key key, physics::Piece& piece) override {
    const b2ShapeId shape = Names::shape(key);
    const b2ShapeType type = b2Shape_GetType(shape);
    if (type == b2_circleShape) {
      const b2Circle circle = b2Shape_GetCircle(shape);
      piece.points = {vec(circle.center)};
      piece.radius = circle.radius;
    } else if (type == b2_capsuleShape) {
      const b2Capsule capsule = b2Shape_GetCapsule(shape);
      piece.points = {vec(capsule.center1), vec(capsule.center2)};
      piece.radius = capsule.radius;
    } else if (type == b2_polygonShape) {
      const b2Polygon polygon = b2Shape_GetPolygon(shape);
      for (int i = 0; i < polygon.count; ++i) piece.points.push_back(vec(polygon.vertices[i]));
      piece.radius = polygon.radius;
    } else {
      const b2Segment segment =
          type == b2_segmentShape ? b2Shape_GetSegment(shape) : chain_segment(shape);
      piece.points = {vec(segment.point1), vec(segment.point2)};
    }
  }

  // An impulse would lift the body in the first sub-steps, before gravity had caught up with it.
  void apply(Key key, Vec2 force, float torque, bool wake) override {
    b2Body_ApplyForceToCenter(body_of(key), {force.x, force.y}, wake);
    b2Body_ApplyTorque(body_of(key), torque, wake);
  }

 private:
  b2WorldId world_;
  std::vector<Key> found_, by_index_;
  std::vector<b2ShapeId> shapes_;
};

}  // namespace

std::unique_ptr<physics::Engine> Names::engine(World world) {
  return std::make_unique<Box2d>(world);
}

}  // namespace virga::box2d_v3
