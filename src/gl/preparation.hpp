// Readies layers ahead of their first frame. Every program is started before any is waited for, so
// that a driver with threads of its own compiles them side by side.
#pragma once

#include <span>
#include <vector>

#include "gl/quads/quad_painter.hpp"

namespace virga::world {
struct LoadedEffect;
}

namespace virga::gl {

/// One for each type of layer. Making them changes GL's state.
class Painters {
 public:
  Painters(Context& context, const RendererDef& def)
      : context_(context),
        liquid_support_(def.liquid),
        quads_(context, def.backend),
        clouds_(make_cloud_painter(context)) {}

  // As a `Painter` does them.
  Status prepare(const looks::Styling& styling, const particles::Program* program);
  Status draw(World& world, const Batch& batch);
  QuadPainter& quads() { return quads_; }

  void sweep() {
    quads_.sweep();
    if (liquid_) liquid_->sweep();
    clouds_->sweep();
  }

 private:
  Result<Painter*> of(LayerType type);

  Context& context_;
  decltype(RendererDef::liquid) liquid_support_;
  QuadPainter quads_;
  std::unique_ptr<Painter> liquid_, clouds_;
};

struct LayerRef {
  const looks::Styling* styling = nullptr;
  const particles::Program* program = nullptr;
};

std::vector<LayerRef> layers_of(const world::LoadedEffect& effect);
std::vector<LayerRef> layers_of(world::State& world);

class Preparation {
 public:
  Preparation(Context& context, const RendererDef& def) : context_(context), def_(def) {}

  /// One layer's failure leaves the others prepared.
  Status all(std::span<const LayerRef> layers, Painters& painters);
  /// As `Renderer::prepare_for`.
  Result<float> some(std::span<const LayerRef> layers, Painters& painters, double seconds);
  void sweep() { progress_.sweep(); }

 private:
  struct Progress {
    int steps = 0;  ///< 1 once it is started, and 2 once it is finished.
    std::vector<std::shared_ptr<Shader>> started{};
    std::array<std::shared_ptr<const effect::Material>, 2> materials{};  ///< That it is for.
  };

  Progress& progress_of(const LayerRef& layer);
  /// Returns whether that was still to do.
  bool start(const LayerRef& layer, std::optional<Painters>& scratch);
  Status finish(const LayerRef& layer, Painters& painters);

  Context& context_;
  const RendererDef& def_;
  Kept<Progress> progress_;
};

}  // namespace virga::gl
