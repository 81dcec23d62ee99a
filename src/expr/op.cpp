#include "expr/op.hpp"

#include <bit>
#include <cmath>

namespace virga::expr {
namespace {

namespace scalar {
using Real = float;
using Word = std::uint32_t;
using std::abs;
using std::floor;
Real min(Real a, Real b) { return a < b ? a : b; }
Real max(Real a, Real b) { return a > b ? a : b; }
Real pick(bool first, Real a, Real b) { return first ? a : b; }
Real to_real(Word x) { return static_cast<Real>(static_cast<std::int32_t>(x)); }
Word to_word(double x) {
  return std::abs(x) < 0x1p62 ? static_cast<Word>(static_cast<std::int64_t>(x)) : 0;
}
// NOLINTBEGIN(readability-identifier-naming): GLSL's names.
Real roundEven(Real x) { return std::nearbyint(x); }
Word floatBitsToUint(Real x) { return std::bit_cast<Word>(x); }
Real uintBitsToFloat(Word x) { return std::bit_cast<Real>(x); }
// NOLINTEND(readability-identifier-naming)
#include "expr/functions.inl"
}  // namespace scalar

constexpr Interval kAnyWord{0, 0xffffffffu};
constexpr Interval kTruth{0, 1};

/// Takes 0 times infinity to be 0: an unbounded value is still finite.
double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

Interval multiply(Interval a, Interval b) {
  const auto [lo, hi] =
      std::minmax({times(a.lo, b.lo), times(a.lo, b.hi), times(a.hi, b.lo), times(a.hi, b.hi)});
  return {lo, hi};
}

Interval divide(Interval a, Interval b) {
  if (b.lo <= 0 && b.hi >= 0) return {};
  return multiply(a, {1 / b.hi, 1 / b.lo});
}

/// For an operation that only rises or only falls.
Interval monotonic(Op op, Interval a) {
  const double first = compute(op, {a.lo});
  const double last = compute(op, {a.hi});
  return {std::min(first, last), std::max(first, last)};
}

Interval cosine(Interval turns) {
  if (!(turns.hi - turns.lo < 1)) return {-1, 1};
  const auto passes = [&](double phase) {
    return std::floor(turns.hi - phase) >= turns.lo - phase;
  };
  const Interval ends = monotonic(Op::Cos, turns);
  return {passes(0.5) ? -1 : ends.lo, passes(0) ? 1 : ends.hi};
}

Interval decided(bool always, bool never) {
  if (always || never) return Interval::at(always ? 1 : 0);
  return kTruth;
}

Interval bound_of_ranges(Op op, const std::array<Interval, 4>& args) {
  const Interval a = args[0];
  const Interval b = args[1];
  switch (op) {
    case Op::Add:
      return {a.lo + b.lo, a.hi + b.hi};
    case Op::Subtract:
      return {a.lo - b.hi, a.hi - b.lo};
    case Op::Multiply:
      return multiply(a, b);
    case Op::Divide:
      return divide(a, b);
    case Op::Min:
      return {std::min(a.lo, b.lo), std::min(a.hi, b.hi)};
    case Op::Max:
      return {std::max(a.lo, b.lo), std::max(a.hi, b.hi)};
    case Op::Abs:
      return {std::max({a.lo, -a.hi, 0.0}), std::max(-a.lo, a.hi)};
    case Op::Fract:
      return std::floor(a.lo) == std::floor(a.hi) ? monotonic(op, a) : Interval{0, 1};
    case Op::Floor:
    case Op::Sqrt:
    case Op::Exp2:
    case Op::Log2:
      return monotonic(op, a);
    case Op::Coast:
    case Op::Drift:
      return monotonic(op, {std::max(a.lo, 0.0), std::min(a.hi, 1e30)});
    case Op::Less:
      return decided(a.hi < b.lo, a.lo >= b.hi);
    case Op::LessEqual:
      return decided(a.hi <= b.lo, a.lo > b.hi);
    case Op::Equal:
    case Op::WordEqual:
      return decided(false, a.hi < b.lo || b.hi < a.lo);
    case Op::Cos:
      return cosine(a);
    case Op::Select:
    case Op::Seldom:
      if (a.is_point()) return a.lo != 0 ? b : args[2];
      return b.hull(args[2]);
    case Op::WordAnd:
      return {0, std::min(a.hi, b.hi)};
    case Op::Draw:
      return {0, 0x1p24};
    case Op::ToReal:
      return a.hi < 0x1p31 ? a : Interval{-0x1p31, 0x1p31};
    default:
      return kAnyWord;
  }
}

}  // namespace

double compute(Op op, const std::array<double, 4>& args) {
  const double a = args[0];
  const double b = args[1];
  const auto real = [&](std::size_t i) { return static_cast<float>(args[i]); };
  const auto word = [&](std::size_t i) { return scalar::to_word(args[i]); };
  switch (op) {
    case Op::Add:
      return a + b;
    case Op::Subtract:
      return a - b;
    case Op::Multiply:
      return a * b;
    case Op::Divide:
      return a / b;
    case Op::Min:
      return a < b ? a : b;
    case Op::Max:
      return a > b ? a : b;
    case Op::Abs:
      return std::abs(a);
    case Op::Floor:
      return std::floor(a);
    case Op::Fract:
      return a - std::floor(a);
    case Op::Sqrt:
      return std::sqrt(a > 0 ? a : 0);
    case Op::Less:
      return a < b ? 1 : 0;
    case Op::LessEqual:
      return a <= b ? 1 : 0;
    case Op::Equal:
    case Op::WordEqual:
      return a == b ? 1 : 0;
    case Op::Cos:
      return scalar::cos_turns(static_cast<float>(a - std::round(a)));
    case Op::Exp2:
      return scalar::power_of_two(real(0));
    case Op::Log2:
      return scalar::log_of_two(real(0));
    case Op::Coast:
      return scalar::coast(real(0));
    case Op::Drift:
      return scalar::drift(real(0));
    case Op::Select:
    case Op::Seldom:
      return a != 0 ? b : args[2];
    case Op::WordAdd:
      return word(0) + word(1);
    case Op::WordSubtract:
      return word(0) - word(1);
    case Op::WordMultiply:
      return word(0) * word(1);
    case Op::WordAnd:
      return word(0) & word(1);
    case Op::Hash:
      return scalar::hash(word(0));
    case Op::Draw:
      return scalar::draw(word(0), word(1));
    case Op::Pack:
      return scalar::pack(real(0), real(1), real(2), real(3));
    case Op::ToReal:
      return scalar::to_real(word(0));
    case Op::ToWord:
      return word(0);
    case Op::Bits:
      return scalar::floatBitsToUint(real(0));
    default:
      return a;
  }
}

Interval bound(Op op, const std::array<Interval, 4>& args) {
  if (std::all_of(args.begin(), args.begin() + arity(op),
                  [](Interval x) { return x.is_point(); })) {
    const double x = compute(op, {args[0].lo, args[1].lo, args[2].lo, args[3].lo});
    return std::isnan(x) ? Interval{} : Interval::at(x);
  }
  const Interval result = bound_of_ranges(op, args);
  return result.lo <= result.hi ? result : Interval{};
}

}  // namespace virga::expr
