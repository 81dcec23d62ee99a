// What the package shares with the `virga` command: its framing, and its CSV.
#include "c/shim.hpp"
#include "common/crowd.hpp"
#include "common/csv.hpp"
#include "common/framing.hpp"
#include "common/stage.hpp"
#include "web.h"

using namespace virga;
using namespace virga::c;

Result<std::unique_ptr<apps::Bodies>> apps::Bodies::create(
    World& /*world*/, InstanceId /*instance*/, std::span<const PreviewBody> /*bodies*/,
    std::span<liquid::Liquid* const> /*liquids*/) {
  return Error{"a 'preview' with a 'body' needs Box2D, which only the virga command has"};
}

virga_camera virga_camera_framed(const virga_framing* framing, float aspect) {
  const std::optional<Vec3> eye =
      framing->perspective ? std::optional(twin(framing->eye)) : std::nullopt;
  return twin(apps::Framing{twin(framing->center), framing->height, eye, aspect}.camera());
}

virga_status virga_find_framing(virga_world* world, const virga_source* source, float aspect,
                                virga_framing* framing) {
  return call(world, [&]() -> Status {
    Result<Effect> effect = effect_of(*source);
    if (!effect) return effect.error();
    if (Value* preview = effect->root.find("preview")) preview->set("body", Value::list({}));
    const auto stage = apps::Stage::create(*effect);
    if (!stage) return stage.error();
    const auto found = apps::frame_effect(*effect, stage->info(), aspect);
    if (!found) return found.error();
    const Preview& preview = stage->info().preview;
    return give(virga_framing{twin(found->center), found->height, found->eye.has_value(),
                              twin(found->eye.value_or(Vec3{})), found->time,
                              twin(preview.background), preview.outlines},
                framing);
  });
}

virga_status virga_dump(virga_world* world, const virga_source* source, const double* times,
                        size_t count, const char** csv) {
  return call(world, [&]() -> Status {
    const Result<Effect> effect = effect_of(*source);
    if (!effect) return effect.error();
    auto stage = apps::Stage::create(*effect);
    if (!stage) return stage.error();
    std::string& rows = world->answers.bytes = apps::kCsvHeader;
    for (const double time : std::span(times, count)) {
      const auto particles = stage->read_at(time);
      if (!particles) return particles.error();
      for (const Particle& particle : *particles) {
        rows += apps::csv_row(time, stage->info().layers[particle.layer].name, particle);
      }
    }
    return give(rows.c_str(), csv);
  });
}

virga_status virga_count_visible(virga_world* world, const virga_camera* camera, size_t* count) {
  return call(world, [&] {
    return give(apps::evaluate_all(world->world, world->world.draw_list(twin(*camera))), count);
  });
}
