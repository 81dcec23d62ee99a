// What the `lit` style draws of a liquid in one view. It follows from the liquid as it is now, so
// no frame depends on those before it.
#pragma once

#include "base/memory.hpp"
#include "surface/layering.hpp"
#include "surface/sheet_maker.hpp"
#include "surface/sight.hpp"

namespace virga::surface {

class Picture {
 public:
  /// Returns whether the sheets have changed. No image is wider or higher than `largest`.
  bool update(const Batch& batch, const Sight& sight, int largest);

  /// From back to front.
  [[nodiscard]] std::span<const Sheet> sheets() const { return std::span(sheets_).first(count_); }
  [[nodiscard]] const liquid::skin::Window& window() const { return plan_.window; }

 private:
  /// With the liquid and the layering, all that the sheets follow from.
  struct Plan {
    liquid::skin::Window window;
    liquid::skin::Tiles shown;
    float depth = 0;  ///< In cells.
    bool operator==(const Plan&) const = default;
  };

  [[nodiscard]] Plan plan_for(const Batch& batch, const Sight& sight, int largest) const;

  std::optional<std::uint64_t> revision_;
  Bounds extent_;
  liquid::Substances present_;
  Plan plan_;
  Layering layering_, next_layering_;
  liquid::skin::Skin skin_;
  Thickness thickness_;
  SheetMaker maker_;
  liquid::Team team_;
  Array<Sheet> sheets_;
  std::size_t count_ = 0;
};

}  // namespace virga::surface
