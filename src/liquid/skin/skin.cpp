#include "liquid/skin/skin.hpp"

namespace virga::liquid::skin {
namespace {

/// Of the density's blur, in cells squared, with that of the bilinear weights.
constexpr float kVariance = 1.67f;
/// How fast the density then rises across a straight surface, for each cell.
constexpr float kRise = 0.31f;
/// A stamp's radius in cells, and its height: a lone particle keeps its area.
constexpr float kStampRadius = 1.2f, kStampHeight = 0.84f;
/// A stamp is as much longer as its particle travels in this time, up to a limit.
constexpr float kStreakSeconds = 0.014f, kLongestStreak = 4;

float squared(float x) { return x * x; }

}  // namespace

Substances substances_in(const Liquid& liquid) {
  Substances present;
  for (const SubstanceId id : liquid.particle_substances()) present = present | id;
  return present;
}

Bounds extent_of(std::span<const Vec2> places) {
  Vec2 low{Box::kFar, Box::kFar}, high{-Box::kFar, -Box::kFar};
  for (const Vec2 p : places) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  return {wide(low), wide(high)};
}

void Skin::lay(const Liquid& liquid, const Window& window, const Tiles& focus,
               std::span<const Phase> phases, std::span<const std::uint32_t> chosen) {
  liquid_ = &liquid;
  weight_ = squared(static_cast<float>(liquid.def().spacing / window.cell));
  phases_.assign(phases.begin(), phases.end());
  drops_.resize(std::max(drops_.size(), phases.size()));
  std::array<std::vector<Drop>*, kMaxSubstances> lists{};
  Substances present;
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    drops_[phase].clear();
    present = present | phases[phase].substances;
    for (std::size_t i = 0; i < kMaxSubstances; ++i) {
      if (phases[phase].substances.has(static_cast<SubstanceId>(i))) lists[i] = &drops_[phase];
    }
  }
  outer_.clear();
  whole_.clear(window);
  const std::span<const Vec2> places = liquid.shown_positions();
  const std::span<const SubstanceId> kinds = liquid.particle_substances();
  const Tiles open = window.all().grown(-Window::kGuard);
  const Point origin = window.origin();
  const double inverse = 1 / window.cell;
  for (std::size_t i = 0, count = chosen.empty() ? places.size() : chosen.size(); i < count; ++i) {
    const auto index = chosen.empty() ? static_cast<std::uint32_t>(i) : chosen[i];
    const Vec2 place = narrow(wide(places[index]) * inverse - origin);
    if (!open.holds(place)) continue;
    whole_.mark(place);
    Drop& drop =
        (focus.holds(place) ? *lists[static_cast<int>(kinds[index])] : outer_).emplace_back();
    drop.place = place;
    drop.index = index;
  }
  whole_.close();
  walls_.find(liquid, whole_, present);

  // A node beside a wall gathers from more than a cell, or from less.
  float* room = room_.open(whole_);
  for (const int node : walls_.near()) {
    const Vec2 way = walls_.way(node);
    const float share = dot(way, way) / (std::abs(way.x) + std::abs(way.y));
    if (share < 1) room[node] = share - 0.5f;
  }
  if (!walls_.near().empty()) walls_.blur(whole_, room, 3, 0.25f);

  float* total = total_.open(whole_);
  deposit(outer_, total);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) deposit(drops_[phase], total);
  settle(whole_, total);
  if (phases.size() > 1) rank_phases();
}

void Skin::cover(Patch& patch, std::span<const Drop> drops) const {
  patch.clear(whole_.window());
  for (const Drop& drop : drops) patch.mark(drop.place);
  patch.close();
}

void Skin::deposit(std::span<const Drop> drops, float* density) const {
  for (const Drop& drop : drops) {
    const Corners corners = walls_.seen_from(drop.place);
    for (int i = 0; i < 4; ++i) density[corners.nodes[i]] += corners.weights[i];
  }
}

void Skin::settle(const Patch& patch, float* density) {
  walls_.blur(patch, density, 3, 0.25f);
  const float* room = room_.data();
  const float weight = weight_;
  for (const auto [begin, end] : patch.runs()) {
    for (int i = begin; i < end; ++i) density[i] *= weight / (1 + room[i]);
  }
}

void Skin::rank_phases() {
  float *first = first_.open(whole_), *second = second_.open(whole_);
  std::uint8_t* leader = leader_.open(whole_);
  for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
    cover(patch_, drops_[phase]);
    float* own = density_.open(patch_);
    deposit(drops_[phase], own);
    settle(patch_, own);
    for (const auto [begin, end] : patch_.runs()) {
      for (int i = begin; i < end; ++i) {
        if (own[i] > first[i]) leader[i] = static_cast<std::uint8_t>(phase);
        second[i] = std::max(second[i], std::min(first[i], own[i]));
        first[i] = std::max(first[i], own[i]);
      }
    }
  }
}

void Skin::shape(std::size_t phase, float overlap) {
  const std::span<const Drop> drops = drops_[phase];
  cover(patch_, drops);
  float *own = density_.open(patch_), *bulk = bulk_.open(patch_);
  const float* total = total_.data();
  if (phases_.size() == 1) {
    for (const auto [begin, end] : patch_.runs()) {
      std::copy(total + begin, total + end, own + begin);
      std::copy(total + begin, total + end, bulk + begin);
    }
  } else {
    deposit(drops, own);
    settle(patch_, own);
    // Where phases meet, each has what it has the most of.
    const float tie = kSurface + 0.5f * overlap * kRise;
    for (const auto [begin, end] : patch_.runs()) {
      for (int i = begin; i < end; ++i) {
        const float rival = leader_[i] == phase ? second_[i] : first_[i];
        bulk[i] = std::clamp(tie + 0.5f * (own[i] - rival), 0.0f, std::min(total[i], 3 * own[i]));
      }
    }
  }
  if (phases_[phase].runs) flatten(bulk);
  refine(bulk);

  float* thin = inside_.open(patch_, 2);
  const std::span<const Vec2> velocities = liquid_->velocities();
  const int width = patch_.window().width();
  const auto streak = static_cast<float>(kStreakSeconds / patch_.window().cell);
  for (const Drop& drop : drops) {
    if (own[nearest(drop.place.y, 1) * width + nearest(drop.place.x, 1)] > 0.88f) continue;
    stamp(drop, velocities[drop.index] * (phases_[phase].runs ? streak : 0), thin);
  }
  float* level = level_.data();
  for (const auto [begin, end] : patch_.runs(2)) {
    for (int i = begin; i < end; ++i) {
      // Stamps that pile up are pressed down, so that a stream is round in section.
      const float excess = std::max(thin[i] - kSurface, 0.0f);
      const float stamped = std::min(thin[i], kSurface) + excess / (1 + 1.6f * excess);
      // A maximum that is rounded off, and adds nothing where there is no stamp.
      const float near = std::max(std::min(stamped, 0.2f) - std::abs(level[i] - stamped), 0.0f);
      level[i] = std::max(level[i], stamped) + near * near * 1.25f;
    }
  }
  clip(overlap);
}

// Averages along surfaces that face up, leaving out what differs by more than particles' jostling.
void Skin::flatten(float* bulk) {
  const Vec2 gravity = liquid_->def().gravity;
  if (gravity == Vec2{}) return;
  const Vec2 down = gravity * (1 / length(gravity));
  const int width = patch_.window().width();
  changes_.clear();
  for (const auto [begin, end] : patch_.runs()) {
    for (int i = begin; i < end; ++i) {
      const float own = bulk[i];
      if (own < 0.1f || own > 0.88f) continue;
      const auto slope = [&](int step, int side) {
        const auto rise = [&](int at) { return bulk[at + step] - bulk[at - step]; };
        return rise(i - 2 * side) + rise(i - side) + rise(i) + rise(i + side) + rise(i + 2 * side);
      };
      const Vec2 rise{slope(1, width), slope(width, 1)};
      const Vec2 inward = rise * (1 / (length(rise) + 1e-3f));
      const float facing = dot(inward, down);
      const float strength =
          ease(0.3f, 0.8f, facing) * ease(0.88f, 0.8f, own) * ease(0.1f, 0.18f, own);
      if (strength == 0) continue;
      const Vec2 normal = inward + (down - inward) * ease(0.94f, 0.985f, facing);
      const Vec2 place = place_of(i % width, i / width, 1), along{normal.y, -normal.x};
      float sum = 0, weights = 1;
      for (const float reach : {1.5f, 3.0f, 4.5f, 6.0f, 7.5f, 9.0f}) {
        const float a = Corners(place + along * reach, width).of(bulk) - own;
        const float b = Corners(place - along * reach, width).of(bulk) - own;
        const float weight =
            ease(0.34f, 0.18f, std::max(std::abs(a), std::abs(b))) * (1 - squared(reach / 10.5f));
        if (weight == 0) break;
        sum += weight * (a + b);
        weights += 2 * weight;
      }
      changes_.emplace_back(i, strength * sum / weights);
    }
  }
  for (const auto& [node, change] : changes_) bulk[node] += change;
}

void Skin::refine(const float* bulk) {
  float* level = level_.open(patch_, 2);
  const int width = patch_.window().width();
  for (const auto [begin, end] : patch_.runs()) {
    for (const int half : {0, 1}) {
      const int first = (2 * (begin / width) + half) * 2 * width + 2 * (begin % width);
      float* __restrict to = level + first;
      const float* __restrict row = bulk + begin;
      const float* __restrict other = half == 0 ? row - width : row + width;
      for (std::ptrdiff_t x = 0; x < end - begin; ++x) {
        const auto mixed = [&](std::ptrdiff_t at) { return 3 * row[at] + other[at]; };
        to[2 * x] = (3 * mixed(x) + mixed(x - 1)) * (1.0f / 16);
        to[2 * x + 1] = (3 * mixed(x) + mixed(x + 1)) * (1.0f / 16);
      }
    }
  }
  for (const int node : walls_.near(2)) {
    if (level[node] == 0) continue;
    level[node] = walls_.seen_from(place_of(node % (2 * width), node / (2 * width), 2)).of(bulk);
  }
}

void Skin::stamp(const Drop& drop, Vec2 velocity, float* thin) const {
  const int width = patch_.window().width();
  const float* own = density_.data();
  const Corners corners = walls_.seen_from(drop.place);
  const float density = corners.of(own);
  if (density > 0.78f) return;
  Vec2 rise;
  for (int k = 0; k < 4; ++k) {
    const int i = corners.nodes[k];
    const auto along = [&](int axis, int step) {
      const float* cuts = walls_.cuts(axis);
      return (own[i + step] - own[i]) * (1 - cuts[i]) +
             (own[i] - own[i - step]) * (1 - cuts[i - step]);
    };
    rise = rise + Vec2{along(0, 1), along(1, width)} * (0.5f * corners.weights[k]);
  }
  // On the side of something thick, the bulk speaks for it.
  const float height = kStampHeight * ease(0.78f, 0.6f, density) *
                       ease(0.24f, 0.15f, length(rise)) * (weight_ < 1 ? 1.2f * weight_ : 1);
  if (height < 0.01f) return;
  const Vec2 shift = rise * (0.9f * kVariance / (density + 0.02f));
  const Vec2 center = drop.place + shift * (1 / std::max(length(shift), 1.0f));

  // Only what has company is drawn out far: that is what joins a stream.
  const float speed = length(velocity);
  const float company = 0.2f + 0.8f * ease(0.09f, 0.11f, density);
  const float stretch = 1 + company * std::min(speed, kLongestStreak - 1);
  const Vec2 axis = speed > 1e-6f ? velocity * (1 / speed) : Vec2{1, 0};
  const float half_length = kStampRadius * stretch;
  const float half_width = kStampRadius * (1 - 0.08f * (stretch - 1));
  const float peak = height / (1 + 0.11f * (stretch - 1));
  const Vec2 u = axis * (1 / half_length), v = Vec2{-axis.y, axis.x} * (1 / half_width);
  const Vec2 reach{length(Vec2{axis.x * half_length, axis.y * half_width}),
                   length(Vec2{axis.y * half_length, axis.x * half_width})};
  // It ends at the nearest wall.
  const auto chief = std::ranges::max_element(corners.weights) - corners.weights.begin();
  const Vec2 way = walls_.way(corners.nodes[chief]);
  const Vec2 wall = place_of(corners.x + chief % 2, corners.y + chief / 2, 1) + way;
  const int left = nearest(center.x - reach.x, 2), right = nearest(center.x + reach.x, 2);
  for (int y = nearest(center.y - reach.y, 2); y <= nearest(center.y + reach.y, 2); ++y) {
    for (int x = left; x <= right; ++x) {
      const Vec2 at = place_of(x, y, 2), p = at - center;
      const float rest = std::max(1 - squared(dot(p, u)) - squared(dot(p, v)), 0.0f);
      thin[y * 2 * width + x] += dot(at - wall, way) > 0 ? 0 : peak * rest * rest;
    }
  }
}

void Skin::clip(float overlap) {
  float *level = level_.data(), *inside = inside_.data();
  const auto depth = [](float at) { return (at - kSurface) * (1 / kRise); };
  for (const auto [begin, end] : patch_.runs(2)) {
    for (int i = begin; i < end; ++i) inside[i] = depth(level[i]);
  }
  changes_.clear();
  for (const int node : walls_.near(2)) {
    const float own = level[node], other = level[walls_.across(node, 2)];
    if (own == 0 && other < 0.02f) continue;
    // The liquid of each side ends at the wall, unless the other side goes on with it.
    const float gap = length(walls_.way(node, 2)), here = depth(own), there = depth(other);
    inside[node] = std::max(
        {std::min(here, overlap + gap), std::min(there, overlap - gap), std::min(here, there)});
    if (other > own) changes_.emplace_back(node, other + (own - other) * ease(0.05f, 0.3f, own));
  }
  for (const auto& [node, continued] : changes_) level[node] = continued;
}

}  // namespace virga::liquid::skin
