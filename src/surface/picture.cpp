#include "surface/picture.hpp"

#include <utility>

namespace virga::surface {
namespace {

using namespace liquid::skin;

/// A cell is a spacing, doubled until the view holds this many, but within these sizes in pixels.
constexpr double kCellsInView = 330e3, kSmallCell = 1.25, kLargeCell = 2.5;
/// How far liquid reaches into solids and other liquids, in cells, so that no seam shows.
constexpr float kOverlap = 0.12f;
/// The limits of the key `depth`, in cells.
constexpr double kLeastDepth = 8, kMostDepth = 192;
/// Fewer strips are not worth waking a thread for, and more threads would mostly wait.
constexpr int kStripsToAThread = 8, kMostThreads = 4;

}  // namespace

Picture::Plan Picture::plan_for(const Batch& batch, const Sight& sight, int largest) const {
  const liquid::LiquidDef& def = batch.liquid->source->def();
  const Sight::Part seen = sight.part_of(extent_.grown(kSide * double{def.spacing}));
  if (seen.bounds.empty() || !(seen.scale > 0)) return {};
  const Point size = seen.bounds.max - seen.bounds.min;
  const double pixels = sight.pixels().x * sight.pixels().y;
  const double sharp =
      std::clamp(std::sqrt(pixels / kCellsInView), kSmallCell, kLargeCell) / seen.scale;
  // A plane that is seen at a slant has far more in view than pixels to show it.
  const double affordable = std::sqrt(size.x * size.y / (pixels / 4 + kCellsInView));
  const double least =
      std::max({sharp, affordable, std::max(size.x, size.y) / (largest / 2.0 - 6 * kSide)});
  if (!(least < def.spacing * liquid::kMaxReach)) return {};
  double cell = def.spacing;
  while (cell < least) cell *= 2;

  const double depth =
      std::clamp(batch.setting("u_depth")[0] * def.units / cell, kLeastDepth, kMostDepth);
  Bounds box = seen.bounds.grown(std::max(Thickness::kReach * depth, 3.0 * kSide) * cell);
  box = {{std::max(box.min.x, extent_.min.x), std::max(box.min.y, extent_.min.y)},
         {std::min(box.max.x, extent_.max.x), std::min(box.max.y, extent_.max.y)}};
  const Window window =
      Window::round(box, cell, Window::kGuard + 2, shift_of(*batch.liquid->source));
  return {window, window.tiles_of(seen.bounds).grown(1).within(window.all()),
          static_cast<float>(depth)};
}

bool Picture::update(const Batch& batch, const Sight& sight, int largest) {
  const liquid::Liquid& liquid = *batch.liquid->source;
  const bool moved = std::exchange(revision_, batch.liquid->revision) != batch.liquid->revision;
  if (moved) {
    extent_ = extent_of(batch.liquid->positions);
    present_ = substances_in(liquid);
  }
  next_layering_.arrange(batch, present_);
  const Plan plan = plan_for(batch, sight, largest);
  if (!moved && plan == plan_ && next_layering_ == layering_) return false;
  plan_ = plan;
  layering_ = next_layering_;
  count_ = plan.shown.empty() ? 0 : layering_.phases.size();
  if (count_ == 0) return true;

  sheets_.resize(std::max(sheets_.size(), count_));
  skin_.lay(liquid, plan.window, plan.shown.grown(2), layering_.phases);
  thickness_.measure(skin_, plan.depth);
  const int threads =
      std::min(static_cast<int>(skin_.whole().strips().size()) / kStripsToAThread, kMostThreads);
  team_.lead(liquid.def().tasks, threads, [&] {
    for (std::size_t phase = 0; phase < count_; ++phase) {
      skin_.select(phase, kOverlap);
      sheets_[phase].look = layering_.looks[phase];
      maker_.make(liquid, skin_, thickness_, plan.shown, team_, sheets_[phase]);
    }
  });
  return true;
}

}  // namespace virga::surface
