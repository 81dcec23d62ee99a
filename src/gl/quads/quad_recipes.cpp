#include "gl/quads/quad_recipes.hpp"

#include "base/text.hpp"
#include "expr/glsl.hpp"

namespace virga::gl {
namespace {

using namespace particles;

constexpr std::string_view kSprite =
#include "sprite.glsl.text"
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
constexpr std::string_view kQuadFragment =
#include "quad_fragment.glsl.text"
    ;
constexpr std::string_view kQuadLook =
    "void main() {\n  out_color = texture(u_texture, v_uv) * v_color;\n}\n";

/// The variable for each output; empty for one that the layer lacks.
std::vector<std::string> output_names(const Program& program) {
  std::vector<std::string> names{"s.position.x", "s.position.y", "s.position.z", "s.size.x",
                                 "s.size.y",     "s.rotation",   "s.rgba",       "s.intensity",
                                 "s.cell",       "s.axis.x",     "s.axis.y",     "s.axis.z",
                                 "s.up.x",       "s.up.y",       "s.up.z"};
  for (std::size_t i = 0; names.size() < program.layer().fields; ++i) {
    names.push_back(join("virga_own[", i, "]"));
  }
  names.resize(out::kAlive);
  names.insert(names.end(), {"s.alive", "s.age", "s.id", "s.velocity.x", "s.velocity.y",
                             "s.velocity.z", "s.color.r", "s.color.g", "s.color.b", "s.color.a"});
  return names;
}

std::size_t own_numbers(const Program* program) {
  return program != nullptr ? program->layer().fields - Sprites::Age : 0;
}

std::string sprite_text(const Program* program) {
  const std::size_t count = own_numbers(program);
  return join(kSprite, "const int kOwn = ", count, ";\nfloat virga_own[",
              std::max<std::size_t>(count, 3), "];\n\n");
}

std::string features(const looks::Styling& styling) {
  const auto flag = [](std::string_view name, bool on) {
    return join("const bool ", name, on ? " = true;\n" : " = false;\n");
  };
  return join(flag("kSoft", styling.has_setting("virga_softness")),
              flag("kDistorts", styling.has_setting("virga_distortion")),
              flag("kLit", styling.has_setting("virga_light")),
              flag("kLamp", styling.has_setting("virga_lamp")),
              flag("kNormalMap", !styling.textures.empty()));
}

Recipe recipe(const looks::Styling& styling, const Program* program, std::string_view sprite,
              std::string_view draw) {
  return {join(features(styling), sprite, kQuad, "\n", draw),
          join(features(styling), kQuadFragment), kQuadLook, own_numbers(program)};
}

}  // namespace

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
  constexpr std::array<std::string_view, 3> kInputs{"index", "virga_runs.x", "virga_runs.y"};
  const std::vector<std::string> names = output_names(program);
  expr::Glsl glsl = print_glsl(program.specialize(kAllNeeds, Purpose::Shader, find_run), kInputs,
                               std::vector<std::string_view>(names.begin(), names.end()));
  return {join(sprite_text(&program),
               "uniform uvec4 virga_runs;  // The address of the first, and how many.\n",
               glsl.declarations, "Sprite particle(uint index) {\n  Sprite s;\n", glsl.body,
               "  return s;\n}\n\n"),
          std::move(glsl.constants)};
}

Recipe generated_recipe(const looks::Styling& styling, const Program& program,
                        const ParticleFunction& particle) {
  return recipe(styling, &program, particle.text, kDrawGenerated);
}

Recipe evaluated_recipe(const looks::Styling& styling, const Program* program) {
  return recipe(styling, program, sprite_text(program), kDrawEvaluated);
}

std::string capturing_shader(const ParticleFunction& particle) {
  return join(particle.text, kCapture);
}

}  // namespace virga::gl
