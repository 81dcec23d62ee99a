#include "particles/births.hpp"

#include <cstring>

#include "base/hash.hpp"
#include "particles/quota.hpp"

namespace virga::particles {
namespace {

/// Returns the pairs of lives that it has taken off `youngest`.
std::uint64_t write_pool(const Run& run, Ticks now, double& youngest, std::uint32_t* row) {
  const Pool& pool = run.pool;
  const double pair = 2 * pool.mean();
  // Enough equal lives for the slots' phases to spread over a whole pair.
  const double first_lives =
      pool.span == 0 ? 1 : std::clamp(std::round(pair / std::abs(pool.span)), 1.0, 32.0);
  const double pairs = std::max(0.0, std::floor((youngest - first_lives * run.life) / pair - 0.01));
  youngest -= pairs * pair;
  row[run_row::kSlots] = pool.slots;
  row[run_row::kShortest] = real_word(pool.shortest);
  row[run_row::kSpan] = real_word(pool.span);
  row[run_row::kFirstLives] = real_word(first_lives);
  // A life that would begin at the very moment of closing does not.
  row[run_row::kClosedAge] =
      real_word(pool.closed > now ? -1 : to_seconds(now - pool.closed) + 1e-5 * run.life);
  row[run_row::kPairsDone] = low_word(static_cast<std::uint64_t>(pairs));
  return static_cast<std::uint64_t>(pairs);
}

}  // namespace

RunWords RunWords::of(const Run& run, std::uint64_t salt, Color tint) {
  const double block = run.is_pool() || run.rate == 0
                           ? kMaxCandidates
                           : std::min(std::ceil(std::max(16.0, run.life) * run.rate), 0x1p24);
  return {.salt = low_word(scramble(salt + (run.id >> kSeriesBits))),
          .interval = real_word(run.interval()),
          .stratum_width = real_word(1.0 / run.strata),
          .tint = {real_word(tint.r), real_word(tint.g), real_word(tint.b), real_word(tint.a)},
          .needs = static_cast<std::uint32_t>((run.is_pool() || run.strata > 1 ? kRationed : 0) |
                                              (tint != Color{} ? kTinted : 0)),
          .block = static_cast<std::uint32_t>(block)};
}

std::uint32_t* add_births(Table& table, std::uint32_t row_words, const Run& run,
                          const RunWords& words, const BirthRange& births, Ticks now) {
  const auto [first, end, block] = births;
  const std::uint32_t number = table.candidates, count = low_word(end - first);
  std::uint64_t least_id = run.id + first;
  double youngest = run.age_of(end - 1, now);
  std::uint32_t* row = table.next_row(row_words);
  row[run_row::kNotFirst] = ~number;
  row[run_row::kLast] = number + count - 1;
  row[run_row::kIdOffset] = low_word(least_id) - number;
  row[run_row::kSalt] = words.salt;
  row[run_row::kThenOffset] = low_word(first - block) - number;
  row[run_row::kInterval] = words.interval;
  if (run.is_pool()) least_id += 2 * write_pool(run, now, youngest, row) * run.pool.slots;
  row[run_row::kStrataMask] = run.strata - 1;
  row[run_row::kStratumWidth] = words.stratum_width;
  row[run_row::kYoungest] = real_word(youngest);
  std::memcpy(row + run_row::kTint, words.tint.data(), sizeof words.tint);
  Table::Listing& listing = table.runs.emplace_back();
  listing.first = number;
  listing.count = count;
  listing.needs = words.needs;
  listing.least_id = least_id;
  listing.serial = run.serial + first;
  listing.source = low_word(table.sources.size());
  return row;
}

}  // namespace virga::particles
