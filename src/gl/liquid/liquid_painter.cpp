// Hands each liquid to its style.
#include "gl/liquid/style.hpp"

namespace virga::gl {
namespace {

std::size_t style_number(const looks::Styling& styling) {
  return styling.style == "particles" ? 0 : styling.style == "classic" ? 1 : 2;
}

class LiquidPainter final : public Painter {
 public:
  explicit LiquidPainter(Context& context) : context_(context) {}

  Status prepare(const looks::Styling& styling, const particles::Program* /*program*/) override {
    return style_of(styling).prepare(styling);
  }

  Status draw(World& /*world*/, const Batch& batch) override {
    const Status prepared = prepare(*batch.styling, nullptr);
    const Rect& view = context_.state->viewport();
    const liquid::Point pixels{static_cast<double>(view.width), static_cast<double>(view.height)};
    const Status drawn =
        style_of(*batch.styling).draw(batch, {*context_.list, *batch.liquid, pixels});
    return prepared ? drawn : prepared;
  }

  void sweep() override {
    for (const auto& style : styles_) {
      if (style) style->sweep();
    }
  }

 private:
  LiquidStyle& style_of(const looks::Styling& styling) {
    constexpr std::array kMakers{make_particles_style, make_classic_style, make_lit_style};
    const std::size_t number = style_number(styling);
    if (!styles_[number]) styles_[number] = kMakers[number](context_);
    return *styles_[number];
  }

  Context& context_;
  std::array<std::unique_ptr<LiquidStyle>, 3> styles_;
};

}  // namespace

Rectangles::Rectangles(Context& context)
    : context_(context),
      layout_(context.gl, context.gl.GenVertexArrays, context.gl.DeleteVertexArrays),
      buffer_(context.gl, context.gl.GenBuffers, context.gl.DeleteBuffers) {}

void Rectangles::upload(std::span<const Sides> all) {
  corners_.clear();
  for (const auto& [left, bottom, right, top] : all) {
    corners_.insert(
        corners_.end(),
        {{left, bottom}, {right, bottom}, {left, top}, {left, top}, {right, bottom}, {right, top}});
  }
  const Api& gl = context_.gl;
  const std::span bytes = std::as_bytes(std::span(corners_));
  gl.BindVertexArray(layout_);
  gl.BindBuffer(GL_ARRAY_BUFFER, buffer_);
  gl.BufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
  gl.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  gl.EnableVertexAttribArray(0);
  context_.stats.uploaded_bytes += bytes.size();
}

void Rectangles::draw() const {
  context_.gl.BindVertexArray(layout_);
  context_.gl.DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners_.size()));
}

std::unique_ptr<Painter> make_liquid_painter(Context& context) {
  return std::make_unique<LiquidPainter>(context);
}

Recipe liquid_recipe(const looks::Styling& styling) {
  constexpr std::array kRecipes{particles_recipe, classic_recipe, lit_recipe};
  return kRecipes[style_number(styling)]();
}

}  // namespace virga::gl
