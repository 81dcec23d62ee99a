#include "plain/triangles.hpp"

namespace virga::plain {
namespace {

Vertex part_way(const Vertex& a, const Vertex& b, float share) {
  const auto at = [share](float from, float to) { return from + (to - from) * share; };
  return {at(a.x, b.x), at(a.y, b.y),
          at(a.z, b.z), blend_bytes(a.rgba, b.rgba, static_cast<std::uint32_t>(share * 256)),
          at(a.u, b.u), at(a.v, b.v)};
}

}  // namespace

void Triangles::cut(const std::array<Vertex, 4>& corners, const std::array<float, 4>& values,
                    float low, float high) {
  // A triangle's part is convex, which a quad's need not be.
  using Corners = std::array<std::size_t, 3>;
  for (const Corners& triangle : {Corners{0, 1, 2}, Corners{2, 1, 3}}) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t from = triangle[i], to = triangle[(i + 1) % 3];
      if (values[from] >= low && values[from] < high) add(corners[from]);
      const bool rises = values[from] < values[to];
      const std::size_t a = rises ? from : to, b = rises ? to : from;
      for (const float level : {rises ? low : high, rises ? high : low}) {
        if (values[a] < level && level <= values[b]) {
          add(part_way(corners[a], corners[b], (level - values[a]) / (values[b] - values[a])));
        }
      }
    }
    for (std::uint32_t i = first + 2; i < vertices.size(); ++i) {
      indices.insert(indices.end(), {first, i - 1, i});
    }
  }
}

}  // namespace virga::plain
