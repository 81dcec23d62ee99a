#include "liquid/flow/sleep.hpp"

#include <algorithm>

namespace virga::liquid {

void judge_calm(const Step& step, const Mote* moved, Tile& tile) {
  constexpr float kStill = 0.025f;
  // As a root mean square. Thick liquid is still on its way at a far lower speed.
  const float still =
      step.pace * (overlap(tile.substances, step.materials.creeping) ? kStill / 6 : kStill);
  // A few particles in a tile's corner are judged as if they had company.
  float allowance = still * still * static_cast<float>(tile.count() + 64);
  const Mote* starts = &step.swarm.motes[tile.begin];
  for (std::uint32_t i = 0; i < tile.count() && allowance >= 0; ++i) {
    const Vec2 path{moved[i].x - starts[i].x, moved[i].y - starts[i].y};
    allowance -= dot(path, path);
  }
  const bool calm = allowance >= 0 && !tile.has_buried;
  tile.calm = calm ? std::min(tile.calm + 1, 0xffff) : 0;
}

template <class Seed>
void Islands::flood(std::span<const Tile> tiles, const Seed& seed) {
  find_neighbours(tiles, neighbours_);
  reached_.assign(tiles.size(), 0);
  const auto reach = [this](std::uint32_t tile) {
    if (tile == kNoNeighbour || reached_[tile] != 0) return;
    reached_[tile] = 1;
    open_.push_back(tile);
  };
  for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
    if (seed(tiles[tile])) reach(tile);
  }
  while (!open_.empty()) {
    const std::uint32_t tile = open_.back();
    open_.pop_back();
    for (const std::uint32_t other : neighbours_[tile]) reach(other);
  }
}

void Islands::wake(Swarm& swarm) {
  const auto sleepers = static_cast<std::size_t>(std::ranges::count_if(swarm.tiles, &Tile::asleep));
  if (sleepers == 0 || sleepers == swarm.tiles.size()) return;
  flood(swarm.tiles, [](const Tile& tile) { return !tile.asleep; });
  for (std::size_t tile = 0; tile < swarm.tiles.size(); ++tile) {
    if (reached_[tile] != 0 && swarm.tiles[tile].asleep) swarm.wake(swarm.tiles[tile]);
  }
}

void Islands::lull(Swarm& swarm, std::uint32_t ticks) {
  const auto restless = [ticks](const Tile& tile) { return !tile.asleep && tile.calm < ticks; };
  const auto drowsy = [ticks](const Tile& tile) { return !tile.asleep && tile.calm >= ticks; };
  if (std::ranges::none_of(swarm.tiles, drowsy)) return;
  flood(swarm.tiles, restless);
  for (std::size_t index = 0; index < swarm.tiles.size(); ++index) {
    Tile& tile = swarm.tiles[index];
    if (reached_[index] != 0 || tile.asleep) continue;
    tile.asleep = swarm.stale = true;
    for (Mote& mote : std::span(&swarm.motes[tile.begin], tile.count())) mote.vx = mote.vy = 0;
  }
}

}  // namespace virga::liquid
