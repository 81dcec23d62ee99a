// What all kinds of layer are given while a frame is built.
#pragma once

#include "looks/styling.hpp"
#include "plain/lens.hpp"
#include "plain/output.hpp"
#include "plain/paint.hpp"
#include "plain/shelf.hpp"

namespace virga::plain {

/// A draw without its triangles, and how to colour them.
struct Coat {
  Draw draw{};
  Paint paint{};
  Region cell{};  ///< The flipbook's first,
  Vec2 pitch{};   ///< and the way to the next column and row.

  [[nodiscard]] Region cell_at(const Look& look, float frame) const;
};

struct Context {
  explicit Context(const BuilderDef& definition) : def(definition), output(def.short_indices) {}

  /// For a texture that is made to suit.
  [[nodiscard]] Coat coat(const Batch& batch, const Texture& texture) const;
  /// For one of the effect's, laid out as the batch's look says. It `repeats` only if it can.
  Coat coat(const Batch& batch, const std::shared_ptr<const effect::Texture>& image,
            bool repeats = false);
  [[nodiscard]] const Lens& lens_for(const Batch& batch) const {
    return batch.fills_view ? filling : lens;
  }

  BuilderDef def;
  Output output;
  Shelf shelf;
  Triangles triangles;  ///< For whoever is adding a batch.
  World* world = nullptr;
  const DrawList* list = nullptr;
  View view{};
  Lens lens{}, filling{};
};

}  // namespace virga::plain
