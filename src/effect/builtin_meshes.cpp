// Meshes that need no file. All but the leaf are profiles turned about y.
#include <numbers>

#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "effect/mesh.hpp"
#include "effect/triangulate.hpp"

namespace virga::effect {
namespace {

enum class MeshName : std::uint8_t {
  Cube,
  Sphere,
  Cylinder,
  Cone,
  Ring,
  Coin,
  Gem,
  Rock,
  Shard,
  Leaf
};
constexpr std::string_view kMeshNames[] = {"cube", "sphere", "cylinder", "cone",  "ring",
                                           "coin", "gem",    "rock",     "shard", "leaf"};

/// A point of the unit circle.
Vec2 round_at(double degrees) {
  return {static_cast<float>(sine(degrees + 90)), static_cast<float>(sine(degrees))};
}

struct Lathe {
  enum Shading : std::uint8_t { Facets, Round, Smooth };

  std::vector<Vec2> profile;  ///< Radius and height, from the bottom up.
  std::size_t sides = 16;
  Shading shading = Facets;
  float roughness = 0;  ///< How far a vertex may stray.

  [[nodiscard]] Vec3 turned(Vec2 point, std::size_t side) const {
    const double steps = static_cast<double>(side % sides) + 0.5;
    const Vec2 way = round_at(360 * steps / static_cast<double>(sides));
    return {point.x * way.y, point.y, point.x * way.x};
  }

  /// For the band that starts at the point `band` of the profile.
  [[nodiscard]] MeshMaker::Corner corner(std::size_t band, std::size_t point,
                                         std::size_t side) const {
    const std::uint64_t key = hash_with(point, profile[point].x > 0 ? side % sides : 0);
    const auto stray = [&](std::uint64_t axis) {
      return roughness * (static_cast<float>(hash_with(key, axis) % 2001) / 1000 - 1);
    };
    MeshMaker::Corner made{turned(profile[point], side) + Vec3{stray(0), stray(1), stray(2)}};
    const Vec2 slope = profile[band + 1] - profile[band];
    if (shading == Round) made.normal = turned({slope.y, -slope.x}, side);
    if (shading == Smooth) {
      made.uv = Vec2{static_cast<float>(side) / static_cast<float>(sides),
                     1 - static_cast<float>(point) / static_cast<float>(profile.size() - 1)};
    }
    return made;
  }

  [[nodiscard]] MeshMaker make() const {
    MeshMaker maker;
    const auto add = [&](std::array<MeshMaker::Corner, 3> face) {
      const Vec3 area =
          area_vector(std::array{face[0].position, face[1].position, face[2].position});
      if (shading == Facets) face[0].normal = face[1].normal = face[2].normal = area;
      maker.add_face(face);
    };
    for (std::size_t i = 0; i + 1 < profile.size(); ++i) {
      for (std::size_t side = 0; side < sides; ++side) {
        add({corner(i, i, side), corner(i, i, side + 1), corner(i, i + 1, side + 1)});
        add({corner(i, i, side), corner(i, i + 1, side + 1), corner(i, i + 1, side)});
      }
    }
    return maker;
  }
};

MeshMaker sphere_mesh() {
  std::vector<Vec2> profile{{0, -1}};
  for (int i = 1; i < 10; ++i) profile.push_back(round_at(18 * i - 90));
  profile.push_back({0, 1});
  return Lathe{profile, 20, Lathe::Smooth}.make();
}

MeshMaker ring_mesh() {
  std::vector<Vec2> profile;
  for (int i = 0; i <= 10; ++i) profile.push_back(round_at(36 * (i % 10)) + Vec2{3, 0});
  return Lathe{profile, 24, Lathe::Smooth}.make();
}

/// One sheet, which points up, is folded along its rib and curls at its ends.
MeshMaker leaf_mesh() {
  constexpr std::array kWidths{0.0f, 0.17f, 0.26f, 0.27f, 0.21f, 0.11f, 0.0f};
  const auto corner = [&](std::size_t row, float side) {
    const float y = static_cast<float>(row) / 6 - 0.5f;
    return MeshMaker::Corner{
        {side * kWidths[row], y, std::abs(side) * kWidths[row] / 2 - y * y / 2}};
  };
  MeshMaker maker;
  for (std::size_t row = 0; row + 1 < kWidths.size(); ++row) {
    for (const float left : {-1.0f, 0.0f}) {
      maker.add_face(std::array{corner(row, left), corner(row, left + 1), corner(row + 1, left + 1),
                                corner(row + 1, left)});
    }
  }
  return maker;
}

}  // namespace

std::span<const std::string_view> builtin_meshes() { return kMeshNames; }

MeshMaker builtin_mesh(std::size_t index) {
  constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
  switch (static_cast<MeshName>(index)) {
    case MeshName::Sphere:
      return sphere_mesh();
    case MeshName::Cylinder:
      return Lathe{{{0, -1}, {1, -1}, {1, 1}, {0, 1}}, 16, Lathe::Round}.make();
    case MeshName::Cone:
      return Lathe{{{0, -1}, {1, -1}, {0, 1}}, 16, Lathe::Round}.make();
    case MeshName::Ring:
      return ring_mesh();
    case MeshName::Coin:
      return Lathe{{{0, -1}, {9, -1}, {10, -0.5}, {10, 0.5}, {9, 1}, {0, 1}}, 20, Lathe::Round}
          .make();
    case MeshName::Gem:
      return Lathe{{{0, -5}, {5, 0}, {3, 2}, {0, 2}}, 8}.make();
    case MeshName::Rock:
      return Lathe{{{0, -4}, {4, -2.5}, {5, 0.5}, {3, 3}, {0, 4}}, 6, Lathe::Facets, 0.7f}.make();
    case MeshName::Shard:
      return Lathe{{{0, -6}, {2.5, -2}, {1.8f, 2}, {0, 7}}, 4, Lathe::Facets, 0.6f}.make();
    case MeshName::Leaf:
      return leaf_mesh();
    default:
      return Lathe{{{0, -1}, {kDiagonal, -1}, {kDiagonal, 1}, {0, 1}}, 4}.make();
  }
}

}  // namespace virga::effect
