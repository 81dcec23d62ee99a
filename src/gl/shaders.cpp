#include "gl/shaders.hpp"

#include <charconv>

#include "base/text.hpp"
#include "expr/glsl.hpp"
#include "virga/gl.hpp"
#include "world/state.hpp"

namespace virga::gl {
namespace {

using namespace particles;

constexpr std::string_view kSprite =
#include "sprite.glsl.text"
    ;
constexpr std::string_view kColor =
#include "color.glsl.text"
    ;
constexpr std::string_view kQuad =
#include "quad.glsl.text"
    ;
constexpr std::string_view kDrawGenerated =
#include "draw_generated.glsl.text"
    ;
constexpr std::string_view kDrawEvaluated =
#include "draw_evaluated.glsl.text"
    ;
constexpr std::string_view kCapture =
#include "capture.glsl.text"
    ;
constexpr std::string_view kFragment =
#include "fragment.glsl.text"
    ;
constexpr std::string_view kLiquidDiscs =
#include "liquid_discs.glsl.text"
    ;
constexpr std::string_view kDisc =
#include "disc.glsl.text"
    ;

constexpr std::array<std::string_view, out::kState> kOutputs{
    "s.position.x", "s.position.y", "s.position.z", "s.size.x",     "s.size.y",
    "s.rotation",   "s.rgba",       "s.intensity",  "s.cell",       "s.axis.x",
    "s.axis.y",     "s.axis.z",     "s.up.x",       "s.up.y",       "s.up.z",
    "s.alive",      "s.age",        "s.id",         "s.velocity.x", "s.velocity.y",
    "s.velocity.z", "s.color.r",    "s.color.g",    "s.color.b",    "s.color.a"};

std::string color(bool linear) {
  return join("const bool kLinear = ", linear ? "true" : "false", ";\n", kColor, "\n");
}

std::string listing_of(std::span<const float> constants) {
  std::string text;
  for (std::size_t i = 0; i < constants.size(); ++i) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size(), constants[i]);
    text += i % 4 == 0 ? join("// u_constants[", i / 4, "] = ") : ", ";
    text += join(digits.data(), i % 4 == 3 ? "\n" : "");
  }
  return text;
}

}  // namespace

std::string preamble(bool es) {
  return join("#version ", es ? "300 es" : "330 core",
              "\nprecision highp float;\nprecision highp int;\n\n");
}

ParticleFunction ParticleFunction::of(const Program& program) {
  // A shader has to find its run, which the CPU knows from working through them in order.
  const auto find_run = [&](const expr::Node& node,
                            expr::Graph& into) -> std::optional<expr::NodeId> {
    if (node.immediate != in::kRun) return std::nullopt;
    const auto input = [&](std::uint32_t i) {
      return into.input(i, expr::Type::Word, expr::kParticle);
    };
    const expr::NodeId ones = into.constant(0xffffffffu, expr::Type::Word);
    const expr::NodeId key = into.make(expr::Op::WordSubtract, {ones, input(in::kIndex)});
    return into.make(expr::Op::Search, {input(1), input(2), key}, program.run_words() / 4);
  };
  static_assert(in::kIndex == 0);
  constexpr std::array<std::string_view, 3> kInputs{"index", "u_runs.x", "u_runs.y"};
  expr::Glsl glsl =
      print_glsl(program.specialize(kAllNeeds, Purpose::Shader, find_run), kInputs, kOutputs);
  return {join(kSprite, "\nuniform uvec2 u_runs;  // The address of the first, and how many.\n",
               glsl.declarations, "Sprite particle(uint index) {\n  Sprite s;\n", glsl.body,
               "  return s;\n}\n\n"),
          std::move(glsl.constants)};
}

std::string drawing_shader(const ParticleFunction& particle, bool linear) {
  return join(particle.text, color(linear), kQuad, "\n", kDrawGenerated);
}

std::string capturing_shader(const ParticleFunction& particle) {
  return join(particle.text, kCapture);
}

std::string evaluated_shader(bool linear) {
  return join(kSprite, "\n", color(linear), kQuad, "\n", kDrawEvaluated);
}

std::string fragment_shader(bool linear) { return join(color(linear), kFragment); }

std::string liquid_discs_shader(bool linear) {
  return join(kSprite, "\n", color(linear), kQuad, "\n", kLiquidDiscs);
}

std::string disc_fragment_shader() { return std::string(kDisc); }

std::string empty_fragment_shader() { return "void main() {}\n"; }

Result<ShaderSource> shader_source(World& world, EffectId effect, std::size_t layer) {
  const world::LoadedEffect* loaded = world.state().effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  if (layer >= loaded->ranks.size()) return Error{join("the effect has no layer ", layer)};
  const bool linear = world.state().def.linear;
  if (loaded->is_liquid(layer)) {
    return ShaderSource{preamble(true) + liquid_discs_shader(linear),
                        preamble(true) + disc_fragment_shader()};
  }
  const Program& program = *loaded->layers[loaded->ranks[layer]];
  ShaderSource source{preamble(true), preamble(true) + fragment_shader(linear)};
  if (program.why_cpu().empty()) {
    const ParticleFunction particle = ParticleFunction::of(program);
    source.vertex += join(listing_of(particle.constants), "\n", drawing_shader(particle, linear));
  } else {
    source.vertex += evaluated_shader(linear);
  }
  return source;
}

}  // namespace virga::gl
