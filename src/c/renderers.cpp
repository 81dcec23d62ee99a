// Drawing with GL.
#include "c/shim.hpp"
#include "virga/gl.hpp"

using namespace virga;
using namespace virga::c;

namespace {

gl::ProgramCache cache_of(const virga_renderer_def& def) {
  if (def.load_program == nullptr || def.store_program == nullptr) {
    return text(def.cache_folder).empty() ? gl::ProgramCache{} : gl::folder_cache(def.cache_folder);
  }
  return {[def](const std::string& key) -> std::optional<std::string> {
            std::size_t size = 0;
            const void* bytes = def.load_program(def.user, key.c_str(), &size);
            if (bytes == nullptr) return std::nullopt;
            return std::string(static_cast<const char*>(bytes), size);
          },
          [def](const std::string& key, std::string_view bytes) {
            def.store_program(def.user, key.c_str(), bytes.data(), bytes.size());
          }};
}

/// Runs `body(renderer)`.
template <class Body>
virga_status with_renderer(virga_world* world, virga_renderer handle, const Body& body) {
  return call(world, [&]() -> Status {
    // A copy, as the host's log could destroy it.
    const std::shared_ptr renderer = find(world->renderers, handle, "the renderer");
    return body(*renderer);
  });
}

}  // namespace

virga_status virga_renderer_create(virga_world* world, const virga_renderer_def* def,
                                   virga_renderer* renderer) {
  return call(world, [&]() -> Status {
    const virga_renderer_def given = or_zero(def);
    if (given.load == nullptr) throw Refusal(VIRGA_INVALID, "'load'", " must not be null");
    auto made =
        gl::Renderer::create({.load = given.load,
                              .backend = choice(given.backend, gl::Backend::Gpu, "'backend'"),
                              .restore_state = !given.leave_state,
                              .cache = cache_of(given),
                              .live_textures = !given.still_textures});
    if (!made) throw Refusal(VIRGA_DRIVER, made.error().message, "");
    return keep(world->renderers, std::make_shared<gl::Renderer>(*std::move(made)), renderer);
  });
}

virga_status virga_renderer_destroy(virga_world* world, virga_renderer renderer) {
  return call(world, [&] { return destroy(world->renderers, renderer, "the renderer"); });
}

virga_status virga_prepare(virga_world* world, virga_renderer renderer) {
  return with_renderer(world, renderer, [&](gl::Renderer& it) { return it.prepare(world->world); });
}

virga_status virga_prepare_for(virga_world* world, virga_renderer renderer, double seconds,
                               float* done) {
  return with_renderer(world, renderer, [&](gl::Renderer& it) {
    return give(it.prepare_for(world->world, seconds), done);
  });
}

virga_status virga_draw(virga_world* world, virga_renderer renderer, const virga_camera* camera,
                        const virga_draw_def* def) {
  return with_renderer(world, renderer, [&](gl::Renderer& it) {
    const auto [depth, selection, overdraw] = or_zero(def);
    return it.draw(world->world, twin(need(camera, "the camera")),
                   {depth, selection_of(selection),
                    overdraw != nullptr ? std::optional(twin(*overdraw)) : std::nullopt});
  });
}

virga_status virga_context_lost(virga_world* world, virga_renderer renderer) {
  return with_renderer(world, renderer, [](gl::Renderer& it) { return it.context_lost(); });
}

virga_status virga_stats(virga_world* world, virga_renderer renderer, virga_draw_stats* stats) {
  return with_renderer(world, renderer, [&](gl::Renderer& it) {
    const gl::DrawStats& s = it.stats();
    return give(virga_draw_stats{s.draw_calls, s.uploaded_bytes, s.programs, s.cached_programs,
                                 it.device().c_str()},
                stats);
  });
}

virga_status virga_placement(virga_world* world, virga_renderer renderer, virga_effect effect,
                             size_t layer, bool* gpu, const char** why) {
  return with_renderer(world, renderer, [&](gl::Renderer& it) -> Status {
    const auto all = it.placements(world->world, twin(effect));
    if (!all) return all.error();
    if (layer >= all->size()) throw Refusal(VIRGA_INVALID, "the effect", " has no such layer");
    give((*all)[layer].gpu, gpu);
    return give((world->answers.bytes = (*all)[layer].why).c_str(), why);
  });
}

virga_status virga_capture(virga_world* world, virga_renderer renderer, virga_instance instance,
                           const virga_particle** particles, size_t* count) {
  return with_renderer(world, renderer, [&](gl::Renderer& it) {
    return give(it.read(world->world, twin(instance)), world->answers.particles, particles, count);
  });
}

virga_status virga_shader_source(virga_world* world, virga_effect effect, size_t layer,
                                 const char** vertex, const char** fragment) {
  return call(world, [&]() -> Status {
    const auto source = gl::shader_source(world->world, twin(effect), layer);
    if (!source) return source.error();
    give((world->answers.bytes = source->vertex).c_str(), vertex);
    return give((world->answers.more_bytes = source->fragment).c_str(), fragment);
  });
}
