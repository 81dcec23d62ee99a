// Hands each layer to its painter.
#include "gl/preparation.hpp"
#include "virga/gl.hpp"
#include "world/state.hpp"

namespace virga::gl {
namespace {

Error no_context() {
  return {"the context was lost, and context_lost has not yet found a new one"};
}

}  // namespace

/// All that belongs to one context.
class Renderer::Impl {
 public:
  /// Every call that uses GL holds one.
  class Call {
   public:
    Call(Impl& impl, const World& world)
        : memory_(world.state().def.allocator), context_(impl.context) {
      context_.world = &world.state().def;
      context_.linear = context_.world->linear;
      context_.units = context_.world->units;
      context_.state.emplace(context_.gl, impl.def.restore_state);
      impl.painters->sweep();
      impl.preparation.sweep();
      context_.good_materials.sweep();
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() {
      context_.programs.trim();
      context_.state.reset();
      context_.list = nullptr;
      context_.def = {};
    }

   private:
    MemoryScope memory_;
    Context& context_;
  };

  Impl(RendererDef definition, Api api)
      : def(std::move(definition)), context(std::move(api), def.cache), preparation(context, def) {
    const BorrowedState state(context.gl, def.restore_state);
    painters.emplace(context, def);
  }

  RendererDef def;
  Context context;
  Preparation preparation;
  std::optional<Painters> painters;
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
  impl_->context.gl.lost = true;
  Result<Renderer> fresh = create(impl_->def);
  if (!fresh) return fresh.error();
  *this = *std::move(fresh);
  impl_->context.images.ask_again();
  return {};
}

Status Renderer::prepare(World& world) {
  if (impl_->context.gl.lost) return no_context();
  const Impl::Call call(*impl_, world);
  return impl_->preparation.all(layers_of(world.state()), *impl_->painters);
}

Result<float> Renderer::prepare_for(World& world, double seconds) {
  if (!(seconds >= 0)) return Error{"the seconds to prepare for must be 0 or more"};
  if (impl_->context.gl.lost) return no_context();
  const Impl::Call call(*impl_, world);
  return impl_->preparation.some(layers_of(world.state()), *impl_->painters, seconds);
}

Status Renderer::draw(World& world, const Camera& camera, const DrawDef& def) {
  Context& context = impl_->context;
  if (context.gl.lost) return no_context();
  context.stats.draw_calls = context.stats.uploaded_bytes = 0;
  context.list = &world.draw_list(camera, def.selection);
  context.def = def;
  const Impl::Call call(*impl_, world);
  if (const Rect& view = context.state->viewport(); view.width < 1 || view.height < 1) return {};
  if (impl_->def.live_textures) context.images.refresh(context.list->batches);
  // One layer's failure leaves the others drawn.
  Status status;
  for (const Batch& batch : context.list->batches) {
    Status own = impl_->painters->draw(world, batch);
    if (status) status = std::move(own);
  }
  return status;
}

Result<std::vector<Placement>> Renderer::placements(World& world, EffectId effect) {
  const world::LoadedEffect* loaded = world.state().effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  if (impl_->context.gl.lost) return no_context();
  const Impl::Call call(*impl_, world);
  const Status status = impl_->preparation.all(layers_of(*loaded), *impl_->painters);
  if (!status) return status.error();
  std::vector<Placement> all;
  for (const looks::Styling& styling : loaded->stylings) {
    if (styling.type == LayerType::Particles) {
      all.push_back(impl_->painters->quads().placement(styling));
    } else if (styling.type == LayerType::Liquid) {
      all.push_back({false, "liquid"});
    } else {
      all.push_back({true, styling.type == LayerType::Clouds ? "clouds" : "sprite"});
    }
  }
  return all;
}

Result<std::vector<Particle>> Renderer::read(World& world, InstanceId instance) {
  if (impl_->context.gl.lost) return no_context();
  const Impl::Call call(*impl_, world);
  return world.state().read(
      instance,
      [&](const looks::Styling& styling, const particles::Program& program,
          const particles::Table& table) -> Result<std::vector<std::uint32_t>> {
        auto captured = impl_->painters->quads().capture(styling, program, table);
        if (!captured) return captured.error();
        return *captured ? **std::move(captured) : world.state().evaluator.read(program, table);
      });
}

const DrawStats& Renderer::stats() const { return impl_->context.stats; }

const std::string& Renderer::device() const { return impl_->context.gl.device; }

}  // namespace virga::gl
