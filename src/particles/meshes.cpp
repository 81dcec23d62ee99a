// How a particle that is drawn as a mesh is turned.
#include "effect/mesh.hpp"
#include "particles/builder.hpp"

namespace virga::particles {
namespace {

/// The least turn that takes y to `way`, so that a mesh does not roll as it follows an arc.
Frame pointing_along(const Vec& way) {
  const Vec unit = normalize(way);
  const Vec turn(unit[2], 0, -unit[0], unit[1] + 1);
  return {.axes = Frame::axes_of(choose(dot(turn, turn) < 1e-12, Vec(0, 0, 1, 0), turn))};
}

/// As a perpendicular quad lies.
Frame lying_across(const Vec& normal, const Vec& up) {
  const Vec z = choose(dot(normal, normal) < 1e-24, Vec(0, 0, 1), normalize(normal));
  const Vec other = choose(abs(z[2]) < 0.9, Vec(0, 0, -1), Vec(0, 1, 0));
  const Vec side = cross(up, z);
  const Vec x = normalize(choose(dot(side, side) < 1e-8, cross(other, z), side));
  return {.axes = {x, cross(z, x), z}};
}

}  // namespace

void read_mesh(Builder& b) {
  const effect::Section keys = b.layer["mesh"].section();
  for (const char* key : {"ribbon", "origin", "normal_map"}) {
    if (b.layer[key]) b.reader.fail(b.layer[key], "does not go with 'mesh'");
  }
  if (b.layer["facing"] && b.result.look.facing == Facing::Camera) {
    b.reader.fail(b.layer["facing"], "cannot be 'camera' for a mesh");
  }
  Look& look = b.result.look;
  look.geometry = Geometry::Meshes;
  look.facing = Facing::Perpendicular;
  look.mesh = effect::load_mesh(b.reader, b.textures, keys["model"], keys["fit"].value().flag());
  if (!b.layer["texture"]) b.result.texture = effect::TextureLoader::white();
}

Frame mesh_pose(Builder& b, const Vec& axis, const Vec& up) {
  const effect::Section keys = b.layer["mesh"].section();
  const Frame unturned;
  Frame pose;
  const Vec angles = b.reader.read(keys["rotation"]);
  for (std::size_t i = 0; i < 3; ++i) {
    pose = Frame::turned(unturned.position, unturned.axes[i], angles[i]).place(pose);
  }
  const Vec spun = each([&](Expr x) { return b.integral(x); }, b.reader.read(keys["spin"]));
  pose = Frame::turned(unturned.position, normalize(spun), length(spun)).place(pose);
  const std::string_view facing = b.layer["facing"].choice();
  if (facing == "camera") return pose;
  return (facing.starts_with("perpendicular") ? lying_across(axis, up) : pointing_along(axis))
      .place(pose);
}

}  // namespace virga::particles
