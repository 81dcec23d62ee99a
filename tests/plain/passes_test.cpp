// An engine that knows only what virga/passes.hpp says must draw what `gl::Renderer` draws.
#include "virga/passes.hpp"

#include <cstring>

#include "rivals.hpp"
#include "subjects.hpp"

namespace virga::test {
namespace {

using gl::Pass;
using gl::PassImage;

class PassRunner {
 public:
  PassRunner() {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &screen_);
    glGenFramebuffers(1, &offscreen_);
  }

  void run(const Pass& pass) {
    if (pass.scene != nullptr) {
      bind(*pass.scene);
      glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, kSide, kSide);
    }
    if (pass.target != nullptr) {
      glBindFramebuffer(GL_FRAMEBUFFER, offscreen_);
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             bind(*pass.target), 0);
      glViewport(0, 0, pass.target->width, pass.target->height);
      if (pass.blend) glClear(GL_COLOR_BUFFER_BIT);
    }
    pass.blend ? glEnable(GL_BLEND) : glDisable(GL_BLEND);
    const Blend blend = pass.blend.value_or(Blend{});
    glBlendFuncSeparate(factor_of(blend.source), factor_of(blend.destination), GL_ONE,
                        GL_ONE_MINUS_SRC_ALPHA);
    GLuint& program = programs_[pass.program->id];
    if (program == 0) program = link_program(pass.program->vertex, pass.program->fragment);
    glUseProgram(program);
    give(program, pass);
    draw(pass);
    glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(screen_));
    glViewport(0, 0, kSide, kSide);
  }

 private:
  GLuint bind(const PassImage& image) {
    auto& [name, revision] = images_[image.id];
    if (name == 0) glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    if (std::exchange(revision, image.revision) == image.revision) return name;
    const bool whole = image.format == PassImage::Format::Rgba32Uint;
    glTexImage2D(GL_TEXTURE_2D, 0, whole ? GL_RGBA32UI : GL_RGBA8, image.width, image.height, 0,
                 whole ? GL_RGBA_INTEGER : GL_RGBA, whole ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE,
                 image.texels);
    constexpr GLint kFilters[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    constexpr GLint kWraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const int filter = static_cast<int>(image.filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, kFilters[filter]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, kFilters[std::min(filter, 1)]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kWraps[static_cast<int>(image.wrap)]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kWraps[static_cast<int>(image.wrap)]);
    if (image.filter == PassImage::Filter::Mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
    return name;
  }

  void give(GLuint program, const Pass& pass) {
    GLint count = 0, unit = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i) {
      std::array<char, 99> text{};
      GLint size = 0;
      GLenum type = 0;
      glGetActiveUniform(program, static_cast<GLuint>(i), text.size(), nullptr, &size, &type,
                         text.data());
      const GLint at = glGetUniformLocation(program, text.data());
      const std::string name(text.data(), std::strcspn(text.data(), "["));
      if (type == GL_SAMPLER_2D || type == GL_UNSIGNED_INT_SAMPLER_2D) {
        const auto sampler = std::ranges::find(pass.samplers, name, &gl::PassSampler::name);
        ASSERT_NE(sampler, pass.samplers.end()) << name;
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
        bind(*sampler->image);
        glUniform1i(at, unit++);
        continue;
      }
      std::array<float, 64> numbers{};
      for (const Uniform& uniform : pass.uniforms) {
        if (uniform.name == name) std::ranges::copy(uniform.numbers, numbers.begin());
      }
      if (type == GL_FLOAT || type == GL_BOOL) glUniform1fv(at, size, numbers.data());
      if (type == GL_FLOAT_VEC2) glUniform2fv(at, size, numbers.data());
      if (type == GL_FLOAT_VEC3) glUniform3fv(at, size, numbers.data());
      if (type == GL_FLOAT_VEC4) glUniform4fv(at, size, numbers.data());
      if (type == GL_FLOAT_MAT3) glUniformMatrix3fv(at, size, GL_FALSE, numbers.data());
      if (type == GL_FLOAT_MAT4) glUniformMatrix4fv(at, size, GL_FALSE, numbers.data());
    }
    glActiveTexture(GL_TEXTURE0);
  }

  static void draw(const Pass& pass) {
    const auto count = static_cast<GLsizei>(pass.vertices);
    if (pass.shape == Pass::Shape::Strip) return glDrawArrays(GL_TRIANGLE_STRIP, 0, count);
    if (pass.shape == Pass::Shape::Triangles) {
      glEnableVertexAttribArray(0);
      glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, pass.corners.data());
      glDrawArrays(GL_TRIANGLES, 0, count);
      return glDisableVertexAttribArray(0);
    }
    std::vector<GLuint> indices;
    for (GLuint i = 0; i < pass.vertices; i += 4)
      indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
    glDrawElements(GL_TRIANGLES, count / 4 * 6, GL_UNSIGNED_INT, indices.data());
  }

  GLint screen_ = 0;
  GLuint offscreen_ = 0;
  std::map<std::uint32_t, GLuint> programs_;
  std::map<std::uint32_t, std::pair<GLuint, std::uint64_t>> images_;
};

void expect_the_same_from_passes(const std::vector<std::string>& effects) {
  Rivals rivals;
  PassRunner runner;
  gl::PassMaker maker;
  for (const std::string& toml : effects) {
    Scene scene(toml, {}, {.tint = {1, 0.9f, 0.8f, 1}});
    scene.play(0.1);
    const Image expected = rivals.by_gl(scene.world, kPoolView);
    rivals.canvas.clear(kSlate);
    for (const Batch& batch : scene.world.draw_list(kPoolView).batches) {
      for (const Pass& pass : must(maker.make(scene.world, batch, kSide, kSide))) runner.run(pass);
    }
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    EXPECT_THAT(gap_between(expected, rivals.canvas.read()), IsWithin(0.005)) << toml;
  }
}

TEST(Passes, DrawLitLiquid) { expect_the_same_from_passes({pool("", "water", "oil")}); }

TEST(Passes, DrawTheOtherStylesOfLiquid) {
  expect_the_same_from_passes({pool("style = 'classic'"), pool("style = 'particles'")});
}

TEST(Passes, DrawClouds) {
  expect_the_same_from_passes({sky(kBlueSky), sky("view = 'shadows'\nsize = 0.3")});
}

TEST(Passes, CarryAMaterial) {
  expect_the_same_from_passes(
      {sky("material = 'm'\nstyle = 'classic'\ntextures = ['smoke', 'soft', 'smoke']") + R"(
    [material.m]
    fragment_source = """uniform float u_gain; uniform sampler2D u_spot;
      void main() { out_color = vec4(scene(v_uv).bgr + u_gain * noise_product(v_uv), texture(u_spot, v_uv).a); }"""
    uniforms = { u_gain = 0.7 }
    textures = { u_spot = "soft" })"});
}

TEST(Passes, ABatchThatIsGoneIsRefused) {
  Scene scene(sky(kBlueSky));
  const Batch batch = scene.world.draw_list(kPoolView).batches[0];
  gl::PassMaker maker;
  EXPECT_EQ(must(maker.make(scene.world, batch, kSide, kSide)).size(), 3u);
  EXPECT_FALSE(maker.make(scene.world, batch, 0, kSide));
  must(scene.world.unload(scene.effect));
  EXPECT_FALSE(maker.make(scene.world, batch, kSide, kSide));
}

}  // namespace
}  // namespace virga::test
