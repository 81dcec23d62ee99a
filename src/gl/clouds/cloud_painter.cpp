// Classic clouds are one pass. Lit ones are traced into a smaller buffer, anew for each draw, which
// their look then stretches over the view.
#include "clouds/plan.hpp"
#include "gl/clouds/cloud_tracer.hpp"
#include "gl/painter.hpp"

namespace virga::gl {
namespace {

class CloudPainter final : public Painter {
 public:
  explicit CloudPainter(Context& context) : context_(context), buffers_(context.gl) {}

  Status prepare(const looks::Styling& styling, const particles::Program* /*program*/) override {
    Layer& layer = layers_.of(styling.identity, context_);
    Status status = update(layer, styling);
    return status && layer.tracer ? layer.tracer->warm_up(buffers_) : status;
  }

  Status draw(World& /*world*/, const Batch& batch) override {
    Layer& layer = layers_.of(batch.styling->identity, context_);
    Status status = update(layer, *batch.styling);
    if (!layer.pipeline.works()) return status;
    context_.bind_no_arrays();
    const Status drawn = layer.tracer ? draw_lit(layer, batch) : draw_classic(layer, batch);
    return drawn ? status : drawn;
  }

  void sweep() override { layers_.sweep(); }

 private:
  struct Layer {
    explicit Layer(Context& context) : pipeline(context) {}

    Pipeline pipeline;
    std::optional<CloudTracer> tracer;  ///< Only for the lit style.
  };

  Status update(Layer& layer, const looks::Styling& styling) {
    if (clouds::picture_of(styling) != clouds::Picture::Classic) {
      if (!layer.tracer) layer.tracer.emplace(context_, styling);
      if (Status status = layer.tracer->status(); !status) return status;
    }
    return layer.pipeline.update(styling, styling.use, [&] { return cloud_recipe(styling); });
  }

  Status draw_classic(Layer& layer, const Batch& batch) {
    if (Status begun = layer.pipeline.begin(batch, {batch.material}); !begun) return begun;
    skip_levels(layer.pipeline.shader(), *batch.styling, GL_LINEAR);
    draw_look(layer, batch);
    skip_levels(layer.pipeline.shader(), *batch.styling, GL_LINEAR_MIPMAP_LINEAR);
    return {};
  }

  /// A texture that is not shrunk has no use for its smaller levels, and is read faster without.
  /// Other layers may share it.
  void skip_levels(const Shader& shader, const looks::Styling& styling, GLint filter) {
    const Rect& view = context_.state->viewport();
    for (const effect::Sampler& noise : styling.textures) {
      const Image& image = noise.texture->image();
      const Shader::Input* input = shader.find(noise.name);
      const bool shrunk = image.width > view.width || image.height > view.height;
      if (input == nullptr || shrunk || !noise.smooth || styling.use.material) continue;
      context_.gl.ActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(input->unit));
      context_.gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    }
  }

  Status draw_lit(Layer& layer, const Batch& batch) {
    const Rect& view = context_.state->viewport();
    const auto viewpoint = clouds::Viewpoint::of(
        batch, *context_.list, static_cast<float>(view.width) / static_cast<float>(view.height));
    const Result<GLuint> traced = layer.tracer->trace(batch, viewpoint, buffers_);
    if (!traced) return traced.error();
    if (Status begun = layer.pipeline.begin(batch, {batch.material}); !begun) return begun;
    give_viewpoint(layer.pipeline.shader(), viewpoint);
    context_.bind(layer.pipeline.shader(), "virga_traced", *traced);
    draw_look(layer, batch);
    return {};
  }

  void draw_look(const Layer& layer, const Batch& batch) const {
    const auto [r, g, b, a] = batch.tint;
    layer.pipeline.shader().set("virga_tint", {r, g, b, a});
    context_.gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }

  Context& context_;
  Kept<Layer> layers_;
  CloudBuffers buffers_;
};

}  // namespace

std::unique_ptr<Painter> make_cloud_painter(Context& context) {
  return std::make_unique<CloudPainter>(context);
}

}  // namespace virga::gl
