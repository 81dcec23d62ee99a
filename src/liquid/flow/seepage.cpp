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
      if ((((anchored_[nodes[first]] | anchored_[nodes[second]]) >> axis) & 1) == 0) {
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
      tally.chink[axis] += chinks_.back().area;
      tally.grounded = true;
    }
  }
}

void Seepage::find(const Step& step, const Harvest<Cut>& cuts, std::vector<Face>& faces) {
  const Grid& grid = step.grid;
  anchored_.assign(Lines::node(grid.lines.size()), 0);
  cuts.each([&](const Cut& cut) {
    for (int link = 0; cut.anchored >> link != 0; ++link) {
      if (((cut.anchored >> link) & 1) == 0) continue;
      for (const int corner : kLinkEnds[link]) {
        anchored_[grid.lines.corners(cut.node)[corner]] |= 1 << (link / 2);
      }
    }
  });
  tallies_.resize(step.solids.bodies.size());
  for (const std::uint32_t body : step.solids.moving()) tallies_[body] = {};
  chinks_.clear();
  // Most bodies are nowhere near the ground. The rest of a body matters only if some of it is.
  const auto near_ground = [&](const Cut& cut) {
    return std::ranges::any_of(grid.lines.corners(cut.node),
                               [this](std::uint32_t node) { return anchored_[node] != 0; });
  };
  cuts.each([&](const Cut& cut) {
    if (near_ground(cut)) find_chinks(step, cut);
  });
  if (chinks_.empty()) return;
  const auto grounded = [this](const auto& pair) {
    return tallies_[pair[0]].grounded || tallies_[pair[1]].grounded;
  };
  cuts.each([&](const Cut& cut) {
    if (std::ranges::any_of(cut.facing, grounded) && !near_ground(cut)) find_chinks(step, cut);
  });

  mouths_.clear();
  for (const Face& face : faces) {
    if (!tallies_[face.body].grounded) continue;
    tallies_[face.body].wet[face.axis] += face.area;
    if (anchored_[face.node] != 0) mouths_.push_back(face);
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
    if (!tally.exposed && tally.chink[chink.axis] != 0) {
      chink.area *= std::clamp(-tally.wet[chink.axis] / tally.chink[chink.axis], 0.0f, 2.0f);
    }
    const float density = grid.mixed ? grid[Grid::Density][mouth.node] : 1;
    chink.node = mouth.node;
    chink.head = density * dot(step.gravity, chink.arm - mouth.arm);
    faces.push_back(chink);
  }
}

}  // namespace virga::liquid
