#include "particles/compile.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "particles/demand.hpp"

namespace virga::particles {
namespace {

CompiledLayer measure(const effect::Section& layer, const std::shared_ptr<const Program>& program,
                      const Inputs& defaults, effect::Reader& reader) {
  const auto demand = Demand::of(*program, defaults);
  const Schedule& schedule = program->schedule();
  if (demand.is_past_limit(*program)) {
    reader.fail(
        layer[demand.stream > demand.bursts ? "rate" : "bursts"],
        join("and 'life' make up to ", demand.peak(), " particles at once, past the limit of ",
             limits::kCount, " in a layer; lower them, or set a 'quota'"));
  }
  if (Thinning::of(*program, defaults, demand).starves) {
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
  std::vector<CompiledLayer> compiled;
  for (std::size_t i = 0; i < layers.size() && !context.reader.failed(); ++i) {
    const effect::Section& layer = layers[i];
    if (layer.type() != "particles") continue;
    std::string name = layer["name"].value().text();
    if (name.empty()) name = join("layer", i + 1);
    const auto program =
        std::make_shared<const Program>(layer, context, Program::Origin{name, file, layer.line()});
    if (context.reader.failed()) break;
    compiled.push_back(measure(layer, program, defaults, context.reader));
  }
  return compiled;
}

}  // namespace virga::particles
