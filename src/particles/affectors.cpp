// The affectors that have a closed form. Each is one function of the particle's values so far.
#include "base/hash.hpp"
#include "base/text.hpp"
#include "particles/builder.hpp"

namespace virga::particles {
namespace {

using effect::Field;
using effect::Section;

/// Wider gradients are sampled at this many points.
constexpr int kMostRampPixels = 1024;

Expr progress(const Builder& b) { return assume(b.age / b.life, {0, 1}); }

Vec integrals(Builder& b, const Field& rate) {
  return each([&](Expr x) { return b.integral(x); }, b.reader.read(rate));
}

Vec image_ramp(Builder& b, const Field& field) {
  const auto texture = b.textures.load(field);
  const Image& image = texture->image();
  const int pixels = std::min(image.width, kMostRampPixels);
  std::vector<std::uint32_t>& table = b.result.constants;
  const std::size_t first = table.size() / 4;
  // The last pixel comes twice, so that every one has a next.
  for (int i = 0; i <= pixels; ++i) {
    const int x = pixels > 1 ? std::min(i, pixels - 1) * (image.width - 1) / (pixels - 1) : 0;
    for (const std::uint8_t byte : std::span(image.rgba).subspan(4 * std::size_t(x), 4)) {
      table.push_back(real_word(byte / 255.0));
    }
  }
  const Expr place = clamp(b.age / b.life, 0, 1) * (pixels - 1);
  const Expr row = word_add(to_word(floor(place)), static_cast<double>(first));
  const Expr address(b.result.graph, row.in(b.result.graph, expr::Type::Word));
  return each(
      [&](Expr x, Expr y) {
        return assume(mix(x, y, fract(place)), {0, 1});
      },
      b.vector(address, 0, 4), b.vector(address, 4, 4));
}

void fade(Builder& b, const Section& keys) {
  b.values.color = each(expr::saturate, integrals(b, keys["rate"]) + b.values.color);
}

void color_over_life(Builder& b, const Section& keys) {
  const Field stops = keys["stops"];
  const Field image = keys["image"];
  if (static_cast<bool>(stops) == static_cast<bool>(image)) {
    return b.reader.fail(stops, "or 'image' is needed, and not both");
  }
  if (image && keys["smooth"]) b.reader.fail(keys["smooth"], "needs 'stops'");
  const bool smooth = keys["smooth"].value().flag();
  b.values.color = b.values.color * (stops ? curve(b, stops, smooth) : image_ramp(b, image));
}

void scale(Builder& b, const Section& keys) {
  const Vec size = integrals(b, keys["rate"]) + b.values.size;
  b.values.size = size.size == 1 ? max(size[0], 0) : choose(min(size[0], size[1]) <= 0, 0, size);
}

void size_over_life(Builder& b, const Section& keys) {
  b.values.size = b.values.size * curve(b, keys["stops"], keys["smooth"].value().flag());
}

void spin(Builder& b, const Section& keys) {
  if (b.layer["ribbon"]) b.reader.fail(keys["speed"], "has no effect on a ribbon");
  b.values.rotation = integrals(b, keys["speed"])[0] + b.values.rotation;
}

void flipbook(Builder& b, const Section& keys) {
  Look& look = b.result.look;
  look.columns = static_cast<int>(b.reader.constant(keys["columns"]));
  look.rows = static_cast<int>(b.reader.constant(keys["rows"]));
  const double cells = look.columns * look.rows;
  const double frames = b.reader.constant_or(keys["frames"], cells);
  if (frames > cells) b.reader.fail(keys["frames"], join("is above the sheet's ", cells, " cells"));
  Expr passes = min(progress(b), 0.999999);
  if (const Field field = keys["duration"]) {
    const Expr duration = b.reader.number(field);
    passes = select(duration, b.age / max(duration, 1e-9), 0);
  }
  const Expr first = floor(b.reader.number(keys["first"]));
  look.blended_frames = keys["blend"].value().flag() ? static_cast<int>(frames) : 0;
  // A single pass ends on its last frame, and does not fade back into the first.
  const Expr blended = passes * (keys["duration"] ? frames : frames - 1);
  b.values.cell = mod((look.blended_frames > 0 ? blended : floor(passes * frames)) + first, frames);
}

void set(Builder& b, const Section& keys) {
  if (b.layer["ribbon"] && keys["rotation"]) {
    b.reader.fail(keys["rotation"], "has no effect on a ribbon");
  }
  // Every key sees the values from before this affector.
  const auto read = [&](std::string_view key, const Vec& old) {
    return keys[key] ? b.reader.read(keys[key]) : old;
  };
  b.values.size = read("size", b.values.size);
  b.values.rotation = read("rotation", b.values.rotation)[0];
  b.values.color = read("color", b.values.color);
  if (const Field position = keys["position"]) b.move_to(b.reader.read(position));
}

void orbit(Builder& b, const Section& keys) {
  Vec axis = b.flat ? Vec(0, 0, 1) : Vec(0, 1, 0);
  if (keys["axis"]) axis = b.unit_vector(keys["axis"]);
  const Vec center = b.reader.read(keys["center"] ? keys["center"] : b.layer["position"]);
  const Expr turns = integrals(b, keys["speed"])[0] * (1.0 / 360);
  const Vec offset = b.values.position - center;
  const Vec along = axis * dot(axis, offset);
  const Vec across = offset - along;
  b.move_to(across * cos_turns(turns) +
            (cross(axis, across) * sin_turns(turns) + (along + center)));
}

void wander(Builder& b, const Section& keys) {
  // Unequal paces keep the axes from all turning at the same moment.
  constexpr std::array kPaces{1.0, 0.87, 1.13};
  const Expr phase = integrals(b, keys["frequency"])[0];
  Vec stray(0, 0, 0);
  for (std::size_t i = 0; i < (b.flat ? 2 : 3); ++i) {
    const auto line = static_cast<std::uint32_t>(hash_with(keys.stream(), i));
    stray[i] = keyed_noise(word_add(b.key, line), phase * kPaces[i]);
  }
  b.move_to(stray * b.reader.read(keys["strength"]) + b.values.position);
}

/// The slope at a stop, from Steffen, "A simple method for monotonic interpolation in one
/// dimension" (1990). It is level at the ends, beside a jump, and wherever the curve turns back.
Vec slope_at(std::span<const effect::Reader::Stop> stops, std::size_t i) {
  if (i == 0 || i + 1 == stops.size()) return 0;
  const Expr before = stops[i].at - stops[i - 1].at;
  const Expr after = stops[i + 1].at - stops[i].at;
  const auto slope = [&](Expr rise_before, Expr rise_after) {
    const Expr in = rise_before / max(before, 1e-9);
    const Expr out = rise_after / max(after, 1e-9);
    const Expr parabola = (in * after + out * before) / max(before + after, 1e-9);
    const Expr steepest = select(Expr(0) < in * out, min(abs(in), abs(out)) * 2, 0);
    return select(Expr(0) < min(before, after), clamp(parabola, -steepest, steepest), 0);
  };
  return each(slope, stops[i].value - stops[i - 1].value, stops[i + 1].value - stops[i].value);
}

struct Rule {
  std::string_view type;
  void (*apply)(Builder&, const Section&);
};

constexpr Rule kRules[] = {
    {"fade", fade},     {"color_over_life", color_over_life},
    {"scale", scale},   {"size_over_life", size_over_life},
    {"spin", spin},     {"flipbook", flipbook},
    {"set", set},       {"orbit", orbit},
    {"wander", wander},
};

}  // namespace

// A sum of ramps, one from each stop to the next, so that there is nothing to search.
Vec curve(Builder& b, const Field& field, bool smooth) {
  const std::vector<effect::Reader::Stop> stops = b.reader.stops(field);
  Vec sum = stops[0].value;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const Expr from = stops[i - 1].at;
    const Expr slope = 1 / max(stops[i].at - from, 1e-9);
    const Expr along = stops[i].at.value() && stops[i].at.value() == from.value()
                           ? from <= progress(b)
                           : saturate(progress(b) * slope - from * slope);
    Vec rise = stops[i].value - stops[i - 1].value;
    if (smooth) {
      // Hermite's cubic, less the factor that it shares with a ramp.
      const Vec start = slope_at(stops, i - 1) * (stops[i].at - from);
      const Vec end = slope_at(stops, i) * (stops[i].at - from);
      rise = ((start + end - rise * 2) * along + (rise * 3 - start * 2 - end)) * along + start;
    }
    sum = rise * along + sum;
  }
  for (std::size_t c = 0; c < sum.size; ++c) {
    expr::Interval range = stops[0].value[c].range();
    for (const auto& stop : stops) range = range.hull(stop.value[c].range());
    sum[c] = assume(sum[c], range);
  }
  return sum;
}

void apply_affector(Builder& b, const Section& affector) {
  const auto* rule = std::ranges::find(kRules, affector.type(), &Rule::type);
  if (rule == std::end(kRules)) return;
  b.bind_values();
  rule->apply(b, affector);
}

}  // namespace virga::particles
