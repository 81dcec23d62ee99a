// Liquid and clouds for a host that runs their shaders itself.
#include "c/shim.hpp"

using namespace virga;
using namespace virga::c;

struct c::PassMaker {
  gl::PassMaker maker;
  std::vector<virga_pass> passes{};
  std::vector<virga_uniform> uniforms{};
  std::vector<virga_pass_sampler> samplers{};

  void list(std::span<const gl::Pass> made) {
    const auto image = [](const gl::PassImage* it) {
      return reinterpret_cast<const virga_pass_image*>(it);
    };
    passes.clear();
    uniforms.clear();
    samplers.clear();
    for (const gl::Pass& pass : made) {
      std::ranges::transform(pass.uniforms, std::back_inserter(uniforms), uniform_of);
      for (const auto& [name, own] : pass.samplers) {
        samplers.push_back({name.data(), name.size(), image(own)});
      }
    }
    const virga_uniform* uniform = uniforms.data();
    const virga_pass_sampler* sampler = samplers.data();
    for (const gl::Pass& it : made) {
      passes.push_back({it.program->id, it.program->vertex.c_str(), it.program->fragment.c_str(),
                        image(it.target), image(it.scene),
                        it.blend ? reinterpret_cast<const virga_blend*>(&*it.blend) : nullptr,
                        it.tests_depth, uniform, it.uniforms.size(), sampler, it.samplers.size(),
                        static_cast<uint8_t>(it.shape), it.vertices,
                        reinterpret_cast<const virga_vec2*>(it.corners.data()), it.corners.size()});
      uniform += it.uniforms.size();
      sampler += it.samplers.size();
    }
  }
};

virga_status virga_pass_maker_create(virga_world* world, bool core, virga_pass_maker* maker) {
  return call(world, [&] {
    gl::PassMaker made(core ? gl::Glsl::Core330 : gl::Glsl::Es300);
    return keep(world->pass_makers, std::make_shared<PassMaker>(PassMaker{std::move(made)}), maker);
  });
}

virga_status virga_pass_maker_destroy(virga_world* world, virga_pass_maker maker) {
  return call(world, [&] { return destroy(world->pass_makers, maker, "the pass maker"); });
}

virga_status virga_passes(virga_world* world, virga_pass_maker maker, size_t batch, int32_t width,
                          int32_t height, const virga_pass** passes, size_t* count) {
  return call(world, [&]() -> Status {
    const std::shared_ptr it = find(world->pass_makers, maker, "the pass maker");
    const auto made = it->maker.make(world->world, find_batch(*world, batch), width, height);
    if (!made) return made.error();
    it->list(*made);
    return give(it->passes, passes, count);
  });
}
