#include "expr/math.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace virga::expr {
namespace {

constexpr double kTiny = 1e-18;

std::pair<Expr, Expr> split(Expr x, Sources sources, int& budget) {
  if (x.graph() == nullptr || x.only_from(kHost)) return {x, 0};
  if ((x.sources() & sources) == 0 || --budget < 0) return {0, x};
  Graph& graph = *x.graph();
  const Node node = graph[x.in(graph)];
  Expr a(graph, node.args[0]);
  Expr b(graph, node.args[1]);
  if (node.op == Op::Add || node.op == Op::Subtract) {
    const auto [host_a, rest_a] = split(a, sources, budget);
    const auto [host_b, rest_b] = split(b, sources, budget);
    return {make(node.op, {host_a, host_b}), make(node.op, {rest_a, rest_b})};
  }
  if (node.op == Op::Multiply && a.only_from(kHost)) std::swap(a, b);
  if ((node.op == Op::Multiply || node.op == Op::Divide) && b.only_from(kHost)) {
    const auto [host, rest] = split(a, sources, budget);
    return {make(node.op, {host, b}), make(node.op, {rest, b})};
  }
  return {0, x};
}

/// `x` as a whole number that the host knows, and a rest that is small enough for a float.
std::pair<Expr, Expr> split_whole(Expr x) {
  if ((x.sources() & kClock) == 0) return {0, x};
  const auto [host, rest] = split_host(x, kClock);
  return {make(Op::Floor, {host}), make(Op::Fract, {host}) + rest};
}

/// `x` times `factor`, but for a whole number. A constant multiple of a word, such as an id, can be
/// too large for a float to hold its fraction, so that is worked out in fixed point.
std::optional<Expr> fraction_of(Expr x, double factor, int depth = 8) {
  if (x.graph() == nullptr || depth == 0) return std::nullopt;
  Graph& graph = *x.graph();
  const Node node = graph[x.in(graph)];
  const Expr a(graph, node.args[0]);
  const Expr b(graph, node.args[1]);
  if (node.op == Op::Assume && graph[node.args[0]].op == Op::ToReal) {
    // Rounding up keeps what should be a whole number from falling just short.
    const double step = std::fmod(std::ceil((factor - std::floor(factor)) * 0x1p32), 0x1p32);
    return make(Op::Draw, {Expr(graph, graph[node.args[0]].args[0]), step}, Type::Word) * 0x1p-24;
  }
  if ((node.op == Op::Multiply || node.op == Op::Divide) && b.value()) {
    const double scaled = compute(node.op, {factor, *b.value()});
    return std::isfinite(scaled) ? fraction_of(a, scaled, depth - 1) : std::nullopt;
  }
  if (node.op != Op::Add && node.op != Op::Subtract) return std::nullopt;
  const double second_factor = node.op == Op::Add ? factor : -factor;
  const std::optional<Expr> first = fraction_of(a, factor, depth - 1);
  const std::optional<Expr> second = fraction_of(b, second_factor, depth - 1);
  if (!first && !second) return std::nullopt;
  return (first ? *first : a * factor) + (second ? *second : b * second_factor);
}

/// `x`, less a whole number that would only cost precision.
Expr phase_of(Expr x) {
  const Expr rest = split_whole(x).second;
  return fraction_of(rest, 1).value_or(rest);
}

/// Where a point lies along one axis of the noise lattice.
struct Cell {
  Expr index;   ///< A word.
  Expr weight;  ///< Of the next cell.

  static Cell at(Expr x) {
    const auto [whole, rest] = split_whole(x);
    const Expr t = make(Op::Fract, {rest});
    return {word_add(to_word(whole), to_word(make(Op::Floor, {rest}))),
            assume(t * t * t * (t * (t * 6 - 15) + 10), {0, 1})};
  }
};

Expr lattice_value(Expr corner) { return draw(hash(corner), 1) * 2 - 1; }

Expr blend(Expr a, Expr b, Expr weight) { return assume(mix(a, b, weight), {-1, 1}); }

Expr noise_from(std::span<const Cell> cells, Expr corner) {
  if (cells.empty()) return lattice_value(corner);
  constexpr std::array<std::uint32_t, 3> kSteps{0x9e3779b1u, 0x7f4a7c15u, 0x632be5abu};
  const std::uint32_t step = kSteps[cells.size() - 1];
  const Expr below = word_add(corner, word_multiply(cells[0].index, step));
  const Expr first = noise_from(cells.subspan(1), below);
  return blend(first, noise_from(cells.subspan(1), word_add(below, step)), cells[0].weight);
}

/// The derivative of `self`, whose arguments are `x` and have the derivatives `d`.
Expr chain_rule(Op op, Expr self, const std::array<Expr, 3>& x, const std::array<Expr, 3>& d) {
  switch (op) {
    case Op::Assume:
    case Op::Fract:
      return d[0];
    case Op::Add:
    case Op::Subtract:
      return make(op, {d[0], d[1]});
    case Op::Multiply: {
      const Expr first = d[0] * x[1];
      return first + x[0] * d[1];
    }
    case Op::Divide:
      return (d[0] - self * d[1]) / x[1];
    case Op::Min:
      return select(x[0] < x[1], d[0], d[1]);
    case Op::Max:
      return select(x[0] < x[1], d[1], d[0]);
    case Op::Abs:
      return d[0] * select(x[0] < 0, -1, 1);
    case Op::Sqrt:
      return select(self, d[0] / (max(self, kTiny) * 2), 0);
    case Op::Cos:
      return make(Op::Cos, {x[0] + 0.25}) * (2 * std::numbers::pi) * d[0];
    case Op::Exp2:
      return self * std::numbers::ln2 * d[0];
    case Op::Log2:
      return d[0] / (max(x[0], kTiny) * std::numbers::ln2);
    case Op::Select:
    case Op::Seldom:
      return select(x[0], d[1], d[2]);
    default:
      return 0;
  }
}

}  // namespace

Expr make(Op op, std::initializer_list<Expr> args, Type numbers) {
  Graph* owner = nullptr;
  for (const Expr& x : args) owner = x.graph() != nullptr ? x.graph() : owner;
  if (owner == nullptr) {
    std::array<double, 4> values{};
    std::ranges::transform(args, values.begin(), [](Expr x) { return x.range().lo; });
    const double result = compute(op, values);
    return std::isnan(result) ? 0 : result;
  }
  Graph& graph = *owner;
  std::array<NodeId, 4> ids{};
  std::ranges::transform(args, ids.begin(), [&](Expr x) { return x.in(graph, numbers); });
  return {graph, graph.make(op, ids)};
}

Expr operator+(Arg a, Arg b) { return make(Op::Add, {a, b}); }
Expr operator-(Arg a, Arg b) { return make(Op::Subtract, {a, b}); }
Expr operator*(Arg a, Arg b) { return make(Op::Multiply, {a, b}); }
Expr operator/(Arg a, Arg b) { return make(Op::Divide, {a, b}); }
Expr operator-(Arg a) { return a * -1; }
Expr operator<(Arg a, Arg b) { return make(Op::Less, {a, b}); }
Expr operator<=(Arg a, Arg b) { return make(Op::LessEqual, {a, b}); }
Expr equal(Arg a, Arg b) { return make(Op::Equal, {a, b}); }
Expr select(Arg test, Arg yes, Arg no) { return make(Op::Select, {test, yes, no}); }
Expr seldom(Arg test, Arg yes, Arg no) { return make(Op::Seldom, {test, yes, no}); }
Expr both(Arg a, Arg b) { return a * b; }
Expr either(Arg a, Arg b) { return make(Op::Max, {a, b}); }
Expr min(Arg a, Arg b) { return make(Op::Min, {a, b}); }
Expr max(Arg a, Arg b) { return make(Op::Max, {a, b}); }
Expr clamp(Arg x, Arg lo, Arg hi) { return min(max(x, lo), hi); }
Expr saturate(Arg x) { return clamp(x, 0, 1); }
Expr abs(Arg x) { return make(Op::Abs, {x}); }
Expr sqrt(Arg x) { return make(Op::Sqrt, {x}); }
Expr mix(Arg a, Arg b, Arg t) { return a + (b - a) * t; }
Expr word_add(Arg a, Arg b) { return make(Op::WordAdd, {a, b}, Type::Word); }
Expr word_subtract(Arg a, Arg b) { return make(Op::WordSubtract, {a, b}, Type::Word); }
Expr word_multiply(Arg a, Arg b) { return make(Op::WordMultiply, {a, b}, Type::Word); }
Expr word_and(Arg a, Arg b) { return make(Op::WordAnd, {a, b}, Type::Word); }
Expr hash(Arg word) { return make(Op::Hash, {word}, Type::Word); }
Expr to_real(Arg word) { return make(Op::ToReal, {word}, Type::Word); }
Expr to_word(Arg x) { return make(Op::ToWord, {x}); }
Expr bits(Arg x) { return make(Op::Bits, {x}); }
Expr operator+(Arg a, double b) { return make(Op::Add, {a, b}); }
Expr operator-(Arg a, double b) { return make(Op::Subtract, {a, b}); }
Expr operator*(Arg a, double b) { return make(Op::Multiply, {a, b}); }
Expr operator/(Arg a, double b) { return make(Op::Divide, {a, b}); }

Expr assume(Arg x, Interval range, std::optional<Sources> sources) {
  if (x.graph() == nullptr) return x;
  Graph& graph = *x.graph();
  return {graph, graph.assume(x.in(graph), range, sources.value_or(x.sources()))};
}

Expr draw(Arg key, std::uint32_t stream) {
  return make(Op::Draw, {key, static_cast<double>(stream | 1u)}, Type::Word) * 0x1p-24;
}

std::pair<Expr, Expr> split_host(Arg x, Sources sources) {
  int budget = 64;  // Shared nodes could make the walk exponential.
  return split(x, sources, budget);
}

Expr difference(Arg a, Arg b) {
  if ((a.sources() & kClock) == 0 || (b.sources() & kClock) == 0) return a - b;
  const auto [host, rest] = split_host(a - b, kClock);
  return host + rest;
}

Expr divide(Arg a, Arg b) {
  // The host's part of a large time has to stay in sight.
  if (b.only_from(kHost) && (a.sources() & kClock) != 0)
    return a / select(b, b, 1) * select(b, 1, 0);
  return select(b, a / b, 0);
}

Expr floor(Arg x) {
  const auto [whole, rest] = split_whole(x);
  return whole + make(Op::Floor, {rest});
}

Expr fract(Arg x) { return make(Op::Fract, {phase_of(x)}); }

Expr mod(Arg x, Arg y) {
  const Interval range = y.range().hull(Interval::at(0));
  if ((x.sources() & kClock) != 0) return fract(divide(x, y)) * y;
  const Expr rest = x - y * floor(divide(x, y));
  // A GPU's quotient can fall just short of a whole number.
  return assume(select(y, select(equal(rest, y), 0, rest), 0), range);
}

Expr sin_turns(Arg x) { return cos_turns(x - 0.25); }

Expr cos_turns(Arg x) { return make(Op::Cos, {phase_of(x)}); }

Expr exp(Arg x) { return make(Op::Exp2, {x * std::numbers::log2e}); }

Expr pow(Arg base, Arg exponent) {
  const double n = exponent.value().value_or(-1);
  if (n == 0.5) return sqrt(base);
  if (n >= 0 && n <= 8 && n == std::floor(n)) {
    Expr product = 1;
    for (int i = 0; i < static_cast<int>(n); ++i) product = product * base;
    return product;
  }
  const Expr power = make(Op::Exp2, {make(Op::Log2, {base}) * exponent});
  return select(base <= 0, 0, power);
}

Expr smoothstep(Arg from, Arg to, Arg x) {
  const Expr along = x - from;
  const Expr t = saturate(along / (to - from));
  const Expr square = t * t;
  return assume(square * (t * -2 + 3), {0, 1});
}

Sources Vec::sources() const {
  Sources all = 0;
  for (const Expr& x : *this) all |= x.sources();
  return all;
}

Vec operator+(const Vec& a, const Vec& b) {
  return each([](Expr x, Expr y) { return x + y; }, a, b);
}

Vec operator-(const Vec& a, const Vec& b) {
  return each([](Expr x, Expr y) { return x - y; }, a, b);
}

Vec operator*(const Vec& a, const Vec& b) {
  return each([](Expr x, Expr y) { return x * y; }, a, b);
}

Vec choose(Arg test, const Vec& yes, const Vec& no) {
  return each([&](Expr x, Expr y) { return select(test, x, y); }, yes, no);
}

Vec seldom(Arg test, const Vec& yes, const Vec& no) {
  return each([&](Expr x, Expr y) { return seldom(test, x, y); }, yes, no);
}

Expr dot(const Vec& a, const Vec& b) {
  Expr sum = 0;
  for (const Expr& term : a* b) sum = sum + term;
  return sum;
}

Vec cross(const Vec& a, const Vec& b) {
  return Vec(a[1], a[2], a[0]) * Vec(b[2], b[0], b[1]) -
         Vec(a[2], a[0], a[1]) * Vec(b[1], b[2], b[0]);
}

Expr length(const Vec& v) { return v.size == 1 ? abs(v[0]) : sqrt(dot(v, v)); }

Vec normalize(const Vec& v) {
  const Expr size = max(length(v), kTiny);
  return each([&](Expr x) { return assume(x / size, {-1, 1}); }, v);
}

Expr noise(const Vec& point) {
  std::array<Cell, 3> cells;
  std::ranges::transform(point, cells.begin(), Cell::at);
  return noise_from(std::span(cells).first(point.size), 0x2545f491u);
}

Expr keyed_noise(Arg key, Arg x) {
  const Cell cell = Cell::at(x);
  const Expr corner = word_add(key, cell.index);
  const Expr first = select(to_real(cell.index), lattice_value(corner), 0);
  return blend(first, lattice_value(word_add(corner, 1)), cell.weight);
}

Vec derivative(Graph& graph, const Vec& x, std::span<const Rate> known) {
  std::map<NodeId, Expr> rates;
  for (const Rate& rate : known) {
    if (!rate.of.value()) rates[rate.of.in(graph)] = rate.is;
  }
  const auto rate_of = [&](NodeId id) { return rates.contains(id) ? rates[id] : Expr(0); };
  // Nothing behind a known rate is visited, so a chain of steps is not gone through for each.
  std::vector<NodeId> unknown;
  const auto want = [&](NodeId id) {
    const bool changes = (graph[id].sources & (kAge | kClock)) != 0;
    if (changes && rates.emplace(id, 0).second) unknown.push_back(id);
  };
  for (const Expr& item : x) want(item.in(graph));
  // NOLINTNEXTLINE(modernize-loop-convert): it grows.
  for (std::size_t i = 0; i < unknown.size(); ++i) {
    std::ranges::for_each(graph[unknown[i]].arguments(), want);
  }
  std::ranges::sort(unknown);
  for (const NodeId id : unknown) {
    const Node node = graph[id];
    std::array<Expr, 3> args;
    std::array<Expr, 3> changes;
    for (std::size_t i = 0; i < std::min<std::size_t>(3, node.arguments().size()); ++i) {
      args[i] = {graph, node.args[i]};
      changes[i] = rate_of(node.args[i]);
    }
    rates[id] = chain_rule(node.op, {graph, id}, args, changes);
  }
  return each([&](Expr item) { return rate_of(item.in(graph)); }, x);
}

}  // namespace virga::expr
