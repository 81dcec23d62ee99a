// Arithmetic on graph nodes, so that a rule reads like the formula that it is.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>

#include "expr/graph.hpp"

namespace virga::expr {

/// A node, or a plain number that joins the graph of whatever it first meets.
class Expr {
 public:
  Expr(double number = 0) : number_(number) {}
  Expr(Graph& graph, NodeId id) : graph_(&graph), id_(id) {}

  /// Null for a plain number.
  [[nodiscard]] Graph* graph() const { return graph_; }
  /// Its node in `graph`. A plain number becomes a constant of `type`.
  NodeId in(Graph& graph, Type type = Type::Real) const {
    return graph_ != nullptr ? id_ : graph.constant(number_, type);
  }

  [[nodiscard]] std::optional<double> value() const {
    return graph_ != nullptr ? graph_->value(id_) : number_;
  }
  [[nodiscard]] Interval range() const {
    return graph_ != nullptr ? (*graph_)[id_].range : Interval::at(number_);
  }
  [[nodiscard]] Sources sources() const { return graph_ != nullptr ? (*graph_)[id_].sources : 0; }
  /// Whether it depends on nothing but `allowed`.
  [[nodiscard]] bool only_from(Sources allowed) const { return (sources() & ~allowed) == 0; }

 private:
  Graph* graph_ = nullptr;
  union {
    NodeId id_;
    double number_;
  };
};

/// Any operation. Plain numbers among `args` count as `numbers`.
Expr make(Op op, std::initializer_list<Expr> args, Type numbers = Type::Real);

inline Expr operator+(Expr a, Expr b) { return make(Op::Add, {a, b}); }
inline Expr operator-(Expr a, Expr b) { return make(Op::Subtract, {a, b}); }
inline Expr operator*(Expr a, Expr b) { return make(Op::Multiply, {a, b}); }
inline Expr operator/(Expr a, Expr b) { return make(Op::Divide, {a, b}); }
inline Expr operator-(Expr a) { return a * -1; }
inline Expr operator<(Expr a, Expr b) { return make(Op::Less, {a, b}); }
inline Expr operator<=(Expr a, Expr b) { return make(Op::LessEqual, {a, b}); }
inline Expr equal(Expr a, Expr b) { return make(Op::Equal, {a, b}); }
inline Expr select(Expr test, Expr yes, Expr no) { return make(Op::Select, {test, yes, no}); }
/// `select`, for a `yes` that is costly and that few particles take.
inline Expr seldom(Expr test, Expr yes, Expr no) { return make(Op::Seldom, {test, yes, no}); }
/// For tests that are 1 or 0.
inline Expr both(Expr a, Expr b) { return a * b; }
inline Expr either(Expr a, Expr b) { return make(Op::Max, {a, b}); }
inline Expr min(Expr a, Expr b) { return make(Op::Min, {a, b}); }
inline Expr max(Expr a, Expr b) { return make(Op::Max, {a, b}); }
inline Expr clamp(Expr x, Expr lo, Expr hi) { return min(max(x, lo), hi); }
inline Expr saturate(Expr x) { return clamp(x, 0, 1); }
inline Expr abs(Expr x) { return make(Op::Abs, {x}); }
inline Expr sqrt(Expr x) { return make(Op::Sqrt, {x}); }
inline Expr mix(Expr a, Expr b, Expr t) { return a + (b - a) * t; }
inline Expr word_add(Expr a, Expr b) { return make(Op::WordAdd, {a, b}, Type::Word); }
inline Expr word_subtract(Expr a, Expr b) { return make(Op::WordSubtract, {a, b}, Type::Word); }
inline Expr word_multiply(Expr a, Expr b) { return make(Op::WordMultiply, {a, b}, Type::Word); }
inline Expr word_and(Expr a, Expr b) { return make(Op::WordAnd, {a, b}, Type::Word); }
inline Expr hash(Expr word) { return make(Op::Hash, {word}, Type::Word); }
inline Expr to_real(Expr word) { return make(Op::ToReal, {word}, Type::Word); }
inline Expr to_word(Expr x) { return make(Op::ToWord, {x}); }
inline Expr bits(Expr x) { return make(Op::Bits, {x}); }

/// `x`, known to lie within `range` and, if they are given, to depend on `sources`.
Expr assume(Expr x, Interval range, std::optional<Sources> sources = {});

/// Uniform in 0..1. Different streams are independent; `key` must already be hashed.
Expr draw(Expr key, std::uint32_t stream);

// These stay exact for a large time: the host takes the whole part out in double precision.
Expr difference(Expr a, Expr b);
Expr floor(Expr x);
Expr fract(Expr x);
Expr mod(Expr x, Expr y);
Expr sin_turns(Expr x);
Expr cos_turns(Expr x);

/// 0 where `b` is 0.
Expr divide(Expr a, Expr b);
Expr exp(Expr x);
/// 0 for a base of 0 or less, unless `exponent` is a small whole constant.
Expr pow(Expr base, Expr exponent);
Expr smoothstep(Expr from, Expr to, Expr x);

/// `x` as a sum: a part that the host can evaluate, and a rest from which as much of `sources` as
/// possible has been taken.
std::pair<Expr, Expr> split_host(Expr x, Sources sources);

/// One to four components. In arithmetic a single one stands for all.
struct Vec {
  std::array<Expr, 4> items{};
  std::size_t size = 1;

  Vec() = default;
  Vec(Expr x) : items{x} {}
  Vec(double x) : items{x} {}
  Vec(Expr x, Expr y) : items{x, y}, size(2) {}
  Vec(Expr x, Expr y, Expr z) : items{x, y, z}, size(3) {}
  Vec(Expr x, Expr y, Expr z, Expr w) : items{x, y, z, w}, size(4) {}

  Expr& operator[](std::size_t i) { return items[i]; }
  const Expr& operator[](std::size_t i) const { return items[size == 1 ? 0 : i]; }
  [[nodiscard]] const Expr* begin() const { return items.data(); }
  [[nodiscard]] const Expr* end() const { return items.data() + size; }

  [[nodiscard]] Sources sources() const;
};

/// Applies `f` to each component.
template <class F, class... Vecs>
Vec each(const F& f, const Vecs&... args) {
  Vec result;
  result.size = std::max({args.size...});
  for (std::size_t i = 0; i < result.size; ++i) result[i] = f(args[i]...);
  return result;
}

Vec operator+(const Vec& a, const Vec& b);
Vec operator-(const Vec& a, const Vec& b);
Vec operator*(const Vec& a, const Vec& b);
Vec choose(Expr test, const Vec& yes, const Vec& no);
Vec seldom(Expr test, const Vec& yes, const Vec& no);
Expr dot(const Vec& a, const Vec& b);
Vec cross(const Vec& a, const Vec& b);
Expr length(const Vec& v);
/// A zero vector stays zero.
Vec normalize(const Vec& v);

/// Smooth value noise in -1..1, in one to three dimensions, with features one unit apart.
Expr noise(const Vec& point);
/// The same along one line of its own for each hashed `key`, and 0 at 0.
Expr keyed_noise(Expr key, Expr x);

/// A value whose rate of change is known.
struct Rate {
  Expr of;
  Expr is;
};

/// The rate of change of `x`. Leaves that are not among `known` are constant.
Vec derivative(Graph& graph, const Vec& x, std::span<const Rate> known);

}  // namespace virga::expr
