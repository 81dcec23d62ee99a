#include "strays.hpp"

#include <cmath>
#include <limits>

namespace virga::physics {
namespace {

/// The line slants, so that the bodies of a row or a column of tiles are spread along it.
double along(Vec2 position) { return 0.8191520443 * position.x + 0.5735764364 * position.y; }

double distance(Vec2 a, Vec2 b) {
  const double x = double{a.x} - b.x, y = double{a.y} - b.y;
  return std::sqrt(x * x + y * y);
}

}  // namespace

void Strays::add(liquid::BodyId body, std::uint64_t shapes, Vec2 position) {
  strays_.insert({{shapes, along(position)}, {body, position}});
}

liquid::BodyId Strays::claim(std::uint64_t shapes, Vec2 position) {
  const double here = along(position);
  if (!std::isfinite(here)) return {};
  auto nearest = strays_.end();
  double least = std::numeric_limits<double>::infinity();
  // Returns whether one further along the line could still be nearer.
  const auto consider = [&](auto it) {
    if (it->first.first != shapes || std::abs(it->first.second - here) >= least) return false;
    if (const double far = distance(it->second.position, position); far < least) {
      least = far;
      nearest = it;
    }
    return true;
  };
  // Both ways in turn, so that a match on either side soon ends the search.
  auto up = strays_.lower_bound({shapes, here}), down = up;
  for (bool rising = true, falling = true; rising || falling;) {
    rising = rising && up != strays_.end() && consider(up++);
    falling = falling && down != strays_.begin() && consider(--down);
  }
  return nearest == strays_.end() ? liquid::BodyId{} : strays_.extract(nearest).mapped().body;
}

void Strays::release(std::vector<liquid::BodyId>& bodies) {
  for (const auto& [place, stray] : strays_) bodies.push_back(stray.body);
  strays_.clear();
}

}  // namespace virga::physics
