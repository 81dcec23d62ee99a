#include "world/liquid_plan.hpp"

#include <functional>

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "effect/reader.hpp"
#include "world/flat_keys.hpp"
#include "world/placement.hpp"
#include "world/substances.hpp"
#include "world/terrain.hpp"

namespace virga::world {
namespace {

using effect::Field;
using effect::Section;
using expr::Expr;
using expr::Vec;
using particles::kNever;
namespace in = particles::in;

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
liquid::Liquid judge(float spacing = liquid::LiquidDef{}.spacing) {
  return *liquid::Liquid::create({.spacing = spacing, .max_count = 1});
}

/// The value of a vector that reads neither params nor `time`.
std::optional<Vec2> fixed(const Vec& v) {
  const std::optional<double> x = v[0].value(), y = v[1].value();
  if (!x || !y) return std::nullopt;
  return Vec2{static_cast<float>(*x), static_cast<float>(*y)};
}

class PlanReader {
 public:
  using Images = std::function<const Image&(const Field&)>;

  PlanReader(effect::Reader& reader, Images images, LiquidPlan& plan)
      : reader_(reader), images_(std::move(images)), plan_(plan) {}

  void read(const Section& root) {
    reader_.share_vars(root["vars"]);
    plan_.substances = read_substances(reader_, root["substance"]);
    const bool has_liquid =
        std::ranges::count(root["layer"].sections(), "liquid", &Section::type) > 0;
    for (const Section& keys : root["collider"].sections()) read_collider(keys, has_liquid);
    std::size_t number = 0;
    for (const Section& keys : root["layer"].sections()) {
      ++number;
      if (keys.type() == "liquid" && !reader_.failed()) read_layer(keys, number);
    }
  }

 private:
  /// Makes a refusal an error of `field`. In play it would have no line, or go unnoticed.
  void require(const Field& field, const auto& attempt) {
    if (reader_.failed()) return;
    if (const auto done = attempt(); !done) {
      reader_.fail(field, join("cannot be used: ", done.error().message));
    }
  }

  MovingShape moving_shape(const Section& keys) {
    const Vec position = reader_.read(keys["position"]);
    liquid::Shape shape = read_shape(reader_, keys["shape"]);
    if (const std::optional<Vec2> at = fixed(position)) {
      require(keys["position"], [&] { return judge().measure(Placement({*at}).place(shape)); });
    }
    return {std::move(shape),
            scope_.formula(std::array{position[0], position[1], reader_.number(keys["angle"])})};
  }

  /// One that has no outline in the plane serves particles alone.
  void read_collider(const Section& keys, bool has_liquid) {
    ColliderPlan collider{
        keys["name"].value().text(), {}, substances(keys["passes"], {}), color(keys["color"])};
    const Vec axis = reader_.read(keys["axis"]);
    const bool tilts = fixed(axis) != Vec2{} || axis[2].value() <= 0.0;
    if (tilts && has_liquid) reader_.fail(keys["axis"], "must be [0, 0, 1] for liquid to meet it");
    const Section shape = keys["shape"].section();
    const bool edgeless = shape.type() == "plane" && read_vec2(reader_, shape["normal"]) == Vec2{};
    if (!has_liquid && (tilts || edgeless)) return;
    collider.solid = moving_shape(keys);
    collider.solid.in_world = keys["space"].choice() == "world";
    plan_.colliders.push_back(std::move(collider));
  }

  liquid::SubstanceId substance(const Field& field) {
    return read_substance(reader_, field, plan_.substances);
  }

  liquid::Substances substances(const Field& field, liquid::Substances absent) {
    return field ? read_substance_set(reader_, field, plan_.substances) : absent;
  }

  std::optional<Color> color(const Field& field) {
    return field ? std::optional(read_color(reader_, field)) : std::nullopt;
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
      require(bounds, [&] { return judge(def.spacing).measure(*def.bounds); });
    }
    const Vec gravity = reader_.read(keys["gravity"]);
    layer.gravity = scope_.formula(std::array{gravity[0], gravity[1]});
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
    fill.color = color(keys["color"]);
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
    require(keys["shape"], [&] { return judge(layer.def.spacing).fill(fill.shape); });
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
    require(keys["position"], add);
    const std::optional<Vec2> steady = fixed(velocity);
    const std::optional<double> each_second = rate.value();
    if (!steady || !each_second) return;
    def.velocity = *steady;
    def.rate = static_cast<float>(*each_second);
    require(keys["rate"], add);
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
    const TapPlan& tap =
        layer.taps.emplace_back(TapPlan{scope_.formula(values), stuff(keys, layer), window(keys)});
    layer.sources_end = std::max(layer.sources_end.value_or(0), tap.open.stop);
    const double open = particles::to_seconds(std::min(tap.open.stop, plan_.end) - tap.open.start);
    const double life = tap.stuff.lifetime > 0 ? tap.stuff.lifetime : open;
    return std::ceil(values[TapPlan::kRate].range().hi * std::min(open, life));
  }

  PumpPlan read_pump(const Section& keys) {
    const Vec push = reader_.read(keys["acceleration"]);
    return {read_shape(reader_, keys["shape"]),
            scope_.formula(std::array{push[0], push[1], reader_.number(keys["max_speed"])}),
            substances(keys["substances"], liquid::Substances::all())};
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
    mask.passes = substances(keys["passes"], {});
    mask.color = color(keys["color"]);
    read_terrain(reader_, keys, spacing, keys["image"] ? &images_(keys["image"]) : nullptr, mask);
    require(keys["center"], [&] {
      return judge(spacing).measure(
          liquid::Rectangle{read_vec2(reader_, keys["center"]), read_vec2(reader_, keys["size"])});
    });
    for (const Section& carve : keys["carve"].sections()) {
      mask.carves.push_back({moving_shape(carve), window(carve), carve["build"].value().flag()});
    }
    return mask;
  }

  void read_layer(const Section& keys, std::size_t number) {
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
                              substances(drain["substances"], liquid::Substances::all())});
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

  effect::Reader& reader_;
  Images images_;
  LiquidPlan& plan_;
  looks::FormulaScope scope_{reader_};
};

}  // namespace

LiquidPlanner::LiquidPlanner(const Effect& effect, std::vector<effect::Param> params, Ticks end,
                             effect::TextureLoader& textures, effect::Problems& problems)
    : root_(effect.root), file_(effect.path), params_(std::move(params)), end_(end) {
  standard_ = read(params_, &textures, problems);
}

std::shared_ptr<const LiquidPlan> LiquidPlanner::read(std::span<const effect::Param> params,
                                                      effect::TextureLoader* textures,
                                                      effect::Problems& problems) {
  auto plan = std::make_shared<LiquidPlan>();
  plan->file = file_;
  plan->end = end_;
  effect::Reader reader(problems, params);
  // No param can name an image, so the first reading finds them all.
  const auto image = [&](const Field& field) -> const Image& {
    std::shared_ptr<const effect::Texture>& texture = images_[field.given];
    if (!texture) texture = textures->load(field);
    return texture->image();
  };
  PlanReader(reader, image, *plan).read({root_, schema::effect()});
  for (const std::string_view name : reader.baked_params()) baked_.emplace(name);
  return plan;
}

Result<std::shared_ptr<const LiquidPlan>> LiquidPlanner::plan(const particles::Inputs& inputs) {
  const auto value_of = [&](const effect::Param& param) {
    return std::span(inputs).subspan(in::kParam + param.slot, param.value.size());
  };
  const auto differs = [&](const effect::Param& param) {
    return baked_.contains(param.name) && !std::ranges::equal(value_of(param), param.value);
  };
  if (std::ranges::none_of(params_, differs)) return standard_;

  std::vector<effect::Param> params = params_;
  std::vector<double> values;
  for (effect::Param& param : params) {
    if (!baked_.contains(param.name)) continue;
    std::ranges::copy(value_of(param), param.value.begin());
    values.insert(values.end(), param.value.begin(), param.value.end());
  }
  if (values == last_values_) return last_;
  effect::Problems problems(file_);
  std::shared_ptr<const LiquidPlan> made = read(params, nullptr, problems);
  if (problems) return problems.first();
  last_values_ = std::move(values);
  return last_ = std::move(made);
}

}  // namespace virga::world
