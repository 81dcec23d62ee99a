#include "particles/track.hpp"

#include <algorithm>
#include <cstring>

namespace virga::particles {

void Track::start_at(Ticks time) { reach(time, {}); }

void Track::reach(Ticks time, std::span<const Table::Listing> runs) {
  time_ = time;
  stretches_.clear();
  for (const Table::Listing& run : runs)
    stretches_.push_back({{run.series, run.serial}, run.place, run.count});
}

void Track::find(Table::Listing& run) const {
  const auto after =
      std::ranges::upper_bound(stretches_, std::pair(run.series, run.serial), {}, &Stretch::start);
  if (after == stretches_.begin()) return;
  const Stretch& stretch = *(after - 1);
  const auto [series, serial] = stretch.start;
  if (series != run.series || run.serial - serial >= stretch.count) return;
  const auto skipped = static_cast<std::uint32_t>(run.serial - serial);
  run.known = std::min(run.count, stretch.count - skipped);
  run.place = stretch.place + skipped;
}

// Runs are in order of birth, so only the last one that is known can have grown.
void make_room(State& state, std::span<const std::uint8_t> words, std::span<Table::Listing> runs) {
  std::size_t end = 0;
  for (Table::Listing& run : runs) {
    if (run.known == 0) run.place = static_cast<std::uint32_t>(end);
    end = run.place + run.count;
  }
  if (std::ranges::all_of(words, [&](std::uint8_t word) { return state[word].size() >= end; }))
    return;

  const std::size_t needed = runs.back().first + runs.back().count;
  for (const std::uint8_t word : words) {
    Array<std::uint32_t>& column = state[word];
    for (const Table::Listing& run : runs) {
      if (run.known == 0) continue;
      std::memmove(&column[run.first], &column[run.place], run.known * sizeof(std::uint32_t));
    }
    // The spare room decides how soon this is done again.
    if (column.size() >= needed + needed / 8) continue;
    column.reserve(needed + needed / 4 + 16);
    column.resize(column.capacity());
  }
  for (Table::Listing& run : runs) run.place = run.first;
}

}  // namespace virga::particles
