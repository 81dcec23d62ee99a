// Picks a system of a script, and makes a layer of each emitter that runs by itself.
#include "import/ogre/ogre.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/vectors.hpp"
#include "import/ogre/affectors.hpp"
#include "import/ogre/copies.hpp"
#include "import/ogre/launch.hpp"
#include "import/ogre/look.hpp"
#include "import/ogre/quota.hpp"
#include "import/ogre/timing.hpp"

namespace virga::importer::ogre {
namespace {

// A sub-emitter can have no more ancestors.
constexpr std::size_t kDeepestCopies = 8;

// Before 1.6 a system's header was its bare name.
bool has_old_header(const Node& block) {
  return block.keyword != "particle_system" && block.keyword != "material" &&
         !block.keyword.ends_with("_program");
}

std::string system_name(const Node& block) {
  if (!has_old_header(block)) return block.name();
  return block.values.empty() ? block.keyword : block.keyword + " " + block.name();
}

std::string listed(std::span<const std::string> names) {
  constexpr std::size_t kMostListed = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i)
    append(text, i > 0 ? ", " : "", quote(names[i]));
  return names.size() > kMostListed ? join(text, " and ", names.size() - kMostListed, " more")
                                    : text;
}

Result<const Node*> pick_system(const Node& script, const std::string& wanted, Report& report) {
  const Node* picked = nullptr;
  std::string picked_name;
  std::vector<std::string> others;
  for (const Node& node : script.children) {
    if (!node.is_block && node.keyword != "import" && node.keyword != "set") {
      report.warn(node.place, quote(node.keyword) + " stands outside any system, and is ignored");
    }
    if (!node.is_block || node.is_abstract ||
        (node.keyword != "particle_system" && !has_old_header(node)))
      continue;
    if (node.keyword == "system" && !node.values.empty()) {
      return node.place.error("this is a ParticleUniverse script, which is another format");
    }
    std::string name = system_name(node);
    if (picked == nullptr && (wanted.empty() || name == wanted)) {
      picked = &node;
      picked_name = std::move(name);
    } else if (picked != nullptr && name == picked_name) {
      report.warn(node.place, "a second system is called " + quote(name) + "; the first is used");
    } else {
      others.push_back(std::move(name));
    }
  }
  if (picked == nullptr) {
    if (others.empty()) return script.place.error("the script holds no particle system");
    const std::vector<std::string_view> names(others.begin(), others.end());
    return script.place.error(join("there is no system ", quote(wanted), " among ", listed(others),
                                   suggestion(wanted, names)));
  }
  if (wanted.empty() && !others.empty()) {
    report.warn(picked->place,
                join("only ", quote(picked_name),
                     " is used; --system picks one of the others: ", listed(others)));
  }
  return picked;
}

// Loads a ramp's image, and settles which of the affectors of colour have an effect.
std::string settle_colors(Affectors& affectors, const Resources& resources, Effect& effect,
                          Report& report) {
  if (!affectors.ramp) return {};
  std::string name;
  if (const std::optional<std::string>& file = affectors.ramp->image) {
    Result<Image> image = resources.image(*file);
    if (!image) {
      report.warn(affectors.ramp->place, join("the image ", quote(*file), " cannot be used: ",
                                              image.error().message, "; the affector is left out"));
      affectors.ramp.reset();
      return {};
    }
    name = add_image(effect, *file, *std::move(image));
  }
  for (const Fader& fader : affectors.faders) {
    report.warn(fader.place,
                "the fader is left out, since another affector replaces the colour at every step");
  }
  return name;
}

// An emitter that runs by itself, and then those of which it and its copies release copies. The
// last makes the particles. Empty if there are none.
std::vector<const Source*> chain_from(const System& system, const Source& source, Report& report) {
  if (system.is_copied(source)) return {};
  std::vector<const Source*> chain{&source};
  while (!chain.back()->emits.empty()) {
    const Source& parent = *chain.back();
    const Source* child = system.copied_by(parent);
    std::string why;
    if (child == nullptr) {
      why = "no emitter is called " + quote(parent.emits);
    } else if (chain.size() > kDeepestCopies) {
      why = join("its copies release copies more than ", kDeepestCopies, " deep");
    } else if (copies_for(system, parent) == 0 ||
               Cycle(parent, system.step, system.step).rate == 0) {
      why = "its `emission_rate`, or its part of `emit_emitter_quota`, is 0";
    }
    if (!why.empty()) {
      report.warn(parent.place, "the emitter is left out: " + why);
      return {};
    }
    chain.push_back(child);
  }
  return chain;
}

// Scripts state no encoding, so only ASCII is kept.
std::string layer_name(const System& system, const Source& source, std::set<std::string>& taken) {
  std::string name = source.name.empty() ? name_of(system.name) : source.name;
  std::erase_if(name, [](unsigned char c) { return c < ' ' || c > '~'; });
  constexpr std::size_t kLongestName = 64;
  name = name.empty() ? "particles" : name.substr(0, kLongestName);
  std::string unique = name;
  for (int count = 2; !taken.insert(unique).second; ++count) unique = join(name, " ", count);
  return unique;
}

// So that a limit which a layer passes as it is loaded is reported at its emitter.
Value from_line(Value layer, int line) {
  layer.set_line(line);
  for (const Value::Entry& entry : layer.entries()) layer.find(entry.key)->set_line(line);
  return layer;
}

// A flat view down z would show quads that lie level edge on.
void add_eye(Value& preview, const System& system) {
  if (!system.billboard.type.starts_with("perpendicular")) return;
  const Motion motion = motion_of(system);
  double reach = 0;
  for (const Source& source : system.sources) {
    const double life = source.life.draw().high(),
                 speed = std::abs(source.speed.from) + std::abs(source.speed.to);
    const double pushed =
        length(motion.acceleration) * life * (motion.drag > 0 ? 1 / motion.drag : life / 2);
    const double size = length(source.reach[0] + source.reach[1] + source.reach[2]) +
                        std::abs(system.billboard.width);
    reach = std::max(reach, length(source.position) + size + speed / 2 * life + pushed);
  }
  if (reach > 0)
    preview.set("eye", Value::list({0, rounded(1.5 * reach, 2), rounded(3 * reach, 2)}));
}

// Blended by its own colour, a quad fades with the square of its cover, so the tools' usual view of
// a whole shower would show nothing. This one is of where it starts.
void add_close_up(Value& preview, const System& system, const Appearance& look) {
  const Value* blend = look.keys.find("blend");
  if (blend == nullptr || blend->items().empty() || blend->items()[0] != Value("src_color")) return;
  const double height = 8 * std::max(system.billboard.width, system.billboard.height);
  if (system.sources.size() != 1 || height < 1e-3) return;
  const Source& source = system.sources.front();
  if (source.speed.draw().mean <= 0 ||
      length(motion_of(system).acceleration) * std::pow(source.life.to, 2) +
              source.speed.to * source.life.to <
          height)
    return;
  preview.set("center",
              vector_value(source.position + source.direction * static_cast<float>(0.4 * height)));
  preview.set("height", rounded(height));
}

// An unseen layer for the copies of each emitter of a chain but the first, which is the `index`th.
Fleet add_fleets(const System& system, std::size_t index, std::span<const Source* const> chain,
                 std::set<std::string>& names, std::vector<Value>& layers, Report& report) {
  Fleet fleet;
  for (std::size_t k = 0; k + 1 < chain.size(); ++k) {
    const std::string name = layer_name(system, {.name = chain[k]->emits + " copies"}, names);
    Layer layer(name);
    layer.set("visible", false);
    fleet = k == 0 ? add_fleet(layer, system, index, report)
                   : add_fleet(layer, system, *chain[k], fleet);
    fleet.name = name;
    add_launch(layer, *chain[k], k > 0);
    add_motion(layer, system, *chain[k]);
    if (system.local) layer.set("space", "local");
    layers.push_back(from_line(std::move(layer).finish(), chain[k]->place.line));
  }
  return fleet;
}

void add_layers(Effect& effect, System system, Resources& resources, Report& report) {
  const std::string ramp_image = settle_colors(system.affectors, resources, effect, report);
  const Appearance look = appearance_of(system, resources, effect, report);
  const std::vector<Usage> usage = play_quota(system);
  const auto rivals = std::ranges::count_if(usage, [](const Usage& u) { return u.wanted > 0; });

  Value preview = Value::table({});
  std::vector<Value> layers;
  std::set<std::string> names;
  bool split = false;
  int drawn = 0;
  for (std::size_t i = 0; i < system.sources.size(); ++i) {
    const Source& source = system.sources[i];
    const std::vector<const Source*> chain = chain_from(system, source, report);
    if (chain.empty()) continue;
    const Source* shown = chain.back();
    Layer layer(layer_name(system, *shown, names));
    const bool binds = usage[i].share() < 0.999;
    split = split || (binds && (rivals > 1 || shown != &source));
    if (shown != &source) {
      const Fleet fleet = add_fleets(system, i, chain, names, layers, report);
      // The counts are played out for one level of copies. Deeper ones go by their averages.
      const double share =
          chain.size() == 2
              ? usage[i].share()
              : std::min(1.0, system.quota / std::max(wanted_by(system, *shown, fleet), 1.0));
      preview.set("time", rounded(add_copies(layer, system, *shown, fleet, share), 3));
      add_launch(layer, *shown, true);
    } else {
      add_schedule(layer, source, system.step, i);
      add_launch(layer, source);
      if (binds) layer.set("quota", rivals > 1 ? std::round(usage[i].alive) : system.quota);
      if (Cycle(source, system.step, system.step).off_varies())
        preview.set("time", rounded(source.life.draw().mean / 2, 3));
    }
    add_motion(layer, system, *shown);
    add_size(layer, system);
    add_color(layer, system.affectors, *shown, ramp_image);
    look.add_to(layer);
    ++drawn;
    layers.push_back(from_line(std::move(layer).finish(), source.place.line));
  }

  if (split)
    report.warn(
        system.place,
        "the emitters compete for the `quota`; each keeps the part that it wins on average");
  if (drawn > 1 && look.keys.find("sort") != nullptr) {
    report.warn(system.place, "each emitter's particles are sorted apart from the others'");
  }
  if (layers.empty()) {
    report.warn(system.place,
                "the system has no emitter that makes particles, so nothing is drawn");
    Layer idle(layer_name(system, {}, names));
    look.add_to(idle);
    layers.push_back(std::move(idle).finish());
  }
  add_eye(preview, system);
  add_close_up(preview, system, look);
  if (!preview.entries().empty()) effect.root.set("preview", std::move(preview));
  if (Value colliders = colliders_of(system); !colliders.items().empty())
    effect.root.set("collider", std::move(colliders));
  effect.root.set("layer", Value::list(std::move(layers)));
}

}  // namespace

Result<Effect> import_script(const std::string& path, const OpenDef& def) {
  Result<Resources> resources = Resources::open(path, def);
  if (!resources) return resources.error();
  const Result<Node>& script = resources->script(path);
  if (!script) return script.error();

  Report report;
  const Result<const Node*> picked = pick_system(*script, def.system, report);
  if (!picked) return picked.error();
  const Result<Node> block = resources->expand(**picked);
  if (!block) return block.error();
  System system = read_system(*block, def.ogre_version, report);
  if (report.error) return *report.error;
  system.name = system_name(*block);
  const auto is_wide_and_even = [](const Source& source) {
    return source.angle >= 45 && !source.crowds_axis;
  };
  if (has_old_header(*block) && std::ranges::any_of(system.sources, is_wide_and_even)) {
    report.warn(block->place,
                "the header is from before Ogre 1.6, whose cones crowded their axis; "
                "--ogre-version 1.4 gives those");
  }

  Effect effect{.root = Value::table({{"format", 1}}), .path = path};
  add_layers(effect, std::move(system), *resources, report);
  if (report.error) return *report.error;
  effect.warnings = std::move(report.warnings);
  return effect;
}

}  // namespace virga::importer::ogre
