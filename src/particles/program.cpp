#include "particles/program.hpp"

#include "effect/limits.hpp"
#include "particles/builder.hpp"

namespace virga::particles {
namespace {

using expr::Graph;
using expr::Interval;
using expr::Node;
using expr::NodeId;
using expr::Op;
using expr::Slice;

/// A life is cut into this many stretches of age, each bounded by itself, for a tighter box.
constexpr int kAgeStretches = 12;

/// The host has one set of params at a time, for whichever generation.
std::optional<NodeId> without_generation(const Node& node, Graph& into) {
  if (node.immediate < in::kGeneration) return std::nullopt;
  return into.input(node.immediate % in::kGeneration, node.type, node.sources, node.range);
}

/// Fixes the switches to `needs` if those are given, and the bounding switch.
Slice::Replace with_switches(std::optional<std::uint32_t> needs, bool bounding) {
  return [needs, bounding](const Node& node, Graph& into) -> std::optional<NodeId> {
    if (node.immediate == in::kBounding) return into.constant(bounding ? 1 : 0);
    const std::uint32_t bit = node.immediate - in::kSwitch;
    if (needs && bit < kSwitches) return into.constant(*needs >> bit & 1);
    return bounding ? without_generation(node, into) : std::nullopt;
  };
}

bool serves(Purpose purpose, std::size_t output, bool by_age) {
  switch (purpose) {
    case Purpose::Count:
      return output == out::kAlive;
    case Purpose::Draw:
      return output <= out::kAlive || (by_age && output == out::kAge);
    case Purpose::Read:
      return output <= Sprites::Rotation || (output >= out::kAlive && output < out::kState);
    case Purpose::Step:
      return output >= out::kState;
    case Purpose::Report:
      return output >= out::kReport;
    default:
      return output < out::kState;
  }
}

/// What a node hides from the rules, such as the params in a position, counts here.
expr::Sources all_sources(const Slice& slice) {
  expr::Sources sources = 0;
  for (NodeId id = 0; id < slice.graph.size(); ++id) sources |= slice.graph[id].sources;
  return sources;
}

/// The nodes that the host evaluates for the others.
std::vector<NodeId> host_values(const Slice& slice) {
  const Graph& graph = slice.graph;
  const auto on_host = [&](NodeId id) { return (graph[id].sources & ~expr::kHost) == 0; };
  std::vector<bool> wanted(graph.size());
  for (const NodeId root : slice.roots) wanted[root] = true;
  std::vector<NodeId> values;
  for (NodeId id = graph.size(); id-- > 0;) {
    if (on_host(id)) {
      if (wanted[id] && !graph.value(id)) values.push_back(id);
    } else {
      for (const NodeId arg : graph[id].arguments()) wanted[arg] = true;
    }
  }
  return values;
}

/// For each node, the generation whose params it reads.
std::vector<std::uint32_t> generations_of(const Graph& graph) {
  std::vector<std::uint32_t> generations(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (graph[id].op == Op::Input) generations[id] = graph[id].immediate / in::kGeneration;
    for (const NodeId arg : graph[id].arguments()) {
      generations[id] = std::max(generations[id], generations[arg]);
    }
  }
  return generations;
}

SpriteLayout layout_of(const Slice& general) {
  SpriteLayout layout;
  const auto fields = std::span(general.roots).first(Sprites::kFields);
  for (std::uint8_t i = 0; i < Sprites::kFields; ++i) {
    const auto twin =
        static_cast<std::size_t>(std::ranges::find(fields, fields[i]) - fields.begin());
    if (const Node& node = general.graph[fields[i]]; node.op == Op::Constant) {
      layout.arrays[i] = SpriteLayout::kConstant;
      layout.constants[i] = node.bits();
    } else if (twin < i) {
      layout.arrays[i] = layout.arrays[twin];
    } else {
      layout.arrays[i] = static_cast<std::uint8_t>(layout.outputs.size());
      layout.outputs.push_back(i);
    }
  }
  return layout;
}

}  // namespace

Program::Program(const effect::Section& layer, const Context& context, Origin origin,
                 const Kin& kin)
    : origin_(std::move(origin)),
      parent_(kin.ancestors.empty() ? nullptr : kin.ancestors[0].program),
      salt_(kin.salt) {
  build_layer(layer.rooted(), context, kin, layer_);
  if (context.reader.failed()) return;
  if (stepped()) run_words_ = step_row::kColumns;
  const Graph& graph = layer_.graph;
  std::vector<NodeId> drivers(layer_.forces.begin(), layer_.forces.end());
  for (const Column& integral : layer_.integrals) drivers.push_back(integral.node);
  for (const PastForces& past : layer_.past_forces) {
    drivers.insert(drivers.end(), past.drivers.begin(), past.drivers.end());
  }
  drivers_ = for_host(graph, drivers);
  rates_ = for_host(graph, layer_.rates);
  counts_ = for_host(graph, layer_.counts);
  for (const NodeId& count : counts_.roots) {
    each_count_.push_back(Slice::of(counts_.graph, {&count, 1}));
  }
  life_ = for_bounding(std::array{layer_.life}, false);
  drivers_vary_ = (drivers_.sources() & expr::kNow) != 0;
  rate_varies_ = (rates_.sources() & expr::kNow) != 0;
  seed_tunes_ =
      ((all_sources(rates_) | all_sources(counts_) | all_sources(life_)) & expr::kSeed) != 0;
  if (!stepped()) {
    extents_[0] = for_bounding(layer_.extent, false);
    extent_sources_ = all_sources(*extents_[0]);
  }
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (graph[id].op != Op::Input) continue;
    const std::size_t input = graph[id].immediate % in::kGeneration;
    inputs_read_.resize(std::max(inputs_read_.size(), input + 1));
    inputs_read_[input] = true;
  }
  lower();
  sprite_layout_ = layout_of(general_);
  if (sorts_by_age()) sprite_layout_.outputs.push_back(out::kAge);
  static_cast<void>(kernel(0, Purpose::Draw));
  if (!stepped()) return;
  Inputs defaults(in::kParam);
  for (const effect::Param& param : context.params) {
    defaults.insert(defaults.end(), param.value.begin(), param.value.end());
  }
  usual_peak_ = std::min<double>(Demand::of(*this, defaults).peak(),
                                 schedule().quota.value_or(limits::kCount));
}

// Replaces all that the host can evaluate by words of the table. What depends on params alone goes
// in the record of a particle's birth; what depends on a time or the seed goes in its run.
void Program::lower() {
  std::vector<NodeId> roots(layer_.outputs.begin(), layer_.outputs.end());
  roots.insert(roots.end(), layer_.records.begin(), layer_.records.end());
  Slice exact = Slice::of(layer_.graph, roots, with_switches(std::nullopt, false));
  const std::vector<NodeId> records(exact.roots.begin() + out::kCount, exact.roots.end());
  std::vector<NodeId> in_record;
  std::vector<NodeId> in_run;
  exact.roots.resize(out::kCount);

  constexpr std::uint32_t kKept = 0;  // No column is at word 0.
  std::vector<std::uint32_t> words(exact.graph.size(), kKept);
  const auto by_run = [&](NodeId id) { return exact.graph[id].sources != expr::kParams; };
  for (const NodeId id : host_values(exact)) {
    words[id] = by_run(id) ? run_words_++ : layer_.record_words++;
    (by_run(id) ? in_run : in_record).push_back(id);
    (by_run(id) ? run_columns_ : record_columns_).words.push_back(words[id]);
  }
  run_columns_.slice = for_host(exact.graph, in_run);
  record_columns_.slice = for_host(exact.graph, in_record);
  const std::vector<std::uint32_t> generations = generations_of(exact.graph);

  // The record's address does not depend on the host's values, so it can be copied first. A
  // child's comes before all that reads its params in any case.
  Graph lowered;
  lowered.reserve(exact.graph.size() + 1);
  std::vector<NodeId> copies(exact.graph.size());
  const std::vector<std::uint8_t> first = exact.graph.needed_by(std::array{records[0]});
  const NodeId run = lowered.input(in::kRun, expr::Type::Word, expr::kParticle);
  for (const int pass : {1, 0}) {
    for (NodeId id = 0; id < exact.graph.size(); ++id) {
      if (first[id] != pass) continue;
      Node node = exact.graph[id];
      if (node.op == Op::Search && node.immediate == kRecordStride) {
        node.immediate = quads_for(layer_.record_words);
      }
      if (words[id] != kKept) {
        copies[id] = lowered.fetch(by_run(id) ? run : copies[records[generations[id]]], words[id],
                                   node.type, node.range);
      } else {
        copies[id] =
            node.op == Op::Input ? lowered.copy(node, copies) : lowered.copy_as_is(node, copies);
      }
    }
  }
  for (NodeId& root : exact.roots) root = copies[root];
  exact.roots.push_back(lowered.constant(0));  // For the outputs that a kernel leaves out.
  general_ = {std::move(lowered), std::move(exact.roots)};
}

Slice Program::for_host(const Graph& graph, std::span<const NodeId> roots) const {
  return parent_ ? Slice::of(graph, roots, without_generation) : Slice::of(graph, roots);
}

bool Program::pools() const {
  // A pool is one run for ever, so it has no exact birth times, and no one set of params.
  const bool tied_to_runs = (run_columns_.slice.sources() & (expr::kThen | expr::kParams)) != 0;
  return schedule().quota && !schedule().is_thinned() && !tied_to_runs && !is_linked();
}

bool Program::sorts() const {
  return layer_.sort == Sort::Depth || (layer_.sort != Sort::None && (pools() || parent_));
}

std::string Program::why_cpu() const {
  if (stepped() && layer_.has_children) return "stepped, and the parent of a sub-emitter";
  if (stepped() && layer_.events.any()) return "stepped, and sends events to the game";
  if (!sorts()) return {};
  if (layer_.sort == Sort::Depth) return "sorted by depth";
  return parent_ ? "a sub-emitter that is sorted by age" : "sorted by age under a quota";
}

bool Program::reads(const effect::Param& param) const {
  const auto is_read = [&](std::size_t first) {
    return first + param.slot < inputs_read_.size() && inputs_read_[first + param.slot];
  };
  // The counts and lives of its ancestors decide what its candidates are.
  if (parent_ && parent_->reads(param)) return true;
  return is_read(in::kParam) || is_read(in::params_at(in::Moment::Live, layer_.param_numbers));
}

std::span<const double> Program::rates(const Inputs& inputs) const {
  return rates_.evaluate(inputs, numbers_);
}

std::span<const double> Program::counts(const Inputs& inputs) const {
  return counts_.evaluate(inputs, numbers_);
}

double Program::count(std::size_t burst, const Inputs& inputs) const {
  return each_count_[burst].evaluate(inputs, numbers_)[0];
}

std::span<const double> Program::drivers(const Inputs& inputs) const {
  return drivers_.evaluate(inputs, numbers_);
}

bool Program::has_drivers() const {
  return layer_.shares_forces || !layer_.integrals.empty() || !layer_.past_forces.empty();
}

void Program::write(const Columns& columns, const Inputs& inputs, std::uint32_t* row) const {
  const Slice& slice = columns.slice;
  const std::span<const double> values = slice.evaluate(inputs, numbers_);
  for (std::size_t i = 0; i < values.size(); ++i) {
    row[columns.words[i]] = to_bits(values[i], slice.graph[slice.roots[i]].type);
  }
}

void Program::write_run_columns(const Inputs& inputs, std::uint32_t* row) const {
  write(run_columns_, inputs, row);
}

void Program::write_record_columns(const Inputs& inputs, std::uint32_t* row) const {
  write(record_columns_, inputs, row);
}

std::span<Interval> Program::at_any_time(const Inputs& inputs) const {
  ranges_.resize(inputs.size());
  std::ranges::transform(inputs, ranges_.begin(), Interval::at);
  const Ticks origin = schedule().origin(0);
  ranges_[in::kNow] =
      ranges_[in::kThen] = {to_seconds(origin), to_seconds(origin + schedule().end)};
  ranges_[in::kAnySpeed] = {};
  const Program* stepper = parent();
  while (stepper != nullptr && !stepper->stepped()) stepper = stepper->parent();
  if (stepper != nullptr) ranges_[in::kAnyParentAge] = {0, stepper->longest_life(inputs, {0, 1})};
  return ranges_;
}

double Program::longest_life(const Inputs& inputs, Interval draws) const {
  const std::span<Interval> ranges = at_any_time(inputs);
  ranges[in::kAnyLifeDraw] = draws;
  return std::min(life_.bound(ranges, intervals_)[0].hi, limits::kLife);
}

double Program::shortest_life(const Inputs& inputs) const {
  const std::span<Interval> ranges = at_any_time(inputs);
  ranges[in::kAnyLifeDraw] = {0, 1};
  return std::clamp(life_.bound(ranges, intervals_)[0].lo, 0.0, limits::kLife);
}

Lives Program::lives(const Inputs& inputs) const {
  const auto longest = [&](double from, double to) { return longest_life(inputs, {from, to}); };
  Lives lives{longest(0, 1)};
  if (!schedule().quota || schedule().is_thinned()) return lives;
  lives.at_zero = longest(0, 0);
  lives.at_one = longest(1, 1);
  double excess = 0;
  for (std::uint32_t i = 0; i < Lives::kStrata; ++i) {
    const double life = longest(1.0 * i / Lives::kStrata, (i + 1.0) / Lives::kStrata);
    excess = std::max(excess, life - lives.longest_in(i) - 1e-9);
  }
  lives.at_zero += excess;
  lives.at_one += excess;
  if (lives.at_zero + lives.at_one >= 2 * lives.longest)
    lives.at_zero = lives.at_one = lives.longest;
  return lives;
}

double Program::highest_rate(const Inputs& inputs, Interval times) const {
  const std::span<Interval> ranges = at_any_time(inputs);
  ranges[in::kNow] = times;
  return rates_.bound(ranges, intervals_)[0].hi;
}

std::span<const double> Program::highest_demand(const Inputs& inputs) const {
  const std::span<const Interval> ranges = at_any_time(inputs);
  demand_.assign(1, rates_.bound(ranges, intervals_)[0].hi);
  for (const Interval& count : counts_.bound(ranges, intervals_)) {
    demand_.push_back(std::round(count.hi));
  }
  return demand_;
}

// Instances mostly start with the same params.
const Tuning& Program::tuning(const Inputs& inputs) const {
  static_assert(in::kSeed + 1 == in::kParam);
  const auto given = std::span(inputs).subspan(seed_tunes_ ? in::kSeed : in::kParam);
  if (tuned_for_ && std::ranges::equal(given, *tuned_for_)) return tuning_;
  if (!tuned_for_) tuned_for_.emplace();
  tuned_for_->assign(given.begin(), given.end());
  tuning_.demand = Demand::of(*this, inputs);
  tuning_.thinning = Thinning::of(*this, inputs, tuning_.demand);
  return tuning_;
}

Slice Program::for_bounding(std::span<const NodeId> roots, bool turned) const {
  return Slice::of(layer_.graph, roots, with_switches(turned ? kTurns : 0, true));
}

Box Program::extent(std::span<Interval> ranges, double life, bool turned) const {
  std::optional<Slice>& slice = extents_[turned ? 1 : 0];
  if (!slice) slice = for_bounding(layer_.extent, turned);
  ranges[in::kAnyLifeDraw] = {0, 1};
  ranges[in::kAnySign] = turned ? Interval{-1, 1} : Interval{};  // Read only if turned.
  // Instances mostly have the same params, and so the same box.
  ranges[in::kAnyAge] = {0, life};
  if ((extent_sources_ & expr::kSeed) == 0) ranges[in::kSeed] = {};
  if (!inherits_speed()) ranges[in::kAnySpeed] = {};
  if (std::ranges::equal(ranges, last_extent_.ranges)) return last_extent_.box;
  last_extent_.ranges.assign(ranges.begin(), ranges.end());
  Box& box = last_extent_.box = {};
  for (int i = 0; i < kAgeStretches; ++i) {
    ranges[in::kAnyAge] = {life * i / kAgeStretches, life * (i + 1) / kAgeStretches};
    const std::span<const Interval> at = slice->bound(ranges, intervals_);
    const auto edge = [&](double x, double side) {
      // The margin covers the rounding of floats.
      return static_cast<float>(
          std::clamp(x + side * (at[3].hi + 1e-5 * std::abs(x)), -1e30, 1e30));
    };
    box.include({{edge(at[0].lo, -1), edge(at[1].lo, -1), edge(at[2].lo, -1)},
                 {edge(at[0].hi, 1), edge(at[1].hi, 1), edge(at[2].hi, 1)}});
  }
  return box;
}

Slice Program::specialize(std::uint32_t needs, Purpose purpose, const Slice::Replace& also) const {
  std::vector<NodeId> roots;
  const bool by_age = sorts_by_age();
  for (std::size_t i = 0; i < out::kCount; ++i) {
    roots.push_back(general_.roots[serves(purpose, i, by_age) ? i : std::size_t{out::kCount}]);
  }
  const Slice::Replace switches = with_switches(needs, false);
  return Slice::of(general_.graph, roots, [&](const Node& input, Graph& into) {
    const std::optional<NodeId> fixed = switches(input, into);
    return fixed || !also ? fixed : also(input, into);
  });
}

const expr::Kernel& Program::kernel(std::uint32_t needs, Purpose purpose) const {
  const auto [found, is_new] = kernels_.try_emplace(needs << 3 | static_cast<unsigned>(purpose));
  if (is_new) {
    const std::uint32_t uniform = (needs & kScattered) != 0 ? 0 : 1u << in::kRun;
    found->second = expr::Kernel::compile(specialize(needs, purpose), ~uniform);
  }
  return found->second;
}

const SplitKernel& Program::split_kernel(std::uint32_t needs) const {
  const auto [found, is_new] = split_kernels_.try_emplace(needs);
  if (is_new) found->second = SplitKernel::of(specialize(needs, Purpose::Draw));
  return found->second;
}

}  // namespace virga::particles
