#include "liquid/blobs/barriers.hpp"

namespace virga::liquid {
namespace {

/// How far from a fence a particle is put back, in cells.
constexpr double kStandOff = 0.25;
/// A path that ends closer to a fence than this counts as crossing it.
constexpr double kGap = 0.02;
/// Fences are longer at each end by this part, so that none slips between two.
constexpr double kOverlap = 0.1;
constexpr int kMostTries = 5;
/// How near a fence liquid is calmed, and the part of its false speed that it loses in a step.
constexpr double kCalmReach = 1.5, kCalming = 0.4;

/// Where `p` lies along and beside a fence, in the fence's lengths.
Point local_to(Point a, Point b, Point p) {
  return unrotate(b - a, p - a) * (1 / (dot(b - a, b - a) + 1e-12));
}

/// Changes a particle's speed relative to a bead along `way`, by equal and opposite impulses.
void trade(const Scene& scene, std::uint32_t mote, std::uint32_t bead, Point way, double change) {
  const Anchor anchor = scene.anchor(bead);
  const double give = scene.inverse_mass(scene.state.swarm.tags[mote].substance());
  const Point impulse = way * (change / (give + scene.contacts.give(anchor, way)));
  scene.contacts.apply(anchor, impulse * -1);
  set_velocity(velocity_of(scene.moved[mote]) + impulse * give, scene.moved[mote]);
}

}  // namespace

Bounds Barriers::Fence::swept() const {
  Bounds bounds;
  for (const Point p : {a, b, next_a, next_b}) bounds.include(p);
  return bounds.grown(kCalmReach / 2);
}

void Barriers::list_fences(const Scene& scene) {
  fences_.clear();
  tiles_.clear();
  const Herd& herd = scene.herd;
  for (const std::uint32_t number : scene.awake) {
    const Blob& blob = herd.blobs[number];
    if (!scene.substance(blob.substance).barrier) continue;
    const std::size_t before = tiles_.size();
    scene.wet_tiles(herd.bounds[number].grown(kTile), tiles_);
    if (tiles_.size() == before) continue;
    const std::uint32_t first = herd.firsts[number];
    for (const auto [a, b] : blob.skin.bonds) {
      fences_.push_back({first + a, herd.beads[first + a].place, herd.beads[first + b].place,
                         blob.place(a), blob.place(b)});
    }
  }
  sort_distinct(tiles_);
}

void Barriers::index_fences() {
  Bounds all;
  double widest = 0;
  for (const Fence& fence : fences_) {
    const Bounds box = fence.swept();
    all.include(box);
    widest = std::max({widest, box.max.x - box.min.x, box.max.y - box.min.y});
  }
  grid_.reset(all, std::max(widest / 3, 1.0), 4 * fences_.size(), 0);
  entries_.clear();
  for (std::uint32_t fence = 0; fence < fences_.size(); ++fence) {
    grid_.each_square(fences_[fence].swept(), [&](std::uint32_t square) {
      grid_.append(square);
      entries_.push_back(fence);
    });
  }
}

void Barriers::find_near(const Bounds& path) {
  near_.clear();
  grid_.each_square(path, [&](std::uint32_t square) {
    grid_.each_in(square, [&](std::uint32_t entry) { near_.push_back(entries_[entry]); });
  });
}

std::optional<Barriers::Crossing> Barriers::first_crossing(Point start, Point end) const {
  std::optional<Crossing> first;
  for (const std::uint32_t number : near_) {
    const Fence& fence = fences_[number];
    const double was = cross(fence.b - fence.a, start - fence.a);
    const double side = was < 0 ? -1 : 1;
    const double is = cross(fence.next_b - fence.next_a, end - fence.next_a);
    if (is * side >= std::min(kGap * kSpacing, 0.99 * was * side)) continue;
    const double time = std::min(was * side / (std::abs(was - is) + 1e-20), 1.0);
    const auto then = [time](Point from, Point to) { return from + (to - from) * time; };
    const double along =
        local_to(then(fence.a, fence.next_a), then(fence.b, fence.next_b), then(start, end)).x;
    if (along < -kOverlap || along > 1 + kOverlap || (first && first->time <= time)) continue;
    first = {&fence, time, along, left_of(direction_of(fence.next_b - fence.next_a)) * side};
  }
  return first;
}

void Barriers::hold_back(const Scene& scene, std::uint32_t mote, Point origin) {
  const Mote& from = scene.state.swarm.motes[mote];
  const Point start = origin + place_of(from);
  Point end = origin + place_of(scene.moved[mote]);
  std::optional<Crossing> first;
  for (int tries = 0;; ++tries) {
    Bounds path{start, start};
    path.include(end);
    find_near(path);
    const std::optional<Crossing> crossing = first_crossing(start, end);
    if (!crossing) break;
    if (!first) first = crossing;
    if (tries == kMostTries) {
      // Cornered, it keeps its place beside the fence that it met first.
      const Fence& it = *first->fence;
      end = it.next_a + rotate(it.next_b - it.next_a, local_to(it.a, it.b, start));
      break;
    }
    const Fence& fence = *crossing->fence;
    const double along = std::clamp(crossing->along, 0.0, 1.0);
    const Point met = fence.next_a + (fence.next_b - fence.next_a) * along;
    end = origin + wide_limited(met - start) + place_of(from) +
          crossing->normal * (kStandOff / (1 + tries));
    const Point relative =
        scene.contacts.velocity(scene.anchor(fence.bead)) - velocity_of(scene.moved[mote]);
    trade(scene, mote, fence.bead, crossing->normal,
          std::max(dot(relative, crossing->normal), 0.0));
  }
  if (first) send(from, end - origin, scene.moved[mote]);
}

// The grid cannot see a wall this thin, and keeps speeding up the liquid beside it, which has
// nowhere to go. That speed is handed to the barrier.
void Barriers::calm(const Scene& scene, std::uint32_t mote, Point origin) const {
  const Point from = place_of(scene.state.swarm.motes[mote]), start = origin + from;
  const Fence* nearest = nullptr;
  double least = kCalmReach * kCalmReach;
  for (const std::uint32_t number : near_) {
    const double squared = squared_distance(fences_[number].a, start);
    if (squared < least) nearest = &fences_[number];
    least = std::min(least, squared);
  }
  if (nearest == nullptr) return;
  // Relative to the barrier as it now moves, or many particles would overdrive a light one. Only
  // speed that they have is taken, so that none is given energy.
  const Point speed =
      velocity_of(scene.moved[mote]) - scene.contacts.velocity(scene.anchor(nearest->bead));
  const Point path = place_of(scene.moved[mote]) - from - (nearest->next_a - nearest->a);
  const Point way = direction_of(speed - path);
  const double excess = std::clamp(dot(speed, way), 0.0, length(speed - path));
  trade(scene, mote, nearest->bead, way, -kCalming * excess);
}

void Barriers::run(const Scene& scene) {
  list_fences(scene);
  if (fences_.empty()) return;
  index_fences();
  scene.each_drop(tiles_, [&](std::uint32_t mote, Point origin) {
    hold_back(scene, mote, origin);
    calm(scene, mote, origin);
  });
}

}  // namespace virga::liquid
