// Draws a quad for each particle of a liquid.
#pragma once

#include "gl/liquid/style.hpp"
#include "gl/quad_indices.hpp"

namespace virga::gl {

class Discs {
 public:
  explicit Discs(Context& context);

  /// `fragment` is as in a `Recipe`, and may read `virga_faint`, by which to multiply alpha.
  static Recipe recipe(std::string_view fragment, std::string_view look);

  /// Call it before the pipeline begins.
  Status upload(const LiquidBatch& liquid);
  /// `side` is a quad's, in spacings. One that would cover fewer than `least` pixels is widened.
  void draw(const LiquidBatch& liquid, const Shader& shader, float side, float least);
  void sweep() { tables_.sweep(); }

 private:
  struct Table : TableTexture {
    using TableTexture::TableTexture;
    std::optional<std::uint64_t> revision;
  };

  Context& context_;
  QuadIndices quads_;
  Kept<Table> tables_;
  std::vector<std::uint32_t> words_;
};

}  // namespace virga::gl
