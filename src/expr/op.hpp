// The operations of an expression graph, and their meaning on numbers and on intervals.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

namespace virga::expr {

/// A value is a 32-bit float (a real) or a 32-bit unsigned integer (a word).
enum class Op : std::uint8_t {
  Constant,
  Input,   ///< Number `immediate`.
  Assume,  ///< Its argument, with a range and sources that the graph could not have worked out.
  // Reals to a real. Comparisons give 1 or 0.
  Add,
  Subtract,
  Multiply,
  Divide,
  Min,  ///< a < b ? a : b, so that a NaN on the left gives way.
  Max,
  Abs,
  Floor,
  Fract,
  Sqrt,  ///< 0 for a negative argument.
  Less,
  LessEqual,
  Equal,
  Cos,  ///< Of an angle in turns.
  Exp2,
  Log2,
  Coast,  ///< See functions.inl for these two.
  Drift,
  Select,  ///< a != 0 ? b : c, for reals or words.
  Seldom,  ///< The same, but a kernel works out b for just the lanes that take it.
  // Words.
  WordAdd,
  WordSubtract,
  WordMultiply,
  WordAnd,
  WordEqual,
  Hash,
  Draw,
  Pack,
  ToReal,  ///< Reads the word as signed.
  ToWord,  ///< Truncates.
  Bits,    ///< A real's bits.
  // The table: words in rows, addressed in quads of four words.
  Fetch,   ///< Word `immediate` from address a.
  Search,  ///< Of b rows from address a, `immediate` quads each, whose first words descend: the
           ///< address of the last whose first word is at least c, or else of the first.
};

inline constexpr int kOps = static_cast<int>(Op::Search) + 1;

constexpr int count_arguments(Op op) {
  using enum Op;
  switch (op) {
    case Constant:
    case Input:
      return 0;
    case Assume:
    case Abs:
    case Floor:
    case Fract:
    case Sqrt:
    case Cos:
    case Exp2:
    case Log2:
    case Coast:
    case Drift:
    case Hash:
    case ToReal:
    case ToWord:
    case Bits:
    case Fetch:
      return 1;
    case Select:
    case Seldom:
    case Search:
      return 3;
    case Pack:
      return 4;
    default:
      return 2;
  }
}

/// A table, since compiling asks this of every node many times.
inline constexpr auto kArities = [] {
  std::array<std::uint8_t, kOps> arities{};
  for (std::size_t i = 0; i < arities.size(); ++i) {
    arities[i] = static_cast<std::uint8_t>(count_arguments(static_cast<Op>(i)));
  }
  return arities;
}();

constexpr int arity(Op op) { return kArities[static_cast<std::size_t>(op)]; }

constexpr bool commutes(Op op) {
  return op == Op::Add || op == Op::Multiply || op == Op::Equal || op == Op::WordAdd ||
         op == Op::WordMultiply || op == Op::WordAnd || op == Op::WordEqual;
}

/// All the values that something can take. Unbounded by default.
struct Interval {
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();
  double lo = -kInfinity, hi = kInfinity;

  static constexpr Interval at(double x) { return {x, x}; }
  [[nodiscard]] bool is_point() const { return lo == hi; }
  [[nodiscard]] Interval hull(Interval other) const {
    return {std::min(lo, other.lo), std::max(hi, other.hi)};
  }
  bool operator==(const Interval&) const = default;
};

/// The result of an operation that does not read the table. Words are held exactly. Sums, products
/// and angles keep double precision, which is what keeps the host exact at large times.
double compute(Op op, const std::array<double, 4>& args);

/// An interval that holds the result for all arguments within `args`. Exact for points.
Interval bound(Op op, const std::array<Interval, 4>& args);

}  // namespace virga::expr
