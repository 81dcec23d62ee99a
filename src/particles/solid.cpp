#include "particles/solid.hpp"

namespace virga::particles {
namespace {

using effect::Section;

/// The moment at which a line passes nearest the origin, and half its time within `radius`.
struct Passage {
  Expr middle, half, meets;
};

// From the nearest point, since the usual discriminant cancels for a long way past a small ball.
Passage passage(const Vec& from, const Vec& way, Expr radius) {
  const Expr slowness = 1 / positive(dot(way, way));
  const Expr middle = -dot(from, way) * slowness;
  const Vec nearest = way * middle + from;
  const Expr spare = radius * radius - dot(nearest, nearest);
  return {middle, sqrt(spare * slowness), Expr(0) < spare};
}

/// The hit of a sweep that comes within reach of a convex solid `at` a share of its way.
Hit hit_at(const Solid& solid, const Sweep& sweep, Expr at) {
  const Vec way = sweep.to - sweep.from;
  const Gap gap = solid.gap(way * at + sweep.from, sweep.rest);
  return {select(dot(gap.normal, way) < 0, at, Hit::kMiss), gap.normal, sweep.rest - gap.distance};
}

/// Of a ball about the origin. Its very middle has a way out too.
Gap ball_gap(const Vec& offset, Expr radius) {
  const Expr distance = length(offset);
  return {distance - radius, choose(distance, offset * (1 / positive(distance)), {0, 1, 0})};
}

class Plane final : public Solid {
 public:
  Plane(const Vec& point, const Vec& normal) : normal_(normal), height_(dot(normal, point)) {
    extent = abs(height_);
    flat = true;
  }

  [[nodiscard]] Expr near(const Sweep& sweep) const override {
    return dot(normal_, sweep.to) < min(dot(normal_, sweep.from), height_ + sweep.reach);
  }

  [[nodiscard]] Hit cast(const Sweep& sweep) const override {
    const Expr start = dot(normal_, sweep.from);
    const Expr above = start - (height_ + sweep.reach);
    return {
        select(near(sweep), max(above, 0) / positive(start - dot(normal_, sweep.to)), Hit::kMiss),
        normal_, (sweep.rest - sweep.reach) - min(above, 0)};
  }

  [[nodiscard]] Gap gap(const Vec& point, Expr /*margin*/) const override {
    return {dot(normal_, point) - height_, normal_};
  }

 private:
  Vec normal_;
  Expr height_;
};

/// Its edges stay sharp at any distance.
class Block final : public Solid {
 public:
  Block(const Frame& frame, const Vec& size)
      : frame_(frame), half_(size * 0.5), axes_(size.size == 3 && size[2].value() == 0.0 ? 2 : 3) {
    extent = span_of(frame.position) + span_of(half_);
    bounds = bounds_round(half_ * -1, half_);
    if (axes_ == 2) bounds[2] = kUnending;
    bounds = placed(bounds, frame);
  }

  [[nodiscard]] Expr near(const Sweep& sweep) const override {
    return own(sweep).nears(half_ * -1, half_, axes_);
  }

  [[nodiscard]] Hit cast(const Sweep& sweep) const override {
    const Sweep inner = own(sweep);
    Expr enter = 0;
    Expr leave = 1;
    for (std::size_t i = 0; i < axes_; ++i) {
      const Expr way = inner.to[i] - inner.from[i];
      const Expr ahead = inner.from[i] * -sign_of(way);
      const Expr slowness = 1 / positive(abs(way));
      enter = max((ahead - (half_[i] + sweep.reach)) * slowness, enter);
      leave = min((ahead + (half_[i] + sweep.reach)) * slowness, leave);
    }
    return hit_at(*this, sweep, select(enter <= leave, enter * Hit::kShort, Hit::kMiss));
  }

  [[nodiscard]] Gap gap(const Vec& point, Expr /*margin*/) const override {
    const Vec at = frame_.find(point);
    Gap gap{abs(at[0]) - half_[0], {sign_of(at[0]), 0, 0}};
    for (std::size_t i = 1; i < axes_; ++i) {
      const Expr distance = abs(at[i]) - half_[i];
      Vec normal(0, 0, 0);
      normal[i] = sign_of(at[i]);
      gap = {max(distance, gap.distance), choose(gap.distance < distance, normal, gap.normal)};
    }
    return {gap.distance, frame_.to_world(gap.normal)};
  }

 private:
  [[nodiscard]] Sweep own(Sweep sweep) const {
    sweep.from = frame_.find(sweep.from);
    sweep.to = frame_.find(sweep.to);
    return sweep;
  }

  Frame frame_;
  Vec half_;
  std::size_t axes_;
};

/// All within a radius of a segment: a capsule, or a ball if that has no length.
class Rod final : public Solid {
 public:
  Rod(const Vec& from, const Vec& to, Expr radius)
      : from_(from),
        to_(to),
        axis_(normalize(to - from)),
        length_(length(to - from)),
        radius_(radius) {
    extent = max(span_of(from), span_of(to)) + radius;
    bounds = bounds_round(low(), high());
  }

  [[nodiscard]] Expr near(const Sweep& sweep) const override {
    return sweep.nears(low(), high(), 3);
  }

  [[nodiscard]] Hit cast(const Sweep& sweep) const override {
    const Vec way = sweep.to - sweep.from;
    const Expr radius = radius_ + sweep.reach;
    Expr at = sweep.enters(from_, radius, way);
    if (length_.value() == 0.0) return hit_at(*this, sweep, at);
    const Expr start = dot(sweep.from - from_, axis_);
    const Expr pace = dot(way, axis_);
    const Expr side = sweep.enters(axis_ * start + from_, radius, way - axis_ * pace);
    const Expr beside = abs(pace * side + start - length_ * 0.5) <= length_ * 0.5;
    at = min(at, sweep.enters(to_, radius, way));
    return hit_at(*this, sweep, min(at, select(beside, side, Hit::kMiss)));
  }

  [[nodiscard]] Gap gap(const Vec& point, Expr /*margin*/) const override {
    const Vec offset = point - from_;
    return ball_gap(offset - axis_ * clamp(dot(offset, axis_), 0, length_), radius_);
  }

 private:
  [[nodiscard]] Vec low() const { return each(expr::min, from_, to_) - radius_; }
  [[nodiscard]] Vec high() const { return each(expr::max, from_, to_) + radius_; }

  Vec from_, to_, axis_;
  Expr length_, radius_;
};

/// Endless along z. With no hole it is a disc.
class Tube final : public Solid {
 public:
  Tube(const Vec& center, Expr outer, Expr inner) : center_(center), outer_(outer), inner_(inner) {
    extent = span_of(in_plane(center)) + outer;
    convex = inner.value() == 0.0;
    bounds = bounds_round(center - outer, center + outer);
    bounds[2] = kUnending;
  }

  [[nodiscard]] Expr near(const Sweep& sweep) const override {
    const Expr in_hole = both(is_inward(sweep.from), distance(sweep.to) < inner_ - sweep.reach);
    return select(in_hole, 0, sweep.nears(center_ - outer_, center_ + outer_, 2));
  }

  [[nodiscard]] Hit cast(const Sweep& sweep) const override {
    const Vec way = in_plane(sweep.to - sweep.from);
    const Vec level(center_[0], center_[1], sweep.from[2]);
    Hit hit = hit_at(*this, sweep, sweep.enters(level, outer_ + sweep.reach, way));
    if (convex) return hit;
    const Vec start = in_plane(sweep.from - center_);
    const Passage hole = passage(start, way, inner_ - sweep.reach);
    const Expr at = saturate(hole.middle + hole.half) * Hit::kShort;
    const Gap wall = ball_gap(way * at + start, inner_);
    const Expr leaves = max(distance(sweep.from), inner_ - sweep.reach) < distance(sweep.to);
    const Expr inward = is_inward(sweep.from);
    return {select(inward, select(leaves, at, Hit::kMiss), hit.at),
            choose(inward, wall.normal * -1, hit.normal),
            select(inward, sweep.rest + wall.distance, hit.depth),
            select(inward, 1 / positive(inner_ - sweep.rest), 0)};
  }

  [[nodiscard]] Gap gap(const Vec& point, Expr /*margin*/) const override {
    const Gap outer = ball_gap(in_plane(point - center_), outer_);
    const Expr inward = is_inward(point);
    return {select(inward, inner_ - distance(point), outer.distance),
            outer.normal * select(inward, -1, 1)};
  }

 private:
  [[nodiscard]] Expr distance(const Vec& point) const { return length(in_plane(point - center_)); }
  [[nodiscard]] Expr is_inward(const Vec& point) const {
    return convex ? 0 : distance(point) < (inner_ + outer_) * 0.5;
  }

  Vec center_;
  Expr outer_, inner_;
};

}  // namespace

Bounds bounds_round(const Vec& low, const Vec& high) {
  Bounds bounds;
  for (std::size_t i = 0; i < 3; ++i) bounds[i] = low[i].range().hull(high[i].range());
  return bounds;
}

Bounds placed(const Bounds& own, const Frame& frame) {
  Bounds bounds = bounds_round(frame.position, frame.position);
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const expr::Interval part =
          bound(expr::Op::Multiply, {frame.axes[axis][i].range(), own[axis]});
      bounds[i] = bound(expr::Op::Add, {bounds[i], part});
    }
  }
  return bounds;
}

Expr Sweep::nears(const Vec& low, const Vec& high, std::size_t axes) const {
  Expr apart = 0;
  for (std::size_t i = 0; i < axes; ++i) {
    const Expr own = max(min(from[i], to[i]) - high[i], low[i] - max(from[i], to[i]));
    apart = i == 0 ? own : max(own, apart);
  }
  return apart <= reach;
}

Expr Sweep::enters(const Vec& center, Expr radius, const Vec& way) const {
  const Passage ball = passage(from - center, way, radius);
  const Expr at = max(ball.middle - ball.half, 0) * Hit::kShort;
  return select(both(ball.meets, Expr(0) < ball.middle), min(at, Hit::kMiss), Hit::kMiss);
}

Hit Hit::or_earlier(const Hit& other) const {
  // The rest of a certain miss is never read.
  if (at.value() == kMiss) return other;
  const Expr first = other.at < at;
  return {min(other.at, at), choose(first, other.normal, normal), select(first, other.depth, depth),
          select(first, other.bend, bend), select(first, other.which, which)};
}

Hit Hit::or_earlier(const Hit& other, Expr likely) const {
  const Hit hit = or_earlier(other);
  return {seldom(likely, hit.at, at), seldom(likely, hit.normal, normal),
          seldom(likely, hit.depth, depth), seldom(likely, hit.bend, bend),
          seldom(likely, hit.which, which)};
}

Vec read_following(effect::Reader& reader, const effect::Field& field) {
  return reader.read(Following(field).field);
}

std::unique_ptr<Solid> read_solid(effect::Reader& reader, const Section& shape) {
  const auto read = [&](std::string_view key) { return read_following(reader, shape[key]); };
  const std::string_view type = shape.type();
  if (type == "plane") {
    const Vec normal = read("normal");
    if (dot(normal, normal).value() == 0.0)
      reader.fail(shape["normal"], "must point somewhere, but is zero");
    return std::make_unique<Plane>(read("point"), normalize(normal));
  }
  if (type == "box") {
    return std::make_unique<Block>(Frame::turned(read("center"), {0, 0, 1}, read("angle")[0]),
                                   read("size"));
  }
  if (type == "sphere")
    return std::make_unique<Rod>(read("center"), read("center"), read("radius")[0]);
  if (type == "capsule") return std::make_unique<Rod>(read("from"), read("to"), read("radius")[0]);
  if (type == "circle") return std::make_unique<Tube>(read("center"), read("radius")[0], 0);
  if (type != "ring") return read_outline(reader, shape);
  const Expr outer = read("radius")[0];
  const Expr inner = shape["inner_radius"] ? read("inner_radius")[0] : outer;
  if (inner.range().lo > outer.range().hi)
    reader.fail(shape["inner_radius"], "must not be above 'radius'");
  auto ring = std::make_unique<Tube>(read("center"), outer, min(inner, outer));
  ring->has_inside = static_cast<bool>(shape["inner_radius"]);
  return ring;
}

}  // namespace virga::particles
