// Puts a layer together: its schedule, its births, its affectors in order, and its look.
#include "particles/layer_graph.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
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
  read_appearance(b);
  apply_motion(b, affectors, colliders);
  for (const Section& affector : affectors) apply_affector(b, affector);
  write_outputs(b, context.materials);
  reader.check_vars();
  reader.begin_layer({}, {});
  reader.sources() = {};
}

}  // namespace virga::particles
