#include "liquid/blobs/stepper.hpp"

#include "liquid/flow/tune.hpp"

namespace virga::liquid {
namespace {

TUNE(kLeastSubsteps, 2);
/// The most that a blob dries in a step.
constexpr double kDrying = 0.1;

void gain(Blob& blob, std::uint32_t member, Point place, Point impulse, Actor& actor) {
  if (!blob.elastic) {
    actor.gain = actor.gain + Twist::acting(impulse, place - blob.frame.position);
    return;
  }
  const Berth& berth = blob.lattice.berths[member];
  const std::array weights = berth.all_weights();
  for (std::size_t k = 0; k < 4; ++k) {
    Point& sum = blob.lattice.knots[berth.knots[k]].gain;
    sum = sum + impulse * weights[k];
  }
}

Twist limited(Twist twist) {
  const Point linear = wide_limited({twist.x, twist.y});
  return {linear.x, linear.y, std::clamp(twist.turn, -Blob::kMaxSpin, Blob::kMaxSpin)};
}

/// Moves a rigid blob's frame.
void shift(Blob& blob, Twist by) {
  const double half = by.turn / 2 * (1 + by.turn * by.turn / 12);
  blob.frame = {blob.frame.position + Point{by.x, by.y},
                unit(rotate(blob.frame.turn, {1 - half * half, 2 * half}))};
}

/// Puts a blob's particles where it now has them.
template <bool Elastic>
void hand_out(const Scene& scene, std::uint32_t number) {
  const Blob& blob = scene.herd.blobs[number];
  const Swarm& swarm = scene.state.swarm;
  Bead* const beads = &scene.herd.beads[scene.herd.firsts[number]];
  const auto count = static_cast<std::uint32_t>(blob.members.size());
  if (blob.elastic != Elastic) return;
  for (std::uint32_t member = 0; member < count; ++member) {
    Bead& bead = beads[member];
    const Point place = blob.place(member);
    const Vec2 velocity = narrow(wide_limited(blob.velocity_of(member)));
    bead.place = place;
    bead.velocity = velocity;
    const std::uint32_t mote = std::exchange(bead.mote, kNobody);
    if (mote == kNobody) continue;
    Mote moved{0, 0, velocity.x, velocity.y};
    send(swarm.motes[mote], place - swarm.tiles[bead.tile].key.origin(), moved);
    scene.moved[mote] = moved;
  }
  Bounds bounds;
  for (const std::uint32_t member : blob.skin.members) bounds.include(beads[member].place);
  scene.herd.bounds[number] = bounds;
}

}  // namespace

void Stepper::take_in(State& state, Herd& herd, std::span<const Mote> moved) {
  const Swarm& swarm = state.swarm;
  const Vec2 gravity = narrow(gravity_);
  for (std::uint32_t number = 0; number < swarm.tiles.size(); ++number) {
    const Tile& tile = swarm.tiles[number];
    if (tile.asleep || !overlap(tile.substances, herd.substances)) continue;
    for (std::uint32_t mote = tile.begin, end = mote + tile.count(); mote < end; ++mote) {
      const Tag tag = swarm.tags[mote];
      const std::uint32_t seat = herd.seat_of(tag);
      if (seat == kNobody) continue;
      Bead& bead = herd.beads[seat];
      Blob& blob = herd.blobs[bead.blob];
      Actor& actor = actors_[bead.blob];
      if (!actor.awake) awake_.push_back(bead.blob);
      actor.awake = true;
      bead.mote = mote;
      bead.tile = number;
      Vec2 velocity{swarm.motes[mote].vx, swarm.motes[mote].vy};
      if (tag.buried()) {
        velocity = bead.velocity;
      } else if (blob.wet > 0) {
        const Vec2 flow{moved[mote].vx, moved[mote].vy};
        velocity = velocity + (flow - gravity - velocity) * static_cast<float>(blob.wet);
      }
      bead.path = velocity + gravity;
      if (velocity == bead.velocity) continue;
      gain(blob, seat - herd.firsts[bead.blob], bead.place, wide(velocity - bead.velocity), actor);
    }
  }
  std::ranges::sort(awake_);
}

void Stepper::enter(const Scene& scene) {
  contacts_.clear();
  Substances known;
  for (const std::uint32_t number : awake_) {
    const Blob& blob = scene.herd.blobs[number];
    Actor& actor = actors_[number];
    actor.inverse_mass = scene.inverse_mass(blob.substance);
    if (!blob.elastic) {
      const double share = 1 / static_cast<double>(blob.members.size());
      actor.piece = contacts_.add(Piece{blob.velocity,
                                        {},
                                        actor.inverse_mass * share,
                                        actor.inverse_mass * blob.inverse_inertia});
      actor.gain = {actor.gain.x * share + gravity_.x, actor.gain.y * share + gravity_.y,
                    actor.gain.turn * blob.inverse_inertia};
    } else if (!known.has(blob.substance)) {
      known = known | blob.substance;
      elasticities_[static_cast<std::size_t>(blob.substance)] =
          Elasticity::of(scene.substance(blob.substance), scene.state.scale, scene.state.def.units);
    }
  }
}

void Stepper::index_beads(const Scene& scene) {
  const Herd& herd = scene.herd;
  Bounds bounds;
  std::size_t count = 0;
  for (const std::uint32_t number : awake_) {
    bounds.include(herd.bounds[number]);
    count += herd.blobs[number].members.size();
  }
  grid_.reset(bounds, 2 * kBeadReach, count, herd.beads.size());
  for (const std::uint32_t number : awake_) {
    const auto end = herd.firsts[number] + herd.blobs[number].members.size();
    for (std::uint32_t seat = herd.firsts[number]; seat < end; ++seat) {
      const Bead& bead = herd.beads[seat];
      if (bead.mote != kNobody) grid_.add(seat, bead.place + wide(bead.path), bead.family);
    }
  }
}

void Stepper::advance(const Scene& scene) {
  const auto each = [&](const auto& rigid, const auto& elastic) {
    for (const std::uint32_t number : awake_) {
      Blob& blob = scene.herd.blobs[number];
      if (blob.elastic) {
        elastic(blob.lattice, elasticities_[static_cast<std::size_t>(blob.substance)]);
      } else {
        rigid(blob, actors_[number], contacts_.pieces[actors_[number].piece]);
      }
    }
  };
  const auto skip = [](auto&&...) {};
  int substeps = static_cast<int>(kLeastSubsteps);
  each(skip, [&](Lattice&, const Elasticity& it) { substeps = std::max(substeps, it.substeps); });
  const double time = 1.0 / substeps;
  for (int substep = 0; substep < substeps; ++substep) {
    each([&](Blob&, Actor& actor, Piece& it) { it.velocity = it.velocity + actor.gain * time; },
         [&](Lattice& it, const Elasticity& how) { it.accelerate(how, gravity_, time); });
    contacts_.solve(time);
    for (Piece& piece : contacts_.pieces) piece.shift = piece.shift + piece.velocity * time;
    each(skip, [&](Lattice& it, const Elasticity&) { it.move(time); });
  }
  contacts_.relax(time);
  each([](Blob& blob, Actor&, Piece& piece) { shift(blob, limited(piece.shift)); },
       [](Lattice& it, const Elasticity& how) { it.calm(how); });
}

void Stepper::run(State& state, Herd& herd, std::span<Mote> moved) {
  gravity_ = wide(state.scale.acceleration(state.def.gravity));
  actors_.resize(herd.blobs.size());
  awake_.clear();
  take_in(state, herd, moved);
  if (awake_.empty()) return;
  const Substances fluids =
      substances_where(state, [](const Substance& it) { return it.form == Form::Fluid; });
  const Scene scene{state, herd, moved, actors_, awake_, contacts_, grid_, fluids};
  enter(scene);
  if (shore_.survey(scene) || !scene.alone()) index_beads(scene);
  collider_.find(scene);
  shore_.find(scene);
  advance(scene);
  collider_.finish(scene);
  shore_.finish(scene);
  barriers_.run(scene);
  for (const std::uint32_t number : awake_) {
    Blob& blob = herd.blobs[number];
    const Actor actor = std::exchange(actors_[number], {});
    blob.wet = std::clamp(std::max(actor.wetness, blob.wet - kDrying), 0.0, 1.0);
    if (blob.elastic) {
      hand_out<true>(scene, number);
    } else {
      blob.velocity = limited(contacts_.pieces[actor.piece].velocity);
      hand_out<false>(scene, number);
    }
  }
}

std::size_t Stepper::bytes() const {
  return bytes_of(actors_, awake_) + contacts_.bytes() + grid_.bytes() + collider_.bytes() +
         shore_.bytes() + barriers_.bytes();
}

}  // namespace virga::liquid
