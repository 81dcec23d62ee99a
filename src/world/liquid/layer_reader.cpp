#include "world/liquid/layer_reader.hpp"

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "world/flat_keys.hpp"
#include "world/liquid/terrain.hpp"
#include "world/substances.hpp"

namespace virga::world {
namespace {

using effect::Field;
using effect::Section;
using expr::Expr;
using expr::Vec;
using particles::kNever;

/// About how many particles fill a shape.
double count_in(const liquid::Shape& shape, double spacing) {
  const auto* chain = std::get_if<liquid::Chain>(&shape);
  if (chain == nullptr) {
    const Result<liquid::Mass> area = liquid::mass_of(shape, 1);
    return area ? std::round(area->mass / (spacing * spacing)) : 0;
  }
  const std::vector<Vec2>& points = chain->points;
  double total = chain->loop ? length(points.back() - points.front()) : spacing;
  for (std::size_t i = 1; i < points.size(); ++i) total += length(points[i] - points[i - 1]);
  return std::round(total / spacing);
}

/// A liquid that only says what it would refuse. It has room for one particle, so fills are quick.
liquid::Liquid judge(float spacing) {
  return *liquid::Liquid::create({.spacing = spacing, .max_count = 1});
}

class LayerReader {
 public:
  explicit LayerReader(PlanReader& common) : common_(common) {}

  void read_layer(const Section& keys, std::size_t number);

 private:
  liquid::SubstanceId substance(const Field& field) {
    return read_substance(reader_, field, plan_.substances);
  }

  /// A moment at which something begins.
  Ticks onset(const Field& field) {
    const Ticks time = particles::to_ticks(reader_.constant(field));
    if (time >= plan_.end) reader_.fail(field, "must be before the end of the effect's 'duration'");
    return time;
  }

  Window window(const Section& keys) {
    const Window result{
        onset(keys["start"]),
        keys["stop"] ? particles::to_ticks(reader_.constant(keys["stop"])) : kNever};
    if (result.stop < result.start) reader_.fail(keys["stop"], "must not be before 'start'");
    return result;
  }

  StuffPlan stuff(const Section& keys, LiquidLayerPlan& layer) {
    StuffPlan result{substance(keys["substance"]), read_float(reader_, keys["lifetime"]), {}};
    layer.info.longest_life = std::max<double>(layer.info.longest_life, result.lifetime);
    if (const Field group = keys["group"]) {
      const auto known = std::ranges::find(layer.groups, group.value().text());
      result.group = known - layer.groups.begin();
      if (known == layer.groups.end()) layer.groups.push_back(group.value().text());
    }
    return result;
  }

  void read_settings(const Section& keys, LiquidLayerPlan& layer) {
    liquid::LiquidDef& def = layer.def;
    def.spacing = read_float(reader_, keys["spacing"]);
    def.max_count = static_cast<std::uint32_t>(reader_.constant_or(keys["quota"], def.max_count));
    def.displace_oldest = keys["displace_oldest"].value().flag();
    if (const Field bounds = keys["bounds"]) {
      def.bounds = {read_vec2(reader_, bounds.section()["center"]),
                    read_vec2(reader_, bounds.section()["size"])};
      common_.require(bounds, [&] { return check_shape(*def.bounds, def.spacing); });
    }
    const Vec gravity = reader_.read(keys["gravity"]);
    layer.gravity = common_.scope.formula(std::array{gravity[0], gravity[1]});
    layer.gives_spacing = static_cast<bool>(keys["spacing"]);
    layer.defines = layer.info.pool.empty();
    for (const char* key :
         {"spacing", "gravity", "quota", "displace_oldest", "bounds", "surface", "material"}) {
      layer.defines = layer.defines || keys[key];
    }
  }

  /// Returns about how many particles it can have alive.
  double read_fill(const Section& keys, LiquidLayerPlan& layer) {
    FillPlan& fill = layer.fills.emplace_back();
    fill.shape = read_shape(reader_, keys["shape"]);
    fill.stuff = stuff(keys, layer);
    fill.color = common_.color(keys["color"]);
    fill.velocity = read_vec2(reader_, keys["velocity"]);
    fill.spin = read_float(reader_, keys["spin"]);
    fill.time = onset(keys["time"]);
    fill.period = particles::to_ticks(reader_.constant_or(keys["repeat"], 0));
    layer.sources_end =
        std::max(layer.sources_end.value_or(0), fill.period > 0 ? kNever : fill.time);
    const double count = count_in(fill.shape, layer.def.spacing);
    if (count > liquid::kMaxCount) {
      reader_.fail(keys["shape"], join("and 'spacing' make ", count,
                                       " particles, past the limit of ", liquid::kMaxCount));
    }
    common_.require(keys["shape"], [&] { return judge(layer.def.spacing).fill(fill.shape); });
    if (fill.period <= 0) return count;
    const double open = particles::to_seconds(plan_.end - fill.time);
    const double life = fill.stuff.lifetime > 0 ? fill.stuff.lifetime : open;
    return count * std::ceil(std::min(open, life) / particles::to_seconds(fill.period));
  }

  Vec tap_velocity(const Section& keys) {
    if (keys["velocity"]) {
      if (keys["direction"] || keys["speed"]) {
        reader_.fail(keys["velocity"], "takes the place of 'direction' and 'speed'");
      }
      return reader_.read(keys["velocity"]);
    }
    const Vec direction = reader_.read(keys["direction"]);
    if (direction[0].value() == 0.0 && direction[1].value() == 0.0) {
      reader_.fail(keys["direction"], "must point somewhere in the xy plane");
    }
    return normalize(Vec(direction[0], direction[1])) * reader_.number(keys["speed"]);
  }

  /// Judges the keys of a tap that never change.
  void check_tap(const Section& keys, float spacing, const Vec& position, const Vec& velocity,
                 const Expr& rate) {
    liquid::TapDef def{.position = fixed(position).value_or(Vec2{}), .velocity = {0, -1}};
    const auto add = [&] { return judge(spacing).add_tap(def); };
    common_.require(keys["position"], add);
    const std::optional<Vec2> steady = fixed(velocity);
    const std::optional<double> each_second = rate.value();
    if (!steady || !each_second) return;
    def.velocity = *steady;
    def.rate = static_cast<float>(*each_second);
    common_.require(keys["rate"], add);
  }

  /// Returns the most particles that it can have alive.
  double read_tap(const Section& keys, LiquidLayerPlan& layer) {
    const Vec position = reader_.read(keys["position"]);
    const Vec velocity = tap_velocity(keys);
    if (velocity[0].value() == 0.0 && velocity[1].value() == 0.0) {
      reader_.fail(keys[keys["velocity"] ? "velocity" : "speed"], "must not be zero");
    }
    std::vector<Expr> values{position[0], position[1], velocity[0], velocity[1],
                             reader_.number(keys["rate"])};
    // Otherwise only the shared liquid knows the spacing.
    if (layer.gives_spacing || layer.info.pool.empty()) {
      check_tap(keys, layer.def.spacing, position, velocity, values[TapPlan::kRate]);
    }
    if (keys["color"]) {
      for (const Expr& channel : reader_.read(keys["color"])) values.push_back(saturate(channel));
    }
    const TapPlan& tap = layer.taps.emplace_back(
        TapPlan{common_.scope.formula(values), stuff(keys, layer), window(keys)});
    layer.sources_end = std::max(layer.sources_end.value_or(0), tap.open.stop);
    const double open = particles::to_seconds(std::min(tap.open.stop, plan_.end) - tap.open.start);
    const double life = tap.stuff.lifetime > 0 ? tap.stuff.lifetime : open;
    return std::ceil(values[TapPlan::kRate].range().hi * std::min(open, life));
  }

  PumpPlan read_pump(const Section& keys) {
    const Vec push = reader_.read(keys["acceleration"]);
    return {read_shape(reader_, keys["shape"]),
            common_.scope.formula(std::array{push[0], push[1], reader_.number(keys["max_speed"])}),
            common_.substances(keys["substances"], liquid::Substances::all())};
  }

  liquid::Reaction read_reaction(const Section& keys) {
    liquid::Reaction reaction{.a = substance(keys["a"]),
                              .b = substance(keys["b"]),
                              .rate = read_float(reader_, keys["rate"])};
    if (reaction.a == reaction.b) reader_.fail(keys["b"], "must differ from 'a'");
    if (keys["a_becomes"]) reaction.a_becomes = substance(keys["a_becomes"]);
    if (keys["b_becomes"]) reaction.b_becomes = substance(keys["b_becomes"]);
    return reaction;
  }

  MaskPlan read_mask(const Section& keys, float spacing) {
    MaskPlan mask;
    mask.name = keys["name"].value().text();
    mask.passes = common_.substances(keys["passes"], {});
    mask.color = common_.color(keys["color"]);
    read_terrain(reader_, keys, spacing, keys["image"] ? &common_.images(keys["image"]) : nullptr,
                 mask);
    common_.require(keys["center"], [&] {
      return check_shape(
          liquid::Rectangle{read_vec2(reader_, keys["center"]), read_vec2(reader_, keys["size"])},
          spacing);
    });
    for (const Section& carve : keys["carve"].sections()) {
      mask.carves.push_back(
          {common_.moving_shape(carve), window(carve), carve["build"].value().flag()});
    }
    return mask;
  }

  PlanReader& common_;
  effect::Reader& reader_ = common_.keys;
  LiquidPlan& plan_ = common_.plan;
};

void LayerReader::read_layer(const Section& keys, std::size_t number) {
  LiquidLayerPlan layer;
  layer.line = keys.line();
  layer.info.name = keys["name"].value().text();
  if (layer.info.name.empty()) layer.info.name = join("layer", number);
  layer.info.type = LayerType::Liquid;
  layer.info.pool = keys["pool"].value().text();
  layer.info.stepped = true;
  layer.info.why_cpu = "liquid";
  for (const LiquidLayerPlan& earlier : plan_.layers) {
    if (!layer.info.pool.empty() && earlier.info.pool == layer.info.pool) {
      layer.first_in_pool = false;
    }
  }
  read_settings(keys, layer);

  double peak = 0;
  for (const Section& fill : keys["fill"].sections()) peak += read_fill(fill, layer);
  for (const Section& tap : keys["tap"].sections()) peak += read_tap(tap, layer);
  layer.info.peak = static_cast<std::uint32_t>(std::clamp<double>(peak, 0, layer.def.max_count));
  std::ranges::stable_sort(layer.fills, {}, &FillPlan::time);

  for (const Section& drain : keys["drain"].sections()) {
    layer.drains.push_back({drain["name"].value().text(), read_shape(reader_, drain["shape"]),
                            common_.substances(drain["substances"], liquid::Substances::all())});
  }
  for (const Section& pump : keys["pump"].sections()) layer.pumps.push_back(read_pump(pump));
  for (const Section& reaction : keys["reaction"].sections()) {
    layer.reactions.push_back(read_reaction(reaction));
  }
  for (const Section& mask : keys["mask"].sections()) {
    layer.masks.push_back(read_mask(mask, layer.def.spacing));
  }
  plan_.layers.push_back(std::move(layer));
}

}  // namespace

void read_liquid_layer(PlanReader& reader, const Section& layer, std::size_t number) {
  LayerReader(reader).read_layer(layer, number);
}

}  // namespace virga::world
