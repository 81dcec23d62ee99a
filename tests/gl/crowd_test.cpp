// A crowd's paths are kept from frame to frame, on the host and on the GPU.
#include "common/canvas.hpp"
#include "support/scene.hpp"
#include "virga/gl.hpp"

namespace virga::test {
namespace {

constexpr const char* kWake = R"(
[[layer]]
type = "particles"
rate = 20
life = 1
speed = 0.3
size = 0.25
texture = "disc"
blend = "add"
color = "#404040"
)";

struct Swarm {
  static constexpr int kCount = 40;

  explicit Swarm(bool restless_host) : restless(restless_host) {
    const EffectId effect = must(world.load(must(parse_effect(kWake))));
    for (InstanceId& id : ids) id = world.play(effect, {.keep = true});
  }

  /// Each circles at its own pace, and some turn, leap, rest, or leave the view for a while.
  void step(int frame) {
    for (int i = 0; i < kCount; ++i) {
      const float angle = (1 + i % 5) * frame / 90.0f + i;
      const float away = i % 7 == 0 && frame / 80 == 1 ? 100 : 0;
      const Transform to{{away + (1 + i / 14.0f) * std::cos(angle), 3 * std::sin(angle), 0},
                         Quat::about_z(i % 3 == 0 && frame > 50 ? 40 * angle : 0)};
      if (restless) must(world.set_order(ids[i], 0));
      if (i % 4 == 1 && frame % 70 > 50) continue;
      must(frame % 97 == i ? world.teleport(ids[i], to) : world.move(ids[i], to));
    }
    if (frame == 200) must(world.shift_origin({0.5f, 0, 0}));
    must(world.advance(1 / 60.0));
  }

  bool restless;  ///< Whether the host keeps them awake, so that their paths are on the shelf.
  World world;
  std::array<InstanceId, kCount> ids{};
  Camera camera = Camera::flat({0, 0}, 8, 1);
};

TEST(Crowd, KeptPathsGiveThePlacesOfFreshOnes) {
  Swarm swarm(true);
  for (int frame = 0; frame < 330; ++frame) {
    swarm.step(frame);
    const DrawList& list = swarm.world.draw_list(Camera::flat({0, 0}, 1000, 1));
    if (frame % 11 != 10) continue;
    std::vector<Particle> fresh;
    for (const InstanceId id : swarm.ids) {
      std::ranges::copy(must(swarm.world.read(id)), std::back_inserter(fresh));
    }
    const Sprites& kept = swarm.world.evaluate(list.batches[0]);
    ASSERT_EQ(kept.count, fresh.size());
    for (std::size_t i = 0; i < kept.count; ++i) {
      // A leap of 100 in a frame makes a millionth of a second count.
      const float slack = std::abs(fresh[i].position.x) > 5 ? 5e-3f : 1e-4f;
      ASSERT_NEAR(kept.get(Sprites::X, i), fresh[i].position.x, slack) << frame;
      ASSERT_NEAR(kept.get(Sprites::Y, i), fresh[i].position.y, slack) << frame;
    }
  }
}

class CrowdOnAGpu : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(AsleepOrNot, CrowdOnAGpu, testing::Bool());

TEST_P(CrowdOnAGpu, IsOneDrawThatUploadsLittleAndMissesNothing) {
  apps::Screen screen = must(apps::Screen::create(48, 48, gl::Backend::Gpu));
  Swarm swarm(GetParam());
  const auto picture = [&](gl::Renderer& renderer, World& world) {
    screen.canvas.clear({0, 0, 0, 1});
    must(renderer.draw(world, swarm.camera));
    return screen.canvas.read();
  };
  std::size_t uploaded = 0;
  for (int frame = 0; frame < 260; ++frame) {
    swarm.step(frame);
    const Image seen = picture(screen.renderer, swarm.world);
    if (frame >= 120 && frame < 190) uploaded += screen.renderer.stats().uploaded_bytes;
    ASSERT_EQ(screen.renderer.stats().draw_calls, 1);
    if (frame != 110 && frame != 195 && frame != 259) continue;
    gl::Renderer newcomer = must(gl::Renderer::create({screen.canvas.loader(), gl::Backend::Gpu}));
    EXPECT_TRUE(picture(newcomer, swarm.world) == seen) << frame;
    gl::Renderer on_cpu = must(gl::Renderer::create({screen.canvas.loader(), gl::Backend::Cpu}));
    const auto is_close = [](int a, int b) { return std::abs(a - b) <= 2; };
    EXPECT_TRUE(std::ranges::equal(picture(on_cpu, swarm.world).rgba, seen.rgba, is_close))
        << frame;
  }
  // A whole path of 60 legs has 1,920 bytes before it turns.
  EXPECT_LT(uploaded / 70 / Swarm::kCount, 1000);
}

}  // namespace
}  // namespace virga::test
