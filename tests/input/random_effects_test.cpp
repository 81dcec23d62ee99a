// Properties of effects that are made at random from the schema.
#include "gl/screen.hpp"
#include "input/scratch.hpp"
#include "support/places.hpp"
#include "support/trial.hpp"

namespace virga::test {
namespace {

/// Of the changes that are tried, it keeps those with which it still loads.
Effect grown(std::uint64_t seed, const std::string& within, int changes) {
  Tinkerer tinkerer(seed, false);
  World world({.reader = read_inner});
  Effect effect = must(parse_effect("params.k = 1\nlayer = []"));
  for (int i = 0; i < changes; ++i) {
    Effect changed = effect;
    tinkerer.change(changed.root, within);
    if (world.load(changed)) effect = std::move(changed);
  }
  return effect;
}

TEST(RandomEffects, SurviveAWriteAndARead) {
  std::size_t bytes = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Effect effect = grown(seed, "", 25);
    const std::string text = write_effect(effect);
    const Effect again = must(parse_effect(text));
    EXPECT_TRUE(again.root == effect.root) << text;
    EXPECT_EQ(write_effect(again), text);
    bytes += text.size();
  }
  EXPECT_GT(bytes, 40 * 1000u);
}

TEST(RandomEffects, CompileToValidGlsl) {
  const Scratch disk;
  std::string command = "glslangValidator --quiet";
  int shaders = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    World world({.reader = read_inner});
    const EffectId id = must(world.load(grown(seed, seed % 4 == 0 ? "" : "layer:particles", 20)));
    for (std::size_t i = 0; i < world.info(id)->layers.size(); ++i, ++shaders) {
      const gl::ShaderSource source = must(gl::shader_source(world, id, i));
      const std::string stem = std::to_string(seed) + "-" + std::to_string(i);
      command += " " + disk.write(stem + ".vert", source.vertex);
      command += " " + disk.write(stem + ".frag", source.fragment);
    }
  }
  EXPECT_GT(shaders, 24);
  EXPECT_EQ(std::system(command.c_str()), 0);
}

TEST(RandomEffects, AgreeBetweenCpuAndGpu) {
  Screen screen;
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Effect effect = grown(seed, "layer:particles", 6 + static_cast<int>(seed % 12));
    SCOPED_TRACE(write_effect(effect));
    Scene scene(effect);
    if (!scene.info().why_cpu.empty()) continue;
    for (int frame = 0; frame < 14; ++frame) {
      if (frame == 5) must(scene.world.move(scene.id, {{1, 0.5f, 0}, Quat::about_z(30)}));
      if (frame == 9) must(scene.world.set(scene.id, "k", 0.8f));
      must(scene.world.advance(0.0437));
    }
    expect_same_particles(screen, scene);
    compared += scene.read().size();
  }
  EXPECT_GT(compared, 500u);
}

}  // namespace
}  // namespace virga::test
