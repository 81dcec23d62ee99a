// Users' shaders, with pixels against formulas. The camera shows one unit a pixel.
#include <filesystem>

#include "gl/screen.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const Camera kUnitPixels = Camera::flat({}, 64, 1);
const std::string kWholeSprite = "\n[[layer]]\ntype = 'sprite'\nmaterial = 'm'\n";

std::string fragment(const std::string& glsl, const std::string& keys = "") {
  return "[material.m]\nfragment_source = '''\n" + glsl + "\n'''\n" + keys + "\n";
}

std::string paints(const std::string& rgb, const std::string& declared = "",
                   const std::string& keys = "") {
  return fragment(declared + "\nvoid main() { out_color = vec4(" + rgb + ", 1.0); }", keys);
}

auto is_rgb(double r, double g, double b) {
  return testing::Pointwise(testing::DoubleNear(1.1), std::array{r * 255, g * 255, b * 255, 255.0});
}

class Materials : public testing::TestWithParam<apps::Api> {
 protected:
  Pixel middle(World& world) { return pixel(screen_.draw(world), 32, 32); }

  Screen screen_{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Apis, Materials, testing::Values(apps::Api::Es3, apps::Api::Gl33));

TEST_P(Materials, GetTheTimeTheResolutionAndTheMatrices) {
  Scene scene(paints("u_time, u_resolution.y / 256.0, (u_projection * u_view * u_model)[3].x") +
                  kWholeSprite,
              {}, {.position = {24, 0, 0}});
  scene.at(0.5);
  EXPECT_THAT(middle(scene.world), is_rgb(0.5, 0.25, 0.75));
}

TEST_P(Materials, GetRandomNumbersThatBelongToTheMoment) {
  Scene scene(paints("u_random.xyz") + kWholeSprite);
  const Pixel first = middle(scene.world);
  scene.play(0.1);
  EXPECT_NE(middle(scene.world), first);
  scene.at(0);
  EXPECT_EQ(middle(scene.world), first);
}

TEST_P(Materials, TakeUniformsOfEveryShape) {
  Scene scene(
      "[params]\nk = 0.25\n" +
      paints("(u_m * vec2(1, 0)).y + u_list[2], u_on ? float(u_n.y + int(u_count)) / 10.0 : 0.0,"
             "u_colors[1].g * u_wide[2].y",
             "#define N 3\nuniform mat2 u_m; uniform float u_list[N]; uniform bool u_on;\n"
             "uniform ivec2 u_n; uniform uint u_count; uniform vec3[2] u_colors;\n"
             "uniform mat3x2 u_wide;",
             "[material.m.uniforms]\nu_m = [[0, 0.5], [0, 0]]\nu_list = [0, 0, 'k * time']\n"
             "u_on = true\nu_n = [0, -2]\nu_count = 5\nu_colors = ['#000000', '#00cc00']\n"
             "u_wide = [0, 0, 0, 0, 0, 0.5]") +
      kWholeSprite);
  scene.at(1);
  EXPECT_THAT(middle(scene.world), is_rgb(0.75, 0.3, 0.4));
  must(scene.world.set(scene.id, "k", 0.1f));
  EXPECT_THAT(middle(scene.world), is_rgb(0.6, 0.3, 0.4));
}

TEST_P(Materials, ShareAProgramWhileEachUseKeepsItsValues) {
  const std::string text =
      paints("u_a, u_b, 0.0", "uniform float u_a, u_b;", "uniforms = { u_a = 0.2 }") +
      layer("material = 'm'\nbursts = [{ count = 1 }]\nsize = 8");
  Scene scene(text, {}, {.position = {-20, 0, 0}});
  World& world = scene.world;
  must<InstanceId>(world.play(scene.effect, {.position = {-10, 0, 0}}));
  const InstanceId third = world.play(scene.effect);
  must<InstanceId>(
      world.play(must(world.load(must(parse_effect(text)))), {.position = {20, 0, 0}}));
  must(world.set_uniform(third, "u_a", std::array{0.6f}));
  must(world.set_uniform(third, "m.u_b", [](std::span<float> b) { b[0] = 0.8f; }));
  const Image image = screen_.draw(world);
  EXPECT_THAT(pixel(image, 12, 32), is_rgb(0.2, 0, 0));
  EXPECT_THAT(pixel(image, 32, 32), is_rgb(0.6, 0.8, 0));
  EXPECT_THAT(pixel(image, 52, 32), is_rgb(0.2, 0, 0));
  EXPECT_EQ(screen_.gpu.stats().programs, 2u);  // The other updates the paths of crowds.
  EXPECT_EQ(screen_.gpu.stats().draw_calls, 3u);

  must(world.set_uniform(third, "u_a", std::span<const float>()));
  must(world.set_uniform(third, "m.u_b", UniformCallback()));
  EXPECT_THAT(middle(world), is_rgb(0.2, 0, 0));
  EXPECT_EQ(screen_.gpu.stats().draw_calls, 2u);
  EXPECT_THAT(world.set_uniform(third, "u_aa", std::array{1.0f}).error().text(),
              HasSubstr("did you mean 'u_a'"));
  EXPECT_THAT(world.set_uniform(third, "u_a", std::array{1.0f, 2.0f}).error().text(),
              HasSubstr("has 2 numbers, but the shader declares it as float"));
}

TEST_P(Materials, SampleEachTextureWithItsOwnWrapAndFilter) {
  Effect effect = must(
      parse_effect(paints("texture(u_a, p).r, texture(u_b, p).r, texture(u_c, p).r",
                          "uniform sampler2D u_a, u_b, u_c;\nconst vec2 p = vec2(1.375, 0.5);",
                          "[material.m.textures]\nu_a = { texture = 'ramp', wrap = 'repeat' }\n"
                          "u_b = { texture = 'ramp', wrap = 'mirror' }\n"
                          "u_c = { texture = 'ramp', wrap = 'Repeat', filter = 'nearest' }") +
                   kWholeSprite));
  effect.images["ramp"] = {2, 1, {0, 0, 0, 255, 255, 0, 0, 255}};
  Scene scene(effect);
  EXPECT_THAT(middle(scene.world), is_rgb(0.25, 0.75, 0));
}

TEST_P(Materials, GetEachParticlesAgeAndAttributesOnBothPaths) {
  Scene scene(paints("v_age / 4.0 + v_progress, a_pair.x + a_pair.y, a_curve", "",
                     "[material.m.attributes]\na_pair = ['own', 'id / 10']\n"
                     "a_curve = { stops = [[0, 1], [0.5, 0]] }") +
              layer("material = 'm'\nrate = 1\nlife = 8\nsize = 8\nposition = ['id * 16', 0]\n"
                    "vars = { own = 0.3 }"));
  scene.at(2);
  const Image image = screen_.draw(scene.world);
  EXPECT_THAT(pixel(image, 32, 32), is_rgb(0.75, 0.3, 0.5));
  EXPECT_THAT(pixel(image, 48, 32), is_rgb(0.375, 0.4, 0.75));
}

TEST_P(Materials, TakeTheHostsAttributesFromABufferWithAStrideOrACallback) {
  const std::string material =
      "[material.m]\nvertex_source = '''\nin vec2 a_shift;\nin float a_red;\nout float v_red;\n"
      "void main() { v_red = a_red; gl_Position = u_to_clip * vec4(a_position.xy + a_shift, 0, 1); "
      "}'''\n"
      "fragment_source = 'in float v_red; void main() { out_color = vec4(v_red, 0, 1, 1); }'\n";
  struct Vertex {
    float red;
    Vec2 shift;
  };
  const std::array<Vertex, 4> data{{{0, {-9, 0}}, {1, {9, 0}}, {0, {-9, 0}}, {1, {9, 0}}}};
  const auto draw = [&](const std::string& layer_text) {
    Scene scene(material + layer_text);
    must(scene.world.set_attribute(scene.id, "a_shift", {&data[0].shift, 4, sizeof(Vertex)}));
    must(scene.world.set_attribute(scene.id, "m.a_red", [&] {
      return AttributeBuffer{&data[0].red, 4, sizeof(Vertex)};
    }));
    EXPECT_THAT(scene.world.set_attribute(scene.id, "a_rad", {data.data(), 1}).error().text(),
                HasSubstr("did you mean 'a_red'"));
    return screen_.draw(scene.world);
  };
  const Image sprite =
      draw(kWholeSprite + "size = 22\ntexture = { image = 'square', filter = 'nearest' }");
  EXPECT_THAT(pixel(sprite, 41, 32), is_rgb((9.5 + 20) / 40, 0, 1));
  EXPECT_THAT(pixel(sprite, 53, 32), is_rgb(0, 0, 0));
  const Image particles = draw(layer("material = 'm'\nbursts = [{ count = 2 }]\nsize = 6"));
  EXPECT_THAT(pixel(particles, 23, 32), is_rgb(0, 0, 1));
  EXPECT_THAT(pixel(particles, 32, 32), is_rgb(0, 0, 0));
  EXPECT_THAT(pixel(particles, 41, 32), is_rgb(1, 0, 1));
}

TEST_P(Materials, ThatCopyTheBuiltInLookDrawTheSamePicture) {
  const std::string keys =
      "rate = 4\nspeed = 20\nspread = 180\nsize = 50\ncolor = '#ff8040c0'\nintensity = 1.2\n"
      "texture = 'ring'\n";
  const std::string flipbook = affector("flipbook", "columns = 2\nrows = 2");
  for (const bool linear : {false, true}) {
    Screen screen(GetParam());
    Scene plain(layer(keys) + flipbook, {.linear = linear});
    Scene copy(fragment(must(gl::shader_source(plain.world, plain.effect, 0)).look) +
                   layer(keys + "material = 'm'") + flipbook,
               {.linear = linear});
    plain.at(1), copy.at(1);
    const Image expected = screen.draw(plain.world);
    World empty;
    EXPECT_GT(largest_difference(expected, screen.draw(empty)), 60);
    EXPECT_LE(largest_difference(screen.draw(copy.world), expected), 3);
  }
}

TEST_P(Materials, SeeNoFringeFromTheColourOfTransparentTexels) {
  Effect effect = must(
      parse_effect(paints("texture(u_texture, v_uv).rgb") + kWholeSprite + "texture = 'edge'"));
  effect.images["edge"] = {2, 1, {255, 204, 0, 255, 0, 0, 0, 0}};
  Scene scene(effect);
  EXPECT_THAT(middle(scene.world), is_rgb(1, 0.8, 0));
}

TEST_P(Materials, MayBeWrittenAsWholeShadersAndUseAnyNames) {
  Scene scene(
      "[material.m]\nvertex_source = '''\n#version 330 core\nin vec3 a_position;\nout vec2 v_uv;\n"
      "uniform mat4 u_to_clip;\nstruct Sprite { float k; };\nfloat hash(float x) { return x; }\n"
      "float quad(Sprite s) { return hash(s.k); }\nconst float place = 0.5;\n"
      "void main() { v_uv = vec2(quad(Sprite(place))); gl_Position = u_to_clip * vec4(a_position, "
      "1); }'''\n"
      "fragment_source = '''\n#version 300 es\n#extension GL_EXT_no_such_thing : enable\n"
      "precision mediump float; /* caf\xc3\xa9 */\nin vec2 v_uv;\nuniform float u_k, u_time;\n"
      "layout(location = 0) out vec4 frag;\n#define finish 0.25\nfloat scene() { return finish; }\n"
      "void main(void) { frag = vec4(v_uv.x, scene(), u_time + u_k, 1.0); }'''\nuniforms = { u_k = "
      "0.5 }" +
      layer("material = 'm'\nbursts = [{ count = 1 }]\nsize = 9"));
  scene.at(0.25);
  EXPECT_THAT(middle(scene.world), is_rgb(0.5, 0.25, 0.75));
}

TEST_P(Materials, MayServeOtherVersionsAndTakeTheNamesOfHiddenParts) {
  Scene scene(fragment(R"(
  #ifdef GL_EXT_no_such_thing
    #extension GL_EXT_no_such_thing : require
  #endif
  #if __VERSION__ >= 300
    #define N 3
    in vec2 v_uv;
    void unused() {
  #else
    #define N 2
    varying vec2 v_uv;
    void unused(void) {
  #endif
  }
  vec4 out_color;
  uniform float lighting, begin[N];
  void main() { out_color = vec4(lighting + begin[2], particle + relief, v_uv.x, 1.0); })",
                       "uniforms = { lighting = 0.1, begin = [0, 0, 0.2] }\n"
                       "attributes = { particle = 0.5, relief = 0.25 }") +
              layer("material = 'm'\nbursts = [{ count = 1 }]\nsize = 10"));
  EXPECT_THAT(middle(scene.world), is_rgb(0.3, 0.75, 0.55));
}

TEST_P(Materials, SeeExactCornersWhateverTheSmoothingOfEdges) {
  const std::string quad = layer("material = 'm'\nbursts = [{ count = 1 }]\nsize = 9.5");
  Scene edge(paints("v_uv.x < 0.0 ? 1.0 : 0.0, 1.0, 0.0") + quad);
  EXPECT_THAT(pixel(screen_.draw(edge.world), 27, 32), is_rgb(0, 0.75, 0));
  Scene wide(
      "[material.m]\nvertex_source = 'void main() { if (a_uv.x == 1.0) gl_Position.x = 1.0; }'" +
      quad + "texture = 'square'");
  EXPECT_THAT(pixel(screen_.draw(wide.world), 50, 32), is_rgb(1, 1, 1));
}

TEST_P(Materials, NameTheLineOfAnErrorAndKeepTheLastGoodProgramOnReload) {
  std::string glsl;
  const auto files = [&](const std::string& path) -> Result<std::string> {
    if (path != "art/m.frag") return Error{"no such file"};
    return glsl;
  };
  for (const std::string& drawn :
       {kWholeSprite, layer("material = 'm'\nbursts = [{ count = 1 }]\nsize = 9")}) {
    glsl = "\xef\xbb\xbf// Red.\r\nvoid main() { out_color = vec4(1, 0, 0, 1); }";
    Scene scene(must(parse_effect("[material.m]\nfragment = 'm.frag'" + drawn, "art/fx.toml")),
                {.reader = files});
    EXPECT_THAT(middle(scene.world), is_rgb(1, 0, 0));

    glsl = "#version 300 es\n/* Two\r\nlines. */\nvoid main() {\n  out_color = oops;\n}";
    must(scene.world.reload(scene.effect));
    for (gl::Renderer* renderer : {&screen_.cpu, &screen_.gpu}) {
      const Error error = renderer->draw(scene.world, kUnitPixels).error();
      EXPECT_THAT(error.text(), StartsWith("art/m.frag:5: in the material 'm': "));
      EXPECT_THAT(error.message, HasSubstr("oops"));
    }
    EXPECT_THAT(middle(scene.world), is_rgb(1, 0, 0));
    gl::Renderer fresh = must(gl::Renderer::create({screen_.canvas.loader()}));
    EXPECT_EQ(fresh.prepare(scene.world).error().line, 5);
    EXPECT_EQ(fresh.draw(scene.world, kUnitPixels).error().line, 5);

    glsl = "nothing";
    EXPECT_THAT(scene.world.reload(scene.effect).error().text(), HasSubstr("no 'void main()'"));
    glsl = "void main() { out_color = vec4(0, 1, 0, 1); }";
    must(scene.world.reload(scene.effect));
    EXPECT_THAT(middle(scene.world), is_rgb(0, 1, 0));
    EXPECT_TRUE(fresh.draw(scene.world, kUnitPixels));
  }
}

TEST_P(Materials, NameTheEffectFilesLineForAnErrorInAString) {
  const auto error_of = [&](const std::string& text) {
    Scene scene(text + kWholeSprite);
    return screen_.gpu.draw(scene.world, kUnitPixels).error().text();
  };
  EXPECT_THAT(error_of(fragment("void main() {\n  oops();\n}")), StartsWith("fx.toml:4: "));
  EXPECT_THAT(error_of("[material.m]\n\nvertex_source = 'void main() { oops(); }'"),
              StartsWith("fx.toml:3: "));
  EXPECT_THAT(error_of(paints("vec3(u_random)", "uniform float u_random;")),
              StartsWith("fx.toml:3: 'u_random' must be a vec4"));
  EXPECT_THAT(error_of(paints("v_vu, 0.0", "in vec2 v_vu;")),
              testing::MatchesRegex("fx.toml:3: .*did you mean 'v_uv'.*"));
  EXPECT_THAT(error_of(paints("0, 0, 0", "out vec4 a;\nout vec4 b;")),
              StartsWith("fx.toml:4: 'b' is a second output"));
  EXPECT_THAT(error_of("[material.m]\nvertex_source = 'in vec3 a_postion; void main() { "
                       "gl_Position.xyz = a_postion; }'"),
              testing::MatchesRegex("fx.toml:2: .*did you mean 'a_position'.*"));
  EXPECT_THAT(error_of(paints("texture(u_lost, v_uv).rgb", "\nuniform sampler2D u_lost;")),
              StartsWith("fx.toml:4: the sampler 'u_lost' needs an image"));
}

TEST(SharedEffects, RippleRunsAsWrittenAndFollowsItsParam) {
  const std::string path = VIRGA_SOURCE_DIR "/../shared/effects/ripple.toml";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "there is no " << path;
  Screen screen;
  Scene scene(must(read_effect(path)));
  must(scene.world.set(scene.id, "strength", 0.0f));
  const Image still = screen.draw(scene.world);
  const Pixel tinted = pixel(still, 32, 32);
  EXPECT_GT(tinted[2], 60);
  EXPECT_NEAR(tinted[0], 0.6 * tinted[2], 1.5);
  scene.play(1);
  EXPECT_EQ(screen.draw(scene.world), still);
  must(scene.world.set(scene.id, "strength", 0.1f));
  EXPECT_GT(largest_difference(screen.draw(scene.world), still), 10);
}

}  // namespace
}  // namespace virga::test
