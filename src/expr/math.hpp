// Arithmetic on graph nodes, so that a rule reads like the formula that it is.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>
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

/// How rules pass an `Expr` in the least code: in two registers, or in WebAssembly by its address.
using Arg = std::conditional_t<sizeof(void*) == 8, Expr, const Expr&>;

/// Any operation. Plain numbers among `args` count as `numbers`.
Expr make(Op op, std::initializer_list<Expr> args, Type numbers = Type::Real);

Expr operator+(Arg a, Arg b);
Expr operator-(Arg a, Arg b);
Expr operator*(Arg a, Arg b);
Expr operator/(Arg a, Arg b);
Expr operator-(Arg a);
Expr operator<(Arg a, Arg b);
Expr operator<=(Arg a, Arg b);
Expr equal(Arg a, Arg b);
Expr select(Arg test, Arg yes, Arg no);
/// `select`, for a `yes` that is costly and that few particles take.
Expr seldom(Arg test, Arg yes, Arg no);
/// For tests that are 1 or 0.
Expr both(Arg a, Arg b);
Expr either(Arg a, Arg b);
Expr min(Arg a, Arg b);
Expr max(Arg a, Arg b);
Expr clamp(Arg x, Arg lo, Arg hi);
Expr saturate(Arg x);
Expr abs(Arg x);
Expr sqrt(Arg x);
Expr mix(Arg a, Arg b, Arg t);
Expr word_add(Arg a, Arg b);
Expr word_subtract(Arg a, Arg b);
Expr word_multiply(Arg a, Arg b);
Expr word_and(Arg a, Arg b);
Expr hash(Arg word);
Expr to_real(Arg word);
Expr to_word(Arg x);
Expr bits(Arg x);

// With these, a caller need not make an `Expr` of a number. Rules are most of the library's code.
Expr operator+(Arg a, double b);
Expr operator-(Arg a, double b);
Expr operator*(Arg a, double b);
Expr operator/(Arg a, double b);

/// `x`, known to lie within `range` and, if they are given, to depend on `sources`.
Expr assume(Arg x, Interval range, std::optional<Sources> sources = {});

/// Uniform in 0..1. Different streams are independent; `key` must already be hashed.
Expr draw(Arg key, std::uint32_t stream);

// These stay exact for a large time: the host takes the whole part out in double precision.
Expr difference(Arg a, Arg b);
Expr floor(Arg x);
Expr fract(Arg x);
Expr mod(Arg x, Arg y);
Expr sin_turns(Arg x);
Expr cos_turns(Arg x);

/// 0 where `b` is 0.
Expr divide(Arg a, Arg b);
Expr exp(Arg x);
/// 0 for a base of 0 or less, unless `exponent` is a small whole constant.
Expr pow(Arg base, Arg exponent);
Expr smoothstep(Arg from, Arg to, Arg x);

/// `x` as a sum: a part that the host can evaluate, and a rest from which as much of `sources` as
/// possible has been taken.
std::pair<Expr, Expr> split_host(Arg x, Sources sources);

/// One to four components. In arithmetic a single one stands for all.
struct Vec {
  std::array<Expr, 4> items{};
  std::size_t size = 1;

  Vec() = default;
  Vec(Arg x) : items{x} {}
  Vec(double x) : items{x} {}
  Vec(Arg x, Arg y) : items{x, y}, size(2) {}
  Vec(Arg x, Arg y, Arg z) : items{x, y, z}, size(3) {}
  Vec(Arg x, Arg y, Arg z, Arg w) : items{x, y, z, w}, size(4) {}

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
Vec choose(Arg test, const Vec& yes, const Vec& no);
Vec seldom(Arg test, const Vec& yes, const Vec& no);
Expr dot(const Vec& a, const Vec& b);
Vec cross(const Vec& a, const Vec& b);
Expr length(const Vec& v);
/// A zero vector stays zero.
Vec normalize(const Vec& v);

/// Smooth value noise in -1..1, in one to three dimensions, with features one unit apart.
Expr noise(const Vec& point);
/// The same along one line of its own for each hashed `key`, and 0 at 0.
Expr keyed_noise(Arg key, Arg x);

/// A value whose rate of change is known.
struct Rate {
  Expr of;
  Expr is;
};

/// The rate of change of `x`. Leaves that are not among `known` are constant.
Vec derivative(Graph& graph, const Vec& x, std::span<const Rate> known);

}  // namespace virga::expr
