#include "surface/thickness.hpp"

#include "liquid/skin/loops.hpp"

namespace virga::surface {
namespace {

using namespace liquid::skin;

/// The nodes along the side of one of its own cells.
constexpr int kBlock = 4;

}  // namespace

void Thickness::measure(Skin& skin, float depth) {
  const Window& window = skin.whole().window();
  const int width = window.width();
  width_ = width / kBlock;
  height_ = window.rows * kSide / kBlock;
  liquid_.assign(static_cast<std::size_t>(width_) * height_, 0);
  surface_.assign(liquid_.size(), 0);
  own_.resize(width);
  edge_.resize(width);
  vectorised([&] {
    for (const Tiles& strip : skin.whole().strips()) {
      // Where the window cuts the liquid off is no surface.
      const Tiles part = strip.within(window.all().grown(-Window::kGuard - 1));
      each_row(part, 1, [&](int left, int y, int count) { tally(skin, left, y, count); });
    }
  });
  const float keep = std::exp(-kBlock / (0.2f * depth));
  for (int pass = 0; pass < 2; ++pass) {
    spread(liquid_, keep);
    spread(surface_, keep);
  }
  for (std::size_t i = 0; i < liquid_.size(); ++i) {
    liquid_[i] /= liquid_[i] + 1.6f * depth * surface_[i] + 1e-6f;
  }
}

void Thickness::tally(Skin& skin, int left, int y, int count) {
  const Walls& walls = skin.walls();
  const std::ptrdiff_t width = walls.width(), first = y * width + left;
  const float* total = skin.total() + first;
  const auto wet = [total](std::ptrdiff_t i) { return saturate((total[i] - 0.25f) * 2); };
  float *own = own_.data(), *edge = edge_.data();
  VIRGA_INDEPENDENT
  for (std::ptrdiff_t i = 0, end = in_tiles(count); i < end; ++i) {
    // The air in a crevice is no surface.
    const float gap = dot(walls.way(first + i), walls.way(first + i));
    const float open = gap > 0 && gap < 6 ? 0 : 1;
    own[i] = wet(i) * open;
    edge[i] = length(Vec2{wet(i + 1) - wet(i), wet(i + width) - wet(i)}) * open;
  }
  const int block = y / kBlock * width_ + left / kBlock;
  for (auto [from, to] : {std::pair{own, &liquid_[block]}, std::pair{edge, &surface_[block]}}) {
    for (int i = 0; i < count / kBlock; ++i, from += kBlock) {
      to[i] += (from[0] + from[1]) + (from[2] + from[3]);
    }
  }
}

void Thickness::spread(Array<float>& values, float keep) const {
  // The constant keeps the tails from becoming denormal, which is slow.
  const auto step = [&](int to, int from) {
    values[to] = values[to] * (1 - keep) + 1e-20f + values[from] * keep;
  };
  const auto start = [&](int at) { values[at] *= 1 / (1 + keep); };
  const int size = width_ * height_;
  for (int x = 1; x < width_; ++x) {
    for (int i = x; i < size; i += width_) step(i, i - 1);
  }
  for (int i = width_ - 1; i < size; i += width_) start(i);
  for (int x = width_ - 2; x >= 0; --x) {
    for (int i = x; i < size; i += width_) step(i, i + 1);
  }
  for (int i = width_; i < size; ++i) step(i, i - width_);
  for (int i = size - width_; i < size; ++i) start(i);
  for (int row = size - 2 * width_; row >= 0; row -= width_) {
    for (int i = row; i < row + width_; ++i) step(i, i + width_);
  }
}

void Thickness::read(int x, int y, int count, float* into) const {
  const int from_middle = y - kBlock / 2, row = from_middle / kBlock;
  const float up = (static_cast<float>(from_middle % kBlock) + 0.5f) / kBlock;
  const auto at = [&](int block) {
    const int i = row * width_ + block;
    return liquid_[i] + (liquid_[i + width_] - liquid_[i]) * up;
  };
  for (int i = 0; i < count; i += kBlock) {
    const int block = (x + i) / kBlock;
    const float own = at(block), left = at(block - 1) - own, right = at(block + 1) - own;
    into[i] = own + left * 0.375f;
    into[i + 1] = own + left * 0.125f;
    into[i + 2] = own + right * 0.125f;
    into[i + 3] = own + right * 0.375f;
  }
}

}  // namespace virga::surface
