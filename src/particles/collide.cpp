// Particles against colliders.
//
// A flight's chord is swept in each collider's own frame, so that neither can pass through the
// other at any speed. The first hit is answered with the exact bounce of a parabola on the tangent
// plane, which gives a new chord, and that is swept in turn. So a flight ends only at a point to
// which a free way has been found.
#include "particles/motion.hpp"

namespace virga::particles {
namespace {

/// Enough to slide into a corner of three walls, and to check the way there.
constexpr int kPasses = 4;

/// A particle lies this far from a surface, as a part of the size of the coordinates. It is twice
/// as far as the later passes reach, so that rounding cannot make a slide hit what it slides on.
constexpr double kSkin = 4e-6;

template <class Choose>
Touch either_touch(const Choose& of, const Touch& yes, const Touch& no) {
  return {of(yes.happened, no.happened), of(yes.ago, no.ago), each(of, yes.point, no.point),
          each(of, yes.normal, no.normal), each(of, yes.velocity, no.velocity)};
}

Landing seldom(Expr test, const Landing& yes, const Landing& no) {
  return {{seldom(test, yes.motion.position, no.motion.position),
           seldom(test, yes.motion.velocity, no.motion.velocity)},
          seldom(test, yes.fate, no.fate),
          seldom(test, yes.resting, no.resting),
          either_touch([test](Expr x, Expr y) { return seldom(test, x, y); }, yes.touch, no.touch)};
}

/// With `loss` taken off its length, down to 0.
Vec braked(const Vec& velocity, Expr loss) {
  return velocity * max(1 - loss / positive(length(velocity)), 0);
}

/// A surface where it is hit, in the particle's frame.
struct Contact {
  Vec point, normal;
  Vec velocity;
  Expr at, depth, bend;  ///< As in `Hit`.
  Expr bounce, friction, slip;
};

struct Rebound {
  Flight flight;
  Expr resting;
  Touch touch;
};

/// `force` is the flight's acceleration without what other surfaces have added to it.
Rebound rebound(const Flight& flight, const Vec& force, const Contact& contact) {
  const Vec& normal = contact.normal;
  const Expr time = flight.time;
  const Vec last = flight.velocity - contact.velocity;
  const Expr press = dot(flight.acceleration, normal);
  const Expr rise = dot(last, normal) - press * time;

  // Along the normal: when it really lands, how hard, and how far it has risen again by the end.
  const Expr chord_time = contact.at * time;
  const Expr height = max((press * (time * -0.5) - rise) * chord_time - contact.depth, 0);
  const Expr impact = sqrt(rise * rise + height * (press * -2));
  const Expr falling = height * 2 / positive(impact - rise);
  const Expr landed = min(select(rise < 0, falling, (rise + impact) / positive(-press)), time);
  const Expr left = time - landed;
  // One that would land again within the length of a step has come to rest.
  const Expr weight = dot(force, normal);
  const Expr resting = impact * contact.bounce <= weight * (to_seconds(kStep) * -0.5);
  const Expr up = select(resting, 0, impact * contact.bounce);
  const Expr free_end = weight * left + up;
  const Expr end = select(resting, 0, free_end);

  // Along the surface: friction takes its share of the impact, and then of the support.
  const auto along = [&](const Vec& v) { return v - normal * dot(v, normal); };
  const Vec arriving = along(last) - along(flight.acceleration) * left;
  const Vec leaving = braked(arriving * contact.slip, (impact + up) * contact.friction);
  const Vec sliding = braked(along(force) * left + leaving, (end - free_end) * contact.friction);
  const Vec travel = (leaving + sliding) * (left * 0.5) + arriving * (landed - chord_time);

  const Expr lift =
      (up + end) * (left * 0.5) + contact.depth + dot(travel, travel) * (contact.bend * 0.5);
  const Vec change = (sliding - leaving) + normal * (end - up);
  // What lies on a surface falls onto it a little in each step, and what slides in a hollow grazes
  // it.
  const Expr grazes = both(contact.at < 0.02, impact * impact < dot(arriving, arriving) * 0.01);
  const Expr hard = abs(weight) * (to_seconds(kStep) * 1.5) + 1e-3 < impact;
  const Touch touch{select(grazes, 0, hard), left, arriving * (landed - chord_time) + contact.point,
                    normal, flight.velocity - flight.acceleration * left};
  return {{contact.point, normal * lift + (travel + contact.point),
           normal * end + sliding + contact.velocity, change * (1 / max(left, 1e-6)), left},
          resting,
          touch};
}

}  // namespace

struct Collisions::Attempt {
  int pass = 0;
  Flight flight;
  Vec force;
  Expr resting;
  Vec support{0, 0, 0};     ///< The normal of what the last pass left it resting on.
  std::vector<Vec> starts;  ///< The flight's start in each body's frame.
  // Where it stays if it finds no way on. A still body's point wins over a moving one's, so that a
  // crushed particle is never pressed through the scenery.
  Vec refuge;
  Expr refuge_is_still;
  Touch touch{};
};

Collisions::Collisions(Builder& b, std::span<const effect::Section> affectors,
                       std::span<const Collider> colliders, const Surroundings& around,
                       const Span& span)
    : b_(b), span_(span) {
  for (const Collider& collider : colliders) {
    const effect::Section& keys = affectors[collider.affector];
    const Passing frame = around.place(collider);
    // The emitter's place in the world is rounded too, where it comes into the frame.
    const Expr far =
        select(collider.in_world ? 1 : b.when(kCarried), span_of(b.frame.position) * 0.1, 0);
    const Expr size = (span_of(frame.after.position) + far) / frame.after.scale;
    bodies_.push_back(
        {collider.solid.get(), &keys, frame, max(collider.solid->extent + size, 1) * kSkin,
         b.reader.number(keys["radius"]) / frame.after.scale, collider.pose.moves.value() == 0.0});
  }
}

bool Collisions::decides_fates() const {
  return std::ranges::any_of(
      bodies_, [](const Body& body) { return (*body.keys)["on_hit"].choice() != "bounce"; });
}

Vec Collisions::expel(Vec position) const {
  expr::Graph& graph = b_.result.graph;
  const expr::NodeId size = graph.size();
  for (const Body& body : bodies_) {
    if (!body.solid->has_inside || (*body.keys)["one_sided"].value().flag()) continue;
    const Expr rest = body.skin * 2 + body.radius;
    const Gap gap = body.solid->gap(body.frame.find(position, span_.share), rest);
    const Frame& frame = body.frame.after;
    position = frame.to_world(gap.normal) * (max(rest - gap.distance, 0) * frame.scale) + position;
  }
  graph.exempt(graph.size() - size);
  return position;
}

Landing Collisions::land(const Flight& flight, Expr fate) {
  if (bodies_.empty()) return {{flight.to, flight.velocity}, fate, 0};
  Attempt attempt{.flight = flight,
                  .force = flight.acceleration,
                  .resting = 0,
                  .starts = {},
                  .refuge = flight.from,
                  .refuge_is_still = 0};
  bool sticks = false;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    Body& body = bodies_[i];
    const effect::Section& keys = *body.keys;
    const std::string_view on_hit = keys["on_hit"].choice();
    const auto read = [&](std::string_view key) {
      if (on_hit != "bounce" && keys[key])
        b_.reader.fail(keys[key], "has no effect unless 'on_hit' is \"bounce\"");
      return b_.reader.number(keys[key]);
    };
    sticks = sticks || on_hit == "stick";
    body.material = {read("bounce"), read("friction"), read("slip"),
                     on_hit == "stick" ? static_cast<double>(i) + 1
                     : on_hit == "die" ? -1
                                       : 0};
    attempt.starts.push_back(body.frame.find(flight.from, span_.share));
  }

  expr::Graph& graph = b_.result.graph;
  const expr::NodeId size = graph.size();
  // To find the dead costs more than to bounce them off one plane.
  const bool cheap = bodies_.size() == 1 && bodies_[0].solid->flat;
  Landing landing = pass(attempt, both(cheap ? 1 : span_.lives, equal(fate, 0)));
  landing.fate = select(fate, fate, landing.fate);
  if (sticks) {
    const Vec carry = pick(fate - 1, [&](const Body& body, std::size_t /*number*/) {
      return body.frame.carry(body.frame.before.find(flight.from));
    });
    landing = seldom(Expr(0) < fate, {{flight.from + carry, speed_of(carry)}, fate, 1}, landing);
  }
  graph.exempt(graph.size() - size);
  return landing;
}

template <class Of>
Vec Collisions::pick(Expr which, const Of& of) const {
  Vec value = of(bodies_[0], 0);
  for (std::size_t i = 1; i < bodies_.size(); ++i) {
    value = choose(equal(which, static_cast<double>(i)), of(bodies_[i], i), value);
  }
  return value;
}

// Over less than a millisecond, rounding would swamp it.
Vec Collisions::speed_of(const Vec& carry) const { return carry * (1 / max(span_.elapsed, 1e-3)); }

Sweep Collisions::sweep_of(const Body& body, const Vec& start, const Vec& to, int pass) const {
  const Expr rest = body.skin * 2 + body.radius;
  return {start,
          body.frame.after.find(to),
          body.skin,
          rest,
          pass == 0 ? rest : body.skin + body.radius,
          body.radius.value() != 0.0};
}

Landing Collisions::pass(const Attempt& attempt, Expr active) const {
  const Flight& flight = attempt.flight;
  Expr near = 0;
  Hit first;
  bool near_is_hit = bodies_.size() == 1;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const Solid& solid = *bodies_[i].solid;
    const Sweep sweep = sweep_of(bodies_[i], attempt.starts[i], flight.to, attempt.pass);
    Hit hit = solid.cast(sweep);
    hit.which = static_cast<double>(i);
    if ((*bodies_[i].keys)["one_sided"].value().flag()) {
      hit.at = select(hit.depth < sweep.rest + sweep.skin, hit.at, Hit::kMiss);
      near_is_hit = false;
    }
    near_is_hit = near_is_hit && solid.flat;
    near = either(near, solid.near(sweep));
    first = solid.flat || bodies_.size() == 1 ? first.or_earlier(hit)
                                              : first.or_earlier(hit, solid.near(sweep));
  }
  const Landing free{{flight.to, flight.velocity}, 0, attempt.resting, attempt.touch};
  const Landing answered = respond(attempt, first);
  return seldom(both(near, active), near_is_hit ? answered : seldom(first.at <= 1, answered, free),
                free);
}

Landing Collisions::respond(const Attempt& attempt, const Hit& hit) const {
  Attempt next = attempt;
  ++next.pass;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    next.starts[i] = (bodies_[i].frame.after.find(attempt.flight.to) - attempt.starts[i]) * hit.at +
                     attempt.starts[i];
  }
  const auto of_body = [&](const auto& of) { return pick(hit.which, of); };
  const Vec material = of_body([](const Body& body, std::size_t /*number*/) {
    const auto& [bounce, friction, slip, fate] = body.material;
    return Vec(bounce, friction, slip, fate);
  });
  const Vec traits = of_body([](const Body& body, std::size_t /*number*/) {
    return Vec(body.frame.after.scale, body.still ? 1 : 0);
  });
  // The point is taken to where its body has it at the end, and the rest is relative to the body.
  const Contact contact{.point = of_body([&](const Body& body, std::size_t i) {
                          return body.frame.after.place(next.starts[i]);
                        }),
                        .normal = of_body([&](const Body& body, std::size_t /*number*/) {
                          return body.frame.after.to_world(hit.normal);
                        }),
                        .velocity = speed_of(of_body([&](const Body& body, std::size_t i) {
                          return body.frame.carry(next.starts[i]);
                        })),
                        .at = hit.at,
                        .depth = hit.depth * traits[0],
                        .bend = hit.bend / traits[0],
                        .bounce = material[0],
                        .friction = material[1],
                        .slip = material[2]};
  const Expr fate = material[3];
  const Rebound bounced = rebound(attempt.flight, attempt.force, contact);
  if (b_.result.reports.any()) {
    Touch touch = bounced.touch;
    touch.happened = select(fate, 1, touch.happened);
    touch.point = choose(fate, contact.point, touch.point);
    const auto first = [&](Expr x, Expr y) { return select(attempt.touch.happened, x, y); };
    next.touch = either_touch(first, attempt.touch, touch);
  }
  const Landing ended{{contact.point, contact.velocity}, fate, 1, next.touch};
  if (fate.range().lo > 0 || fate.range().hi < 0) return ended;

  next.flight = bounced.flight;
  next.resting = either(attempt.resting, bounced.resting);
  next.support = contact.normal * bounced.resting;
  // Pressed from one surface back into the last, it can only follow the crease between them.
  const Vec sliding = next.flight.velocity - contact.velocity;
  const Vec crease = cross(attempt.support, next.support);
  const Expr wedged = both(dot(sliding, attempt.support) < 0, Expr(1e-6) < dot(crease, crease));
  const auto confined = [&](const Vec& v) {
    return crease * (next.pass == kPasses ? 0 : dot(v, crease) / positive(dot(crease, crease)));
  };
  const Vec lifted = contact.normal * contact.depth + contact.point;
  next.flight.to = choose(wedged, confined(next.flight.to - lifted) + lifted, next.flight.to);
  next.flight.velocity = choose(wedged, confined(sliding) + contact.velocity, next.flight.velocity);
  next.flight.acceleration =
      choose(wedged, confined(next.flight.acceleration), next.flight.acceleration);
  next.refuge = choose(attempt.refuge_is_still <= traits[1], contact.point, attempt.refuge);
  next.refuge_is_still = either(attempt.refuge_is_still, traits[1]);
  Landing landing{{next.flight.to, next.flight.velocity}, 0, next.resting, next.touch};
  if (next.pass == kPasses) {
    landing.motion.position = next.refuge;  // It loses the time that is left.
  } else if (bodies_.size() > 1 || !bodies_[0].solid->convex) {
    landing = pass(next, 1);
  }
  return seldom(fate, ended, landing);
}

}  // namespace virga::particles
