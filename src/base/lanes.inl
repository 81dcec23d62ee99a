// SIMD vectors of at most `kGroup` lanes, under the names and operators of GLSL's scalars. Included
// once for each instruction set, inside its namespace. Only operations that round the same way
// everywhere belong here: no MulAdd, and no approximate reciprocal.

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, kGroup> kReals;
constexpr hn::CappedTag<std::uint32_t, kGroup> kWords;
constexpr hn::CappedTag<std::int32_t, kGroup> kSigned;
constexpr std::size_t kLanes = hn::MaxLanes(kReals);

using Test = hn::Mask<decltype(kReals)>;

/// Clang repeats a constant of WebAssembly at each use, where an engine builds it in three
/// instructions. This changes no bit, but Clang cannot see that, and so takes it out of loops.
template <class D, class T>
HWY_INLINE hn::Vec<D> spread(D tag, T x) {
#if HWY_TARGET == HWY_WASM
  const auto bits = hn::BitCast(kReals, hn::Set(tag, x));
  if (__builtin_constant_p(x) && x != 0) return hn::BitCast(tag, hn::Max(bits, bits));
#endif
  return hn::Set(tag, x);
}

struct Real {
  hn::Vec<decltype(kReals)> v;
  HWY_INLINE Real(hn::Vec<decltype(kReals)> lanes) : v(lanes) {}
  HWY_INLINE Real(float x) : v(spread(kReals, x)) {}
};

struct Word {
  hn::Vec<decltype(kWords)> v;
  HWY_INLINE Word(hn::Vec<decltype(kWords)> lanes) : v(lanes) {}
  HWY_INLINE Word(std::uint32_t x) : v(spread(kWords, x)) {}
};

HWY_API Real operator+(Real a, Real b) { return hn::Add(a.v, b.v); }
HWY_API Real operator-(Real a, Real b) { return hn::Sub(a.v, b.v); }
HWY_API Real operator*(Real a, Real b) { return hn::Mul(a.v, b.v); }
HWY_API Real operator/(Real a, Real b) { return hn::Div(a.v, b.v); }
HWY_API Test operator<(Real a, Real b) { return hn::Lt(a.v, b.v); }
HWY_API Real pick(Test first, Real a, Real b) { return hn::IfThenElse(first, a.v, b.v); }
HWY_API Real truth(Test test) { return hn::IfThenElseZero(test, Real(1.0f).v); }
HWY_API Real abs(Real x) { return hn::Abs(x.v); }
HWY_API Real floor(Real x) { return hn::Floor(x.v); }

// The instructions of x86 and WebAssembly are exactly these choices; others differ in what a NaN or
// a zero's sign gives.
constexpr bool kNativeChoice = (HWY_ARCH_X86 || HWY_ARCH_WASM) && HWY_TARGET < HWY_EMU128;
HWY_API Real min(Real a, Real b) { return kNativeChoice ? hn::Min(a.v, b.v) : pick(a < b, a, b); }
HWY_API Real max(Real a, Real b) { return kNativeChoice ? hn::Max(a.v, b.v) : pick(b < a, a, b); }

HWY_API Word operator+(Word a, Word b) { return hn::Add(a.v, b.v); }
HWY_API Word operator-(Word a, Word b) { return hn::Sub(a.v, b.v); }
HWY_API Word operator*(Word a, Word b) { return hn::Mul(a.v, b.v); }
HWY_API Word operator&(Word a, Word b) { return hn::And(a.v, b.v); }
HWY_API Word operator|(Word a, Word b) { return hn::Or(a.v, b.v); }
HWY_API Word operator^(Word a, Word b) { return hn::Xor(a.v, b.v); }
HWY_API Word operator<<(Word a, int bits) { return hn::ShiftLeftSame(a.v, bits); }
HWY_API Word operator>>(Word a, int bits) { return hn::ShiftRightSame(a.v, bits); }

HWY_API Real to_real(Word x) { return hn::ConvertTo(kReals, hn::BitCast(kSigned, x.v)); }
HWY_API Word to_word(Real x) { return hn::BitCast(kWords, hn::ConvertTo(kSigned, x.v)); }
// NOLINTBEGIN(readability-identifier-naming): GLSL's names.
HWY_API Real roundEven(Real x) { return hn::Round(x.v); }
HWY_API Word floatBitsToUint(Real x) { return hn::BitCast(kWords, x.v); }
HWY_API Real uintBitsToFloat(Word x) { return hn::BitCast(kReals, x.v); }
// NOLINTEND(readability-identifier-naming)
