#include "particles/cluster.hpp"

#include <cmath>

namespace virga::particles {
namespace {

constexpr std::size_t kFewestInACluster = 6, kSolidsInALeaf = 2;
/// A solid is as thick-skinned as it is large or far, and a cluster's share one skin. So one whose
/// extent is more than so many times the median stays apart.
constexpr double kMostExtent = 16;

bool is_bounded(expr::Interval side) { return std::max(-side.lo, side.hi) < 1e9; }

struct Member {
  std::unique_ptr<Solid> solid{};
  Frame pose{};
  Bounds bounds{};
};

class Cluster final : public Solid {
 public:
  explicit Cluster(std::vector<Member> members) : members_(std::move(members)) {
    convex = has_inside = false;
    for (const Member& member : members_) {
      extent = max(member.solid->extent + span_of(member.pose.position), extent);
      has_inside = has_inside || member.solid->has_inside;
      order_.emplace_back(0, order_.size());
    }
    arrange(order_);
  }

  [[nodiscard]] Expr near(const Sweep& sweep) const override { return nears(sweep, order_); }

  [[nodiscard]] Hit cast(const Sweep& sweep) const override { return cast(sweep, order_); }

  /// The way out of one after another, as solids that overlap have no one nearest surface.
  [[nodiscard]] Gap gap(const Vec& point, Expr margin) const override {
    const Vec way = expel(point, margin, order_) - point;
    return {margin - length(way), normalize(way)};
  }

 private:
  /// Where a member's middle lies along the axis of a cut, and its number.
  using Entry = std::pair<double, std::size_t>;
  using Branch = std::span<const Entry>;

  /// Sorts the members so that each half of a branch lies together.
  void arrange(std::span<Entry> branch) {
    if (branch.size() <= kSolidsInALeaf) return;
    const auto middle = [&](const Entry& entry, std::size_t axis) {
      const expr::Interval side = members_[entry.second].bounds[axis];
      return is_bounded(side) ? side.lo + side.hi : 0;
    };
    std::size_t longest = 0;
    double most = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      expr::Interval all = expr::Interval::at(middle(branch[0], axis));
      for (const Entry& entry : branch) all = all.hull(expr::Interval::at(middle(entry, axis)));
      if (all.hi - all.lo > most) longest = axis;
      most = std::max(all.hi - all.lo, most);
    }
    for (Entry& entry : branch) entry.first = middle(entry, longest);
    std::sort(branch.begin(), branch.end());
    arrange(branch.first(branch.size() / 2));
    arrange(branch.subspan(branch.size() / 2));
  }

  [[nodiscard]] Expr nears(Sweep sweep, Branch branch) const {
    Bounds all = members_[branch[0].second].bounds;
    for (const Entry& entry : branch) {
      for (std::size_t i = 0; i < 3; ++i) all[i] = all[i].hull(members_[entry.second].bounds[i]);
    }
    // A block's sharp corner lies up to √3 times the reach away.
    sweep.reach = sweep.rest * 2;
    return sweep.nears({all[0].lo, all[1].lo, all[2].lo}, {all[0].hi, all[1].hi, all[2].hi},
                       is_bounded(all[2]) ? 3 : 2);
  }

  [[nodiscard]] Hit cast(const Sweep& sweep, Branch branch) const {
    Hit first;
    if (branch.size() > kSolidsInALeaf) {
      const std::size_t middle = branch.size() / 2;
      for (const Branch half : {branch.first(middle), branch.subspan(middle)}) {
        first = first.or_earlier(cast(sweep, half), nears(sweep, half));
      }
      return first;
    }
    for (const Entry& entry : branch) {
      const Member& member = members_[entry.second];
      Sweep own = sweep;
      own.from = member.pose.find(sweep.from);
      own.to = member.pose.find(sweep.to);
      Hit hit = member.solid->cast(own);
      hit.normal = member.pose.to_world(hit.normal);
      first = first.or_earlier(hit);
    }
    return first;
  }

  [[nodiscard]] Vec expel(Vec point, Expr margin, Branch branch) const {
    if (branch.size() > kSolidsInALeaf) {
      const std::size_t middle = branch.size() / 2;
      for (const Branch half : {branch.first(middle), branch.subspan(middle)}) {
        const Vec outside = expel(point, margin, half);
        point = seldom(nears({point, point, 0, margin, margin}, half), outside, point);
      }
      return point;
    }
    for (const Entry& entry : branch) {
      const Member& member = members_[entry.second];
      if (!member.solid->has_inside) continue;
      const Gap gap = member.solid->gap(member.pose.find(point), margin);
      point = member.pose.to_world(gap.normal) * max(margin - gap.distance, 0) + point;
    }
    return point;
  }

  std::vector<Member> members_;
  std::vector<Entry> order_;
};

Bounds bounds_of(const Collider& collider) {
  return placed(collider.solid->bounds, collider.pose.after);
}

/// How far it reaches from its frame's origin. Absent if it moves, or has no end in the plane.
std::optional<double> still_extent(const Collider& collider) {
  if (collider.pose.moves.value() != 0.0) return std::nullopt;
  const Bounds bounds = bounds_of(collider);
  if (!is_bounded(bounds[0]) || !is_bounded(bounds[1])) return std::nullopt;
  return std::max({-bounds[0].lo, bounds[0].hi, -bounds[1].lo, bounds[1].hi, 1.0});
}

void gather_cluster(std::vector<Collider>& colliders, std::size_t affector, bool in_world) {
  std::vector<std::pair<double, std::size_t>> found;
  for (std::size_t i = 0; i < colliders.size(); ++i) {
    if (colliders[i].affector != affector || colliders[i].in_world != in_world) continue;
    if (const auto extent = still_extent(colliders[i])) found.emplace_back(*extent, i);
  }
  if (found.size() < kFewestInACluster) return;
  std::sort(found.begin(), found.end());
  const double most = kMostExtent * found[found.size() / 2].first;
  std::vector<Member> members;
  for (const auto& [extent, i] : found) {
    if (extent > most) break;
    const Bounds bounds = bounds_of(colliders[i]);
    members.push_back({std::move(colliders[i].solid), colliders[i].pose.after, bounds});
  }
  colliders[found[0].second] = {
      std::make_unique<Cluster>(std::move(members)), {}, in_world, affector};
  std::erase_if(colliders, [](const Collider& collider) { return !collider.solid; });
}

}  // namespace

void cluster(std::vector<Collider>& colliders, std::span<const effect::Section> affectors) {
  for (std::size_t i = 0; i < affectors.size(); ++i) {
    // What is one-sided has to be judged solid by solid.
    if (affectors[i].type() != "collide" || affectors[i]["one_sided"].value().flag()) continue;
    for (const bool in_world : {false, true}) gather_cluster(colliders, i, in_world);
  }
}

}  // namespace virga::particles
