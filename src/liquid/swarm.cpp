#include "liquid/swarm.hpp"

#include "virga/liquid.hpp"

namespace virga::liquid {
namespace {

float limited(float speed) { return std::clamp(speed, -kMaxSpeed, kMaxSpeed); }

}  // namespace

void Swarm::add(Point position, Vec2 velocity, Tag tag) {
  const TileKey key = TileKey::of(position);
  const Vec2 within = narrow(position - key.origin());
  const Mote mote{std::min(within.x, kLastPlace), std::min(within.y, kLastPlace),
                  limited(velocity.x), limited(velocity.y)};
  arrivals.push_back({key, mote, tag});
}

void Swarm::set_velocity(const Ref& ref, Vec2 velocity) {
  ref.mote->vx = limited(velocity.x);
  ref.mote->vy = limited(velocity.y);
  if (ref.tile != nullptr) wake(*ref.tile);
}

void Swarm::retag(const Ref& ref, Tag tag) {
  *ref.tag = tag;
  stale = true;
  if (ref.tile != nullptr) wake(*ref.tile);
}

void Swarm::relocate(const Ref& ref, Point position, Vec2 velocity, Tag tag) {
  retag(ref, {ref.tag->bits | Tag::kGone});
  add(position, velocity, tag);
}

void Swarm::wake(Tile& tile) {
  stale = stale || tile.asleep;
  tile.asleep = false;
  tile.calm = 0;
}

void Swarm::wake(const Bounds& bounds) {
  each_tile(bounds.grown(2), [this](Tile& tile) { wake(tile); });
}

Tile* Swarm::find(TileKey key) {
  const auto tile = std::ranges::lower_bound(tiles, key, {}, &Tile::key);
  return tile != tiles.end() && tile->key == key ? &*tile : nullptr;
}

std::array<TileKey, 2> Swarm::corners(const Bounds& bounds) {
  const auto key = [](Point p) {
    return TileKey::of(
        {std::clamp(p.x, -kMaxReach, kMaxReach), std::clamp(p.y, -kMaxReach, kMaxReach)});
  };
  return {key(bounds.min), key(bounds.max)};
}

}  // namespace virga::liquid
