#include "gl/liquid/discs.hpp"

#include <bit>

#include "base/text.hpp"

namespace virga::gl {
namespace {

constexpr std::string_view kDiscsVertex =
#include "discs_vertex.glsl.text"
    ;
constexpr std::string_view kDisc =
#include "disc.glsl.text"
    ;

/// An instance for each particle would be several times slower on some drivers.
constexpr std::size_t kDiscsAtOnce = 8192;

class ParticlesStyle final : public LiquidStyle {
 public:
  explicit ParticlesStyle(Context& context) : context_(context), discs_(context) {}

  Status prepare(const looks::Styling& styling) override {
    return pipelines_.of(styling.identity, context_).update(styling, styling.use, particles_recipe);
  }

  Status draw(const Batch& batch, const surface::Sight& /*sight*/) override {
    Pipeline& pipeline = pipelines_.of(batch.styling->identity, context_);
    if (!pipeline.works()) return {};
    Status status = discs_.upload(*batch.liquid);
    if (status) status = pipeline.begin(batch, {batch.material});
    if (status) discs_.draw(*batch.liquid, pipeline.shader(), batch.liquid->size, 3);
    return status;
  }

  void sweep() override {
    pipelines_.sweep();
    discs_.sweep();
  }

 private:
  Context& context_;
  Discs discs_;
  Kept<Pipeline> pipelines_;
};

}  // namespace

Discs::Discs(Context& context) : context_(context), quads_(context.gl, kDiscsAtOnce) {}

Recipe Discs::recipe(std::string_view fragment, std::string_view look) {
  return {std::string(kDiscsVertex),
          join("flat in float virga_faint;\nvoid begin() {}\n", fragment), look};
}

Status Discs::upload(const LiquidBatch& liquid) {
  Table& table = tables_.of(liquid.identity, context_.gl);
  const bool sized = liquid.sizes.count > 0;
  if (table.revision == liquid.revision && !sized) return {};
  const std::size_t count = liquid.positions.size();
  if (!table.fits(4 * count)) return Error{"a liquid has too many particles for this device"};
  words_.resize(4 * count);
  for (std::size_t i = 0; i < count; ++i) {
    words_[4 * i] = std::bit_cast<std::uint32_t>(liquid.positions[i].x);
    words_[4 * i + 1] = std::bit_cast<std::uint32_t>(liquid.positions[i].y);
    words_[4 * i + 2] = liquid.colors[i];
    words_[4 * i + 3] = std::bit_cast<std::uint32_t>(sized ? liquid.size_of(i) : 1.0f);
  }
  table.upload(*context_.state, words_);
  table.revision = liquid.revision;
  if (sized) table.revision.reset();
  context_.stats.uploaded_bytes += std::span(words_).size_bytes();
  return {};
}

void Discs::draw(const LiquidBatch& liquid, const Shader& shader, float side, float least) {
  context_.bind(shader, "virga_particles", tables_.of(liquid.identity, context_.gl));
  shader.set("virga_plane",
             {liquid.to_effect.x, liquid.to_effect.y, liquid.z, liquid.spacing * side});
  shader.set("virga_tint", {liquid.tint.r, liquid.tint.g, liquid.tint.b, liquid.tint.a});
  quads_.bind();
  const std::size_t count = liquid.positions.size();
  for (std::size_t first = 0; first < count; first += kDiscsAtOnce) {
    shader.set("virga_quads", {static_cast<float>(first), least});
    const auto indices = static_cast<GLsizei>(6 * std::min(count - first, kDiscsAtOnce));
    context_.gl.DrawElementsInstanced(GL_TRIANGLES, indices, GL_UNSIGNED_SHORT, nullptr, 1);
    if (first > 0) ++context_.stats.draw_calls;
  }
}

std::unique_ptr<LiquidStyle> make_particles_style(Context& context) {
  return std::make_unique<ParticlesStyle>(context);
}

Recipe particles_recipe() {
  return Discs::recipe(
      "vec4 finish(vec4 color) { return for_target(vec4(color.rgb, color.a * virga_faint)); }\n",
      kDisc);
}

}  // namespace virga::gl
