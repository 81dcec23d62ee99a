#include "liquid/flow/neighbours.hpp"

namespace virga::liquid {

void find_neighbours(std::span<const Tile> tiles, Array<Neighbours>& neighbours) {
  neighbours.resize(tiles.size());
  std::array<std::uint32_t, 3> firsts{};
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    const TileKey key = tiles[tile].key;
    neighbours[tile].fill(kNoNeighbour);
    for (int row = 0; row < 3; ++row) {
      const TileKey left{key.y + row - 1, key.x - 1};
      const TileKey right{left.y, key.x + 1};
      std::uint32_t& first = firsts[row];
      while (first < tiles.size() && tiles[first].key < left) ++first;
      for (std::uint32_t at = first; at < tiles.size() && tiles[at].key <= right; ++at) {
        neighbours[tile][3 * row + tiles[at].key.x - left.x] = at;
      }
    }
  }
}

}  // namespace virga::liquid
