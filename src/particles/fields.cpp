// Force fields: accelerations that depend on where a particle is.
#include <numbers>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "particles/motion.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

constexpr int kWavesInAnOctave = 9;

/// What turns an `offset` from a field's middle into its share of the strength.
Expr weight_at(Builder& b, const Section& keys, const Vec& offset) {
  const Expr distance = length(offset);
  const Expr held = max(distance, b.reader.number(keys["core"]));
  const Field radius = keys["radius"];
  const Expr fade = radius ? max(1 - distance / positive(b.reader.number(radius)), 0) : 1;
  return fade / positive(pow(held, b.reader.number(keys["falloff"]) + 1));
}

Vec attract(Builder& b, const Section& keys, const Vec& position) {
  const Vec offset = b.reader.read(keys["center"]) - position;
  return offset * (weight_at(b, keys, offset) * b.reader.number(keys["strength"]));
}

Vec vortex(Builder& b, const Section& keys, const Vec& position) {
  Vec axis = b.flat ? Vec(0, 0, 1) : Vec(0, 1, 0);
  if (keys["axis"]) axis = b.unit_vector(keys["axis"]);
  Vec offset = position - b.reader.read(keys["center"]);
  offset = offset - axis * dot(axis, offset);
  const Vec around = cross(axis, offset) * b.reader.number(keys["strength"]);
  return (around - offset * b.reader.number(keys["pull"])) * weight_at(b, keys, offset);
}

Vec wind(Builder& b, const Section& keys, const Vec& position) {
  const Vec acceleration = b.reader.read(keys["acceleration"]);
  if (!keys["shape"]) {
    if (keys["softness"]) b.reader.fail(keys["softness"], "has no effect without a 'shape'");
    return acceleration;
  }
  const Expr depth = -read_region(b, keys["shape"], true)->gap(position, 0).distance;
  const Expr softness = b.reader.number(keys["softness"]);
  return acceleration *
         (softness.value() == 0.0 ? Expr(0) <= depth : smoothstep(0, positive(softness), depth));
}

// The curl of a potential that is a sum of plane waves, after Kraichnan, "Diffusion by a Random
// Velocity Field" (1970). Each wave pushes across its own direction, so the sum has no divergence,
// and unlike lattice noise it has no axes to show.
Vec turbulence(Builder& b, const Section& keys, const Vec& position) {
  const Vec at = position * (0.5 / b.reader.number(keys["scale"]));
  // The phases are the same for all, so the host can keep them exact.
  const Expr turns = b.reader.number(keys["frequency"]) * b.now;
  const int octaves = static_cast<int>(b.reader.constant(keys["octaves"]));
  Vec sum(0, 0, 0);
  double power = 0;
  for (int i = 0; i < octaves * kWavesInAnOctave; ++i) {
    const auto draw = [&](std::uint64_t which) {
      return static_cast<double>(scramble(hash_with(keys.stream(), 4 * std::uint64_t(i) + which)) >>
                                 11) *
             0x1p-53;
    };
    // Directions lie evenly over a half sphere, or a half circle.
    const double rank = (i % kWavesInAnOctave + 0.5) / kWavesInAnOctave;
    const Expr around = b.flat ? (rank + 0.05 * draw(0)) / 2 : i * (2 - std::numbers::phi);
    const Vec outward(cos_turns(around), sin_turns(around), 0);
    const Vec across(-outward[1], outward[0], 0);
    const Vec direction =
        b.flat ? outward : outward * sqrt(Expr(1 - rank * rank)) + Vec(0, 0, rank);
    const Expr twist = i * (std::numbers::sqrt2 - 1);
    const Vec push =
        b.flat ? across : across * cos_turns(twist) + cross(direction, across) * sin_turns(twist);
    const double octave = 1 << (i / kWavesInAnOctave);
    const Expr drift = fract(turns * ((i % 2 == 0 ? 1 : -1) * (0.5 + draw(1))) + draw(2));
    const Expr phase = dot(direction * (octave * (0.65 + 0.7 * draw(3))), at) + drift;
    sum = push * (1 / octave) * make(expr::Op::Cos, {phase}) + sum;
    power += 0.5 / (octave * octave);
  }
  return sum * (b.reader.read(keys["strength"]) * (1 / sqrt(Expr(power))));
}

}  // namespace

std::unique_ptr<Solid> read_region(Builder& b, const Field& shape, bool needs_inside) {
  std::unique_ptr<Solid> solid = read_solid(b.reader, shape.section());
  if (needs_inside && !solid->has_inside) {
    b.reader.fail(shape,
                  join("must have an inside, which this ", shape.section().type(), " has not"));
  }
  return solid;
}

Vec read_fields(Builder& b, std::span<const Section> affectors, const Frame& instance,
                const Vec& position) {
  const Vec in_instance = instance.find(position);
  Vec carried(0, 0, 0);
  Vec still(0, 0, 0);
  for (const Section& keys : affectors) {
    if (keys.type() == "attract") carried = carried + attract(b, keys, in_instance);
    if (keys.type() == "vortex") carried = carried + vortex(b, keys, in_instance);
    if (keys.type() == "wind") carried = carried + wind(b, keys, in_instance);
    if (keys.type() != "turbulence") continue;
    // The air stays where it is when a world-space emitter moves through it.
    const Vec birthplace = b.frame.position - b.vector(b.run, step_row::kOrigin);
    const Vec in_air = b.frame.to_world(position) + birthplace * (1 / b.frame.scale);
    still = still + turbulence(b, keys, b.result.local ? in_instance : in_air);
  }
  return instance.to_world(carried) * instance.scale + into_frame(b, still);
}

}  // namespace virga::particles
