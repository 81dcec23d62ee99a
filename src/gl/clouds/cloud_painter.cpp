// Classic clouds are one pass. Lit ones are traced into a smaller buffer, anew for each draw, and
// then laid over their sky at the full size.
#include <algorithm>
#include <cmath>
#include <list>

#include "clouds/plan.hpp"
#include "clouds/viewpoint.hpp"
#include "gl/clouds/cloud_sources.hpp"
#include "gl/painter.hpp"

namespace virga::gl {
namespace {

using clouds::Picture;

/// At a `quality` of 1. Shadows are soft, and need fewer.
constexpr float kSkyRays = 400'000, kShadowRays = 200'000;
/// Views of this many sizes can share a frame without any buffer being made anew.
constexpr std::size_t kCloudBuffers = 8;

class CloudPainter final : public Painter {
 public:
  explicit CloudPainter(Context& context) : context_(context) {}

  Status prepare(const looks::Styling& styling, const particles::Program* /*program*/) override {
    Layer& layer = layers_.of(styling.identity, context_);
    if (clouds::picture_of(styling) != Picture::Classic && !layer.tracer) {
      const auto [vertex, fragment] = cloud_tracer(styling);
      layer.tracer = context_.shader(vertex, fragment);
    }
    if (layer.tracer && layer.tracer->failure()) {
      return Error{"the driver refused the shader: " + layer.tracer->failure()->cause};
    }
    return layer.pipeline.update(styling, styling.use, [&] { return cloud_recipe(styling); });
  }

  Status draw(World& /*world*/, const Batch& batch) override {
    Status status = prepare(*batch.styling, nullptr);
    Layer& layer = layers_.of(batch.styling->identity, context_);
    if (!layer.pipeline.works()) return status;
    context_.bind_no_arrays();
    const Status begun = layer.tracer ? begin_lit(layer, batch) : begin(layer, batch);
    if (!begun) return begun;
    context_.gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return status;
  }

  void sweep() override { layers_.sweep(); }

 private:
  struct Layer {
    explicit Layer(Context& context) : pipeline(context) {}

    Pipeline pipeline;
    std::shared_ptr<Shader> tracer;  ///< Only for the lit style.
  };

  static Status begin(Layer& layer, const Batch& batch) {
    Status begun = layer.pipeline.begin(batch, {batch.material});
    const auto [r, g, b, a] = batch.tint;
    if (begun) layer.pipeline.shader().set("virga_tint", {r, g, b, a});
    return begun;
  }

  Status begin_lit(Layer& layer, const Batch& batch) {
    const Rect& view = context_.state->viewport();
    const auto width = static_cast<float>(view.width), height = static_cast<float>(view.height);
    const auto viewpoint = clouds::Viewpoint::of(batch, *context_.list, width / height);
    const auto give_viewpoint = [&viewpoint](const Shader& shader) {
      shader.set("virga_rays", viewpoint.rays);
      shader.set("virga_height", {viewpoint.height});
      shader.set("virga_follows", {viewpoint.follows ? 1.0f : 0.0f});
      shader.set("virga_waves", viewpoint.waves);
    };
    const bool shadows = clouds::picture_of(*batch.styling) == Picture::Shadows;
    const float rays = (shadows ? kShadowRays : kSkyRays) * batch.setting("u_quality")[0];
    const float scale = std::min(std::sqrt(rays / (width * height)), 1.0f);
    const auto side = [&](float pixels) {
      return std::min(static_cast<GLsizei>(std::ceil(pixels * scale)),
                      context_.gl.max_texture_size);
    };
    Target& buffer = buffer_of(side(width), side(height));
    if (Status begun = buffer.begin(*context_.state, side(width), side(height)); !begun)
      return begun;
    context_.gl.Disable(GL_BLEND);
    layer.tracer->use();
    for (const auto& [name, numbers] : batch.settings) layer.tracer->set(name, numbers);
    give_viewpoint(*layer.tracer);
    context_.gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    ++context_.stats.draw_calls;

    if (Status begun = begin(layer, batch); !begun) return begun;
    give_viewpoint(layer.pipeline.shader());
    context_.bind(layer.pipeline.shader(), "virga_traced", buffer);
    return {};
  }

  /// One of that size, or else a new one, or else the longest unused.
  Target& buffer_of(GLsizei width, GLsizei height) {
    auto found = std::ranges::find_if(buffers_, [=](const Target& buffer) {
      return buffer.width() == width && buffer.height() == height;
    });
    if (found == buffers_.end()) {
      if (buffers_.size() < kCloudBuffers) buffers_.emplace_back(context_.gl);
      found = std::prev(buffers_.end());
    }
    buffers_.splice(buffers_.begin(), buffers_, found);
    return buffers_.front();
  }

  Context& context_;
  Kept<Layer> layers_;
  std::list<Target> buffers_;  ///< The last used is first.
};

}  // namespace

std::unique_ptr<Painter> make_cloud_painter(Context& context) {
  return std::make_unique<CloudPainter>(context);
}

}  // namespace virga::gl
