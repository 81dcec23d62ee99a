#include "plain/ribbons.hpp"

#include "base/vectors.hpp"
#include "plain/lighting.hpp"

namespace virga::plain {
namespace {

/// Below this sine of the angle to the line of sight, a ribbon has no side, and narrows.
constexpr float kEndOn = 0.2f;
/// Beyond this many copies of the texture between two ribs, they are stretched.
constexpr float kMostCopies = 16;
/// A piece of the curve that is shorter than this on the screen looks straight.
constexpr float kPiecePixels = 4;

Vec3 triple_at(const Sprites& sprites, Sprites::Field x, std::size_t i) {
  const auto next = [x](int by) { return static_cast<Sprites::Field>(x + by); };
  return {sprites.get(x, i), sprites.get(next(1), i), sprites.get(next(2), i)};
}

template <class T>
T between(T a, T b, float t) {
  return a * (1 - t) + b * t;
}

}  // namespace

Ribbons::Pose Ribbons::Pose::operator+(const Pose& other) const {
  return {virga::operator+(place, other.place), virga::operator+(axis, other.axis)};
}
Ribbons::Pose Ribbons::Pose::operator-(const Pose& other) const { return *this + other * -1; }
Ribbons::Pose Ribbons::Pose::operator*(float by) const {
  return {virga::operator*(place, by), virga::operator*(axis, by)};
}

Ribbons::Rib Ribbons::Rib::part_way(const Rib& from, const Rib& to, float t) {
  Rib rib;
  for (std::size_t i = 0; i < 3; ++i) {
    const Glow &a = from.glows[i], &b = to.glows[i];
    rib.places[i] = between(from.places[i], to.places[i], t);
    rib.glows[i] = {between(a.light, b.light, t), between(a.alpha, b.alpha, t)};
  }
  return rib;
}

std::size_t Ribbons::find_knots(const Sprites& sprites, std::size_t first) {
  knots_.clear();
  const auto strand = [&](std::size_t i) { return sprites.get<std::uint32_t>(Sprites::Strand, i); };
  std::size_t i = first;
  for (; i < sprites.count && strand(i) == strand(first); ++i) {
    Knot knot{.value = {triple_at(sprites, Sprites::X, i),
                        normalize(triple_at(sprites, Sprites::AxisX, i), lens_->up)},
              .width = sprites.get(Sprites::Width, i),
              .u = sprites.get(Sprites::Along, i),
              .intensity = sprites.get(Sprites::Intensity, i),
              .frame = sprites.get(Sprites::Frame, i),
              .color = unpack(sprites.get<std::uint32_t>(Sprites::Rgba, i))};
    if (!knots_.empty()) {
      const auto [move, turn] = knot.value - knots_.back().value;
      const float widths = knot.width + knots_.back().width;
      const float arm = look_->facing == Facing::Along ? widths / 4 : 0;
      knot.gap = std::sqrt(dot(move, move) + dot(turn, turn) * arm * arm);
      // Nearer than this, the way from one to the other is all rounding.
      if (!(knot.gap > 1e-6f * (length(knot.value.place) + widths) + 1e-15f)) continue;
    }
    knots_.push_back(knot);
  }
  return i;
}

void Ribbons::find_slopes() {
  const std::size_t last = knots_.size() - 1;
  float whole = 0;
  for (std::size_t i = 0; i <= last; ++i) {
    Knot& knot = knots_[i];
    const Pose &before = knots_[i > 0 ? i - 1 : i].value,
               &after = knots_[std::min(i + 1, last)].value;
    const float in = knot.gap, out = i < last ? knots_[i + 1].gap : 0, over = 1 / (in + out);
    knot.slope = (after - before) * over;
    // At a corner, the curve does its turning close to the knot.
    const float tightness =
        1 + 2 * std::clamp(3 - 3 * dot(knot.slope.place, knot.slope.place), 0.0f, 1.0f);
    const Pose turn = (after - knot.value) * (in * over) - (knot.value - before) * (out * over);
    knot.bend = turn.place * (8 * tightness * over) * over;
    whole += in;
  }
  // An end carries on the curve of the knot next to it.
  for (std::size_t end = 0; last > 1 && end <= last; end += last) {
    const std::size_t later = std::max<std::size_t>(end, 1);
    const Knot& inner = knots_[end == 0 ? 1 : last - 1];
    const float span = knots_[later].gap, next = knots_[end == 0 ? 2 : last - 1].gap;
    const Pose rise = knots_[later].value - knots_[later - 1].value;
    knots_[end].slope = inner.slope + (rise - inner.slope * span) * (2 / std::max(span, next));
    knots_[end].bend = inner.bend;
  }
  float left = whole;
  for (Knot& knot : knots_) {
    left -= knot.gap;
    if (look_->stretched) knot.u = std::clamp(left / whole, 0.0f, 1.0f);
  }
}

Vec3 Ribbons::ray_to(Vec3 place) const {
  return normalize(lens_->perspective ? place - lens_->eye : cross(lens_->up, lens_->right),
                   lens_->up);
}

Vec3 Ribbons::depth_at(const Pose& value) const {
  return look_->facing == Facing::Camera ? ray_to(value.place) : value.axis * -1;
}

int Ribbons::pieces_from(std::size_t from) const {
  const Knot &p = knots_[from], &q = knots_[from + 1];
  const float turn = length(q.slope.place - p.slope.place) + length(q.value.axis - p.value.axis);
  const float edge = q.gap + std::max(p.width, q.width) * turn + std::abs(q.width - p.width);
  const float wanted = edge / (kPiecePixels * std::min(lens_->pixel_at(p.value.place),
                                                       lens_->pixel_at(q.value.place)));
  const bool fewer = wanted >= 0 && wanted < static_cast<float>(look_->subdivisions);
  return fewer ? 1 + static_cast<int>(wanted) : look_->subdivisions;
}

[[gnu::flatten]] Ribbons::Rib Ribbons::rib_at(std::size_t from, float t) const {
  const Knot &p = knots_[from], &q = knots_[from + 1];
  const float s = 1 - t;
  const Pose rise = q.value - p.value;
  const Pose value =
      p.value + rise * (t * t * (3 - 2 * t)) + (p.slope * s - q.slope * t) * (q.gap * s * t);
  const Vec3 tangent =
      (rise * (6 * s * t / q.gap) + p.slope * (s * (1 - 3 * t)) + q.slope * (t * (3 * t - 2)))
          .place;

  const bool turns = look_->facing != Facing::Along;
  const Vec3 across = turns ? cross(tangent, depth_at(value)) : value.axis;
  const Vec3 side = normalize(across, lens_->up);
  float width =
      between(p.width, q.width, t) * (turns ? std::min(length(across) / kEndOn, 1.0f) : 1);
  Glow glow = Glow::of({between(p.color.r, q.color.r, t), between(p.color.g, q.color.g, t),
                        between(p.color.b, q.color.b, t), between(p.color.a, q.color.a, t)},
                       between(p.intensity, q.intensity, t), linear_);
  // One that is thinner than a pixel is drawn that wide and fainter, so as not to flicker.
  if (const float pixel = lens_->pixel_at(value.place);
      width < pixel && look_->smooth && look_->blend.premultiplied) {
    glow.alpha *= std::max(width, 0.0f) / pixel;
    width = pixel;
  }
  // Light that is added would pile up in a fold.
  const bool folds = !turns && look_->blend.destination == BlendFactor::One;
  Vec3 front{};
  if (folds || light_) {
    const Vec3 ray = ray_to(value.place);
    front = normalize(cross(tangent, side), ray);
    if (dot(front, ray) > 0) front = front * -1;
    const float open = folds ? std::min(-4 * dot(front, ray), 1.0f) : 1;
    glow.alpha *= open * open * (3 - 2 * open);
  }

  // The inner edge would run backwards beyond the centre of the turn, or cross a knot's rib. Each
  // of these is 1 over the reach at which it would.
  std::array<float, 3> bounds{};
  if (turns) {
    bounds[2] =
        1.25f * dot(between(p.bend, q.bend, t), side) / std::max(dot(across, across), 1e-6f);
  }
  for (const std::size_t end : {from, from + 1}) {
    if (!turns || s * t == 0 || end == 0 || end + 1 == knots_.size()) continue;
    const Vec3 depth = depth_at(knots_[end].value), slope = knots_[end].slope.place;
    const Vec3 normal = (slope - depth * dot(slope, depth)) * (end == from ? 1.0f : -1.0f);
    const float room = dot(value.place - knots_[end].value.place, normal);
    if (room > 0) bounds[end - from] = -dot(side, normal) / room;
  }

  Rib rib{.u = between(p.u, q.u, t)};
  const std::array edges{-look_->origin.y, 0.5f - look_->origin.y, 1 - look_->origin.y};
  for (std::size_t i = 0; i < 3; ++i) {
    float reach = edges[i] * width;
    reach /= std::max({1.0f, reach * bounds[0], reach * bounds[1], reach * bounds[2]});
    rib.places[i] = value.place + side * reach;
    rib.glows[i] = glow;
    if (!light_) continue;
    const float lean = (static_cast<float>(i) - 1) * light_->roundness;
    const Vec3 normal =
        normalize(side * lean + front * std::sqrt(std::max(1 - lean * lean, 0.0f)), front);
    rib.glows[i] = glow.times(light_on(*light_, rib.places[i], normal, linear_));
  }
  return rib;
}

// The strip is cut wherever the texture begins again, so that no host has to repeat it.
[[gnu::flatten]] void Ribbons::join(const Rib& from, const Rib& to, const Region& cell) {
  const float run = std::clamp(to.u - from.u, -kMostCopies, kMostCopies);
  const float start = from.u - std::floor(from.u);
  const float low = std::min(start, start + run), high = std::max(start, start + run);
  if (!(high - low <= 2 * kMostCopies)) return;
  const auto add_rib = [&](const Rib& rib, float u) {
    std::uint32_t last = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      last = piece_.add(rib.places[i], cell.at({u, 1 - static_cast<float>(i) / 2}), rib.glows[i]);
    }
    return last;
  };
  const auto first_copy = static_cast<int>(std::floor(low));
  for (int copy = first_copy; copy == first_copy || static_cast<float>(copy) < high; ++copy) {
    const auto base = static_cast<float>(copy);
    const std::array us{std::max(low, base), std::min(high, base + 1)};
    std::uint32_t last = 0;
    for (std::size_t end = 0; end < 2; ++end) {
      // The ends are exact, so that neighbours meet.
      float t = high > low ? (us[end] - low) / (high - low) : static_cast<float>(end);
      if (run < 0) t = 1 - t;
      last = t == 0   ? add_rib(from, us[end] - base)
             : t == 1 ? add_rib(to, us[end] - base)
                      : add_rib(Rib::part_way(from, to, t), us[end] - base);
    }
    piece_.join({last - 5, last - 2, last - 4, last - 1});
    piece_.join({last - 4, last - 1, last - 3, last});
  }
}

void Ribbons::add(Context& context, const Batch& batch, const Sprites& sprites) {
  const Coat coat = context.coat(batch, batch.styling->texture);
  look_ = &batch.look;
  lens_ = &context.lens;
  light_ = light_of(batch);
  linear_ = coat.paint.linear;
  context.triangles.clear();
  for (std::size_t next = 0; next < sprites.count;) {
    next = find_knots(sprites, next);
    if (knots_.size() < 2) continue;
    find_slopes();
    Rib last = rib_at(0, 0);
    for (std::size_t i = 0; i + 1 < knots_.size(); ++i) {
      const Region cell = coat.cell_at(batch.look, knots_[i].frame);
      for (int piece = 1, pieces = pieces_from(i); piece <= pieces; ++piece) {
        const Rib rib = rib_at(i, static_cast<float>(piece) / static_cast<float>(pieces));
        join(last, rib, cell);
        last = rib;
      }
      piece_.move_to(context.triangles, coat.paint);
    }
  }
  context.output.add(coat.draw, context.triangles, context.lens);
}

}  // namespace virga::plain
