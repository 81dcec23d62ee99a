#include "bake/packing.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

namespace virga::bake {

std::optional<Rect> pack(std::span<Rect> rects, int max_side) {
  std::vector<stbrp_rect> trial(rects.size());
  double area = 0;
  int widest = 0;
  for (std::size_t i = 0; i < rects.size(); ++i) {
    trial[i].w = rects[i].width;
    trial[i].h = rects[i].height;
    area += static_cast<double>(rects[i].width) * rects[i].height;
    widest = std::max(widest, rects[i].width);
  }

  const auto cost = [](const Rect& size) {
    return static_cast<double>(size.width) * size.height *
           std::sqrt(std::max(size.width, size.height));
  };
  constexpr int kTrials = 16;
  std::optional<Rect> best;
  std::vector<stbrp_node> nodes(max_side);
  for (int step = 0; step <= kTrials; ++step) {
    const auto wanted = static_cast<int>(std::sqrt(area) * (0.85 + 0.04 * step));
    const int width = step == kTrials ? max_side : std::min(std::max(wanted, widest), max_side);
    stbrp_context context;
    stbrp_init_target(&context, width, max_side, nodes.data(), width);
    if (!stbrp_pack_rects(&context, trial.data(), static_cast<int>(trial.size()))) continue;
    Rect size;
    for (const stbrp_rect& rect : trial) {
      size.width = std::max(size.width, rect.x + rect.w);
      size.height = std::max(size.height, rect.y + rect.h);
    }
    if (best && cost(*best) <= cost(size)) continue;
    best = size;
    for (std::size_t i = 0; i < rects.size(); ++i) {
      rects[i].x = trial[i].x;
      rects[i].y = trial[i].y;
    }
  }
  return best;
}

}  // namespace virga::bake
