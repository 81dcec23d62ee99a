#include <EGL/egl.h>

#include <cstdlib>
#include <cstring>

#include "c/support.hpp"
#include "common/canvas.hpp"
#include "virga/world.hpp"

extern "C" std::size_t count_vertices_from_c(const char* text);

namespace virga::test {
namespace {

using testing::HasSubstr;

constexpr const char* kSpray = R"(
[params]
lift = [0, 1, 0]
[[cue]]
time = 0.25
name = "bang"
[[layer]]
type = "particles"
name = "spray"
bursts = [{ count = 50 }]
life = 2
spread = 90
speed = { min = 1, max = 2 }
size = 0.5
[[layer.affector]]
type = "force"
acceleration = "lift"
)";

TEST(FromC, ABurstGivesFourVerticesAParticle) { EXPECT_EQ(count_vertices_from_c(kSpray), 200); }

TEST_F(CWorld, PlaysAsCppDoes) {
  const virga_instance instance = play(kSpray);
  const virga_transform to{{1, 2, 3}, virga_quat_about({0, 1, 0}, 30), 2};
  const std::array lift{3.0f, 0.0f, 1.0f};
  ASSERT_TRUE(ok(virga_set(world, instance, "lift", lift.data(), 3)));
  ASSERT_TRUE(ok(virga_teleport(world, instance, &to)));
  ASSERT_TRUE(ok(virga_set_tint(world, instance, {1, 0.5f, 0, 1})));
  ASSERT_TRUE(ok(virga_advance(world, 0.5)));
  const virga_particle* particles = nullptr;
  std::size_t count = 0;
  ASSERT_TRUE(ok(virga_read(world, instance, &particles, &count)));

  World twin;
  const InstanceId same = twin.play(*twin.load(*parse_effect(kSpray)),
                                    {{1, 2, 3}, Quat::about({0, 1, 0}, 30), 2, {1, 0.5f, 0, 1}});
  twin.set(same, "lift", Vec3{3, 0, 1});
  twin.advance(0.5);
  std::vector<Particle> seen(count);
  std::transform(particles, particles + count, seen.begin(),
                 std::bit_cast<Particle, virga_particle>);
  EXPECT_EQ(count, 50);
  EXPECT_EQ(seen, *twin.read(same));

  const virga_event* events = nullptr;
  ASSERT_TRUE(ok(virga_events(world, &events, &count)));
  ASSERT_TRUE(ok(virga_unload(world, effect)));
  ASSERT_EQ(count, 1);
  EXPECT_STREQ(events[0].name, "bang");
  EXPECT_EQ(events[0].time, 0.25);
}

TEST_F(CWorld, AFaultInAFileGivesItsLine) {
  const virga_source source{"[[layer]]\ntype = \"particles\"\nrat = 3\n", "bad.toml", nullptr, 0};
  EXPECT_EQ(virga_load_source(world, &source, &effect), VIRGA_BAD_FILE);
  const virga_error& error = *virga_last_error(world);
  EXPECT_EQ(error.line, 3);
  EXPECT_STREQ(error.file, "bad.toml");
  EXPECT_THAT(error.text, testing::StartsWith("bad.toml:3: "));
  EXPECT_THAT(error.message, HasSubstr("'rate'"));
  EXPECT_EQ(virga_load(world, "no-such.toml", &effect), VIRGA_BAD_FILE);
}

TEST_F(CWorld, StaleHandlesAreRefusedEvenOnceTheirPlaceIsTaken) {
  const virga_instance old = play(kSpray);
  const virga_effect old_effect = effect;
  virga_checkpoint checkpoint{};
  ASSERT_TRUE(ok(virga_checkpoint_create(world, old, &checkpoint)));
  ASSERT_TRUE(ok(virga_checkpoint_destroy(world, checkpoint)));
  ASSERT_TRUE(ok(virga_unload(world, effect)));
  const virga_instance fresh = play(kSpray);
  ASSERT_EQ(fresh.index, old.index);

  for (const virga_instance gone : {old, virga_instance{}, virga_instance{~0u, 1}}) {
    EXPECT_EQ(virga_stop(world, gone), VIRGA_STALE);
    EXPECT_EQ(virga_set_number(world, gone, "lift", 1), VIRGA_STALE);
    EXPECT_EQ(virga_read(world, gone, nullptr, nullptr), VIRGA_STALE);
    EXPECT_TRUE(virga_finished(world, gone));
  }
  EXPECT_EQ(virga_play(world, old_effect, nullptr, nullptr), VIRGA_STALE);
  EXPECT_EQ(virga_info(world, old_effect, nullptr), VIRGA_STALE);
  EXPECT_EQ(virga_rewind(world, fresh, checkpoint), VIRGA_STALE);
  EXPECT_EQ(virga_prepare(world, {}), VIRGA_STALE);
  EXPECT_EQ(virga_evaluate(world, 0, nullptr), VIRGA_STALE);
  EXPECT_FALSE(virga_finished(world, fresh));

  ASSERT_EQ(virga_world_destroy(&world), VIRGA_OK);
  EXPECT_EQ(virga_advance(world, 1), VIRGA_STALE);
  EXPECT_EQ(virga_world_destroy(&world), VIRGA_STALE);
  EXPECT_STREQ(virga_last_error(world)->text, "the world is null");
}

TEST_F(CWorld, NullsAndWrongConstantsAreNamed) {
  const virga_instance instance = play(kSpray);
  EXPECT_EQ(virga_move(world, instance, nullptr), VIRGA_INVALID);
  EXPECT_STREQ(virga_last_error(world)->text, "'to' must not be null");
  EXPECT_EQ(virga_set(world, instance, "lift", nullptr, 3), VIRGA_INVALID);
  EXPECT_EQ(virga_set_number(world, instance, nullptr, 3), VIRGA_INVALID);
  const virga_camera camera = virga_camera_pixels(8, 8);
  const virga_selection selection{0, nullptr, 0, 77};
  EXPECT_EQ(virga_draw_list(world, &camera, &selection, nullptr), VIRGA_INVALID);
  EXPECT_THAT(virga_last_error(world)->text, HasSubstr("'order'"));
}

TEST_F(CWorld, UsesTheHostsFilesMemoryAndJobs) {
  struct Books {
    virga_world** world;
    long held = 0, most = 0, jobs = 0;
    virga_status destroyed = VIRGA_OK;
  } books{&world};
  virga_world_def def = virga_default_world_def();
  def.threads = 2;
  def.host.user = &books;
  def.host.allocate = [](void* user, std::size_t bytes, std::size_t alignment) {
    Books& it = *static_cast<Books*>(user);
    it.most = std::max(it.most, it.held += static_cast<long>(bytes));
    return operator new (bytes, std::align_val_t{alignment});
  };
  def.host.release = [](void* user, void* block, std::size_t bytes, std::size_t alignment) {
    static_cast<Books*>(user)->held -= static_cast<long>(bytes);
    operator delete (block, std::align_val_t{alignment});
  };
  def.host.read_file = [](void* user, const char* path, std::size_t* size) -> const void* {
    Books& it = *static_cast<Books*>(user);
    it.destroyed = virga_world_destroy(it.world);
    const char* text = "[[layer]]\ntype = 'particles'\nbursts = [{ count = 100000 }]";
    *size = std::strlen(text);
    return std::string_view(path) == "pack/many.toml" ? text : nullptr;
  };
  def.host.run_jobs = [](void* user, int parts, void (*job)(void*, int), void* context) {
    for (int part = 0; part < parts; ++part, ++static_cast<Books*>(user)->jobs) job(context, part);
  };
  virga_world_destroy(&world);
  world = virga_world_create(&def);
  EXPECT_EQ(virga_load(world, "pack/none.toml", &effect), VIRGA_BAD_FILE);
  ASSERT_TRUE(ok(virga_load(world, "pack/many.toml", &effect)));
  EXPECT_EQ(books.destroyed, VIRGA_INVALID);
  ASSERT_TRUE(ok(virga_play(world, effect, nullptr, nullptr)));
  const virga_camera camera = virga_camera_flat({0, 0}, 10, 1);
  virga_sprites sprites{};
  ASSERT_TRUE(ok(virga_draw_list(world, &camera, nullptr, nullptr)));
  ASSERT_TRUE(ok(virga_evaluate(world, 0, &sprites)));
  EXPECT_EQ(sprites.count, 100000);
  EXPECT_GE(books.jobs, 2);
  EXPECT_GE(books.most, 400000);
  virga_world_destroy(&world);
  EXPECT_EQ(books.held, 0);
}

TEST_F(CWorld, GivesCloudsAsPassesWhoseLastSamplesWhatAnEarlierDrew) {
  play("[[layer]]\ntype = 'clouds'");
  const virga_camera camera = virga_camera_flat({0, 0}, 10, 1);
  virga_pass_maker maker{};
  const virga_pass* passes = nullptr;
  std::size_t count = 0;
  ASSERT_TRUE(ok(virga_pass_maker_create(world, true, &maker)));
  ASSERT_TRUE(ok(virga_draw_list(world, &camera, nullptr, nullptr)));
  ASSERT_TRUE(ok(virga_passes(world, maker, 0, 64, 64, &passes, &count)));
  ASSERT_GE(count, 2);
  const virga_pass& last = passes[count - 1];
  EXPECT_THAT(last.fragment, testing::StartsWith("#version 330"));
  EXPECT_EQ(last.target, nullptr);
  EXPECT_TRUE(std::ranges::any_of(
      std::span(last.samplers, last.sampler_count),
      [&](const auto& it) { return it.image->id == passes[count - 2].target->id; }));
}

TEST_F(CWorld, DrawsAnImageFromMemoryWithGl) {
  auto canvas = apps::Canvas::create(8, 8);
  ASSERT_TRUE(canvas);
  const std::array<std::uint8_t, 4> green{0, 255, 0, 255};
  const virga_named_image image{"dot", {1, 1, green.data()}};
  const virga_source source{"[[layer]]\ntype = 'sprite'\ntexture = 'dot'", "", &image, 1};
  ASSERT_TRUE(ok(virga_load_source(world, &source, &effect)));
  ASSERT_TRUE(ok(virga_play(world, effect, nullptr, nullptr)));
  virga_renderer_def def{};
  virga_renderer renderer{};
  def.load = [](const char* /*name*/) -> virga_gl_function { return nullptr; };
  EXPECT_EQ(virga_renderer_create(world, &def, &renderer), VIRGA_DRIVER);
  def.load = eglGetProcAddress;
  ASSERT_TRUE(ok(virga_renderer_create(world, &def, &renderer)));
  const virga_camera camera = virga_camera_pixels(8, 8);
  virga_draw_def hiding{};
  hiding.selection.hidden = 1;
  ASSERT_TRUE(ok(virga_draw(world, renderer, &camera, &hiding)));
  EXPECT_THAT(canvas->read().rgba, testing::Each(0));
  ASSERT_TRUE(ok(virga_draw(world, renderer, &camera, nullptr)));
  EXPECT_TRUE(
      std::ranges::equal(std::span<const std::uint8_t>(canvas->read().rgba.data(), 4), green));
  EXPECT_TRUE(ok(virga_renderer_destroy(world, renderer)));
}

}  // namespace
}  // namespace virga::test
