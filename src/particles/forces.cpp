// Forces and drag: in closed form where that exists, and else as one step from a stored state.
#include "base/text.hpp"
#include "particles/builder.hpp"
#include "particles/drag.hpp"

namespace virga::particles {
namespace {

using effect::Section;
using schema::Stage;

/// What may change while a particle lives, without being the particle's own.
constexpr expr::Sources kShared = expr::kParams | expr::kNow;

struct Forces {
  Vec in_world{0, 0, 0};
  Vec in_frame{0, 0, 0};  ///< Those that read the particle's motion, and so are in its frame.
  Expr drag;
};

struct Motion {
  Vec position, velocity;
};

/// Marks values as the particle's own motion, and keeps folding from looking through them.
Vec as_motion(const Vec& v) {
  return each([](Expr x) { return assume(x, {}, expr::kParticle | expr::kAge | expr::kMotion); },
              v);
}

Motion stored_motion(Builder& b) {
  Motion motion{{0, 0, 0}, {0, 0, 0}};
  for (std::uint32_t i = 0; i < 3; ++i) {
    motion.position[i] = b.input(in::kState + 1 + i, expr::kParticle);
    motion.velocity[i] = b.input(in::kState + 4 + i, expr::kParticle);
  }
  return motion;
}

Forces read_forces(Builder& b, std::span<const Section> affectors, const Motion& at) {
  b.reader.bind("position", Stage::Live, as_motion(at.position));
  b.reader.bind("velocity", Stage::Live, as_motion(at.velocity));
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

/// Gravity stays down when a world-space emitter turns.
Vec into_frame(Builder& b, const Vec& v) {
  if (b.result.local || dot(v, v).value() == 0.0) return v;
  const Expr any = length(v) * b.input(in::kAnySign, expr::kParticle, {-1, 1});
  const Vec turned = each([&](Expr x) { return b.bounded_as(any, x); }, b.frame.from_world(v));
  return choose(b.when(kTurns), turned, v);
}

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

Motion solve(Builder& b, Expr drag, const Parts& force) {
  const Motion birth{b.values.position, b.values.velocity};
  LayerGraph& result = b.result;
  result.shares_forces = ((force.shared.sources() | drag.sources()) & kShared) != 0;
  Vec shared = force.shared;
  if (result.shares_forces) {
    result.forces[0] = drag.in(result.graph);
    drag = b.recorded(drag, record_row::kDrag);
    for (std::uint32_t i = 0; i < 3; ++i) {
      result.forces[i + 1] = shared[i].in(result.graph);
      shared[i] = b.recorded(shared[i], record_row::kForce + i);
    }
  }
  Response<Expr> r = respond(drag, result.shares_forces ? b.age_in_record : b.age);
  r.keep = assume(r.keep, {0, 1});
  Vec speed = (force.own + shared) * r.coast;
  Vec travel = (force.own + shared) * r.drift;

  if (result.shares_forces) {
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

// A step takes the forces at its middle. That is the leapfrog method, under which orbits and
// springs keep their energy; and it is exact for the forces that have a closed form.
Motion step(Builder& b, std::span<const Section> affectors) {
  const Motion stored = stored_motion(b);
  const Expr check = word_and(b.id, 0x7fffffff);
  const Expr stored_check = b.input(in::kState, expr::kParticle, {}, expr::Type::Word);
  const Expr known = make(expr::Op::WordEqual, {check, stored_check});
  const Expr elapsed = b.real(b.run, run_row::kElapsed);
  const Expr time = select(known, elapsed, b.age);
  const Motion from{choose(known, stored.position, b.values.position),
                    choose(known, stored.velocity, b.values.velocity)};

  b.use_live_params(true);
  b.bind_time(time * 0.5);
  const auto total = [&](const Forces& f) { return f.in_frame + into_frame(b, f.in_world); };
  Motion middle{from.velocity * (time * 0.5) + from.position, from.velocity};
  const Forces guess = read_forces(b, affectors, middle);
  const Response<Expr> half = respond(guess.drag, time * 0.5);
  middle.velocity = from.velocity * half.keep + total(guess) * half.coast;
  const Forces forces = read_forces(b, affectors, middle);
  b.use_live_params(false);
  b.bind_time(0);

  const Response<Expr> r = respond(forces.drag, time);
  const Motion to{total(forces) * r.drift + (from.velocity * r.coast + from.position),
                  total(forces) * r.coast + from.velocity * r.keep};
  expr::Graph& graph = b.result.graph;
  b.result.outputs[out::kState] = check.in(graph);
  for (std::size_t i = 0; i < 3; ++i) {
    b.result.outputs[out::kState + 1 + i] = to.position[i].in(graph);
    b.result.outputs[out::kState + 4 + i] = to.velocity[i].in(graph);
  }
  return {choose(b.when(kSteps), to.position, stored.position),
          choose(b.when(kSteps), to.velocity, stored.velocity)};
}

}  // namespace

void apply_forces(Builder& b, std::span<const Section> affectors) {
  const Forces forces = read_forces(b, affectors, stored_motion(b));
  const Parts parts = split_force(forces.in_world);
  b.result.why_stepped = why_stepped(forces, parts);
  const Motion motion =
      b.result.why_stepped.empty() ? solve(b, forces.drag, parts) : step(b, affectors);
  b.values.position = as_motion(motion.position);
  b.values.velocity = motion.velocity;
  for (std::size_t i = 0; i < 3; ++i) b.rates.push_back({b.values.position[i], motion.velocity[i]});
}

}  // namespace virga::particles
