#include "plain/context.hpp"

#include "base/vectors.hpp"

namespace virga::plain {
namespace {

Coat coat_of(const Batch& batch, const Texture& texture, const Paint& paint) {
  return {{.texture = &texture,
           .blend = paint.blend,
           .mode = paint.mode,
           .fills_view = batch.fills_view,
           .batch = batch.index},
          paint};
}

}  // namespace

Region Coat::cell_at(const Look& look, float frame) const {
  const auto columns = static_cast<float>(look.columns);
  const float row = std::floor((std::floor(frame) + 0.5f) / columns);
  return {cell.corner + Vec2{(std::floor(frame) - row * columns) * pitch.x, row * pitch.y},
          cell.size};
}

Coat Context::coat(const Batch& batch, const Texture& texture) const {
  return coat_of(batch, texture,
                 Paint::of(batch.look.blend, def.premultiplied, list->linear, def.brightest));
}

Coat Context::coat(const Batch& batch, const std::shared_ptr<const effect::Texture>& image,
                   bool repeats) {
  const Look& look = batch.look;
  const auto& loan = image->loan();
  const Paint paint = Paint::of(look.blend, loan ? loan->texture.premultiplied : def.premultiplied,
                                list->linear, def.brightest);
  const Form form{
      .premultiplied = paint.blend.premultiplied,
      .bled = look.blend.premultiplied && !paint.blend.premultiplied,
      .linear = list->linear,
      .smooth = look.smooth,
      .repeats = repeats && def.repeating_textures && !loan && look.columns * look.rows == 1,
      .columns = look.columns,
      .rows = look.rows};
  Coat coat = coat_of(batch, shelf.get(image, form), paint);
  const Texture& texture = *coat.draw.texture;
  const auto parts = [&](int x, int y) {
    return Vec2{static_cast<float>(x) / static_cast<float>(texture.width),
                static_cast<float>(y) / static_cast<float>(texture.height)};
  };
  const Vec2 whole = parts(image->width(), image->height()), texel = parts(1, 1);
  coat.pitch = {whole.x / static_cast<float>(look.columns),
                whole.y / static_cast<float>(look.rows)};
  // Filtering reaches half a texel, and would take in what lies beside a cell.
  const float reach = coat.pitch == Vec2{1, 1} ? 0 : (look.smooth ? 0.5f : 0.01f);
  const Vec2 inset{std::min(reach * texel.x, coat.pitch.x / 2),
                   std::min(reach * texel.y, coat.pitch.y / 2)};
  coat.cell = {(loan ? parts(loan->left, loan->top) : Vec2{}) + inset, coat.pitch - inset * 2};
  return coat;
}

}  // namespace virga::plain
