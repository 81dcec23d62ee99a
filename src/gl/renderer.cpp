// Hands each layer to its painter.
#include "gl/quads/quad_painter.hpp"
#include "virga/gl.hpp"
#include "world/state.hpp"

namespace virga::gl {

/// All that belongs to one context.
class Renderer::Impl {
 public:
  /// Every call that uses GL holds one.
  class Call {
   public:
    Call(Impl& impl, const World& world) : context_(impl.context) {
      context_.linear = world.state().def.linear;
      context_.units = world.state().def.units;
      for (const auto& painter : impl.painters_) painter->sweep();
      context_.state.emplace(context_.gl, impl.def.restore_state);
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() { context_.state.reset(); }

   private:
    Context& context_;
  };

  Impl(RendererDef definition, Api api) : def(std::move(definition)), context(std::move(api)) {
    const BorrowedState state(context.gl, def.restore_state);
    painters_ = {std::make_unique<QuadPainter>(context, def.backend), make_liquid_painter(context),
                 make_cloud_painter(context)};
  }

  Painter& painter(LayerType type) {
    return *painters_[type == LayerType::Sprite ? 0 : static_cast<std::size_t>(type)];
  }
  QuadPainter& quads() { return static_cast<QuadPainter&>(*painters_[0]); }

  /// One layer's failure leaves the others prepared.
  Status prepare(const world::LoadedEffect& effect) {
    Status status;
    for (std::size_t layer = 0; layer < effect.stylings.size(); ++layer) {
      Status own =
          painter(effect.type_of(layer)).prepare(effect.stylings[layer], effect.program_of(layer));
      if (status) status = std::move(own);
    }
    return status;
  }

  RendererDef def;
  Context context;

 private:
  std::array<std::unique_ptr<Painter>, 3> painters_;  ///< In the order of `LayerType`.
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
  return {};
}

Status Renderer::prepare(World& world) {
  const Impl::Call call(*impl_, world);
  Status status;
  for (const world::LoadedEffect* effect : world.state().load_order) {
    Status own = impl_->prepare(*effect);
    if (status) status = std::move(own);
  }
  for (const auto& pool : world.state().pools.all()) {
    if (!status || pool->anchor() != nullptr) continue;
    status = impl_->painter(LayerType::Liquid).prepare(world.state().plain_liquid(), nullptr);
  }
  return status;
}

Status Renderer::draw(World& world, const Camera& camera, const DrawDef& def) {
  Context& context = impl_->context;
  context.stats = {.programs = context.stats.programs};
  context.list = &world.draw_list(camera, def.selection);
  context.def = def;
  const Impl::Call call(*impl_, world);
  if (const Rect& view = context.state->viewport(); view.width < 1 || view.height < 1) return {};
  // One layer's failure leaves the others drawn.
  Status status;
  for (const Batch& batch : context.list->batches) {
    Status own = impl_->painter(batch.type).draw(world, batch);
    if (status) status = std::move(own);
  }
  return status;
}

Result<std::vector<Placement>> Renderer::placements(World& world, EffectId effect) {
  const world::LoadedEffect* loaded = world.state().effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  const Impl::Call call(*impl_, world);
  if (const Status status = impl_->prepare(*loaded); !status) return status.error();
  std::vector<Placement> all;
  for (const looks::Styling& styling : loaded->stylings) {
    if (styling.type == LayerType::Particles) {
      all.push_back(impl_->quads().placement(styling));
    } else if (styling.type == LayerType::Liquid) {
      all.push_back({false, "liquid"});
    } else {
      all.push_back({true, styling.type == LayerType::Clouds ? "clouds" : "sprite"});
    }
  }
  return all;
}

Result<std::vector<Particle>> Renderer::read(World& world, InstanceId instance) {
  const Impl::Call call(*impl_, world);
  return world.state().read(
      instance,
      [&](const looks::Styling& styling, const particles::Program& program,
          const particles::Table& table) -> Result<std::vector<std::uint32_t>> {
        auto captured = impl_->quads().capture(styling, program, table);
        if (!captured) return captured.error();
        return *captured ? **std::move(captured) : world.state().evaluator.read(program, table);
      });
}

const DrawStats& Renderer::stats() const { return impl_->context.stats; }

const std::string& Renderer::device() const { return impl_->context.gl.device; }

}  // namespace virga::gl
