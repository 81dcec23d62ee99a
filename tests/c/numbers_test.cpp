// Senseless numbers through every argument of every call that takes any. The C calls only pass them
// on, so this covers the C++ ones too.
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <span>

#include "c/support.hpp"

namespace virga::test {
namespace {

/// Gives back the numbers that it is given, but for the one that it spoils.
struct Spoiler {
  int target = 0, seen = 0;
  double value = 0;

  template <class T>
  T operator()(T sane) {
    if (seen++ != target) return sane;
    if constexpr (std::is_integral_v<T>) {
      using Limits = std::numeric_limits<T>;
      if (!(std::abs(value) < 1e30)) return value > 0 ? Limits::max() : Limits::min();
      return static_cast<T>(static_cast<std::int64_t>(value));
    } else {
      return static_cast<T>(value);
    }
  }
  virga_vec2 xy(float x = 0.1f, float y = 0.2f) { return {(*this)(x), (*this)(y)}; }
  virga_vec3 xyz() { return {(*this)(0.1f), 0.2f, (*this)(3.0f)}; }
  virga_color color() { return {(*this)(1.0f), 1, 1, (*this)(1.0f)}; }
  virga_pose pose() { return {xy(), (*this)(9.0f)}; }
  virga_motion motion() { return {pose(), xy(), (*this)(9.0f)}; }
  virga_mass mass() { return {(*this)(1.0f), (*this)(1.0f), xy()}; }
  virga_transform place() { return {xyz(), {0, 0, (*this)(0.0f), (*this)(1.0f)}, (*this)(1.0f)}; }
  virga_stuff stuff() {
    paint = color();
    return {(*this)(virga_substance_id{1}), &paint, (*this)(1.0f), {}, 0};
  }
  virga_shape shape(virga_shape_type type) {
    virga_shape made{};
    made.type = type;
    const bool has_points = type >= VIRGA_CAPSULE;
    (has_points ? points[1] : made.center) = xy(0.5f, 0.1f);
    if (type == VIRGA_RECTANGLE) made.size = xy(0.4f, 0.4f), made.angle = (*this)(9.0f);
    if (type != VIRGA_RECTANGLE && type != VIRGA_CHAIN) made.radius = (*this)(0.2f);
    if (type == VIRGA_CIRCLE) made.inner_radius = (*this)(0.0f);
    made.points = points;
    made.point_count = type == VIRGA_CAPSULE ? 2 : has_points ? 3 : 0;
    return made;
  }

  virga_color paint{};
  virga_vec2 points[3]{{0, 0}, {}, {0, 0.5f}};
};

constexpr const char* kEverything = R"(
params.k = 1
material.m.fragment_source = "uniform float u; void main() {}"
collider = [{ shape = { type = "plane" }, position = [0, "-0.1 * k"] }]
[[layer]]
type = "liquid"
spacing = 0.15
quota = 99
gravity = [0, "-9 * k"]
fill = [{ shape = { type = "box", center = [0.3, 0.3], size = 0.6 } }]
[[layer]]
type = "particles"
rate = 99
rate_per_distance = 9
quota = 99
speed = "k"
material = "m"
affector = [{ type = "force", acceleration = [0, "-k"] }, { type = "collide" }]
[[layer]]
type = "particles"
rate = 99
size = "k"
ribbon = {}
[[layer]]
type = "clouds"
speed = "k"
)";

/// A victim and its neighbour, each with a liquid of its own.
class SenselessCalls : public CWorld {
 protected:
  using Call = std::function<virga_status(Spoiler&)>;

  void SetUp() override {
    EXPECT_TRUE(ok(virga_remove(world, play(kEverything))));
    virga_builder_def def = virga_default_builder_def();
    def.cloud_pixels = 64;
    EXPECT_TRUE(ok(virga_builder_create(world, &def, &builder)));
  }

  void begin() {
    virga_play_def def = virga_default_play_def();
    def.has_seed = true;
    for (virga_instance* id : {&neighbour, &it}) virga_play(world, effect, &def, id);
    virga_advance(world, 0.02);
    virga_liquid_of(world, it, "", &pool);
    const virga_shape block = rectangle({}, {0.3f, 0.3f});
    const virga_body_def floating{{{{0.3f, 0.7f}, 0}, {}, 0}, {0.1f, 0.01f, {}}, 0};
    virga_liquid_add_body(world, pool, &floating, &body);
    const virga_solid_def on_body{body, 0, true, 0};
    virga_liquid_add_solid(world, pool, &block, &on_body, nullptr);
    const virga_mask_def terrain{{}, 0.15f, 4, 4};
    virga_liquid_add_mask(world, pool, &terrain, nullptr, 0, nullptr, &mask);
  }

  /// Returns the neighbour's positions.
  std::vector<float> finish() {
    for (int i = 0; i < 2; ++i) EXPECT_TRUE(ok(virga_advance(world, 0.02)));
    EXPECT_TRUE(ok(virga_build(world, builder, &camera, &view, nullptr)));
    virga_liquid_trace(world, pool, 0, nullptr);
    std::vector<float> numbers;
    for (const virga_instance id : {it, neighbour}) {
      const virga_particle* particles = nullptr;
      std::size_t count = 0;
      EXPECT_TRUE(ok(virga_read(world, id, &particles, &count)));
      numbers.clear();
      for (const virga_particle& p : std::span(particles, count)) {
        numbers.insert(numbers.end(), {p.position.x, p.position.y, p.velocity.x, p.velocity.y});
      }
      EXPECT_TRUE(std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); }));
      virga_remove(world, id);
    }
    return numbers;
  }

  /// Unless the call is meant for the whole world, it must leave the neighbour as it was.
  void sweep(const std::string& name, const Call& call, bool for_all = false) {
    begin();
    const std::vector<float> expected = finish();
    begin();
    Spoiler counter{.target = -1};
    EXPECT_TRUE(ok(call(counter))) << name;
    finish();
    for (int target = 0; target < counter.seen; ++target) {
      for (const double value :
           {double{NAN}, HUGE_VAL, -HUGE_VAL, 0.0, -1.0, 1e-40, 1e7, 1e14, 3e38}) {
        SCOPED_TRACE(testing::Message() << name << ", number " << target << " = " << value);
        begin();
        Spoiler spoiler{.target = target, .value = value};
        const virga_status status = call(spoiler);
        // A layer that cannot start there is named by its file and line.
        EXPECT_TRUE(status == VIRGA_OK || status == VIRGA_INVALID || status == VIRGA_BAD_FILE)
            << virga_last_error(world)->text;
        EXPECT_LT(std::string(virga_last_error(world)->text).size(), 300u);
        const std::vector<float> got = finish();
        EXPECT_TRUE(got == expected || (for_all && status == VIRGA_OK));
        virga_set_quality(world, 1);
        virga_set_budget(world, nullptr);
      }
    }
  }

  virga_instance it{}, neighbour{};
  virga_liquid pool{};
  virga_body body{};
  virga_solid mask{};
  virga_builder builder{};
  const virga_camera camera = virga_camera_flat({}, 4, 1);
  const virga_view view{16, 16, {}, nullptr, 0};
};

/// For a call that wants a pointer to a value that lasts only as long as the call.
template <class T>
const T* to(const T& value) {
  return &value;
}

#define SWEEP(call, ...) sweep(#call, [&](Spoiler& s) { return call(world, __VA_ARGS__); })

TEST_F(SenselessCalls, ToAnInstance) {
  SWEEP(virga_move, it, to(s.place()));
  SWEEP(virga_teleport, it, to(s.place()));
  SWEEP(virga_set, it, "k", to(s(2.0f)), 1);
  SWEEP(virga_set_number, it, "k", s(2.0f));
  SWEEP(virga_set_tint, it, s.color());
  SWEEP(virga_set_order, it, s(1.0f));
  SWEEP(virga_set_time_scale, it, s(1.0));
  SWEEP(virga_set_uniform, it, "u", to(s(1.0f)), 1);
  SWEEP(virga_seek, it, s(0.1));
  SWEEP(virga_burst, it, s(5u), "layer2");
  sweep("virga_play", [&](Spoiler& s) {
    const virga_play_def def{s.place(), s.color(), true, s(1ul), false, 1, s(1.0f)};
    virga_instance fresh{};
    const virga_status status = virga_play(world, effect, &def, &fresh);
    if (status == VIRGA_OK) virga_remove(world, std::exchange(it, fresh));
    return status;
  });
}

TEST_F(SenselessCalls, ToAWorld) {
  sweep(
      "virga_advance", [&](Spoiler& s) { return virga_advance(world, s(0.02)); }, true);
  sweep(
      "virga_set_quality", [&](Spoiler& s) { return virga_set_quality(world, s(1.0f)); }, true);
  sweep(
      "virga_set_budget", [&](Spoiler& s) { return virga_set_budget(world, to(s(999ul))); }, true);
  sweep(
      "virga_shift_origin",
      [&](Spoiler& s) {
        const virga_vec3 by = s.xyz();
        const virga_status status = virga_shift_origin(world, by);
        if (status == VIRGA_OK) virga_shift_origin(world, {-by.x, -by.y, -by.z});
        return status;
      },
      true);
  sweep("virga_world_create", [&](Spoiler& s) {
    virga_world* other = virga_world_create(to(virga_world_def{s(1.0f), false, false, s(1), {}}));
    virga_effect loaded{};
    virga_load_source(other, to(virga_source{kEverything, "", nullptr, 0}), &loaded);
    const virga_status status = virga_play(other, loaded, nullptr, nullptr);
    virga_advance(other, 0.05);
    virga_world_destroy(&other);
    return status == VIRGA_OK ? VIRGA_OK : VIRGA_INVALID;
  });
}

TEST_F(SenselessCalls, ToDraw) {
  const auto draw = [&](const virga_camera& lens, virga_view size, virga_builder_def def) {
    virga_builder own{};
    virga_pass_maker maker{};
    virga_list list{};
    virga_builder_create(world, &def, &own);
    const virga_status status = virga_build(world, own, &lens, &size, nullptr);
    virga_builder_destroy(world, own);
    virga_draw_list(world, &lens, nullptr, &list);
    virga_pass_maker_create(world, false, &maker);
    for (std::size_t i = 0; i < list.batch_count; ++i) {
      virga_evaluate(world, i, nullptr);
      virga_passes(world, maker, i, size.width, size.height, nullptr, nullptr);
    }
    virga_pass_maker_destroy(world, maker);
    return status;
  };
  const virga_builder_def small{true, true, false, true, true, 8, 64, 1};
  sweep("virga_camera_flat",
        [&](Spoiler& s) { return draw(virga_camera_flat(s.xy(), s(4.0f), s(1.0f)), view, small); });
  sweep("virga_camera_pixels",
        [&](Spoiler& s) { return draw(virga_camera_pixels(s(4.0f), s(4.0f)), view, small); });
  sweep("virga_camera_look_at", [&](Spoiler& s) {
    return draw(virga_camera_look_at(s.xyz(), {s(0.0f), 0, 0}, s(4.0f), s(1.0f)), view, small);
  });
  sweep("virga_build", [&](Spoiler& s) {
    return draw(camera, {s(16), s(16), {0, nullptr, 0, s(0)}, nullptr, 0},
                {true, true, false, true, true, s(8), std::min(s(64), 999), s(1)});
  });
}

TEST_F(SenselessCalls, WithAShape) {
  for (virga_shape_type type = VIRGA_CIRCLE; type <= VIRGA_CHAIN; ++type) {
    SCOPED_TRACE(type);
    SWEEP(virga_liquid_fill, pool, to(s.shape(type)), nullptr, nullptr);
    SWEEP(virga_liquid_add_solid, pool, to(s.shape(type)), nullptr, nullptr);
    SWEEP(virga_liquid_add_drain, pool, to(virga_drain_def{s.shape(type), 0}), nullptr);
    SWEEP(virga_liquid_build, pool, mask, to(s.shape(type)));
    SWEEP(virga_liquid_remove, pool, to(virga_which{to(s.shape(type)), {}, {}, 0, 0, 0}), nullptr);
    if (type != VIRGA_CHAIN) SWEEP(virga_mass_of, to(s.shape(type)), s(1.0f), nullptr);
  }
}

TEST_F(SenselessCalls, ToALiquid) {
  const virga_shape all = rectangle({}, {4, 4});
  const auto substance = [](Spoiler& s, virga_form form) {
    return virga_substance{"water", s.color(), s(form), s(1.0f), s(0.1f), s(0.1f),
                           s(0.1f), s(0.1f),   s(0.1f), s(0.1f), s(0.1f), false};
  };
  SWEEP(virga_liquid_set_gravity, pool, s.xy());
  SWEEP(virga_liquid_show, pool, s(0.5f));
  SWEEP(virga_liquid_redefine, pool, 0, to(substance(s, VIRGA_FLUID)));
  SWEEP(virga_liquid_add_reaction, pool, to(virga_reaction{0, 1, 1, 1, s(1.0f)}), nullptr);
  SWEEP(virga_liquid_add, pool, to(s.xy(1, 1)), 1, to(virga_fill_def{s.stuff(), s.xy(), s(9.0f)}),
        nullptr);
  SWEEP(virga_liquid_fill, pool, to(rectangle({1, 1}, {0.5f, 0.5f})),
        to(virga_fill_def{{VIRGA_JELLY, nullptr, 0, {}, 0}, s.xy(), s(9.0f)}), nullptr);
  SWEEP(virga_liquid_add_tap, pool, to(virga_tap_def{s.xy(1, 1), s.xy(0, -2), s(99.0f), s.stuff()}),
        nullptr);
  SWEEP(virga_liquid_add_pump, pool, to(virga_pump_def{all, s.xy(), s(1.0f), 0}), nullptr);
  SWEEP(virga_liquid_measure, pool, to(virga_which{{}, {}, {}, 0, 0, s(0.0f)}), nullptr);
  SWEEP(virga_liquid_probe, pool, s.xy(), nullptr);
  SWEEP(virga_liquid_cast, pool, s.xy(), s.xy(1, 1), 0, nullptr);
  SWEEP(virga_liquid_set_substance, pool, nullptr, s(virga_substance_id{VIRGA_ICE}), nullptr);
  SWEEP(virga_liquid_set_color, pool, nullptr, s.color(), nullptr);
  SWEEP(virga_liquid_set_lifetime, pool, nullptr, s(1.0f), nullptr);
  SWEEP(virga_liquid_set_velocity, pool, nullptr, s.xy(), nullptr);
  SWEEP(virga_liquid_apply_impulse, pool, nullptr, s.xy(), nullptr);
  SWEEP(virga_liquid_apply_force, pool, nullptr, s.xy(), nullptr);
  SWEEP(virga_liquid_explode, pool, s.xy(), s(1.0f), s(1.0f), nullptr);
  sweep("virga_liquid_create", [&](Spoiler& s) {
    const virga_liquid_def def{s(0.5f), s.xy(), s(0.02), s(99u), false, true, false, to(all)};
    virga_liquid own{};
    const virga_status status = virga_liquid_create(world, &def, &own);
    virga_liquid_fill(world, own, &all, nullptr, nullptr);
    virga_liquid_shift_origin(world, own, s.xy());
    virga_liquid_advance(world, own, s(0.05));
    virga_liquid_destroy(world, own);
    return status;
  });
}

TEST_F(SenselessCalls, ToABody) {
  const std::uint8_t pixels[] = {255, 0, 255, 255};
  SWEEP(virga_liquid_add_body, pool, to(virga_body_def{s.motion(), s.mass(), 0}), nullptr);
  SWEEP(virga_liquid_set_motion, pool, body, to(s.motion()));
  SWEEP(virga_liquid_move, pool, body, s.pose());
  SWEEP(virga_liquid_teleport, pool, body, s.pose());
  SWEEP(virga_liquid_set_mass, pool, body, to(s.mass()));
  SWEEP(virga_liquid_add_mask, pool, to(virga_mask_def{s.xy(), s(0.2f), s(2), s(2)}), pixels, 4,
        nullptr, nullptr);
  SWEEP(virga_liquid_write_mask, pool, mask, s(1), s(1), s(2), pixels, 4);
  sweep("virga_link_push", [&](Spoiler& s) {
    const virga_vec2 points[] = {{0, 0}, s.xy(0.5f, 0), {0, 0.5f}};
    const virga_link_shape shape{1, points, 3, s(0.1f), false, 0, false, s(0.0f)};
    const virga_link_body held{1, s.xy(), s(0.1), s.xy(), s(1.0f), s.mass(), &shape, 1};
    virga_link link{};
    if (virga_link_create(world, pool, s(1.0f), s(1.0f), &link) != VIRGA_OK) return +VIRGA_INVALID;
    const virga_status status = virga_link_push(world, link, &held, 1);
    virga_liquid_set_host_ticks(world, pool, true);
    virga_liquid_step(world, pool);
    const virga_link_force* forces = nullptr;
    std::size_t count = 0;
    virga_link_pull(world, link, &forces, &count);
    for (const virga_link_force& push : std::span(forces, count)) {
      EXPECT_TRUE(std::isfinite(0.0 + push.force.x + push.force.y + push.torque));
    }
    virga_link_destroy(world, link);
    return status;
  });
}

#undef SWEEP

}  // namespace
}  // namespace virga::test
