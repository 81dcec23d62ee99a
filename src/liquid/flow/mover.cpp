#include "liquid/flow/mover.hpp"

#include <algorithm>
#include <utility>

#include "liquid/flow/gather.hpp"
#include "liquid/flow/sleep.hpp"
#include "liquid/state.hpp"

namespace virga::liquid {

namespace {

/// A particle that only rests on a solid meets it at the speed that gravity gives in a step or two.
bool resting(const Step& step, const Hit& hit) {
  return hit.speed < 4 * length(step.gravity) + 0.01f;
}

}  // namespace

void Mover::collide(const Step& step, Tile& tile, Mote* moved, float path, Sorter& sorter,
                    Plan plan, int worker) {
  Scratch& scratch = scratch_[worker];
  const auto index = static_cast<std::size_t>(&tile - step.swarm.tiles.data());
  sweep_tile(step, tile, path, moved, scratch.sweeper);
  if (plan.judge) judge_calm(step, moved, tile);
  // Other threads may be reading the swarm's own tags.
  const Tag* tags = &step.swarm.tags[tile.begin];
  for (const Hit& hit : scratch.sweeper.hits) {
    hits_.add(index, worker, hit);
    if (hit.kind == Hit::Kind::Touched) continue;
    if (tags == &step.swarm.tags[tile.begin]) {
      scratch.tags.resize(tile.count());
      std::copy_n(tags, tile.count(), scratch.tags.data());
      tags = scratch.tags.data();
    }
    scratch.tags[hit.mote - tile.begin].bits |=
        hit.kind == Hit::Kind::Buried ? Tag::kBuried : Tag::kGone;
  }
  sorter.send(step.swarm, index, moved, tags, worker);
}

void Mover::recolor(const Step& step, State& state) const {
  for (const Tile& tile : step.swarm.tiles) {
    if (tile.asleep || !overlap(tile.substances, step.materials.mixers)) continue;
    for (std::uint32_t mote = tile.begin; mote < tile.begin + tile.count(); ++mote) {
      state.roster.colors[step.swarm.tags[mote].index()] = new_colors_[mote];
    }
  }
}

void Mover::report(const Step& step, State& state) const {
  const Scale& scale = state.scale;
  hits_.each([&](const Hit& hit) {
    const Tag tag = step.swarm.tags[hit.mote];
    if (hit.kind == Hit::Kind::Crushed) forget(state, tag, hit.point, Cause::Crushed);
    if (!hit.report || resting(step, hit)) return;
    state.contacts.push_back({state.roster.ids[tag.index()], tag.substance(),
                              step.solids.solid_id(hit.solid), scale.host_place(hit.point),
                              hit.normal, scale.host_velocity({hit.speed, 0}).x});
  });
}

void Mover::strike_bodies(const Step& step) {
  Array<Body>& bodies = step.solids.bodies;
  blows_.resize(bodies.size());
  hits_.each([&](const Hit& hit) {
    const Body& body = bodies[hit.body];
    if (!body.dynamic()) return;
    // A film of single drops stands for one far thinner than a spacing, or a wet raft would sink.
    const SubstanceId substance = step.swarm.tags[hit.mote].substance();
    if (resting(step, hit) && step.materials.fluids.has(substance)) return;
    Blow& blow = blows_[hit.body];
    if (blow.mass == 0) struck_.push_back(hit.body);
    const double mass = kParticleArea * step.materials.density[static_cast<std::size_t>(substance)];
    const Point arm = hit.point - body.next.to_world(body.center);
    const double lever = cross(arm, wide(hit.normal));
    blow.impulse = blow.impulse - Twist::acting(wide(hit.change) * mass, arm);
    blow.mass += mass;
    blow.inertia += mass * lever * lever;
  });
  for (const std::uint32_t index : struck_) {
    Body& body = bodies[index];
    const Blow blow = std::exchange(blows_[index], {});
    // The particles were stopped as by a wall, but can bring a body to their speed and no further.
    const double give = (body.mass > 0 ? blow.mass / body.mass : 0) +
                        (body.inertia > 0 ? blow.inertia / body.inertia : 0);
    body.take(blow.impulse * (1 / (1 + give)));
    body.wetted = true;
  }
  struck_.clear();
}

void Mover::run(const Step& step, State& state, Sorter& sorter, Plan plan) {
  Array<Tile>& tiles = state.swarm.tiles;
  scratch_.reserve(step.team);
  hits_.reset(step.team, tiles.size());
  const bool mixes = plan.pairs && overlap(step.grid.present, step.materials.mixers);
  if (mixes) new_colors_.resize(step.swarm.motes.size());
  if (plan.pairs) find_neighbours(tiles, neighbours_);
  const Society society{state.roster.colors, state.roster.groups, new_colors_.data(), state.ticks};

  // Blobs span tiles, so with them the work stops halfway.
  const bool blobs = state.blobs.any();
  const std::span<Mote> waiting = sorter.motes();
  // One thread alone works where the motes will wait, and puts back what it overruns.
  const bool in_place = step.team.size() == 1;
  const auto each_awake = [&](const auto& work) {
    step.team.each(tiles.size(), kLeastSharedTiles, [&](std::size_t index, int worker) {
      Tile& tile = tiles[index];
      if (tile.asleep) return;
      if (!in_place) scratch_[worker].moved.resize(tile.count());
      work(tile, index, in_place ? &waiting[tile.begin] : scratch_[worker].moved.data(), worker);
    });
  };
  each_awake([&](Tile& tile, std::size_t index, Mote* moved, int worker) {
    const Nudges nudges =
        plan.pairs ? meet_pairs(step, society, neighbours_[index], scratch_[worker].crowd)
                   : Nudges{};
    std::array<Mote, kTile> beyond;
    std::copy_n(moved + tile.count(), kTile, beyond.begin());
    const float path = gather_tile(step, index, nudges, moved);
    std::ranges::copy(beyond, moved + tile.count());
    if (!blobs) return collide(step, tile, moved, path, sorter, plan, worker);
    if (!in_place) std::copy_n(moved, tile.count(), &waiting[tile.begin]);
  });
  if (blobs) {
    state.blobs.constrain(state, waiting);
    each_awake([&](Tile& tile, std::size_t /*index*/, Mote* moved, int worker) {
      if (!in_place) std::copy_n(&waiting[tile.begin], tile.count(), moved);
      collide(step, tile, moved, longest_path(step, tile, moved), sorter, plan, worker);
    });
  }
  if (mixes) recolor(step, state);
  report(step, state);
  strike_bodies(step);
}

}  // namespace virga::liquid
