#include "liquid/flow/slide.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "liquid/flow/segment.hpp"

namespace virga::liquid {
namespace {

/// A path that ends closer to an edge than this counts as crossing it, so that rounding in the next
/// step cannot put the particle on the other side.
constexpr float kGap = 0.02f;
/// Edges are this much longer at each end, so that none slips between two.
constexpr float kOverlap = 0.002f;
/// A particle ends up off the wall by this part of the depth that it would have reached, or a fast
/// front would pile up on one line.
constexpr float kRebound = 0.25f;
constexpr float kMostRebound = 2;
constexpr int kMostTries = 10;

class Slider {
 public:
  Slider(const Step& step, const Tile& tile, std::uint32_t mote, const Mote& moved,
         Sweeper& sweeper)
      : step_(step),
        tile_(tile),
        mote_(mote),
        sweeper_(sweeper),
        substance_(step.swarm.tags[mote].substance()),
        start_{step.swarm.motes[mote].x, step.swarm.motes[mote].y},
        end_{moved.x, moved.y},
        velocity_{moved.vx, moved.vy} {}

  Mote run() {
    const Vec2 end = end_;
    const Vec2 velocity = velocity_;
    const std::size_t hits = sweeper_.hits.size();
    // Few slides go much beyond their paths. One that does is made again, among all the walls.
    for (const float reach :
         {std::min(length(end - start_) + 3 * kClearance, sweeper_.reach), sweeper_.reach}) {
      find_near(start_, reach, substance_, sweeper_);
      if (resolve() && dot(end_ - start_, end_ - start_) <= reach * reach) {
        return {end_.x, end_.y, velocity_.x, velocity_.y};
      }
      end_ = end;
      velocity_ = velocity;
      sweeper_.hits.resize(hits);
    }
    give_up();
    return {end_.x, end_.y, velocity_.x, velocity_.y};
  }

 private:
  struct Crossing {
    const Wall* wall = nullptr;
    Vec2 normal{};  ///< Towards the particle's side.
    float depth = 0;
    float time = 2;
  };

  [[nodiscard]] Crossing first_crossing(Vec2 end) const {
    Crossing first;
    for (const Wall* wall : sweeper_.near) {
      const Vec2 start = wall->carry(start_);
      Vec2 normal = wall->normal();
      float before = dot(start - wall->edge.a, normal);
      if (before < 0) {
        // From behind, a thick edge is the far side of its solid.
        if (wall->edge.thick && before < -kOverlap) continue;
        if (!wall->edge.thick) normal = normal * -1;
        before = std::abs(before);
      }
      const float after = dot(end - wall->edge.a, normal);
      if (after >= std::min(kGap, 0.99f * before)) continue;
      const float time = std::min(before / (before - after), 1.0f);
      const float along = dot(start + (end - start) * time - wall->edge.a, wall->along);
      if (along < -kOverlap || along > wall->length + kOverlap || time >= first.time) continue;
      first = {wall, normal, -after, time};
    }
    return first;
  }

  bool resolve() {
    bool cleared = false;
    // In a narrow place, each try asks for less room.
    float room = 1;
    for (int tries = 0; tries < kMostTries; ++tries) {
      if (const Crossing crossing = first_crossing(end_); crossing.wall != nullptr) {
        const float off = kClearance + std::min(kRebound * crossing.depth, kMostRebound);
        stop(*crossing.wall, crossing.normal, crossing.depth + std::max(off * room, 2 * kGap));
        if (tries > 0) room *= 0.4f;
      } else if (std::exchange(cleared, true) || !clear()) {
        return true;
      }
    }
    return false;
  }

  /// Pushes the particle off the edges that are too close. Returns whether any was.
  bool clear() {
    bool pushed = false;
    for (const Wall* wall : sweeper_.near) {
      const Vec2 away = end_ - nearest_on(wall->edge.a, wall->edge.b, end_);
      const float squared = dot(away, away);
      if (squared >= kClearance * kClearance || squared == 0) continue;
      if (wall->edge.thick && dot(away, wall->normal()) < 0) continue;
      const float distance = std::sqrt(squared);
      // Some of the way is left, or particles in a corner would end in the very same place.
      stop(*wall, away * (1 / distance), 0.9f * (kClearance - distance));
      pushed = true;
    }
    return pushed;
  }

  void stop(const Wall& wall, Vec2 normal, float distance) {
    const auto substance = static_cast<std::size_t>(substance_);
    const float friction = step_.materials.friction[substance];
    const float stick = step_.materials.stick[substance];
    const Vec2 tangent{-normal.y, normal.x};
    // What of a slip along the wall is left, after a push off it.
    const auto rub = [&](float slip, float push) {
      const float kept = std::max(std::abs(slip) * (1 - stick) - friction * push, 0.0f);
      return tangent * (std::copysign(kept, slip) - slip);
    };
    end_ = end_ + normal * distance;
    const Vec2 relative = velocity_ - wall.velocity_at(end_);
    const float speed = std::max(-dot(relative, normal), 0.0f);
    Vec2 change = normal * speed;
    if (friction > 0 || stick > 0) {
      end_ = end_ + rub(dot(end_ - wall.carry(start_), tangent), distance);
      change = change + rub(dot(relative, tangent), speed);
    }
    velocity_ = velocity_ + change;
    if (change == Vec2{} || !(wall.edge.report || step_.solids.bodies[wall.edge.body].dynamic())) {
      return;
    }
    const Point point = tile_.key.origin() + wide(nearest_on(wall.edge.a, wall.edge.b, end_));
    sweeper_.hits.push_back({Hit::Kind::Touched, wall.edge.report, mote_, wall.edge.body,
                             wall.edge.solid, point, normal, speed, change});
  }

  /// Squeezed between walls, the particle stays where it was or rides on one of them.
  void give_up() {
    std::uint32_t tried = 0;
    for (const Wall* wall : sweeper_.near) {
      // All the walls of a body give the same ride.
      if (std::exchange(tried, wall->edge.body) == wall->edge.body) continue;
      end_ = wall->carry(start_);
      velocity_ = wall->velocity_at(end_);
      if (wall->moves && length(end_ - start_) <= sweeper_.reach &&
          first_crossing(end_).wall == nullptr) {
        return;
      }
    }
    end_ = start_;
    velocity_ = {};
    const Crossing crossing = first_crossing(end_);
    if (crossing.wall == nullptr || crossing.depth < 0) return;
    const Hit::Kind kind = crossing.wall->edge.thick ? Hit::Kind::Buried : Hit::Kind::Crushed;
    sweeper_.hits.push_back(
        {.kind = kind, .mote = mote_, .point = tile_.key.origin() + wide(end_)});
  }

  const Step& step_;
  const Tile& tile_;
  std::uint32_t mote_;
  Sweeper& sweeper_;
  SubstanceId substance_;
  Vec2 start_, end_, velocity_;
};

}  // namespace

void slide(const Step& step, const Tile& tile, std::uint32_t mote, Mote& moved, Sweeper& sweeper) {
  moved = Slider(step, tile, mote, moved, sweeper).run();
}

}  // namespace virga::liquid
