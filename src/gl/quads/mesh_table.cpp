#include "gl/quads/mesh_table.hpp"

#include <numeric>

#include "base/vectors.hpp"
#include "effect/mesh.hpp"

namespace virga::gl {

std::vector<std::uint32_t> mesh_table(const Mesh& mesh) {
  std::vector<std::uint32_t> words;
  const auto put = [&](Vec3 v, float w) {
    for (const float x : {v.x, v.y, v.z, w}) words.push_back(std::bit_cast<std::uint32_t>(x));
  };
  const std::vector<std::uint32_t> neighbours = effect::neighbours_of(mesh);
  const std::vector<float> angles = effect::angles_round(mesh);
  std::vector<Vec3> middles(mesh.corners.size() / 3);
  for (std::size_t i = 0; i < mesh.corners.size(); ++i) {
    middles[i / 3] = middles[i / 3] + mesh.corners[i].position * (1.0f / 3);
  }
  for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
    const auto corners = std::span(mesh.corners).subspan(i, 3);
    const Vec3 a = corners[0].position, b = corners[1].position, c = corners[2].position;
    const Vec3 normal = normalize(cross(b - a, c - a), corners[0].normal);
    put(normal, -dot(normal, a));
    std::uint32_t hard_edges = 0;
    for (std::size_t edge = 0; edge < 3 && mesh.closed; ++edge) {
      // In a valley, or where an outline ends at a saddle, fading would open a pinhole.
      const bool valley = dot(middles[neighbours[i + edge]] - middles[i / 3], normal) > 0;
      const bool saddle = std::max(angles[i + edge], angles[i + (edge + 1) % 3]) > 360.1f;
      if (valley || saddle) hard_edges |= 1u << edge;
    }
    words.insert(words.end(), {neighbours[i], neighbours[i + 1], neighbours[i + 2], hard_edges});
    for (const Mesh::Corner& corner : corners) {
      put(corner.position, corner.uv.x);
      put(corner.normal, corner.uv.y);
    }
  }

  std::vector<std::uint32_t> order(middles.size());
  std::vector<float> nearness(middles.size());
  for (int code = 14; code < 27; ++code) {
    const auto digit = [code](int unit) {
      const int x = code / unit % 3 - 1;
      return static_cast<float>(x);
    };
    const Vec3 to_eye{digit(9), digit(3), digit(1)};
    std::ranges::transform(middles, nearness.begin(), [&](Vec3 at) { return dot(at, to_eye); });
    std::iota(order.begin(), order.end(), 0u);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t triangle) { return nearness[triangle]; });
    words.insert(words.end(), order.begin(), order.end());
  }
  words.resize((words.size() + 3) / 4 * 4);
  return words;
}

}  // namespace virga::gl
