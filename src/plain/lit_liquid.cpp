#include "plain/lit_liquid.hpp"

#include "base/vectors.hpp"

namespace virga::plain {
namespace {

using liquid::skin::kSide;
using surface::Sheet;

/// The profiles run across their texture. The first row is the bright line, and each later one the
/// outline, blurred over one more step. Its middle is the outline, and its ends a cell from it.
constexpr int kProfileWidth = 256, kProfileRows = 34;
constexpr float kBlurStep = 0.025f;
constexpr int kLargestSheet = 4096;

float profile_row(float row) { return (row + 0.5f) / kProfileRows; }
float byte_at(std::uint32_t texel, int shift) {
  return static_cast<float>(texel >> shift & 255) * (1.0f / 255);
}

}  // namespace

Image LitLiquid::profiles() {
  using liquid::skin::ease;
  Image image{kProfileWidth, kProfileRows};
  for (int row = 0; row < kProfileRows; ++row) {
    for (int x = 0; x < kProfileWidth; ++x) {
      const float u = static_cast<float>(x) / (kProfileWidth - 1);
      const float alpha = row == 0 ? ease(0.12f, 0.45f, u) * ease(0.95f, 0.5f, u)
                                   : 0.5f + (2 * u - 1) / (static_cast<float>(row) * kBlurStep);
      image.rgba.insert(image.rgba.end(),
                        {255, 255, 255, static_cast<std::uint8_t>(surface::byte(alpha))});
    }
  }
  return image;
}

/// Of one sheet. Nodes are the texels of its fine grid, and a patch is four of those wide.
class LitLiquid::Mesher {
 public:
  Mesher(LitLiquid& owner, const Batch& batch, const surface::Sight& sight, const Sheet& sheet,
         const Paint& paint, Triangles& into)
      : owner_(owner),
        looks_(batch),
        sheet_(sheet),
        paint_(paint),
        into_(into),
        z_(batch.liquid->z),
        width_(sheet.tiles.columns() * kSide),
        up_(batch.liquid->to_effect.y < 0 ? -1 : 1) {
    const liquid::skin::Window& window = owner.picture_.window();
    const surface::Point first =
        (window.origin() +
         surface::Point{sheet.tiles.left * kSide - 0.25, sheet.tiles.bottom * kSide - 0.25}) *
        window.cell;
    const surface::Point factors = liquid::wide(batch.liquid->to_effect);
    first_ = {first.x * factors.x, first.y * factors.y};
    step_ = factors * (window.cell / 2);
    const surface::Point middle =
        first + surface::Point{1.0 * sheet.tiles.columns(), 1.0 * sheet.tiles.rows()} *
                    (window.cell * kSide / 2);
    const surface::Point scales = sight.scales(sight.clip(middle));
    const auto pixel = static_cast<float>(1 / (std::max(scales.x, scales.y) * window.cell));
    pixel_ = pixel > kBlurStep ? std::min(pixel, 0.8f) : kBlurStep;
  }

  void make() {
    for (const Sheet::Quad& run : sheet_.quads) each_patch(run, &Mesher::add_aura);
    for (const Sheet::Quad& run : sheet_.plain) each_patch(run, &Mesher::add_body);
    for (const Sheet::Quad& run : sheet_.quads) each_patch(run, &Mesher::add_body);
    if (sheet_.dot == 0) return;
    for (const Sheet::Quad& run : sheet_.quads) each_patch(run, &Mesher::add_dots);
  }

 private:
  static constexpr int kPatch = 4, kRows = 2 * kPatch + 1;

  void each_patch(const Sheet::Quad& run, void (Mesher::*add)(int, int)) {
    const auto fine = [](float cells) { return 2 * static_cast<int>(cells); };
    left_ = fine(run[0]);
    bottom_ = fine(run[1]);
    owner_.nodes_.clear();
    owner_.numbers_.assign(std::size_t{kRows} * (fine(run[2]) - left_ + 1), -1);
    for (int x = left_; x < fine(run[2]); x += kPatch) {
      for (int y = bottom_; y < fine(run[3]); y += kPatch) (this->*add)(x, y);
    }
  }

  [[nodiscard]] std::uint32_t fine(Sheet::Image image, int x, int y) const {
    return sheet_.images[image][y * 2 * width_ + x];
  }
  [[nodiscard]] std::uint32_t coarse(Sheet::Image image, int x, int y) const {
    const std::uint32_t* low = &sheet_.images[image][(y - 1) / 2 * width_ + (x - 1) / 2];
    const std::uint32_t across = x % 2 == 0 ? 192 : 64, up = y % 2 == 0 ? 192 : 64;
    return blend_bytes(blend_bytes(low[0], low[1], across),
                       blend_bytes(low[width_], low[width_ + 1], across), up);
  }
  [[nodiscard]] Vec2 direction(std::uint32_t texel, int shift) const {
    const auto part = [&](int at) {
      return (static_cast<float>(texel >> at & 255) - 128) * (1.0f / 127);
    };
    return {part(shift), part(shift + 8) * up_};
  }
  /// By default it is wholly within the outline.
  [[nodiscard]] Vertex vertex(double x, double y, Color color, float u = 1) const {
    return {static_cast<float>(first_.x + x * step_.x),
            static_cast<float>(first_.y + y * step_.y),
            z_,
            paint_.pack(color),
            u,
            profile_row(pixel_ / kBlurStep)};
  }

  [[nodiscard]] Shade shade(int x, int y) const {
    const std::uint32_t shape = fine(Sheet::kShape, x, y), speck = fine(Sheet::kSpecks, x, y);
    const std::uint32_t body = coarse(Sheet::kBody, x, y), flow = coarse(Sheet::kFlow, x, y);
    Spot spot{.color = unpack(coarse(Sheet::kColor, x, y)),
              .height = std::max(byte_at(shape, 8) - 0.25f, 0.0f) / 0.75f,
              .body = byte_at(body, 0),
              .thickness = byte_at(flow, 0),
              .foam = byte_at(flow, 8),
              .slope = direction(shape, 16) * 1.25f,
              .bulge = direction(body, 8)};
    if (sheet_.look >= LiquidLook::Lava) {
      spot.speed = length(direction(flow, 16));
      spot.away = speck != 0 ? 8 * length(direction(speck, 0)) : 8;
      if (speck != 0) spot.lot = byte_at(speck, 16);
    }
    return looks_.shade(sheet_.look, spot);
  }

  /// Its place among the owner's nodes.
  std::size_t node(int x, int y) {
    int& number = owner_.numbers_[(x - left_) * kRows + y - bottom_];
    if (number >= 0) return number;
    number = static_cast<int>(owner_.nodes_.size());
    const auto [color, line, across] = shade(x, y);
    Node& node = owner_.nodes_.emplace_back();
    node.body = node.line = vertex(x, y, color, byte_at(fine(Sheet::kShape, x, y), 0));
    node.line.rgba = line.a > 0.02f ? paint_.pack(line) : 0;
    node.line.u = across;
    node.line.v = profile_row(0);
    return number;
  }

  void add_square(int x, int y, int side) {
    const float outside = 0.5f - pixel_ / 4;
    std::array<float, 4> inside{};
    for (int i = 0; i < 4; ++i)
      inside[i] = byte_at(fine(Sheet::kShape, x + i % 2 * side, y + i / 2 * side), 0);
    const auto [least, most] = std::ranges::minmax(inside);
    if (most < outside) return;
    const std::array numbers{node(x, y), node(x + side, y), node(x, y + side),
                             node(x + side, y + side)};
    std::array<Vertex, 4> bodies, lines;
    std::array<std::uint32_t, 4> indices{};
    bool rises = false, falls = false, shines = false;
    for (std::size_t i = 0; i < 4; ++i) {
      Node& corner = owner_.nodes_[numbers[i]];
      bodies[i] = corner.body;
      lines[i] = corner.line;
      rises = rises || corner.line.u > 0.15f;
      falls = falls || corner.line.u < 0.9f;
      shines = shines || corner.line.rgba != 0;
      if (least < outside) continue;
      if (!corner.index) corner.index = into_.add(corner.body);
      indices[i] = *corner.index;
    }
    least < outside ? into_.cut(bodies, inside, outside) : into_.join(indices);
    if (rises && falls && shines) least < 0.5f ? into_.cut(lines, inside, 0.5f) : into_.quad(lines);
  }

  void add_body(int x, int y) {
    std::uint32_t all = ~0u;
    for (int i = 0; i < 25; ++i) all &= fine(Sheet::kShape, x + i % 5, y + i / 5);
    const std::uint32_t body = coarse(Sheet::kBody, x + 2, y + 2) & 255;
    const std::uint32_t foam = coarse(Sheet::kFlow, x + 2, y + 2) >> 8 & 255;
    const bool even =
        sheet_.look == LiquidLook::Water ? foam < 16 : sheet_.look < LiquidLook::Lava && body > 240;
    const int side = (all & 0xf0f0) != 0xf0f0 ? 1 : (even ? kPatch : 2);
    for (int v = y; v < y + kPatch; v += side) {
      for (int u = x; u < x + kPatch; u += side) add_square(u, v, side);
    }
  }

  void add_aura(int x, int y) {
    std::array<std::uint32_t, 4> bodies{};
    for (int i = 0; i < 4; ++i)
      bodies[i] = coarse(Sheet::kBody, x + i % 2 * kPatch, y + i / 2 * kPatch);
    if (std::ranges::max(bodies) >> 26 == 0) return;
    std::array<Vertex, 4> corners;
    bool hidden = true;
    for (int i = 0; i < 4; ++i) {
      const int u = x + i % 2 * kPatch, v = y + i / 2 * kPatch;
      hidden = hidden && (fine(Sheet::kShape, u, v) & 255) == 255 && (bodies[i] & 255) > 200;
      corners[i] = vertex(
          u, v,
          looks_.aura(sheet_.look, unpack(coarse(Sheet::kColor, u, v)), byte_at(bodies[i], 24)));
    }
    if (!hidden) into_.quad(corners);
  }

  /// Drops that are too small for an outline, each as a square of a pixel or more.
  void add_dots(int x, int y) {
    const float side = std::max(1.77f * sheet_.dot, pixel_);
    for (int i = 0; i < kPatch * kPatch; ++i) {
      const int u = x + i % kPatch, v = y + i / kPatch;
      const std::uint32_t speck = fine(Sheet::kSpecks, u, v);
      // In nodes, from this one to the nearest drop.
      const Vec2 way{direction(speck, 0).x * 16, direction(speck, 0).y * 16 * up_};
      if (speck >> 16 != 0xff00 || std::min(way.x, way.y) < -0.55f ||
          std::max(way.x, way.y) > 0.45f)
        continue;
      Color color = shade(u, v).color;
      color.a *= liquid::skin::squared(1.77f * sheet_.dot / side);
      const auto corner = [&](float right, float up) {
        return vertex(u + double{way.x + right * side}, v + double{way.y + up * side}, color);
      };
      into_.quad({corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1)});
    }
  }

  LitLiquid& owner_;
  LiquidLooks looks_;
  const Sheet& sheet_;
  Paint paint_;
  Triangles& into_;
  float z_;
  int width_;  ///< In cells.
  float up_;
  surface::Point first_{}, step_{};  ///< Of the nodes, in effect units.
  float pixel_ = 0;                  ///< In cells.
  int left_ = 0, bottom_ = 0;        ///< The first node of this run.
};

void LitLiquid::make(const Batch& batch, const surface::Sight& sight, const Paint& paint,
                     Triangles& into) {
  picture_.update(batch, sight, kLargestSheet);
  for (const Sheet& sheet : picture_.sheets()) {
    if (!sheet.strips.empty()) Mesher(*this, batch, sight, sheet, paint, into).make();
  }
}

}  // namespace virga::plain
