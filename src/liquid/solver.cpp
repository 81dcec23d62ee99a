#include "liquid/solver.hpp"

#include <algorithm>
#include <cmath>

#include "liquid/flow/cohesion.hpp"
#include "liquid/flow/mover.hpp"
#include "liquid/flow/projection.hpp"
#include "liquid/flow/scatter.hpp"
#include "liquid/flow/sleep.hpp"
#include "liquid/flow/stress.hpp"
#include "liquid/state.hpp"

namespace virga::liquid {
namespace {

/// A thread needs about this many particles to pay for its waking.
constexpr std::uint32_t kParticlesPerThread = 4000;
/// How long an island is calm before it sleeps, in seconds.
constexpr double kCalmTime = 1;
/// Stands in for a weaker gravity, in cells a step squared.
constexpr float kLeastFall = 1e-3f;

std::uint32_t count_awake(const Swarm& swarm) {
  std::uint32_t count = 0;
  for (const Tile& tile : swarm.tiles) count += tile.asleep ? 0 : tile.count();
  return count;
}

}  // namespace

Scale scale_for(const LiquidDef& def) {
  // Steps of 1/120 s, or shorter ones where a step's fall would be a large part of a cell.
  constexpr double kMostFall = 0.25;
  constexpr double kMostSteps = 16;
  const double cell = 2.0 * def.spacing;
  const double rate = std::max(120.0, std::sqrt(length(wide(def.gravity)) / (kMostFall * cell)));
  const double steps = std::clamp(std::ceil(def.tick * rate - 0.01), 1.0, kMostSteps);
  return {cell, def.tick / steps, static_cast<int>(steps)};
}

struct Solver::Work {
  void sort(State& state);
  void settle(State& state);
  void flow(State& state, Vec2 gravity, Mover::Plan plan);
  void step(State& state, Vec2 gravity, int number);

  Team team;
  Materials materials;
  Sorter sorter;
  Grid grid;
  Scatter scatter;
  Coupling coupling;
  Projection projection;
  Mover mover;
  Islands islands;
  std::uint32_t awake = 0, iterations = 0;
};

void Solver::Work::sort(State& state) {
  sorter.finish(team, state.swarm);
  for (const Sorter::Dropped& dropped : sorter.dropped()) {
    forget(state, dropped.tag, dropped.position, dropped.crushed ? Cause::Crushed : Cause::Lost);
  }
}

void Solver::Work::settle(State& state) {
  const Swarm& swarm = state.swarm;
  if (!swarm.stale && swarm.arrivals.empty()) return;
  sorter.begin(team, swarm);
  team.each(swarm.tiles.size(), kLeastSharedTiles, [&](std::size_t tile, int worker) {
    if (!swarm.tiles[tile].asleep) sorter.send(swarm, tile, worker);
  });
  sort(state);
}

void Solver::Work::flow(State& state, Vec2 gravity, Mover::Plan plan) {
  sorter.begin(team, state.swarm);
  grid.build(state.swarm, materials, !state.solids.moving().empty());
  if (overlap(grid.present, materials.fluids)) {
    state.blobs.brace(state);
  } else {
    plan.pairs = false;
  }
  const float pace = std::sqrt(std::max(length(gravity), kLeastFall));
  const Step step{team,    state.swarm, state.solids,   materials,    grid,
                  gravity, pace,        sorter.words(), sorter.mail()};
  scatter.run(step);
  coupling.begin(step, scatter.cuts());
  if (grid.tense) find_cohesion(step);
  if (grid.stiff) recall_stress(step);
  iterations += projection.run(step, coupling);
  if (grid.stiff) relax_stress(step, coupling);
  state.solids.plan_step();
  mover.run(step, state, sorter, plan);
  sort(state);
}

void Solver::Work::step(State& state, Vec2 gravity, int number) {
  const int left = state.scale.steps - 1 - number;
  if (left == 0) {
    dig_out(state);
    run_sources(state);
  }
  islands.wake(state.swarm);
  state.solids.begin_step();
  const std::uint32_t moving = count_awake(state.swarm);
  awake = std::max(awake, moving);
  if (moving > 0) {
    flow(state, gravity, {.pairs = left % 2 == 0, .judge = state.def.sleep && number == 0});
  } else {
    grid.clear();
    state.solids.plan_step();
    settle(state);
  }
  state.solids.end_step();
}

Solver::Solver() : work_(make_owned<Work>()) {}
Solver::~Solver() = default;

void Solver::settle(State& state) { work_->settle(state); }

void Solver::tick(State& state) {
  Work& work = *work_;
  Swarm& swarm = state.swarm;
  work.awake = work.iterations = 0;
  const Vec2 gravity = state.scale.acceleration(state.def.gravity);
  work.materials.set(state.substances, state.scale, state.def.units, length(gravity));
  work.settle(state);
  if (state.blobs.stale) state.blobs.prepare(state);
  state.solids.begin_tick(gravity, state.scale.steps);
  for (const Bounds& bounds : state.solids.stirred()) swarm.wake(bounds);
  work.settle(state);
  run_pumps(state);
  work.islands.wake(swarm);
  state.solids.rest_on(swarm);

  const auto threads = static_cast<int>(count_awake(swarm) / kParticlesPerThread);
  work.team.lead(state.def.tasks, threads, [&] {
    for (int number = 0; number < state.scale.steps; ++number) work.step(state, gravity, number);
  });

  state.solids.end_tick();
  run_reactions(state);
  if (state.def.sleep && work.awake > 0) {
    work.settle(state);
    work.islands.lull(swarm, static_cast<std::uint32_t>(kCalmTime / state.def.tick));
  }
}

GridMemory Solver::memory() const { return work_->grid.memory(); }
bool Solver::remember(const GridMemory& memory) { return work_->grid.remember(memory); }
std::uint32_t Solver::awake() const { return work_->awake; }
std::uint32_t Solver::iterations() const { return work_->iterations; }

std::size_t Solver::bytes() const {
  const Work& work = *work_;
  return sizeof work + work.sorter.bytes() + work.grid.bytes() + work.scatter.bytes() +
         work.coupling.bytes() + work.projection.bytes() + work.mover.bytes() +
         work.islands.bytes();
}

}  // namespace virga::liquid
