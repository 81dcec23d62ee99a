#include "plain/liquids.hpp"

#include "world/state.hpp"

namespace virga::plain {

Status Liquids::add(Context& context, const Batch& batch) {
  const auto identity = batch.liquid->identity.lock();
  auto kept =
      std::ranges::find_if(kept_, [&](const Kept& it) { return it.liquid.lock() == identity; });
  if (kept == kept_.end()) {
    kept = kept_.emplace(kept);
    kept->liquid = identity;
  }
  const bool lit = batch.styling->style == "lit";
  const Form form{.premultiplied = context.def.premultiplied,
                  .linear = context.list->linear,
                  .mipmapped = false};
  const Coat coat =
      context.coat(batch, lit ? context.shelf.get(profiles_, form) : context.shelf.white());
  const surface::Sight sight(*context.list, *batch.liquid,
                             {1.0 * context.view.width, 1.0 * context.view.height});
  Triangles& triangles = context.triangles;
  triangles.clear();
  Status status;
  if (lit) {
    kept->lit.make(batch, sight, coat.paint, triangles);
  } else {
    status =
        kept->classic.make(batch, sight, context.world->state().def.reader, coat.paint, triangles);
  }
  context.output.add(coat.draw, triangles, context.lens);
  return status;
}

}  // namespace virga::plain
