// A layer's shaders as text, for a person to read.
#include <charconv>

#include "base/text.hpp"
#include "gl/painter.hpp"
#include "gl/quads/quad_recipes.hpp"
#include "world/state.hpp"

namespace virga::gl {
namespace {

std::string listing_of(std::span<const float> constants) {
  std::string text;
  for (std::size_t i = 0; i < constants.size(); ++i) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size(), constants[i]);
    text += i % 4 == 0 ? join("// virga_constants[", i / 4, "] = ") : ", ";
    text += join(digits.data(), i % 4 == 3 ? "\n" : "");
  }
  return text;
}

Recipe recipe_of(const looks::Styling& styling, const particles::Program* program) {
  if (styling.type == LayerType::Liquid) return liquid_recipe(styling);
  if (styling.type == LayerType::Clouds) return cloud_recipe(styling);
  if (program == nullptr || !program->why_cpu().empty()) return evaluated_recipe(styling, program);
  ParticleFunction particle = ParticleFunction::of(*program);
  particle.text.insert(0, listing_of(particle.constants));
  return generated_recipe(styling, *program, particle);
}

}  // namespace

Result<ShaderSource> shader_source(World& world, EffectId effect, std::size_t layer) {
  const world::LoadedEffect* loaded = world.state().effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  if (layer >= loaded->ranks.size()) return Error{join("the effect has no layer ", layer)};
  const looks::Styling& styling = loaded->stylings[layer];
  const Recipe recipe = recipe_of(styling, loaded->program_of(layer));
  const Assembly assembly = Assembly::of(recipe, styling.use, world.state().def.linear);
  return ShaderSource{with_preamble(assembly.texts[Shader::kVertex], true),
                      with_preamble(assembly.texts[Shader::kFragment], true),
                      std::string(recipe.look)};
}

}  // namespace virga::gl
