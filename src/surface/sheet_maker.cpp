#include "surface/sheet_maker.hpp"

#include "liquid/skin/loops.hpp"

namespace virga::surface {
namespace {

using namespace liquid::skin;

/// Spots that ride on some of the particles: bubbles, grains, or the middles of plates.
struct Specks {
  float share;   ///< How many there are to a cell.
  float radius;  ///< How far each reaches, in cells.
};
/// In the order of `LiquidLook`.
constexpr Specks kSpecks[] = {{0.3f, 0.9f}, {0.006f, 1.2f}, {0.02f, 1.5f}, {0, 0},    {0, 0},
                              {0.05f, 6},   {1, 1.1f},      {0.03f, 7},    {0.06f, 6}};
/// The farthest that a texel can point, in cells; sheet.glsl has it too.
constexpr float kSpeckRange = 8;
/// Where a cell is wider than a particle, spray is too small for an outline. Down to this share of
/// a cell each drop is a dot, and below it they are a haze.
constexpr float kLeastDot = 1.0f / 20;

}  // namespace

void SheetMaker::make(const liquid::Liquid& liquid, Skin& skin, const Thickness& thickness,
                      const Tiles& shown, liquid::Team& team, Sheet& sheet) {
  liquid_ = &liquid;
  skin_ = &skin;
  thickness_ = &thickness;
  sheet_ = &sheet;
  width_ = skin.patch().window().width();

  sheet.strips.clear();
  Tiles& box = sheet.tiles = {shown.right, shown.top, shown.left, shown.bottom};
  for (const Tiles& strip : skin.patch().strips()) {
    const Tiles part = strip.within(shown);
    if (part.empty()) continue;
    sheet.strips.push_back(part);
    box = {std::min(box.left, part.left), std::min(box.bottom, part.bottom),
           std::max(box.right, part.right), part.top};
  }
  if (sheet.strips.empty()) return sheet.find_quads(skin);
  for (int image = 0; image < Sheet::kImages; ++image) {
    const int side = kSide * Sheet::scale_of(image);
    const auto size = static_cast<std::size_t>(box.columns() * side) * box.rows() * side + kLanes;
    if (sheet.images[image].size() < size) sheet.images[image].resize(size);
  }

  team.each(3, 0, [&](std::size_t job, int /*worker*/) {
    if (job == 0) skin.shape();
    if (job == 1)
      skin.walls().blur(skin.patch(), density(), body_.reopen(skin.patch()), 7, 1.0f / 3);
    if (job == 2) cargo_.gather(liquid, skin);
  });
  swell();
  foam_.open(skin.patch());
  depths_.resize(static_cast<std::size_t>(width_) * team.size());
  team.each(sheet.strips.size(), 0, [this](std::size_t strip, int worker) {
    vectorised(
        [&] { write(sheet_->strips[strip], &depths_[static_cast<std::size_t>(worker) * width_]); });
  });
  vectorised([this] { write_specks(); });
  for (Tiles& strip : sheet.strips) {
    strip = {strip.left - box.left, strip.bottom - box.bottom, strip.right - box.left,
             strip.top - box.bottom};
  }
  sheet.find_quads(skin);
}

// Water is no thinner for what floats in it.
const float* SheetMaker::density() const {
  return sheet_->look == LiquidLook::Water ? skin_->total() : skin_->density();
}

// Continues the body through walls, and finds the aura.
void SheetMaker::swell() {
  const Patch& patch = skin_->patch();
  const Walls& walls = skin_->walls();
  const float* own = density();
  float* body = body_.data();
  continued_.clear();
  for (const int node : walls.near()) {
    if (cargo_.weights[node] == 0 || own[node] > 0.05f) continue;
    continued_.emplace_back(node, std::max(body[node], body[walls.across(node)]));
  }
  for (const auto& [node, value] : continued_) body[node] = value;

  float* aura = aura_.open(patch);
  if (sheet_->look == LiquidLook::Lava) {
    // Light passes walls.
    float* scratch = foam_.open(patch);
    const auto spread = [&](const float* from, float* to, int step) {
      each_node(patch, 1, [=](std::ptrdiff_t i) {
        to[i] = (from[i - step] + from[i] + from[i + step]) * (1.0f / 3);
      });
    };
    for (int pass = 0; pass < 8; ++pass) {
      spread(pass == 0 ? own : aura, scratch, 1);
      spread(scratch, aura, width_);
    }
  } else if (const float weight = skin_->weight(); weight < kLeastDot) {
    each_node(patch, 1, [=, weights = cargo_.weights.data()](std::ptrdiff_t i) {
      aura[i] = weight * weights[i] * ease(0.26f, 0.14f, body[i]);
    });
  }
}

void SheetMaker::write(const Tiles& strip, float* scratch) {
  const auto fill = [this](Sheet::Image image, const Tiles& tiles, std::uint32_t value) {
    each_row(tiles, Sheet::scale_of(image), [&](int left, int y, int count) {
      std::fill_n(sheet_->at(image, left, y), in_tiles(count), value);
    });
  };
  fill(Sheet::kSpecks, strip, 0);
  each_row(strip, 1, [this](int left, int y, int count) {
    std::copy_n(&cargo_.colors[y * width_ + left], count, sheet_->at(Sheet::kColor, left, y));
  });
  // Only a glow, a haze or dots are drawn far from the outline.
  const bool spreads = sheet_->look == LiquidLook::Lava || skin_->weight() < 1;
  const auto kind_of = [this](int x, int y) { return skin_->fill(x, y); };
  each_part(strip, kind_of, [&](const Tiles& part, Fill kind) {
    if (kind == Fill::Rim) {
      each_row(part, 2, [this](int left, int y, int count) { write_shape(left, y, count); });
    } else {
      fill(Sheet::kShape, part, Sheet::even_shape(kind));
    }
  });
  const auto is_drawn = [&](int x, int y) { return spreads || kind_of(x, y) != Fill::Empty; };
  each_part(strip, is_drawn, [&](const Tiles& part, bool drawn) {
    if (!drawn) {
      fill(Sheet::kBody, part, texel(0, signed_byte(0), signed_byte(0), 0));
      return fill(Sheet::kFlow, part, texel(0, 0, signed_byte(0), signed_byte(0)));
    }
    each_row(part, 1, [&](int left, int y, int count) {
      write_body(left, y, count);
      write_flow(left, y, count, scratch);
    });
  });
}

void SheetMaker::write_shape(int left, int y, int count) {
  const int width = 2 * width_, first = y * width + left;
  const float *level = skin_->level() + first, *inside = skin_->inside() + first;
  std::uint32_t* __restrict shape = sheet_->at(Sheet::kShape, left, y);
  for (std::ptrdiff_t i = 0, end = in_tiles(count); i < end; ++i) {
    const Vec2 fall{level[i - 1] - level[i + 1], level[i - width] - level[i + width]};
    const float height = (level[i] - kSurface) * (1 / 0.38f);
    const float tilt = saturate((1 - height) * 0.8f) / std::sqrt(dot(fall, fall) + 0.006f);
    shape[i] = texel(byte(0.5f + 0.5f * inside[i]), byte(0.25f + 0.75f * height),
                     signed_byte(fall.x * tilt), signed_byte(fall.y * tilt));
  }
}

void SheetMaker::write_body(int left, int y, int count) {
  const int width = width_, first = y * width + left;
  const float *body = body_.data() + first, *aura = aura_.data() + first;
  std::uint32_t* __restrict bodies = sheet_->at(Sheet::kBody, left, y);
  for (std::ptrdiff_t i = 0, end = in_tiles(count); i < end; ++i) {
    const float tilt = 2.4f * ease(0.93f, 0.7f, body[i]);
    const auto bulge = [&](int step) {
      return byte((body[i - step] - body[i + step]) * tilt * (127.0f / 255) + 128.0f / 255);
    };
    bodies[i] = texel(byte(body[i] * (1 / 0.93f)), bulge(1), bulge(width), byte(aura[i]));
  }
}

void SheetMaker::write_flow(int left, int y, int count, float* __restrict thickness) {
  const int width = width_, first = y * width + left;
  const float *vx = cargo_.vx.data() + first, *vy = cargo_.vy.data() + first;
  const float *mottle = cargo_.mottle.data() + first, *weights = cargo_.weights.data() + first;
  const float *body = body_.data() + first, *total = skin_->total() + first;
  float* __restrict foam = foam_.data() + first;
  thickness_->read(left, y, count, thickness);
  if (sheet_->look == LiquidLook::Water) {
    // Eddies grow with the root of their size.
    const auto metres = static_cast<float>(skin_->patch().window().cell / liquid_->def().units);
    const float eddy = 1 / std::sqrt(metres * 50);
    VIRGA_INDEPENDENT
    for (std::ptrdiff_t i = 0, end = in_tiles(count); i < end; ++i) {
      const Vec2 across{vx[i + 1] - vx[i - 1], vy[i + 1] - vy[i - 1]};
      const Vec2 up{vx[i + width] - vx[i - width], vy[i + width] - vy[i - width]};
      const float known = std::min(std::min(weights[i - 1], weights[i + 1]),
                                   std::min(weights[i - width], weights[i + width]));
      const float shear =
          std::sqrt(dot(across, across) + dot(up, up)) * eddy * saturate(known * 1e9f);
      const float speed = std::sqrt(vx[i] * vx[i] + vy[i] * vy[i]);
      const float airy = ease(0.97f, 0.6f, std::min(body[i], total[i] + 0.3f));
      const float churn = ease(0.3f, 1.5f, shear * (1 + 1.2f * airy)) * (1.15f - thickness[i]);
      const float spray = ease(0.5f, 0.12f, body[i]) * ease(0.6f, 3.5f, speed);
      foam[i] = (1.5f * churn + 0.7f * spray) * (2 * mottle[i]);
    }
  } else {
    std::copy_n(mottle, count, foam);
  }
  std::uint32_t* __restrict flows = sheet_->at(Sheet::kFlow, left, y);
  for (std::ptrdiff_t i = 0, end = in_tiles(count); i < end; ++i) {
    const float squeeze = 1 / (1 + std::sqrt(vx[i] * vx[i] + vy[i] * vy[i]));
    flows[i] = texel(byte(thickness[i]), byte(foam[i]), signed_byte(vx[i] * squeeze),
                     signed_byte(vy[i] * squeeze));
  }
}

void SheetMaker::write_specks() {
  const auto [share, radius] = kSpecks[static_cast<int>(sheet_->look)];
  const float weight = skin_->weight();
  const bool dots = weight < 1 && weight >= kLeastDot;
  sheet_->dot = dots ? 0.6f * std::sqrt(weight) : 0;
  if (share == 0 && !dots) return;
  nearness_.resize(std::max(nearness_.size(), skin_->patch().window().nodes(2)));
  const std::span<const liquid::ParticleId> ids = liquid_->ids();
  const float inverse = 1 / (share * weight + 1e-20f);
  for (const auto [place, index] : skin_->drops()) {
    const int node = nearest(place.y, 1) * width_ + nearest(place.x, 1);
    if (dots && body_[node] < 0.25f) {
      put_speck(place, 0.7f, texel(0, 0, 0, 255));
      continue;
    }
    const float foam = sheet_->look == LiquidLook::Water ? 2.5f * foam_[node] : 8;
    if (foam < 0.05f) continue;
    // A bubble swells as the foam passes its own mark.
    const Vec2 lots = lots_of(ids[index]);
    const float rank = (lots.x + 0x1p-17f) * inverse;
    if (rank >= 1) continue;
    const float strength = (foam - 0.05f - rank * rank) * 3;
    if (strength > 0.01f) put_speck(place, radius, texel(0, 0, byte(lots.y), byte(strength)));
  }
}

void SheetMaker::put_speck(Vec2 place, float radius, std::uint32_t own) {
  const Tiles& box = sheet_->tiles;
  const int left = std::max(nearest(place.x - radius, 2), box.left * 2 * kSide);
  const int right = std::min(nearest(place.x + radius, 2) + 1, box.right * 2 * kSide);
  const int bottom = std::max(nearest(place.y - radius, 2), box.bottom * 2 * kSide);
  const int top = std::min(nearest(place.y + radius, 2) + 1, box.top * 2 * kSide);
  // Whole vectors may pass its end, and even the image's, where they change nothing.
  for (int x = left; x < right; x += kLanes) {
    for (int y = bottom; y < top; ++y) {
      std::uint32_t* specks = sheet_->at(Sheet::kSpecks, x, y);
      const int first = y * 2 * width_ + x;
      float* best = nearness_.data() + first;
      VIRGA_INDEPENDENT
#pragma GCC unroll 1
      for (int i = 0; i < kLanes; ++i) {
        const Vec2 way = (place - place_of(x + i, y, 2)) * (1 / kSpeckRange);
        const std::uint32_t other = specks[i];
        const float near = x + i < right ? 4 - dot(way, way) : 0;
        const float last = best[i], rival = other != 0 ? last : 0;
        const std::uint32_t mine = own | texel(signed_byte(way.x), signed_byte(way.y), 0, 0);
        specks[i] = near > rival ? mine : other;
        best[i] = near > rival ? near : last;
      }
    }
  }
}

}  // namespace virga::surface
