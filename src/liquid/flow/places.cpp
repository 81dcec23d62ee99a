#include "liquid/flow/places.hpp"

namespace virga::liquid {

void write_places(const Swarm& swarm, Scale scale, Vec2* places) {
  const auto write = [&](Point origin, const Mote& mote, Tag tag) {
    if (!tag.gone()) places[tag.index()] = scale.host_place(origin + Point{mote.x, mote.y});
  };
  for (const Tile& tile : swarm.tiles) {
    const Point origin = tile.key.origin();
    const Mote* mote = &swarm.motes[tile.begin];
    for (const Tag tag : std::span(&swarm.tags[tile.begin], tile.count()))
      write(origin, *mote++, tag);
  }
  for (const auto& [key, mote, tag] : swarm.arrivals) write(key.origin(), mote, tag);
}

}  // namespace virga::liquid
