// A stable sort by a float, in linear time and with the same order on every platform.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

#include "base/memory.hpp"

namespace virga {

/// `index` in the low word, under a high word that rises with `key`.
inline std::uint64_t sort_entry(float key, std::uint32_t index) {
  const auto bits = std::bit_cast<std::uint32_t>(key + 0.0f);
  const std::uint32_t flip = (bits >> 31) != 0 ? ~0u : 1u << 31;
  return std::uint64_t{bits ^ flip} << 32 | index;
}

/// Sorts entries that were made in order of their indices.
inline void radix_sort(Array<std::uint64_t>& entries, Array<std::uint64_t>& scratch) {
  constexpr int kBits = 11;
  constexpr std::size_t kBuckets = 1 << kBits;
  if (entries.size() < kBuckets / 8) return std::sort(entries.begin(), entries.end());
  scratch.resize(entries.size());
  for (int shift = 32; shift < 64; shift += kBits) {
    std::array<std::uint32_t, kBuckets> starts{};
    for (const std::uint64_t entry : entries) ++starts[(entry >> shift) % kBuckets];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0u);
    for (const std::uint64_t entry : entries)
      scratch[starts[(entry >> shift) % kBuckets]++] = entry;
    entries.swap(scratch);
  }
}

}  // namespace virga
