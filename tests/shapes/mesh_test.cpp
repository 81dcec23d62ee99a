// OBJ files and built-in meshes, and how a mesh particle is turned.
#include <numbers>

#include "base/vectors.hpp"
#include "effect/mesh.hpp"
#include "shapes/files.hpp"

namespace virga::test {
namespace {

Mesh mesh_from(const std::string& obj) { return must(effect::parse_obj(obj)).finish(false); }

/// The sum of `of(a, b, c)` over all triangles.
template <class F>
double over_triangles(const Mesh& mesh, const F& of) {
  double sum = 0;
  for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
    sum += of(mesh.corners[i].position, mesh.corners[i + 1].position, mesh.corners[i + 2].position);
  }
  return sum;
}

double volume_of(const Mesh& mesh) {
  return over_triangles(mesh, [](Vec3 a, Vec3 b, Vec3 c) { return dot(a, cross(b, c)) / 6; });
}

constexpr const char* kTetrahedron = "v 0 0 0\nv 6 0 0\nv 0 2 0\nv 0 0 1\n";

TEST(Obj, IsTheSameAsPeopleReallySaveIt) {
  const std::string plain = std::string(kTetrahedron) + "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
  const std::string inside_out = std::string(kTetrahedron) + "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3";
  const std::string messy =
      "\xEF\xBB\xBFv 0 0 0 1 0 0\r\n# C:\\models\\\r\nmtllib gone.mtl\r\no a\r\nv\t6.0 -0 0 # "
      "tip\r\n"
      "v 0 2e0 0\r\nusemtl red\r\nf -3 -1 -2 # base\r\n\r\ng b\r\ns off\r\n v 0 0 +1\r\nl 1 2\r\n"
      "f 1/1/1 2/1/1 \\\r\n 4/1/1\r\nf 1// 4// 4// 3//\r\nf 2 3 4 \r\n";
  const Mesh clean = mesh_from(plain);
  EXPECT_NEAR(volume_of(clean), 2, 1e-5);
  EXPECT_THAT(clean.corners[0].normal, IsNear(vec(0, 0, -1), 1e-6));
  for (const Mesh& mesh : {mesh_from(inside_out), mesh_from(messy)}) {
    EXPECT_TRUE(mesh.closed);
    ASSERT_EQ(mesh.corners.size(), 12u);
    EXPECT_NEAR(volume_of(mesh), 2, 1e-5);
    EXPECT_THAT(mesh.corners[0].normal, IsNear(vec(0, 0, -1), 1e-6));
  }
}

TEST(Obj, KeepsNormalsAndUvsAndCutsUpConcaveFaces) {
  const Mesh dart = mesh_from(
      "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nvn 0 3 4\nvt 0.5 0.25\nf 1/1/1 2/1/1 3/1/1 4/1/1\n");
  EXPECT_FALSE(dart.closed);
  EXPECT_NEAR(
      over_triangles(dart, [](Vec3 a, Vec3 b, Vec3 c) { return length(cross(b - a, c - a)) / 2; }),
      4, 1e-5);
  EXPECT_THAT(dart.corners[0].normal, IsNear(vec(0, 0.6, 0.8), 1e-6));
  EXPECT_EQ(dart.corners[0].uv, (Vec2{0.5f, 0.75f}));
}

TEST(Obj, ErrorsNameTheFileAndTheLine) {
  std::string huge = kTetrahedron;
  for (std::size_t i = 0; i <= effect::kMaxTriangles; ++i) huge += "f 1 2 3\n";
  const std::pair<std::string, std::string> cases[] = {
      {std::string(kTetrahedron) + "f 1 2 5\nf 1 2 9\n", "art/a.obj:5: a face names vertex 5"},
      {std::string(kTetrahedron) + "\r\nf 1 2 -5", "a.obj:6: a face names vertex -5"},
      {"v 1e20 0 0\n", "a.obj:1: a number passes the limit"},
      {"v 0 0 0\nv 1,5 0 0\n", "a.obj:2: '1,5' is not a number"},
      {"vn 0 nan 0\n", "a.obj:1: 'nan' is not a number"},
      {"v 1 0\n", "a.obj:1: it has too few numbers"},
      {std::string(kTetrahedron) + "f 1 2 4294967299", "a.obj:5: '4294967299' is not an index"},
      {huge, "a.obj:32773: the mesh passes the limit of 32768 triangles"},
      {"solid cube\nfacet normal 0 0 1\n", "not an OBJ file"},
      {"", "not an OBJ file"}};
  const Effect effect = must(parse_effect(layer("mesh.model = 'a.obj'"), "art/fx.toml"));
  for (const auto& [obj, message] : cases) {
    const Result<EffectId> loaded = World(serving(obj)).load(effect);
    ASSERT_FALSE(loaded);
    EXPECT_THAT(loaded.error().text(), testing::HasSubstr(message));
  }
}

TEST(BuiltInMeshes, AreSolidsOfTheRightVolume) {
  constexpr double kPi = std::numbers::pi;
  const std::map<std::string_view, double> volumes{{"cube", 1},
                                                   {"sphere", kPi / 6},
                                                   {"cylinder", kPi / 4},
                                                   {"cone", kPi / 12},
                                                   {"ring", 2 * kPi * kPi * 3 / 512}};
  for (std::size_t i = 0; i < effect::builtin_meshes().size(); ++i) {
    const std::string_view name = effect::builtin_meshes()[i];
    const Mesh mesh = effect::builtin_mesh(i).finish(true);
    EXPECT_EQ(mesh.closed, name != "leaf") << name;
    if (!volumes.contains(name)) continue;
    EXPECT_NEAR(volume_of(mesh) / volumes.at(name), 1, 0.06) << name;
  }
}

/// Where a cube's y and z point after half a second.
std::pair<Vec3, Vec3> pose_of(const std::string& keys, const std::string& more = {},
                              Quat turn = {}) {
  Scene scene(layer("bursts = [{ count = 1 }]\nmesh = { model = 'cube'" + keys + " }\n" + more), {},
              {.rotation = turn});
  must(scene.world.seek(scene.id, 0.5));
  const Sprites& s =
      scene.world.evaluate(scene.world.draw_list(Camera::flat({}, 99, 1)).batches[0]);
  return {{s.get(Sprites::UpX, 0), s.get(Sprites::UpY, 0), s.get(Sprites::UpZ, 0)},
          {s.get(Sprites::AxisX, 0), s.get(Sprites::AxisY, 0), s.get(Sprites::AxisZ, 0)}};
}

TEST(MeshParticles, TurnOnThreeAxes) {
  const auto is = [](Vec3 y, Vec3 z) { return testing::Pair(IsNear(y, 1e-4), IsNear(z, 1e-4)); };
  EXPECT_THAT(pose_of(", rotation = [90, 90, 0]"), is({1, 0, 0}, {0, -1, 0}));
  // A third of a turn about the diagonal takes each axis to the next.
  EXPECT_THAT(pose_of(", spin = 'normalize(vec3(1)) * 240'"), is({0, 0, 1}, {1, 0, 0}));
  EXPECT_THAT(pose_of("", "", Quat::about({1, 0, 0}, 90)), is({0, 0, 1}, {0, -1, 0}));
  const std::string flying = "facing = 'velocity'\nspeed = 2\ndirection = ";
  EXPECT_THAT(pose_of("", flying + "[3, 4]"), is({0.6f, 0.8f, 0}, {0, 0, 1}));
  EXPECT_THAT(pose_of("", flying + "[0, -1]"), is({0, -1, 0}, {0, 0, 1}));
  EXPECT_THAT(pose_of(", spin = [0, 180, 0]", flying + "[1, 0]"), is({1, 0, 0}, {0, -1, 0}));
  EXPECT_THAT(pose_of("", "facing = 'perpendicular'\naxis = [1, 0]"), is({0, 1, 0}, {1, 0, 0}));
}

}  // namespace
}  // namespace virga::test
