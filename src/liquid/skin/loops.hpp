// The surface's loops are plain C++ that the compiler vectorises. On x86-64 each is compiled twice,
// and runs with AVX2 where the processor has it. Both give the same bits.
#pragma once

#include "liquid/skin/grid.hpp"

/// Before a loop in which no turn reads what another writes.
#if defined(__clang__)
#define VIRGA_INDEPENDENT
#elif defined(__GNUC__)
#define VIRGA_INDEPENDENT _Pragma("GCC ivdep")
#else
#define VIRGA_INDEPENDENT __pragma(loop(ivdep))
#endif

namespace virga::liquid::skin {

/// Of floats in the widest vector.
inline constexpr int kLanes = 8;

#if defined(__x86_64__) && !defined(__AVX2__) && !defined(_MSC_VER)
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(Work work) {
  work();
}

/// Calls `work()`, with all that it calls in the same source compiled for the widest vectors.
template <class Work>
void vectorised(Work work) {
  __builtin_cpu_supports("avx2") ? with_avx2(work) : work();
}
#else
template <class Work>
void vectorised(Work work) {
  work();
}
#endif

/// The same `count` of nodes in whole tiles, in a form that spares a loop over them its remainder.
inline std::ptrdiff_t in_tiles(std::ptrdiff_t count) { return count & -kSide; }

/// Calls `body(node)` for each node of a patch. No call may read what another writes.
template <class Body>
void each_node(const Patch& patch, int scale, Body body) {
  vectorised([runs = patch.runs(scale), body] {
    const Body own = body;  // No store can then change what it has captured.
    for (const Run run : runs) {
      const std::ptrdiff_t count = in_tiles(run.end - run.begin);
      VIRGA_INDEPENDENT
      for (std::ptrdiff_t i = 0; i < count; ++i) own(run.begin + i);
    }
  });
}

/// Calls `body(left, y, count)` for each row of nodes in some tiles.
template <class Body>
void each_row(const Tiles& tiles, int scale, const Body& body) {
  const int side = kSide * scale;
  for (int y = tiles.bottom * side; y < tiles.top * side; ++y) {
    body(tiles.left * side, y, tiles.columns() * side);
  }
}

/// Calls `body(part, kind)` for each part of a strip whose tiles have the same `kind_of(x, y)`.
template <class KindOf, class Body>
void each_part(const Tiles& strip, const KindOf& kind_of, const Body& body) {
  for (Tiles part = strip; part.left < strip.right; part.left = part.right) {
    const auto kind = kind_of(part.left, part.bottom);
    part.right = part.left + 1;
    while (part.right < strip.right && kind_of(part.right, part.bottom) == kind) ++part.right;
    body(part, kind);
  }
}

}  // namespace virga::liquid::skin
