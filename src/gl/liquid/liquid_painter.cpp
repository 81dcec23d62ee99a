#include <bit>

#include "gl/painter.hpp"

namespace virga::gl {
namespace {

constexpr std::string_view kLiquidDiscs =
#include "liquid_discs.glsl.text"
    ;
constexpr std::string_view kDisc =
#include "disc.glsl.text"
    ;

/// A liquid's arrays, as they were last uploaded.
struct Arrays {
  explicit Arrays(const Api& gl)
      : layout(gl, gl.GenVertexArrays, gl.DeleteVertexArrays),
        buffer(gl, gl.GenBuffers, gl.DeleteBuffers) {}

  Object layout, buffer;
  std::optional<std::uint64_t> revision;
};

class LiquidPainter final : public Painter {
 public:
  explicit LiquidPainter(Context& context) : context_(context), gl_(context.gl) {}

  Status prepare(const looks::Styling& styling, const particles::Program* /*program*/) override {
    return pipelines_.of(styling.identity, context_).update(styling, styling.use, [&] {
      return liquid_recipe(styling);
    });
  }

  Status draw(World& /*world*/, const Batch& batch) override {
    Status status = prepare(*batch.styling, nullptr);
    Pipeline& pipeline = pipelines_.of(batch.styling->identity, context_);
    if (!pipeline.works()) return status;
    if (Status begun = pipeline.begin(batch, {batch.material}); !begun) return begun;
    const LiquidBatch& liquid = *batch.liquid;
    Arrays& arrays = arrays_.of(liquid.identity, gl_);
    gl_.BindVertexArray(arrays.layout);
    if (arrays.revision != liquid.revision) upload(liquid, arrays);
    const Shader& shader = pipeline.shader();
    shader.set("virga_plane", {liquid.to_effect.x, liquid.to_effect.y, liquid.z,
                               liquid.spacing * LiquidBatch::kDiscSize});
    shader.set("virga_tint", {liquid.tint.r, liquid.tint.g, liquid.tint.b, liquid.tint.a});
    gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(liquid.positions.size()));
    return status;
  }

  void sweep() override {
    pipelines_.sweep();
    arrays_.sweep();
  }

 private:
  void upload(const LiquidBatch& liquid, Arrays& arrays) const {
    const auto positions = static_cast<GLsizeiptr>(liquid.positions.size_bytes());
    const auto colors = static_cast<GLsizeiptr>(liquid.colors.size_bytes());
    gl_.BindBuffer(GL_ARRAY_BUFFER, arrays.buffer);
    gl_.BufferData(GL_ARRAY_BUFFER, positions + colors, nullptr, GL_STREAM_DRAW);
    gl_.BufferSubData(GL_ARRAY_BUFFER, 0, positions, liquid.positions.data());
    gl_.BufferSubData(GL_ARRAY_BUFFER, positions, colors, liquid.colors.data());
    gl_.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    gl_.VertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0,
                            std::bit_cast<const void*>(positions));
    for (const GLuint attribute : {0, 1}) {
      gl_.EnableVertexAttribArray(attribute);
      gl_.VertexAttribDivisor(attribute, 1);
    }
    arrays.revision = liquid.revision;
    context_.stats.uploaded_bytes += static_cast<std::size_t>(positions + colors);
  }

  Context& context_;
  const Api& gl_;
  Kept<Pipeline> pipelines_;
  Kept<Arrays> arrays_;
};

}  // namespace

std::unique_ptr<Painter> make_liquid_painter(Context& context) {
  return std::make_unique<LiquidPainter>(context);
}

Recipe liquid_recipe(const looks::Styling& /*styling*/) {
  return {std::string(kLiquidDiscs),
          "void begin() {}\nvec4 finish(vec4 color) { return for_target(color); }\n", kDisc};
}

}  // namespace virga::gl
