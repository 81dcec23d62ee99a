#include "liquid/blobs/shape.hpp"

#include <numeric>
#include <tuple>

#include "liquid/parts.hpp"

namespace virga::liquid {
namespace {

/// The most bonds to later members. At rest there are about four.
constexpr std::size_t kMostBonds = 12;
/// The side of the squares by which the skin is put in order, in cells.
constexpr double kPatch = 8;

/// Each member's neighbours.
class Neighbourhood {
 public:
  Neighbourhood(std::size_t count, std::span<const Bond> bonds)
      : starts_(count + 1), others_(2 * bonds.size()) {
    for (const auto [a, b] : bonds) {
      ++starts_[a];
      ++starts_[b];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto [a, b] : bonds) {
      others_[--starts_[a]] = b;
      others_[--starts_[b]] = a;
    }
  }

  [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t member) const {
    return std::span(others_).subspan(starts_[member], starts_[member + 1] - starts_[member]);
  }

 private:
  Array<std::uint32_t> starts_, others_;
};

/// Whether the neighbours leave no gap of more than about 117 degrees.
bool surrounded(std::span<const Member> members, Point middle,
                std::span<const std::uint32_t> near) {
  if (near.size() > kMostBonds) return true;
  return !near.empty() && std::ranges::all_of(near, [&](std::uint32_t first) {
    const Point a = members[first].rest - middle;
    return std::ranges::any_of(near, [&](std::uint32_t second) {
      const Point b = members[second].rest - middle;
      return cross(a, b) > 0 && dot(a, b) > -0.5 * cross(a, b);
    });
  });
}

}  // namespace

Array<Bond> bonds_of(std::span<const Member> members) {
  Bounds bounds;
  for (const Member& member : members) bounds.include(member.rest);
  Array<Bond> bonds;
  if (members.size() < 2) return bonds;
  PointGrid grid;
  grid.reset(bounds, 2 * kTouch, members.size(), members.size());
  bonds.reserve(4 * members.size());
  for (auto a = static_cast<std::uint32_t>(members.size()); a-- > 0;) {
    const Point rest = members[a].rest;
    const std::size_t most = bonds.size() + kMostBonds;
    grid.each_near(rest, kNobody, [&](std::uint32_t b) {
      const Point gap = members[b].rest - rest;
      if (dot(gap, gap) < kTouch * kTouch && bonds.size() < most) bonds.push_back({a, b});
    });
    grid.add(a, rest);
  }
  std::ranges::reverse(bonds);
  return bonds;
}

Skin Skin::of(std::span<const Member> members, std::span<const Bond> bonds) {
  const Neighbourhood near(members.size(), bonds);
  Skin skin;
  skin.exits.assign(members.size(), kNobody);
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    if (surrounded(members, members[i].rest, near.of(i))) continue;
    skin.members.push_back(skin.exits[i] = i);
  }
  for (const Bond& bond : bonds) {
    if (skin.exits[bond.a] != kNobody && skin.exits[bond.b] != kNobody) skin.bonds.push_back(bond);
  }

  // Inwards, layer by layer.
  Array<std::uint32_t> queue = skin.members;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::uint32_t exit = skin.exits[queue[next]];
    for (const std::uint32_t other : near.of(queue[next])) {
      const auto way = [&](std::uint32_t to) {
        const Point gap = members[to].rest - members[other].rest;
        return dot(gap, gap);
      };
      std::uint32_t& best = skin.exits[other];
      if (best == kNobody) queue.push_back(other);
      if (best == kNobody || way(exit) < way(best)) best = exit;
    }
  }
  // Only a crushed heap has members that no skin leads to.
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    if (skin.exits[i] == kNobody) skin.members.push_back(skin.exits[i] = i);
    if (skin.exits[i] != i) skin.core.push_back(i);
  }
  std::ranges::sort(skin.members, {}, [&](std::uint32_t i) {
    const Point at = members[i].rest * (1 / kPatch);
    return std::tuple(std::floor(at.y), std::floor(at.x), i);
  });
  return skin;
}

}  // namespace virga::liquid
