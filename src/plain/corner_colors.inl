// The passes that colour the corners of a chunk. A part of plain/corners.cpp.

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

/// For colours that at most their alpha multiplies. It gives the bytes that `paint_light` would.
HWY_NOINLINE void paint_bytes(const Paint& paint, Chunk& chunk) {
  const Column colors = chunk.fields[Sprites::Rgba];
  const std::uint32_t unweighted = paint.weighted ? 0 : 255, opaque = paint.opaque ? 0xff000000 : 0;
  for (std::size_t at = 0, count = chunk.count; at < count; at += kLanes) {
    const Word rgba = colors.word(at), weight = (rgba >> 24) | unweighted;
    const Word red_and_blue = scaled_halves(rgba & 0x00ff00ffu, weight | (weight << 16));
    const Word green = scaled_halves((rgba >> 8) & 0xffu, weight) << 8;
    chunk.corners.rgba[0].set(
        at, uintBitsToFloat(red_and_blue | green | (rgba & 0xff000000u) | opaque));
  }
}

HWY_NOINLINE void light_corners(const QuadStyle& style, const Light& light, const Chunk& chunk,
                                std::size_t at, std::array<Triple, 4>& lights) {
  const Real cosine = chunk.cosine.get(at), sine = chunk.sine.get(at);
  const auto [x, y] = facing(style, chunk.fields, at);
  const Axes axes{x * cosine + y * sine, y * cosine - x * sine};
  const Real width = chunk.width.real(at), height = chunk.height.real(at);
  const Vec2 origin = style.look.origin;
  const Triple middle = chunk.fields.triple(Sprites::X).get(at) +
                        axes.x * (width * (0.5f - origin.x)) +
                        axes.y * (height * (0.5f - origin.y));
  std::array gains = lights;
  shade(style, light, middle, axes, width, height, gains);
  for (std::size_t i = 0; i < 4; ++i) {
    lights[i] = lights[i] * gains[i];
  }
}

/// Colours `Count` corners, and works out how many times each quad is to be drawn.
template <std::size_t Count>
HWY_NOINLINE void paint_light(const QuadStyle& style, Chunk& chunk) {
  const Paint paint = style.paint;
  const Column colors = chunk.fields[Sprites::Rgba], gains = chunk.fields[Sprites::Intensity];
  const float* linear = linear_bytes().data();
  for (std::size_t at = 0, count = chunk.count; at < count; at += kLanes) {
    const Word rgba = colors.word(at);
    const auto channel = [&](int shift) HWY_ATTR -> Real {
      const Word byte = (rgba >> shift) & 255u;
      if (!paint.linear) return to_real(byte) * (1 / 255.0f);
      return hn::GatherIndex(kReals, linear, hn::BitCast(kSigned, byte.v));
    };
    Real alpha = to_real(rgba >> 24) * (1 / 255.0f);
    if (chunk.widened) alpha = alpha * chunk.share.get(at);
    const Real gain = max(gains.real(at), 0.0f);
    const Triple own =
        Triple{channel(0), channel(8), channel(16)} * (paint.weighted ? gain * alpha : gain);
    std::array lights{own, own, own, own};
    if (Count > 1 && style.light) light_corners(style, *style.light, chunk, at, lights);
    Real peak = 0.0f;
    for (std::size_t i = 0; i < Count; ++i) {
      peak = max(max(lights[i].x, max(lights[i].y, lights[i].z)), peak);
    }
    const Real copies = max(min(floor(peak + 0.99f), static_cast<float>(paint.brightest)), 1.0f);
    chunk.copies.set(at, copies);
    const bool copied = !hn::AllFalse(kReals, 1.0f < copies);
    chunk.copied = chunk.copied || copied;
    for (std::size_t i = 0; i < Count; ++i) {
      const Triple light = copied ? lights[i] * (1.0f / copies) : lights[i];
      const Word word = pack(min(light.x, 1.0f), min(light.y, 1.0f), min(light.z, 1.0f),
                             paint.opaque ? 1.0f : alpha);
      chunk.corners.rgba[i].set(at, uintBitsToFloat(word));
    }
  }
}

void paint(const QuadStyle& style, Chunk& chunk) {
  const Column gains = chunk.fields[Sprites::Intensity];
  chunk.copied = false;
  chunk.corners.shaded = style.light.has_value();
  if (style.light) return paint_light<4>(style, chunk);
  const bool plain = gains.mask == 0 && std::bit_cast<float>(*gains.words) == 1;
  if (!plain || style.paint.linear || chunk.widened) return paint_light<1>(style, chunk);
  paint_bytes(style.paint, chunk);
}
