// The renderer as a guest in the host's context.
#include <EGL/egl.h>

#include <cstring>

#include "base/vectors.hpp"
#include "gl/spy.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

const Camera kView = Camera::flat({0, 1.6f}, 4, 1);

/// A driver that cannot compile a shader that reads the table.
void GL_APIENTRY spoil_shader(GLuint shader, GLsizei count, const GLchar* const* texts,
                              const GLint* lengths) {
  const GLchar* broken = "#version 300 es\n#error no vertex textures here\n";
  const auto real = reinterpret_cast<PFNGLSHADERSOURCEPROC>(eglGetProcAddress("glShaderSource"));
  const bool spoil = std::strstr(texts[count - 1], "virga_table") != nullptr;
  real(shader, spoil ? 1 : count, spoil ? &broken : texts, lengths);
}

gl::Loader::Function weak_driver(const char* name) {
  if (std::strcmp(name, "glShaderSource") == 0)
    return reinterpret_cast<gl::Loader::Function>(spoil_shader);
  return eglGetProcAddress(name);
}

TEST(Renderer, FallsBackToTheCpuWhenAShaderFailsAndSaysWhy) {
  Screen screen;
  std::vector<std::string> warnings;
  Scene scene(gallery_file("campfire"),
              {.log = [&](const Error& warning) { warnings.push_back(warning.text()); }});
  scene.at(3);
  gl::Renderer automatic = must(gl::Renderer::create({weak_driver}));
  const gl::Placement placement = must(automatic.placements(scene.world, scene.effect)).at(0);
  EXPECT_FALSE(placement.gpu);
  EXPECT_THAT(placement.why, HasSubstr("no vertex textures here"));
  const Image fallen = picture(screen.canvas, automatic, scene.world, kView);
  EXPECT_GT(pixel(fallen, 32, 55)[0], 200);
  EXPECT_LE(largest_difference(fallen, screen.draw(scene.world, kView)), 2);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("the layer 'smoke' falls back to the CPU"),
                                             HasSubstr("no vertex textures here")));

  gl::Renderer strict = must(gl::Renderer::create({weak_driver, gl::Backend::Gpu}));
  EXPECT_THAT(strict.prepare(scene.world).error().text(),
              HasSubstr("the layer 'smoke' cannot run on the GPU"));
}

TEST(Renderer, RefusesToRunWithoutGl) {
  EXPECT_THAT(gl::Renderer::create({}).error().text(), HasSubstr("the loader has no gl"));
}

TEST(Renderer, TheGpuBackendRefusesLayersThatNeedTheCpu) {
  Screen screen;
  Scene scene(layer("rate = 9\nsort = 'depth'"));
  EXPECT_EQ(screen.gpu.draw(scene.world, kView).error().text(),
            "fx.toml:2: the layer 'layer1' cannot run on the GPU: sorted by depth");
}

TEST(Renderer, SharesShadersAndDrawsEachLayerOnce) {
  Screen screen;
  const auto falling = [](const std::string& speed) {
    return layer("rate = 9\nspeed = " + speed) + affector("force", "acceleration = [0, -3]");
  };
  Scene scene(falling("2") + falling("7"));
  for (int i = 0; i < 50; ++i) must<InstanceId>(scene.world.play(scene.effect));
  must(screen.gpu.prepare(scene.world));
  EXPECT_EQ(screen.gpu.stats().programs, 2u);  // The other updates the paths of crowds.
  scene.play(1);
  screen.draw(scene.world, kView);
  EXPECT_EQ(screen.gpu.stats().programs, 2u);
  EXPECT_EQ(screen.gpu.stats().draw_calls, 2u);
}

TEST(Renderer, UploadsNothingPerParticleOnTheGpuPath) {
  Screen screen;
  Scene scene(gallery_file("fountain"));
  std::vector<std::size_t> gpu;
  for (const float flow : {100.0f, 10000.0f}) {
    must(scene.world.set(scene.id, "flow", flow));
    const std::size_t count = scene.at(3).size();
    screen.draw(scene.world, kView);
    gpu.push_back(screen.gpu.stats().uploaded_bytes);
    EXPECT_EQ(screen.cpu.stats().uploaded_bytes / count, 24u);
  }
  EXPECT_EQ(gpu[0], gpu[1]);
}

TEST(Renderer, SurvivesTheLossOfItsContextAtAnyCall) {
  const std::string effect = kGuestSparks + kGuestJitter + guest_liquid("classic");
  Spy spy;
  // Returns the last picture, and leaves the count of calls up to the loss in the spy.
  const auto play = [&](std::size_t lost_after) {
    Scene scene(effect);
    apps::Canvas canvas = must(apps::Canvas::create(64, 64));
    gl::Renderer renderer = must(gl::Renderer::create({Spy::load, gl::Backend::Gpu}));
    spy.calls.clear();
    spy.lost_after = lost_after;
    renderer.prepare(scene.world);
    for (int i = 0; i < 2; ++i) {
      scene.play(0.1);
      renderer.draw(scene.world, kGuestCamera);
    }
    if (lost_after != SIZE_MAX) {
      EXPECT_FALSE(renderer.context_lost());
      EXPECT_THAT(renderer.draw(scene.world, {}).error().text(), HasSubstr("context was lost"));
      canvas = must(apps::Canvas::create(64, 64));
      spy.lost_after = SIZE_MAX;
      must(renderer.context_lost());
      must(renderer.prepare(scene.world));
    }
    const std::size_t calls = spy.calls.size();
    Image image = picture(canvas, renderer, scene.world, kGuestCamera);
    spy.calls.resize(calls);
    return image;
  };
  const Image whole = play(SIZE_MAX);
  EXPECT_GT(pixel(whole, 16, 50)[0], 200);
  const std::vector<std::string_view> calls = spy.calls;
  for (const char* moment : {"LinkProgram", "GetActiveUniform", "BeginTransformFeedback",
                             "CheckFramebufferStatus", "DrawElementsInstanced"}) {
    const auto at = static_cast<std::size_t>(std::ranges::find(calls, moment) - calls.begin());
    ASSERT_LT(at, calls.size());
    EXPECT_EQ(largest_difference(play(at), whole), 0) << moment;
  }
}

TEST(Renderer, DrawsEachOfSeveralViewsAsIfItWereAlone) {
  for (const char* style : {"lit", "classic"}) {
    Spy spy;
    apps::Canvas canvas = must(apps::Canvas::create(64, 64));
    const std::array<std::pair<Camera, int>, 2> views{
        {{kGuestCamera, 64}, {Camera::flat({1, 0}, 9, 1), 24}}};
    const auto view = [&](gl::Renderer& renderer, Scene& scene, std::size_t which) {
      glViewport(0, 0, views[which].second, views[which].second);
      return picture(canvas, renderer, scene.world, views[which].first);
    };
    const std::string effect = guest_liquid(style) + kGuestJitter;
    Scene shared(effect);
    std::array alone{Scene(effect), Scene(effect)};
    const auto make = [] { return must(gl::Renderer::create({Spy::load, gl::Backend::Gpu})); };
    gl::Renderer both = make(), single = make();
    for (int frame = 0; frame < 3; ++frame) {
      shared.play(0.1);
      for (const std::size_t i : {0, 1}) {
        alone[i].play(0.1);
        EXPECT_EQ(largest_difference(view(both, shared, i), view(single, alone[i], i)), 0);
      }
    }
    // Coming back to a view repeats no whole step, and no work on the liquid.
    spy.calls.clear();
    view(both, shared, 0);
    EXPECT_LE(spy.count("BeginTransformFeedback"), 1);
    EXPECT_EQ(spy.count("TexImage2D"), 0);
    EXPECT_LT(both.stats().uploaded_bytes, 2000u);
  }
}

TEST(Renderer, ShowsOverdrawByCountingFragments) {
  Screen screen;
  const std::string card = "[[layer]]\ntype = 'sprite'\nsize = 20\n";
  Scene scene(card + "color = '#ff000001'\n" + card + "position = [10, 0]\nblend = 'multiply'\n");
  screen.canvas.clear(kBlack);
  must(screen.gpu.draw(scene.world, Camera::flat({}, 64, 1), {.overdraw = Color{0.2f, 0, 0.4f}}));
  const Image image = screen.canvas.read();
  EXPECT_EQ(pixel(image, 5, 32), (Pixel{0, 0, 0, 255}));
  EXPECT_EQ(pixel(image, 26, 32), (Pixel{51, 0, 102, 255}));
  EXPECT_EQ(pixel(image, 37, 32), (Pixel{102, 0, 204, 255}));
  EXPECT_EQ(pixel(screen.draw(scene.world), 26, 32), (Pixel{1, 0, 0, 255}));
}

/// The recipe in docs/from-cocos.md, under a stand-in for Cocos2d-x's default camera: 60 degrees of
/// perspective, from where a point of the plane z = 0 covers a pixel.
TEST(Renderer, DrawsWhereACocosNodeStands) {
  constexpr float kPixelsAMetre = 8, kEye = 64 / 1.154700538f, kNear = 10, kFar = kEye + 32;
  Mat4 projection{}, view = kIdentity;
  projection[0] = projection[5] = kEye / 32;
  projection[10] = -(kFar + kNear) / (kFar - kNear);
  projection[11] = -1;
  projection[14] = -2 * kFar * kNear / (kFar - kNear);
  view[12] = view[13] = -32;
  view[14] = -kEye;
  // setPosition(20, 40), setScale(2), and setRotation(90), which is clockwise.
  const Mat4 transform{0, -2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 20, 40, 0, 1};

  Screen screen;
  Scene scene(layer("bursts = [{ time = 0, count = 1 }]\nlife = 9\ndirection = [1, 0]\nspeed = 1\n"
                    "size = 0.5\ntexture = 'square'"),
              {.units = kPixelsAMetre}, {.position = {0, 4, 0}});
  scene.play(1);
  // It is at (8, 4) points in the node, and so at (28, 24) on the screen, 8 points wide.
  const Image image = screen.draw(scene.world, {multiply(view, transform), projection});
  for (const auto& [x, y] : {std::pair(25, 21), {30, 26}})
    EXPECT_GT(pixel(image, x, 63 - y)[0], 250);
  for (const auto& [x, y] : {std::pair(22, 24), {33, 24}, {28, 18}, {28, 29}}) {
    EXPECT_EQ(pixel(image, x, 63 - y)[0], 0);
  }
}

}  // namespace
}  // namespace virga::test
