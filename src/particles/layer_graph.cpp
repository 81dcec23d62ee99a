// Puts a layer together: its schedule, its births, its affectors in order, and its look.
#include "particles/layer_graph.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "effect/look.hpp"
#include "effect/material.hpp"
#include "particles/motion.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

constexpr std::string_view kBuiltInNames[] = {"time",    "birth",    "id",       "age",
                                              "life",    "progress", "position", "velocity",
                                              "outward", "size",     "rotation", "color"};

constexpr std::string_view kTooLate = "must be before the end of the effect's 'duration'";

/// The longest life with default params.
double longest_life(const Builder& b, const Context& context) {
  std::vector<expr::Interval> inputs(in::kParam, {0, 1});
  inputs[in::kBounding] = expr::Interval::at(1);
  inputs[in::kThen] = {0, to_seconds(context.duration)};
  inputs[in::kSeed] = {0, 0xffffffffu};
  for (const effect::Param& param : context.params) {
    for (const double value : param.value) inputs.push_back(expr::Interval::at(value));
  }
  std::vector<expr::Interval> scratch;
  return expr::Slice::of(b.result.graph, std::array{b.result.life}).bound(inputs, scratch)[0].hi;
}

void read_times(Builder& b, const Context& context, double life) {
  Schedule& schedule = b.result.schedule;
  const auto ticks = [&](const Field& field, Ticks absent) {
    return field ? to_ticks(b.reader.constant(field)) : absent;
  };
  schedule.loop = context.loop;
  schedule.start = ticks(b.layer["start"], 0);
  schedule.stop = ticks(b.layer["stop"], kNever);
  schedule.repeat = ticks(b.layer["repeat"], 0);
  if (schedule.stop < schedule.start) b.reader.fail(b.layer["stop"], "must not be before 'start'");
  const Field prewarm = b.layer["prewarm"];
  const bool by_life = prewarm.value().is(Value::Kind::Flag);
  schedule.prewarm = by_life ? to_ticks(prewarm.value().flag() ? life : 0) : ticks(prewarm, 0);
  if (context.loop) schedule.prewarm = 0;
  schedule.end = std::min(context.duration + schedule.prewarm, kNever);
  if (schedule.start >= schedule.end) b.reader.fail(b.layer["start"], kTooLate);
  if (context.loop && schedule.repeat != 0) {
    const Ticks turns = std::max<Ticks>(1, (schedule.end + schedule.repeat / 2) / schedule.repeat);
    schedule.repeat = (schedule.end + turns - 1) / turns;
  }
}

void read_emission(Builder& b, const Context& context) {
  const double life = std::min(longest_life(b, context), 2 * limits::kLife);
  if (life > limits::kLife) {
    b.reader.fail(b.layer["life"], join("can pass the limit of ", limits::kLife,
                                        " seconds; min(..., seconds) bounds it"));
  }
  read_times(b, context, life);
  LayerGraph& result = b.result;
  Schedule& schedule = result.schedule;
  expr::Sources sources = 0;
  const auto read = [&](const Field& field, double most = expr::Interval::kInfinity) {
    const Expr value = min(b.reader.number(field), most);
    sources |= value.sources();
    return value.in(result.graph);
  };
  result.rates = {read(b.layer["rate"]), read(b.layer["rate_per_distance"])};
  schedule.streams = std::ranges::any_of(
      result.rates, [&](expr::NodeId rate) { return result.graph[rate].range.hi > 0; });
  for (const Section& burst : b.layer["bursts"].sections()) {
    schedule.bursts.push_back(to_ticks(b.reader.constant(burst["time"])));
    result.counts.push_back(read(burst["count"], schedule.quota.value_or(limits::kCount)));
    if (schedule.bursts.back() >= schedule.end) {
      b.reader.fail(burst["time"], kTooLate);
    }
  }
  if ((sources & expr::kNow) != 0) schedule.epoch = kSecond * 64 * (1 + std::llround(life / 8));

  const double repeats = schedule.period() != 0 ? life / to_seconds(schedule.period()) : 0;
  if (repeats * static_cast<double>(schedule.bursts.size() + 1) > limits::kRepeatsInALife) {
    b.reader.fail(b.layer["life"], join("spans more repeats and bursts than the limit of ",
                                        limits::kRepeatsInALife));
  }
}

void read_look(Builder& b) {
  b.result.texture = b.textures.load(b.layer["texture"]);
  Look& look = b.result.look = effect::read_look(b.reader, b.layer);
  const std::string_view facing = b.layer["facing"].choice();
  if (facing != "camera") {
    look.facing = facing.starts_with("perpendicular") ? Facing::Perpendicular : Facing::Along;
  }
  const Field sort = b.layer["sort"];
  b.result.sort = static_cast<Sort>(*effect::find_choice(sort.key->choices, sort.choice()));
}

/// Whether values are small enough to draw. It folds to 1 for most layers, which cannot overflow.
Expr is_finite(const Vec& position, const Vec& others) {
  Expr sum = 0;
  for (const Vec& values : {position, others}) {
    for (const Expr& x : values) {
      if (abs(x).range().hi > 1e17) sum = x * x + sum;
    }
  }
  return sum < 1e36;
}

/// The same angle. Where it grows with time, the host takes out whole turns.
Expr without_whole_turns(Expr degrees) {
  if ((degrees.sources() & expr::kClock) == 0) return degrees;
  constexpr double kTurns = 360 * 64;
  const auto [host, rest] = split_host(degrees, expr::kClock);
  return (host - floor(host / kTurns + 0.5) * kTurns) + rest;
}

/// Takes the finished values out of the emitter's frame.
void write_outputs(Builder& b) {
  LayerGraph& result = b.result;
  const Values& values = b.values;
  const Frame& frame = b.frame;
  const auto put = [&](std::size_t first, const Vec& value) {
    for (const Expr& x : value) result.outputs[first++] = x.in(result.graph);
  };
  b.bind_values();
  const Expr stretch = b.reader.number(b.layer["stretch"]) * length(values.velocity);
  const Vec size(max(values.size[0], 0), max(values.size[1], 0) + stretch);
  const Facing facing = result.look.facing;
  const Vec tint = choose(b.when(kTinted), b.vector(b.run, run_row::kTint, 4), 1);
  const Vec color = each(expr::saturate, values.color) * tint;
  const Expr intensity = b.reader.number(b.layer["intensity"]);
  const Vec common = b.unit_vector(b.layer["axis"]);
  const Vec axis = b.layer["facing"].choice().ends_with("velocity") ? values.velocity : common;
  const Vec up = b.unit_vector(b.layer["up"]);

  put(Sprites::X, frame.place(values.position));
  put(Sprites::Width, size * frame.scale);
  const Expr rotation = without_whole_turns(values.rotation);
  put(Sprites::Rotation, rotation + (b.flat && facing == Facing::Camera ? b.roll : 0));
  put(Sprites::Rgba, make(expr::Op::Pack, {color[0], color[1], color[2], color[3]}));
  put(Sprites::Intensity, intensity);
  put(Sprites::Frame, values.cell);
  put(Sprites::AxisX, facing != Facing::Camera ? frame.to_world(axis) : Vec(0, 1, 0));
  put(Sprites::UpX, facing == Facing::Perpendicular ? frame.to_world(up) : Vec(0, 1, 0));
  put(out::kAlive,
      select(is_finite(values.position, {size[0], size[1], rotation, intensity}), b.alive, 0));
  put(out::kAge, b.age);
  put(out::kId, b.id);
  put(out::kVelocity, frame.to_world(values.velocity) * frame.scale);
  put(out::kColor, color * Vec(intensity, intensity, intensity, 1));

  const Vec reach = size * Vec(result.look.far_corner().x, result.look.far_corner().y);
  for (std::size_t i = 0; i < 3; ++i) result.extent[i] = values.position[i].in(result.graph);
  result.extent[3] = length(reach).in(result.graph);
}

/// What a material's shaders are told of a particle.
void write_attributes(Builder& b, const Section& material) {
  LayerGraph& result = b.result;
  std::size_t next = Sprites::Age;
  const auto put = [&](const Vec& value) {
    if (next + value.size > Sprites::kFields) {
      return b.reader.fail(material["attributes"],
                           join("pass the limit of ", kMaxAttributeNumbers, " numbers"));
    }
    for (const Expr& x : value) result.outputs[next++] = x.in(result.graph);
  };
  put({b.age, saturate(b.age / b.life), to_real(word_and(b.id, 0xffffff))});
  effect::for_each_attribute(material, schema::Stage::Live, [&](const Field& field) {
    const bool is_curve = field.key->type == schema::Type::Stops;
    const Vec value = is_curve ? curve(b, field) : b.reader.read(field);
    result.attribute_sizes.push_back(value.size);
    put(value);
  });
  result.fields = next;
}

}  // namespace

void build_layer(const Section& layer, const Context& context, LayerGraph& into) {
  static_assert(out::kSprite == 0 && out::kAlive == Sprites::kFields);
  into.graph.reserve(1024);
  into.graph.constant(0);  // Node 0, which stands for every value that no rule sets.
  effect::Reader& reader = context.reader;
  for (const effect::Param& param : context.params) into.param_numbers += param.value.size();
  const std::vector<Section> affectors = layer["affector"].sections();
  const std::vector<Collider> colliders = read_colliders(affectors, context, into);
  reader.begin_layer(layer["vars"], kBuiltInNames);
  into.local = layer["space"].choice() == "local";
  if (const Field quota = layer["quota"]) {
    into.schedule.quota = static_cast<std::uint32_t>(reader.constant(quota));
  }

  Builder b(layer, context, into);
  read_emission(b, context);
  emit(b);
  b.values.size = reader.read(layer["size"]);
  b.values.rotation = reader.number(layer["rotation"]);
  b.values.color = reader.read(layer["color"]);
  read_look(b);
  apply_motion(b, affectors, colliders);
  for (const Section& affector : affectors) apply_affector(b, affector);
  write_outputs(b);
  if (const auto material = effect::find_material(reader, context.materials, layer["material"])) {
    write_attributes(b, *material);
  }
  reader.check_vars();
  reader.begin_layer({}, {});
  reader.sources() = {};
}

}  // namespace virga::particles
