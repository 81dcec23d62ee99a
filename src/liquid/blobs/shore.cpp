#include "liquid/blobs/shore.hpp"

namespace virga::liquid {
namespace {

/// How near liquid comes to a bead, in cells.
constexpr double kNearest = 0.37;
/// The most that a particle which is already inside is moved out in a step.
constexpr double kMostExpelled = 0.4;
/// A blob is wholly wet once liquid touches one part in this many of its skin.
constexpr double kSoaked = 8;

}  // namespace

bool Shore::survey(const Scene& scene) {
  tiles_.clear();
  for (const std::uint32_t blob : scene.awake) {
    scene.wet_tiles(scene.herd.bounds[blob].grown(4), tiles_);
  }
  sort_distinct(tiles_);
  return !tiles_.empty();
}

void Shore::find(const Scene& scene) {
  drops_.clear();
  scene.each_drop(tiles_, [&](std::uint32_t mote, Point origin) { meet(scene, mote, origin); });
}

void Shore::meet(const Scene& scene, std::uint32_t mote, Point origin) {
  const Point end = origin + place_of(scene.moved[mote]);
  std::uint32_t nearest = scene.core_at(end, kNobody);
  double least = nearest == kNobody ? kBeadReach * kBeadReach : 0;
  scene.skins.each_near(end, kNobody, [&](std::uint32_t bead) {
    const double squared = squared_distance(scene.expected(bead), end);
    nearest = squared < least ? bead : nearest;
    least = std::min(least, squared);
  });
  if (nearest == kNobody) return;

  const Array<Bead>& beads = scene.herd.beads;
  const std::uint32_t bead = scene.exit_of(nearest);
  const Point away = origin + place_of(scene.state.swarm.motes[mote]) - beads[bead].place;
  const Point normal =
      direction_of(bead == nearest ? away : beads[bead].place - beads[nearest].place);
  const SubstanceId substance = scene.state.swarm.tags[mote].substance();
  const Point velocity = velocity_of(scene.moved[mote]);
  const std::uint32_t piece = scene.contacts.add(Piece{
      .velocity = {velocity.x, velocity.y, 0}, .inverse_mass = scene.inverse_mass(substance)});
  scene.contacts.add(Contact{.a = {.piece = piece},
                             .b = scene.anchor(bead),
                             .normal = normal,
                             .friction = scene.substance(substance).friction,
                             .parts = false});
  drops_.push_back({mote, piece, bead, origin, normal});
  const std::uint32_t blob = beads[bead].blob;
  scene.actors[blob].wetness +=
      kSoaked / static_cast<double>(scene.herd.blobs[blob].skin.members.size());
}

void Shore::finish(const Scene& scene) const {
  for (const Drop& drop : drops_) {
    const Bead& bead = scene.herd.beads[drop.bead];
    const Mote& start = scene.state.swarm.motes[drop.mote];
    Mote& moved = scene.moved[drop.mote];
    const Point center = scene.herd.blobs[bead.blob].place(scene.member_of(drop.bead));
    const double before = dot(drop.origin + place_of(start) - bead.place, drop.normal);
    const double after = dot(drop.origin + place_of(moved) - center, drop.normal);
    const double wanted = std::min(kNearest, before + kMostExpelled);
    if (after < wanted) send(start, place_of(moved) + drop.normal * (wanted - after), moved);
    set_velocity(scene.contacts.pieces[drop.piece].velocity.at({}), moved);
  }
}

}  // namespace virga::liquid
