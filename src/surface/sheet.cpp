#include "surface/sheet.hpp"

#include <utility>

#include "liquid/skin/loops.hpp"

namespace virga::surface {
namespace {

using namespace liquid::skin;

/// The side of the squares that are told apart, in cells.
constexpr int kSquare = 4;

enum class Content : std::uint8_t { Nothing, Plain, Detail };

struct Bits {
  std::uint32_t any = 0, all = ~0u;
};

/// Of the texels that filtering can reach from a square.
template <Sheet::Image kImage>
Bits bits_round(const Sheet& sheet, int x, int y) {
  constexpr int kScale = Sheet::scale_of(kImage), kLanes = kSquare * kScale;
  const std::ptrdiff_t width = std::ptrdiff_t{sheet.tiles.columns()} * kSide * kScale;
  const std::uint32_t* first = &sheet.images[kImage][(y * width + x) * kScale];
  Bits bits;
#pragma GCC unroll 1
  for (int i = 0; i < kLanes; ++i) {
#pragma GCC unroll 10
    for (int j = -1; j <= kLanes; ++j) {
      const std::uint32_t left = first[j * width + i - 1], right = first[j * width + i + 1];
      bits.any |= left | right;
      bits.all &= left & right;
    }
  }
  return bits;
}

Content content_of(const Sheet& sheet, const Skin& skin, int x, int y) {
  const Fill fill = skin.fill(sheet.tiles.left + x / kSide, sheet.tiles.bottom + y / kSide);
  const std::uint32_t even = Sheet::even_shape(fill);
  const Bits shape = fill == Fill::Rim ? bits_round<Sheet::kShape>(sheet, x, y) : Bits{even, even};
  const Bits body = bits_round<Sheet::kBody>(sheet, x, y);
  if ((shape.any & 0xc0) == 0 && body.any >> 26 == 0) {
    const bool dots = sheet.dot > 0 && bits_round<Sheet::kSpecks>(sheet, x, y).any != 0;
    return dots ? Content::Detail : Content::Nothing;
  }
  if (sheet.look != LiquidLook::Water || (shape.all & 0xffff) != 0xffff ||
      (body.all & 255) != 255) {
    return Content::Detail;
  }
  const bool calm = (bits_round<Sheet::kFlow>(sheet, x, y).any & 0xff00) == 0;
  return calm && bits_round<Sheet::kSpecks>(sheet, x, y).any == 0 ? Content::Plain
                                                                  : Content::Detail;
}

}  // namespace

void Sheet::find_quads(const Skin& skin) {
  quads.clear();
  plain.clear();
  const auto written = [this](const Tiles& from, int x, int row) {
    // Strips are in order of their rows, so the search stays near.
    const std::ptrdiff_t way = row < from.bottom ? -1 : 1;
    for (std::ptrdiff_t i = &from - strips.data(); i >= 0 && i < std::ssize(strips); i += way) {
      const Tiles& strip = strips[i];
      if ((strip.bottom - row) * way > 0) break;
      if (strip.bottom == row && x > strip.left * kSide && x + kSquare < strip.right * kSide)
        return true;
    }
    return false;
  };
  const auto scan = [&](const Tiles& strip) {
    for (const int half : {0, 1}) {
      const int y = strip.bottom * kSide + half * kSquare;
      Content last = Content::Nothing;
      // A square whose neighbours have not been written is far from any particle, or out of view.
      for (int x = strip.left * kSide + kSquare; x < strip.right * kSide - kSquare; x += kSquare) {
        const bool known = written(strip, x, strip.bottom + 2 * half - 1);
        const Content content = known ? content_of(*this, skin, x, y) : Content::Nothing;
        const bool goes_on = std::exchange(last, content) == content;
        if (content == Content::Nothing) continue;
        Array<Quad>& list = content == Content::Plain ? plain : quads;
        const auto left = static_cast<float>(x), bottom = static_cast<float>(y);
        if (!goes_on) list.push_back({left, bottom, left, bottom + kSquare});
        list.back()[2] += kSquare;
      }
    }
  };
  vectorised([&] { std::ranges::for_each(strips, scan); });
}

}  // namespace virga::surface
