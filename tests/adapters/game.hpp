// A physics engine's world in neutral terms, so that one suite serves every adapter. Each engine
// has a file that implements it, and an executable of its own.
#pragma once

#include <memory>
#include <numbers>
#include <optional>

#include "virga/physics_link.hpp"

namespace virga::test {

inline constexpr float kRadian = 180 / std::numbers::pi_v<float>;

enum class Type { Static, Kinematic, Dynamic };

/// Bodies and shapes are numbered from 0 as they are added. Body 0 is the ground, which is there
/// from the start. Angles are in degrees.
class Game {
 public:
  static std::unique_ptr<Game> create(Vec2 gravity);
  virtual ~Game() = default;

  /// Replaces the link, if there is one.
  virtual physics::KeyedLink& link(liquid::Liquid& liquid, const physics::LinkDef<int>& def) = 0;
  /// -1 if there is none.
  [[nodiscard]] virtual int shape_of(liquid::SolidId solid) const = 0;
  [[nodiscard]] virtual liquid::BodyId id_of(int body) const = 0;
  virtual void step(float seconds) = 0;

  virtual int add_body(Type type, const liquid::Pose& pose) = 0;
  /// Takes any shape but a `Rectangle`. A chain may become several, all with the one number.
  virtual int add_shape(int body, const liquid::Shape& shape, float density, bool sensor) = 0;
  /// Pins a body to the ground at its origin, with a motor if `torque` is above 0.
  virtual void hinge(int body, float spin, float torque) = 0;
  virtual void remove_body(int body) = 0;
  virtual void remove_shape(int shape) = 0;

  virtual void set_type(int body, Type type) = 0;
  virtual void set_enabled(int body, bool enabled) = 0;
  virtual void set_density(int shape, float density) = 0;
  virtual void fix_rotation(int body) = 0;
  virtual void set_motion(int body, const liquid::Motion& motion) = 0;
  [[nodiscard]] virtual liquid::Motion motion(int body) const = 0;
  [[nodiscard]] virtual bool awake(int body) const = 0;
};

/// The part of a game that every engine writes alike. `Self::number` reads a shape's number.
template <class Self, class Link>
class LinkedGame : public Game {
 public:
  physics::KeyedLink& link(liquid::Liquid& liquid, const physics::LinkDef<int>& def) override {
    typename Link::Def own{.scale = def.scale, .water_density = def.water_density, .tag = def.tag};
    if (def.filter) {
      own.filter = [filter = def.filter](auto shape) { return filter(Self::number(shape)); };
    }
    return link_.emplace(liquid, static_cast<Self*>(this)->world, own);
  }
  [[nodiscard]] int shape_of(liquid::SolidId solid) const override {
    return Self::number(link_->shape_of(solid));
  }
  [[nodiscard]] liquid::BodyId id_of(int body) const override {
    return link_->id_of(static_cast<const Self*>(this)->bodies[body]);
  }

 private:
  std::optional<Link> link_;
};

}  // namespace virga::test
