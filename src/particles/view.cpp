// Wraps particles into a box about the camera. Each stands for an endless lattice of copies, fixed
// in the world, of which the one in the box is drawn.
#include "particles/view.hpp"

#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "particles/builder.hpp"
#include "particles/table.hpp"

namespace virga::particles {
namespace {

/// The words of the view. Where all rays are parallel, the second is 0.
constexpr std::uint32_t kViewCenter = 0, kViewForward = 4, kViewWords = 8;

/// Parallel rays start nowhere, so this is where the middle one meets the ground, or, if it is
/// level, passes the origin. Either way it pans with the view.
Vec3 center_of_flat_view(const Mat4& to_clip) {
  const Vec3 x{to_clip[0], to_clip[4], to_clip[8]};
  const Vec3 y{to_clip[1], to_clip[5], to_clip[9]};
  const Vec3 ray = normalize(cross(x, y), {0, 0, 1});
  const Vec3 plane = std::abs(ray.y) > 0.1f ? Vec3{0, 1, 0} : ray;
  const float volume = dot(cross(x, y), plane);
  if (volume == 0) return {};
  return (cross(y, plane) * to_clip[12] + cross(plane, x) * to_clip[13]) * (-1 / volume);
}

}  // namespace

void set_view(const Program& program, const DrawList& list, Table& table) {
  const std::uint32_t word = program.layer().view.word;
  if (word == 0) return;
  const auto put = [&](std::uint32_t at, Vec3 v) {
    std::ranges::transform(std::array{v.x, v.y, v.z}, &table.words[word + at], real_word);
  };
  const Vec3 back = normalize({list.view[2], list.view[6], list.view[10]}, {});
  put(kViewCenter, list.perspective ? list.eye : center_of_flat_view(list.to_clip));
  put(kViewForward, list.perspective ? back * -1 : Vec3{});
}

Wrapped wrap_about_view(Builder& b, const Vec& position) {
  const effect::Field field = b.layer["wrap"];
  if (!field) return {position, 1};
  if (b.layer["ribbon"]) b.reader.fail(field, "does not go with 'ribbon'");
  const effect::Section keys = field.section();
  LayerGraph& result = b.result;
  result.view.word = static_cast<std::uint32_t>(result.constants.size());
  result.constants.resize(result.constants.size() + kViewWords);
  const std::uint32_t address = result.view.word / 4;
  const Expr row(result.graph, result.graph.constant(address, expr::Type::Word));
  const Vec eye = b.vector(row, kViewCenter);
  const Vec forward = b.vector(row, kViewForward);
  const Vec center = forward * b.reader.number(keys["ahead"]) + eye;
  const Vec size = b.reader.read(keys["size"]) * Vec(1, 1, b.flat ? 0 : 1);
  if (dot(size, size).value() == 0.0) b.reader.fail(keys["size"], "must be above 0 on some axis");
  const Expr fade = max(b.reader.number(keys["fade"]), 1e-6);

  Wrapped wrapped{position, 1};
  for (std::size_t i = 0; i < 3; ++i) {
    if (size[i].value() == 0.0) continue;
    const Expr side = max(size[i], 1e-6);
    // The draw fills the box evenly, wherever the particles are born.
    const Expr draw = b.draw(hash_with(field.stream, i));
    const Expr part = fract((position[i] - center[i]) / side + draw) - 0.5;
    wrapped.position[i] = part * side + center[i];
    wrapped.alpha = wrapped.alpha * smoothstep(0, fade, 0.5 - abs(part));
  }
  if (keys["clear"]) {
    const Expr clear = max(b.reader.number(keys["clear"]), 1e-6);
    const Expr depth = dot(wrapped.position - eye, forward);
    wrapped.alpha =
        wrapped.alpha * select(dot(forward, forward), smoothstep(clear * 0.5, clear, depth), 1);
  }
  return wrapped;
}

}  // namespace virga::particles
