// All that a liquid holds.
#pragma once

#include <memory>
#include <optional>
#include "base/memory.hpp"

#include "liquid/blobs.hpp"
#include "liquid/particles/clock.hpp"
#include "liquid/particles/directory.hpp"
#include "liquid/particles/groups.hpp"
#include "liquid/particles/journal.hpp"
#include "liquid/particles/plumbing.hpp"
#include "liquid/particles/reactions.hpp"
#include "liquid/particles/views.hpp"
#include "liquid/roster.hpp"
#include "liquid/solids.hpp"
#include "liquid/solver.hpp"
#include "liquid/swarm.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid {

struct State {
  static void* operator new(std::size_t /*bytes*/) { return Hosted<State>().allocate(1); }
  static void operator delete(void* block) {
    Hosted<State>().deallocate(static_cast<State*>(block), 1);
  }

  LiquidDef def;
  Scale scale;
  std::uint64_t ticks = 0;  ///< Finished.
  Array<Substance> substances;
  Roster roster;
  Swarm swarm;
  Solids solids;
  Blobs blobs;
  Solver solver;
  Array<ContactEvent> contacts;
  Journal<RemovalEvent> removals;
  Journal<ReactionEvent> reacted;

  std::optional<Region> bounds;
  Clock clock;
  std::shared_ptr<const Hooks> hooks;
  bool running = false;           ///< Whether `step` or `advance` is under way.
  std::uint64_t next_expiry = 0;  ///< No life ends before the end of this tick.
  Plumbing plumbing;
  Groups groups;
  Reactions reactions;
  Directory directory;
  Views views;
};

/// Checks a definition, and gives it to a new state.
Status define(State& state, const LiquidDef& def);

/// The scale that suits a definition.
Scale scale_for(const LiquidDef& def);

// What a tick asks of the other parts, in this order. The swarm is settled for each.

/// Before the first step.
void run_pumps(State& state);
/// Before the last step, whose sort then takes in what this adds and removes: taps, drains,
/// lifetimes and bounds. It runs even while all the liquid sleeps.
void run_sources(State& state);
/// Before the last step too: moves buried particles towards the open.
void dig_out(State& state);
/// After the last step.
void run_reactions(State& state);

/// Strikes a particle off the roster, with its event. Its mote must be marked gone, or dropped.
void forget(State& state, Tag tag, Point position, Cause cause, DrainId drain = {});

}  // namespace virga::liquid
