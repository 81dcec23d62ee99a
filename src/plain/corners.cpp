// Compiled once for each instruction set. Corners run bottom left, bottom right, top left, top
// right, and are placed as gl/quads/quad.glsl places them.
#include "plain/corners.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/targets.hpp"
#include "base/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plain/corners.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::plain::HWY_NAMESPACE {
namespace {

constexpr std::size_t kGroup = 16;

#include "base/lanes.inl"

#include "expr/functions.inl"

#include "plain/interleave.inl"

#include "plain/sprite_lanes.inl"

/// So many vertices would only push each other out of the cache, so they go round it.
constexpr std::size_t kStreamedFrom = std::size_t{1} << 18;

/// A quad's own axes.
struct Axes {
  Triple x, y;
};

HWY_INLINE Axes facing(const QuadStyle& style, const Fields& fields, std::size_t at,
                       Triple position) {
  const Lens& lens = style.lens;
  const Triple axis = fields.triple(Sprites::AxisX, at);
  if (style.look.facing == Facing::Along) {
    const Triple ray =
        lens.perspective ? position - all(lens.eye) : all(virga::cross(lens.up, lens.right));
    const Triple y = unit_or(axis, all(lens.up));
    return {unit_or(cross(ray, y), all(lens.right)), y};
  }
  const Triple normal = unit_or(axis, all({0, 0, 1}));
  const Triple other = pick(abs(normal.z) < 0.9f, all({0, 0, -1}), all({0, 1, 0}));
  const Triple side = cross(fields.triple(Sprites::UpX, at), normal);
  const Triple x = unit_or(pick(1e-8f < dot(side, side), side, cross(other, normal)), all({}));
  return {x, cross(normal, x)};
}

HWY_INLINE Axes rolled(Axes axes, Real cosine, Real sine) {
  return {axes.x * cosine + axes.y * sine, axes.y * cosine - axes.x * sine};
}

HWY_INLINE Real linear_of(Real x) {
  const Real curve = power_of_two(2.4f * log_of_two((x + 0.055f) * (1 / 1.055f)));
  return pick(x < 0.04045f, x * (1 / 12.92f), curve);
}

/// What multiplies each corner's colour. A puff is round and its texture fades before its corners,
/// so the light is taken well inside them, and carried outwards.
HWY_NOINLINE void shade(const QuadStyle& style, const Light& light, Triple middle, Axes axes,
                        Real width, Real height, std::array<Triple, 4>& gains) {
  constexpr float kInside = 0.35f;
  const Triple ahead = cross(axes.x, axes.y);
  const float level = 1 / std::sqrt(1 + light.slope * light.slope), bulge = light.roundness / 2;
  const Vec2 tilt{light.slope * level + bulge,
                  level * std::sqrt(std::max(1 - bulge * bulge, 1e-6f))};
  const float side = tilt.x / length(tilt) * std::sqrt(0.5f), rise = tilt.y / length(tilt);
  for (std::size_t i = 0; i < 4; ++i) {
    const float x = (i & 1) != 0 ? kInside : -kInside, y = (i & 2) != 0 ? kInside : -kInside;
    const Triple normal =
        axes.x * (x / kInside * side) + axes.y * (y / kInside * side) + ahead * rise;
    Triple to_light = all(light.from);
    if (light.range > 0) {
      const Triple place = middle + axes.x * (width * (x / 2)) + axes.y * (height * (y / 2));
      to_light = (to_light - place) * (1 / light.range);
    }
    const Real square = max(dot(to_light, to_light), 1e-12f);
    const Real faces = 0.5f + 0.5f * dot(normal, to_light) / root(square);
    const Real share = faces * faces / (light.range > 0 ? 1.0f + square : Real(1.0f));
    Triple& gain = gains[i] = all(light.ambient) + all(light.color) * share;
    if (style.paint.linear) gain = {linear_of(gain.x), linear_of(gain.y), linear_of(gain.z)};
  }
  // Only a plane is the same in both triangles, and it may not fall below 0.
  for (Real Triple::*channel : {&Triple::x, &Triple::y, &Triple::z}) {
    Real &a = gains[0].*channel, &b = gains[1].*channel;
    Real &c = gains[2].*channel, &d = gains[3].*channel;
    const Real mean = (a + b + c + d) * 0.25f, up = (d - a) * 0.5f, down = (b - c) * 0.5f;
    const Real reach = min(mean / max(max(abs(up), abs(down)), 1e-9f), 1 / kInside);
    a = max(mean - up * reach, 0.0f);
    b = max(mean + down * reach, 0.0f);
    c = max(mean - down * reach, 0.0f);
    d = max(mean + up * reach, 0.0f);
  }
}

HWY_INLINE Real brightest(Triple light) { return max(light.x, max(light.y, light.z)); }
HWY_INLINE Word packed(Triple light, Real alpha) {
  return pack(min(light.x, 1.0f), min(light.y, 1.0f), min(light.z, 1.0f), alpha);
}

/// Colours the corners, and tells how many times each quad is to be drawn.
HWY_NOINLINE Real paint_slowly(const Paint& paint, Triple light, Real alpha,
                               const std::array<Triple, 4>* gains, Corners& corners) {
  std::array lights{light, light, light, light};
  Real peak = 0.0f;
  for (std::size_t i = 0; i < 4; ++i) {
    if (gains != nullptr) {
      lights[i] = {light.x * (*gains)[i].x, light.y * (*gains)[i].y, light.z * (*gains)[i].z};
    }
    peak = max(brightest(lights[i]), peak);
  }
  const Real copies = min(floor(peak + 0.99f), static_cast<float>(paint.brightest));
  const Real share = 1.0f / max(copies, 1.0f);
  for (std::size_t i = 0; i < 4; ++i) {
    corners[i].rgba = uintBitsToFloat(packed(lights[i] * share, alpha));
  }
  return max(copies, 1.0f);
}

HWY_INLINE void map(const QuadStyle& style, Real cell, Corners& corners) {
  Real left = style.cell.corner.x, top = style.cell.corner.y;
  if (style.look.columns * style.look.rows > 1) {
    const auto columns = static_cast<float>(style.look.columns);
    const Real line = floor((cell + 0.5f) * (1 / columns));
    left = left + (cell - line * columns) * style.pitch.x;
    top = top + line * style.pitch.y;
  }
  const Real right = left + style.cell.size.x, bottom = top + style.cell.size.y;
  corners[0].u = corners[2].u = left;
  corners[1].u = corners[3].u = right;
  corners[0].v = corners[1].v = bottom;
  corners[2].v = corners[3].v = top;
}

/// Those that reach behind the eye shrink to nothing.
HWY_INLINE void divide(Real depth, Real across, Real along, Corners& corners) {
  const std::array depths{depth, depth + across, depth + along, depth + across + along};
  const Test seen = Lens::kNearest < min(min(depths[0], depths[1]), min(depths[2], depths[3]));
  for (std::size_t i = 0; i < 4; ++i) {
    const Real scale = pick(seen, 1.0f / depths[i], 0.0f);
    corners[i].x = corners[i].x * scale;
    corners[i].y = corners[i].y * scale;
  }
}

/// Writes each of `count` quads as many times as it asks, while there is room.
HWY_NOINLINE Progress write_copies(const Paint& paint, const Corners& corners, Real copies,
                                   std::size_t count, std::span<Vertex> room) {
  alignas(64) std::array<float, kLanes * kQuadWords> quads;
  std::array<std::uint32_t, kLanes> times;
  interleave<false>(corners, quads.data());
  hn::StoreU(to_word(copies).v, kWords, times.data());
  // Further copies only add light.
  const std::uint32_t kept = paint.opaque ? 0xffffffff : 0x00ffffff;
  Progress done;
  for (; done.sprites < count; ++done.sprites) {
    if (done.vertices + std::size_t{4} * times[done.sprites] > room.size()) break;
    std::array<Vertex, 4> quad;
    std::memcpy(static_cast<void*>(quad.data()), &quads[done.sprites * kQuadWords], sizeof quad);
    for (std::uint32_t i = 0; i < times[done.sprites]; ++i, done.vertices += 4) {
      std::ranges::copy(quad, &room[done.vertices]);
      for (Vertex& vertex : quad) vertex.rgba &= kept;
    }
  }
  return done;
}

Progress write_all(const QuadStyle& given, const Sprites& sprites, std::size_t first,
                   std::span<Vertex> room) {
  // The compiler can tell that no vertex overwrites a copy.
  const QuadStyle style = given;
  const Mat4& m = style.lens.to_host;
  const Paint& paint = style.paint;
  const Axes screen{all(style.lens.right), all(style.lens.up)};
  const Axes shown_screen{turned(m, screen.x), turned(m, screen.y)};
  const bool flat = style.look.facing == Facing::Camera;
  const float* linear = linear_bytes().data();
  const bool streams = 4 * (sprites.count - first) >= kStreamedFrom &&
                       std::bit_cast<std::uintptr_t>(room.data()) % kStreamAlignment == 0;
  Fields fields(sprites);
  std::size_t at = first, written = 0;
  while (at < sprites.count) {
    const std::size_t count = std::min(kLanes, sprites.count - at);
    if (count < kLanes) fields.pad(at, count);
    const Triple position = fields.triple(Sprites::X, at);
    const Real depth = row(m, 3, position) + m[15];
    Real width = fields.real(Sprites::Width, at), height = fields.real(Sprites::Height, at);
    const Word rgba = fields.word(Sprites::Rgba, at);
    Real alpha = to_real(rgba >> 24) * (1 / 255.0f);
    if (style.widens) {
      const Real area = width * height, pixel = max(depth * style.lens.pixel, 1e-15f);
      if (!hn::AllFalse(kReals, min(width, height) < pixel)) {
        width = max(width, pixel);
        height = max(height, pixel);
        alpha = alpha * min(max(area / (width * height), 0.0f), 1.0f);
      }
    }

    const Real turns = fields.real(Sprites::Rotation, at) * (1 / 360.0f);
    const Real cosine = cos_turns(turns), sine = cos_turns(turns - 0.25f);
    Axes axes = screen, shown = shown_screen;
    if (!flat) {
      axes = facing(style, fields, at, position);
      shown = {turned(m, axes.x), turned(m, axes.y)};
    }
    shown = rolled(shown, cosine, sine);
    const Triple across = shown.x * width, along = shown.y * height;
    const Vec2 origin = style.look.origin;
    const Triple low =
        turned(m, position) + all({m[12], m[13], m[14]}) - across * origin.x - along * origin.y;
    const Triple high = low + along;
    Corners corners{corner_at(low), corner_at(low + across), corner_at(high),
                    corner_at(high + across)};
    if (style.lens.divides || style.light) axes = rolled(axes, cosine, sine);
    if (style.lens.divides) {
      const Real x = row(m, 3, axes.x) * width, y = row(m, 3, axes.y) * height;
      divide(depth - x * origin.x - y * origin.y, x, y, corners);
    }
    map(style, fields.real(Sprites::Frame, at), corners);

    const auto channel = [&](int shift) HWY_ATTR -> Real {
      const Word byte = (rgba >> shift) & 255u;
      if (!paint.linear) return to_real(byte) * (1 / 255.0f);
      return hn::GatherIndex(kReals, linear, hn::BitCast(kSigned, byte.v));
    };
    const Real gain = max(fields.real(Sprites::Intensity, at), 0.0f);
    const Triple light =
        Triple{channel(0), channel(8), channel(16)} * (paint.weighted ? gain * alpha : gain);
    if (paint.opaque) alpha = 1.0f;

    const bool bright = paint.brightest > 1 && !hn::AllFalse(kReals, 1.01f < brightest(light));
    if (bright || style.light || count < kLanes || written + 4 * kLanes > room.size()) {
      Corners kept = corners;
      std::array gains{light, light, light, light};
      if (style.light) {
        const Triple middle =
            position + axes.x * (width * (0.5f - origin.x)) + axes.y * (height * (0.5f - origin.y));
        shade(style, *style.light, middle, axes, width, height, gains);
      }
      const Real copies = paint_slowly(paint, light, alpha, style.light ? &gains : nullptr, kept);
      const Progress done = write_copies(paint, kept, copies, count, room.subspan(written));
      at += done.sprites;
      written += done.vertices;
      if (done.sprites < count) break;
      continue;
    }
    const Real color = uintBitsToFloat(packed(light, alpha));
    corners[0].rgba = corners[1].rgba = corners[2].rgba = corners[3].rgba = color;
    if (streams) {
      interleave<true>(corners, &room[written].x);
    } else {
      interleave<false>(corners, &room[written].x);
    }
    at += kLanes;
    written += 4 * kLanes;
  }
  if (streams) hwy::FlushStream();
  return {at - first, written};
}

}  // namespace
}  // namespace virga::plain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::plain {

HWY_EXPORT(write_all);

Progress write_corners(const QuadStyle& style, const Sprites& sprites, std::size_t first,
                       std::span<Vertex> room) {
  return HWY_DYNAMIC_DISPATCH(write_all)(style, sprites, first, room);
}

}  // namespace virga::plain
#endif
