// Fills shapes and lists of points with particles.
#include <bit>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "liquid/particles/checks.hpp"
#include "liquid/particles/life.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

/// A place is taken by a particle this close to it.
constexpr double kTaken = 0.7 * kSpacing;

/// The places that one call has chosen, and what tells whether another is free.
class Places {
 public:
  /// `crowding` is the most points that will be offered, if they may lie on one another, or else 0.
  Places(State& state, SubstanceId substance, std::size_t crowding)
      : state_(state), substance_(substance), room_(room(state)) {
    settle_if_worthwhile(state);
    if (crowding > 1) table_.assign(std::bit_ceil(2 * std::min(crowding, room_) + 1), kFree);
  }

  /// Returns whether there is room for more.
  bool offer(Point p) {
    if (points_.size() == room_) return false;
    if (taken(p) || chosen_near(p) || !state_.solids.admits(p, substance_)) return true;
    if (!table_.empty()) {
      std::size_t slot = first_slot(std::floor(p.x), std::floor(p.y));
      while (table_[slot] != kFree) slot = next_slot(slot);
      table_[slot] = static_cast<std::uint32_t>(points_.size());
    }
    points_.push_back(p);
    return true;
  }

  [[nodiscard]] std::span<const Point> points() const { return points_; }

 private:
  static constexpr std::uint32_t kFree = ~0u;

  bool taken(Point p) {
    bool found = false;
    const auto note = [&found](const Ref&) { found = true; };
    // Many places are worth a sort, where each would search the same arrivals.
    if (++offers_ == 64 && !state_.swarm.arrivals.empty()) settle(state_);
    each_around(state_.swarm, p, kTaken, note);
    return found;
  }

  [[nodiscard]] bool chosen_near(Point p) const {
    if (table_.empty()) return false;
    for (double y = std::floor(p.y - kTaken); y <= p.y + kTaken; ++y) {
      for (double x = std::floor(p.x - kTaken); x <= p.x + kTaken; ++x) {
        for (std::size_t slot = first_slot(x, y); table_[slot] != kFree; slot = next_slot(slot)) {
          if (squared_distance(points_[table_[slot]], p) < kTaken * kTaken) return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] std::size_t first_slot(double x, double y) const {
    const auto word = [](double at) {
      return static_cast<std::uint64_t>(static_cast<std::int64_t>(at));
    };
    return static_cast<std::size_t>(scramble((word(y) << 32) + word(x)) & (table_.size() - 1));
  }
  [[nodiscard]] std::size_t next_slot(std::size_t slot) const {
    return (slot + 1) & (table_.size() - 1);
  }

  State& state_;
  SubstanceId substance_;
  std::size_t room_;
  std::size_t offers_ = 0;
  Array<Point> points_;
  Array<std::uint32_t> table_;  ///< The numbers of the points, hashed by their cells.
};

Status check_fill(const State& state, const FillDef& def) {
  return all_of({check(state, def.stuff), check_finite("velocity", def.velocity),
                 check_finite("spin", def.spin)});
}

Point center_of(std::span<const Point> points) {
  Point sum;
  for (const Point& p : points) sum = sum + (p - points[0]);
  return points[0] + sum * (1.0 / static_cast<double>(points.size()));
}

Made make(State& state, std::span<const Point> points, const FillDef& def) {
  if (points.empty()) return {};
  const Made made{ParticleId{state.roster.next_id}, static_cast<std::uint32_t>(points.size())};
  const Point center = center_of(points);
  const Point drift = state.scale.offset(def.velocity) * state.scale.step;
  const Twist motion{drift.x, drift.y, def.spin * kRadiansPerDegree * state.scale.step};
  Brood brood(state, def.stuff, made.count, state.ticks);
  for (const Point& p : points) brood.place(p, limited(motion.at(p - center)), p);
  trim(state.removals.gathered);
  settle_if_worthwhile(state);
  return made;
}

}  // namespace

Result<Made> Liquid::fill(const Shape& shape, const FillDef& def) {
  const MemoryScope memory(state_->def.allocator);
  if (const Status status = check_fill(*state_, def); !status) return status.error();
  const auto region = Region::of(shape, state_->scale);
  if (!region) return region.error();
  if (region->area() / kParticleArea > kMaxCount || region->fill_cost() > 4.0 * kMaxCount) {
    return Error{virga::join("'shape' is too large to fill: it has about ",
                             std::round(region->fill_cost()), " places, and the limit is ",
                             kMaxCount)};
  }
  // Only a chain can lay its points on one another.
  const auto crowding = region->thick() ? 0 : static_cast<std::size_t>(region->fill_cost()) + 2;
  Places places(*state_, def.stuff.substance, crowding);
  region->each_point([&places](Point p) { return places.offer(p); });
  return make(*state_, places.points(), def);
}

Result<Made> Liquid::add(std::span<const Vec2> points, const FillDef& def) {
  const MemoryScope memory(state_->def.allocator);
  if (const Status status = check_fill(*state_, def); !status) return status.error();
  if (points.size() > kMaxCount) {
    return Error{virga::join("'points' has ", points.size(), " points; the limit is ", kMaxCount)};
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (check_place(*state_, "points", points[i])) continue;
    return check_place(*state_, virga::join("points[", i, "]"), points[i]).error();
  }
  Places places(*state_, def.stuff.substance, points.size());
  for (const Vec2& point : points) {
    if (!places.offer(state_->scale.place(point))) break;
  }
  return make(*state_, places.points(), def);
}

}  // namespace virga::liquid
