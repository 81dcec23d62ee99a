// The shim casts between C's structs and C++'s, so their fields and constants must agree.
#include <gtest/gtest.h>

#include <cstddef>

#include "virga/gl.hpp"
#include "virga/passes.hpp"
#include "virga/plain.hpp"
#include "virga/virga.h"

namespace virga {
namespace {

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression)
#define AGAIN(...) TWICE(TWICE(TWICE(__VA_ARGS__)))
#define TWICE(...) ONCE(ONCE(__VA_ARGS__))
#define ONCE(...) __VA_ARGS__
#define PARENTHESES ()
#define LATER() FIELDS
#define FIELDS(C, Cpp, field, ...)                               \
  EXPECT_EQ(std::pair(offsetof(C, field), sizeof(C::field)),     \
            std::pair(offsetof(Cpp, field), sizeof(Cpp::field))) \
      << #C "." #field;                                          \
  __VA_OPT__(LATER PARENTHESES(C, Cpp, __VA_ARGS__))
#define SAME(...) AGAIN(FIELDS(__VA_ARGS__))

TEST(Layout, FieldsOfOneNameHaveOnePlaceAndSize) {
  SAME(virga_box, Box, min, max);
  SAME(virga_camera, Camera, view, projection);
  SAME(virga_transform, Transform, position, rotation, scale);
  SAME(virga_host_texture, HostTexture, handle, width, height, premultiplied);
  SAME(virga_particle, Particle, layer, id, position, velocity, age, size, rotation, color);
  SAME(virga_blend, Blend, source, destination, premultiplied);
  SAME(virga_sprites, Sprites, count, fields);
  SAME(virga_vertex, plain::Vertex, x, y, z, rgba, u, v);
  SAME(virga_texture, plain::Texture, id, revision, width, height, rgba, handle, smooth, repeats,
       levels);
  SAME(virga_pass_image, gl::PassImage, id, revision, width, height, format, filter, wrap, texels);
  SAME(virga_pose, liquid::Pose, position, angle);
  SAME(virga_mask_def, liquid::MaskDef, origin, pixel, columns, rows);
  SAME(virga_contact, liquid::ContactEvent, particle, substance, solid, point, normal, speed);
  SAME(virga_removal, liquid::RemovalEvent, particle, substance, cause, drain, position, user);
  SAME(virga_meeting, liquid::ReactionEvent, reaction, a, b, position);
  SAME(virga_made, liquid::Made, first, count);
  SAME(virga_liquid_particle, liquid::Particle, id, position, velocity, substance, color, age,
       group, user);
  SAME(virga_measure, liquid::Measure, count, area, mass, inertia, center, velocity, spin, min,
       max);
  SAME(virga_probe, liquid::Probe, amount, depth, flow, substance);
  SAME(virga_ray_hit, liquid::RayHit, particle, point, normal, fraction);
  SAME(virga_motion, liquid::Motion, pose, velocity, spin);
  SAME(virga_mass, liquid::Mass, mass, inertia, center);
  SAME(virga_body_def, liquid::BodyDef, motion, mass, user);
  SAME(virga_push, liquid::Push, impulse, angular_impulse, resting);
  SAME(virga_solid_def, liquid::SolidDef, body, passes, report, user);
}
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

template <class Enum>
constexpr int number(Enum value) {
  return static_cast<int>(value);
}

TEST(Layout, EachListOfConstantsEndsOnTheSameValue) {
  EXPECT_EQ(VIRGA_SPRITE, number(LayerType::Sprite));
  EXPECT_EQ(VIRGA_DEATH, number(Event::Kind::Death));
  EXPECT_EQ(VIRGA_WALL, number(liquid::SubstanceId::Wall));
  EXPECT_EQ(VIRGA_LOST, number(liquid::Cause::Lost));
  EXPECT_EQ(VIRGA_FIXED, number(liquid::Form::Fixed));
  EXPECT_EQ(VIRGA_BACK_TO_FRONT, number(Order::BackToFront));
  EXPECT_EQ(VIRGA_GPU, number(gl::Backend::Gpu));
  EXPECT_EQ(VIRGA_SRC_ALPHA_SATURATE, number(BlendFactor::SrcAlphaSaturate));
  EXPECT_EQ(VIRGA_BLEND_OTHER, number(plain::Mode::Other));
  EXPECT_EQ(VIRGA_ATTRIBUTES, number(Sprites::Attributes));
  EXPECT_EQ(VIRGA_FIELDS, number(Sprites::kFields));
  EXPECT_EQ(VIRGA_CHAIN, number(liquid::Shape(liquid::Chain{}).index()));
}

}  // namespace
}  // namespace virga
