#include "liquid/skin/pockets.hpp"

namespace virga::liquid::skin {
namespace {

/// The density below which a node is part of a hollow.
constexpr float kHollow = 0.66f;
/// In nodes. From half of this on a hollow is filled less and less, so that bubbles do not pop in.
constexpr std::size_t kLargestPocket = 40;
/// One that walls cut off from the liquid may be the inside of a solid, and must be this small.
constexpr std::size_t kLargestWedge = 3;

}  // namespace

bool Pockets::explore(int start, int width, const Walls& walls, const float* density) {
  found_.assign(1, start);
  visits_[start] = ++search_;
  bool is_wet = false;
  for (std::size_t next = 0; next < found_.size(); ++next) {
    const int node = found_[next];
    for (const int step : {1, -1, width, -width}) {
      const int other = node + step;
      if (other < width || other + width >= std::ssize(visits_)) return false;
      if (walls.cuts(std::abs(step) == 1 ? 0 : 1)[std::min(node, other)] != 0) continue;
      if (density[other] >= kHollow) {
        is_wet = true;
      } else if (visits_[other] != search_) {
        // An earlier search that came this way found no end.
        if (visits_[other] != 0 || found_.size() == kLargestPocket) return false;
        visits_[other] = search_;
        found_.push_back(other);
      }
    }
  }
  return is_wet || found_.size() <= kLargestWedge;
}

void Pockets::fill(const Patch& patch, const Walls& walls, float* density) {
  const int width = patch.window().width();
  visits_.resize(static_cast<std::size_t>(width) * patch.window().rows * kSide);
  for (const auto [begin, end] : patch.runs()) {
    for (int i = begin; i < end; ++i) {
      if (density[i] >= kHollow || visits_[i] != 0) continue;
      const float beside =
          std::max({density[i - 1], density[i + 1], density[i - width], density[i + width]});
      if (beside < kHollow) continue;
      const bool enclosed = explore(i, width, walls, density);
      visited_.insert(visited_.end(), found_.begin(), found_.end());
      if (!enclosed) continue;
      const float share =
          ease(kLargestPocket, kLargestPocket / 2.0f, static_cast<float>(found_.size()));
      for (const int node : found_) density[node] += (kHollow + 0.1f - density[node]) * share;
    }
  }
  for (const int node : visited_) visits_[node] = 0;
  visited_.clear();
  search_ = 0;
}

}  // namespace virga::liquid::skin
