// Parses expressions of `x` and `y`, and runs them on the host and on the SIMD evaluator.
#pragma once

#include <bit>

#include "expr/kernel.hpp"
#include "expr/parser.hpp"
#include "support/dice.hpp"

namespace virga::test {

class Workbench final : public expr::Scope {
 public:
  Result<expr::Vec> lookup(std::string_view name) override {
    if (name != "x" && name != "y") return Error{"unknown name"};
    return expr::Vec(input(name == "x" ? 0 : 1));
  }
  Result<expr::Expr> random() override { return Error{"no draws here"}; }
  Result<expr::Expr> random_of(expr::Expr /*x*/) override { return random(); }

  expr::Expr input(std::uint32_t index) {
    return {graph, graph.input(index, expr::Type::Real, expr::kAge)};
  }

  expr::Slice slice(const expr::Vec& value) {
    std::vector<expr::NodeId> roots;
    for (const expr::Expr& item : value) roots.push_back(item.in(graph));
    return expr::Slice::of(graph, roots);
  }
  expr::Slice slice(const std::string& text) { return slice(must(expr::parse(text, *this))); }

  expr::Graph graph;
};

inline std::vector<double> on_host(const expr::Slice& slice, double x, double y = 0) {
  std::vector<double> scratch;
  const std::span<const double> results = slice.evaluate(std::array{x, y}, scratch);
  return {results.begin(), results.end()};
}

/// The first root for each of `xs`.
inline std::vector<float> on_lanes(const expr::Slice& slice, const std::vector<float>& xs,
                                   float y = 0) {
  const expr::Kernel kernel = expr::Kernel::compile(slice, 1);
  std::vector<std::uint32_t> words(xs.size());
  std::ranges::transform(xs, words.begin(),
                         [](float x) { return std::bit_cast<std::uint32_t>(x); });
  expr::Machine machine;
  machine.load(kernel, {});
  machine.set(1, std::bit_cast<std::uint32_t>(y));
  machine.prepare();
  for (std::size_t at = 0; at < xs.size(); at += expr::kBlock) {
    const std::size_t count = std::min(expr::kBlock, xs.size() - at);
    machine.set(0, std::span(words).subspan(at, count));
    machine.run(count);
    machine.copy(0, &words[at]);
  }
  std::vector<float> results(xs.size());
  std::ranges::transform(words, results.begin(),
                         [](std::uint32_t w) { return std::bit_cast<float>(w); });
  return results;
}

inline std::string random_expression(Dice& dice, int depth) {
  if (depth == 0) return dice.one_of({"x", "x", "y", "0", "1", "-2.5", "0.3"});
  std::string text = dice.one_of({"(@ + @)",
                                  "(@ - @)",
                                  "(@ * @)",
                                  "(@ / (1 + abs(@)))",
                                  "min(@, @)",
                                  "max(@, @)",
                                  "clamp(@, -1, 2)",
                                  "sin(@)",
                                  "cos(@)",
                                  "sqrt(@)",
                                  "exp(min(@, 2))",
                                  "floor(@)",
                                  "fract(@)",
                                  "mod(@, 1.5)",
                                  "noise(@)",
                                  "(@ < @ ? @ : @)",
                                  "smoothstep(0, 2, @)",
                                  "pow(abs(@) + 1, 0.7)",
                                  "normalize(vec2(@, @)).x",
                                  "mix(@, @, @)",
                                  "-@"});
  for (std::size_t at = 0; (at = text.find('@')) != std::string::npos;) {
    text.replace(at, 1, random_expression(dice, dice.below(depth)));
  }
  return text;
}

}  // namespace virga::test
