#include "liquid/skin/walls.hpp"

#include "liquid/skin/loops.hpp"
#include "liquid/state.hpp"

namespace virga::liquid::skin {
namespace {

/// How far from a wall the nodes of each grid know of it.
constexpr std::array kBands{3.5f, 1.3f};
/// In the solver's cells. A body that has come farther in a tick was put there.
constexpr double kLongestSlide = 4;
constexpr int kWedgePasses = 4;

/// Where a point of a body stands at the moment that is shown, from where it stands now.
Point slide_of(const Liquid& liquid, std::uint32_t body, Point now) {
  const State& state = liquid.state();
  if (body == 0 || body >= state.views.frames.size()) return {};
  const Point local = state.solids.bodies[body].frame.to_local(now);
  const Point way = state.views.frames[body].to_world(local) - now;
  return length(way) < kLongestSlide ? way * (1 - liquid.shown_fraction()) : Point{};
}

}  // namespace

void Walls::find(const Liquid& liquid, const Patch& patch, Substances substances) {
  const Window& window = patch.window();
  width_ = window.width();
  for (const int node : near()) crossed_[node] = 0;
  crossed_.resize(std::max(crossed_.size(), window.nodes()));
  for (const int i : {0, 1}) {
    for (const int node : near_[i]) ways_[i][node] = {};
    ways_[i].resize(std::max(ways_[i].size(), window.nodes(i + 1)));
    near_[i].clear();
    shores_[i].clear(window);
    cuts_[i].open(patch);
    parted_[i].clear();
  }
  const State& state = liquid.state();
  const double ratio = window.cell / state.scale.cell;
  const Point origin = window.origin() * ratio + state.scale.origin;
  const auto corner = [&](int x, int y) {
    return origin + Point{static_cast<double>(x), static_cast<double>(y)} * (kSide * ratio);
  };
  for (const Tiles& strip : patch.strips()) {
    const Bounds bounds{corner(strip.left, strip.bottom), corner(strip.right, strip.top)};
    edges_.clear();
    state.solids.gather(bounds.grown(kBands[0] * ratio + kLongestSlide), origin, Moment::Start,
                        edges_);
    for (const Edge& edge : edges_) {
      // The wall round fixed particles is theirs to show.
      if (edge.solid == Solids::kWall || (edge.passes.bits & substances.bits) != 0) continue;
      const auto shown = [&](Vec2 p) {
        return narrow((wide(p) + slide_of(liquid, edge.body, origin + wide(p))) * (1 / ratio));
      };
      const Vec2 a = shown(edge.a), b = shown(edge.b);
      for (const int i : {0, 1}) {
        measure(strip, a, b, i + 1);
        cut(strip, a, b, i);
      }
    }
  }
  for (Patch& shore : shores_) shore.close(0);
  for (const int node : near()) crossed_[node] = is_crossed(node) ? 1 : 0;
}

// Whether part of a node's cell lies behind the wall of one of its corners.
bool Walls::is_crossed(int node) const {
  if (dot(way(node), way(node)) >= 2) return false;
  for (int i = 0; i < 4; ++i) {
    const Vec2 to = way(node + i % 2 + i / 2 * width_);
    const Vec2 inward{i % 2 == 0 ? to.x : -to.x, i / 2 == 0 ? to.y : -to.y};
    if (std::max(inward.x, 0.0f) + std::max(inward.y, 0.0f) > dot(to, to)) return true;
  }
  return false;
}

void Walls::measure(const Tiles& strip, Vec2 a, Vec2 b, int scale) {
  const float band = kBands[scale - 1];
  const Vec2 along = b - a;
  const float inverse = 1 / (dot(along, along) + 1e-20f);
  const int side = kSide * scale;
  const auto clamped = [&](float coordinate, int low, int high) {
    return std::clamp(nearest(std::max(coordinate, 0.0f), scale), low * side, high * side);
  };
  Vec2* ways = ways_[scale - 1].data();
  const int top = clamped(std::max(a.y, b.y) + band + 1, strip.bottom, strip.top);
  for (int y = clamped(std::min(a.y, b.y) - band, strip.bottom, strip.top); y < top; ++y) {
    const auto x_at = [&](float offset, float level) {
      const float rise = place_of(0, y, scale).y + offset - a.y;
      return a.x + along.x * (along.y == 0 ? level : saturate(rise / along.y));
    };
    const float x0 = x_at(-band, 0), x1 = x_at(band, 1);
    const int right = clamped(std::max(x0, x1) + band + 1, strip.left, strip.right);
    for (int x = clamped(std::min(x0, x1) - band, strip.left, strip.right); x < right; ++x) {
      const Vec2 p = place_of(x, y, scale) - a;
      const Vec2 way = along * saturate(dot(p, along) * inverse) - p;
      const int node = y * width_ * scale + x;
      const bool known = ways[node] != Vec2{};
      if (!(dot(way, way) < (known ? dot(ways[node], ways[node]) : band * band))) continue;
      if (!known) near_[scale - 1].push_back(node);
      shores_[scale - 1].mark(x / kSide >> (scale - 1), strip.bottom);
      // A node right on the wall still needs a side.
      ways[node] = dot(way, way) > 1e-10f ? way : Vec2{1e-4f, 1e-4f};
    }
  }
}

void Walls::cut(const Tiles& strip, Vec2 a, Vec2 b, int axis) {
  // As written, this cuts the links along x.
  const Tiles part = axis == 0 ? strip : Tiles{strip.bottom, strip.left, strip.top, strip.right};
  if (axis == 1) a = {a.y, a.x}, b = {b.y, b.x};
  if (a.y > b.y) std::swap(a, b);
  const auto row = [&](float y) {
    return std::clamp(static_cast<int>(std::ceil(y)), part.bottom * kSide, part.top * kSide);
  };
  for (int y = row(a.y), top = row(b.y); y < top; ++y) {
    const float share = (static_cast<float>(y) - a.y) / (b.y - a.y);
    const auto x = static_cast<int>(std::floor(a.x + (b.x - a.x) * share));
    if (x < part.left * kSide || x >= part.right * kSide) continue;
    const int node = axis == 0 ? y * width_ + x : x * width_ + y;
    cuts_[axis].data()[node] = 1;
    parted_[axis].push_back(node);
    parted_[axis].push_back(node + (axis == 0 ? 1 : width_));
  }
}

int Walls::across(int node, int scale) const {
  const int width = width_ * scale;
  const Vec2 to = way(node, scale);
  const float beyond = 0.75f / static_cast<float>(scale);
  const Vec2 p = place_of(node % width, node / width, scale) + to * (1 + beyond / length(to));
  return nearest(p.y, scale) * width + nearest(p.x, scale);
}

bool Walls::hide(Vec2 p, Corners& corners, Vec2 own) const {
  float sum = 0;
  for (int i = 0; i < 4; ++i) {
    const Vec2 from = p - place_of(corners.x + i % 2, corners.y + i / 2, 1);
    // Round a curved wall, either test alone misses some.
    corners.weights[i] = (corners.weights[i] + 1e-3f) *
                         (is_behind(from, way(corners.nodes[i])) ? 1e-5f : 1) *
                         (is_behind(from * -1, own) ? 1e-5f : 1);
    sum += corners.weights[i];
  }
  for (const float inverse = 1 / sum; float& weight : corners.weights) weight *= inverse;
  return sum > 1e-4f;
}

void Walls::refine(const float* coarse, float* fine) {
  const int width = 2 * width_;
  wedged_.clear();
  for (const int node : near(2)) {
    const Vec2 p = place_of(node % width, node / width, 2);
    Corners corners(p, width_);
    const bool sees = hide(p, corners, way(node, 2));
    fine[node] = sees ? corners.of(coarse) : 0;
    if (!sees) wedged_.push_back(node);
  }
  // A wedge too narrow for a coarse node is filled from its mouth.
  for (int pass = 0; pass < kWedgePasses; ++pass) {
    for (const int node : wedged_) {
      for (int i = 0; i < 9; ++i) {
        const int x = i % 3 - 1, y = i / 3 - 1, other = node + y * width + x;
        const Vec2 step = Vec2{static_cast<float>(x), static_cast<float>(y)} * 0.5f;
        if (fine[other] > fine[node] && !is_behind(step, way(node, 2)) &&
            !is_behind(step * -1, way(other, 2))) {
          fine[node] = fine[other];
        }
      }
    }
    std::ranges::reverse(wedged_);
  }
}

void Walls::share(Shares& shares) const {
  vectorised([&shares, drops = shares.drops, width = width_] {
    VIRGA_INDEPENDENT
    for (std::size_t i = 0, count = drops.size(); i < count; ++i) {
      const Corners corners({drops[i].place.x, drops[i].place.y}, width);
      shares.first[i] = corners.nodes[0];
      for (int k = 0; k < 4; ++k) shares.weights[k][i] = corners.weights[k];
    }
  });
  const std::uint8_t* crossed = crossed_.data();
  for (std::size_t i = 0, count = shares.drops.size(); i < count; ++i) {
    if (crossed[shares.first[i]] == 0) continue;
    const std::array weights = seen_from(shares.drops[i].place).weights;
    for (int k = 0; k < 4; ++k) shares.weights[k][i] = weights[k];
  }
}

void Walls::blur(const Patch& patch, const float* from, float* to, int passes, float rate) {
  float* scratch = scratch_.reopen(patch);
  for (int pass = 0; pass < passes; ++pass) {
    blur_along(patch, pass == 0 ? from : to, scratch, 0, rate);
    blur_along(patch, scratch, to, 1, rate);
  }
}

void Walls::blur_along(const Patch& patch, const float* from, float* to, int axis,
                       float rate) const {
  const std::ptrdiff_t step = axis == 0 ? 1 : width_;
  const auto mixed = [rate](float own, float next, float last) {
    return own * (1 - 2 * rate) + (next + last) * rate;
  };
  each_node(patch, 1,
            [=](std::ptrdiff_t i) { to[i] = mixed(from[i], from[i + step], from[i - step]); });
  // The few that are beside a wall see themselves in it. Those beyond the patch stay 0.
  const float* cut = cuts(axis);
  for (const int i : parted_[axis]) {
    if (to[i] == 0) continue;
    to[i] =
        mixed(from[i], from[cut[i] == 0 ? i + step : i], from[cut[i - step] == 0 ? i - step : i]);
  }
}

}  // namespace virga::liquid::skin
