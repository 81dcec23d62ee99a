#include "plain/piece.hpp"

#include "base/vectors.hpp"

namespace virga::plain {

Glow Glow::of(Color color, float intensity, bool linear) {
  const Vec3 light = linear ? Vec3{to_linear(color.r), to_linear(color.g), to_linear(color.b)}
                            : Vec3{color.r, color.g, color.b};
  return {light * intensity, color.a};
}

[[gnu::flatten]] void Piece::move_to(Triangles& all, const Paint& paint) {
  float peak = 1;
  for (const auto& [light, alpha] : glows_)
    peak = std::max(peak, std::max({light.x, light.y, light.z}) * alpha);
  const int copies = static_cast<int>(std::min(peak + 0.99f, static_cast<float>(paint.brightest)));
  Paint as_given = paint;
  as_given.linear = false;
  for (std::size_t i = 0; i < glows_.size(); ++i) {
    const auto& [light, alpha] = glows_[i];
    own_.vertices[i].rgba =
        as_given.pack({light.x, light.y, light.z, alpha}, 1 / static_cast<float>(copies));
  }
  for (int copy = 0; copy < copies && !own_.indices.empty(); ++copy) {
    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    all.vertices.insert(all.vertices.end(), own_.vertices.begin(), own_.vertices.end());
    const auto added =
        all.indices.insert(all.indices.end(), own_.indices.begin(), own_.indices.end());
    std::for_each(added, all.indices.end(), [first](std::uint32_t& index) { index += first; });
    if (copy + 1 == copies) break;
    // Further copies only add light.
    for (Vertex& vertex : own_.vertices) vertex.rgba &= paint.opaque ? 0xffffffff : 0x00ffffff;
  }
  own_.clear();
  glows_.clear();
}

}  // namespace virga::plain
