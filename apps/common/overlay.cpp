#include "common/overlay.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace virga::apps {
namespace {

/// In pixels, from the top left.
struct Piece {
  double ax, ay, bx, by;
};

/// What lies behind a perspective camera is pulled up to this, in clip space's w.
constexpr double kNearest = 1e-3;

using Clip = std::array<double, 4>;

Clip times(const Mat4& m, const Clip& v) {
  Clip result{};
  for (std::size_t i = 0; i < 16; ++i) result[i % 4] += m[i] * v[i / 4];
  return result;
}

/// The pieces as the camera sees them. An area that reaches behind it is closed far off screen.
std::vector<Piece> project(const Outline& solid, const Camera& camera, const Image& picture) {
  std::vector<Piece> pieces;
  const auto add = [&](const Clip& a, const Clip& b) {
    const double x = picture.width / 2.0, y = picture.height / 2.0;
    pieces.push_back(
        {x + x * a[0] / a[3], y - y * a[1] / a[3], x + x * b[0] / b[3], y - y * b[1] / b[3]});
  };
  std::vector<Clip> cuts;
  for (std::size_t i = 0; i + 1 < solid.ends.size(); i += 2) {
    const auto clip = [&](Vec2 p) {
      return times(camera.projection, times(camera.view, {p.x, p.y, 0, 1}));
    };
    Clip a = clip(solid.ends[i]), b = clip(solid.ends[i + 1]);
    if (a[3] < b[3]) std::swap(a, b);
    if (a[3] < kNearest) continue;
    if (b[3] < kNearest) {
      const double share = (a[3] - kNearest) / (a[3] - b[3]);
      for (std::size_t k = 0; k < 4; ++k) b[k] = a[k] + (b[k] - a[k]) * share;
      cuts.push_back(b);
    }
    add(a, b);
  }
  for (std::size_t i = 0; solid.has_area && i + 1 < cuts.size(); i += 2) add(cuts[i], cuts[i + 1]);
  return pieces;
}

/// The pixels, of `count`, whose middles lie from `low` up to `high`.
std::pair<int, int> pixels_within(double low, double high, int count) {
  const auto first_from = [count](double x) {
    return static_cast<int>(std::fmin(std::fmax(std::ceil(x - 0.5), 0), count));
  };
  return {first_from(low), first_from(high)};
}

void blend(Image& picture, std::size_t pixel, Color color, float cover) {
  std::uint8_t* rgba = &picture.rgba[4 * pixel];
  const float own = color.a * cover;
  const float behind = static_cast<float>(rgba[3]) / 255 * (1 - own);
  if (own <= 0) return;
  const std::array channels{color.r, color.g, color.b};
  for (std::size_t i = 0; i < 3; ++i) {
    const float mixed = channels[i] * 255 * own + static_cast<float>(rgba[i]) * behind;
    rgba[i] = static_cast<std::uint8_t>(std::lround(mixed / (own + behind)));
  }
  rgba[3] = static_cast<std::uint8_t>(std::lround((own + behind) * 255));
}

/// Between every two crossings of a row. The edge then hides the steps.
void fill(std::span<const Piece> pieces, Color color, Image& picture) {
  std::vector<std::pair<int, double>> crossings;
  for (const auto& [ax, ay, bx, by] : pieces) {
    const auto [first, end] = pixels_within(std::min(ay, by), std::max(ay, by), picture.height);
    for (int y = first; y < end; ++y) {
      crossings.emplace_back(y, ax + (bx - ax) * (y + 0.5 - ay) / (by - ay));
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
    const auto [y, from] = crossings[i];
    if (crossings[i + 1].first != y) continue;
    const auto [first, end] = pixels_within(from, crossings[++i].second, picture.width);
    for (int x = first; x < end; ++x) {
      blend(picture, static_cast<std::size_t>(y) * picture.width + x, color, 1);
    }
  }
}

double distance(const Piece& piece, double x, double y) {
  const double dx = piece.bx - piece.ax, dy = piece.by - piece.ay;
  const double along = ((x - piece.ax) * dx + (y - piece.ay) * dy) / (dx * dx + dy * dy + 1e-30);
  const double share = std::clamp(along, 0.0, 1.0);
  return std::hypot(piece.ax + dx * share - x, piece.ay + dy * share - y);
}

void stroke(std::span<const Piece> pieces, double width, Color color, Image& picture) {
  const double reach = width / 2 + 0.5;
  std::vector<std::pair<std::size_t, double>> near;
  for (const Piece& piece : pieces) {
    const auto& [ax, ay, bx, by] = piece;
    const auto [top, bottom] =
        pixels_within(std::min(ay, by) - reach, std::max(ay, by) + reach, picture.height);
    for (int y = top; y < bottom; ++y) {
      const auto x_at = [&](double row, double level) {
        const double rise = piece.by - piece.ay;
        const double share = rise == 0 ? level : std::clamp((row - piece.ay) / rise, 0.0, 1.0);
        return piece.ax + (piece.bx - piece.ax) * share;
      };
      const double x0 = x_at(y + 0.5 - reach, 0), x1 = x_at(y + 0.5 + reach, 1);
      const auto [first, end] =
          pixels_within(std::min(x0, x1) - reach, std::max(x0, x1) + reach, picture.width);
      for (int x = first; x < end; ++x) {
        const double gap = distance(piece, x + 0.5, y + 0.5);
        if (gap < reach) near.emplace_back(static_cast<std::size_t>(y) * picture.width + x, gap);
      }
    }
  }
  // Only the nearest piece counts, so that joints are no darker than the rest.
  std::ranges::sort(near);
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (i > 0 && near[i - 1].first == near[i].first) continue;
    blend(picture, near[i].first, color, static_cast<float>(std::min(reach - near[i].second, 1.0)));
  }
}

}  // namespace

void paint_solids(std::span<const Outline> solids, const Camera& camera, Image& picture) {
  const double edge = std::max(1.25, picture.height / 360.0);
  for (const Outline& solid : solids) {
    const std::vector<Piece> pieces = project(solid, camera, picture);
    const auto [r, g, b, a] = solid.color;
    const Color dark{r * 0.55f, g * 0.55f, b * 0.55f, a};
    if (solid.has_area) {
      fill(pieces, solid.color, picture);
      stroke(pieces, edge, dark, picture);
    } else {
      // A wall of no thickness has to show on dark and on light.
      stroke(pieces, 3 * edge, dark, picture);
      stroke(pieces, edge, solid.color, picture);
    }
  }
}

}  // namespace virga::apps
