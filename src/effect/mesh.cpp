#include "effect/mesh.hpp"

#include <map>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/vectors.hpp"
#include "effect/triangulate.hpp"

namespace virga::effect {
namespace {

/// Where a file has no normals, a corner is round if its face is within 30 degrees of the mean.
constexpr float kLeastRoundCosine = 0.866f;

/// A number for each corner, which those in one place share.
template <class Corner>
std::vector<std::uint32_t> welded(const std::vector<Corner>& corners) {
  std::map<std::array<float, 3>, std::uint32_t> known;
  std::vector<std::uint32_t> places;
  places.reserve(corners.size());
  for (const Corner& corner : corners) {
    const auto [x, y, z] = corner.position;
    const auto next = static_cast<std::uint32_t>(known.size());
    places.push_back(known.try_emplace({x, y, z}, next).first->second);
  }
  return places;
}

std::size_t corner_after(std::size_t corner) { return corner - corner % 3 + (corner + 1) % 3; }

template <class Corner>
std::vector<std::uint32_t> across_edges(const std::vector<Corner>& corners) {
  const std::vector<std::uint32_t> places = welded(corners);
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> edges;
  for (std::size_t i = 0; i < places.size(); ++i) edges[{places[i], places[corner_after(i)]}] = i;
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto twin = edges.find({places[corner_after(i)], places[i]});
    triangles.push_back(static_cast<std::uint32_t>((twin != edges.end() ? twin->second : i) / 3));
  }
  return triangles;
}

template <class Corner>
float angle_at(const std::vector<Corner>& corners, std::size_t i) {
  const Vec3 a = corners[corner_after(i)].position - corners[i].position;
  const Vec3 b = corners[corner_after(corner_after(i))].position - corners[i].position;
  return static_cast<float>(heading(length(cross(a, b)), dot(a, b)));
}

Vec3 face_normal(std::span<const MeshMaker::Corner> corners, std::size_t corner) {
  const auto face = corners.subspan(corner - corner % 3, 3);
  return normalize(area_vector(std::array{face[0].position, face[1].position, face[2].position}),
                   {0, 0, 1});
}

/// The whole texture on each side of a unit box, upright as that side is seen from outside.
Vec2 box_uv(Vec3 p, Vec3 normal) {
  const auto [x, y, z] = std::array{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
  if (z >= x && z >= y) return {0.5f + (normal.z > 0 ? p.x : -p.x), 0.5f - p.y};
  if (x >= y) return {0.5f + (normal.x > 0 ? -p.z : p.z), 0.5f - p.y};
  return {0.5f + p.x, 0.5f + (normal.y > 0 ? p.z : -p.z)};
}

}  // namespace

void MeshMaker::add_face(std::span<const Corner> face) {
  std::vector<Vec3> points;
  std::vector<const Corner*> kept;
  for (std::size_t i = 0; i < face.size(); ++i) {
    if (face[i].position == face[(i + 1) % face.size()].position) continue;
    points.push_back(face[i].position);
    kept.push_back(&face[i]);
  }
  for (const auto& triangle : triangulate(points)) {
    for (const std::size_t corner : triangle) corners_.push_back(*kept[corner]);
  }
}

void MeshMaker::turn_outside_out() {
  double volume = 0;
  for (std::size_t i = 0; i < corners_.size(); i += 3) {
    volume += dot(corners_[i].position, cross(corners_[i + 1].position, corners_[i + 2].position));
  }
  if (volume > -1e-7) return;
  for (std::size_t i = 0; i < corners_.size(); i += 3) std::swap(corners_[i + 1], corners_[i + 2]);
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    std::optional<Vec3>& normal = corners_[i].normal;
    if (normal && dot(*normal, face_normal(corners_, i)) < 0) normal = *normal * -1;
  }
}

void MeshMaker::find_normals() {
  const std::vector<std::uint32_t> places = welded(corners_);
  std::vector<Vec3> sums(corners_.size());
  // Weighted by angle, so that it does not matter how a face was cut up.
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    sums[places[i]] = sums[places[i]] + face_normal(corners_, i) * angle_at(corners_, i);
  }
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const Vec3 flat = face_normal(corners_, i);
    const Vec3 mean = normalize(sums[places[i]], flat);
    const Vec3 own = dot(mean, flat) >= kLeastRoundCosine ? mean : flat;
    corners_[i].normal = normalize(corners_[i].normal.value_or(own), own);
  }
}

Mesh MeshMaker::finish(bool fit) && {
  Box box;
  for (const Corner& corner : corners_) box.include({corner.position, corner.position});
  const Vec3 center = (box.min + box.max) * 0.5f;
  const Vec3 sides = box.max - box.min;
  const float longest = std::max({sides.x, sides.y, sides.z, 1e-30f});
  for (Corner& corner : corners_) corner.position = (corner.position - center) * (1 / longest);

  Mesh mesh{.closed = true};
  const std::vector<std::uint32_t> across = across_edges(corners_);
  for (std::size_t i = 0; i < across.size(); ++i) mesh.closed = mesh.closed && across[i] != i / 3;
  if (mesh.closed) turn_outside_out();
  find_normals();
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const auto& [position, normal, uv] = corners_[i];
    mesh.corners.push_back({fit ? position : position * longest + center, *normal,
                            uv.value_or(box_uv(position, face_normal(corners_, i)))});
    mesh.radius = std::max(mesh.radius, length(mesh.corners.back().position));
  }
  return mesh;
}

std::vector<std::uint32_t> neighbours_of(const Mesh& mesh) { return across_edges(mesh.corners); }

std::vector<float> angles_round(const Mesh& mesh) {
  const std::vector<std::uint32_t> places = welded(mesh.corners);
  std::vector<float> sums(places.size()), angles(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) sums[places[i]] += angle_at(mesh.corners, i);
  std::ranges::transform(places, angles.begin(), [&](std::uint32_t place) { return sums[place]; });
  return angles;
}

std::shared_ptr<const Mesh> load_mesh(Reader& reader, TextureLoader& files, const Field& model,
                                      bool fit) {
  const std::string& name = model.value().text();
  const std::optional<std::size_t> built_in = find_choice(builtin_meshes(), name);
  if (!built_in && name.find_first_of("./\\") == std::string::npos) {
    reader.fail(model,
                join("must be an OBJ file or a built-in mesh: ", alternatives(builtin_meshes())));
  }
  const std::optional<std::string> bytes =
      built_in || reader.failed() ? std::nullopt : files.file(model);
  if (bytes) {
    std::shared_ptr<const Mesh>& known =
        files.mesh(hash_with(2 * bytes->size() + (fit ? 1 : 0), *bytes));
    if (!known) {
      Result<MeshMaker> parsed = parse_obj(*bytes);
      if (parsed) {
        known = std::make_shared<const Mesh>((*std::move(parsed)).finish(fit));
      } else {
        reader.fail({parsed.error().message, files.path_of(model), parsed.error().line});
      }
    }
    const double triangles = known ? static_cast<double>(known->corners.size()) / 3 : 0;
    if (reader.spend(model, limits::kTriangles, triangles)) return known;
  }
  return std::make_shared<const Mesh>(builtin_mesh(built_in.value_or(0)).finish(true));
}

}  // namespace virga::effect
