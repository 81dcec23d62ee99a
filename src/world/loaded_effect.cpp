#include "world/loaded_effect.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "looks/quads.hpp"
#include "particles/compile.hpp"
#include "surface/keys.hpp"
#include "world/flat_keys.hpp"

namespace virga::world {
namespace {

static_assert(limits::kCount == kMaxParticles);

using effect::Field;
using effect::Section;

float constant_at(const expr::Vec& value, std::size_t i) {
  return static_cast<float>(value[i].value().value_or(0));
}

PreviewBody read_body(const Section& keys, std::size_t number, effect::Reader& reader) {
  PreviewBody body{.name = keys["name"].value().text(),
                   .shape = read_shape(reader, keys["shape"]),
                   .density = read_float(reader, keys["density"])};
  if (body.name.empty()) body.name = join("body", number);
  if (keys["spin"]) body.spin = read_float(reader, keys["spin"]);
  if (keys["color"]) body.color = read_color(reader, keys["color"]);
  if (keys["shape"].section().type() == "plane") {
    reader.fail(keys["shape"], "cannot be a plane; make that a collider");
  }
  if (std::holds_alternative<liquid::Chain>(body.shape) && !body.spin) {
    reader.fail(keys["shape"], "has no area, and so no mass; give it a thickness, or a 'spin'");
  }
  return body;
}

Preview read_preview(const Field& table, effect::Reader& reader) {
  Preview preview;
  if (!table) return preview;
  const Section keys = table.section();
  const auto point = [&](const Field& field) -> std::optional<Vec3> {
    if (!field) return std::nullopt;
    const expr::Vec v = reader.read(field);
    return Vec3{constant_at(v, 0), constant_at(v, 1), constant_at(v, 2)};
  };
  preview.center = point(keys["center"]);
  preview.eye = point(keys["eye"]);
  if (preview.eye && preview.eye == preview.center)
    reader.fail(keys["eye"], "must not be at 'center'");
  if (keys["height"]) preview.height = static_cast<float>(reader.constant(keys["height"]));
  if (keys["time"]) preview.time = reader.constant(keys["time"]);
  preview.background = read_color(reader, keys["background"]);
  preview.outlines = keys["outlines"].value().flag();
  for (const Section& body : keys["body"].sections()) {
    preview.bodies.push_back(read_body(body, preview.bodies.size() + 1, reader));
  }
  return preview;
}

ParamInfo describe(const effect::Param& param) {
  const auto limit = [](double x) {
    return std::abs(x) < 1e30 ? static_cast<float>(x)
                              : std::copysign(Box::kFar, static_cast<float>(x));
  };
  return {param.name,
          {param.value.begin(), param.value.end()},
          limit(param.range.lo),
          limit(param.range.hi)};
}

LayerInfo describe(const particles::CompiledLayer& layer) {
  const particles::Program& program = *layer.program;
  return {.name = program.origin().name,
          .stepped = program.stepped(),
          .why_stepped = program.layer().why_stepped,
          .why_cpu = program.why_cpu(),
          .peak = layer.peak,
          .longest_life = layer.longest_life};
}

void add_layer(const Section& layer, std::span<const particles::CompiledLayer> compiled,
               const looks::Context& styles, LoadedEffect& loaded) {
  const auto type =
      static_cast<LayerType>(&layer.declared() - schema::effect().find("layer")->tables.data());
  const auto rank =
      static_cast<std::size_t>(std::ranges::count(loaded.info.layers, type, &LayerInfo::type));
  loaded.ranks.push_back(rank);
  LayerInfo info{.name = layer["name"].value().text(), .type = type, .why_cpu = {}};
  if (info.name.empty()) info.name = join("layer", loaded.ranks.size());
  bool waits_for_bursts = false;
  if (type == LayerType::Particles) {
    const auto& program = compiled[rank].program;
    info = describe(compiled[rank]);
    loaded.layers.push_back(program);
    loaded.stylings.push_back(looks::read_particle_styling(styles, layer, program->layer()));
    waits_for_bursts = compiled[rank].waits_for_bursts;
  } else if (type == LayerType::Liquid) {
    info = loaded.liquids->standard()->layers[rank].info;
    loaded.stylings.push_back(
        surface::read_styling(styles, layer, loaded.liquids->standard()->substances));
  } else if (type == LayerType::Clouds) {
    loaded.clouds.emplace_back().loop = loaded.period;
    loaded.stylings.push_back(clouds::read_plan(styles, layer, loaded.clouds.back()));
  } else {
    loaded.stylings.push_back(looks::read_sprite_styling(styles, layer));
  }
  loaded.info.layers.push_back(std::move(info));
  loaded.on_demand = loaded.on_demand && waits_for_bursts;
  if (type == LayerType::Clouds || type == LayerType::Sprite) loaded.has_scenery = true;
}

}  // namespace

Result<LoadedEffect> compile(const Effect& effect, const FileReader& reader,
                             effect::SharedTextures& shared) {
  effect::Problems problems(effect.path);
  effect::check_structure(effect.root, problems);
  if (problems) return problems.first();
  const Section root(effect.root, schema::effect());
  LoadedEffect loaded;
  loaded.params = effect::read_params(root, problems);
  loaded.defaults.resize(particles::in::kParam);
  for (const effect::Param& param : loaded.params) {
    loaded.defaults.insert(loaded.defaults.end(), param.value.begin(), param.value.end());
    loaded.info.params.push_back(describe(param));
  }

  effect::Reader keys(problems, loaded.params);
  effect::TextureLoader textures(effect, reader, shared, problems);
  particles::Context context{keys, textures, loaded.params, root["material"], root["collider"]};
  keys.share_vars(root["vars"]);
  keys.constant(root["format"]);
  const double seed = keys.constant(root["seed"]);
  loaded.seed = static_cast<std::uint64_t>(static_cast<std::int64_t>(seed));
  loaded.info.preview = read_preview(root["preview"], keys);
  loaded.info.loop = context.loop = root["loop"].value().flag();
  if (const Field duration = root["duration"]) {
    loaded.info.duration = keys.constant(duration);
    context.duration = particles::to_ticks(*loaded.info.duration);
    (context.loop ? loaded.period : loaded.end) = context.duration;
  } else if (context.loop) {
    keys.fail(root["loop"], "needs a 'duration'");
  }

  const std::vector<Section> layers = root["layer"].sections();
  const auto is_liquid = [](const Section& layer) { return layer.type() == "liquid"; };
  if (root["collider"] || root["substance"] || std::ranges::any_of(layers, is_liquid)) {
    loaded.liquids =
        std::make_unique<LiquidPlanner>(effect, loaded.params, loaded.end, textures, problems);
  }

  const effect::Materials materials =
      load_materials(root["material"], effect.path, reader, textures, problems);
  if (!materials.empty()) loaded.description = std::make_unique<const Effect>(effect);
  const looks::Context styles{keys, textures, root["material"], materials};
  const auto compiled = compile_layers(layers, context, loaded.defaults, effect.path);
  for (const Section& layer : layers) {
    if (!problems) add_layer(layer, compiled, styles, loaded);
  }
  if (problems) return problems.first();
  return loaded;
}

}  // namespace virga::world
