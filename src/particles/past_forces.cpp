// Motion between two moments of the past, under forces that change. See `past_row`.
#include "particles/drag.hpp"
#include "particles/motion.hpp"

namespace virga::particles {
namespace {

/// What a stretch of time does to a velocity of 1, and to a particle that starts at rest.
struct Carriage {
  Expr keep, coast;
  Vec speed, travel;

  static Carriage under(Expr drag, const Vec& force, Expr time) {
    const Response<Expr> r = respond(drag, time);
    return {assume(r.keep, {0, 1}), r.coast, force * r.coast, force * r.drift};
  }

  [[nodiscard]] Carriage then(const Carriage& next) const {
    return {keep * next.keep, keep * next.coast + coast, speed * next.keep + next.speed,
            speed * next.coast + travel + next.travel};
  }
};

Carriage choose(Expr test, const Carriage& yes, const Carriage& no) {
  return {select(test, yes.keep, no.keep), select(test, yes.coast, no.coast),
          choose(test, yes.speed, no.speed), choose(test, yes.travel, no.travel)};
}

}  // namespace

Motion solve_past(Builder& b, Expr drag, const Vec& shared, const Vec& own) {
  LayerGraph& result = b.result;
  const std::uint32_t row = result.record_words;
  result.record_words += past_row::kWords;
  result.past_forces.push_back({{drag.in(result.graph), shared[0].in(result.graph),
                                 shared[1].in(result.graph), shared[2].in(result.graph)},
                                row});

  // Words that are known to be 0 are left out.
  const auto force_words = [&](Expr record, std::uint32_t word) {
    return each([](Expr x, Expr force) { return force.value() == 0.0 ? 0 : x; },
                b.vector(record, row + word), shared);
  };
  const auto within = [&](Expr record, Expr time) {
    const Expr rate = b.bounded_as(drag, b.real(record, row + past_row::kDrag, drag.range()));
    const Vec force = each([&](Expr loose, Expr exact) { return b.bounded_as(loose, exact); },
                           shared, force_words(record, past_row::kForce));
    return Carriage::under(drag.value() ? drag : rate, force + own, time);
  };
  struct Reference {
    Expr damping, coast;
    Vec speed, travel;
  };
  const auto reference = [&](Expr record, std::uint32_t moment) {
    const auto real = [&](std::uint32_t word) { return b.real(record, row + moment + word); };
    return Reference{
        real(past_row::kDamping), real(past_row::kCoast),
        own * real(past_row::kUnitSpeed) + force_words(record, moment + past_row::kSpeed),
        own * real(past_row::kUnitTravel) + force_words(record, moment + past_row::kTravel)};
  };

  // From the end of the record of its birth to the start of that of the moment.
  const Reference from = reference(b.record, past_row::kEnd);
  const Reference to = reference(b.live_record, past_row::kStart);
  const Expr keep = exp(min(from.damping - to.damping, 0));
  const Expr coast = from.coast - keep * to.coast;
  const Carriage middle{keep, coast, to.speed - from.speed * keep,
                        to.travel - from.travel - from.speed * coast};
  const Expr apart = Expr(0) < to_real(word_subtract(b.live_record, b.record));
  const Carriage first =
      within(b.record, select(b.when(kChanges), select(apart, b.age_in_record, b.age), b.age));
  const Carriage last =
      within(b.live_record, max(b.real(b.live_record, record_row::kAge) - b.ago, 0));
  const Carriage all =
      choose(b.when(kChanges), choose(apart, first.then(middle).then(last), first), first);

  const Values& birth = b.values;
  return {birth.velocity * all.coast + (birth.position + into_frame(b, all.travel)),
          birth.velocity * all.keep + into_frame(b, all.speed)};
}

}  // namespace virga::particles
