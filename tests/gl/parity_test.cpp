// The shader and the SIMD kernels give one result.
#include <cstdio>
#include <filesystem>

#include "gl/screen.hpp"

namespace virga::test {
namespace {

std::vector<std::string> gallery() {
  std::vector<std::string> texts;
  for (const auto& file : std::filesystem::directory_iterator(VIRGA_SOURCE_DIR "/effects")) {
    if (file.path().extension() == ".toml") texts.push_back(gallery_file(file.path().stem()));
  }
  return texts;
}

TEST(Parity, TheGalleryEarlyAndAfterAMillionSeconds) {
  Screen screen;
  for (const std::string& text : gallery()) {
    SCOPED_TRACE(text.substr(0, text.find('\n')));
    // Liquid is the CPU's on both paths, and has to be played to reach a time.
    if (text.find(R"(type = "liquid")") != std::string::npos) continue;
    Scene scene(must(parse_effect(text, VIRGA_SOURCE_DIR "/effects/any.toml")));
    // A software driver takes seconds to compile collisions, and to replay a long life.
    if (std::ranges::any_of(scene.world.info(scene.effect)->layers, &LayerInfo::stepped)) continue;
    for (const double time : {0.47, 3.21, 1e6 + 0.77}) {
      must(scene.world.seek(scene.id, time));
      expect_same_particles(screen, scene);
    }
  }
}

TEST(Parity, RandomEffectsUnderRandomPlayOnBothApis) {
  for (const apps::Api api : {apps::Api::Es3, apps::Api::Gl33}) {
    Screen screen(api);
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      Dice dice(2 * seed + (api == apps::Api::Es3 ? 0 : 1));
      const std::string text = random_effect(dice, true);
      SCOPED_TRACE(text);
      Scene scene(text, {}, {.tint = {1, 0.8f, 0.6f, 0.9f}});
      must<InstanceId>(scene.world.play(scene.effect, {.position = {1, 1, 0}}));
      for (int frame = 0; frame < 40; ++frame) random_frame(dice, scene);
      expect_same_particles(screen, scene);
      screen.draw(scene.world, Camera::look_at({2, 3, 14}, {}, 12, 1));
    }
  }
}

TEST(Parity, MoreParticlesThanOneGlInstanceOrOneCapture) {
  Screen screen;
  Scene scene(gallery_file("fountain"));
  must(scene.world.set(scene.id, "flow", 120000.0f));
  must(scene.world.seek(scene.id, 3));
  EXPECT_EQ(must(screen.gpu.read(scene.world, scene.id)).size(), scene.read().size());
  must(scene.world.set(scene.id, "flow", 3001.0f));
  must(scene.world.seek(scene.id, 3));
  screen.draw(scene.world, Camera::flat({0, -4}, 14, 1));
}

// The GPU is given the steps as they come, and the CPU then has to replay them; and the other way.
TEST(Parity, SteppedLayersWhoeverReplaysTheHostsInputs) {
  const std::string spray =
      "[params]\nx = 0\n[[collider]]\nshape = { type = 'sphere', radius = 0.6 }\nposition = ['x', "
      "0]" +
      layer(
          "rate = 700\nlife = { min = 0.4, max = 0.9 }\nposition = [0, 1]\nspread = 180\nspeed = "
          "2");
  const std::pair<apps::Api, std::string> cases[] = {
      {apps::Api::Es3, spray + affector("force", "acceleration = [0, -10]") +
                           affector("jitter", "strength = 9") +
                           affector("collide", "friction = 0.2")},
      {apps::Api::Gl33, spray + "quota = 200\n" + affector("turbulence", "strength = 5") +
                            affector("collide", "on_hit = 'stick'") +
                            affector("kill", "when = 'position.y > 2'")}};
  for (const auto& [api, text] : cases) {
    Screen screen(api);
    Scene drawn(text), unseen(text);
    const Camera camera = Camera::flat({}, 6, 1);
    for (int frame = 1; frame <= 57; ++frame) {
      for (Scene* scene : {&drawn, &unseen}) {
        must(scene->world.set(scene->id, "x", static_cast<float>(std::sin(frame * 0.2))));
        const Transform place{vec(frame * 0.02 + (frame >= 41 ? 1 : 0), 0.1)};
        must(frame == 41 ? scene->world.teleport(scene->id, place)
                         : scene->world.move(scene->id, place));
        if (frame == 46) must(scene->world.burst(scene->id, 30));
        must(scene->world.advance(1.0 / 50));
      }
      if (frame % 8 == 0) must(screen.gpu.draw(drawn.world, camera));
    }
    EXPECT_LE(difference(drawn.read(), unseen.read()), 1e-6);
    expect_same_particles(screen, drawn);
    expect_same_particles(screen, unseen);
  }
}

TEST(Parity, ASteppedLayerLargerThanOnePassIsDrawnAlike) {
  Screen screen;
  Scene scene(layer("rate = 3e6\nlife = 0.05\nspread = 180\nspeed = 9") +
              affector("jitter", "strength = 99"));
  must(scene.world.seek(scene.id, 0.09));
  expect_same_particles(screen, scene);
  Scene few(layer("rate = 50\nspread = 180\nspeed = 20\nsize = 4") +
            affector("attract", "strength = 30"));
  must<InstanceId>(few.world.play(few.effect, {.position = {9, 9, 0}}));
  few.play(1.51, 100);
  EXPECT_GT(pixel(screen.draw(few.world), 32, 32)[0], 50);

  gl::Renderer automatic = must(gl::Renderer::create({screen.canvas.loader()}));
  EXPECT_THAT(must(automatic.placements(few.world, few.effect))[0].why,
              testing::HasSubstr("too few"));
  EXPECT_TRUE(must(screen.gpu.placements(few.world, few.effect))[0].gpu);
}

TEST(Shaders, AreValidGlslByTheReferenceCompiler) {
  std::vector<std::string> texts = gallery();
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Dice dice(seed);
    texts.push_back(random_effect(dice, false));
  }
  const auto is_valid = [](const std::string& source, const std::string& stage) {
    FILE* pipe = popen(("glslangValidator --stdin -S " + stage).c_str(), "w");
    std::fputs(source.c_str(), pipe);
    return pclose(pipe) == 0;
  };
  for (const std::string& text : texts) {
    Scene scene(must(parse_effect(text, VIRGA_SOURCE_DIR "/effects/any.toml")));
    EXPECT_TRUE(is_valid(must(gl::shader_source(scene.world, scene.effect, 0)).vertex, "vert"))
        << text;
  }
  Scene scene(texts[0]);
  EXPECT_TRUE(is_valid(must(gl::shader_source(scene.world, scene.effect, 0)).fragment, "frag"));
}

}  // namespace
}  // namespace virga::test
