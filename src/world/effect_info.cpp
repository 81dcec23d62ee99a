#include "world/effect_info.hpp"

#include "base/text.hpp"
#include "world/flat_keys.hpp"

namespace virga::world {
namespace {

using effect::Field;
using effect::Section;

float constant_at(const expr::Vec& value, std::size_t i) {
  return static_cast<float>(value[i].value().value_or(0));
}

PreviewBody read_body(const Section& keys, std::size_t number, effect::Reader& reader) {
  PreviewBody body{.name = keys["name"].value().text(),
                   .shape = read_shape(reader, keys["shape"]),
                   .density = read_float(reader, keys["density"])};
  if (body.name.empty()) body.name = join("body", number);
  if (keys["spin"]) body.spin = read_float(reader, keys["spin"]);
  if (keys["color"]) body.color = read_color(reader, keys["color"]);
  if (keys["shape"].section().type() == "plane") {
    reader.fail(keys["shape"], "cannot be a plane; make that a collider");
  }
  if (std::holds_alternative<liquid::Chain>(body.shape) && !body.spin) {
    reader.fail(keys["shape"], "has no area, and so no mass; give it a thickness, or a 'spin'");
  }
  return body;
}

}  // namespace

Preview read_preview(const Field& table, effect::Reader& reader) {
  Preview preview;
  if (!table) return preview;
  const Section keys = table.section();
  const auto point = [&](const Field& field) -> std::optional<Vec3> {
    if (!field) return std::nullopt;
    const expr::Vec v = reader.read(field);
    return Vec3{constant_at(v, 0), constant_at(v, 1), constant_at(v, 2)};
  };
  preview.center = point(keys["center"]);
  preview.eye = point(keys["eye"]);
  if (preview.eye && preview.eye == preview.center)
    reader.fail(keys["eye"], "must not be at 'center'");
  if (keys["height"]) preview.height = static_cast<float>(reader.constant(keys["height"]));
  if (keys["time"]) preview.time = reader.constant(keys["time"]);
  preview.background = read_color(reader, keys["background"]);
  preview.outlines = keys["outlines"].value().flag();
  for (const Section& body : keys["body"].sections()) {
    preview.bodies.push_back(read_body(body, preview.bodies.size() + 1, reader));
  }
  return preview;
}

ParamInfo describe(const effect::Param& param) {
  const auto limit = [](double x) {
    return std::abs(x) < 1e30 ? static_cast<float>(x)
                              : std::copysign(Box::kFar, static_cast<float>(x));
  };
  return {param.name,
          {param.value.begin(), param.value.end()},
          limit(param.range.lo),
          limit(param.range.hi)};
}

LayerInfo describe(const particles::CompiledLayer& layer) {
  const particles::Program& program = *layer.program;
  return {.name = program.origin().name,
          .stepped = program.stepped(),
          .why_stepped = program.layer().why_stepped,
          .why_cpu = program.why_cpu(),
          .peak = layer.peak,
          .longest_life = layer.longest_life};
}

}  // namespace virga::world
