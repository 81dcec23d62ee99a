#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

/// Marks a hint that counts arrivals rather than motes.
constexpr std::uint32_t kArrival = 1u << 31;

/// The particle that its hint leads to, if that is still the one. Hints are never told of a sort.
std::optional<Ref> follow(State& state, std::uint32_t index) {
  Swarm& swarm = state.swarm;
  const Directory& directory = state.directory;
  if (index >= directory.hints.size()) return std::nullopt;
  const std::uint32_t hint = directory.hints[index];
  Ref ref;
  if (hint >= kArrival) {
    if (hint - kArrival >= swarm.arrivals.size()) return std::nullopt;
    Arrival& arrival = swarm.arrivals[hint - kArrival];
    ref = {arrival.key.origin(), &arrival.mote, &arrival.tag};
  } else {
    if (hint / Directory::kPage >= directory.pages.size()) return std::nullopt;
    auto run = directory.runs.begin() + directory.pages[hint / Directory::kPage];
    while (run + 1 != directory.runs.end() && run[1].begin <= hint) ++run;
    if (run->tile >= swarm.tiles.size()) return std::nullopt;
    Tile& tile = swarm.tiles[run->tile];
    if (hint - tile.begin >= tile.count()) return std::nullopt;
    ref = swarm.at(tile, hint);
  }
  if (ref.tag->gone() || ref.tag->index() != index) return std::nullopt;
  return ref;
}

void list_runs(const Swarm& swarm, Directory& directory) {
  directory.runs.clear();
  directory.pages.clear();
  for (std::uint32_t i = 0; i < swarm.tiles.size(); ++i) {
    directory.runs.push_back({swarm.tiles[i].begin, i});
  }
  std::ranges::sort(directory.runs, {}, &Directory::Run::begin);
  for (std::uint32_t i = 0; i < directory.runs.size(); ++i) {
    const Tile& tile = swarm.tiles[directory.runs[i].tile];
    directory.pages.resize((tile.begin + tile.count() - 1) / Directory::kPage + 1, i);
  }
}

void write_hints(State& state) {
  const Swarm& swarm = state.swarm;
  Directory& directory = state.directory;
  make_room(directory.hints, state.roster.size());
  directory.hints.resize(state.roster.size());
  std::uint32_t* const hints = directory.hints.data();
  for (const Tile& tile : swarm.tiles) {
    const Tag* const tags = swarm.tags.data();
    for (std::uint32_t i = tile.begin, end = i + tile.count(); i < end; ++i) {
      if (!tags[i].gone()) hints[tags[i].index()] = i;
    }
  }
  list_runs(swarm, directory);
  for (std::uint32_t i = 0; i < swarm.arrivals.size(); ++i) {
    if (!swarm.arrivals[i].tag.gone()) hints[swarm.arrivals[i].tag.index()] = kArrival + i;
  }
}

}  // namespace

void settle(State& state) {
  if (state.swarm.stale || !state.swarm.arrivals.empty()) state.solver.settle(state);
}

void settle_if_worthwhile(State& state) {
  const std::uint64_t waiting = state.swarm.arrivals.size();
  if (waiting * waiting > 4 * std::uint64_t{state.roster.count()} + 4096) settle(state);
}

void close_gaps(State& state) {
  if (!state.roster.has_gaps()) return;
  // Renumbering spoils the hints, so it may as well have their memory.
  state.roster.close_gaps(state.directory.hints);
  const std::uint32_t* const to = state.directory.hints.data();
  const auto renumber = [to](Tag& tag) {
    if (!tag.gone()) tag.bits = (tag.bits & ~Tag::kIndex) | to[tag.index()];
  };
  for (const Tile& tile : state.swarm.tiles) {
    std::ranges::for_each(std::span(&state.swarm.tags[tile.begin], tile.count()), renumber);
  }
  for (Arrival& arrival : state.swarm.arrivals) renumber(arrival.tag);
  state.blobs.renumber(state.directory.hints);
  state.directory.hints.clear();
  state.groups.renumbered();
}

Ref locate(State& state, std::uint32_t index) {
  if (const auto ref = follow(state, index)) return *ref;
  write_hints(state);
  return *follow(state, index);
}

void note_arrival(State& state) {
  Array<std::uint32_t>& hints = state.directory.hints;
  const Array<Arrival>& arrivals = state.swarm.arrivals;
  if (hints.empty() || hints.size() != arrivals.back().tag.index()) return;
  make_room(hints, hints.size() + 1);
  hints.push_back(kArrival + static_cast<std::uint32_t>(arrivals.size() - 1));
}

void sort_distinct(Array<std::uint32_t>& indices) {
  if (!std::ranges::is_sorted(indices)) std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

}  // namespace virga::liquid
