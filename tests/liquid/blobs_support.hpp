// What the tests of blobs share.
#pragma once

#include "liquid/state.hpp"
#include "support.hpp"

namespace virga::liquid::test {

inline constexpr float kDegree = std::numbers::pi_v<float> / 180;

/// Fills a shape, as a group of its own.
inline GroupId blob(Liquid& liquid, const Shape& shape, SubstanceId substance, Vec2 velocity = {},
                    float spin = 0) {
  const GroupId group = liquid.add_group();
  must(liquid.fill(shape, {{.substance = substance, .group = group}, velocity, spin}));
  return group;
}

/// Walled and open above, with its floor from the origin along x.
inline Liquid basin(float width, LiquidDef def = {.spacing = kGap}) {
  Liquid liquid = must(Liquid::create(def));
  must(liquid.add_solid(Chain{{{0, 6}, {0, 0}, {width, 0}, {width, 6}}}));
  return liquid;
}

template <class Change>
void redefine(Liquid& liquid, SubstanceId id, const Change& change) {
  Substance substance = liquid.substances()[static_cast<std::size_t>(id)];
  change(substance);
  must(liquid.redefine(id, substance));
}

inline Measure measure(const Liquid& liquid, const Selection& which = {}) {
  return must(liquid.measure(which));
}

inline std::size_t blob_count(const Liquid& liquid) { return liquid.state().blobs.count(); }

inline std::vector<Vec2> places(const Liquid& liquid, const Selection& which = {}) {
  std::vector<Vec2> all;
  for (const ParticleId id : found(liquid, which))
    all.push_back(must(liquid.particle(id)).position);
  return all;
}

/// The most that the distance between two points differs in two lists.
inline float distortion(const std::vector<Vec2>& before, const std::vector<Vec2>& after) {
  if (before.size() != after.size()) return kInfinity;
  float most = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (std::size_t j = 0; j < i; j += 3) {
      most = std::max(most, std::abs(length(before[i] - before[j]) - length(after[i] - after[j])));
    }
  }
  return most;
}

/// Even-odd, for a polygon given by its corners in order.
inline bool encloses(const std::vector<Vec2>& corners, Vec2 p) {
  bool inside = false;
  Vec2 a = corners.back();
  for (const Vec2 b : corners) {
    if ((a.y > p.y) != (b.y > p.y) && (cross(b - a, p - a) > 0) == (b.y > a.y)) inside = !inside;
    a = b;
  }
  return inside;
}

}  // namespace virga::liquid::test
