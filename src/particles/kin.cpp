#include "particles/kin.hpp"

#include "base/text.hpp"
#include "particles/brood.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

Trigger trigger_of(const Section& parent) {
  const Field on = parent["on"];
  return static_cast<Trigger>(*effect::find_choice(on.key->choices, on.choice()));
}

bool collides(const Section& layer) {
  return std::ranges::count(layer["affector"].sections(), "collide", &Section::type) > 0;
}

std::optional<std::size_t> find_parent(std::span<const Section> layers, const Field& name,
                                       effect::Reader& reader) {
  const std::string& wanted = name.value().text();
  std::vector<std::string_view> names;
  for (const Section& layer : layers) names.push_back(layer["name"].value().text());
  const auto count = wanted.empty() ? 0 : std::ranges::count(names, wanted);
  const auto found = static_cast<std::size_t>(std::ranges::find(names, wanted) - names.begin());
  if (count == 0) {
    reader.fail(name, join("names the unknown layer ", quote(wanted), suggestion(wanted, names)));
  } else if (count > 1) {
    reader.fail(name, join("names ", quote(wanted), ", which ", count, " layers are called"));
  } else if (layers[found].type() != "particles") {
    reader.fail(name, join("names ", quote(wanted), ", which is not a layer of particles"));
  } else if (layers[found]["ribbon"]) {
    reader.fail(name,
                join("names ", quote(wanted), ", which is a ribbon and can have no children"));
  } else {
    return found;
  }
  return std::nullopt;
}

void read_events(const Section& layer, effect::Reader& reader, LayerGraph& into) {
  const Field field = layer["events"];
  const Value& given = field.value();
  for (const Value& name : given.is(Value::Kind::Text) ? std::span(&given, 1) : given.items()) {
    if (equal_ignoring_case(name.text(), "death")) {
      into.events.add(Trigger::Death);
    } else if (!equal_ignoring_case(name.text(), "collision")) {
      reader.fail(field, join("cannot have ", quote(name.text()), "; expected collision or death"));
    } else if (!collides(layer)) {
      reader.fail(field, "has 'collision', but the layer has no collide affector");
    } else {
      into.events.add(Trigger::Collision);
    }
  }
  if (into.events.any() && into.ribbon) reader.fail(field, "cannot be had from a ribbon's points");
}

Descent read_descent(const Section& layer, effect::Reader& reader, const Kin::Ancestor& parent) {
  const Section link = layer["parent"].section();
  const Program& program = *parent.program;
  Descent descent{.on = trigger_of(link),
                  .from_spawns = program.stepped(),
                  .streams = static_cast<bool>(layer["rate"]),
                  .start = reader.constant(layer["start"]),
                  .stop = reader.constant_or(layer["stop"], Descent::kEndless)};
  for (const Section& burst : layer["bursts"].sections()) {
    descent.bursts.push_back(reader.constant(burst["time"]));
  }

  const auto refuse = [&](std::string_view key, std::string_view instead) {
    if (layer[key]) reader.fail(layer[key], join("cannot go with a 'parent'; ", instead));
  };
  refuse("rate_per_distance", "use a 'rate'");
  refuse("repeat", "use a 'rate', or list the 'bursts'");
  refuse("prewarm", "give it to the parent, and the children follow");
  refuse("quota", "give the parent one, which bounds the children too");
  if (descent.on == Trigger::Collision && !collides(parent.keys)) {
    reader.fail(link["on"], "is \"collision\", but that layer has no collide affector");
  }
  if (program.layer().view.word != 0) {
    reader.fail(link["layer"], "names a layer that follows the camera, which can have no children");
  }
  if (!descent.streams && descent.bursts.empty()) {
    reader.fail(layer["parent"], "needs 'bursts' or a 'rate', which count for each parent");
  }
  if (descent.streams && descent.on != Trigger::Path && !layer["stop"]) {
    reader.fail(layer["rate"],
                "needs a 'stop', or it would flow for ever from each parent; "
                "on = \"path\" ends it with the parent's life");
  }
  if (layer["space"] && (layer["space"].choice() == "local") != program.layer().local) {
    reader.fail(layer["space"], "must be that of the parent");
  }
  return descent;
}

}  // namespace

Pedigree Pedigree::of(std::span<const Section> layers, effect::Reader& reader) {
  Pedigree pedigree;
  pedigree.parents.resize(layers.size());
  pedigree.triggers.resize(layers.size());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (layers[i].type() != "particles") continue;
    pedigree.order.push_back(i);
    if (!layers[i]["parent"]) continue;
    const Section link = layers[i]["parent"].section();
    const auto parent = pedigree.parents[i] = find_parent(layers, link["layer"], reader);
    if (parent) pedigree.triggers[*parent].add(trigger_of(link));
  }

  std::vector<std::size_t> depths(layers.size());
  for (const std::size_t i : pedigree.order) {
    for (auto at = pedigree.parents[i]; at && depths[i] < layers.size();
         at = pedigree.parents[*at]) {
      ++depths[i];
      if (*at == i) reader.fail(layers[i]["parent"], "makes the layer its own ancestor");
    }
  }
  for (const std::size_t i : pedigree.order) {
    if (depths[i] <= kMaxGenerations) continue;
    reader.fail(layers[i]["parent"], join("passes the limit of ", kMaxGenerations, " ancestors"));
  }
  std::ranges::stable_sort(pedigree.order, {}, [&](std::size_t i) { return depths[i]; });
  return pedigree;
}

void read_kin(const Section& layer, effect::Reader& reader, const Kin& kin, LayerGraph& into) {
  into.ribbon = static_cast<bool>(layer["ribbon"]);
  read_events(layer, reader, into);
  into.has_children = kin.triggers.any();
  into.reports = {kin.triggers.bits | into.events.bits};
  into.visible = layer["visible"].value().flag();
  if (!into.visible && !into.reports.any()) {
    reader.fail(layer["visible"], "leaves nothing of a layer that has no children and no 'events'");
  }
  if (into.ribbon && layer["quota"]) {
    reader.fail(layer["quota"], "would break a ribbon up; lower its 'rate' or its 'life'");
  }
  if (into.ribbon && !layer["bursts"].sections().empty() &&
      (layer["rate"] || layer["rate_per_distance"])) {
    reader.fail(layer["bursts"], "and a rate cannot make one ribbon; give each a layer");
  }
  if (kin.ancestors.empty()) return;
  into.descent = read_descent(layer, reader, kin.ancestors[0]);
  into.local = kin.ancestors[0].program->layer().local;
}

}  // namespace virga::particles
