// Sub-emitters in the shader.
#include "gl/screen.hpp"
#include "support/families.hpp"

namespace virga::test {
namespace {

void expect_same_family(gl::Renderer& renderer, Scene& scene, double tolerance) {
  const Particles cpu = scene.read();
  const Particles gpu = must(renderer.read(scene.world, scene.id));
  ASSERT_EQ(cpu.size(), gpu.size());
  EXPECT_GT(std::ranges::count(cpu, 0u, &Particle::layer), 0);
  for (std::size_t i = 0; i < cpu.size(); ++i) ASSERT_LE(difference({cpu[i]}, {gpu[i]}), tolerance);
}

TEST(FamilyParity, ThreeGenerationsUnderRandomPlay) {
  Screen screen;
  Dice dice(1);
  Scene scene(random_family(dice, 0, true));
  must(scene.world.seek(scene.id, 1000));
  for (int frame = 0; frame < 40; ++frame) random_frame(dice, scene);
  expect_same_family(screen.gpu, scene, 1e-3);
}

TEST(FamilyParity, AGpuStepsAChild) {
  Screen screen(apps::Api::Gl33);
  Scene scene(child("p", "path", "rate = 30\nlife = 0.2\nspread = 180\nspeed = 1") +
              affector("attract", "strength = 5") + layer("name = 'p'\nrate = 9\nspeed = 3"));
  for (int i = 0; i < 3; ++i) {
    scene.play(0.34, 50);
    expect_same_family(screen.gpu, scene, 1e-3);
  }
  screen.draw(scene.world, Camera::flat({}, 8, 1));
}

TEST(FamilyParity, ASteppedParentStaysOnTheCpuAndItsChildrenDoNot) {
  Screen screen;
  gl::Renderer automatic = must(gl::Renderer::create({screen.canvas.loader()}));
  Scene scene(kGround +
              child("p", "collision", "bursts = [{ count = 5 }]\nspread = 60\nspeed = 1") +
              layer("name = 'p'\nrate = 40\nposition = [0, 1]\nspread = 30\nspeed = -4") +
              affector("collide", "on_hit = 'die'"));
  scene.play(0.94, 50);
  expect_same_family(automatic, scene, 1e-4);
  EXPECT_EQ(scene.info(0).why_cpu, "");
  const Status drawn = screen.gpu.draw(scene.world, Camera::flat({}, 6, 1));
  ASSERT_FALSE(drawn);
  EXPECT_THAT(drawn.error().message, testing::HasSubstr("the parent of a sub-emitter"));
}

}  // namespace
}  // namespace virga::test
