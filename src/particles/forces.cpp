// Forces and drag, and their closed form where that exists.
#include "base/text.hpp"
#include "particles/drag.hpp"
#include "particles/motion.hpp"

namespace virga::particles {
namespace {

using effect::Section;
using schema::Stage;

/// What may change while a particle lives, without being the particle's own.
constexpr expr::Sources kShared = expr::kParams | expr::kNow;

/// A force as the part that all particles share, and the part that is fixed at birth.
struct Parts {
  Vec shared{0, 0, 0}, own{0, 0, 0};
};

Parts split_force(const Vec& force) {
  Parts parts{.own = force};
  for (std::size_t i = 0; i < 3; ++i) {
    const auto [shared, own] = split_host(force[i], kShared);
    if ((shared.sources() & kShared) == 0) continue;
    parts.shared[i] = shared;
    parts.own[i] = own;
  }
  return parts;
}

/// Empty if there is a closed form.
std::string why_stepped(const Forces& forces, const Parts& parts) {
  const expr::Sources force = forces.in_world.sources() | forces.in_frame.sources();
  const expr::Sources all = force | forces.drag.sources();
  const auto culprit = [&](expr::Sources bit) { return (force & bit) != 0 ? "a force" : "drag"; };
  if ((all & expr::kMotion) != 0)
    return join(culprit(expr::kMotion), " reads position or velocity");
  if ((all & expr::kAge) != 0) return join(culprit(expr::kAge), " changes with age");
  if ((parts.own.sources() & kShared) != 0 || (parts.shared.sources() & expr::kThen) != 0) {
    return "a force multiplies a param or time with a particle's own value";
  }
  if (!forces.drag.only_from(kShared | expr::kSeed) && (all & kShared) != 0) {
    return "drag differs between particles while it or a force changes with a param or time";
  }
  return {};
}

bool changes(Expr drag, const Parts& force) {
  return ((force.shared.sources() | drag.sources()) & kShared) != 0;
}

Motion solve(Builder& b, Expr drag, const Parts& force, bool recorded) {
  const Motion birth{b.values.position, b.values.velocity};
  LayerGraph& result = b.result;
  Vec shared = force.shared;
  if (recorded) {
    result.forces[0] = drag.in(result.graph);
    drag = b.recorded(drag, record_row::kDrag);
    for (std::uint32_t i = 0; i < 3; ++i) {
      result.forces[i + 1] = shared[i].in(result.graph);
      shared[i] = b.recorded(shared[i], record_row::kForce + i);
    }
  }
  Response<Expr> r = respond(drag, recorded ? b.age_in_record : b.age);
  r.keep = assume(r.keep, {0, 1});
  Vec speed = (force.own + shared) * r.coast;
  Vec travel = (force.own + shared) * r.drift;

  if (recorded) {
    // From the end of the record of its birth, the host has summed up the rest of its life.
    const auto since = [&](std::uint32_t word, double unchanged, expr::Interval range) {
      return select(b.when(kChanges), b.real(b.record, word, range), unchanged);
    };
    const expr::Interval times = b.age.range();
    const expr::Interval squares = (b.age * b.age).range();
    const Expr keep = since(record_row::kKeep, 1, {0, 1});
    const Expr coast = since(record_row::kCoast, 0, times);
    travel = travel + speed * coast + force.own * since(record_row::kUnitTravel, 0, squares);
    speed = speed * keep + force.own * since(record_row::kUnitSpeed, 0, times);
    for (std::uint32_t i = 0; i < 3; ++i) {
      if (shared[i].value()) continue;
      const expr::Interval push = shared[i].range();
      travel[i] =
          travel[i] + since(record_row::kTravel + i, 0, bound(expr::Op::Multiply, {push, squares}));
      speed[i] =
          speed[i] + since(record_row::kSpeed + i, 0, bound(expr::Op::Multiply, {push, times}));
    }
    r = {r.keep * keep, r.coast + r.keep * coast, 0};
  }
  return {birth.velocity * r.coast + (birth.position + into_frame(b, travel)),
          birth.velocity * r.keep + into_frame(b, speed)};
}

/// Marks values as the particle's own motion, and keeps folding from looking through them.
Vec as_motion(const Vec& v) {
  return each([](Expr x) { return assume(x, {}, expr::kParticle | expr::kAge | expr::kMotion); },
              v);
}

}  // namespace

Motion stored_motion(Builder& b) {
  Motion motion{{0, 0, 0}, {0, 0, 0}};
  for (std::uint32_t i = 0; i < 3; ++i) {
    motion.position[i] =
        b.input(std::uint32_t{in::kState} + state_word::kPosition + i, expr::kParticle);
    motion.velocity[i] =
        b.input(std::uint32_t{in::kState} + state_word::kVelocity + i, expr::kParticle);
  }
  return motion;
}

void bind_motion(Builder& b, const Motion& motion) {
  b.reader.bind("position", Stage::Live, as_motion(motion.position));
  b.reader.bind("velocity", Stage::Live, as_motion(motion.velocity));
}

Forces read_forces(Builder& b, std::span<const Section> affectors, const Motion& at) {
  bind_motion(b, at);
  Forces sum;
  for (const Section& affector : affectors) {
    if (affector.type() == "drag") sum.drag = sum.drag + b.reader.number(affector["rate"]);
    if (affector.type() != "force") continue;
    const Vec force = b.reader.read(affector["acceleration"]);
    Vec& total = (force.sources() & expr::kMotion) != 0 ? sum.in_frame : sum.in_world;
    total = total + force;
  }
  return sum;
}

Vec into_frame(Builder& b, const Vec& v) {
  if (b.result.local || dot(v, v).value() == 0.0) return v;
  const Expr any = length(v) * b.input(in::kAnySign, expr::kParticle, {-1, 1});
  const Vec turned = each([&](Expr x) { return b.bounded_as(any, x); }, b.frame.from_world(v));
  return choose(b.when(kTurns), turned, v);
}

void apply_motion(Builder& b, std::span<const Section> affectors,
                  std::span<const Collider> colliders) {
  const Forces forces = read_forces(b, affectors, stored_motion(b));
  const Parts parts = split_force(forces.in_world);
  const auto stateful = std::ranges::find_if(affectors, needs_state);
  b.result.why_stepped = stateful != affectors.end() ? join("it has ", quote(stateful->type()))
                                                     : why_stepped(forces, parts);
  const bool closed = b.result.why_stepped.empty();
  b.result.shares_forces = closed && changes(forces.drag, parts);
  set_motion(b, closed ? solve(b, forces.drag, parts, b.result.shares_forces)
                       : step(b, affectors, colliders));
}

void recall_motion(Builder& b, std::span<const Section> affectors) {
  b.reader.bind("time", Stage::Live, b.input(in::kNow, expr::kNow));  // For the host to sample.
  const Forces forces = read_forces(b, affectors, stored_motion(b));
  b.bind_time(0);
  const Parts parts = split_force(forces.in_world);
  set_motion(b, changes(forces.drag, parts) ? solve_past(b, forces.drag, parts.shared, parts.own)
                                            : solve(b, forces.drag, parts, false));
}

void set_motion(Builder& b, const Motion& motion) {
  b.values.position = as_motion(motion.position);
  b.values.velocity = motion.velocity;
  for (std::size_t i = 0; i < 3; ++i) b.rates.push_back({b.values.position[i], motion.velocity[i]});
}

}  // namespace virga::particles
