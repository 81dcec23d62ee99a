// Taps, drains and pumps.
#pragma once

#include <array>
#include <cstdint>

#include "base/slots.hpp"
#include "liquid/solids/region.hpp"
#include "virga/liquid/particles.hpp"

namespace virga::liquid {

struct State;

struct Tap {
  TapDef def;
  double owed = 0;          ///< The part of a particle that has come due.
  std::uint64_t turns = 0;  ///< Particles that have come due, poured or not.
};

struct Drain {
  DrainDef def;
  Region region;
  std::array<std::uint64_t, kMaxSubstances> taken{};
};

struct Pump {
  PumpDef def;
  Region region;
};

struct Plumbing {
  Slots<Tap, TapId> taps;
  Slots<Drain, DrainId> drains;
  Slots<Pump, PumpId> pumps;

  [[nodiscard]] std::size_t bytes() const;
};

// Each checks a definition, and takes it on if it is good.
Status define(const State& state, Tap& tap, const TapDef& def);
Status define(const State& state, Drain& drain, const DrainDef& def);
Status define(const State& state, Pump& pump, const PumpDef& def);

void run_taps(State& state);
void run_drains(State& state);

}  // namespace virga::liquid
