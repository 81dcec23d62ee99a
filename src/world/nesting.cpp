#include "world/nesting.hpp"

#include "base/folders.hpp"
#include "base/hash.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/vectors.hpp"

namespace virga::world {
namespace {

using effect::Field;
using effect::Reader;
using effect::Section;
using particles::kNever;

void read_casting(Reader& reader, const Section& layer, Part& inner) {
  looks::FormulaScope scope(reader);
  std::vector<expr::Expr> values;
  const auto add = [&](const Field& field, const expr::Vec& value) {
    const std::vector<expr::Expr> own(value.begin(), value.end());
    if ((scope.formula(own).sources() & ~expr::kParams) != 0) {
      reader.fail(field, "may use params, but neither 'time' nor 'random'");
    }
    values.insert(values.end(), own.begin(), own.end());
  };
  for (const char* key : {"position", "rotation", "scale"})
    add(layer[key], reader.read(layer[key]));
  add(layer["tint"], each(expr::saturate, reader.read(layer["tint"])));

  for (const auto& [name, given] : layer["params"].value().entries()) {
    const Result<const effect::Param*> found = effect::find_param(inner.params, name);
    const schema::Key key{.name = name,
                          .type = schema::Type::Params,
                          .stage = schema::Stage::Emission,
                          .min = found ? (*found)->range.lo : -schema::Key::kUnbounded,
                          .max = found ? (*found)->range.hi : schema::Key::kUnbounded,
                          .help = {}};
    const Field field{&key, &given, given.line(), "params"};
    if (!found) return reader.fail(field, join("cannot be set: ", found.error().message));
    expr::Vec value = reader.read(field);
    const std::size_t size = (*found)->value.size();
    // As elsewhere, a missing z is 0 and a missing alpha 1, and a colour also serves as three
    // numbers.
    if (value.size == 2 && size == 3) value = {value[0], value[1], 0};
    if (value.size == 3 && (*found)->color) value = {value[0], value[1], value[2], 1};
    if (value.size == 4 && size == 3) value.size = 3;
    if (value.size != size) {
      return reader.fail(field, join("takes ", size, size == 1 ? " number" : " numbers"));
    }
    add(field, value);
    inner.casting.params.push_back(static_cast<std::size_t>(*found - inner.params.data()));
  }
  inner.casting.values = scope.formula(values);

  const expr::Vec axis = reader.read(layer["axis"]);
  const auto along = [&](std::size_t i) { return static_cast<float>(axis[i].value().value_or(0)); };
  inner.casting.axis = normalize({along(0), along(1), along(2)}, {});
  if (inner.casting.axis == Vec3{}) reader.fail(layer["axis"], "must not be zero");
  if (layer["axis"] && !layer["rotation"]) reader.fail(layer["axis"], "needs a 'rotation'");
}

}  // namespace

std::string inner_path(Reader& reader, const Field& key, std::span<const std::string> files) {
  std::string path = path_from(files.back(), key.value().text());
  std::string cycle;
  for (const std::string& file : files) {
    if (!cycle.empty() || steps_of(file) == steps_of(path)) cycle += name_of(file) + " > ";
  }
  if (!cycle.empty()) reader.fail(key, join("makes an effect play itself: ", cycle, name_of(path)));
  if (files.size() > kMaxDepth) {
    reader.fail(key, join("nests effects past the limit of ", kMaxDepth, " deep"));
  }
  return path;
}

Stand cast_part(Reader& reader, const Section& layer, const Part& outer, Part& inner) {
  inner.key = hash_with(outer.key, layer.stream());
  read_casting(reader, layer, inner);
  if (reader.failed()) return {};
  const Stand stand = inner.casting.apply(outer.defaults, inner.params, inner.defaults);
  for (effect::Param& param : inner.params) {
    std::copy_n(&inner.defaults[particles::in::kParam + param.slot], param.value.size(),
                param.value.begin());
  }
  return stand;
}

void time_part(Reader& reader, const Section& layer, const Part& outer, Part& inner) {
  const Ticks delay = particles::to_ticks(reader.constant(layer["delay"]));
  const Ticks length =
      layer["duration"] ? particles::to_ticks(reader.constant(layer["duration"])) : kNever;
  const Ticks lap = outer.period;
  if (delay >= (lap > 0 ? lap : outer.end)) {
    return reader.fail(layer["delay"], "must be before the end of the effect's 'duration'");
  }
  const Timing& around = outer.timing;
  Timing& timing = inner.timing = around;
  timing.liquid_start += delay;
  timing.liquid_cut =
      std::min({around.liquid_cut, around.liquid_start + outer.end, timing.liquid_start + length});
  if (lap == 0) {
    timing.start += delay;
    timing.cut = std::min({around.cut, around.start + outer.end, timing.start + length});
    return;
  }
  // It loops along. A loop of its own is rounded to fit, as a `repeat` is.
  timing.lead = (around.lead + lap - delay) % lap;
  const Ticks left = outer.end < lap ? std::max<Ticks>(outer.end - delay, 0) : kNever;
  inner.end = std::min({inner.end, length, left});
  if (inner.period > 0 && inner.end < lap && inner.end > inner.period) {
    return reader.fail(layer[layer["duration"] ? "duration" : "path"],
                       "cannot stop a loop within a loop, unless in its first lap");
  }
  const Ticks turns = inner.period > 0 && inner.end >= lap
                          ? std::max<Ticks>(1, (lap + inner.period / 2) / inner.period)
                          : 1;
  inner.period = (lap + turns - 1) / turns;
}

}  // namespace virga::world
