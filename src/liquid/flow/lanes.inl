// The SIMD vocabulary of the liquid's kernels. Included once for each instruction set, inside its
// namespace. Whatever the vector width, sums are taken over `kGroup` fixed lanes.

constexpr std::size_t kGroup = kTile;

#include "base/lanes.inl"

constexpr int kWidth = static_cast<int>(kLanes);

HWY_API Real load(const float* from) { return hn::LoadU(kReals, from); }
HWY_API Word load(const std::uint32_t* from) { return hn::LoadU(kWords, from); }
HWY_API Word load(const Tag* from) { return load(&from->bits); }
/// Zeros, from a plane that is null.
HWY_API Real load_if(const float* plane, std::ptrdiff_t at) {
  return plane != nullptr ? load(plane + at) : 0.0f;
}
HWY_API void store(Real x, float* to) { hn::StoreU(x.v, kReals, to); }
HWY_API void store(Word x, std::uint32_t* to) { hn::StoreU(x.v, kWords, to); }

HWY_API Real operator-(Real a) { return hn::Neg(a.v); }
HWY_API void operator+=(Real& a, Real b) { a = a + b; }
HWY_API void operator-=(Real& a, Real b) { a = a - b; }
HWY_API Real sqrt(Real x) { return hn::Sqrt(x.v); }
HWY_API Real clamp(Real x, Real low, Real high) { return min(max(x, low), high); }
/// `x` where the test holds, and 0 elsewhere.
HWY_API Real only(Test test, Real x) { return hn::IfThenElseZero(test, x.v); }
HWY_API Word only(Test test, Word x) {
  return hn::IfThenElseZero(hn::RebindMask(kWords, test), x.v);
}
HWY_API Word pick(Test first, Word a, Word b) {
  return hn::IfThenElse(hn::RebindMask(kWords, first), a.v, b.v);
}

HWY_API Test operator>(Real a, Real b) { return b < a; }
HWY_API Test same(Word a, Word b) { return hn::RebindMask(kReals, hn::Eq(a.v, b.v)); }
HWY_API Test both(Test a, Test b) { return hn::And(a, b); }
HWY_API Test either(Test a, Test b) { return hn::Or(a, b); }
HWY_API Test differ(Test a, Test b) { return hn::Xor(a, b); }
HWY_API Test unless(Test no, Test a) { return hn::AndNot(no, a); }
HWY_API Real unless(Test no, Real x) { return hn::IfThenZeroElse(no, x.v); }
HWY_API Test clear(Word x, Word bits) { return same(x & bits, 0u); }

// Highway 1.0 predates WebAssembly's instructions for these.
#if HWY_TARGET == HWY_WASM
HWY_API bool any(Test test) { return wasm_v128_any_true(test.raw); }
HWY_API std::uint32_t bits_of(Test test) { return wasm_i32x4_bitmask(test.raw); }
HWY_API int count_of(Test test) { return std::popcount(bits_of(test)); }
#else
HWY_API bool any(Test test) { return !hn::AllFalse(kReals, test); }
HWY_API int count_of(Test test) { return static_cast<int>(hn::CountTrue(kReals, test)); }
/// A bit for each lane, the first lowest.
HWY_API std::uint32_t bits_of(Test test) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(kReals, test, bytes);
  return kLanes > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}
#endif

/// The low bits of a number below 2^22, rounded to the nearest. It costs less than `to_word`, which
/// must saturate.
HWY_API Word low_bits(Real x, std::uint32_t bits) { return floatBitsToUint(x + 0x1.8p23f) & bits; }

/// 0, 1, 2 and so on.
HWY_API Word lane_words() { return hn::Iota(kWords, 0); }
/// The lanes below `count`, which may be any number.
HWY_API Test first_lanes(int count) {
  return hn::RebindMask(kReals, hn::Lt(hn::Iota(kSigned, 0), hn::Set(kSigned, count)));
}

/// Touches only `count` words, at least one, for where another thread may be writing the next.
HWY_API Word load_first(const std::uint32_t* from, int count) {
  if (count >= kWidth) return load(from);
  std::uint32_t words[kLanes];
  for (int i = 0; i < kWidth; ++i) words[i] = from[std::min(i, count - 1)];
  return load(words);
}

/// Sets `kTile` values. The maximum changes nothing, but keeps compilers from making this a call.
HWY_API void fill_line(float* to, Real value) {
  if constexpr (HWY_TARGET == HWY_WASM) value = max(value, value);
  for (int lane = 0; lane < kTile; lane += kWidth) store(value, to + lane);
}

/// Asks for memory that is about to be used, where the order of use would defeat the processor's
/// guess.
template <class T>
HWY_INLINE void prefetch(const T* items, std::size_t count) {
  for (std::size_t i = 0; i < count; i += 64 / sizeof(T)) hwy::Prefetch(items + i);
}

HWY_API float largest(Real x) { return hn::GetLane(hn::MaxOfLanes(kReals, x.v)); }
HWY_API std::uint32_t sum(Word x) { return hn::GetLane(hn::SumOfLanes(kWords, x.v)); }

/// A number for each lane, from a table with one for each substance.
HWY_API Real by_substance(const std::array<float, kMaxSubstances>& table, Word tags) {
  const Word substance = (tags & Tag::kSubstance) >> Tag::kSubstanceShift;
  return hn::GatherIndex(kReals, table.data(), hn::BitCast(kSigned, substance.v));
}

/// Four vectors, which lie in memory as one group of four floats for each lane.
struct Four {
  Real a, b, c, d;
};

HWY_API Four load_four(const float* from) {
  Four four{0.0f, 0.0f, 0.0f, 0.0f};
  hn::LoadInterleaved4(kReals, from, four.a.v, four.b.v, four.c.v, four.d.v);
  return four;
}
HWY_API void store_four(const Four& four, float* to) {
  hn::StoreInterleaved4(four.a.v, four.b.v, four.c.v, four.d.v, kReals, to);
}

#if HWY_TARGET != HWY_SCALAR
/// Joins the groups of four floats that belong to every fourth lane.
template <class D>
HWY_INLINE hn::Vec<D> join_quads(D tag, const float* table, const std::uint32_t* offsets) {
  if constexpr (hn::MaxLanes(D()) <= 4) {
    return hn::LoadU(tag, table + *offsets);
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, join_quads(half, table, offsets + hn::MaxLanes(half)),
                       join_quads(half, table, offsets));
  }
}
#endif

/// For each lane, the four floats at its offset in `table`.
HWY_API Four look_up(const float* table, const std::uint32_t* offsets) {
#if HWY_TARGET == HWY_SCALAR
  return load_four(table + *offsets);
#else
  const auto quads = [&](int lane) HWY_ATTR { return join_quads(kReals, table, offsets + lane); };
  const auto low = [](auto a, auto b) HWY_ATTR { return hn::InterleaveLower(kReals, a, b); };
  const auto high = [](auto a, auto b) HWY_ATTR { return hn::InterleaveUpper(kReals, a, b); };
  const auto a = quads(0), c = quads(2);
  const auto even_low = low(a, c), even_high = high(a, c);
  const auto b = quads(1), d = quads(3);
  const auto odd_low = low(b, d), odd_high = high(b, d);
  return {low(even_low, odd_low), high(even_low, odd_low), low(even_high, odd_high),
          high(even_high, odd_high)};
#endif
}

struct Motes {
  Real x, y, vx, vy;
};

HWY_API Motes load(const Mote* from) {
  const Four four = load_four(&from->x);
  return {four.a, four.b, four.c, four.d};
}
HWY_API void store(const Motes& motes, Mote* to) {
  store_four({motes.x, motes.y, motes.vx, motes.vy}, &to->x);
}

/// For working on one group of four floats at a time.
constexpr hn::CappedTag<float, 4> kQuad;
constexpr std::size_t kQuadLanes = hn::MaxLanes(kQuad);

/// How a place within a cell is shared among its corners: lower left, lower right, upper left and
/// upper right.
HWY_API Four corner_weights(Real x, Real y) {
  const Real left = 1.0f - x;
  const Real lower = 1.0f - y;
  return {left * lower, x * lower, left * y, x * y};
}

/// Gives the shares of the corners that are hidden, a bit for each, to the others.
HWY_API Four without(Word hidden, const Four& weights) {
  // So that a place on a side of the cell can still give its all to the far corners.
  constexpr float kLeast = 1e-4f;
  const Four seen{
      only(clear(hidden, 1u), weights.a + kLeast), only(clear(hidden, 2u), weights.b + kLeast),
      only(clear(hidden, 4u), weights.c + kLeast), only(clear(hidden, 8u), weights.d + kLeast)};
  const Real scale = 1.0f / max((seen.a + seen.b) + (seen.c + seen.d), kLeast);
  return {seen.a * scale, seen.b * scale, seen.c * scale, seen.d * scale};
}

/// The same for motes, few of which are in a cell that an edge cuts. Returns whether any is.
HWY_API bool hide(Word hidden, Four& weights) {
  const Test cut = hn::Not(same(hidden, 0u));
  if (!any(cut)) return false;
  const Four seen = without(hidden, weights);
  weights = {pick(cut, seen.a, weights.a), pick(cut, seen.b, weights.b),
             pick(cut, seen.c, weights.c), pick(cut, seen.d, weights.d)};
  return true;
}
