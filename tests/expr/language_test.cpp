#include <functional>

#include "expr/workbench.hpp"

namespace virga::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

std::string error_of(const std::string& text) {
  Workbench bench;
  const Result<expr::Vec> parsed = expr::parse(text, bench);
  return parsed ? "parsed" : parsed.error().message;
}

TEST(Language, MeansWhatGlslDoes) {
  // With x = 3 and y = -0.5.
  const std::vector<std::pair<std::string, std::vector<double>>> cases{
      {"1 + 2 * x - 4 / 8", {6.5}},
      {"10 - x - 2", {5}},
      {"12 / x / 2", {2}},
      {"-x * -y", {-1.5}},
      {"1.f + .5 + 1e1", {11.5}},
      {"x > 2 && y > 0 || x == 3", {1}},
      {"vec4(x <= 3, x >= 4, x != 3, !y)", {1, 0, 0, 0}},
      {"x < 0 ? 1 : y < 0 ? 2 : 3", {2}},
      {"vec3(1, 2, x).zyx", {3, 2, 1}},
      {"vec4(vec2(x, y), 7, 8).ar", {8, 3}},
      {"vec3(x) + vec3(vec4(1, 2, 3, 4))", {4, 5, 6}},
      {"vec2(1, 2) * x", {3, 6}},
      {"#ff008033", {1, 0, 128 / 255.0, 0.2}},
      {"vec4(abs(y), sign(y), floor(y), ceil(y))", {0.5, -1, -1, 0}},
      {"vec3(fract(y - 0.25), mod(y, x), 7 % x)", {0.25, 2.5, 1}},
      {"vec4(min(x, y), max(x, y), clamp(x, 0, 2), mix(2, 6, y))", {-0.5, 3, 2, 0}},
      {"vec3(step(3, x), step(x, 1), smoothstep(2, 6, x))", {1, 0, 0.15625}},
      {"vec3(length(vec2(x, 4)), distance(x, y), dot(vec2(x, 1), vec2(2, y)))", {5, 3.5, 5.5}},
      {"normalize(vec2(x, 4))", {0.6, 0.8}},
      {"normalize(vec2(x - 3, 0))", {0, 0}},
      {"hsv(x / 36, 0.5, 0.8)", {0.8, 0.6, 0.4}},
      {"hsv(y, 1, 1)", {0, 1, 1}},
      {"cross(vec3(x, 0, 0), vec3(0, 2, 0))", {0, 0, 6}},
      {"vec4(pow(y, 3), pow(y, 1.5), sqrt(y), degrees(radians(x)))", {-0.125, 0, 0, 3}},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(on_host(Workbench().slice(text), 3, -0.5), Pointwise(DoubleNear(1e-9), expected))
        << text;
  }
}

TEST(Language, FunctionsAgreeWithTheStandardLibrary) {
  struct Case {
    std::string text;
    double from, to;
    std::function<double(double)> truth;
  };
  const std::vector<Case> cases{
      {"sin(x)", -7, 7, [](double x) { return std::sin(x); }},
      {"cos(x)", -7, 7, [](double x) { return std::cos(x); }},
      {"atan(x, 0.7)", -30, 30, [](double x) { return std::atan2(x, 0.7); }},
      {"atan(x, -2)", -9, 9, [](double x) { return std::atan2(x, -2); }},
      {"exp(x)", -10, 10, [](double x) { return std::exp(x); }},
      {"log(x)", 0.001, 50, [](double x) { return std::log(x); }},
      {"pow(x, 2.2)", 0, 9, [](double x) { return std::pow(x, 2.2); }},
      {"sqrt(x)", 0, 100, [](double x) { return std::sqrt(x); }},
  };
  for (const Case& c : cases) {
    std::vector<float> xs;
    for (int i = 0; i <= 2000; ++i)
      xs.push_back(static_cast<float>(std::lerp(c.from, c.to, i / 2000.0)));
    const std::vector<float> results = on_lanes(Workbench().slice(c.text), xs);
    for (std::size_t i = 0; i < xs.size(); ++i) {
      const double truth = c.truth(xs[i]);
      ASSERT_NEAR(results[i], truth, 1.5e-6 * std::max(1.0, std::abs(truth))) << c.text << xs[i];
    }
  }
}

TEST(Language, NoiseIsSmoothAndFillsItsRange) {
  for (const std::string text : {"noise(x)", "noise(vec2(0.3, x))", "noise(vec3(x, 0.1, -x))"}) {
    std::vector<float> xs;
    for (int i = -10000; i < 10000; ++i) xs.push_back(static_cast<float>(i) / 64);
    const std::vector<float> values = on_lanes(Workbench().slice(text), xs);
    const auto [lo, hi] = std::ranges::minmax(values);
    EXPECT_TRUE(lo >= -1 && lo < -0.8 && hi > 0.8 && hi <= 1) << text;
    for (std::size_t i = 1; i < values.size(); ++i)
      ASSERT_NEAR(values[i], values[i - 1], 0.12) << text;
  }
}

TEST(Language, ErrorsSayWhatAndWhere) {
  EXPECT_EQ(error_of("x + * 2"), "expected a value, but found '* 2' (character 5 of 'x + * 2')");
  EXPECT_THAT(error_of("(x"), HasSubstr("expected ')', but found the end"));
  EXPECT_THAT(error_of("x y"), HasSubstr("expected an operator"));
  EXPECT_THAT(error_of(""), HasSubstr("expected a value"));
  EXPECT_THAT(error_of("sine(x)"), HasSubstr("did you mean 'sin'?"));
  EXPECT_THAT(error_of("mix(x, y)"), HasSubstr("mix takes 3 arguments, but has 2"));
  EXPECT_THAT(error_of("vec2(1) + vec3(1)"), HasSubstr("cannot combine a vec2 with a vec3"));
  EXPECT_THAT(error_of("vec3(1, 2)"), HasSubstr("needs 3 components"));
  EXPECT_THAT(error_of("vec2(1).z"), HasSubstr("no component 'z'"));
  EXPECT_THAT(error_of("cross(x, y)"), HasSubstr("cannot take a number"));
  EXPECT_THAT(error_of("x / (2 - 2)"), HasSubstr("division by zero"));
  EXPECT_THAT(error_of("#12345"), HasSubstr("#rrggbb"));
  EXPECT_THAT(error_of("1e999"), HasSubstr("at most 1e30"));
  EXPECT_THAT(error_of("x; discard"), HasSubstr("expected an operator"));
}

TEST(Language, DeepNestingIsRefusedInAShortMessage) {
  for (const char c : {'(', '-', '!'}) {
    const std::string message = error_of(std::string(500000, c) + "x");
    EXPECT_THAT(message, HasSubstr("nested more than 64 deep"));
    EXPECT_LT(message.size(), 200u);
  }
}

}  // namespace
}  // namespace virga::test
