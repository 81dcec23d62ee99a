// The shader and the SIMD kernels give one result.
#include <cstdio>
#include <filesystem>

#include "gl/screen.hpp"

namespace virga::test {
namespace {

void expect_same_particles(Screen& screen, Scene& scene) {
  const Particles cpu = scene.read();
  const Particles gpu = must(screen.gpu.read(scene.world, scene.id));
  ASSERT_EQ(cpu.size(), gpu.size());
  double extent = 1;
  for (const Particle& p : cpu)
    extent = std::max({extent, distance(p.position), distance(p.velocity)});
  for (std::size_t i = 0; i < cpu.size(); ++i) {
    ASSERT_LE(difference({cpu[i]}, {gpu[i]}), 1e-4 * extent) << "id " << cpu[i].id;
  }
}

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
    Scene scene(text);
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
    Scene scene(text);
    EXPECT_TRUE(is_valid(must(gl::shader_source(scene.world, scene.effect, 0)).vertex, "vert"))
        << text;
  }
  Scene scene(texts[0]);
  EXPECT_TRUE(is_valid(must(gl::shader_source(scene.world, scene.effect, 0)).fragment, "frag"));
}

}  // namespace
}  // namespace virga::test
