// As much of GLSL's types and functions as the clouds' shaders use, with a ray in each SIMD lane.
// Included once for each instruction set, after base/lanes.inl and expr/functions.inl.
//
// Lanes run in step, so a condition holds if it does in any of them. A shader may branch on what
// all its rays share; for all else it has the words of gl/clouds/cloud_dialect.glsl.

// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses): GLSL's names and
// operators.
namespace glsl {

struct Bool {
  Test v;
  Bool(Test lanes) : v(lanes) {}
  Bool(bool all = false) : v(hn::FirstN(kReals, all ? kLanes : 0)) {}
  explicit operator bool() const { return !hn::AllFalse(kReals, v); }
};

/// `Plain` is the type of its literals.
template <class Lane, class Plain = Lane>
struct Number {
  using Tag = hn::CappedTag<Lane, kGroup>;
  hn::Vec<Tag> v;

  Number(hn::Vec<Tag> lanes) : v(lanes) {}
  Number(Plain x = 0) : v(hn::Set(Tag(), static_cast<Lane>(x))) {}
  explicit Number(Bool x) : v(hn::IfThenElseZero(hn::RebindMask(Tag(), x.v), Number(1).v)) {}
  template <class From, class FromPlain>
  explicit Number(Number<From, FromPlain> x) : v(converted<From>(x.v)) {}

 private:
  template <class From, class Lanes>
  static hn::Vec<Tag> converted(Lanes x) {
    if constexpr (std::is_same_v<From, float>) {
      return hn::BitCast(Tag(), hn::ConvertTo(kSigned, x));
    } else if constexpr (std::is_same_v<Lane, float>) {
      return hn::ConvertTo(Tag(), hn::BitCast(kSigned, x));
    } else {
      return hn::BitCast(Tag(), x);
    }
  }
};
using Float = Number<float, double>;
using Int = Number<std::int32_t>;
using Uint = Number<std::uint32_t>;

#define VIRGA_BINARY(Type, name, Operation) \
  inline Type name(Type a, Type b) { return hn::Operation(a.v, b.v); }
#define VIRGA_NUMBER(Type)                                                                    \
  VIRGA_BINARY(Type, operator+, Add)                                                          \
  VIRGA_BINARY(Type, operator-, Sub)                                                          \
  VIRGA_BINARY(Type, operator*, Mul)                                                          \
  inline Bool operator<(Type a, Type b) { return hn::RebindMask(kReals, hn::Lt(a.v, b.v)); }  \
  inline Bool operator==(Type a, Type b) { return hn::RebindMask(kReals, hn::Eq(a.v, b.v)); } \
  inline Bool operator!=(Type a, Type b) { return hn::Not((a == b).v); }                      \
  inline Bool operator>(Type a, Type b) { return b < a; }                                     \
  inline Type pick(Bool first, Type a, Type b) {                                              \
    return hn::IfThenElse(hn::RebindMask(Type::Tag(), first.v), a.v, b.v);                    \
  }
#define VIRGA_WHOLE(Type)                                                     \
  VIRGA_NUMBER(Type)                                                          \
  VIRGA_BINARY(Type, operator&, And)                                          \
  VIRGA_BINARY(Type, operator|, Or)                                           \
  VIRGA_BINARY(Type, operator^, Xor)                                          \
  VIRGA_BINARY(Type, min, Min)                                                \
  VIRGA_BINARY(Type, max, Max)                                                \
  inline Type operator<<(Type a, int n) { return hn::ShiftLeftSame(a.v, n); } \
  inline Type operator>>(Type a, int n) { return hn::ShiftRightSame(a.v, n); }
VIRGA_NUMBER(Float)
VIRGA_BINARY(Float, operator/, Div)
VIRGA_WHOLE(Int)
VIRGA_WHOLE(Uint)
VIRGA_BINARY(Int, operator<<, Shl)
#undef VIRGA_BINARY
#undef VIRGA_NUMBER
#undef VIRGA_WHOLE

inline Bool operator&&(Bool a, Bool b) { return hn::And(a.v, b.v); }
inline Bool still(Bool going) { return going; }
inline bool nowhere(Bool needed) { return !needed; }
inline Int operator-(Int x) { return hn::Neg(x.v); }
inline Int& operator++(Int& x) { return x = x + 1; }
inline Int clamp(Int x, Int low, Int high) { return min(max(x, low), high); }
/// Only for small numbers.
inline Uint operator/(Uint a, Uint b) { return Uint(Float(a) / Float(b)); }
inline Bool lessThan(Uint a, Uint b) { return a < b; }
inline Int floatBitsToInt(Float x) { return hn::BitCast(kSigned, x.v); }

inline Float operator-(Float x) { return hn::Neg(x.v); }
inline Float min(Float a, Float b) { return min(Real(a.v), Real(b.v)).v; }
inline Float max(Float a, Float b) { return max(Real(a.v), Real(b.v)).v; }
inline Float abs(Float x) { return hn::Abs(x.v); }
inline Float floor(Float x) { return hn::Floor(x.v); }
inline Float roundEven(Float x) { return hn::Round(x.v); }
inline Float sqrt(Float x) { return hn::Sqrt(x.v); }
inline Float inversesqrt(Float x) { return 1.0 / sqrt(x); }
inline Float fract(Float x) { return x - floor(x); }
inline Float exp2(Float x) { return power_of_two(x.v).v; }
inline Float exp(Float x) { return exp2(x * std::numbers::log2e); }
inline Float pow(Float x, Float y) { return exp2(y * Float(log_of_two(x.v).v)); }
inline Float clamp(Float x, Float low, Float high) { return min(max(x, low), high); }
inline Float mix(Float a, Float b, Float t) { return a + (b - a) * t; }
inline Float step(Float edge, Float x) { return pick(x < edge, Float(0.0), Float(1.0)); }
inline Float smoothstep(Float from, Float to, Float x) {
  const Float t = clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3.0 - 2.0 * t);
}

#include "plain/glsl_vectors.inl"

}  // namespace glsl
// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)
