#include "common/bodies.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <utility>

#include "common/fixtures.hpp"
#include "common/outlines.hpp"
#include "virga/box2d_v2.hpp"

namespace virga::apps {
namespace {

constexpr Color kWood{0.80f, 0.60f, 0.36f, 1};
constexpr Color kIron{0.42f, 0.45f, 0.50f, 1};
constexpr double kRadian = 180 / std::numbers::pi;
/// Marks the bodies that the links copy. The liquid has the colliders and masks already.
constexpr std::uintptr_t kWet = 1;
constexpr int kVelocityIterations = 8, kPositionIterations = 3;

float radians(double degrees) { return static_cast<float>(degrees / kRadian); }

void shift(liquid::Shape& shape, Vec2 by) {
  const auto move = [by](Vec2& p) { p = {p.x + by.x, p.y + by.y}; };
  std::visit(
      [&](auto& it) {
        if constexpr (requires { it.center; }) {
          move(it.center);
        } else if constexpr (requires { it.points; }) {
          std::ranges::for_each(it.points, move);
        } else {
          move(it.a);
          move(it.b);
        }
      },
      shape);
}

/// The body as it starts, with its shape about its centre and unturned.
ShownBody start_of(const PreviewBody& def) {
  const Box box = Outline::of(def.shape).bounds();
  ShownBody body{.name = def.name,
                 .shape = def.shape,
                 .pose = {{(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2}},
                 .velocity = {},
                 .size = {box.max.x - box.min.x, box.max.y - box.min.y},
                 .color = def.color.value_or(def.density < 1 ? kWood : kIron)};
  if (auto* rectangle = std::get_if<liquid::Rectangle>(&body.shape)) {
    body.pose = {rectangle->center, std::exchange(rectangle->angle, 0)};
    body.size = rectangle->size;
  } else if (const auto* circle = std::get_if<liquid::Circle>(&body.shape)) {
    body.pose.position = circle->center;
    body.size = {2 * circle->radius, 2 * circle->radius};
  } else if (const auto mass = liquid::mass_of(def.shape, 1); mass && mass->mass > 0) {
    body.pose.position = mass->center;
  }
  shift(body.shape, {-body.pose.position.x, -body.pose.position.y});
  return body;
}

/// Gives a kinematic body the velocity that takes it to `pose` in `seconds`.
void steer(b2Body& body, const liquid::Pose& pose, double seconds) {
  const auto rate = static_cast<float>(1 / seconds);
  const b2Vec2 velocity = rate * (b2(pose.position) - body.GetPosition());
  const float spin = rate * radians(std::remainder(pose.angle - body.GetAngle() * kRadian, 360));
  const bool usable = b2IsValid(velocity.LengthSquared() + spin);
  body.SetLinearVelocity(usable ? velocity : b2Vec2_zero);
  body.SetAngularVelocity(usable ? spin : 0);
}

void place(b2Body& body, const liquid::Pose& pose) {
  if (b2IsValid(pose.position.x + pose.position.y + pose.angle)) {
    body.SetTransform(b2(pose.position), radians(pose.angle));
  }
}

class Box2dBodies final : public Bodies {
 public:
  Box2dBodies(InstanceId instance, std::span<liquid::Liquid* const> liquids)
      : instance_(instance), liquids_(liquids.begin(), liquids.end()) {
    const auto filter = [](b2Fixture* fixture) {
      return box2d_v2::Treatment{.solid = fixture->GetBody()->GetUserData().pointer == kWet};
    };
    for (liquid::Liquid* liquid : liquids) {
      links_.emplace_back(*liquid, physics_, box2d_v2::Link::Def{.filter = filter});
    }
  }

  Status add_scenery(World& world) {
    const auto colliders = world.colliders(instance_, 0);
    if (!colliders) return colliders.error();
    for (const Collider& collider : *colliders) {
      add_fixtures(*colliders_.emplace_back(create(b2_kinematicBody, collider.pose)),
                   collider.shape);
    }
    return {};
  }

  Status add(const PreviewBody& def) override {
    const ShownBody start = start_of(def);
    const Result<liquid::Mass> mass =
        def.spin ? liquid::Mass{} : liquid::mass_of(start.shape, def.density);
    if (!mass) return mass.error();
    b2Body* body = create(def.spin ? b2_kinematicBody : b2_dynamicBody, start.pose);
    add_fixtures(*body, start.shape);
    const b2MassData data{mass->mass, {0, 0}, mass->inertia};
    body->SetMassData(&data);
    body->GetUserData().pointer = kWet;
    members_.push_back({body, start, start.pose, def, start.pose.angle});
    return {};
  }

  [[nodiscard]] std::vector<SavedBody> save() const override {
    std::vector<SavedBody> all;
    for (const Member& member : members_) {
      all.push_back(
          {member.def, member.now.pose, member.now.velocity, member.body->GetAngularVelocity()});
    }
    return all;
  }

  Status restore(World& world, double time, std::span<const SavedBody> bodies) override {
    const auto colliders = world.colliders(instance_, time);
    if (!colliders) return colliders.error();
    for (std::size_t i = 0; i < colliders_.size(); ++i) place(*colliders_[i], (*colliders)[i].pose);
    for (const Member& member : std::exchange(members_, {})) physics_.DestroyBody(member.body);
    for (const SavedBody& saved : bodies) {
      if (Status status = add(saved.def); !status) return status;
      Member& member = members_.back();
      member.before = member.now.pose = saved.pose;
      member.now.velocity = saved.velocity;
      place(*member.body, saved.pose);
      member.body->SetLinearVelocity(b2(saved.velocity));
      member.body->SetAngularVelocity(saved.spin);
    }
    for (box2d_v2::Link& link : links_) link.reconnect();
    return {};
  }

  Status tick(World& world, double end, double seconds,
              const std::function<Status()>& step_liquids) override {
    if (Status status = move_scenery(world, end, seconds); !status) return status;
    for (Member& member : members_) {
      member.before = member.now.pose;
      if (!member.def.spin) continue;
      // Its angle comes from the time, so that rounding does not add up.
      member.now.pose.angle = static_cast<float>(member.first_angle + *member.def.spin * end);
      steer(*member.body, member.now.pose, seconds);
    }
    for (box2d_v2::Link& link : links_) {
      if (Status status = link.push(); !status) return status;
    }
    if (Status status = step_liquids(); !status) return status;
    for (box2d_v2::Link& link : links_) link.pull();
    physics_.SetGravity(b2((liquids_.empty() ? liquid::LiquidDef{} : liquids_[0]->def()).gravity));
    physics_.Step(static_cast<float>(seconds), kVelocityIterations, kPositionIterations);
    for (Member& member : members_) {
      if (member.def.spin) continue;
      const b2Body& body = *member.body;
      member.now.pose = {{body.GetPosition().x, body.GetPosition().y},
                         static_cast<float>(body.GetAngle() * kRadian)};
      member.now.velocity = {body.GetLinearVelocity().x, body.GetLinearVelocity().y};
    }
    return {};
  }

  [[nodiscard]] std::vector<ShownBody> shown(float fraction) const override {
    std::vector<ShownBody> all;
    for (const Member& member : members_) {
      const ShownBody& now = member.now;
      const liquid::Pose& before = member.before;
      all.emplace_back(now).pose = {{std::lerp(before.position.x, now.pose.position.x, fraction),
                                     std::lerp(before.position.y, now.pose.position.y, fraction)},
                                    std::lerp(before.angle, now.pose.angle, fraction)};
    }
    return all;
  }

 private:
  struct Member {
    b2Body* body;
    ShownBody now;
    liquid::Pose before;
    PreviewBody def;
    double first_angle;
  };
  struct Terrain {
    b2Body* body = nullptr;
    std::vector<Vec2> ends;
  };

  b2Body* create(b2BodyType type, const liquid::Pose& pose) {
    b2BodyDef def;
    def.type = type;
    if (b2IsValid(pose.position.x + pose.position.y + pose.angle)) {
      def.position = b2(pose.position);
      def.angle = radians(pose.angle);
    }
    // A body that slept would not notice that gravity had turned.
    def.allowSleep = false;
    return physics_.CreateBody(&def);
  }

  Status move_scenery(World& world, double end, double seconds) {
    const auto colliders = world.colliders(instance_, end);
    if (!colliders) return colliders.error();
    for (std::size_t i = 0; i < colliders_.size(); ++i) {
      steer(*colliders_[i], (*colliders)[i].pose, seconds);
    }
    const auto masks = world.masks(instance_);
    if (!masks) return masks.error();
    terrains_.resize(masks->size());
    for (std::size_t i = 0; i < terrains_.size(); ++i) {
      Terrain& terrain = terrains_[i];
      std::vector<Vec2> ends = Outline::of((*masks)[i]).at((*masks)[i].pose).ends;
      if (ends == terrain.ends) continue;
      if (terrain.body != nullptr) physics_.DestroyBody(terrain.body);
      terrain = {create(b2_staticBody, {}), std::move(ends)};
      add_edges(*terrain.body, terrain.ends);
    }
    return {};
  }

  InstanceId instance_;
  std::vector<liquid::Liquid*> liquids_;
  b2World physics_{{0, 0}};
  std::vector<box2d_v2::Link> links_;
  std::vector<Member> members_;
  std::vector<b2Body*> colliders_;
  std::vector<Terrain> terrains_;
};

}  // namespace

Result<std::unique_ptr<Bodies>> Bodies::create(World& world, InstanceId instance,
                                               std::span<const PreviewBody> bodies,
                                               std::span<liquid::Liquid* const> liquids) {
  auto made = std::make_unique<Box2dBodies>(instance, liquids);
  if (const Status status = made->add_scenery(world); !status) return status.error();
  for (const PreviewBody& body : bodies) {
    if (const Status status = made->add(body); !status) {
      return Error{"the body '" + body.name + "': " + status.error().message};
    }
  }
  return std::unique_ptr<Bodies>(std::move(made));
}

}  // namespace virga::apps
