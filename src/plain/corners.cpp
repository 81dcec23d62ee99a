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

/// What the passes over a chunk hand on to each other.
struct Chunk {
  Chunk(const Sprites& sprites, bool padded) : fields(sprites, padded) {}

  Fields fields;
  std::size_t count = 0;
  Column width, height;
  bool widened = false;  ///< If so, some are drawn larger, with a share of their alpha.
  alignas(64) std::array<std::uint32_t, kChunk> widths, heights;
  Plane share;
  Plane cosine, sine;
  bool copied = false;  ///< If so, some are drawn several times.
  Plane copies;
  Corners corners;
};

HWY_NOINLINE void widen(const QuadStyle& style, Chunk& chunk) {
  const Column width = chunk.width = chunk.fields[Sprites::Width];
  const Column height = chunk.height = chunk.fields[Sprites::Height];
  chunk.widened = false;
  if (!style.widens) return;
  const Columns positions = chunk.fields.triple(Sprites::X);
  const Mat4& m = style.lens.to_host;
  const Triple slope = all(Vec3{m[3], m[7], m[11]} * style.lens.pixel);
  const Real at_origin = m[15] * style.lens.pixel;
  const auto pixel_at = [&](std::size_t at) HWY_ATTR {
    return max(dot(positions.get(at), slope) + at_origin, 1e-15f);
  };
  const std::size_t count = chunk.count;
  Test thin = Real(1.0f) < 0.0f;
  for (std::size_t at = 0; at < count; at += kLanes) {
    thin = hn::Or(thin, min(width.real(at), height.real(at)) < pixel_at(at));
  }
  if (hn::AllFalse(kReals, thin)) return;
  for (std::size_t at = 0; at < count; at += kLanes) {
    const Real pixel = pixel_at(at), x = max(width.real(at), pixel),
               y = max(height.real(at), pixel);
    chunk.share.set(at, min(max(width.real(at) * height.real(at) / (x * y), 0.0f), 1.0f));
    hn::Store(floatBitsToUint(x).v, kWords, &chunk.widths[at]);
    hn::Store(floatBitsToUint(y).v, kWords, &chunk.heights[at]);
  }
  chunk.widened = true;
  chunk.width = {chunk.widths.data(), ~std::size_t{0}};
  chunk.height = {chunk.heights.data(), ~std::size_t{0}};
}

HWY_NOINLINE void turn(Chunk& chunk) {
  const Column degrees = chunk.fields[Sprites::Rotation];
  for (std::size_t at = 0, count = chunk.count; at < count; at += kLanes) {
    // By way of half the angle, whose two series are short and need not wait for each other.
    const Real turns = degrees.real(at) * (1 / 360.0f), x = turns - roundEven(turns);
    const Real square = x * x, fourth = square * square;
    // Its sine and cosine, times the root of 2. The results are within 2e-5.
    const Real sine =
        x * ((4.442879f + square * -7.3077626f) + fourth * (3.5970712f + square * -0.78900284f));
    const Real cosine =
        (1.4142024f + square * -6.9774835f) + fourth * (5.7131923f + square * -1.7219846f);
    chunk.cosine.set(at, 1.0f - sine * sine);
    chunk.sine.set(at, sine * cosine);
  }
}

/// A quad's axes before its own rotation.
HWY_NOINLINE Axes facing(const QuadStyle& style, const Fields& fields, std::size_t at) {
  const Lens& lens = style.lens;
  if (style.look.facing == Facing::Camera) return {all(lens.right), all(lens.up)};
  const Triple axis = fields.triple(Sprites::AxisX).get(at);
  if (style.look.facing == Facing::Along) {
    const Triple ray = lens.perspective ? fields.triple(Sprites::X).get(at) - all(lens.eye)
                                        : all(virga::cross(lens.up, lens.right));
    const Triple y = unit_or(axis, all(lens.up));
    return {unit_or(cross(ray, y), all(lens.right)), y};
  }
  const Triple normal = unit_or(axis, all({0, 0, 1}));
  const Triple other = pick(abs(normal.z) < 0.9f, all({0, 0, -1}), all({0, 1, 0}));
  const Triple side = cross(fields.triple(Sprites::UpX).get(at), normal);
  const Triple x = unit_or(pick(1e-8f < dot(side, side), side, cross(other, normal)), all({}));
  return {x, cross(normal, x)};
}

HWY_INLINE void set(Corners& corners, std::size_t at, const std::array<Triple, 4>& places) {
  for (std::size_t i = 0; i < 4; ++i) {
    corners.x[i].set(at, places[i].x);
    corners.y[i].set(at, places[i].y);
    corners.z[i].set(at, places[i].z);
  }
}

HWY_NOINLINE void place(const QuadStyle& style, Chunk& chunk) {
  const Mat4 m = style.lens.to_host;
  const Vec2 origin = style.look.origin;
  const Columns positions = chunk.fields.triple(Sprites::X);
  const Column widths = chunk.width, heights = chunk.height;
  Axes axes{all(style.lens.right), all(style.lens.up)};
  Axes shown{turned(m, axes.x), turned(m, axes.y)};
  for (std::size_t at = 0, count = chunk.count; at < count; at += kLanes) {
    if (style.look.facing != Facing::Camera) {
      axes = facing(style, chunk.fields, at);
      shown = {turned(m, axes.x), turned(m, axes.y)};
    }
    const Real cosine = chunk.cosine.get(at), sine = chunk.sine.get(at);
    const Real width = widths.real(at), height = heights.real(at);
    const auto about = [&](auto point, auto right, auto up) HWY_ATTR {
      const auto across = right * (width * cosine) + up * (width * sine);
      const auto along = up * (height * cosine) - right * (height * sine);
      const auto low = point - (across * origin.x + along * origin.y), high = low + along;
      return std::array{low, low + across, high, high + across};
    };
    const Triple position = positions.get(at);
    std::array places = about(turned(m, position) + all({m[12], m[13], m[14]}), shown.x, shown.y);
    if (style.lens.divides) {
      const std::array depths =
          about(row(m, 3, position) + m[15], row(m, 3, axes.x), row(m, 3, axes.y));
      // Those that reach behind the eye shrink to nothing.
      const Test seen = Lens::kNearest < min(min(depths[0], depths[1]), min(depths[2], depths[3]));
      for (std::size_t i = 0; i < 4; ++i)
        places[i] = places[i] * pick(seen, 1.0f / depths[i], 0.0f);
    }
    set(chunk.corners, at, places);
  }
}

/// Whether they are centred squares that face the camera, as most particles are, in a space that is
/// the host's but for its scale.
bool are_simple(const QuadStyle& style, const Sprites& sprites) {
  const Sprites::Column width = sprites.fields[Sprites::Width];
  const Sprites::Column height = sprites.fields[Sprites::Height];
  const auto is_zero = [&](int i) { return style.lens.to_host[static_cast<std::size_t>(i)] == 0; };
  return style.look.facing == Facing::Camera && style.look.origin == Vec2{0.5f, 0.5f} &&
         width.words == height.words &&
         (width.words != nullptr || width.constant == height.constant) && !style.lens.divides &&
         std::ranges::all_of(std::array{1, 2, 4, 6, 8, 9, 12, 13, 14}, is_zero);
}

/// Those need just their two diagonals.
HWY_NOINLINE void place_simply(const QuadStyle& style, Chunk& chunk) {
  const Mat4& m = style.lens.to_host;
  const Triple scale = all({m[0], m[5], m[10]});
  const Triple right = all(style.lens.right * 0.5f) * scale, up = all(style.lens.up * 0.5f) * scale;
  const Triple rising = up + right, falling = right - up;
  const Columns positions = chunk.fields.triple(Sprites::X);
  const Column sizes = chunk.width;
  for (std::size_t at = 0, count = chunk.count; at < count; at += kLanes) {
    const Real cosine = chunk.cosine.get(at) * sizes.real(at);
    const Real sine = chunk.sine.get(at) * sizes.real(at);
    const Triple a = rising * cosine - falling * sine, b = falling * cosine + rising * sine;
    const Triple middle = positions.get(at) * scale;
    set(chunk.corners, at, {middle - a, middle + b, middle - b, middle + a});
  }
}

HWY_NOINLINE void map(const QuadStyle& style, Chunk& chunk) {
  const Column cells = chunk.fields[Sprites::Frame];
  const auto columns = static_cast<float>(style.look.columns);
  const bool has_cells = style.look.columns * style.look.rows > 1;
  Corners& corners = chunk.corners;
  corners.mapped = has_cells && cells.mask != 0;
  for (std::size_t at = 0; at < (corners.mapped ? chunk.count : kGroup); at += kLanes) {
    const Real cell = has_cells ? cells.real(at) : 0.0f;
    const Real line = floor((cell + 0.5f) * (1 / columns));
    const Real left = (cell - line * columns) * style.pitch.x + style.cell.corner.x;
    const Real top = line * style.pitch.y + style.cell.corner.y;
    corners.left.set(at, left);
    corners.right.set(at, left + style.cell.size.x);
    corners.top.set(at, top);
    corners.bottom.set(at, top + style.cell.size.y);
  }
}

#include "plain/corner_colors.inl"

/// Writes each quad as many times as it asks, while there is room.
HWY_NOINLINE Progress write_copies(const Paint& paint, const Chunk& chunk, std::span<Vertex> room) {
  std::array<float, kQuadsAtOnce * kQuadWords> quads;
  // Further copies only add light.
  const std::uint32_t kept = paint.opaque ? 0xffffffff : 0x00ffffff;
  Progress done;
  for (; done.sprites < chunk.count; ++done.sprites) {
    const std::size_t at = done.sprites, lane = at % kQuadsAtOnce;
    const int times = chunk.copied ? static_cast<int>(chunk.copies.lanes[at]) : 1;
    if (done.vertices + static_cast<std::size_t>(4 * times) > room.size()) break;
    if (lane == 0) interleave<false>(chunk.corners, at, at + kQuadsAtOnce, quads.data());
    std::array<Vertex, 4> quad;
    std::memcpy(static_cast<void*>(quad.data()), &quads[lane * kQuadWords], sizeof quad);
    for (int i = 0; i < times; ++i, done.vertices += 4) {
      std::ranges::copy(quad, &room[done.vertices]);
      for (Vertex& vertex : quad) vertex.rgba &= kept;
    }
  }
  return done;
}

Progress write_all(const QuadStyle& style, const Sprites& sprites, std::size_t first,
                   std::span<Vertex> room) {
  const bool streams =
      style.streams && std::bit_cast<std::uintptr_t>(room.data()) % kStreamAlignment == 0;
  const bool simple = are_simple(style, sprites);
  Chunk chunk(sprites, style.padded);
  std::size_t at = first, written = 0;
  while (at < sprites.count) {
    const std::size_t count = chunk.count = chunk.fields.go_to(at);
    widen(style, chunk);
    // No later chunk is longer.
    if (at == first || chunk.fields[Sprites::Rotation].mask != 0) turn(chunk);
    (simple ? place_simply : place)(style, chunk);
    if (at == first || chunk.corners.mapped) map(style, chunk);
    paint(style, chunk);
    Progress done{count, 4 * count};
    const std::size_t whole = (count + kQuadsAtOnce - 1) / kQuadsAtOnce * kQuadsAtOnce;
    if (chunk.copied || written + 4 * whole > room.size()) {
      done = write_copies(style.paint, chunk, room.subspan(written));
    } else {
      (streams ? interleave<true> : interleave<false>)(chunk.corners, 0, whole, &room[written].x);
    }
    at += done.sprites;
    written += done.vertices;
    if (done.sprites < count) break;
  }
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

void end_streaming() { hwy::FlushStream(); }

}  // namespace virga::plain
#endif
