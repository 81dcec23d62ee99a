// Finds particles, by their place in the roster or in the world.
#pragma once

#include "liquid/solids/plane.hpp"
#include "liquid/state.hpp"

namespace virga::liquid {

/// Sorts arrivals in and drops what is gone, if there is any of either.
void settle(State& state);
/// Settles once searching the arrivals one by one costs more than that. A loop that adds one
/// particle and then searches thus takes about the root of the count for each turn.
void settle_if_worthwhile(State& state);
/// Closes the roster's gaps, and renumbers all that refers to it.
void close_gaps(State& state);

/// The particle at a roster index, which must not be gone. The first call after a sort takes a pass
/// over the tags.
Ref locate(State& state, std::uint32_t index);
/// Tells `locate` of the newest arrival, which is new to the roster too.
void note_arrival(State& state);

void sort_distinct(Array<std::uint32_t>& indices);

/// The substances for which `test(const Substance&)` is true.
template <class Test>
Substances substances_where(const State& state, const Test& test) {
  Substances found;
  for (std::size_t i = 0; i < state.substances.size(); ++i) {
    if (test(state.substances[i])) found = found | static_cast<SubstanceId>(i);
  }
  return found;
}

inline const Substance& substance_of(const State& state, Tag tag) {
  return state.substances[static_cast<std::size_t>(tag.substance())];
}

inline double squared_distance(Point a, Point b) { return dot(a - b, a - b); }

/// Calls `visit(Ref)` for the particles of one tile that are within `bounds`, and for a few more.
template <class Visit>
void each_in_tile(Swarm& swarm, Tile& tile, const Bounds& bounds, const Visit& visit) {
  const Point origin = tile.key.origin();
  const auto bin = [](double at) { return static_cast<int>(std::clamp(2 * at, 0.0, kBins - 1.0)); };
  // Whole cells, since a row is in order only that far.
  const int first_cell = bin(bounds.min.x - origin.x) / 2;
  const auto left = static_cast<float>(first_cell);
  const int last_cell = bin(bounds.max.x - origin.x) / 2;
  const auto right = static_cast<float>(last_cell + 1);
  Mote* const motes = &swarm.motes[tile.begin];
  Tag* const tags = &swarm.tags[tile.begin];
  const auto last = static_cast<std::size_t>(bin(bounds.max.y - origin.y));
  for (auto row = static_cast<std::size_t>(bin(bounds.min.y - origin.y)); row <= last; ++row) {
    Mote* const end = motes + tile.rows[row + 1];
    Mote* mote = std::partition_point(motes + tile.rows[row], end,
                                      [left](const Mote& m) { return m.x < left; });
    for (; mote != end && mote->x < right; ++mote) {
      Tag* const tag = tags + (mote - motes);
      if (!tag->gone()) visit(Ref{origin, mote, tag, &tile});
    }
  }
}

/// Calls `visit(Ref)` for each particle within `reach` of `center`, but not for arrivals.
template <class Visit>
void each_near(Swarm& swarm, Point center, double reach, const Visit& visit) {
  const Bounds bounds = Bounds::around(center, reach);
  swarm.each_tile(bounds, [&](Tile& tile) {
    each_in_tile(swarm, tile, bounds, [&](const Ref& ref) {
      if (squared_distance(ref.position(), center) < reach * reach) visit(ref);
    });
  });
}

/// Calls `visit(Ref)` for each arrival that is not gone.
template <class Visit>
void each_arrival(Swarm& swarm, const Visit& visit) {
  for (auto& [key, mote, tag] : swarm.arrivals) {
    if (!tag.gone()) visit(Ref{key.origin(), &mote, &tag});
  }
}

/// As `each_near`, with the arrivals.
template <class Visit>
void each_around(Swarm& swarm, Point center, double reach, const Visit& visit) {
  each_near(swarm, center, reach, visit);
  each_arrival(swarm, [&](const Ref& ref) {
    if (squared_distance(ref.position(), center) < reach * reach) visit(ref);
  });
}

}  // namespace virga::liquid
