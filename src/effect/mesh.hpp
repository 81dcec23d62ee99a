// The meshes that an effect names: OBJ files, and built-in ones.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "effect/reader.hpp"
#include "effect/textures.hpp"
#include "virga/draw_list.hpp"

namespace virga::effect {

inline constexpr std::size_t kMaxTriangles = 32768;
inline constexpr std::size_t kMaxFaceCorners = 1024;

/// Makes a mesh of faces, and works out what they lack.
class MeshMaker {
 public:
  struct Corner {
    Vec3 position{};
    std::optional<Vec3> normal{};
    std::optional<Vec2> uv{};
  };

  void add_face(std::span<const Corner> face);
  [[nodiscard]] std::size_t triangles() const { return corners_.size() / 3; }
  /// With `fit`, its box is centred on the origin, and has a longest side of 1.
  [[nodiscard]] Mesh finish(bool fit) &&;

 private:
  void turn_outside_out();
  void find_normals();

  std::vector<Corner> corners_;
};

/// For the edge from each corner to the next, the triangle on its other side, or else its own.
std::vector<std::uint32_t> neighbours_of(const Mesh& mesh);

/// For each corner, the degrees of all that meet in its place. A saddle has more than 360.
std::vector<float> angles_round(const Mesh& mesh);

/// Takes all faces of all objects. An error has its line, but no file.
Result<MeshMaker> parse_obj(std::string_view bytes);

std::span<const std::string_view> builtin_meshes();
/// `index` is a place in `builtin_meshes()`.
MeshMaker builtin_mesh(std::size_t index);

/// For a key that holds a path or a built-in name. It has a triangle even after an error.
std::shared_ptr<const Mesh> load_mesh(Reader& reader, TextureLoader& files, const Field& model,
                                      bool fit);

}  // namespace virga::effect
