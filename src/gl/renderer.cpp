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
  [[nodiscard]] BorrowedState begin(const World& world) {
    linear_ = world.state().def.linear;
    layers.sweep();
    return {gl, def.restore_state};
  }

  struct Ready {
    Layer* layer;
    bool on_gpu;
  };

  /// The layer, ready to run on whichever side it can: with `table`, if that is given.
  Result<Ready> ready(const Program& program, const Table* table = nullptr) {
    const Result<Layer*> found = layers.get(program, linear_);
    if (!found) return found.error();
    Layer& layer = **found;
    std::string_view why = layer.why_cpu;
    if (why.empty() && table != nullptr && !layer.table.fits(table->words)) {
      why = "its histories do not fit in a texture";
    }
    if (why.empty()) return Ready{&layer, true};
    if (def.backend == Backend::Gpu) {
      const Program::Origin& origin = program.origin();
      return Error{join("the layer ", quote(origin.name), " cannot run on the GPU: ", why),
                   origin.file, origin.line};
    }
    if (!layer.evaluated)
      layer.evaluated = layers.shader(evaluated_shader(linear_), fragment_shader(linear_));
    if (!layer.evaluated->failure().empty()) return Error{layer.evaluated->failure()};
    return Ready{&layer, false};
  }

  Result<const Shader*> liquid_shader() { return layers.liquid_discs(linear_); }

  /// Returns the bytes that it uploaded.
  Result<std::size_t> draw(World& world, const DrawList& list, const Batch& batch) {
    if (batch.liquid != nullptr) {
      const Result<const Shader*> shader = liquid_shader();
      if (!shader) return shader.error();
      return painter->draw_liquid(list, **shader, batch);
    }
    const Table& table = *world.state().batch_tables[batch.index];
    const Result<Ready> layer = ready(*batch.program, &table);
    if (!layer) return layer.error();
    return layer->on_gpu
               ? painter->draw_generated(list, *layer->layer, *batch.program, table)
               : painter->draw_evaluated(list, *layer->layer, batch.look, world.evaluate(batch));
  }

  RendererDef def;
  Api gl;
  Layers layers;
  std::optional<Painter> painter;
  DrawStats stats;

 private:
  bool linear_ = false;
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
  const BorrowedState state = impl_->begin(world);
  bool has_liquid = !world.state().pools.all().empty();
  for (const world::LoadedEffect* effect : world.state().load_order) {
    has_liquid = has_liquid || effect->has_liquid();
    for (const auto& program : effect->layers) {
      if (const auto ready = impl_->ready(*program); !ready) return ready.error();
    }
  }
  if (has_liquid) {
    if (const auto shader = impl_->liquid_shader(); !shader) return shader.error();
  }
  impl_->stats.programs = impl_->layers.linked();
  return {};
}

Status Renderer::draw(World& world, const Camera& camera) {
  DrawStats& stats = impl_->stats;
  stats = {.programs = impl_->layers.linked()};
  const DrawList& list = world.draw_list(camera);
  const BorrowedState state = impl_->begin(world);
  impl_->painter->begin_frame();
  // One layer's failure leaves the others drawn.
  Status status;
  for (const Batch& batch : list.batches) {
    const Result<std::size_t> uploaded = impl_->draw(world, list, batch);
    if (!uploaded) {
      if (status) status = uploaded.error();
      continue;
    }
    stats.uploaded_bytes += *uploaded;
    ++stats.draw_calls;
  }
  stats.programs = impl_->layers.linked();
  return status;
}

Result<std::vector<Placement>> Renderer::placements(World& world, EffectId effect) {
  const world::LoadedEffect* loaded = world.state().effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  const BorrowedState state = impl_->begin(world);
  std::vector<Placement> all;
  for (std::size_t layer = 0; layer < loaded->ranks.size(); ++layer) {
    if (loaded->is_liquid(layer)) {
      all.push_back({false, loaded->info.layers[layer].why_cpu});
      continue;
    }
    const auto ready = impl_->ready(*loaded->layers[loaded->ranks[layer]]);
    if (!ready) return ready.error();
    all.push_back({ready->on_gpu, ready->on_gpu ? "closed form" : ready->layer->why_cpu});
  }
  return all;
}

Result<std::vector<Particle>> Renderer::read(World& world, InstanceId instance) {
  const BorrowedState state = impl_->begin(world);
  return world.state().read(
      instance,
      [&](const Program& program, const Table& table) -> Result<std::vector<std::uint32_t>> {
        const auto ready = impl_->ready(program, &table);
        if (!ready) return ready.error();
        if (ready->on_gpu) return impl_->painter->capture(*ready->layer, table);
        return world.state().evaluator.read(program, table);
      });
}

const DrawStats& Renderer::stats() const { return impl_->stats; }

const std::string& Renderer::device() const { return impl_->gl.device; }

}  // namespace virga::gl
