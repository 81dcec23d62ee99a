#include "liquid/flow/lines.hpp"

#include <algorithm>

namespace virga::liquid {

void Lines::connect() {
  const std::size_t count = size();
  links.assign(count, {});
  for (std::size_t line = 0, above = 0; line < count; ++line) {
    const TileKey key = keys[line];
    const TileKey wanted{key.y + 1, key.x};
    while (above < count && keys[above] < wanted) ++above;
    if (above < count && keys[above] == wanted) {
      links[line].up = node(above);
      links[above].down = node(line);
    }
    links[line].joined = line + 1 < count && keys[line + 1] == TileKey{key.y, key.x + 1};
  }
  for (std::size_t line = 0; line < count; ++line) {
    Link& link = links[line];
    if (link.up == 0) continue;
    link.cells = link.joined && links[line_of(link.up)].joined ? kTile : kTile - 1;
    if (link.down == 0) continue;
    link.inner_begin = line > 0 && links[line - 1].joined ? 0 : 1;
    link.inner_end = link.joined ? kTile : kTile - 1;
  }
}

void Planes::resize(std::size_t count, std::size_t lines) {
  if (count == count_ && lines == lines_) return;
  count_ = count;
  lines_ = lines;
  // Planes that lay a multiple of 4 KiB apart would share one set of the cache.
  stride_ = ((lines + 2) | 1) * kTile;
  values_.resize(count * stride_);
  for (std::size_t plane = 0; plane < count; ++plane) {
    float* values = (*this)[plane];
    std::fill_n(values, kTile, 0.0f);
    std::fill(values + Lines::node(lines), values + stride_, 0.0f);
  }
}

}  // namespace virga::liquid
