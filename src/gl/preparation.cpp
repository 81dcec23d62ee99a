#include "gl/preparation.hpp"

#include <algorithm>
#include <chrono>

#include "world/state.hpp"

namespace virga::gl {

Result<Painter*> Painters::of(LayerType type) {
  if (type != LayerType::Liquid) return type == LayerType::Clouds ? clouds_.get() : &quads_;
  if (!liquid_ && liquid_support_ != nullptr) liquid_.reset(liquid_support_(context_));
  if (liquid_) return liquid_.get();
  return Error{"the renderer was made without liquid; see RendererDef::liquid"};
}

Status Painters::prepare(const looks::Styling& styling, const particles::Program* program) {
  const Result<Painter*> painter = of(styling.type);
  return painter ? (*painter)->prepare(styling, program) : painter.error();
}

Status Painters::draw(World& world, const Batch& batch) {
  const Result<Painter*> painter = of(batch.type);
  return painter ? (*painter)->draw(world, batch) : painter.error();
}

std::vector<LayerRef> layers_of(const world::LoadedEffect& effect) {
  std::vector<LayerRef> layers;
  for (std::size_t i = 0; i < effect.stylings.size(); ++i) {
    layers.push_back({&effect.stylings[i], effect.program_of(i)});
  }
  return layers;
}

std::vector<LayerRef> layers_of(world::State& world) {
  std::vector<LayerRef> layers;
  for (const world::LoadedEffect* effect : world.load_order) {
    std::ranges::copy(layers_of(*effect), std::back_inserter(layers));
  }
  if (!world.liquids) return layers;
  world.liquids->each_loose([&](world::Pool& /*pool*/, std::optional<double> /*time*/) {
    layers.push_back({&world.liquids->loose_styling()});
  });
  return layers;
}

Preparation::Progress& Preparation::progress_of(const LayerRef& layer) {
  Progress& progress = progress_.of(layer.styling->identity);
  const std::array materials{layer.styling->use.material, layer.styling->splats.material};
  if (progress.materials != materials) progress = {.materials = materials};
  return progress;
}

bool Preparation::start(const LayerRef& layer, std::optional<Painters>& scratch) {
  Progress& progress = progress_of(layer);
  if (progress.steps > 0) return false;
  progress.steps = 1;
  if (!scratch) scratch.emplace(context_, def_);
  context_.issuing = &progress.started;
  scratch->prepare(*layer.styling, layer.program);
  context_.issuing = nullptr;
  return true;
}

Status Preparation::finish(const LayerRef& layer, Painters& painters) {
  Progress& progress = progress_of(layer);
  progress.steps = 2;
  progress.started.clear();
  return painters.prepare(*layer.styling, layer.program);
}

Status Preparation::all(std::span<const LayerRef> layers, Painters& painters) {
  std::optional<Painters> scratch;
  for (const LayerRef& layer : layers) start(layer, scratch);
  Status status;
  for (const LayerRef& layer : layers) {
    Status own = finish(layer, painters);
    if (status) status = std::move(own);
  }
  return status;
}

Result<float> Preparation::some(std::span<const LayerRef> layers, Painters& painters,
                                double seconds) {
  const auto begun = std::chrono::steady_clock::now();
  const auto is_late = [&] {
    return std::chrono::steady_clock::now() - begun >= std::chrono::duration<double>(seconds);
  };
  std::optional<Painters> scratch;
  bool late = false;
  for (const LayerRef& layer : layers) late = late || (start(layer, scratch) && is_late());
  std::size_t steps = 0;
  for (const LayerRef& layer : layers) {
    const Progress& progress = progress_of(layer);
    if (!late && progress.steps == 1 &&
        std::ranges::none_of(progress.started, &Shader::is_linking)) {
      if (const Status status = finish(layer, painters); !status) return status.error();
      late = is_late();
    }
    steps += static_cast<std::size_t>(progress.steps);
  }
  if (steps < 2 * layers.size()) {
    return static_cast<float>(steps) / static_cast<float>(2 * layers.size());
  }
  // A layer that failed in an earlier call has not mended.
  const Status status = all(layers, painters);
  return status ? Result(1.0f) : status.error();
}

}  // namespace virga::gl
