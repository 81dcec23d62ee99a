#include "expr/library.hpp"

#include <numbers>
#include <string>

#include "base/text.hpp"

namespace virga::expr {
namespace {

using Args = std::span<const Vec>;
constexpr double kTurn = 2 * std::numbers::pi;

/// The angle of (x, y), to 2e-6 radians.
Expr angle_of(Expr y, Expr x) {
  // Two bisections bring the angle in the first quadrant down to where a short series is exact.
  Expr base = abs(x);
  for (int i = 0; i < 2; ++i) base = base + sqrt(base * base + y * y);
  const Expr t = assume(y / max(base, 1e-30), {-0.4143, 0.4143});
  Expr series = 0;
  for (int n = 13; n > 0; n -= 2) series = 4.0 / n - series * (t * t);
  const Expr angle = assume(t * series, {-kTurn / 4, kTurn / 4});
  return select(x < 0, select(y < 0, -kTurn / 2, kTurn / 2) - angle, angle);
}

Vec from_hsv(Args v) {
  const auto channel = [&](double offset) {
    const Expr pure = saturate(abs(fract(v[0][0] + offset) * 6 - 3) - 1);
    return mix(1, pure, v[1][0]) * v[2][0];
  };
  return {channel(0), channel(2.0 / 3), channel(1.0 / 3)};
}

/// A function that works on each component by itself.
struct Componentwise {
  std::string_view name;
  std::size_t arity;
  Expr (*apply)(Arg, Arg, Arg);
};

const Componentwise kComponentwise[] = {
    {"sin", 1, [](Arg x, Arg, Arg) { return sin_turns(x * (1 / kTurn)); }},
    {"cos", 1, [](Arg x, Arg, Arg) { return cos_turns(x * (1 / kTurn)); }},
    {"atan", 2, [](Arg y, Arg x, Arg) { return angle_of(y, x); }},
    {"radians", 1, [](Arg x, Arg, Arg) { return x * (kTurn / 360); }},
    {"degrees", 1, [](Arg x, Arg, Arg) { return x * (360 / kTurn); }},
    {"abs", 1, [](Arg x, Arg, Arg) { return abs(x); }},
    {"sign", 1, [](Arg x, Arg, Arg) { return select(x < 0, -1, Expr(0) < x); }},
    {"floor", 1, [](Arg x, Arg, Arg) { return floor(x); }},
    {"ceil", 1, [](Arg x, Arg, Arg) { return -floor(-x); }},
    {"fract", 1, [](Arg x, Arg, Arg) { return fract(x); }},
    {"sqrt", 1, [](Arg x, Arg, Arg) { return sqrt(x); }},
    {"exp", 1, [](Arg x, Arg, Arg) { return exp(x); }},
    {"log", 1, [](Arg x, Arg, Arg) { return make(Op::Log2, {x}) * std::numbers::ln2; }},
    {"min", 2, [](Arg a, Arg b, Arg) { return min(a, b); }},
    {"max", 2, [](Arg a, Arg b, Arg) { return max(a, b); }},
    {"mod", 2, [](Arg a, Arg b, Arg) { return mod(a, b); }},
    {"pow", 2, [](Arg a, Arg b, Arg) { return pow(a, b); }},
    {"step", 2, [](Arg edge, Arg x, Arg) { return edge <= x; }},
    {"clamp", 3, clamp},
    {"mix", 3, mix},
    {"smoothstep", 3, smoothstep},
};

/// A function of whole vectors, whose size must be within limits.
struct OfVectors {
  std::string_view name;
  std::size_t arity, smallest, largest;
  Vec (*apply)(Args);
};

const OfVectors kOfVectors[] = {
    {"length", 1, 1, 4, [](Args v) { return Vec(length(v[0])); }},
    {"distance", 2, 1, 4, [](Args v) { return Vec(length(v[0] - v[1])); }},
    {"normalize", 1, 1, 4, [](Args v) { return normalize(v[0]); }},
    {"dot", 2, 1, 4, [](Args v) { return Vec(dot(v[0], v[1])); }},
    {"cross", 2, 3, 3, [](Args v) { return cross(v[0], v[1]); }},
    {"hsv", 3, 1, 1, from_hsv},
    {"noise", 1, 1, 3, [](Args v) { return Vec(noise(v[0])); }},
};

Result<Vec> construct(std::string_view name, Args args) {
  Vec result;
  result.size = static_cast<std::size_t>(name.back() - '0');
  std::vector<Expr> parts;
  for (const Vec& arg : args) parts.insert(parts.end(), arg.begin(), arg.end());
  if (parts.size() == 1) parts.resize(result.size, parts[0]);
  if (args.size() == 1 && parts.size() > result.size) parts.resize(result.size);
  if (parts.size() != result.size) {
    return Error{join(name, " needs ", result.size, " components, but has ", parts.size())};
  }
  std::ranges::copy(parts, result.items.begin());
  return result;
}

Status check_arguments(std::string_view name, std::size_t arity, Args args) {
  if (args.size() == arity) return check_sizes(args);
  return Error{join(name, " takes ", arity, arity == 1 ? " argument" : " arguments", ", but has ",
                    args.size())};
}

Error unknown_function(std::string_view name) {
  std::vector<std::string_view> known{"vec2", "vec3", "vec4", "random"};
  for (const auto& function : kComponentwise) known.push_back(function.name);
  for (const auto& function : kOfVectors) known.push_back(function.name);
  return {join("unknown function ", quote(name), suggestion(name, known))};
}

}  // namespace

Status check_sizes(Args args) {
  std::size_t size = 1;
  for (const Vec& arg : args) {
    if (size != 1 && arg.size != 1 && arg.size != size) {
      return Error{join("cannot combine a vec", size, " with a vec", arg.size)};
    }
    size = std::max(size, arg.size);
  }
  return {};
}

Result<Vec> call(std::string_view name, Args args) {
  if (name == "vec2" || name == "vec3" || name == "vec4") return construct(name, args);
  for (const Componentwise& function : kComponentwise) {
    if (function.name != name) continue;
    if (const Status ok = check_arguments(name, function.arity, args); !ok) return ok.error();
    return each(function.apply, args[0], args[std::min<std::size_t>(1, args.size() - 1)],
                args.back());
  }
  for (const OfVectors& function : kOfVectors) {
    if (function.name != name) continue;
    if (const Status ok = check_arguments(name, function.arity, args); !ok) return ok.error();
    for (const Vec& arg : args) {
      if (arg.size < function.smallest || arg.size > function.largest) {
        return Error{join(name, " cannot take ", arg.size == 1 ? "a number" : "a vec",
                          arg.size == 1 ? "" : std::to_string(arg.size))};
      }
    }
    return function.apply(args);
  }
  return unknown_function(name);
}

}  // namespace virga::expr
