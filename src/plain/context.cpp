#include "plain/context.hpp"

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
  const Form form{.premultiplied = paint.blend.premultiplied,
                  .bled = look.blend.premultiplied && !paint.blend.premultiplied,
                  .linear = list->linear,
                  .smooth = look.smooth,
                  .repeats = repeats,
                  .columns = look.columns,
                  .rows = look.rows};
  Coat coat = coat_of(batch, shelf.get(image, form), paint);
  if (loan) {
    const auto parts = [&](int x, int y) {
      return Vec2{static_cast<float>(x) / static_cast<float>(loan->texture.width),
                  static_cast<float>(y) / static_cast<float>(loan->texture.height)};
    };
    coat.region = {parts(loan->left, loan->top), parts(loan->width, loan->height)};
  }
  return coat;
}

}  // namespace virga::plain
