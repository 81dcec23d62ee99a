// When programs are compiled, and for how long they are kept.
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>

#include "gl/programs.hpp"
#include "gl/spy.hpp"

namespace virga::test {
namespace {

const std::string kEveryLayer = "[[layer]]\ntype = 'clouds'\nview = 'shadows'\n" +
                                guest_liquid("classic") + kGuestSparks + kGuestJitter +
                                "[[layer]]\ntype = 'sprite'\nsize = 0.2\n";

std::string tinted(int number) {
  return "[material.m]\nfragment_source = 'void main() { out_color = vec4(" +
         std::to_string(number) + ".0 / 255.0, 0, 0, 1); }'\n" +
         "[[layer]]\ntype = 'sprite'\nmaterial = 'm'\n";
}

class Compiling : public testing::Test {
 protected:
  Spy spy_;
  apps::Canvas canvas_ = must(apps::Canvas::create(64, 64));
};

TEST_F(Compiling, StartsEveryProgramBeforeItWaitsAndLeavesNoneToAFrame) {
  Scene scene(kEveryLayer);
  gl::Renderer renderer = must(gl::Renderer::create({Spy::load, gl::Backend::Gpu}));
  canvas_.clear(kBlack);
  const Image blank = canvas_.read();
  must(renderer.prepare(scene.world));
  EXPECT_EQ(canvas_.read(), blank);
  const auto waited = std::ranges::find_if(spy_.calls, [](std::string_view call) {
    return call == "GetProgramiv" || call == "GetShaderiv" || call.starts_with("DrawArrays");
  });
  EXPECT_GE(spy_.count("LinkProgram"), 8);
  EXPECT_EQ(std::count(spy_.calls.begin(), waited, "LinkProgram"), spy_.count("LinkProgram"));

  spy_.calls.clear();
  for (int frame = 0; frame < 5; ++frame) {
    must(scene.world.move(scene.id, {{0.1f * static_cast<float>(frame), 0, 0}}));
    scene.play(0.1);
    must(renderer.draw(scene.world, kGuestCamera));
  }
  EXPECT_NE(canvas_.read(), blank);
  EXPECT_EQ(spy_.count("CompileShader") + spy_.count("LinkProgram"), 0);
}

bool driver_is_busy = false;

void GL_APIENTRY get_while_busy(GLuint program, GLenum name, GLint* value) {
  if (!driver_is_busy) return glGetProgramiv(program, name, value);
  EXPECT_EQ(name, 0x91B1u) << "this would wait for the driver";
  *value = GL_FALSE;
}

TEST_F(Compiling, InSlicesNeverWaitsForABusyDriver) {
  const gl::Loader busy([](const char* name) {
    const bool ours = std::strcmp(name, "glGetProgramiv") == 0;
    return ours ? reinterpret_cast<gl::Loader::Function>(get_while_busy) : Spy::load(name);
  });
  Scene scene(kGuestSparks + tinted(7));
  gl::Renderer renderer = must(gl::Renderer::create({busy}));
  std::vector<float> shares;
  for (int i = 0; i < 6; ++i) {
    driver_is_busy = i < 4;
    shares.push_back(must(renderer.prepare_for(scene.world, 0)));
  }
  EXPECT_THAT(shares, testing::ElementsAre(0.25f, 0.5f, 0.5f, 0.5f, 0.75f, 1));
  spy_.calls.clear();
  EXPECT_EQ(pixel(picture(canvas_, renderer, scene.world, {}), 0, 0)[0], 7);
  EXPECT_EQ(spy_.count("LinkProgram"), 0);

  must(scene.world.load(must(parse_effect(
      "[material.m]\nfragment_source = 'void main() { oops; }'\n" + layer("material = 'm'")))));
  EXPECT_FALSE(renderer.prepare_for(scene.world, 1e3) && renderer.prepare(scene.world));
  EXPECT_FALSE(renderer.prepare_for(scene.world, NAN));
}

TEST_F(Compiling, IsSparedByACacheWhoseDamagedEntriesAreReplaced) {
  GLint formats = 0;
  glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
  if (formats == 0) GTEST_SKIP() << "the driver has no program binaries";
  namespace fs = std::filesystem;
  const fs::path folder =
      fs::path(testing::TempDir()) / ("virga-programs-" + std::to_string(getpid()));
  fs::remove_all(folder);
  Image first;
  // Returns how many programs it had to link.
  const auto run = [&](const gl::Loader& loader = Spy::load) {
    Scene scene(kGuestSparks + kGuestJitter);
    scene.play(0.5);
    gl::Renderer renderer = must(gl::Renderer::create(
        {.load = loader, .backend = gl::Backend::Gpu, .cache = gl::folder_cache(folder / "new")}));
    spy_.calls.clear();
    must(renderer.prepare(scene.world));
    const Image image = picture(canvas_, renderer, scene.world, kGuestCamera);
    if (first.rgba.empty()) first = image;
    EXPECT_EQ(largest_difference(image, first), 0);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    EXPECT_EQ(renderer.stats().programs - renderer.stats().cached_programs,
              spy_.count("LinkProgram"));
    return spy_.count("LinkProgram");
  };
  const std::ptrdiff_t all = run();
  ASSERT_GE(all, 2);
  EXPECT_EQ(run(), 0);

  fs::directory_iterator entry(folder / "new");
  std::fstream(entry->path(), std::ios::in | std::ios::out | std::ios::binary).seekp(99) << "oops";
  fs::resize_file((++entry)->path(), 5);
  EXPECT_EQ(run(), 2);
  EXPECT_EQ(run(), 0);

  // A driver that was updated under the same name takes none of them.
  EXPECT_EQ(run(gl::Loader([](const char* name) {
              const PFNGLPROGRAMBINARYPROC refuse = [](GLuint, GLenum, const void*, GLsizei) {};
              const bool ours = std::strcmp(name, "glProgramBinary") == 0;
              return ours ? reinterpret_cast<gl::Loader::Function>(refuse) : Spy::load(name);
            })),
            all);
  fs::remove_all(folder);
}

TEST_F(Compiling, IsNotRepeatedForAnEditOfANumber) {
  Scene scene(layer("rate = 9\nspeed = 2"));
  gl::Renderer renderer = must(gl::Renderer::create({Spy::load}));
  must(renderer.prepare(scene.world));
  const auto linked = spy_.count("LinkProgram");
  ASSERT_GT(linked, 0);
  must(scene.world.reload(scene.effect, must(parse_effect(layer("rate = 9\nspeed = 2.5")))));
  must(renderer.draw(scene.world, {}));
  must(scene.world.unload(scene.effect));
  must(renderer.draw(scene.world, {}));
  must(scene.world.load(must(parse_effect(layer("rate = 7\nspeed = 3")))));
  must(renderer.prepare(scene.world));
  EXPECT_EQ(spy_.count("LinkProgram"), linked);
}

TEST_F(Compiling, KeepsTheLastGoodShaderWhenItsLayerChangesToo) {
  Scene scene(tinted(7));
  gl::Renderer renderer = must(gl::Renderer::create({Spy::load}));
  must(renderer.prepare(scene.world));
  std::string edited = tinted(9) + "size = 1";
  edited.replace(edited.find("255.0"), 5, "oops");
  must(scene.world.reload(scene.effect, must(parse_effect(edited))));
  EXPECT_THAT(renderer.prepare(scene.world).error().text(), testing::HasSubstr("oops"));
  const Image image = picture(canvas_, renderer, scene.world, {});
  EXPECT_EQ(pixel(image, 32, 32)[0], 7);
  EXPECT_EQ(pixel(image, 2, 2)[0], 0);
}

TEST_F(Compiling, KeepsOnlyTheLatestOfTheProgramsThatNothingUses) {
  const gl::Api api = must(gl::Api::load(Spy::load));
  gl::Programs programs(api, {});
  const auto get = [&](std::size_t i) { return programs.get({"", "// " + std::to_string(i), {}}); };
  const auto used = get(0);
  for (std::size_t i = 1; i <= gl::Programs::kSpare + 5; ++i) get(i);
  programs.trim();
  EXPECT_EQ(spy_.count("DeleteProgram"), 5);
  const std::size_t made = programs.made();
  get(0), get(6);
  EXPECT_EQ(programs.made(), made);
  get(5);
  EXPECT_EQ(programs.made(), made + 1);
}

}  // namespace
}  // namespace virga::test
