// Decides where each layer runs, and walks the draw list.
#include "base/text.hpp"
#include "gl/painter.hpp"
#include "gl/state.hpp"
#include "virga/gl.hpp"
#include "world/state.hpp"

namespace virga::gl {

using particles::Program;
using particles::Table;

/// All that belongs to one context.
class Renderer::Impl {
 public:
  Impl(RendererDef definition, Api api)
      : def(std::move(definition)), gl(std::move(api)), layers(gl, def.backend) {
    const BorrowedState state(gl, def.restore_state);
    painter.emplace(gl, layers);
  }

  /// Every call that uses GL starts with this.
  [[nodiscard]] BorrowedState begin() {
    layers.sweep();
    return {gl, def.restore_state};
  }

  /// The layer, ready to draw on whichever side it runs.
  Result<Layer*> ready(const Program& program) {
    Result<Layer*> layer = layers.get(program);
    if (!layer || (*layer)->why_cpu.empty()) return layer;
    const Status fallen = fall_back(program, (*layer)->why_cpu);
    return fallen ? layer : fallen.error();
  }

  /// Tables beyond the device's largest texture are the CPU's too.
  Result<bool> on_gpu(const Program& program, const Layer& layer, const Table& table) {
    if (!layer.why_cpu.empty()) return false;
    if (layer.table.fits(table.words)) return true;
    const Status fallen = fall_back(program, "its histories do not fit in a texture");
    return fallen ? Result<bool>(false) : fallen.error();
  }

  RendererDef def;
  Api gl;
  Layers layers;
  std::optional<Painter> painter;
  DrawStats stats;

 private:
  Status fall_back(const Program& program, std::string_view why) {
    if (def.backend != Backend::Gpu) return painter->prepare_evaluated();
    const Program::Origin& origin = program.origin();
    return Error{join("the layer ", quote(origin.name), " cannot run on the GPU: ", why),
                 origin.file, origin.line};
  }
};

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const RendererDef& def) {
  Result<Api> api = Api::load(def.load);
  if (!api) return api.error();
  return Renderer(std::make_unique<Impl>(def, *std::move(api)));
}

Status Renderer::context_lost() {
  impl_->gl.lost = true;
  Result<Renderer> fresh = create(impl_->def);
  if (!fresh) return fresh.error();
  *this = *std::move(fresh);
  return {};
}

Status Renderer::prepare(World& world) {
  const BorrowedState state = impl_->begin();
  for (const world::LoadedEffect* effect : world.state().load_order) {
    for (const auto& program : effect->layers) {
      if (const Result<Layer*> layer = impl_->ready(*program); !layer) return layer.error();
    }
  }
  impl_->stats.programs = impl_->layers.linked();
  return {};
}

Status Renderer::draw(World& world, const Camera& camera) {
  DrawStats& stats = impl_->stats;
  stats = {.programs = impl_->layers.linked()};
  const DrawList& list = world.draw_list(camera);
  const BorrowedState state = impl_->begin();
  impl_->painter->begin_frame();
  // One layer's failure leaves the others drawn.
  Status status;
  for (const Batch& batch : list.batches) {
    const Table& table = *world.state().batch_tables[batch.index];
    const Result<Layer*> layer = impl_->ready(*batch.program);
    const Result<bool> gpu = layer ? impl_->on_gpu(*batch.program, **layer, table) : layer.error();
    if (!gpu) {
      if (status) status = gpu.error();
      continue;
    }
    stats.uploaded_bytes +=
        *gpu ? impl_->painter->draw_generated(list, **layer, *batch.program, table)
             : impl_->painter->draw_evaluated(list, **layer, batch.look, world.evaluate(batch));
    ++stats.draw_calls;
  }
  stats.programs = impl_->layers.linked();
  return status;
}

Result<std::vector<Placement>> Renderer::placements(World& world, EffectId effect) {
  const world::LoadedEffect* loaded = world.state().effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  const BorrowedState state = impl_->begin();
  std::vector<Placement> all;
  for (const auto& program : loaded->layers) {
    const Result<Layer*> layer = impl_->ready(*program);
    if (!layer) return layer.error();
    const std::string& why = (*layer)->why_cpu;
    all.push_back({why.empty(), why.empty() ? "closed form" : why});
  }
  return all;
}

Result<std::vector<Particle>> Renderer::read(World& world, InstanceId instance) {
  const BorrowedState state = impl_->begin();
  return world.state().read(
      instance,
      [&](const Program& program, const Table& table) -> Result<std::vector<std::uint32_t>> {
        const Result<Layer*> layer = impl_->ready(program);
        const Result<bool> gpu = layer ? impl_->on_gpu(program, **layer, table) : layer.error();
        if (!gpu) return gpu.error();
        if (*gpu) return impl_->painter->capture(**layer, table);
        return world.state().evaluator.read(program, table);
      });
}

const DrawStats& Renderer::stats() const { return impl_->stats; }

const std::string& Renderer::device() const { return impl_->gl.device; }

}  // namespace virga::gl
