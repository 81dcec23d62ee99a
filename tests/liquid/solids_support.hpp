// What the tests of shapes, solids and masks share.
#pragma once

#include <functional>

#include "liquid/archive.hpp"
#include "liquid/state.hpp"
#include "support.hpp"

namespace virga::liquid::test {

/// A cell is one unit.
inline Liquid coarse(Vec2 gravity = {}) {
  return must(Liquid::create({.spacing = 0.5f, .gravity = gravity}));
}

inline bool covers(const Liquid& liquid, Vec2 p, SubstanceId substance = SubstanceId::Water) {
  return liquid.state().solids.covers(liquid.state().scale.place(p), substance);
}

inline std::vector<Segment> outline_of(const Liquid& liquid, SolidId solid) {
  std::vector<Vec2> ends;
  EXPECT_TRUE(liquid.outline(solid, ends));
  std::vector<Segment> edges;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    edges.push_back({wide(ends[i]), wide(ends[i + 1])});
  }
  return edges;
}

/// Above 0 if the inside is on the left.
inline double area_within(std::span<const Segment> edges) {
  double twice = 0;
  for (const Segment& edge : edges) twice += cross(edge.a - edges[0].a, edge.b - edges[0].a);
  return twice / 2;
}

/// Whether as many edges start at each point as end there, to the bit.
inline bool closed(std::span<const Segment> edges) {
  std::vector<std::pair<double, double>> starts, ends;
  for (const Segment& edge : edges) {
    starts.emplace_back(edge.a.x, edge.a.y);
    ends.emplace_back(edge.b.x, edge.b.y);
  }
  std::ranges::sort(starts);
  std::ranges::sort(ends);
  return starts == ends;
}

/// By angles, which the library does not use.
inline bool wound_round(std::span<const Segment> edges, Point p) {
  double angle = 0;
  for (const Segment& edge : edges) {
    angle += std::atan2(cross(edge.a - p, edge.b - p), dot(edge.a - p, edge.b - p));
  }
  return std::abs(angle) > 3;
}

/// A tick of the solids alone. `press` stands for the pressure solve, and `sweep` for what follows.
inline void tick_solids(
    Liquid& liquid, const std::function<void()>& press = [] {},
    const std::function<void()>& sweep = [] {}) {
  State& state = liquid.state();
  state.solids.begin_tick(state.scale.acceleration(state.def.gravity), state.scale.steps);
  state.solids.rest_on(state.swarm);
  for (int step = 0; step < state.scale.steps; ++step) {
    state.solids.begin_step();
    press();
    state.solids.plan_step();
    sweep();
    state.solids.end_step();
  }
  state.solids.end_tick();
}

inline std::string saved(const Solids& solids) {
  Writer writer;
  writer(solids);
  return writer.bytes;
}

}  // namespace virga::liquid::test
