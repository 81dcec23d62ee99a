#include "world/loaded_effect.hpp"

#include <deque>
#include <set>

#include "base/hash.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "effect/limits.hpp"
#include "looks/quads.hpp"
#include "world/effect_info.hpp"
#include "world/nesting.hpp"
#include "world/state.hpp"

namespace virga::world {
namespace {

static_assert(limits::kCount == kMaxParticles);

using effect::Field;
using effect::Problems;
using effect::Section;

/// Where a part stands within the effect as a whole.
struct Setting {
  std::string prefix{};                  ///< Of its layers' names.
  std::optional<std::uint32_t> entry{};  ///< The outermost layer that plays it.
  Stand stand{};                         ///< With default params.
};

/// One file, as it is being compiled.
struct Script {
  Script(const Effect& description, Part& into, Problems* outer = nullptr)
      : effect(description),
        root(effect.root, schema::effect()),
        problems(effect.path, outer),
        part(into) {
    part.params = effect::read_params(root, problems);
    part.defaults.resize(particles::in::kParam);
    for (const effect::Param& param : part.params) {
      part.defaults.insert(part.defaults.end(), param.value.begin(), param.value.end());
    }
    keys.emplace(problems, part.params).share_vars(root["vars"]);
  }

  /// These keys see the params that an outer file has given.
  void read_settings() {
    keys->constant(root["format"]);
    part.seed = static_cast<std::uint64_t>(static_cast<std::int64_t>(keys->constant(root["seed"])));
    const bool loop = root["loop"].value().flag();
    if (root["duration"]) duration = keys->constant(root["duration"]);
    if (duration) (loop ? part.period : part.end) = particles::to_ticks(*duration);
    if (loop && !duration) keys->fail(root["loop"], "needs a 'duration'");
    own_end = part.end;
  }

  const Effect& effect;
  Section root;
  Problems problems;
  Part& part;
  std::optional<effect::Reader> keys;
  std::optional<double> duration;
  Ticks own_end = particles::kNever;
  Setting setting;
};

/// Lays out an effect's layers, with those of the files that it plays in their places.
class Compiler {
 public:
  Compiler(State& world, const Folders& folders, Sources& sources)
      : folders_(folders),
        world_(world),
        read_([this, &sources](const std::string& path) { return read(sources, path, false); }),
        read_asset_(
            [this, &sources](const std::string& path) { return read(sources, path, true); }) {}

  Result<CompiledEffect> run(const Effect& effect) && {
    Problems problems(effect.path);
    effect::check_structure(effect.root, problems);
    if (problems) return problems.first();
    Script script(effect, parts_.emplace_back());
    script.read_settings();
    EffectInfo& info = made_.info;
    info.duration = script.duration;
    info.loop = script.part.period > 0;
    info.preview = read_preview(script.root["preview"], *script.keys);
    for (const effect::Param& param : script.part.params) info.params.push_back(describe(param));
    add_script(script);
    if (script.problems) return script.problems.first();
    std::ranges::move(parts_, std::back_inserter(made_.parts));
    return std::move(made_);
  }

 private:
  Result<std::string> read(Sources& sources, const std::string& path, bool is_asset) {
    const auto noting = [&](const std::string& admitted) {
      Result<std::string> file = sources.read(world_.def.reader, admitted);
      if (is_asset) made_.digest = hash_with(made_.digest, sources.digest(admitted));
      return file;
    };
    Result<std::string> file = folders_.read(noting, path);
    bytes_read_ += file ? file->size() : 0;
    if (bytes_read_ <= limits::kReadBytes) return file;
    return Error{"it takes the effect past the limit of 512 MiB of files"};
  }

  /// Its part is the last so far.
  void add_script(Script& script) {
    const Effect& effect = script.effect;
    const Section& root = script.root;
    Problems& problems = script.problems;
    Part& part = script.part;
    const std::size_t owner = parts_.size() - 1;
    files_.push_back(effect.path);
    made_.digest = hash_with(made_.digest, digest_without_shaders(effect));
    add_cues(script);

    effect::TextureLoader textures(effect, read_asset_, folders_, world_.textures, problems);
    const std::vector<Section> layers = root["layer"].sections();
    const auto wet = std::ranges::find(layers, "liquid", &Section::type);
    const bool has_liquid = wet != layers.end();
    if (has_liquid) made_.liquids = world_.need_liquids();
    if (has_liquid && made_.liquids == nullptr)
      return problems.add(wet->line(), no_liquid().message);
    if (root["collider"] || root["substance"] || has_liquid) {
      part.liquids =
          std::make_unique<LiquidPlanner>(effect, part.params, script.own_end,
                                          has_liquid ? made_.liquids : nullptr, textures, problems);
      made_.has_plans = true;
    }
    if (has_liquid && !problems) {
      made_.liquid_digest = hash_with(
          made_.liquid_digest, digest_of_liquid(effect.root, part, script.setting.stand.place));
    }

    const effect::Materials materials =
        load_materials(root["material"], effect.path, read_, textures, problems);
    const looks::Context styles{*script.keys, textures, root["material"], materials};
    particles::Context context{*script.keys, textures, part.params, root["material"],
                               root["collider"]};
    context.loop = part.period > 0;
    context.duration = context.loop ? part.period : part.end;
    // A file that another plays is cut off by a lap that it knows nothing of.
    if (context.loop) context.emission_end = owner > 0 ? std::min(part.end, part.period) : part.end;
    const auto compiled = compile_layers(layers, context, part.defaults, effect.path);
    std::map<std::string_view, std::size_t> counts;
    for (std::uint32_t i = 0; i < layers.size() && !problems; ++i) {
      const std::uint32_t entry = script.setting.entry.value_or(i);
      if (layers[i].type() == "effect") {
        add_inner(script, owner, layers[i], entry);
        continue;
      }
      const std::size_t rank = counts[layers[i].type()]++;
      LayerInfo info = add_layer(layers[i], rank, compiled, styles, part);
      if (info.name.empty()) info.name = join("layer", i + 1);
      info.name.insert(0, script.setting.prefix);
      info.entry = entry;
      made_.info.layers.push_back(std::move(info));
      made_.owners.push_back(owner);
      made_.ranks.push_back(rank);
    }
    files_.pop_back();
  }

  LayerInfo add_layer(const Section& layer, std::size_t rank,
                      std::span<const particles::CompiledLayer> compiled,
                      const looks::Context& styles, Part& part) {
    const auto type =
        static_cast<LayerType>(&layer.declared() - schema::effect().find("layer")->tables.data());
    std::vector<looks::Styling>& stylings = made_.stylings;
    if (type == LayerType::Particles) {
      const auto& program = compiled[rank].program;
      part.layers.push_back(program);
      part.numbers.push_back(static_cast<std::uint32_t>(stylings.size()));
      part.loads.push_back(Load::of(*program, part.defaults));
      part.stepped = part.stepped || program->stepped();
      made_.on_demand =
          made_.on_demand && (compiled[rank].waits_for_bursts || program->parent() != nullptr);
      stylings.push_back(looks::read_particle_styling(styles, layer, program->layer()));
      return describe(compiled[rank]);
    }
    made_.on_demand = false;
    if (type == LayerType::Liquid) {
      const LiquidPlan& plan = *part.liquids->standard();
      stylings.push_back(made_.liquids->read_styling(styles, layer, plan));
      return plan.layers[rank].info;
    }
    part.has_scenery = true;
    if (type == LayerType::Clouds) {
      part.clouds.emplace_back().loop = part.period;
      stylings.push_back(clouds::read_plan(styles, layer, part.clouds.back()));
    } else {
      stylings.push_back(looks::read_sprite_styling(styles, layer));
    }
    return {.name = layer["name"].value().text(), .type = type, .why_cpu = {}};
  }

  void add_inner(Script& outer, std::size_t parent, const Section& layer, std::uint32_t entry) {
    effect::Reader& keys = *outer.keys;
    const Field key = layer["path"];
    const std::string path = inner_path(keys, key, files_);
    if (parts_.size() == kMaxParts) {
      keys.fail(key, join("takes the effect past the limit of ", kMaxParts, " files"));
    }
    if (keys.failed()) return;
    const Result<std::string> text = read_(path);
    if (!text) return keys.fail(key, join(quote(key.value().text()), ": ", text.error().message));
    const Result<Effect> effect = parse_effect(*text, path);
    if (!effect) return outer.problems.add(effect.error());
    if (!keys.spend(key, limits::kText, static_cast<double>(text->size()))) return;
    if (made_.ranks.size() + effect->root.find("layer")->items().size() > kMaxLayers) {
      return keys.fail(key, join("takes the effect past the limit of ", kMaxLayers, " layers"));
    }

    Script inner(*effect, parts_.emplace_back(), &outer.problems);
    if (inner.problems) return outer.problems.add(inner.problems.first());
    inner.part.casting.parent = parent;
    const Stand stand = cast_part(keys, layer, outer.part, inner.part);
    inner.read_settings();
    time_part(keys, layer, outer.part, inner.part);
    if (keys.failed()) return;
    const std::string name = layer["name"] ? layer["name"].value().text() : stem_of(path);
    inner.setting = {unused(outer.setting.prefix + name), entry,
                     within(outer.setting.stand, stand)};
    add_script(inner);
    if (inner.problems) outer.problems.add(inner.problems.first());
  }

  /// "spark/", and then "spark2/" and so on.
  std::string unused(const std::string& name) {
    std::string prefix = name + "/";
    for (int i = 2; !prefixes_.insert(prefix).second; ++i) prefix = join(name, i, "/");
    return prefix;
  }

  void add_cues(Script& script) {
    Part& part = script.part;
    const Ticks lap = parts_.front().period;
    for (const Section& keys : script.root["cue"].sections()) {
      const double seconds = script.keys->constant(keys["time"]);
      if (seconds > script.duration.value_or(seconds)) {
        script.keys->fail(keys["time"], "must not be after the end of the effect's 'duration'");
      }
      const Ticks time = particles::to_ticks(seconds), first = time + part.timing.liquid_start;
      // An outer file may cut it short.
      if (time > part.end || first > part.timing.cut || (part.period > 0 && time > part.period)) {
        continue;
      }
      part.cues.push_back({time, made_.info.cues.size()});
      made_.info.cues.push_back(
          {keys["name"].value().text(),
           particles::to_seconds(lap > 0 && first > lap ? first % lap : first)});
    }
    std::ranges::stable_sort(part.cues, {}, &Cue::time);
  }

  const Folders& folders_;
  State& world_;
  std::size_t bytes_read_ = 0;
  FileReader read_;
  FileReader read_asset_;           ///< For the files that programs may depend on.
  std::vector<std::string> files_;  ///< Those that lead to the present one.
  std::set<std::string> prefixes_;
  std::deque<Part> parts_;
  CompiledEffect made_;
};

}  // namespace

bool CompiledEffect::is_named(std::size_t layer, std::string_view name) const {
  const std::string& own = info.layers[layer].name;
  return own == name || (owners[layer] != 0 && own.starts_with(name) && own[name.size()] == '/');
}

Status CompiledEffect::check_name(std::string_view name) const {
  for (std::size_t layer = 0; layer < ranks.size(); ++layer) {
    if (is_named(layer, name)) return {};
  }
  std::vector<std::string_view> names;
  for (const LayerInfo& layer : info.layers) names.emplace_back(layer.name);
  return Error{join("the effect has no layer ", quote(name), suggestion(name, names))};
}

void LoadedEffect::resolve_masks() {
  masks.assign(ranks.size(), std::nullopt);
  for (const auto& [name, mask] : given_masks) {
    for (std::size_t layer = 0; layer < masks.size(); ++layer) {
      if (is_named(layer, name)) masks[layer] = mask;
    }
  }
}

Result<CompiledEffect> compile(const Effect& effect, State& world, Sources& sources) {
  effect::SharedTextures& shared = world.textures;
  Folders folders(effect.path);
  folders.allow(effect.folders);
  folders.allow(shared.folders);
  Result<CompiledEffect> compiled = Compiler(world, folders, sources).run(effect);
  std::erase_if(shared.meshes, [](const auto& entry) { return entry.second.use_count() <= 1; });
  return compiled;
}

}  // namespace virga::world
