// The part of a run's row that says who is born, and when.
#pragma once

#include <array>
#include <cstdint>

#include "particles/run.hpp"
#include "particles/table.hpp"

namespace virga::particles {

/// What stays the same in the rows of a run, from frame to frame.
struct RunWords {
  std::uint32_t salt = 0, interval = 0, stratum_width = 0;
  std::array<std::uint32_t, 4> tint{};
  std::uint32_t needs = 0;
  /// Birth times are counted from the start of a block of so many, which stays the same for a
  /// particle's whole life, and is short enough for a float.
  std::uint32_t block = 1;

  static RunWords of(const Run& run, std::uint64_t salt, Color tint);
};

/// A run's births from `first` to `end`, all in the block that starts with birth `block`.
struct BirthRange {
  std::uint64_t first = 0, end = 0, block = 0;
};

/// Calls `visit` with each block's share of the births from `first` to `end`, for at most `room`.
template <class Visit>
void each_block(const RunWords& words, std::uint64_t first, std::uint64_t end, std::uint32_t room,
                const Visit& visit) {
  end = std::min(end, first + room);
  if (first >= end) return;
  for (std::uint64_t block = first - first % words.block; first < end;
       first = block += words.block) {
    visit(BirthRange{first, std::min(end, block + words.block), block});
  }
}

/// Adds a run to the table, and returns its row. The caller fills in where its histories are, and
/// counts its candidates.
std::uint32_t* add_births(Table& table, std::uint32_t row_words, const Run& run,
                          const RunWords& words, const BirthRange& births, Ticks now);

/// Tells a run that the turn row of the leg at any address is at `factor` times that, plus
/// `offset`.
inline void point_to_turns(Table::Listing& listing, std::uint32_t* row, std::uint32_t factor,
                           std::uint32_t offset) {
  listing.needs |= kTurns;
  row[run_row::kTurnFactor] = factor;
  row[run_row::kTurnOffset] = offset;
}

}  // namespace virga::particles
