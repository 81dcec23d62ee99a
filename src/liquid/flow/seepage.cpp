#include "liquid/flow/seepage.hpp"

#include <algorithm>
#include <tuple>

namespace virga::liquid {

void Seepage::find_chinks(const Step& step, const Cut& cut) {
  const Grid& grid = step.grid;
  const std::array<std::uint32_t, 4> nodes = grid.lines.corners(cut.node);
  for (int link = 0; link < 4; ++link) {
    const int axis = link / 2;
    const auto [first, second] = kLinkEnds[link];
    for (const int end : {0, 1}) {
      const Cut::Skin skin = cut.skins[link][end];
      const int outside = kLinkEnds[link][end];
      if (skin.body == 0) continue;
      const bool wet = grid[Grid::Level][nodes[outside]] > kSurface;
      if (wet && cut.facing[outside][axis] == skin.body) continue;
      Tally& tally = tallies_[skin.body];

      if (!crossers_[nodes[first]][axis].chink() && !crossers_[nodes[second]][axis].chink()) {
        tally.exposed = tally.exposed || !wet;
        continue;
      }
      const Point place =
          grid.lines.place(nodes[first]) + (axis == 0 ? Point{skin.at, 0} : Point{0, skin.at});
      // The cell on the link's other side gives the other half.
      chinks_.push_back({.body = skin.body,
                         .axis = axis,
                         .area = end == 0 ? 0.5f : -0.5f,
                         .seeps = true,
                         .arm = narrow(place - step.solids.bodies[skin.body].world_center())});
      tally.net[axis] += chinks_.back().area;
      tally.chinks[axis] += 1;
      tally.touching = true;
    }
  }
}

void Seepage::find(const Step& step, const Harvest<Cut>& cuts, Array<Face>& faces) {
  const Grid& grid = step.grid;
  crossers_.assign(Lines::node(grid.lines.size()), {});
  cuts.each([&](const Cut& cut) {
    const std::array<std::uint32_t, 4> nodes = grid.lines.corners(cut.node);
    for (int link = 0; link < 4; ++link) {
      for (const int corner : kLinkEnds[link])
        crossers_[nodes[corner]][link / 2].add(cut.crossers[link]);
    }
  });
  tallies_.resize(step.solids.bodies.size());
  for (const std::uint32_t body : step.solids.moving()) tallies_[body] = {};
  chinks_.clear();
  // Most bodies touch nothing. The rest of a body matters only if some of it is.
  const auto near_chink = [&](const Cut& cut) {
    return std::ranges::any_of(grid.lines.corners(cut.node), [this](std::uint32_t node) {
      return crossers_[node][0].chink() || crossers_[node][1].chink();
    });
  };
  cuts.each([&](const Cut& cut) {
    if (near_chink(cut)) find_chinks(step, cut);
  });
  if (chinks_.empty()) return;
  const auto touching = [this](const auto& pair) {
    return tallies_[pair[0]].touching || tallies_[pair[1]].touching;
  };
  cuts.each([&](const Cut& cut) {
    if (std::ranges::any_of(cut.facing, touching) && !near_chink(cut)) find_chinks(step, cut);
  });

  mouths_.clear();
  for (const Face& face : faces) {
    if (!tallies_[face.body].touching) continue;
    tallies_[face.body].net[face.axis] += face.area;
    // Of a bucket, the liquid inside is no mouth.
    Crossers around = crossers_[face.node][0];
    around.add(crossers_[face.node][1]);
    if (around.several() || !tallies_[face.body].exposed) mouths_.push_back(face);
  }
  std::ranges::sort(mouths_, {}, [](const Face& face) { return std::tuple(face.body, face.node); });
  for (Face chink : chinks_) {
    const std::span mouths(std::ranges::lower_bound(mouths_, chink.body, {}, &Face::body),
                           std::ranges::upper_bound(mouths_, chink.body, {}, &Face::body));
    if (mouths.empty()) continue;
    const Face mouth = std::ranges::min(mouths, {}, [&chink](const Face& face) {
      return dot(face.arm - chink.arm, face.arm - chink.arm);
    });
    // The faces of a body that is all under must add up to nothing, or depth alone would move it.
    const Tally& tally = tallies_[chink.body];
    if (!tally.exposed) chink.area -= tally.net[chink.axis] / tally.chinks[chink.axis];
    const float density = grid.mixed ? grid[Grid::Density][mouth.node] : 1;
    chink.node = mouth.node;
    chink.head = density * dot(step.gravity, chink.arm - mouth.arm);
    faces.push_back(chink);
  }
}

}  // namespace virga::liquid
