#include "liquid/skin/skin.hpp"

#include "liquid/skin/loops.hpp"

#include "liquid/state.hpp"

namespace virga::liquid::skin {
namespace {

/// How fast the blurred density rises across a straight surface, for each cell.
constexpr float kRise = 0.31f;
/// A stamp is as much longer as its particle travels in this time.
constexpr float kStreakSeconds = 0.014f;
/// Beyond these densities there is no sign of a surface.
constexpr float kEmpty = 0.02f, kFull = 0.88f;

float depth_at(float level) { return (level - kSurface) * (1 / kRise); }

/// Whether a tile and the nodes round it are all empty or all full.
bool is_even(const float* first, std::ptrdiff_t width, float empty) {
  int wet = 0, dry = 0;
  VIRGA_INDEPENDENT
#pragma GCC unroll 1
  for (int x = 0; x < kSide; ++x) {
#pragma GCC unroll 10
    for (int y = -1; y <= kSide; ++y) {
      const float left = first[y * width + x - 1], right = first[y * width + x + 1];
      wet |= std::max(left, right) > empty ? 1 : 0;
      dry |= std::min(left, right) < kFull ? 1 : 0;
    }
  }
  return (wet & dry) == 0;
}

}  // namespace

Substances substances_in(const Liquid& liquid) {
  const std::span<const SubstanceId> kinds = liquid.particle_substances();
  Substances present;
  vectorised([&present, kinds] {
    Substances own;
    for (const SubstanceId id : kinds) own = own | id;
    present = own;
  });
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
  velocities_ = liquid.velocities();
  weight_ = squared(static_cast<float>(liquid.def().spacing / window.cell));
  phases_.assign(phases.begin(), phases.end());
  whole_.clear(window);
  sort(focus, chosen);
  whole_.mark(outer_);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) whole_.mark(drops_[phase]);
  whole_.close(1);
  Substances present;
  for (const Phase& phase : phases) present = present | phase.substances;
  walls_.find(liquid, whole_, present);

  // A node beside a wall gathers from more than a cell, or from less.
  float* room = room_.open(walls_.shore());
  for (const int node : walls_.near()) {
    const Vec2 way = walls_.way(node);
    const float share = dot(way, way) / (std::abs(way.x) + std::abs(way.y));
    if (share < 1) room[node] = share - 0.5f;
  }
  walls_.blur(walls_.shore(), room, room, 3, 0.25f);

  float* total = total_.open(whole_);
  deposit(outer_, total);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) deposit(drops_[phase], total);
  settle(whole_, total);
  pockets_.fill(whole_, walls_, total);
  if (phases.size() > 1) rank_phases();
}

// Gives each particle to the list of its phase.
void Skin::sort(const Tiles& focus, std::span<const std::uint32_t> chosen) {
  drops_.resize(std::max(drops_.size(), phases_.size()));
  std::array<Array<Drop>*, kMaxSubstances> lists{};
  for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
    drops_[phase].clear();
    for (std::size_t i = 0; i < kMaxSubstances; ++i) {
      if (phases_[phase].substances.has(static_cast<SubstanceId>(i))) lists[i] = &drops_[phase];
    }
  }
  outer_.clear();
  const std::span<const Vec2> places = liquid_->shown_positions();
  const std::span<const SubstanceId> kinds = liquid_->particle_substances();
  const Window& window = whole_.window();
  const Tiles open = window.all().grown(-Window::kGuard), inner = focus.within(open);
  // Counting from a corner that is itself a float keeps places exact far from the world's origin.
  const Vec2 corner = narrow(window.origin() * window.cell);
  const Vec2 rest = narrow(wide(corner) * (1 / window.cell) - window.origin());
  const auto inverse = static_cast<float>(1 / window.cell);
  for (std::size_t i = 0, count = chosen.empty() ? places.size() : chosen.size(); i < count; ++i) {
    const auto index = chosen.empty() ? static_cast<std::uint32_t>(i) : chosen[i];
    const Vec2 place = (places[index] - corner) * inverse + rest;
    const bool focused = inner.holds(place);
    if (!focused && !open.holds(place)) continue;
    Drop& drop = (focused ? *lists[static_cast<int>(kinds[index])] : outer_).emplace_back();
    drop.place = place;
    drop.index = index;
  }
}

void Skin::cover(Patch& patch, std::span<const Drop> drops) const {
  patch.clear(whole_.window());
  patch.mark(drops);
  patch.close(1);
}

void Skin::deposit(std::span<const Drop> drops, float* density) const {
  const std::array steps = Corners({}, walls_.width()).nodes;
  walls_.each_batch(drops, [=](const Shares& shares) {
    for (std::size_t i = 0; i < shares.drops.size(); ++i) {
      float* first = density + shares.first[i];
      for (int k = 0; k < 4; ++k) first[steps[k]] += shares.weights[k][i];
    }
  });
}

void Skin::settle(const Patch& patch, float* density) {
  walls_.blur(patch, density, density, 3, 0.25f);
  const float* room = room_.data();
  each_node(patch, 1,
            [=, weight = weight_](std::ptrdiff_t i) { density[i] *= weight / (1 + room[i]); });
}

void Skin::rank_phases() {
  float *first = first_.open(whole_), *second = second_.open(whole_);
  int* leader = leader_.open(whole_);
  for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
    cover(patch_, drops_[phase]);
    float* own = density_.open(patch_);
    deposit(drops_[phase], own);
    settle(patch_, own);
    each_node(patch_, 1, [=](std::ptrdiff_t i) {
      second[i] = std::max(second[i], std::min(first[i], own[i]));
      leader[i] = own[i] > first[i] ? static_cast<int>(phase) : leader[i];
      first[i] = std::max(first[i], own[i]);
    });
  }
}

void Skin::select(std::size_t phase, float overlap) {
  phase_ = phase;
  overlap_ = overlap;
  const bool alone = phases_.size() == 1;
  if (alone && outer_.empty()) {
    patch_ = whole_;
  } else {
    cover(patch_, drops_[phase]);
  }
  float* bulk = bulk_.reopen(patch_);
  const float* total = total_.data();
  if (alone) return each_node(patch_, 1, [=](std::ptrdiff_t i) { bulk[i] = total[i]; });

  float* own = density_.open(patch_);
  deposit(drops_[phase], own);
  settle(patch_, own);
  // Where phases meet, each has what it has the most of.
  const float tie = kSurface + 0.5f * overlap * kRise;
  const float *first = first_.data(), *second = second_.data();
  const int* leader = leader_.data();
  each_node(patch_, 1, [=](std::ptrdiff_t i) {
    const float best = first[i], next = second[i];
    const float rival = leader[i] == static_cast<int>(phase) ? next : best;
    const float most = std::min(total[i], 3 * own[i]);
    bulk[i] = std::min(std::max(tie + 0.5f * (own[i] - rival), 0.0f), most);
  });
}

void Skin::shape() {
  find_stamps();
  find_rim();
  if (phases_[phase_].runs) leveller_.flatten(rim_, liquid_->def().gravity, total(), bulk_.data());
  refine();
  blend_stamps();
  clip();
}

void Skin::find_stamps() {
  const float* own = density();
  const Window& window = patch_.window();
  const float streak = phases_[phase_].runs ? static_cast<float>(kStreakSeconds / window.cell) : 0;
  stamps_.clear();
  for (const int width = window.width(); const auto [place, index] : drops()) {
    if (own[nearest(place.y, 1) * width + nearest(place.x, 1)] > kFull) continue;
    const auto stamp = Stamp::of(place, velocities_[index] * streak, weight_, own, walls_);
    if (stamp) stamps_.push_back(*stamp);
  }
}

void Skin::find_rim() {
  rim_.clear(patch_.window());
  for (const Stamp& stamp : stamps_) {
    const Vec2 low = stamp.center - stamp.reach, high = stamp.center + stamp.reach;
    for (int y = nearest(low.y, 1) / kSide; y <= nearest(high.y, 1) / kSide; ++y) {
      for (int x = nearest(low.x, 1) / kSide; x <= nearest(high.x, 1) / kSide; ++x) rim_.mark(x, y);
    }
  }
  // Spray that is too fine for an outline is still shaded by its slope.
  vectorised([this, empty = weight_ < 1 ? kEmpty : kSurface - kRise] {
    const int width = patch_.window().width();
    for (const Tiles& strip : patch_.strips()) {
      for (int x = strip.left, y = strip.bottom; x < strip.right; ++x) {
        const int first = (y * width + x) * kSide;
        if (walls_.shore(2).marked(x, y) || !is_even(&bulk_[first], width, empty)) rim_.mark(x, y);
      }
    }
  });
  rim_.close(0);
}

void Skin::refine() {
  float* level = level_.reopen(rim_, 2);
  const float* bulk = bulk_.data();
  const std::ptrdiff_t width = patch_.window().width();
  vectorised([=, strips = rim_.strips()] {
    for (const Tiles& strip : strips) {
      each_row(strip, 2, [=](int left, int y, int count) {
        float* to = level + 2 * width * y + left;
        const float* row = bulk + y / 2 * width + left / 2;
        const float* other = y % 2 == 0 ? row - width : row + width;
        VIRGA_INDEPENDENT
        for (std::ptrdiff_t x = 0, end = in_tiles(count / 2); x < end; ++x) {
          const auto mixed = [&](std::ptrdiff_t at) { return 3 * row[at] + other[at]; };
          to[2 * x] = (3 * mixed(x) + mixed(x - 1)) * (1.0f / 16);
          to[2 * x + 1] = (3 * mixed(x) + mixed(x + 1)) * (1.0f / 16);
        }
      });
    }
  });
  walls_.refine(bulk, level);
}

void Skin::blend_stamps() {
  // The stamps are summed in the plane that ends up as `inside`.
  float *level = level_.data(), *inside = inside_.open(rim_, 2);
  for (const Stamp& stamp : stamps_) stamp.add_to(inside, walls_);
  each_node(rim_, 2, [=](std::ptrdiff_t i) {
    // Stamps that pile up are pressed down, so that a stream is round in section.
    const float thin = inside[i], excess = std::max(thin - kSurface, 0.0f);
    const float stamped = std::min(thin, kSurface) + excess / (1 + 1.6f * excess);
    // A maximum that is rounded off, and adds nothing where there is no stamp.
    const float near = std::max(std::min(stamped, 0.2f) - std::abs(level[i] - stamped), 0.0f);
    level[i] = std::max(level[i], stamped) + near * near * 1.25f;
    inside[i] = depth_at(level[i]);
  });
}

void Skin::clip() {
  float *level = level_.data(), *inside = inside_.data();
  changes_.clear();
  for (const int node : walls_.near(2)) {
    const float own = level[node], other = level[walls_.across(node, 2)];
    if (own == 0 && other < kEmpty) continue;
    // The liquid of each side ends at the wall, unless the other side goes on with it.
    const float gap = length(walls_.way(node, 2)), here = depth_at(own), there = depth_at(other);
    inside[node] = std::max(
        {std::min(here, overlap_ + gap), std::min(there, overlap_ - gap), std::min(here, there)});
    if (other > own) changes_.emplace_back(node, other + (own - other) * ease(0.05f, 0.3f, own));
  }
  for (const auto& [node, continued] : changes_) level[node] = continued;
}

Point shift_of(const Liquid& liquid) { return liquid.state().scale.shifted(); }

}  // namespace virga::liquid::skin
