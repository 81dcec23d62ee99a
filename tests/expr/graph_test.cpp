#include <hwy/targets.h>

#include "expr/glsl.hpp"
#include "expr/workbench.hpp"

namespace virga::test {
namespace {

using expr::Interval;
using testing::HasSubstr;
using testing::Not;

TEST(Graph, FoldsWhatCannotMatter) {
  for (const std::string text : {"x * 1 + 0", "x + y * 0", "2 > 1 ? x : y", "x + (y - y)",
                                 "abs(y) < 0 ? y : x", "(x * 4) / 4"}) {
    EXPECT_EQ(Workbench().slice(text).graph.size(), 1u) << text;
  }
  EXPECT_EQ(Workbench().slice("clamp(sin(x), -2, 2)").graph.size(),
            Workbench().slice("sin(x)").graph.size());
  EXPECT_EQ(Workbench().slice("(x + y) * (y + x)").graph.size(), 4u);
}

TEST(Graph, IntervalsHoldEveryValue) {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Dice dice(seed);
    const std::string text = random_expression(dice, 4);
    const expr::Slice slice = Workbench().slice(text);
    const double from = dice.between(-4, 4);
    const std::array<Interval, 2> ranges{{{from, from + dice.between(0, 2)}, {-1, 0.5}}};
    std::vector<Interval> scratch;
    const Interval bound = slice.bound(ranges, scratch)[0];
    for (int i = 0; i < 30; ++i) {
      const double x = dice.between(ranges[0].lo, ranges[0].hi);
      const double value = on_host(slice, x, dice.between(-1, 0.5))[0];
      ASSERT_TRUE(value >= bound.lo - 1e-5 && value <= bound.hi + 1e-5) << text << " at " << x;
    }
  }
}

TEST(Graph, DerivativesMatchDifferences) {
  for (const std::string text :
       {"x * x * y - 3 * x", "sin(2 * x) / (2 + x)", "sqrt(x + 1) * exp(-x)",
        "pow(x, 1.7) + abs(y * x)", "noise(vec2(x, y * x))", "min(x, 2) + max(x * x, 1)",
        "smoothstep(0, 3, x) + fract(x)"}) {
    Workbench bench;
    const expr::Vec value = must(expr::parse(text, bench));
    const expr::Slice slope =
        bench.slice(derivative(bench.graph, value, std::array{expr::Rate{bench.input(0), 1}}));
    const expr::Slice curve = bench.slice(value);
    for (const double x : {0.4, 1.3, 2.6}) {
      const double rise = on_host(curve, x + 0.005, -0.7)[0] - on_host(curve, x - 0.005, -0.7)[0];
      EXPECT_NEAR(on_host(slope, x, -0.7)[0], rise / 0.01, 2e-3) << text;
    }
  }
}

TEST(Kernel, GivesTheSameBitsOnEveryTargetAndFollowsTheHost) {
  std::size_t apart = 0;
  std::size_t total = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    const std::string text = random_expression(dice, 5);
    const expr::Slice slice = Workbench().slice(text);
    std::vector<float> xs{0.0f, -0.0f, -1.0f, -0.25f};
    while (xs.size() < 37) xs.push_back(dice.real(-3, 3));
    const std::vector<float> best = on_lanes(slice, xs, 0.75f);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      const std::vector<float> other = on_lanes(slice, xs, 0.75f);
      hwy::SetSupportedTargetsForTest(0);
      ASSERT_TRUE(
          std::ranges::equal(std::as_bytes(std::span(best)), std::as_bytes(std::span(other))))
          << text << " on " << hwy::TargetName(target);
    }
    for (std::size_t i = 4; i < xs.size(); ++i, ++total) {
      const double truth = on_host(slice, xs[i], 0.75)[0];
      apart += std::abs(best[i] - truth) > 1e-4 * std::max(1.0, std::abs(truth)) ? 1 : 0;
    }
  }
  // Floats and doubles may fall on different sides of a step.
  EXPECT_LT(apart, total / 200);
}

TEST(Kernel, SeldomGivesTheBitsOfSelect) {
  std::vector<float> xs(1500);
  for (std::size_t i = 0; i < xs.size(); ++i) xs[i] = static_cast<float>(i * 7919 % 1000) / 1000;
  for (const double share : {0.0, 0.02, 0.6, 1.0}) {
    const auto lanes = [&](expr::Op op) {
      Workbench bench;
      const expr::Expr x = bench.input(0);
      const expr::Expr shared = sqrt(x) * bench.input(1);
      const expr::Expr inner = make(op, {fract(x * 9) < 0.5, shared * x, 3});
      const expr::Expr first = make(op, {x < share, inner + exp(x), shared});
      const expr::Expr second = make(op, {x < share, inner * 2, x});
      return on_lanes(bench.slice(make(op, {first < second, 5, first}) + second), xs, 0.75f);
    };
    EXPECT_EQ(lanes(expr::Op::Seldom), lanes(expr::Op::Select)) << share;
  }
}

TEST(Kernel, SearchFindsWhatAScanDoes) {
  constexpr std::uint32_t kStride = 2;
  expr::Graph graph;
  const auto input = [&](std::uint32_t i) { return graph.input(i, expr::Type::Word, expr::kAge); };
  const std::array root{graph.make(expr::Op::Search, {input(0), input(1), input(2)}, kStride)};
  const expr::Kernel kernel = expr::Kernel::compile(expr::Slice::of(graph, root), 7);
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    const auto below = [&](int end) { return static_cast<std::uint32_t>(dice.below(end)); };
    std::vector<std::uint32_t> table, truth;
    std::array<std::vector<std::uint32_t>, 3> lanes;
    // Histories of any length, each with a few lanes or many, whose keys descend or jump about.
    while (truth.size() < 300) {
      const auto first = static_cast<std::uint32_t>(table.size() / 4);
      const std::uint32_t rows = 1 + below(1 << below(10));
      for (std::uint32_t row = 0, age = 3 * rows; row < rows; ++row, age -= below(4)) {
        table.push_back(age);
        table.resize(table.size() + std::size_t{4} * kStride - 1, ~0u);
      }
      std::vector<std::uint32_t> keys(1 + below(1 << below(8)));
      for (std::uint32_t& key : keys) key = below(static_cast<int>(3 * rows + 3));
      if (below(3) != 0) std::ranges::sort(keys, std::greater());
      for (const std::uint32_t key : keys) {
        std::uint32_t row = rows - 1;
        while (row > 0 && table[std::size_t{4} * (first + row * kStride)] < key) --row;
        truth.push_back(first + row * kStride);
        lanes[0].push_back(first);
        lanes[1].push_back(rows);
        lanes[2].push_back(key);
      }
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      expr::Machine machine;
      machine.load(kernel, table);
      machine.prepare();
      for (std::size_t i = 0; i < lanes.size(); ++i) machine.set(i, lanes[i]);
      machine.run(truth.size());
      std::vector<std::uint32_t> found(truth.size());
      machine.copy(0, found.data());
      hwy::SetSupportedTargetsForTest(0);
      ASSERT_EQ(found, truth) << "seed " << seed << " on " << hwy::TargetName(target);
    }
  }
}

TEST(Glsl, HoldsOnlyWhatIsUsedAndKeepsConstantsOutOfTheText) {
  const auto print = [](const std::string& text) {
    return print_glsl(Workbench().slice(text), std::array<std::string_view, 2>{"x", "y"},
                      std::array<std::string_view, 1>{"result"});
  };
  const expr::Glsl glsl = print("sin(x) * 2.5");
  EXPECT_THAT(glsl.declarations, HasSubstr("float cos_turns(float x)"));
  EXPECT_THAT(glsl.declarations, Not(HasSubstr("hash")));
  EXPECT_THAT(glsl.constants, testing::Contains(2.5f));
  EXPECT_EQ(glsl.body, print("sin(x) * 7").body);
}

}  // namespace
}  // namespace virga::test
