#include "gl/painter.hpp"

namespace virga::gl {
namespace {

class CloudPainter final : public Painter {
 public:
  explicit CloudPainter(Context& context) : context_(context) {}

  Status prepare(const looks::Styling& styling, const particles::Program* /*program*/) override {
    return pipelines_.of(styling.identity, context_).update(styling, styling.use, [&] {
      return cloud_recipe(styling);
    });
  }

  Status draw(World& /*world*/, const Batch& batch) override {
    Status status = prepare(*batch.styling, nullptr);
    Pipeline& pipeline = pipelines_.of(batch.styling->identity, context_);
    if (!pipeline.works()) return status;
    if (Status begun = pipeline.begin(batch, {batch.material}); !begun) return begun;
    context_.bind_no_arrays();
    context_.gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return status;
  }

  void sweep() override { pipelines_.sweep(); }

 private:
  Context& context_;
  Kept<Pipeline> pipelines_;
};

}  // namespace

std::unique_ptr<Painter> make_cloud_painter(Context& context) {
  return std::make_unique<CloudPainter>(context);
}

Recipe cloud_recipe(const looks::Styling& /*styling*/) {
  return {R"(void place() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  a_position = vec3(2.0 * corner - 1.0, 0.0);
  a_center = vec3(0.0);
  a_uv = vec2(corner.x, 1.0 - corner.y);
  a_color = vec4(1.0);
  virga_index = uint(gl_VertexID);
  gl_Position = u_to_clip * vec4(a_position, 1.0);
}
)",
          "void begin() {}\nvec4 finish(vec4 color) { return for_target(color); }\n",
          "uniform float u_amount;\nvoid main() { out_color = vec4(v_color.rgb, u_amount); }\n"};
}

}  // namespace virga::gl
