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
constexpr std::string_view kStored =
#include "stored.glsl.text"
    ;
constexpr std::string_view kQuadFragment =
#include "quad_fragment.glsl.text"
    ;
constexpr std::string_view kPaintingVertex =
#include "painting_vertex.glsl.text"
    ;
constexpr std::string_view kPaintingFragment =
#include "painting_fragment.glsl.text"
    ;
constexpr std::string_view kRecords =
#include "records.glsl.text"
    ;
constexpr std::string_view kRecord =
#include "record.glsl.text"
    ;
constexpr std::string_view kStrands =
#include "strands.glsl.text"
    ;
constexpr std::string_view kLink =
#include "link.glsl.text"
    ;
constexpr std::string_view kRibbon =
#include "ribbon.glsl.text"
    ;
constexpr std::string_view kRibbonFragment =
#include "ribbon_fragment.glsl.text"
    ;
constexpr std::string_view kMesh =
#include "mesh.glsl.text"
    ;
constexpr std::string_view kMeshFragment =
#include "mesh_fragment.glsl.text"
    ;
constexpr std::string_view kQuadLook =
    "void main() {\n  out_color = texture(u_texture, v_uv) * v_color;\n}\n";

/// The variable for each output; empty for one that the layer lacks.
std::vector<std::string> output_names(const Program& program) {
  std::vector<std::string> names{"s.position.x", "s.position.y", "s.position.z", "s.size.x",
                                 "s.size.y",     "s.rotation",   "s.rgba",       "s.intensity",
                                 "s.cell",       "s.axis.x",     "s.axis.y",     "s.axis.z",
                                 "s.up.x",       "s.up.y",       "s.up.z"};
  if (program.layer().look.geometry == Geometry::Ribbons) names[Sprites::Strand] = "s.strand";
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

std::string glsl_flag(std::string_view name, bool on) {
  return join("const bool ", name, on ? " = true;\n" : " = false;\n");
}

/// How a stage starts. `way` is its qualifier for what goes from the one to the other.
std::string features(const looks::Styling& styling, std::string_view way) {
  const std::string even = join(styling.look.geometry == Geometry::Ribbons ? "" : "flat ", way);
  return join(glsl_flag("kSoft", styling.has_setting("virga_softness")),
              glsl_flag("kDistorts", styling.has_setting("virga_distortion")),
              glsl_flag("kLit", styling.has_setting("virga_light")),
              glsl_flag("kLamp", styling.has_setting("virga_lamp")),
              glsl_flag("kNormalMap", !styling.textures.empty()),
              glsl_flag("kRepeats", repeats_texture(styling.look)),
              glsl_flag("kBlendsFrames", styling.look.blended_frames > 0),            //
              even, " vec4 virga_paint;  // The colour, as the target blends it.\n",  //
              even, " float virga_intensity;\n",                                      //
              even, " vec4 virga_shift;  // A unit along the surface's x and y, in viewports.\n");
}

/// `draw` places the corners of quads. Ribbons and meshes have one way for both sides.
Recipe recipe(const looks::Styling& styling, const Program* program, std::string_view sprite,
              std::string_view draw) {
  const Geometry geometry = styling.look.geometry;
  const bool ribbon = geometry == Geometry::Ribbons;
  const std::string vertex = geometry == Geometry::Quads ? join(kQuad, "\n", draw)
                             : ribbon                    ? join(kRecords, kStrands, kRibbon)
                                                         : join(kRecords, kMesh);
  const std::array fragments{kQuadFragment, kRibbonFragment, kMeshFragment};
  const std::string_view again =
      styling.look.blended_frames > 0
          ? "void user_main();\nvoid virga_run_material() { if (kMaterial) user_main(); }\n"
          : "void virga_run_material() {}\n";
  return {join(features(styling, "out"), sprite, kPaintingVertex, "\n", vertex),
          join(features(styling, "in"), fragments[static_cast<std::size_t>(geometry)], "\n", again,
               kPaintingFragment),
          kQuadLook, own_numbers(program), ribbon};
}

/// A function of a candidate's `index`, which assigns `outputs` after `opening`.
ParticleFunction function_of(const Program& program, Purpose purpose,
                             std::span<const std::string> outputs, std::string_view opening) {
  static_assert(in::kIndex == 0 && in::kRun == 1 && in::kState == 2 && particles::kStateWords == 8);
  constexpr std::array<std::string_view, 10> kInputs{"index",
                                                     "run",
                                                     "low.x",
                                                     "low.y",
                                                     "low.z",
                                                     "low.w",
                                                     "uintBitsToFloat(high.x)",
                                                     "uintBitsToFloat(high.y)",
                                                     "uintBitsToFloat(high.z)",
                                                     "high.w"};
  // What is drawn has been stepped up to the present already.
  const bool steps = purpose == Purpose::Step;
  const std::uint32_t needs =
      steps ? kAllNeeds : kAllNeeds & ~(particles::kSteps | particles::kBorn);
  expr::Glsl glsl =
      print_glsl(program.specialize(needs, purpose), kInputs,
                 std::vector<std::string_view>(outputs.begin(), outputs.end()), "search(");
  // A shader has to find its run, which the CPU knows from working through them in order.
  std::string text = join("uniform uvec4 virga_runs;  // The address of the first, and how many.\n",
                          glsl.declarations, program.stepped() ? kStored : "", opening,
                          "  uint run = search(virga_runs.x, virga_runs.y, ~index, ",
                          program.run_words() / 4, "u);\n");
  if (program.stepped()) {
    constexpr int kWord = particles::step_row::kPlaceOffset;
    append(text, "  uint place = index",
           steps ? join(" + quad(run + ", kWord / 4, "u)[", kWord % 4, "]") : "", ";\n",
           "  vec4 low = uintBitsToFloat(stored(place, 0u));\n  uvec4 high = stored(place, 1u);\n");
  }
  return {text + glsl.body, std::move(glsl.constants)};
}

}  // namespace

ParticleFunction ParticleFunction::of(const Program& program) {
  ParticleFunction function = function_of(program, Purpose::Shader, output_names(program),
                                          "Sprite particle(uint index) {\n  Sprite s;\n");
  function.text = join(sprite_text(&program), function.text, "  return s;\n}\n\n");
  return function;
}

ParticleFunction ParticleFunction::stepping(const Program& program) {
  constexpr std::array kWords{"first.x", "first.y", "first.z", "first.w",
                              "rest.x",  "rest.y",  "rest.z",  "id"};
  std::vector<std::string> outputs(out::kCount);
  for (const std::size_t word : program.layer().state_words)
    outputs[out::kState + word] = kWords[word];
  ParticleFunction function =
      function_of(program, Purpose::Step, outputs,
                  "flat out uvec4 next0;\nflat out uvec4 next1;\n\nvoid main() {\n  uint index = "
                  "uint(gl_VertexID);\n"
                  "  vec4 first = vec4(0.0);\n  vec3 rest = vec3(0.0);\n  uint id = 0u;\n");
  function.text +=
      "  next0 = floatBitsToUint(first);\n  next1 = uvec4(floatBitsToUint(rest), id);\n"
      "  gl_Position = vec4(0.0);\n}\n";
  return function;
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

bool repeats_texture(const Look& look) { return look.mesh || !look.stretched; }

std::size_t record_texels(const Program& program) { return (program.layer().fields + 4) / 4; }

std::string recording_shader(const Program& program, const ParticleFunction& particle) {
  std::string outputs, body;
  for (std::size_t i = 0; i < record_texels(program); ++i) {
    append(outputs, "flat out uvec4 record", i, ";\n");
    append(body, "  record", i, " = record_of(s, ", i, ");\n");
  }
  return join(glsl_flag("kRibbon", !program.layer().look.mesh), particle.text, kRecord, outputs,
              "\nvoid main() {\n  Sprite s = ordered_particle();\n", body,
              "  gl_Position = vec4(0.0);\n}\n");
}

std::string linking_shader() {
  return join("const uint kTableWidth = ", expr::kTableWidth, "u;\nconst int kHops = ", kLinkHops,
              ";\n", kSprite, kRecords, kStrands, kLink);
}

}  // namespace virga::gl
