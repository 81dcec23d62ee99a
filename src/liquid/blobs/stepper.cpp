#include "liquid/blobs/stepper.hpp"

namespace virga::liquid {
namespace {

constexpr int kLeastSubsteps = 2;
/// How fast a member's stress follows what it gains, and the most that it changes in a step, so
/// that a blow is not played again. It fades, since nothing else bounds a pressure inside a blob.
constexpr float kStressRate = 0.2f, kMostStressStep = 0.03f, kStressKept = 0.995f;
/// The part of its speed that a rigid blob loses in a step while it is all but at rest.
constexpr double kRestDamping = 0.02;
/// No place this near its tile's origin, nor such a speed, breaks the speed limit.
constexpr float kSafe = kMaxSpeed - kTile;
/// Elastic blobs are searched for tangles once in this many ticks.
constexpr std::uint64_t kInspection = 4;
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

/// A stack sways for long on its contacts' last errors. This damps a rigid blob that is held, and
/// that moves no faster than it would fall in a step.
Twist steadied(const Blob& blob, Twist velocity, double fall) {
  if (blob.grips.empty()) return velocity;
  const double spread = blob.inverse_inertia > 0 ? 1 / (blob.inverse_inertia * blob.size()) : 0;
  const double squared =
      velocity.x * velocity.x + velocity.y * velocity.y + spread * velocity.turn * velocity.turn;
  if (squared >= fall * fall) return velocity;
  // A speed that dwindled for ever would become a subnormal number, which is slow.
  const auto damped = [](double speed) {
    return std::abs(speed) > 1e-12 ? speed * (1 - kRestDamping) : 0;
  };
  return {damped(velocity.x), damped(velocity.y), damped(velocity.turn)};
}

/// Moves a rigid blob's frame.
void shift(Blob& blob, Twist by) {
  const double half = by.turn / 2 * (1 + by.turn * by.turn / 12);
  blob.frame = {blob.frame.position + Point{by.x, by.y},
                unit(rotate(blob.frame.turn, {1 - half * half, 2 * half}))};
}

/// Calls `visit(tile, mote, seat)` for each awake particle that is in a blob.
template <class Visit>
void each_seated(const Swarm& swarm, const Herd& herd, const Visit& visit) {
  for (std::uint32_t number = 0; number < swarm.tiles.size(); ++number) {
    const Tile& tile = swarm.tiles[number];
    if (tile.asleep || !overlap(tile.substances, herd.substances)) continue;
    for (std::uint32_t mote = tile.begin, end = mote + tile.count(); mote < end; ++mote) {
      const std::uint32_t seat = herd.seat_of(swarm.tags[mote]);
      if (seat != kNobody) visit(number, mote, seat);
    }
  }
}

/// Puts a blob's particles where it now has them. `motion(member)` gives a place and a velocity.
template <class Motion>
void hand_out(const Scene& scene, std::uint32_t number, const Motion& motion) {
  const Blob& blob = scene.herd.blobs[number];
  const Tile* const tiles = scene.state.swarm.tiles.data();
  const Mote* const starts = scene.state.swarm.motes.data();
  Mote* const moved = scene.moved.data();
  Bead* const beads = &scene.herd.beads[scene.herd.firsts[number]];
  for (std::uint32_t member = 0, count = blob.size(); member < count; ++member) {
    Bead& bead = beads[member];
    auto [place, velocity] = motion(member);
    const Vec2 speed = narrow(velocity);
    bead.place = place;
    bead.velocity = speed;
    const std::uint32_t mote = std::exchange(bead.mote, kNobody);
    if (mote == kNobody) {
      bead.path = speed;
      continue;
    }
    const Vec2 end = narrow(place - tiles[bead.tile].key.origin());
    moved[mote] = {end.x, end.y, speed.x, speed.y};
    if (dot(end, end) + dot(speed, speed) < kSafe * kSafe) continue;
    send(starts[mote], wide(end), moved[mote]);
    set_velocity(velocity, moved[mote]);
  }
  Bounds bounds;
  for (const std::uint32_t member : blob.skin.members) bounds.include(beads[member].place);
  scene.herd.bounds[number] = bounds;
}

void hand_out(const Scene& scene, std::uint32_t number) {
  const Blob& blob = scene.herd.blobs[number];
  if (blob.elastic) {
    return hand_out(scene, number, [&](std::uint32_t member) {
      return std::pair(blob.place(member), blob.velocity_of(member));
    });
  }
  // The copies stay in registers.
  hand_out(scene, number,
           [frame = blob.frame, middle = blob.middle, velocity = blob.velocity,
            members = blob.members.data()](std::uint32_t member) {
             const Point arm = rotate(frame.turn, members[member].rest - middle);
             return std::pair(frame.position + arm, velocity.at(arm));
           });
}

/// Whether some of a blob's skin lies under another part of it.
bool overlaps_itself(const Scene& scene, std::uint32_t number) {
  return std::ranges::any_of(scene.herd.blobs[number].skin.members, [&](std::uint32_t member) {
    const std::uint32_t bead = scene.herd.firsts[number] + member;
    if (scene.herd.beads[bead].mote == kNobody) return false;
    const Point place = scene.expected(bead);
    bool found = false;
    scene.cores.each_at(place, kNobody, [&](std::uint32_t other) {
      found = found || (scene.herd.beads[other].blob == number && scene.far_at_rest(bead, other) &&
                        squared_distance(scene.expected(other), place) < kBeadRadius * kBeadRadius);
    });
    return found;
  });
}

/// Follows what each member has gained in this step beyond what was expected of it.
void note_stress(Blob& blob, const Bead* beads) {
  const auto follow = [](float stress, float gained) {
    return stress * kStressKept +
           std::clamp(kStressRate * (gained - stress), -kMostStressStep, kMostStressStep);
  };
  for (Member& member : blob.members) {
    const Vec2 gained = beads->velocity - beads->path;
    ++beads;
    member.stress = blob.wet > 0
                        ? Vec2{follow(member.stress.x, gained.x), follow(member.stress.y, gained.y)}
                        : Vec2{};
  }
}

}  // namespace

void Stepper::brace(Swarm& swarm, const Herd& herd) {
  braced_ = true;
  each_seated(swarm, herd, [&](std::uint32_t /*tile*/, std::uint32_t mote, std::uint32_t seat) {
    const std::uint32_t blob = herd.beads[seat].blob;
    const Vec2 stress = herd.blobs[blob].members[seat - herd.firsts[blob]].stress;
    swarm.motes[mote].vx += stress.x;
    swarm.motes[mote].vy += stress.y;
  });
}

void Stepper::take_in(State& state, Herd& herd, std::span<const Mote> moved) {
  const Swarm& swarm = state.swarm;
  const Vec2 gravity = narrow(gravity_);
  const bool braced = std::exchange(braced_, false);
  each_seated(swarm, herd, [&](std::uint32_t tile, std::uint32_t mote, std::uint32_t seat) {
    Bead& bead = herd.beads[seat];
    Blob& blob = herd.blobs[bead.blob];
    Actor& actor = actors_[bead.blob];
    if (!actor.awake) awake_.push_back(bead.blob);
    actor.awake = true;
    bead.mote = mote;
    bead.tile = tile;
    Vec2 velocity{swarm.motes[mote].vx, swarm.motes[mote].vy};
    if (swarm.tags[mote].buried()) {
      velocity = bead.velocity;
    } else if (braced && blob.wet > 0) {
      const Vec2 pressure = Vec2{moved[mote].vx, moved[mote].vy} - gravity - velocity;
      velocity = velocity - blob.members[seat - herd.firsts[bead.blob]].stress +
                 pressure * static_cast<float>(blob.wet);
    }
    bead.path = velocity + gravity;
    if (velocity == bead.velocity) return;
    gain(blob, seat - herd.firsts[bead.blob], bead.place, wide(velocity - bead.velocity), actor);
  });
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

void Stepper::index_beads(const Scene& scene, bool company) {
  const Herd& herd = scene.herd;
  Bounds bounds;
  std::size_t count = 0;
  for (const std::uint32_t number : awake_) {
    bounds.include(herd.bounds[number]);
    count += herd.blobs[number].members.size();
  }
  skins_.reset(bounds, 2 * kBeadReach, count, herd.beads.size());
  if (!company) return;
  cores_.reset(bounds, 2 * kBeadReach, count, herd.beads.size());
  for (const std::uint32_t number : awake_) {
    for (const std::uint32_t member : herd.blobs[number].skin.core) {
      const std::uint32_t seat = herd.firsts[number] + member;
      if (herd.beads[seat].mote != kNobody) cores_.add(seat, scene.expected(seat), number);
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
  int substeps = kLeastSubsteps;
  each(skip, [&](Lattice&, const Elasticity& it) { substeps = std::max(substeps, it.substeps); });
  const double time = 1.0 / substeps;
  for (int substep = 0; substep < substeps; ++substep) {
    each([&](Blob&, Actor& actor, Piece& it) { it.velocity = it.velocity + actor.gain * time; },
         [&](Lattice& it, const Elasticity& how) { it.accelerate(how, gravity_, time); });
    contacts_.solve(time);
    for (Piece& piece : contacts_.pieces) piece.shift = piece.shift + piece.velocity * time;
    each(skip, [&](Lattice& it, const Elasticity&) { it.move(time); });
  }
  contacts_.separate();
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
  const Scene scene{state, herd, moved, actors_, awake_, contacts_, skins_, cores_, fluids};
  enter(scene);
  const bool inspecting = state.ticks % kInspection == 0;
  const bool company =
      shore_.survey(scene) || awake_.size() > 1 || (inspecting && herd.blobs[awake_[0]].elastic);
  if (company || herd.blobs[awake_[0]].elastic) index_beads(scene, company);
  collider_.find(scene, company);
  shore_.find(scene);
  for (const std::uint32_t number : awake_) {
    Blob& blob = herd.blobs[number];
    if (inspecting && blob.elastic) blob.lattice.inspect(overlaps_itself(scene, number));
  }
  advance(scene);
  collider_.finish(scene);
  shore_.finish(scene);
  barriers_.run(scene);
  for (const std::uint32_t number : awake_) {
    Blob& blob = herd.blobs[number];
    const Actor actor = std::exchange(actors_[number], {});
    if (!blob.elastic)
      blob.velocity =
          steadied(blob, limited(contacts_.pieces[actor.piece].velocity), length(gravity_));
    hand_out(scene, number);
    const double was =
        std::exchange(blob.wet, std::clamp(std::max(actor.wetness, blob.wet - kDrying), 0.0, 1.0));
    if (was > 0) note_stress(blob, &herd.beads[herd.firsts[number]]);
  }
}

std::size_t Stepper::bytes() const {
  return bytes_of(actors_, awake_) + contacts_.bytes() + skins_.bytes() + cores_.bytes() +
         collider_.bytes() + shore_.bytes() + barriers_.bytes();
}

}  // namespace virga::liquid
