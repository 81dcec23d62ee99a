// The renderer as a guest in the host's context.
#include <EGL/egl.h>

#include <cstring>

#include "gl/api.hpp"
#include "gl/screen.hpp"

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
  Scene scene(gallery_file("campfire"));
  scene.at(3);
  gl::Renderer automatic = must(gl::Renderer::create({weak_driver}));
  const gl::Placement placement = must(automatic.placements(scene.world, scene.effect)).at(0);
  EXPECT_FALSE(placement.gpu);
  EXPECT_THAT(placement.why, HasSubstr("no vertex textures here"));
  const Image fallen = picture(screen.canvas, automatic, scene.world, kView);
  EXPECT_GT(pixel(fallen, 32, 55)[0], 200);
  EXPECT_LE(largest_difference(fallen, screen.draw(scene.world, kView)), 2);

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
  EXPECT_EQ(screen.gpu.stats().programs, 1u);
  scene.play(1);
  screen.draw(scene.world, kView);
  EXPECT_EQ(screen.gpu.stats().programs, 1u);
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

TEST(Renderer, IgnoresAndRestoresTheHostsState) {
  for (const apps::Api api : {apps::Api::Es3, apps::Api::Gl33}) {
    Screen screen(api);
    Scene scene(gallery_file("campfire"));
    scene.at(3);
    const Image clean = screen.draw(scene.world, kView);

    const gl::Api gl = must(gl::Api::load(screen.canvas.loader()));
    GLuint buffer = 0;
    GLuint texture = 0;
    gl.GenBuffers(1, &buffer);
    gl.GenTextures(1, &texture);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl.ActiveTexture(GL_TEXTURE1);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 3);
    gl.BlendEquationSeparate(GL_MIN, GL_MAX);
    gl.BlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_ONE, GL_SRC_ALPHA);
    gl.Enable(GL_CULL_FACE);
    const auto state = [&] {
      std::vector<GLint> values;
      for (const GLenum name : {GL_PIXEL_UNPACK_BUFFER_BINDING, GL_ARRAY_BUFFER_BINDING,
                                GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_UNPACK_SKIP_ROWS,
                                GL_BLEND_EQUATION_ALPHA, GL_BLEND_DST_RGB, GL_BLEND, GL_CULL_FACE,
                                GL_DEPTH_WRITEMASK, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING}) {
        values.push_back(gl.integer(name));
      }
      return values;
    };
    const std::vector<GLint> before = state();
    for (const gl::Backend backend : {gl::Backend::Cpu, gl::Backend::Gpu}) {
      gl::Renderer fresh = must(gl::Renderer::create({screen.canvas.loader(), backend}));
      EXPECT_LE(largest_difference(picture(screen.canvas, fresh, scene.world, kView), clean), 2);
      must(fresh.read(scene.world, scene.id));
      EXPECT_EQ(state(), before);
    }
    EXPECT_EQ(reinterpret_cast<PFNGLGETERRORPROC>(screen.canvas.loader()("glGetError"))(),
              GLenum{GL_NO_ERROR});
  }
}

TEST(Renderer, SurvivesTheLossOfItsContext) {
  Scene scene(gallery_file("campfire"));
  scene.at(3);
  apps::Canvas canvas = must(apps::Canvas::create(64, 64));
  gl::Renderer renderer = must(gl::Renderer::create({canvas.loader()}));
  const Image before = picture(canvas, renderer, scene.world, kView);
  canvas = must(apps::Canvas::create(64, 64));
  canvas.make_current();
  must(renderer.context_lost());
  EXPECT_GT(pixel(before, 32, 55)[0], 200);
  EXPECT_EQ(picture(canvas, renderer, scene.world, kView), before);
}

}  // namespace
}  // namespace virga::test
