#include "editor/model/painter.hpp"

namespace virga::editor {
namespace {

/// With more particles than this, the CPU's frame would be no quicker than a compile.
constexpr std::uint64_t kMostForAStandIn = 200'000;
constexpr double kCompileSlice = 0.005;

/// Liquid and clouds have large shaders, which a second renderer would compile again.
bool suits_a_stand_in(const EffectInfo& info) {
  std::uint64_t peak = 0;
  for (const LayerInfo& layer : info.layers) {
    if (layer.type == LayerType::Liquid || layer.type == LayerType::Clouds) return false;
    peak += layer.peak;
  }
  return peak <= kMostForAStandIn;
}

}  // namespace

Result<gl::Renderer*> Painter::choose(Project& project, gl::Backend backend, bool editing) {
  if (!own_ || document_ != project.documents() || backend_ != backend) {
    *this = Painter(loader_);
    auto own = gl::Renderer::create({.load = loader_, .backend = backend});
    auto stand_in = gl::Renderer::create({.load = loader_, .backend = gl::Backend::Cpu});
    if (!own || !stand_in) return (own ? stand_in : own).error();
    own_ = *std::move(own);
    stand_in_ = *std::move(stand_in);
    document_ = project.documents();
    backend_ = backend;
  }
  if (own_load_ == project.loads()) return &*own_;
  apps::Stage& stage = *project.session.stage();
  if (backend != gl::Backend::Auto || !suits_a_stand_in(stage.info())) {
    if (const Status status = own_->prepare(stage.world); !status) return status.error();
    own_load_ = project.loads();
    return &*own_;
  }
  if (stand_in_load_ != project.loads()) {
    if (const Status status = stand_in_->prepare(stage.world); !status) return status.error();
    stand_in_load_ = project.loads();
  }
  const Result<float> ready = editing ? 0.0f : own_->prepare_for(stage.world, kCompileSlice);
  if (!ready) return ready.error();
  if (*ready < 1) return &*stand_in_;
  own_load_ = project.loads();
  return &*own_;
}

std::size_t Painter::programs() const {
  return own_ ? own_->stats().programs + stand_in_->stats().programs : 0;
}

}  // namespace virga::editor
