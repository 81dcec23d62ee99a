// From an array for each field of each corner, to whole vertices one after another. Included once
// for each instruction set, after base/lanes.inl.

/// Sprites that go through one pass after another. A pass's values fit in registers, and all their
/// arrays in the first-level cache.
constexpr std::size_t kChunk = 128;

struct Plane {
  alignas(64) std::array<float, kChunk> lanes;

  [[nodiscard]] HWY_INLINE Real get(std::size_t at) const { return hn::Load(kReals, &lanes[at]); }
  HWY_INLINE void set(std::size_t at, Real x) { hn::Store(x.v, kReals, &lanes[at]); }
};

/// The corners of a chunk.
struct Corners {
  std::array<Plane, 4> x, y, z;
  std::array<Plane, 4> rgba;
  bool shaded = false;  ///< If not, the first colour is that of all four.
  Plane left, right, top, bottom;
  bool mapped = false;  ///< If not, those four are the same for all, and only begun.
};

constexpr std::size_t kQuadWords = 4 * sizeof(Vertex) / sizeof(float);
constexpr std::size_t kStreamAlignment = 16;

#if HWY_TARGET == HWY_SCALAR

constexpr std::size_t kQuadsAtOnce = 1;

template <bool Streamed>
void interleave(const Corners& corners, std::size_t first, std::size_t end, float* to) {
  for (std::size_t at = first; at < end; ++at) {
    for (std::size_t i = 0; i < 4; ++i) {
      const std::size_t cell = corners.mapped ? at : 0;
      for (const float* word :
           {&corners.x[i].lanes[at], &corners.y[i].lanes[at], &corners.z[i].lanes[at],
            &corners.rgba[corners.shaded ? i : 0].lanes[at],
            &(i % 2 == 0 ? corners.left : corners.right).lanes[cell],
            &(i < 2 ? corners.bottom : corners.top).lanes[cell]}) {
        std::memcpy(to++, word, sizeof *to);
      }
    }
  }
}

#else

// Wider vectors would have to be shuffled across their halves, which costs more than it saves.
constexpr std::size_t kQuadsAtOnce = 4;
constexpr hn::CappedTag<float, kQuadsAtOnce> kFour;
constexpr hn::Repartition<std::uint64_t, decltype(kFour)> kPairs;

/// Two fields of two quads: of the first two of four, or the last.
using Pairs = hn::Vec<decltype(kPairs)>;

template <bool Last>
HWY_INLINE Pairs pairs_of(const float* a, const float* b) {
  const auto x = hn::Load(kFour, a), y = hn::Load(kFour, b);
  return hn::BitCast(kPairs,
                     Last ? hn::InterleaveUpper(kFour, x, y) : hn::InterleaveLower(kFour, x, y));
}

template <bool Streamed, bool Second>
HWY_INLINE void put(Pairs a, Pairs b, float* to) {
  const auto words = hn::BitCast(
      kFour, Second ? hn::InterleaveUpper(kPairs, a, b) : hn::InterleaveLower(kPairs, a, b));
  if constexpr (Streamed) {
    hn::Stream(words, kFour, to);
  } else {
    hn::StoreU(words, kFour, to);
  }
  HWY_FENCE;  // Only for the compiler, which would change their order.
}

/// The twelve pairs of words that make a quad, in order.
using Pieces = std::array<Pairs, kQuadWords / 2>;

template <bool Streamed, bool Second>
HWY_INLINE void put_quad(const Pieces& pieces, float* to) {
  HWY_UNROLL(6)
  for (std::size_t i = 0; i < 6; ++i) {
    put<Streamed, Second>(pieces[2 * i], pieces[2 * i + 1], to + 4 * i);
  }
}

template <bool Streamed, bool Last>
HWY_INLINE void put_two(const Corners& corners, std::size_t at, std::size_t shade,
                        const Pairs* places, float* to) {
  Pieces pieces;
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < 4; ++i) {
    pieces[3 * i] = pairs_of<Last>(&corners.x[i].lanes[at], &corners.y[i].lanes[at]);
    pieces[3 * i + 1] = pairs_of<Last>(&corners.z[i].lanes[at], &corners.rgba[i * shade].lanes[at]);
    pieces[3 * i + 2] = places[i];
  }
  put_quad<Streamed, false>(pieces, to);
  put_quad<Streamed, true>(pieces, to + kQuadWords);
}

/// Writes the quads from `first` to `end`, which are multiples of `kQuadsAtOnce`. Stores run in the
/// order of their addresses, as memory that combines writes needs.
template <bool Streamed>
HWY_NOINLINE void interleave(const Corners& corners, std::size_t first, std::size_t end,
                             float* to) {
  const std::size_t shade = corners.shaded ? 1 : 0;
  const bool mapped = corners.mapped;
  std::array<Pairs, 8> places;  // In the texture.
  const auto map = [&](std::size_t at) HWY_ATTR {
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
      const float* u = &(i % 2 == 0 ? corners.left : corners.right).lanes[at];
      const float* v = &(i < 2 ? corners.bottom : corners.top).lanes[at];
      places[i] = pairs_of<false>(u, v);
      places[4 + i] = pairs_of<true>(u, v);
    }
  };
  map(0);
  for (std::size_t at = first; at < end; at += kQuadsAtOnce, to += kQuadsAtOnce * kQuadWords) {
    if (mapped) map(at);
    put_two<Streamed, false>(corners, at, shade, &places[0], to);
    put_two<Streamed, true>(corners, at, shade, &places[4], to + 2 * kQuadWords);
  }
}

#endif
