// Values on their way between C and C++. Most have one layout in both, and are only cast.
#pragma once

#include <bit>
#include <span>
#include <stdexcept>
#include <string_view>

#include "virga/passes.hpp"
#include "virga/plain.hpp"
#include "virga/virga.h"
#include "virga/world.hpp"

namespace virga::c {

/// An argument that cannot be passed on. It never leaves the shim.
struct Refusal : std::invalid_argument {
  Refusal(virga_status status, const std::string& what, const char* why)
      : std::invalid_argument(what + why), code(status) {}
  virga_status code;
};

/// The other language's type of the same layout. tests/c holds their fields to each other.
template <class T>
struct Twin;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VIRGA_TWINS(C, Cpp)                                              \
  static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp)); \
  template <>                                                            \
  struct Twin<C> {                                                       \
    using Type = Cpp;                                                    \
  };                                                                     \
  template <>                                                            \
  struct Twin<Cpp> {                                                     \
    using Type = C;                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

VIRGA_TWINS(virga_vec2, Vec2);
VIRGA_TWINS(virga_vec3, Vec3);
VIRGA_TWINS(virga_quat, Quat);
VIRGA_TWINS(virga_color, Color);
VIRGA_TWINS(virga_box, Box);
VIRGA_TWINS(virga_camera, Camera);
VIRGA_TWINS(virga_transform, Transform);
VIRGA_TWINS(virga_host_texture, HostTexture);
VIRGA_TWINS(virga_effect, EffectId);
VIRGA_TWINS(virga_instance, InstanceId);
VIRGA_TWINS(virga_particle, Particle);
VIRGA_TWINS(virga_blend, Blend);
VIRGA_TWINS(virga_sprites, Sprites);
VIRGA_TWINS(virga_vertex, plain::Vertex);
VIRGA_TWINS(virga_texture, plain::Texture);
VIRGA_TWINS(virga_pass_image, gl::PassImage);
VIRGA_TWINS(virga_body, liquid::BodyId);
VIRGA_TWINS(virga_solid, liquid::SolidId);
VIRGA_TWINS(virga_group, liquid::GroupId);
VIRGA_TWINS(virga_tap, liquid::TapId);
VIRGA_TWINS(virga_drain, liquid::DrainId);
VIRGA_TWINS(virga_pump, liquid::PumpId);
VIRGA_TWINS(virga_pose, liquid::Pose);
VIRGA_TWINS(virga_mask_def, liquid::MaskDef);
VIRGA_TWINS(virga_contact, liquid::ContactEvent);
VIRGA_TWINS(virga_removal, liquid::RemovalEvent);
VIRGA_TWINS(virga_meeting, liquid::ReactionEvent);
VIRGA_TWINS(virga_made, liquid::Made);
VIRGA_TWINS(virga_liquid_particle, liquid::Particle);
VIRGA_TWINS(virga_measure, liquid::Measure);
VIRGA_TWINS(virga_probe, liquid::Probe);
VIRGA_TWINS(virga_ray_hit, liquid::RayHit);
VIRGA_TWINS(virga_motion, liquid::Motion);
VIRGA_TWINS(virga_mass, liquid::Mass);
VIRGA_TWINS(virga_body_def, liquid::BodyDef);
VIRGA_TWINS(virga_push, liquid::Push);
VIRGA_TWINS(virga_solid_def, liquid::SolidDef);

template <class T>
auto twin(const T& value) {
  return std::bit_cast<typename Twin<T>::Type>(value);
}

template <class T>
T& need(T* pointer, const char* what) {
  if (pointer == nullptr) throw Refusal(VIRGA_INVALID, what, " must not be null");
  return *pointer;
}

/// Zero, for a null pointer.
template <class T>
T or_zero(const T* pointer) {
  return pointer != nullptr ? *pointer : T{};
}

inline std::string_view text(const char* chars) { return chars != nullptr ? chars : ""; }

template <class T>
std::span<const T> items(const T* first, std::size_t count, const char* what) {
  return count == 0 ? std::span<const T>() : std::span(&need(first, what), count);
}

template <class T>
auto twins(const T* first, std::size_t count, const char* what) {
  const std::span<const T> all = items(first, count, what);
  return std::span(reinterpret_cast<const typename Twin<T>::Type*>(all.data()), count);
}

/// One of an enumeration's values, of which `last` is the highest.
template <class Enum>
Enum choice(std::int32_t value, Enum last, const char* what) {
  if (value < 0 || value > static_cast<std::int32_t>(last)) {
    throw Refusal(VIRGA_INVALID, what, " is none of its constants");
  }
  return static_cast<Enum>(value);
}

// These write a result, if the host wants it.

template <class C, class Cpp>
Status give(const Cpp& value, C* out) {
  if (out != nullptr) *out = std::bit_cast<C>(value);
  return {};
}

template <class C, class Cpp>
Status give(const Result<Cpp>& result, C* out) {
  return result ? give(*result, out) : result.error();
}

template <class C, class Range>
Status give(const Range& all, const C** first, std::size_t* count) {
  static_assert(sizeof(C) == sizeof(*all.data()));
  give(reinterpret_cast<const C*>(all.data()), first);
  return give(all.size(), count);
}

/// `kept` holds the array for the host.
template <class C, class Vector>
Status give(Result<Vector> result, Vector& kept, const C** first, std::size_t* count) {
  return result ? give(kept = *std::move(result), first, count) : result.error();
}

liquid::Shape shape_of(const virga_shape* shape);
/// It points into `shape`, and lasts no longer.
virga_shape shape_of(const liquid::Shape& shape);

Selection selection_of(const virga_selection& selection);

inline virga_uniform uniform_of(const Uniform& it) {
  return {it.name.data(), it.name.size(), it.numbers.data(), it.numbers.size()};
}

inline liquid::Substances substances(virga_substances bits) {
  return std::bit_cast<liquid::Substances>(bits);
}
inline liquid::Substances all_except(virga_substances bits) { return ~substances(bits); }

}  // namespace virga::c
