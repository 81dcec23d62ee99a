#include "plain/meshes.hpp"

#include <tuple>

#include "base/vectors.hpp"
#include "plain/lighting.hpp"

namespace virga::plain {
namespace {

bool leaves_its_texture(const Mesh::Corner& corner) {
  return std::min(corner.uv.x, corner.uv.y) < 0 || std::max(corner.uv.x, corner.uv.y) > 1;
}

/// Where the texture cannot repeat, a triangle keeps to the copy that its middle is in.
Vec2 within_one_copy(std::span<const Mesh::Corner> triangle, Vec2 uv) {
  const Vec2 middle = (triangle[0].uv + triangle[1].uv + triangle[2].uv) * (0.99999f / 3);
  return {std::clamp(uv.x - std::floor(middle.x), 0.0f, 1.0f),
          std::clamp(uv.y - std::floor(middle.y), 0.0f, 1.0f)};
}

}  // namespace

void Meshes::sort_faces(const Mesh& mesh, Vec3 eye, float near) {
  faces_.clear();
  for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
    const Vec3 a = mesh.corners[i].position, b = mesh.corners[i + 1].position,
               c = mesh.corners[i + 2].position;
    const bool front = dot(cross(b - a, c - a), eye - a * near) > 0;
    const float nearness = dot(a + b + c, eye);
    if ((front || !mesh.closed) && !std::isnan(nearness)) faces_.push_back({front, nearness, i});
  }
  std::ranges::sort(
      faces_, {}, [](const Face& face) { return std::tie(face.front, face.nearness, face.first); });
}

[[gnu::flatten]] void Meshes::add(Context& context, const Batch& batch, const Sprites& sprites) {
  const Mesh& mesh = *batch.look.mesh;
  const Lens& lens = context.lens;
  const Coat coat = context.coat(batch, batch.styling->texture,
                                 std::ranges::any_of(mesh.corners, leaves_its_texture));
  const std::optional<Light> light = light_of(batch);
  // A mesh is turned as a quad is.
  Sprites units = sprites;
  for (const auto field : {Sprites::X, Sprites::Y, Sprites::Z}) units.fields[field] = {};
  units.fields[Sprites::Width] =
      units.fields[Sprites::Height] = {nullptr, std::bit_cast<std::uint32_t>(1.0f)};
  frames_.resize(std::max(frames_.size(), 4 * sprites.count));
  write_corners({.look = {.facing = Facing::Perpendicular, .origin = {}}}, units, 0, frames_);

  const Mat4& view = context.list->view;
  context.triangles.clear();
  for (std::size_t i = 0; i < sprites.count; ++i) {
    const Vec3 x{frames_[4 * i + 1].x, frames_[4 * i + 1].y, frames_[4 * i + 1].z};
    const Vec3 y{frames_[4 * i + 2].x, frames_[4 * i + 2].y, frames_[4 * i + 2].z}, z = cross(x, y);
    const Vec3 center{sprites.get(Sprites::X, i), sprites.get(Sprites::Y, i),
                      sprites.get(Sprites::Z, i)};
    const float width = sprites.get(Sprites::Width, i), height = sprites.get(Sprites::Height, i);
    if (!(std::max(width, height) > 0)) continue;
    const auto turned = [&](Vec3 v, float wide, float high) {
      return x * (v.x * wide) + y * (v.y * high) + z * (v.z * wide);
    };
    // As one over the scale, but for a factor, and so also good for a mesh that is pressed flat.
    const float narrow = std::max(height / std::max(width, height), 1e-6f);
    const float low = std::max(width / std::max(width, height), 1e-6f);
    const Vec3 eye = lens.perspective ? lens.eye - center : Vec3{view[2], view[6], view[10]};
    sort_faces(mesh, {dot(eye, x) * narrow, dot(eye, y) * low, dot(eye, z) * narrow},
               lens.perspective ? width * narrow : 0);

    const Glow glow = Glow::of(unpack(sprites.get<std::uint32_t>(Sprites::Rgba, i)),
                               sprites.get(Sprites::Intensity, i), coat.paint.linear);
    const Region cell = coat.cell_at(batch.look, sprites.get(Sprites::Frame, i));
    Glow lit = glow;
    std::optional<Vec3> lit_facing;
    for (const Face& face : faces_) {
      const std::span<const Mesh::Corner> triangle = std::span(mesh.corners).subspan(face.first, 3);
      std::uint32_t last = 0;
      for (const auto& [position, normal, uv] : triangle) {
        const Vec3 place = center + turned(position, width, height);
        const Vec3 facing = face.front ? normal : normal * -1;
        // The sun lights a flat side evenly.
        if (light && (light->range > 0 || facing != lit_facing)) {
          const Vec3 seen = normalize(turned(facing, narrow, low), face.front ? z : z * -1);
          lit = glow.times(light_on(*light, place, seen, coat.paint.linear));
          lit_facing = facing;
        }
        last = piece_.add(
            place, coat.draw.texture->repeats ? uv : cell.at(within_one_copy(triangle, uv)), lit);
      }
      piece_.join_three(last - 2);
    }
    piece_.move_to(context.triangles, coat.paint);
  }
  context.output.add(coat.draw, context.triangles, lens);
}

}  // namespace virga::plain
