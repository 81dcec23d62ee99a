// Sprites, soft edges, distortion and light, and the host's own targets.
#include <GLES3/gl3.h>

#include "gl/screen.hpp"

namespace virga::test {
namespace {

std::string sprite(const std::string& keys) {
  return "\n[[layer]]\ntype = 'sprite'\n" + keys + "\n";
}

/// Red rises from left to right, and green from the top down.
const std::string kRamps =
    "[material.ramps]\nfragment_source = 'void main() { out_color = vec4(v_uv, 0, 1); }'\n"
    "[material.mirror]\nfragment_source = "
    "'void main() { out_color = scene(1.0 - screen_uv()); }'" +
    sprite("material = 'ramps'");

TEST(SpriteLayer, FillsTheViewUprightUnderAnyCamera) {
  Screen screen;
  const auto expect_ramps = [&](WorldDef def, const Camera& camera) {
    Scene scene(kRamps, std::move(def), {.position = {1e6, 5, 9}, .rotation = Quat::about_z(40)});
    const Image image = screen.draw(scene.world, camera);
    EXPECT_EQ(pixel(image, 0, 0), (Pixel{2, 2, 0, 255}));
    EXPECT_EQ(pixel(image, 63, 15), (Pixel{253, 62, 0, 255}));
  };
  expect_ramps({}, Camera::flat({-7, 3}, 0.01f, 1));
  expect_ramps({}, Camera::look_at({3, 4, -5}, {}, 2, 1));
  expect_ramps({.units = 32, .y_down = true}, Camera::pixels(64, 64));
}

TEST(SpriteLayer, FollowsItsInstanceAndItsKeysUntilTheEffectEnds) {
  Screen screen;
  Scene scene(
      "duration = 2" + sprite("size = [4, 2]\nposition = ['8 * time', 0]\ncolor = '#ff8000'"), {},
      {.position = {2, 0, 0}, .rotation = Quat::about_z(90), .scale = 2, .tint = {1, 0.5f, 1, 1}});
  scene.play(1);
  const Image image = screen.draw(scene.world);
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const bool inside = x >= 32 && x < 36 && y >= 12 && y < 20;
      ASSERT_EQ(pixel(image, x, y), inside ? (Pixel{255, 64, 0, 255}) : (Pixel{0, 0, 0, 255}));
    }
  }
  EXPECT_NEAR(must(scene.world.bounds(scene.id)).max.y, 16 + std::hypot(4, 2), 1e-4);
  EXPECT_FALSE(scene.world.finished(scene.id));
  scene.play(1);
  EXPECT_TRUE(scene.world.finished(scene.id));
  EXPECT_TRUE(scene.world.draw_list({}).batches.empty());
}

TEST(Softness, FadesOverItsDistanceBeforeTheHostsDepth) {
  Screen screen;
  GLuint depth = 0;
  glGenTextures(1, &depth);
  for (const Camera& camera : {Camera::flat({}, 8, 1), Camera::look_at({0, 0, 10}, {}, 8, 1)}) {
    // A wall at z = -1 on the left, and one at -5 on the right.
    std::vector<float> walls;
    for (int i = 0; i < 64 * 64; ++i) {
      const Mat4& p = camera.projection;
      const float z = (i % 64 < 32 ? -1.0f : -5.0f) + camera.view[14];
      walls.push_back(0.5f + 0.5f * (p[10] * z + p[14]) / (p[11] * z + p[15]));
    }
    glBindTexture(GL_TEXTURE_2D, depth);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 64, 64, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 walls.data());
    Scene scene(layer("bursts = [{ count = 1 }]\nsize = 3\ntexture = 'square'\nsoftness = 2"),
                {.units = 2});
    for (gl::Renderer* renderer : {&screen.cpu, &screen.gpu}) {
      screen.canvas.clear(kBlack);
      must(renderer->draw(scene.world, camera, {.depth = depth}));
      const Image image = screen.canvas.read();
      const double t = 0.25;
      EXPECT_NEAR(pixel(image, 28, 32)[0], 255 * t * t * (3 - 2 * t), 4);
      EXPECT_EQ(pixel(image, 36, 32)[0], 255);
    }
    EXPECT_EQ(pixel(screen.draw(scene.world, camera), 28, 32)[0], 255);
  }
}

TEST(Distortion, ShiftsWhatLiesBehindByItsNormals) {
  Screen screen;
  Effect effect = must(parse_effect(
      kRamps + layer("bursts = [{ count = 1 }]\nsize = 20\ntexture = 'square'\nrotation = 90\n"
                     "distortion = 10\nnormal_map = 'slope'")));
  effect.images["slope"] = {1, 1, {204, 128, 230, 255}};
  Scene scene(effect);
  const Image image = screen.draw(scene.world);
  // The map leans 0.6 to the quad's right, which is up. So the picture moves up by 6 pixels.
  EXPECT_NEAR(pixel(image, 32, 32)[0], 32.5 * 255 / 64, 1.5);
  EXPECT_NEAR(pixel(image, 32, 32)[1], 38.5 * 255 / 64, 1.5);
  EXPECT_NEAR(pixel(image, 32, 50)[1], 50.5 * 255 / 64, 1);
}

TEST(Light, ShadesABallFromADirectionAndACardFromALamp) {
  Screen screen;
  const auto lit = [&](const std::string& light) {
    Scene scene(sprite("size = 60\nrotation = 70\n[layer.light]\nambient = '#1a1a1a'\n" + light));
    return screen.draw(scene.world);
  };
  const Image ball = lit("direction = [3, 0, 4]\ncolor = [0.8, 0, 0]");
  const Image card = lit("position = [10, 0, 6]\nrange = 12\nroundness = 0");
  for (const int column : {12, 32, 50}) {
    const double x = column - 31.5, y = -0.5;
    const double facing = (0.6 * x + 0.8 * std::sqrt(900 - x * x - y * y)) / 30;
    EXPECT_NEAR(pixel(ball, column, 32)[0], 26 + 204 * std::pow(0.5 + 0.5 * facing, 2), 1.5);
    EXPECT_EQ(pixel(ball, column, 32)[1], 26);
    const double away = std::hypot(x - 10, y, 6.0);
    EXPECT_NEAR(pixel(card, column, 32)[1],
                26 + 255 * std::pow(0.5 + 3 / away, 2) / (1 + away * away / 144), 1.5);
  }
}

TEST(SceneCopy, ServesEveryKindOfTargetAndLeavesTheHostsState) {
  for (const apps::Api api : {apps::Api::Es3, apps::Api::Gl33}) {
    for (const auto& [format, samples] :
         {std::pair(GL_RGBA8, 4), std::pair(GL_RGB8, 4), std::pair(GL_RGB8, 0),
          std::pair(GL_RGB10_A2, 0), std::pair(GL_RGBA16F, 4)}) {
      SCOPED_TRACE(testing::Message() << format << " " << samples);
      Screen screen(api);
      GLint canvas = 0;
      glGetIntegerv(GL_FRAMEBUFFER_BINDING, &canvas);
      std::array<GLuint, 2> framebuffers{}, buffers{};
      glGenFramebuffers(2, framebuffers.data());
      glGenRenderbuffers(2, buffers.data());
      for (const int i : {1, 0}) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, i == 0 ? samples : 0, format, 64, 64);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  buffers[i]);
      }
      Scene scene(kRamps + sprite("material = 'mirror'"));
      glViewport(16, 8, 32, 32);
      glReadBuffer(GL_NONE);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas);
      glEnable(GL_DEPTH_TEST);
      must(screen.gpu.draw(scene.world, {}));
      std::array<GLint, 7> state{};
      glGetIntegerv(GL_VIEWPORT, state.data());
      glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state[4]);
      glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state[5]);
      glGetIntegerv(GL_DEPTH_TEST, &state[6]);
      EXPECT_THAT(state, testing::ElementsAre(16, 8, 32, 32, framebuffers[0], canvas, 1));

      for (const auto& [from, to] : {std::pair(framebuffers[0], framebuffers[1]),
                                     std::pair(framebuffers[1], static_cast<GLuint>(canvas))}) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
        glReadBuffer(GL_COLOR_ATTACHMENT0);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
        glBlitFramebuffer(0, 0, 64, 64, 0, 0, 64, 64, GL_COLOR_BUFFER_BIT, GL_NEAREST);
      }
      glBindFramebuffer(GL_FRAMEBUFFER, canvas);
      const Pixel corner = pixel(screen.canvas.read(), 16 + 3, 24 + 7);
      EXPECT_NEAR(corner[0], 255 * (1 - 3.5 / 32), 1.5);
      EXPECT_NEAR(corner[1], 255 * (1 - 7.5 / 32), 1.5);
      EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
  }
}

}  // namespace
}  // namespace virga::test
