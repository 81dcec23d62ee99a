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

Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, const Expr& b);
Expr operator/(const Expr& a, const Expr& b);
Expr operator-(const Expr& a);
Expr operator<(const Expr& a, const Expr& b);
Expr operator<=(const Expr& a, const Expr& b);
Expr equal(const Expr& a, const Expr& b);
Expr select(const Expr& test, const Expr& yes, const Expr& no);
/// `select`, for a `yes` that is costly and that few particles take.
Expr seldom(const Expr& test, const Expr& yes, const Expr& no);
/// For tests that are 1 or 0.
Expr both(const Expr& a, const Expr& b);
Expr either(const Expr& a, const Expr& b);
Expr min(const Expr& a, const Expr& b);
Expr max(const Expr& a, const Expr& b);
Expr clamp(const Expr& x, const Expr& lo, const Expr& hi);
Expr saturate(const Expr& x);
Expr abs(const Expr& x);
Expr sqrt(const Expr& x);
Expr mix(const Expr& a, const Expr& b, const Expr& t);
Expr word_add(const Expr& a, const Expr& b);
Expr word_subtract(const Expr& a, const Expr& b);
Expr word_multiply(const Expr& a, const Expr& b);
Expr word_and(const Expr& a, const Expr& b);
Expr hash(const Expr& word);
Expr to_real(const Expr& word);
Expr to_word(const Expr& x);
Expr bits(const Expr& x);

// With these, a caller need not make an `Expr` of a number. Rules are most of the library's code.
Expr operator+(const Expr& a, double b);
Expr operator-(const Expr& a, double b);
Expr operator*(const Expr& a, double b);
Expr operator/(const Expr& a, double b);

/// `x`, known to lie within `range` and, if they are given, to depend on `sources`.
Expr assume(const Expr& x, Interval range, std::optional<Sources> sources = {});

/// Uniform in 0..1. Different streams are independent; `key` must already be hashed.
Expr draw(const Expr& key, std::uint32_t stream);

// These stay exact for a large time: the host takes the whole part out in double precision.
Expr difference(const Expr& a, const Expr& b);
Expr floor(const Expr& x);
Expr fract(const Expr& x);
Expr mod(const Expr& x, const Expr& y);
Expr sin_turns(const Expr& x);
Expr cos_turns(const Expr& x);

/// 0 where `b` is 0.
Expr divide(const Expr& a, const Expr& b);
Expr exp(const Expr& x);
/// 0 for a base of 0 or less, unless `exponent` is a small whole constant.
Expr pow(const Expr& base, const Expr& exponent);
Expr smoothstep(const Expr& from, const Expr& to, const Expr& x);

/// `x` as a sum: a part that the host can evaluate, and a rest from which as much of `sources` as
/// possible has been taken.
std::pair<Expr, Expr> split_host(const Expr& x, Sources sources);

/// One to four components. In arithmetic a single one stands for all.
struct Vec {
  std::array<Expr, 4> items{};
  std::size_t size = 1;

  Vec() = default;
  Vec(const Expr& x) : items{x} {}
  Vec(double x) : items{x} {}
  Vec(const Expr& x, const Expr& y) : items{x, y}, size(2) {}
  Vec(const Expr& x, const Expr& y, const Expr& z) : items{x, y, z}, size(3) {}
  Vec(const Expr& x, const Expr& y, const Expr& z, const Expr& w) : items{x, y, z, w}, size(4) {}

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
Vec choose(const Expr& test, const Vec& yes, const Vec& no);
Vec seldom(const Expr& test, const Vec& yes, const Vec& no);
Expr dot(const Vec& a, const Vec& b);
Vec cross(const Vec& a, const Vec& b);
Expr length(const Vec& v);
/// A zero vector stays zero.
Vec normalize(const Vec& v);

/// Smooth value noise in -1..1, in one to three dimensions, with features one unit apart.
Expr noise(const Vec& point);
/// The same along one line of its own for each hashed `key`, and 0 at 0.
Expr keyed_noise(const Expr& key, const Expr& x);

/// A value whose rate of change is known.
struct Rate {
  Expr of;
  Expr is;
};

/// The rate of change of `x`. Leaves that are not among `known` are constant.
Vec derivative(Graph& graph, const Vec& x, std::span<const Rate> known);

}  // namespace virga::expr
