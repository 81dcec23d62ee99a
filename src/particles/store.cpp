#include "particles/store.hpp"

#include <algorithm>
#include <cstring>

namespace virga::particles {

void Store::find(Table::Listing& run) const {
  const auto after = std::ranges::upper_bound(stretches_, run.serial, {}, &Stretch::serial);
  if (after == stretches_.begin()) return;
  const Stretch& stretch = *(after - 1);
  if (run.serial - stretch.serial >= stretch.count) return;
  const auto skipped = static_cast<std::uint32_t>(run.serial - stretch.serial);
  run.known = std::min(run.count, stretch.count - skipped);
  run.place = stretch.place + skipped;
}

void Store::lend(Table& table, std::size_t first) const {
  for (Table::Listing& run : std::span(table.runs).subspan(first)) {
    run.state = static_cast<std::uint32_t>(table.states.size());
  }
  table.states.push_back(state_);
}

// Runs are in order of birth, so only the last one that is known can have grown.
State& Store::admit(std::span<Table::Listing> runs, std::span<const std::uint8_t> words) {
  std::size_t end = 0;
  for (Table::Listing& run : runs) {
    if (run.known == 0) run.place = static_cast<std::uint32_t>(end);
    end = run.place + run.count;
  }
  if (!state_) state_ = std::make_shared<State>();
  const auto is_short = [&](std::uint8_t word) { return (*state_)[word].size() < end; };
  if (std::ranges::any_of(words, is_short)) pack(runs, words);
  stretches_.clear();
  for (const Table::Listing& run : runs) stretches_.push_back({run.serial, run.place, run.count});
  return *state_;
}

void Store::pack(std::span<Table::Listing> runs, std::span<const std::uint8_t> words) {
  const std::size_t needed = runs.back().first + runs.back().count;
  for (const std::uint8_t word : words) {
    std::vector<std::uint32_t>& column = (*state_)[word];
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
