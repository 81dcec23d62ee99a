#include "particles/compile.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "particles/brood.hpp"
#include "particles/demand.hpp"
#include "particles/kin.hpp"

namespace virga::particles {
namespace {

constexpr double kCountedRepeats = 1024;

/// What only a sub-emitter's finished program shows.
void check_child(const effect::Section& layer, const Program& program, const Inputs& defaults,
                 const Demand& demand, effect::Reader& reader) {
  const LayerGraph& graph = program.layer();
  if (demand.lives.longest == limits::kLife && graph.graph[graph.life].range.hi > limits::kLife) {
    reader.fail(layer["life"], join("can pass the limit of ", limits::kLife,
                                    " seconds; min(..., seconds) bounds it"));
  }
  if (graph.ribbon && program.stepped() && program.descent().from_spawns &&
      program.descent().on == Trigger::Path) {
    reader.fail(layer["ribbon"],
                join("behind a stepped parent cannot be stepped itself, but ", graph.why_stepped));
  }
  // Its first ancestor's runs are kept for as long as any descendant lives.
  double span = 0;
  const Program* root = &program;
  for (; root->parent() != nullptr; root = root->parent()) {
    const Litter litter = Litter::of(*root, defaults);
    span += litter.life + litter.latest;
  }
  if (root->schedule().repeats_within(span) > limits::kRepeatsInALife) {
    reader.fail(layer["life"],
                join("spans more of the repeats and bursts of ", quote(root->origin().name),
                     " than the limit of ", limits::kRepeatsInALife));
  }
  if (!demand.is_past_limit(program)) return;
  reader.fail(layer["parent"],
              demand.peak() > limits::kCount
                  ? join("and this layer make up to ", demand.peak(),
                         " particles at once, past the limit of ", limits::kCount,
                         " in a layer; lower the counts, rates or lives of either")
                  : join("is stepped, and sets this layer off up to ", demand.spawns,
                         " times within one life, past the limit of ", kMaxSpawns));
}

/// A stepped layer that starts full has to step through a life before its first frame.
void check_replay(const effect::Section& layer, const Program& program, const Inputs& defaults,
                  const Demand& demand, effect::Reader& reader) {
  constexpr double kParticlesToARun = 32;  // In what a step costs.
  const Program* root = &program;
  while (root->parent() != nullptr) root = root->parent();
  const Schedule& schedule = root->schedule();
  const double life = demand.lives.longest, prewarm = to_seconds(schedule.prewarm);
  const double span = schedule.loop ? life : std::min(life, prewarm);
  const double steps = std::ceil(span / to_seconds(kStep));
  double count = std::min<double>(demand.peak(), schedule.quota.value_or(limits::kCount));
  if (root == &program && !schedule.loop) {
    count = std::min(count, demand.bursts + span * program.highest_rate(defaults, {-prewarm, 0}));
  }
  const double runs = schedule.repeats_within(span) + (root->rate_varies() ? steps : 0);
  if (steps * (count + kParticlesToARun * runs) <= limits::kReplay) return;
  reader.fail(layer["life"],
              join("makes this stepped layer take ", steps, " steps to start full, which with its ",
                   "particles and repeats passes the limit of ", limits::kReplay, " moves"));
}

CompiledLayer measure(const effect::Section& layer, const std::shared_ptr<const Program>& program,
                      const Inputs& defaults, effect::Reader& reader) {
  const auto demand = Demand::of(*program, defaults);
  const Schedule& schedule = program->schedule();
  if (program->parent() != nullptr) {
    check_child(layer, *program, defaults, demand, reader);
  } else if (demand.is_past_limit(*program)) {
    reader.fail(
        layer[demand.stream > demand.bursts ? "rate" : "bursts"],
        join("and 'life' make up to ", demand.peak(), " particles at once, past the limit of ",
             limits::kCount, " in a layer; lower them, or set a 'quota'"));
  }
  if (program->stepped()) check_replay(layer, *program, defaults, demand, reader);
  // Each of these counts the places that the others hold, and a seek replays them all.
  if (schedule.quota && schedule.epoch != 0 && !schedule.loop && demand.peak() > *schedule.quota &&
      schedule.repeats_within(demand.lives.longest) > kCountedRepeats) {
    reader.fail(layer["repeat"],
                join("comes round more often in a life than the limit of ", kCountedRepeats,
                     ", for a layer whose births read 'time' and wait for a 'quota'"));
  }
  if (schedule.quota && Thinning::of(*program, defaults, demand).starves) {
    reader.fail(layer["quota"],
                "leaves no room for a birth in every turn of the loop; raise it, "
                "shorten the 'life', or lengthen the 'duration'");
  }
  return {.program = program,
          .peak = static_cast<std::uint32_t>(
              std::min<double>(demand.peak(), schedule.quota.value_or(limits::kCount))),
          .longest_life = demand.lives.longest,
          .waits_for_bursts = !schedule.streams && schedule.bursts.empty()};
}

}  // namespace

std::vector<CompiledLayer> compile_layers(std::span<const effect::Section> layers,
                                          const Context& context, const Inputs& defaults,
                                          const std::string& file) {
  const Pedigree pedigree = Pedigree::of(layers, context.reader);
  std::vector<CompiledLayer> compiled(layers.size());
  for (const std::size_t i : pedigree.order) {
    if (context.reader.failed()) return {};
    const effect::Section& layer = layers[i];
    std::string name = layer["name"].value().text();
    if (name.empty()) name = join("layer", i + 1);
    Kin kin{.triggers = pedigree.triggers[i], .salt = layer.stream()};
    for (auto at = pedigree.parents[i]; at; at = pedigree.parents[*at]) {
      kin.ancestors.push_back({layers[*at].rooted(), compiled[*at].program});
    }
    const auto program = std::make_shared<const Program>(
        layer, context, Program::Origin{name, file, layer.line()}, kin);
    context.reader.spend_operations(program->layer().graph.size());
    if (context.reader.failed()) return {};
    compiled[i] = measure(layer, program, defaults, context.reader);
  }
  std::erase_if(compiled, [](const CompiledLayer& layer) { return !layer.program; });
  return compiled;
}

}  // namespace virga::particles
