// From a vector for each field of each corner, to whole vertices one after another. Included once
// for each instruction set, after base/lanes.inl.

struct Corner {
  Real x, y, z, rgba, u, v;
};
using Corners = std::array<Corner, 4>;

constexpr std::size_t kQuadWords = 4 * sizeof(Vertex) / sizeof(float);
constexpr std::size_t kStreamAlignment = 32;

#if HWY_TARGET == HWY_SCALAR

template <bool Streamed>
HWY_INLINE void interleave(const Corners& corners, float* to) {
  static_assert(sizeof corners == 4 * sizeof(Vertex));
  std::memcpy(to, &corners, sizeof corners);
}

#else

/// Within each block of four lanes, the nth result has the nth lane of all four.
HWY_API std::array<Real, 4> transposed(Real a, Real b, Real c, Real d) {
  constexpr hn::Repartition<std::uint64_t, decltype(kReals)> kPairs;
  const auto low_ab = hn::BitCast(kPairs, hn::InterleaveLower(kReals, a.v, b.v));
  const auto low_cd = hn::BitCast(kPairs, hn::InterleaveLower(kReals, c.v, d.v));
  const auto high_ab = hn::BitCast(kPairs, hn::InterleaveUpper(kReals, a.v, b.v));
  const auto high_cd = hn::BitCast(kPairs, hn::InterleaveUpper(kReals, c.v, d.v));
  return {hn::BitCast(kReals, hn::InterleaveLower(kPairs, low_ab, low_cd)),
          hn::BitCast(kReals, hn::InterleaveUpper(kPairs, low_ab, low_cd)),
          hn::BitCast(kReals, hn::InterleaveLower(kPairs, high_ab, high_cd)),
          hn::BitCast(kReals, hn::InterleaveUpper(kPairs, high_ab, high_cd))};
}

template <bool Streamed, class Tag>
HWY_INLINE void put(hn::Vec<Tag> words, Tag tag, float* to) {
  if constexpr (Streamed) {
    hn::Stream(words, tag, to);
  } else {
    hn::StoreU(words, tag, to);
  }
}

/// Two neighbouring pieces of the quad in one block.
template <bool Streamed, std::size_t Block, class Tag = decltype(kReals)>
HWY_INLINE void put_pair(hn::Vec<Tag> a, hn::Vec<Tag> b, float* to) {
  constexpr Tag kWhole;
  constexpr hn::Half<Tag> kHalf;
  if constexpr (hn::MaxLanes(kWhole) == 4) {
    put<Streamed>(a, kWhole, to);
    put<Streamed>(b, kWhole, to + 4);
  } else if constexpr (hn::MaxLanes(kWhole) == 8) {
    put<Streamed>(
        Block == 0 ? hn::ConcatLowerLower(kWhole, b, a) : hn::ConcatUpperUpper(kWhole, b, a),
        kWhole, to);
  } else {
    const auto both = Block % 2 == 0 ? hn::OddEvenBlocks(hn::SwapAdjacentBlocks(b), a)
                                     : hn::OddEvenBlocks(b, hn::SwapAdjacentBlocks(a));
    put<Streamed>(Block < 2 ? hn::LowerHalf(kHalf, both) : hn::UpperHalf(kHalf, both), kHalf, to);
  }
}

using Pieces = std::array<std::array<Real, 4>, 6>;

template <bool Streamed, std::size_t Quad = 0>
HWY_INLINE void put_quads(const Pieces& pieces, float* to) {
  put_pair<Streamed, Quad / 4>(pieces[0][Quad % 4].v, pieces[1][Quad % 4].v, to);
  put_pair<Streamed, Quad / 4>(pieces[2][Quad % 4].v, pieces[3][Quad % 4].v, to + 8);
  put_pair<Streamed, Quad / 4>(pieces[4][Quad % 4].v, pieces[5][Quad % 4].v, to + 16);
  if constexpr (Quad + 1 < kLanes) put_quads<Streamed, Quad + 1>(pieces, to + kQuadWords);
}

/// Stores run in the order of their addresses, as memory that combines writes needs.
template <bool Streamed>
HWY_INLINE void interleave(const Corners& corners, float* to) {
  const auto& [a, b, c, d] = corners;
  const Pieces pieces{transposed(a.x, a.y, a.z, a.rgba), transposed(a.u, a.v, b.x, b.y),
                      transposed(b.z, b.rgba, b.u, b.v), transposed(c.x, c.y, c.z, c.rgba),
                      transposed(c.u, c.v, d.x, d.y),    transposed(d.z, d.rgba, d.u, d.v)};
  put_quads<Streamed>(pieces, to);
}

#endif
