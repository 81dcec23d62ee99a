// A liquid's bodies and solids. Every solid, whatever its shape, is a set of straight edges.
//
// A tick calls `begin_tick`, wakes what is `stirred`, and calls `rest_on`; then `begin_step`,
// `plan_step` and `end_step` for each step; then `end_tick`. It does so even while all the liquid
// sleeps.
#pragma once

#include <span>
#include "base/memory.hpp"

#include "base/slots.hpp"
#include "liquid/body.hpp"
#include "liquid/solids/drive.hpp"
#include "liquid/solids/solid.hpp"
#include "liquid/solids/solid_index.hpp"
#include "liquid/solids/wall_discs.hpp"

namespace virga::liquid {

class Reader;
class Writer;
struct State;

/// When, within a step.
enum class Moment : std::uint8_t { Start, End };

class Solids {
 public:
  /// The index of the solid that stands round fixed particles. No `SolidId` names it.
  static constexpr std::uint32_t kWall = 0;

  /// By the index of their `BodyId`. Places that are not in use hold a still body with no edges.
  Array<Body> bodies = Array<Body>(1);

  Solids();

  // The tick.

  /// Takes in what the host has set, and clears impulses. `gravity` is in cells a step squared.
  void begin_tick(Vec2 gravity, int steps);
  /// Where bodies will have moved enough, by the end of this tick, to wake the liquid.
  [[nodiscard]] std::span<const Bounds> stirred() const { return stirred_; }
  /// Finds the bodies that sleeping liquid holds up in this tick. Call it once tiles have woken.
  void rest_on(Swarm& swarm);
  /// Adds each dynamic body's acceleration to its velocity.
  void begin_step();
  /// Sets each body's `next` frame, from its velocity after the pressure solve.
  void plan_step();
  /// Sets it again for bodies that have since been pushed, and are `wetted`.
  void plan_step(std::span<const std::uint32_t> pushed);
  /// Moves each body to its `next` frame.
  void end_step();
  void end_tick();

  /// The bodies that have mass, or that move in this tick.
  [[nodiscard]] std::span<const std::uint32_t> moving() const { return moving_; }

  // Searches. Any number of threads may make them at once.

  /// Appends, relative to `origin` and in an order that depends only on the solids, the edges that
  /// meet `bounds`. At the `End`, they stand in their bodies' `next` frames, and those that meet
  /// `bounds` at any time in the step are given. An edge that reaches far beyond is cut short, in
  /// double precision, so that it is exact as floats; ends that edges share stay equal.
  void gather(const Bounds& bounds, Point origin, Moment moment, Array<Edge>& edges) const;

  /// Whether `point` is inside a solid that stops `substance`, as bodies stand now.
  [[nodiscard]] bool covers(Point point, SubstanceId substance) const;
  /// Whether a particle may be made there: it is not covered, nor within 0.1 cell of an edge.
  [[nodiscard]] bool admits(Point point, SubstanceId substance) const;
  /// Whether an edge that stops `substance` lies on the way.
  [[nodiscard]] bool blocked(Point from, Point to, SubstanceId substance) const;

  /// Whether `test(index)` holds for a solid that may meet `bounds`. They come in no set order.
  template <class Test>
  [[nodiscard]] bool any_solid(const Bounds& bounds, const Test& test) const {
    return fixed_.any(bounds, test) || carried_.any(bounds, test);
  }

  /// Of an `Edge::solid`.
  [[nodiscard]] SolidId solid_id(std::uint32_t index) const { return solids_.id_at(index); }
  [[nodiscard]] const Solid& solid(std::uint32_t index) const { return solids_.at(index); }
  [[nodiscard]] const Frame& frame_of(const Solid& solid) const {
    return bodies[solid.body()].frame;
  }

  // Edits, between ticks. They leave the particles to the caller, and take only ids that hold.

  BodyId add_body(const Stance& stance, std::uint64_t user);
  void remove_body(BodyId id);
  void set_mass(BodyId id, double mass, double inertia, Point center);
  void teleport(BodyId id, const Stance& stance);
  [[nodiscard]] bool holds(BodyId id) const {
    return id.index != 0 && carriers_.find(id) != nullptr;
  }
  /// Null for a stale id.
  [[nodiscard]] Drive* find(BodyId id);
  [[nodiscard]] std::span<const std::uint32_t> solids_of(BodyId id) const {
    return carriers_.at(id.index).solids;
  }
  [[nodiscard]] std::vector<std::pair<BodyId, std::uint64_t>> list_bodies() const;

  SolidId add_solid(Solid solid);
  void remove_solid(SolidId id);
  /// Null for a stale id.
  [[nodiscard]] Solid* find(SolidId id);
  /// Returns the places where the wall changed.
  Array<Bounds> set_wall(std::span<const Point> centers);

  [[nodiscard]] std::size_t bytes() const;

  /// For `archive(solids)`. A reader that fails leaves them as they were.
  friend void transfer(Writer& writer, const Solids& solids);
  friend void transfer(Reader& reader, Solids& solids);

 private:
  /// All of a body but its `Body`.
  struct Carrier {
    Drive drive;
    Array<std::uint32_t> solids;
    Bounds extent;        ///< Of those, in its frame.
    bool shrunk = false;  ///< Whether one has been removed since the extent was measured.
  };

  SolidIndex& index_for(const Solid& solid) { return solid.body() == 0 ? fixed_ : carried_; }
  /// Enters a solid in its body's list, and in an index.
  void attach(std::uint32_t index);
  void attach_wall();
  /// Brings a body's extent and reach up to date.
  void measure(std::uint32_t body);
  /// Moves the boxes of a body's solids to hold its `frame`, its `next`, and all between.
  void shift_boxes(std::uint32_t body);

  Slots<Carrier, BodyId> carriers_;
  Slots<Solid, SolidId> solids_;
  SolidIndex fixed_, carried_;
  WallDiscs discs_;

  int steps_ = 1;
  Array<std::uint32_t> moving_;
  Array<Bounds> stirred_;
};

/// Makes the wall round fixed particles: a thick outline about 0.3 cell outside these centres,
/// which replace the last. Liquid wakes where it changes, and is buried where it grows.
void set_wall_discs(State& state, std::span<const Point> centers);

}  // namespace virga::liquid
