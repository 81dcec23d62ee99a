// Hashes that are the same on every platform.
#pragma once

#include <cstdint>
#include <string_view>

namespace virga {

/// Scrambles 64 bits (the finaliser of SplitMix64).
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
  return x ^ (x >> 31);
}

/// Folds `value` into `hash`.
constexpr std::uint64_t hash_with(std::uint64_t hash, std::uint64_t value) {
  return scramble(scramble(hash + 0x9e3779b97f4a7c15u) ^ value);
}

constexpr std::uint64_t hash_with(std::uint64_t hash, std::string_view text) {
  std::uint64_t fnv = 0xcbf29ce484222325u;
  for (const char c : text) fnv = (fnv ^ static_cast<unsigned char>(c)) * 0x100000001b3u;
  return hash_with(hash, fnv);
}

}  // namespace virga
