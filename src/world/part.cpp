#include "world/part.hpp"

#include "base/vectors.hpp"
#include "world/placement.hpp"

namespace virga::world {
namespace {

Vec3 axis_of(Quat q) { return {q.x, q.y, q.z}; }

Vec3 turned_by(Quat q, Vec3 v) {
  const Vec3 twice = cross(axis_of(q), v) * 2;
  return v + twice * q.w + cross(axis_of(q), twice);
}

Quat product_of(Quat a, Quat b) {
  const Vec3 v = axis_of(b) * a.w + axis_of(a) * b.w + cross(axis_of(a), axis_of(b));
  return {v.x, v.y, v.z, a.w * b.w - dot(axis_of(a), axis_of(b))};
}

}  // namespace

Stand Casting::apply(std::span<const double> outer, std::span<const effect::Param> own,
                     particles::Inputs& inputs) const {
  const std::span<const double> all = values.evaluate(outer, scratch_);
  const auto at = [&](std::size_t i, double otherwise = 0) {
    return std::isfinite(all[i]) ? all[i] : otherwise;
  };
  std::size_t next = kParams;
  for (const std::size_t index : params) {
    const effect::Param& param = own[index];
    for (std::size_t i = 0; i < param.value.size(); ++i) {
      inputs[particles::in::kParam + param.slot + i] =
          std::clamp(at(next++), param.range.lo, param.range.hi);
    }
  }
  const auto real = [&](std::size_t i) { return static_cast<float>(at(i)); };
  const float degrees = unwound(at(kRotation), 0);
  return {{{real(kPosition), real(kPosition + 1), real(kPosition + 2)},
           degrees == 0 ? Quat{} : Quat::about(axis, degrees),
           static_cast<float>(at(kScale, 1))},
          {real(kTint), real(kTint + 1), real(kTint + 2), real(kTint + 3)}};
}

Stand within(const Stand& outer, const Stand& inner) {
  const auto& [position, rotation, scale] = outer.place;
  const Color a = outer.tint, b = inner.tint;
  return {{position + turned_by(rotation, inner.place.position * scale),
           product_of(rotation, inner.place.rotation),
           std::clamp(scale * inner.place.scale, 1e-15f, 1e15f)},
          {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}};
}

Transform between(const Transform& from, const Transform& to, double fraction) {
  if (fraction >= 1 || from == to) return to;
  const auto t = static_cast<float>(fraction);
  const Quat a = from.rotation * (1 - t);
  const Quat b = to.rotation * (dot(from.rotation, to.rotation) < 0 ? -t : t);
  const Quat sum{a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
  return {from.position + (to.position - from.position) * t, sum * (1 / std::sqrt(dot(sum, sum))),
          from.scale + (to.scale - from.scale) * t};
}

}  // namespace virga::world
