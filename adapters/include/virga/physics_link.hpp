// Joins a liquid to a physics engine's world. This is what the adapters share: include
// virga/box2d_v2.hpp, virga/box2d_v3.hpp or virga/chipmunk.hpp, or implement `Engine` for another.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "virga/liquid.hpp"

namespace virga::physics {

/// How the liquid meets one of the engine's shapes.
struct Treatment {
  bool solid = true;            ///< Whether the liquid meets it at all.
  liquid::Substances passes{};  ///< These go through it.
  bool report = false;          ///< Whether particles that hit it make events.
  /// Grows it, in the engine's units: to close the gap that an engine keeps under a gate.
  float margin = 0;
};

template <class Shape>
struct LinkDef {
  float scale = 1;          ///< The liquid's units to one of the engine's.
  float water_density = 1;  ///< In the engine's units: a shape of this density just floats.
  /// Asked about each shape but sensors, at each `push`. It must not change the engine's world.
  std::function<Treatment(Shape)> filter{};
  /// The `BodyDef::user` of the link's bodies, by which it knows them. Two links to one liquid need
  /// different tags.
  std::uint64_t tag = 0x6B6E696C'61677269;
};

/// Names one of an engine's bodies or shapes. It may be used again once that is destroyed.
using Key = std::uint64_t;

/// A body in the engine's units, as it stands when the engine next changes its velocity.
struct BodyState {
  Vec2 position{};
  double angle = 0;  ///< Radians.
  Vec2 velocity{};   ///< Of the centre of mass.
  float spin = 0;    ///< Radians a second.
  liquid::Mass mass{};
};

/// A shape in its body's frame: all within `radius` of the hull of `points`, or a line along them.
struct Piece {
  std::vector<Vec2> points{};
  float radius = 0;
  bool line = false;
};

/// What a link needs of an engine. It is only given keys that it has just listed.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Appends each body that takes part in the simulation.
  virtual void list_bodies(std::vector<Key>& bodies) = 0;
  /// Takes out of `bodies` those that have been destroyed. It may put others in.
  virtual void keep_living(std::vector<Key>& bodies) {
    bodies.clear();
    list_bodies(bodies);
  }
  /// Appends a body's shapes, but for sensors.
  virtual void list_shapes(Key body, std::vector<Key>& shapes) = 0;
  /// `tick` is the length of the coming step, in seconds.
  virtual BodyState state(Key body, double tick) = 0;
  /// Fills in `piece`, which is empty.
  virtual void describe(Key shape, Piece& piece) = 0;
  /// Adds a force at the centre of mass for the next step. Without `wake` it must neither wake the
  /// body nor keep it from falling asleep.
  virtual void apply(Key body, Vec2 force, float torque, bool wake) = 0;
};

class Mirror;

/// A `Link` that knows bodies and shapes by their keys.
class KeyedLink {
 public:
  KeyedLink(liquid::Liquid& liquid, std::unique_ptr<Engine> engine, LinkDef<Key> def);
  KeyedLink(KeyedLink&& other) noexcept;
  KeyedLink& operator=(KeyedLink&& other) noexcept;
  /// Touches neither side. Its bodies stay in the liquid, and a later link takes them over.
  ~KeyedLink();

  /// `push`, one tick of the liquid, and `pull`. Step the engine by as long next.
  Status step();
  /// Copies the engine's bodies into the liquid, with all that was added, removed or changed. An
  /// error tells of one body or shape that the liquid refuses. The rest are still copied.
  Status push();
  /// Gives the bodies the liquid's forces of the last tick, for the engine's next step. If the
  /// engine takes several steps in a tick, call it before each.
  void pull();
  /// Call it after `Liquid::restore`. The next `push` finds the bodies again by their shapes and
  /// places, so the engine's world may have been rewound or built anew.
  void reconnect();
  /// Takes the link's bodies out of the liquid, until the next `push`.
  void clear();

  /// These answer as of the last `push`.
  [[nodiscard]] std::optional<Key> shape_key(liquid::SolidId solid) const;
  [[nodiscard]] liquid::BodyId body_id(Key body) const;

 private:
  std::unique_ptr<Mirror> mirror_;
};

/// Makes a liquid meet all of a world's bodies, from the moment that it is made. The liquid and the
/// world must stay where they are while it is used. Do not call it during the engine's step.
template <class Names>
class Link : public KeyedLink {
 public:
  using Body = typename Names::Body;
  using Shape = typename Names::Shape;
  using Def = LinkDef<Shape>;

  Link(liquid::Liquid& liquid, typename Names::World world, Def def = {})
      : KeyedLink(liquid, Names::engine(world), keyed(std::move(def))) {}

  /// The shape that a `ContactEvent::solid` stood for at the last `push`. Null if there is none.
  [[nodiscard]] Shape shape_of(liquid::SolidId solid) const {
    const std::optional<Key> key = shape_key(solid);
    return key ? Names::shape(*key) : Shape{};
  }
  /// For `Liquid::push`. Null if the liquid meets none of the body's shapes.
  [[nodiscard]] liquid::BodyId id_of(Body body) const { return body_id(Names::key(body)); }

 private:
  static LinkDef<Key> keyed(Def def) {
    LinkDef<Key> keyed{.scale = def.scale, .water_density = def.water_density, .tag = def.tag};
    if (def.filter) {
      keyed.filter = [filter = std::move(def.filter)](Key key) {
        return filter(Names::shape(key));
      };
    }
    return keyed;
  }
};

/// For engines that name things by their addresses.
inline Key key_of(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }
template <class T>
T* address_of(Key key) {
  return reinterpret_cast<T*>(static_cast<std::uintptr_t>(key));
}

}  // namespace virga::physics
