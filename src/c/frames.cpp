// Drawing without GL: triangles, and the draw list itself.
#include "c/shim.hpp"
#include "world/state.hpp"

using namespace virga;
using namespace virga::c;

struct c::Builder {
  plain::Builder builder;
  std::vector<virga_triangles> draws{};
};

namespace {

virga_triangles triangles_of(const plain::Draw& draw) {
  const bool wide = draw.short_indices.empty();
  return {reinterpret_cast<const virga_vertex*>(draw.vertices.data()),
          draw.vertices.size(),
          draw.first_vertex,
          wide ? static_cast<const void*>(draw.indices.data()) : draw.short_indices.data(),
          wide ? draw.indices.size() : draw.short_indices.size(),
          reinterpret_cast<const virga_texture*>(draw.texture),
          twin(draw.blend),
          static_cast<virga_blend_mode>(draw.mode),
          draw.quads,
          draw.fills_view,
          draw.batch};
}

void list_batches(std::span<const Batch> batches, Answers& answers) {
  answers.uniforms.clear();
  for (const Batch& batch : batches) {
    for (const std::span<const Uniform> part : {batch.settings, batch.material.uniforms}) {
      std::ranges::transform(part, std::back_inserter(answers.uniforms), uniform_of);
    }
  }
  answers.batches.clear();
  const virga_uniform* uniforms = answers.uniforms.data();
  for (const Batch& batch : batches) {
    const Look& look = batch.look;
    const std::size_t count = batch.settings.size() + batch.material.uniforms.size();
    answers.batches.push_back({batch.layer, static_cast<virga_layer_type>(batch.type),
                               static_cast<int32_t>(look.geometry),
                               static_cast<int32_t>(look.facing), twin(look.blend),
                               twin(look.origin), look.columns, look.rows, batch.fills_view,
                               twin(batch.tint), uniforms, count});
    uniforms += count;
  }
}

}  // namespace

const Batch& c::find_batch(const virga_world& world, std::size_t index) {
  const std::span<const Batch> batches = world.world.state().draw_list.batches;
  if (index >= batches.size()) throw Refusal(VIRGA_STALE, "the draw list", " has no such batch");
  return batches[index];
}

virga_builder_def virga_default_builder_def(void) {
  const plain::BuilderDef def;
  return {def.space == plain::Space::Pixels,
          def.premultiplied,
          def.short_indices,
          def.repeating_textures,
          def.surfaces,
          def.brightest,
          def.cloud_pixels,
          def.cloud_frames};
}

virga_status virga_builder_create(virga_world* world, const virga_builder_def* def,
                                  virga_builder* builder) {
  return call(world, [&] {
    const virga_builder_def given = def != nullptr ? *def : virga_default_builder_def();
    plain::Builder made({.space = given.pixels ? plain::Space::Pixels : plain::Space::World,
                         .premultiplied = given.premultiplied,
                         .short_indices = given.short_indices,
                         .repeating_textures = given.repeating_textures,
                         .surfaces = given.surfaces,
                         .brightest = given.brightest,
                         .cloud_pixels = given.cloud_pixels,
                         .cloud_frames = given.cloud_frames});
    return keep(world->builders, std::make_shared<Builder>(Builder{std::move(made)}), builder);
  });
}

virga_status virga_builder_destroy(virga_world* world, virga_builder builder) {
  return call(world, [&] { return destroy(world->builders, builder, "the builder"); });
}

virga_status virga_build(virga_world* world, virga_builder builder, const virga_camera* camera,
                         const virga_view* view, virga_frame* frame) {
  return call(world, [&]() -> Status {
    const std::shared_ptr it = find(world->builders, builder, "the builder");
    const virga_view& given = need(view, "the view");
    const std::span room(reinterpret_cast<plain::Vertex*>(given.vertices),
                         items(given.vertices, given.vertex_count, "'vertices'").size());
    const auto built =
        it->builder.build(world->world, twin(need(camera, "the camera")),
                          {given.width, given.height, selection_of(given.selection), room});
    if (!built) return built.error();
    it->draws.resize(built->draws.size());
    std::ranges::transform(built->draws, it->draws.begin(), triangles_of);
    virga_frame seen{};
    give(it->draws, &seen.draws, &seen.draw_count);
    give(built->vertices, &seen.vertices, &seen.vertex_count);
    give(built->retired, &seen.retired, &seen.retired_count);
    return give(seen, frame);
  });
}

virga_status virga_draw_list(virga_world* world, const virga_camera* camera,
                             const virga_selection* selection, virga_list* list) {
  return call(world, [&] {
    const DrawList& made =
        world->world.draw_list(twin(need(camera, "the camera")), selection_of(or_zero(selection)));
    list_batches(made.batches, world->answers);
    virga_list seen{world->answers.batches.data(),
                    made.batches.size(),
                    {},
                    {},
                    twin(made.right),
                    twin(made.up),
                    twin(made.eye),
                    made.perspective};
    std::ranges::copy(made.to_clip, seen.to_clip);
    std::ranges::copy(made.fill_to_clip, seen.fill_to_clip);
    return give(seen, list);
  });
}

virga_status virga_evaluate(virga_world* world, size_t batch, virga_sprites* sprites) {
  return call(world,
              [&] { return give(world->world.evaluate(find_batch(*world, batch)), sprites); });
}

virga_status virga_batch_texture(virga_world* world, size_t batch, virga_image* image) {
  return call(world, [&] {
    const Batch& found = find_batch(*world, batch);
    if (found.image == nullptr) return give(virga_image{}, image);
    const Image& texture = found.texture();
    return give(virga_image{texture.width, texture.height, texture.rgba.data()}, image);
  });
}
