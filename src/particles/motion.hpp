// How a particle moves: in closed form where that exists, and else by steps from a stored state.
#pragma once

#include "particles/builder.hpp"
#include "particles/colliders.hpp"

namespace virga::particles {

struct Forces {
  Vec in_world{0, 0, 0};
  Vec in_frame{0, 0, 0};  ///< Those that read the particle's motion, and so are in its frame.
  Expr drag;
};

/// A step, or what is left of one, under an even acceleration.
struct Flight {
  Vec from, to;
  Vec velocity;  ///< At `to`.
  Vec acceleration;
  Expr time;
};

/// How long a step is.
struct Span {
  Expr elapsed;  ///< Seconds.
  Expr share;    ///< The part of it, at its end, for which the particle has lived.
  Expr born;     ///< Whether the particle starts from its birth.
  Expr lives;    ///< Whether its step matters.
};

/// The first time in a step that a particle meets a collider, rather than lies or slides on it.
struct Touch {
  Expr happened{};
  Expr ago{};  ///< Seconds before the flight's end.
  Vec point{0, 0, 0}, normal{0, 0, 0};
  Vec velocity{0, 0, 0};  ///< With which it arrived.
};

/// How a flight ends.
struct Landing {
  Motion motion;
  Expr fate;      ///< See `state_word::kFate`.
  Expr resting;   ///< Whether it lies on a collider.
  Touch touch{};  ///< Only in a layer that reports.
};

/// Solves all that moves a particle, together.
void apply_motion(Builder& b, std::span<const effect::Section> affectors,
                  std::span<const Collider> colliders);

// forces.cpp
/// `apply_motion` for a layer in closed form, after `Builder::look_back`.
void recall_motion(Builder& b, std::span<const effect::Section> affectors);
/// Makes it the particle's values.
void set_motion(Builder& b, const Motion& motion);
Motion stored_motion(Builder& b);
/// Gives `position` and `velocity` in live keys this meaning.
void bind_motion(Builder& b, const Motion& motion);
Forces read_forces(Builder& b, std::span<const effect::Section> affectors, const Motion& at);
/// Gravity stays down when a world-space emitter turns.
Vec into_frame(Builder& b, const Vec& v);

// past_forces.cpp
/// The motion at the moment looked back to, under a drag and a `shared` force that change with
/// params or time, and a force of the particle's `own` that does not.
Motion solve_past(Builder& b, Expr drag, const Vec& shared, const Vec& own);

// step.cpp
bool needs_state(const effect::Section& affector);
/// Sets the outputs for the next state, and returns the motion to draw.
Motion step(Builder& b, std::span<const effect::Section> affectors,
            std::span<const Collider> colliders);

// fields.cpp
/// The acceleration of all force fields, in the particle's frame, as is `instance`.
Vec read_fields(Builder& b, std::span<const effect::Section> affectors, const Frame& instance,
                const Vec& position);
/// The `shape` of an affector.
std::unique_ptr<Solid> read_region(Builder& b, const effect::Field& shape, bool needs_inside);

// collide.cpp
class Collisions {
 public:
  Collisions(Builder& b, std::span<const effect::Section> affectors,
             std::span<const Collider> colliders, const Surroundings& around, const Span& span);

  /// Takes a point of birth out of the solids.
  [[nodiscard]] Vec expel(Vec position) const;
  /// `fate` is the particle's so far.
  [[nodiscard]] Landing land(const Flight& flight, Expr fate);
  [[nodiscard]] bool decides_fates() const;

 private:
  struct Material {
    Expr bounce, friction, slip, fate;
  };
  struct Body {
    const Solid* solid;
    const effect::Section* keys;
    Passing frame;  ///< In the particle's.
    Expr skin, radius;
    bool still;  ///< Whether it keeps its place in the instance or the world.
    Material material{};
  };
  struct Attempt;

  [[nodiscard]] Sweep sweep_of(const Body& body, const Vec& start, const Vec& to, int pass) const;
  [[nodiscard]] Landing pass(const Attempt& attempt, Expr active) const;
  [[nodiscard]] Landing respond(const Attempt& attempt, const Hit& hit) const;
  /// What `of(body, its number)` gives for the body with the number `which`.
  template <class Of>
  [[nodiscard]] Vec pick(Expr which, const Of& of) const;
  [[nodiscard]] Vec speed_of(const Vec& carry) const;

  Builder& b_;
  Span span_;
  std::vector<Body> bodies_;
};

}  // namespace virga::particles
