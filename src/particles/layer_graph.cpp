// Puts a layer together: its schedule, its births, its affectors in order, and its look.
#include "particles/layer_graph.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "particles/family.hpp"
#include "particles/kin.hpp"
#include "particles/motion.hpp"
#include "particles/program.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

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
  if (schedule.start >= schedule.end && context.emission_end == kNever) {
    b.reader.fail(b.layer["start"], kTooLate);
  }
  schedule.start = std::min(schedule.start, schedule.end);
  if (context.loop && schedule.repeat != 0) {
    const Ticks turns = std::max<Ticks>(1, (schedule.end + schedule.repeat / 2) / schedule.repeat);
    schedule.repeat = (schedule.end + turns - 1) / turns;
  }
}

/// Where an outer loop plays the effect, its own end comes round in each lap.
void end_emission(LayerGraph& layer, Ticks end) {
  Schedule& schedule = layer.schedule;
  end += schedule.prewarm;
  schedule.stop = std::max(schedule.start, std::min(schedule.stop, end));
  for (std::size_t i = schedule.bursts.size(); i-- > 0;) {
    if (schedule.bursts[i] < end) continue;
    schedule.bursts.erase(schedule.bursts.begin() + static_cast<std::ptrdiff_t>(i));
    layer.counts.erase(layer.counts.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void read_emission(Builder& b, const Context& context) {
  // A child's life is bounded with its parent's, once its program is there.
  const double life = b.result.descent ? 0 : std::min(longest_life(b, context), 2 * limits::kLife);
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
    if (result.descent && (value.sources() & expr::kNow) != 0) {
      b.reader.fail(
          field,
          "cannot read 'time' in a layer with a 'parent'; where 'life' is 0, nothing is born");
    }
    return value.in(result.graph);
  };
  result.rates = {read(b.layer["rate"]), read(b.layer["rate_per_distance"])};
  schedule.streams = std::ranges::any_of(
      result.rates, [&](expr::NodeId rate) { return result.graph[rate].range.hi > 0; });
  for (const Section& burst : b.layer["bursts"].sections()) {
    schedule.bursts.push_back(to_ticks(b.reader.constant(burst["time"])));
    result.counts.push_back(read(burst["count"], schedule.quota.value_or(limits::kCount)));
    if (schedule.bursts.back() >= schedule.end && context.emission_end == kNever) {
      b.reader.fail(burst["time"], kTooLate);
    }
  }
  if ((sources & expr::kNow) != 0) schedule.epoch = kSecond * 64 * (1 + std::llround(life / 8));

  if (schedule.repeats_within(life) > limits::kRepeatsInALife) {
    b.reader.fail(b.layer["life"], join("spans more repeats and bursts than the limit of ",
                                        limits::kRepeatsInALife));
  }
  if (context.emission_end != kNever) end_emission(result, context.emission_end);
  schedule.order_bursts();
}

/// A sub-emitter's own times are its `Descent`'s. Of a schedule it has just its parent's clock.
void read_litter(Builder& b, Context context, const Schedule& parent) {
  context.duration = context.emission_end = kNever;
  context.loop = false;
  read_emission(b, context);
  Schedule& schedule = b.result.schedule = {};
  schedule.loop = parent.loop;
  schedule.prewarm = parent.prewarm;
  if (parent.loop) schedule.end = parent.end;
}

}  // namespace

void build_layer(const Section& layer, const Context& context, const Kin& kin, LayerGraph& into) {
  static_assert(out::kSprite == 0 && out::kAlive == Sprites::kFields);
  into.graph.reserve(1024);
  into.graph.constant(0);  // Node 0, which stands for every value that no rule sets.
  effect::Reader& reader = context.reader;
  for (const effect::Param& param : context.params) into.param_numbers += param.value.size();
  const std::vector<Section> affectors = layer["affector"].sections();
  const std::vector<Collider> colliders = read_colliders(affectors, context, into);
  reader.begin_layer(layer["vars"], {});
  into.local = layer["space"].choice() == "local";
  if (const Field quota = layer["quota"]) {
    into.schedule.quota = static_cast<std::uint32_t>(reader.constant(quota));
  }
  read_kin(layer, reader, kin, into);
  if (reader.failed()) return;

  const Heritage heritage = trace(layer, context, kin, into);
  Builder b(layer, context, into, heritage.lineage);
  if (into.descent) {
    read_litter(b, context, kin.ancestors[0].program->schedule());
  } else {
    read_emission(b, context);
  }
  give_birth(b, heritage);
  const Values at_birth = b.values;
  apply_motion(b, affectors, colliders);
  for (const Section& affector : affectors) apply_affector(b, affector);
  write_outputs(b, context.materials);
  reader.check_vars();
  into.size_numbers = b.values.size.size;
  for (std::size_t i = 0; i < 3; ++i) {
    into.extent[i] = (Expr(into.graph, into.extent[i]) + b.lineage.origin[i]).in(into.graph);
  }
  if (into.reports.any()) write_report(b, at_birth, affectors);
  reader.begin_layer({}, {});
  reader.sources() = {};
}

}  // namespace virga::particles
