#include "world/loaded_effect.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "particles/demand.hpp"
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

LayerInfo describe(const Section& layer, const particles::Program& program,
                   const LoadedEffect& loaded, effect::Reader& reader) {
  const auto demand = particles::Demand::of(program, loaded.defaults);
  const std::optional<std::uint32_t> quota = program.schedule().quota;
  if (demand.is_past_limit(program)) {
    reader.fail(
        layer[demand.stream > demand.bursts ? "rate" : "bursts"],
        join("and 'life' make up to ", demand.peak(), " particles at once, past the limit of ",
             kMaxParticles, " in a layer; lower them, or set a 'quota'"));
  }
  if (particles::Thinning::of(program, loaded.defaults, demand).starves) {
    reader.fail(layer["quota"],
                "leaves no room for a birth in every turn of the loop; raise it, "
                "shorten the 'life', or lengthen the 'duration'");
  }
  return {.name = program.origin().name,
          .stepped = program.stepped(),
          .why_cpu = program.why_cpu(),
          .peak = static_cast<std::uint32_t>(
              std::min<double>(demand.peak(), quota.value_or(kMaxParticles))),
          .longest_life = demand.lives.longest};
}

}  // namespace

Result<LoadedEffect> compile(const Effect& effect, const FileReader& reader,
                             effect::BuiltInTextures& built_in) {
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
  effect::TextureLoader textures(effect, reader, built_in, problems);
  particles::Context context{keys, textures, loaded.params};
  keys.share_vars(root["vars"]);
  keys.constant(root["format"]);
  const double seed = keys.constant(root["seed"]);
  loaded.seed = static_cast<std::uint64_t>(static_cast<std::int64_t>(seed));
  loaded.info.preview = read_preview(root["preview"], keys);
  loaded.info.loop = context.loop = root["loop"].value().flag();
  if (const Field duration = root["duration"]) {
    loaded.info.duration = keys.constant(duration);
    context.duration = particles::to_ticks(*loaded.info.duration);
  } else if (context.loop) {
    keys.fail(root["loop"], "needs a 'duration'");
  }

  const std::vector<Section> layers = root["layer"].sections();
  const auto is_liquid = [](const Section& layer) { return layer.type() == "liquid"; };
  if (root["collider"] || root["substance"] || std::ranges::any_of(layers, is_liquid)) {
    const Ticks end = loaded.info.duration && !context.loop ? context.duration : particles::kNever;
    loaded.liquids =
        std::make_unique<LiquidPlanner>(effect, loaded.params, end, textures, problems);
  }

  for (const Section& layer : layers) {
    if (problems) break;
    if (is_liquid(layer)) {
      const std::size_t rank =
          loaded.ranks.emplace_back(loaded.ranks.size() - loaded.layers.size());
      loaded.info.layers.push_back(loaded.liquids->standard()->layers[rank].info);
      // Whether liquid is done is for the liquid to say.
      loaded.on_demand = false;
      continue;
    }
    loaded.ranks.push_back(loaded.layers.size());
    particles::Program::Origin origin{layer["name"].value().text(), effect.path, layer.line()};
    if (origin.name.empty()) origin.name = join("layer", loaded.ranks.size());
    const auto program = std::make_shared<const particles::Program>(layer, context, origin);
    if (problems) break;
    loaded.info.layers.push_back(describe(layer, *program, loaded, keys));
    loaded.layers.push_back(program);
    if (program->schedule().streams || !program->schedule().bursts.empty())
      loaded.on_demand = false;
  }
  if (problems) return problems.first();
  loaded.tables.resize(loaded.layers.size());
  return loaded;
}

}  // namespace virga::world
