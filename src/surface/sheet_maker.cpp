#include "surface/sheet_maker.hpp"

#include "base/hash.hpp"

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

/// Two numbers of 0..1 that a particle keeps for life.
Vec2 lots_of(liquid::ParticleId id) {
  const std::uint64_t bits = scramble(static_cast<std::uint64_t>(id));
  return Vec2{static_cast<float>(bits & 0xffff), static_cast<float>(bits >> 48)} * 0x1p-16f;
}

}  // namespace

void SheetMaker::make(const liquid::Liquid& liquid, Skin& skin, std::size_t phase,
                      const Thickness& thickness, const Tiles& shown, Sheet& sheet) {
  liquid_ = &liquid;
  skin_ = &skin;
  thickness_ = &thickness;
  drops_ = skin.drops(phase);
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
  if (sheet.strips.empty()) return sheet.find_quads();
  for (int image = 0; image < Sheet::kImages; ++image) {
    const int side = kSide * Sheet::scale_of(image);
    const auto size = static_cast<std::size_t>(box.columns() * side) * box.rows() * side;
    if (sheet.images[image].size() < size) sheet.images[image].resize(size);
  }

  gather();
  swell();
  foam_.open(skin.patch());
  row_.resize(width_);
  for (const Tiles& strip : sheet.strips) {
    const int left = strip.left * kSide, count = strip.columns() * kSide;
    for (int y = strip.bottom * kSide; y < strip.top * kSide; ++y) {
      for (const int half : {0, 1}) write_shape(2 * left, 2 * y + half, 2 * count);
      write_body(left, y, count);
      write_flow(left, y, count);
    }
  }
  write_specks();
  for (Tiles& strip : sheet.strips) {
    strip = {strip.left - box.left, strip.bottom - box.bottom, strip.right - box.left,
             strip.top - box.bottom};
  }
  sheet.find_quads();
}

void SheetMaker::gather() {
  const Patch& patch = skin_->patch();
  const Walls& walls = skin_->walls();
  Load* loads = loads_.open(patch);
  const std::span<const std::uint32_t> colors = liquid_->colors();
  const std::span<const Vec2> velocities = liquid_->velocities();
  const std::span<const liquid::ParticleId> ids = liquid_->ids();
  const float metres = 1 / liquid_->def().units;
  for (const auto [place, index] : drops_) {
    const auto byte = [rgba = colors[index]](int shift) {
      return static_cast<float>(static_cast<int>(rgba >> shift & 255));
    };
    const Vec2 velocity = velocities[index] * metres;
    const std::array<float, kChannels> load{
        byte(0), byte(8), byte(16), byte(24), velocity.x, velocity.y, lots_of(ids[index]).y, 1};
    const Corners corners = walls.seen_from(place);
    for (int k = 0; k < 4; ++k) {
      float* __restrict sums = loads[corners.nodes[k]].sums.data();
      const float weight = corners.weights[k] + 1e-6f;
#pragma GCC unroll 1
      for (int c = 0; c < kChannels; ++c) sums[c] += load[c] * weight;
    }
  }
  Load* mingled = mingled_.open(patch);
  mingle(loads, mingled, 0);
  mingle(mingled, loads, 1);

  float *vx = vx_.open(patch), *vy = vy_.open(patch);
  float *weights = weights_.open(patch), *mottle = mottle_.open(patch);
  for (const auto [begin, end] : patch.runs()) {
    for (int i = begin; i < end; ++i) {
      const auto& sums = loads[i].sums;
      const float inverse = 1 / (sums[kWeight] + 1e-30f);
      vx[i] = sums[kVx] * inverse;
      vy[i] = sums[kVy] * inverse;
      mottle[i] = sums[kMottle] * inverse;
      weights[i] = sums[kWeight];
    }
  }
}

// A trace goes through walls, and twice as far, so that all nodes near an edge have a colour.
void SheetMaker::mingle(const Load* from, Load* to, int axis) const {
  const std::ptrdiff_t step = axis == 0 ? 1 : width_;
  const float* cuts = skin_->walls().cuts(axis);
  for (const auto [begin, end] : skin_->patch().runs()) {
    for (std::ptrdiff_t i = begin; i < end; ++i) {
      const float next = 0.25f - 0.2499f * cuts[i], last = 0.25f - 0.2499f * cuts[i - step];
      const float* __restrict own = from[i].sums.data();
      float* __restrict sums = to[i].sums.data();
      const std::ptrdiff_t far = step * kChannels;
#pragma GCC unroll 1
      for (int c = 0; c < kChannels; ++c) {
        sums[c] = own[c] * (1 - next - last) + own[c + far] * next + own[c - far] * last +
                  (own[c + 3 * far] + own[c - 3 * far]) * 1e-5f;
      }
    }
  }
}

void SheetMaker::swell() {
  const Patch& patch = skin_->patch();
  Walls& walls = skin_->walls();
  float* body = body_.open(patch);
  // Water is no thinner for what floats in it.
  const float* density = sheet_->look == LiquidLook::Water ? skin_->total() : skin_->density();
  for (const auto [begin, end] : patch.runs())
    std::copy(density + begin, density + end, body + begin);
  walls.blur(patch, body, 7, 1.0f / 3);
  continued_.clear();
  for (const int node : walls.near()) {
    if (weights_[node] == 0 || density[node] > 0.05f) continue;
    continued_.emplace_back(node, std::max(body[node], body[walls.across(node)]));
  }
  for (const auto& [node, value] : continued_) body[node] = value;

  float* aura = aura_.open(patch);
  if (sheet_->look == LiquidLook::Lava) {
    // Light passes walls.
    float* scratch = foam_.open(patch);
    const auto spread = [&](const float* __restrict from, float* __restrict to, int step) {
      for (const auto [begin, end] : patch.runs()) {
        for (int i = begin; i < end; ++i)
          to[i] = (from[i - step] + from[i] + from[i + step]) * (1.0f / 3);
      }
    };
    for (int pass = 0; pass < 8; ++pass) {
      spread(pass == 0 ? density : aura, scratch, 1);
      spread(scratch, aura, width_);
    }
  } else if (const float weight = skin_->weight(); weight < kLeastDot) {
    for (const auto [begin, end] : patch.runs()) {
      for (int i = begin; i < end; ++i)
        aura[i] = weight * weights_[i] * ease(0.26f, 0.14f, body[i]);
    }
  }
}

void SheetMaker::write_shape(int left, int y, int count) {
  const int width = 2 * width_, first = y * width + left;
  const float *level = skin_->level() + first, *inside = skin_->inside() + first;
  std::uint32_t* __restrict shape = sheet_->at(Sheet::kShape, left, y);
  for (int i = 0; i < count; ++i) {
    const Vec2 fall{level[i - 1] - level[i + 1], level[i - width] - level[i + width]};
    const float height = (level[i] - kSurface) * (1 / 0.38f);
    const float tilt = saturate((1 - height) * 0.8f) / std::sqrt(dot(fall, fall) + 0.006f);
    shape[i] = texel(0.5f + 0.5f * inside[i], 0.25f + 0.75f * height, signed_channel(fall.x * tilt),
                     signed_channel(fall.y * tilt));
  }
  std::fill_n(sheet_->at(Sheet::kSpecks, left, y), count, 0);
}

void SheetMaker::write_body(int left, int y, int count) {
  const int width = width_, first = y * width + left;
  const float *body = body_.data() + first, *weights = weights_.data() + first;
  const float* aura = aura_.data() + first;
  std::uint32_t* __restrict bodies = sheet_->at(Sheet::kBody, left, y);
  for (int i = 0; i < count; ++i) {
    const float tilt = 2.4f * ease(0.93f, 0.7f, body[i]);
    bodies[i] = texel(body[i] * (1 / 0.93f), signed_channel((body[i - 1] - body[i + 1]) * tilt),
                      signed_channel((body[i - width] - body[i + width]) * tilt), aura[i]);
  }
  std::uint32_t* __restrict colors = sheet_->at(Sheet::kColor, left, y);
  const Load* loads = loads_.data() + first;
  for (int i = 0; i < count; ++i) {
    const auto& sums = loads[i].sums;
    const float scale = 1 / (255 * weights[i] + 1e-30f);
    colors[i] =
        texel(sums[kRed] * scale, sums[kGreen] * scale, sums[kBlue] * scale, sums[kAlpha] * scale);
  }
}

void SheetMaker::write_flow(int left, int y, int count) {
  const int width = width_, first = y * width + left;
  const float *vx = vx_.data() + first, *vy = vy_.data() + first;
  const float *mottle = mottle_.data() + first, *weights = weights_.data() + first;
  const float *body = body_.data() + first, *total = skin_->total() + first;
  float* __restrict thickness = row_.data();
  float* __restrict foam = foam_.data() + first;
  thickness_->read(left, y, count, thickness);
  if (sheet_->look == LiquidLook::Water) {
    // Eddies grow with the root of their size.
    const auto metres = static_cast<float>(skin_->patch().window().cell / liquid_->def().units);
    const float eddy = 1 / std::sqrt(metres * 50);
    for (int i = 0; i < count; ++i) {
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
  for (int i = 0; i < count; ++i) {
    const float squeeze = 1 / (1 + std::sqrt(vx[i] * vx[i] + vy[i] * vy[i]));
    flows[i] = texel(thickness[i], foam[i], signed_channel(vx[i] * squeeze),
                     signed_channel(vy[i] * squeeze));
  }
}

void SheetMaker::write_specks() {
  const auto [share, radius] = kSpecks[static_cast<int>(sheet_->look)];
  const float weight = skin_->weight();
  const bool dots = weight < 1 && weight >= kLeastDot;
  sheet_->dot = dots ? 0.6f * std::sqrt(weight) : 0;
  if (share == 0 && !dots) return;
  nearness_.open(skin_->patch(), 2);
  const std::span<const liquid::ParticleId> ids = liquid_->ids();
  const float inverse = 1 / (share * weight + 1e-20f);
  for (const auto [place, index] : drops_) {
    const int node = nearest(place.y, 1) * width_ + nearest(place.x, 1);
    if (dots && body_[node] < 0.25f) {
      put_speck(place, 0.7f, texel(0, 0, 0, 1));
      continue;
    }
    const float foam = sheet_->look == LiquidLook::Water ? 2.5f * foam_[node] : 8;
    if (foam < 0.05f) continue;
    // A bubble swells as the foam passes its own mark.
    const Vec2 lots = lots_of(ids[index]);
    const float rank = (lots.x + 0x1p-17f) * inverse;
    if (rank >= 1) continue;
    const float strength = (foam - 0.05f - rank * rank) * 3;
    if (strength > 0.01f) put_speck(place, radius, texel(0, 0, lots.y, strength));
  }
}

void SheetMaker::put_speck(Vec2 place, float radius, std::uint32_t own) {
  const Tiles& box = sheet_->tiles;
  const int left = std::max(nearest(place.x - radius, 2), box.left * 2 * kSide);
  const int right = std::min(nearest(place.x + radius, 2) + 1, box.right * 2 * kSide);
  const int bottom = std::max(nearest(place.y - radius, 2), box.bottom * 2 * kSide);
  const int top = std::min(nearest(place.y + radius, 2) + 1, box.top * 2 * kSide);
  for (int y = bottom; y < top && left < right; ++y) {
    std::uint32_t* __restrict specks = sheet_->at(Sheet::kSpecks, left, y);
    const int first = y * 2 * width_ + left;
    float* __restrict best = nearness_.data() + first;
    for (int i = 0; i < right - left; ++i) {
      const Vec2 way = (place - place_of(left + i, y, 2)) * (1 / kSpeckRange);
      const float near = 4 - dot(way, way);
      const std::uint32_t mine = own | texel(signed_channel(way.x), signed_channel(way.y), 0, 0);
      specks[i] = near > best[i] ? mine : specks[i];
      best[i] = std::max(best[i], near);
    }
  }
}

}  // namespace virga::surface
