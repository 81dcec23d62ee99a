// One step of a stepped layer. The same graph takes the stored state through a whole step, and
// through the part of one that has passed when it is drawn.
#include "base/hash.hpp"
#include "particles/drag.hpp"
#include "particles/motion.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

constexpr std::string_view kStateful[] = {"collide", "jitter",     "attract", "vortex",
                                          "wind",    "turbulence", "limit",   "kill"};

class Stepper {
 public:
  Stepper(Builder& b, std::span<const Section> affectors, std::span<const Collider> colliders)
      : b_(b),
        affectors_(affectors),
        around_(b),
        reports_(b.result.reports.any()),
        span_(find_span()),
        start_(select(span_.born, b.age, span_.elapsed)),
        overshoot_(reports_ ? clamp(b.age - b.life, 0, start_) : 0),
        time_(start_ - overshoot_),
        collisions_(b, affectors, colliders, around_, span_) {}

  Motion step() {
    const Motion stored = stored_motion(b_);
    const bool has_fate = reports_ || collisions_.decides_fates() ||
                          std::ranges::count(affectors_, "kill", &Section::type) > 0;
    const Expr stored_fate =
        has_fate ? b_.input(std::uint32_t{in::kState} + state_word::kFate, expr::kParticle) : 0;
    const Motion from{start(collisions_.expel(b_.values.position), stored.position),
                      start(b_.values.velocity, stored.velocity)};

    b_.use_live_params(true);
    const Flight flight = fly(from);
    bind_motion(b_, {flight.to, flight.velocity});
    const Expr fate = select(span_.born, 0, stored_fate);
    Landing landing = collisions_.land(flight, fate);
    const Motion& to = landing.motion;
    bind_motion(b_, to);
    // What acts only between steps leaves the way within one smooth.
    const Vec velocity = jittered(to.velocity, landing.resting);
    store(state_word::kPosition, to.position);
    store(state_word::kVelocity, velocity);
    const Death death = killed(from.position, to.position, true);
    // To be reported once, a death has to be remembered.
    const Expr dies = reports_ ? either(death.happens, b_.life <= b_.age) : death.happens;
    if (has_fate) store(state_word::kFate, select(dies, -1, landing.fate));
    if (reuses_slots()) store(state_word::kId, word_add(b_.id, to_word(1 - is_under_way())));
    if (reports_) b_.course = course(from, fate, landing, {dies, death.share});
    landing.fate = select(killed(from.position, to.position, false).happens, -1, landing.fate);
    b_.use_live_params(false);

    const Expr steps = b_.when(kSteps);
    b_.alive = both(b_.alive, Expr(0) <= select(steps, landing.fate, stored_fate));
    return {choose(steps, to.position, stored.position),
            choose(steps, to.velocity, stored.velocity)};
  }

 private:
  struct Death {
    Expr happens = 0;
    Expr share = 1;  ///< Of the step's way before it.
  };

  /// Whether a candidate can be one particle after another, or none yet. Its stored id then tells.
  [[nodiscard]] bool reuses_slots() const { return b_.result.schedule.quota || b_.result.descent; }
  [[nodiscard]] Expr is_under_way() const {
    return b_.result.descent ? both(b_.took_place, b_.lineage.settled) : 1;
  }

  /// `fate` is that with which it started.
  [[nodiscard]] Course course(const Motion& from, Expr fate, const Landing& landing,
                              const Death& death) const {
    const Touch& touch = landing.touch;
    const Expr hit = both(touch.happened, equal(fate, 0));
    const Expr crashed = landing.fate < 0;
    const Course::Stop contact{touch.ago + overshoot_, {touch.point, touch.velocity}};
    const auto back = [&](const Vec& first, const Vec& last) {
      return (first - last) * (1 - death.share) + last;
    };
    const Motion& to = landing.motion;
    return {.lived = both(span_.lives, Expr(0) <= fate),
            .born = span_.born,
            .hit = hit,
            .died = either(death.happens, crashed),
            .normal = touch.normal,
            .start = {start_, from},
            .contact = contact,
            .end = {select(crashed, contact.ago, time_ * (1 - death.share) + overshoot_),
                    {choose(crashed, to.position, back(from.position, to.position)),
                     choose(crashed, touch.velocity, back(from.velocity, to.velocity))}}};
  }

  Span find_span() {
    const Expr index = b_.input(in::kIndex, expr::kParticle, {}, expr::Type::Word);
    Expr born = Expr(0) <= to_real(word_subtract(index, b_.word(b_.run, step_row::kFirstNew)));
    if (reuses_slots()) {
      const Expr id = b_.input(std::uint32_t{in::kState} + state_word::kId, expr::kParticle, {},
                               expr::Type::Word);
      born = either(born, 1 - make(expr::Op::WordEqual, {b_.id, id}));
    }
    born = select(b_.when(kBorn), born, 0);
    const Expr elapsed = b_.real(b_.run, step_row::kElapsed);
    return {elapsed, select(born, min(b_.age / positive(elapsed), 1), 1), born,
            reports_ ? both(b_.took_place, Expr(0) < b_.life) : b_.alive};
  }

  /// 0 where a GPU stores the part of a step, to draw it.
  [[nodiscard]] Expr is_whole() const {
    return to_real(word_and(b_.word(b_.run, step_row::kBeat), 1));
  }

  [[nodiscard]] Vec start(const Vec& at_birth, const Vec& stored) const {
    return choose(b_.when(kBorn), seldom(span_.born, at_birth, stored), stored);
  }

  void store(std::size_t word, const Vec& value) {
    for (const Expr& x : value) {
      b_.result.outputs[out::kState + word] = x.in(b_.result.graph);
      b_.result.state_words.push_back(static_cast<std::uint8_t>(word++));
    }
  }

  /// What scales a velocity down to the speed limits.
  Expr slowdown(const Vec& velocity) {
    Expr factor = 1;
    for (const Section& keys : affectors_) {
      if (keys.type() != "limit") continue;
      factor = min(b_.reader.number(keys["speed"]) / positive(length(velocity)), factor);
    }
    return factor;
  }

  // A step takes the forces at its middle. That is the leapfrog method, under which orbits and
  // springs keep their energy; and it is exact for the forces that have a closed form.
  Flight fly(const Motion& from) {
    struct Push {
      Vec acceleration;
      Expr drag;
    };
    Motion middle{from.velocity * (time_ * 0.5) + from.position, from.velocity};
    const auto push = [&] {
      const Forces forces = read_forces(b_, affectors_, middle);
      const Vec fields = read_fields(b_, affectors_, around_.instance.after, middle.position);
      return Push{forces.in_frame + into_frame(b_, forces.in_world) + fields, forces.drag};
    };
    b_.bind_time(time_ * 0.5 + overshoot_);
    const Push guess = push();
    // Not an exponential, which a strong drag would take to 0, where a drag by speed is 0 too.
    const Expr half = time_ * 0.5;
    middle.velocity = (guess.acceleration * half + from.velocity) * (1 / (guess.drag * half + 1));
    const auto [acceleration, drag] = push();
    b_.bind_time(0);

    const Response<Expr> r = respond(drag, time_);
    Flight flight{from.position, acceleration * r.drift + (from.velocity * r.coast + from.position),
                  acceleration * r.coast + from.velocity * r.keep,
                  acceleration * evaluate(expr::Op::Coast, drag * time_), time_};
    const Expr factor = slowdown(flight.velocity);
    if (factor.value() == 1.0) return flight;
    const Vec travel = flight.to - flight.from;
    flight.to = travel * slowdown(travel * (1 / positive(time_))) + flight.from;
    flight.velocity = flight.velocity * factor;
    flight.acceleration = flight.acceleration * factor;
    return flight;
  }

  Vec jittered(Vec velocity, Expr resting) {
    bool any = false;
    for (const Section& keys : affectors_) {
      if (keys.type() != "jitter") continue;
      any = true;
      const auto stream = [&](std::uint64_t which) {
        return static_cast<std::uint32_t>(hash_with(keys.stream(), which)) | 1u;
      };
      const Expr own = hash(word_add(b_.salted_id, b_.word(b_.run, step_row::kBeat)));
      const Expr chance = b_.reader.number(keys["chance"]);
      const Expr idle =
          chance.value() == 1.0 ? resting : either(resting, chance <= expr::draw(own, stream(3)));
      // Read as signed, a word is uniform about 0; and a key of 0 gives no kick.
      const Expr key = make(expr::Op::Select, {idle, 0, own}, expr::Type::Word);
      const auto draw = [&](std::uint64_t which) {
        return to_real(word_multiply(key, stream(which)));
      };
      const Vec most = b_.reader.read(keys["strength"]) * (time_ * is_whole() * 0x1p-31);
      const Vec kicked = Vec(draw(0), draw(1), b_.flat ? 0 : draw(2)) * most + velocity;
      const bool keeps_speed = keys["keep_speed"].value().flag();
      velocity = keeps_speed ? kicked * (length(velocity) / positive(length(kicked))) : kicked;
    }
    return any ? velocity * slowdown(velocity) : velocity;
  }

  /// Whether a region ends a particle on its way. Conditions count only after a `whole` step.
  Death killed(const Vec& from, const Vec& to, bool whole) {
    Death any;
    for (const Section& keys : affectors_) {
      if (keys.type() != "kill") continue;
      const Field when = keys["when"];
      if (!keys["shape"] && (!when || keys["outside"])) {
        b_.reader.fail(keys["shape"], when ? "is needed for 'outside'" : "or 'when' is needed");
      }
      if (when && !whole) continue;
      const Expr holds = when ? select(b_.reader.number(when), is_whole(), 0) : 1;
      const Death death = keys["shape"] ? touches(keys, from, to) : Death{1};
      any.happens = either(any.happens, both(holds, death.happens));
      if (!when) any.share = min(any.share, death.share);
    }
    return any;
  }

  Death touches(const Section& keys, const Vec& from, const Vec& to) {
    const bool outside = keys["outside"].value().flag();
    const std::unique_ptr<Solid> solid = read_region(b_, keys["shape"], outside);
    const Expr skin = max(solid->extent, 1) * 1e-6;
    const Passing& frame = around_.instance;
    const Sweep sweep{frame.find(from, span_.share), frame.after.find(to), skin, skin, skin};
    const Expr inside = solid->has_inside ? solid->gap(sweep.to, 0).distance <= 0 : 0;
    if (outside) return {1 - inside};
    const Expr near = solid->near(sweep);
    const Expr at = solid->cast(sweep).at;
    return {either(inside, solid->flat ? near : seldom(near, at <= 1, 0)),
            seldom(near, saturate(at), 1)};
  }

  Builder& b_;
  std::span<const Section> affectors_;
  Surroundings around_;
  bool reports_;
  Span span_;
  Expr start_;      ///< How long ago this particle's step began.
  Expr overshoot_;  ///< How long ago its life ran out, where that is reported.
  Expr time_;       ///< For which it moves.
  Collisions collisions_;
};

}  // namespace

bool needs_state(const Section& affector) {
  return std::ranges::count(kStateful, affector.type()) > 0;
}

Motion step(Builder& b, std::span<const Section> affectors, std::span<const Collider> colliders) {
  return Stepper(b, affectors, colliders).step();
}

}  // namespace virga::particles
