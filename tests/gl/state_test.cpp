// The host's GL state, scrambled. What state there is, is found by asking the driver about every
// enum, and so does not come from the renderer's own lists.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <set>

#include "gl/spy.hpp"

namespace virga::test {
namespace {

enum class Profile : std::uint8_t { Es, Core, Compatibility };

template <class R = void, class... Args>
R call_gl(const char* name, Args... args) {
  return reinterpret_cast<R(GL_APIENTRYP)(Args...)>(eglGetProcAddress(name))(args...);
}

GLuint generated(void(GL_APIENTRYP make)(GLsizei, GLuint*)) {
  GLuint name = 0;
  make(1, &name);
  return name;
}

GLuint hosts_program() {
  const GLuint program = glCreateProgram();
  for (const auto& [stage, text] :
       {std::pair(GL_VERTEX_SHADER, "#version 300 es\nout vec4 v; void main() { v = vec4(1); }"),
        std::pair(GL_FRAGMENT_SHADER, "#version 300 es\nvoid main() {}")}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  const char* output = "v";
  glTransformFeedbackVaryings(program, 1, &output, GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program);
  return program;
}

/// A context with a framebuffer of two colours, depth and stencil.
class HostContext {
 public:
  explicit HostContext(Profile profile)
      : profile_(profile), canvas_(must(apps::Canvas::create(1, 1))) {
    const bool es = profile == Profile::Es;
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                             3,
                             EGL_CONTEXT_MINOR_VERSION,
                             es ? 0 : 3,
                             es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                             profile == Profile::Core ? 1 : 2,
                             EGL_NONE};
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (context_ == EGL_NO_CONTEXT) throw std::runtime_error("no such context");
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_ = generated(glGenFramebuffers));
    for (const GLenum place :
         {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_STENCIL_ATTACHMENT}) {
      const GLuint buffer = generated(glGenRenderbuffers);
      glBindRenderbuffer(GL_RENDERBUFFER, buffer);
      glRenderbufferStorage(GL_RENDERBUFFER,
                            place == GL_DEPTH_STENCIL_ATTACHMENT ? GL_DEPTH24_STENCIL8 : GL_RGBA8,
                            64, 64);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
    }
    glDrawBuffers(2, std::array<GLenum, 2>{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1}.data());
    glViewport(0, 0, 64, 64);
    glClearColor(0.2f, 0.2f, 0.4f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  }
  HostContext(const HostContext&) = delete;
  HostContext& operator=(const HostContext&) = delete;
  ~HostContext() {
    canvas_.make_current();
    eglDestroyContext(display_, context_);
  }

  void scramble_state(Dice dice, bool feeding) const {
    const auto pick = [&](std::vector<GLenum> all) { return all[dice.below(std::ssize(all))]; };
    // The three tests, and what is there to switch drawing off or to slow it down.
    const std::set<GLenum> honoured{GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_STENCIL_TEST,
                                    GL_DITHER,       0x83FC,        0x92E0};
    for (const GLenum name : names().switches) {
      if (!honoured.contains(name)) glEnable(name);
    }
    if (profile_ != Profile::Es) scramble_desktop();
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                              GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES}) {
      glPixelStorei(name, 1 + dice.below(9));
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glBindVertexArray(generated(glGenVertexArrays));
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                                GL_COPY_READ_BUFFER, GL_UNIFORM_BUFFER}) {
      glBindBuffer(target, generated(glGenBuffers));
    }
    for (GLuint i = 0; i < 16; ++i) {
      glEnableVertexAttribArray(i);
      glVertexAttribDivisor(i, dice.below(4));
      glActiveTexture(GL_TEXTURE0 + i);
      glBindTexture(GL_TEXTURE_2D, generated(glGenTextures));
      glBindSampler(i, generated(glGenSamplers));
    }
    glActiveTexture(GL_TEXTURE0 + dice.below(20));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, generated(glGenFramebuffers));
    glBlendEquationSeparate(pick({GL_MIN, GL_FUNC_SUBTRACT}), pick({GL_MAX, GL_MIN}));
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, pick({GL_ONE, GL_SRC_ALPHA}), GL_CONSTANT_ALPHA);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glPolygonOffset(9, 1e9f);
    glSampleCoverage(0, GL_FALSE);
    glStencilMaskSeparate(GL_FRONT, dice.below(255));
    glStencilMaskSeparate(GL_BACK, dice.below(255));
    glDepthMask(dice.chance(0.5));
    call_gl("glColorMaski", 1, 0, 1, 0, 1);
    call_gl("glDisablei", GL_BLEND, dice.below(3));
    call_gl("glBlendFuncSeparatei", 3, GL_SRC_COLOR, GL_ONE, GL_ZERO, GL_ONE);
    call_gl("glBlendEquationSeparatei", 1, GL_MAX, GL_FUNC_ADD);

    glUseProgram(hosts_program());
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sized_buffer(), 16, 64);
    sized_buffer();
    if (feeding) glBeginTransformFeedback(GL_POINTS);
    ASSERT_EQ(glGetError(), GLenum{GL_NO_ERROR});
  }

  /// Every value that the driver will tell, by enum and index.
  [[nodiscard]] std::map<std::pair<GLenum, int>, std::array<GLint, 16>> state() const {
    std::map<std::pair<GLenum, int>, std::array<GLint, 16>> all;
    for (const GLenum name : names().values) {
      std::array<GLfloat, 256> numbers{};
      glGetFloatv(name, numbers.data());
      std::ranges::transform(std::span(numbers).first(16), all[{name, -1}].begin(),
                             [](GLfloat x) { return std::bit_cast<GLint>(x); });
    }
    for (const GLenum name : names().indexed) {
      for (int i = 0; i < 4; ++i) glGetIntegeri_v(name, i, all[{name, i}].data());
    }
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int i = 0; i < 16; ++i) {
      glActiveTexture(GL_TEXTURE0 + i);
      glGetIntegerv(GL_TEXTURE_BINDING_2D, &all[{0, i}][0]);
      glGetIntegerv(GL_SAMPLER_BINDING, &all[{0, i}][1]);
      glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &all[{0, i}][2]);
      glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &all[{0, i}][3]);
    }
    glActiveTexture(active);
    while (glGetError() != GL_NO_ERROR) continue;
    return all;
  }

  /// Bottom row first.
  [[nodiscard]] Image read(GLenum buffer = GL_COLOR_ATTACHMENT0) const {
    if (profile_ == Profile::Compatibility) set_transfers(1, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glReadBuffer(buffer);
    Image image{64, 64, std::vector<std::uint8_t>(std::size_t{4} * 64 * 64)};
    glReadPixels(0, 0, 64, 64, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    return image;
  }

 private:
  struct Names {
    std::vector<GLenum> switches, values, indexed;
  };

  [[nodiscard]] const Names& names() const {
    static std::map<Profile, Names> known;
    const auto [found, is_new] = known.try_emplace(profile_);
    const auto took = [] { return glGetError() == GL_NO_ERROR; };
    // Those beyond name the device, and crash some drivers.
    for (GLenum name = 1; is_new && name < 0x9590; ++name) {
      // The clock, and the count of debug messages.
      if (name == 0x8E28 || name == 0x9145 || name == 0x8243) continue;
      std::array<GLint, 256> values{};
      (glIsEnabled(name) != GL_FALSE ? glEnable : glDisable)(name);
      if (took()) found->second.switches.push_back(name);
      if (glGetIntegerv(name, values.data()), took()) found->second.values.push_back(name);
      if (glGetIntegeri_v(name, 0, values.data()), took()) found->second.indexed.push_back(name);
    }
    return found->second;
  }

  static GLuint sized_buffer() {
    const GLuint buffer = generated(glGenBuffers);
    glBindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 256, nullptr, GL_STREAM_COPY);
    return buffer;
  }

  static void set_transfers(GLfloat scale, GLfloat bias) {
    call_gl("glPixelTransferf", 0x0D14, scale);  // Red.
    call_gl("glPixelTransferf", 0x0D1D, bias);   // Alpha.
    call_gl("glPixelTransferf", 0x0D10, bias);   // GL_MAP_COLOR.
  }

  void scramble_desktop() const {
    glPixelStorei(0x0CF0, 1);  // GL_UNPACK_SWAP_BYTES.
    call_gl("glPolygonMode", GL_FRONT_AND_BACK, 0x1B01);
    call_gl("glProvokingVertex", 0x8E4D);
    call_gl("glPrimitiveRestartIndex", 2);
    call_gl("glLogicOp", 0x1506);
    if (profile_ != Profile::Compatibility) return;
    call_gl("glPolygonMode", GL_BACK, 0x1B00);
    call_gl("glAlphaFunc", GL_GREATER, 0.9f);
    call_gl("glClampColor", 0x891B, GL_TRUE);
    call_gl("glPolygonStipple", std::array<GLubyte, 128>{}.data());
    set_transfers(0.25f, 0.5f);
  }

  Profile profile_;
  apps::Canvas canvas_;
  EGLDisplay display_ = eglGetCurrentDisplay();
  EGLContext context_ = EGL_NO_CONTEXT;
  GLuint framebuffer_ = 0;
};

class HostState : public testing::TestWithParam<Profile> {};

TEST_P(HostState, ChangesNoPixelAndIsLeftAsFound) {
  const std::string effect =
      "[[layer]]\ntype = 'clouds'\nview = 'shadows'\nsize = 1\n" +
      guest_liquid(GetParam() == Profile::Es ? "lit" : "classic") + kGuestSparks + kGuestJitter +
      "[[layer]]\ntype = 'sprite'\ntexture = 'smoke'\ndistortion = 0.1\nsize = 2";
  const auto draw = [&](bool scrambled) {
    const HostContext host(GetParam());
    const Image untouched = host.read(GL_COLOR_ATTACHMENT1);
    const auto seed = static_cast<std::uint64_t>(GetParam());
    if (scrambled) host.scramble_state(Dice(seed), GetParam() != Profile::Core);
    const auto before = host.state();
    EXPECT_GT(before.size(), 400u);
    if (scrambled) glEnable(0);
    {
      Scene scene(effect);
      scene.play(0.5);
      gl::Renderer renderer = must(gl::Renderer::create({eglGetProcAddress, gl::Backend::Gpu}));
      if (scrambled) must(renderer.prepare(scene.world));
      must(renderer.draw(scene.world, kGuestCamera));
    }
    EXPECT_EQ(glGetError(), scrambled ? GLenum{GL_INVALID_ENUM} : GLenum{GL_NO_ERROR});
    for (const auto& [key, values] : host.state()) {
      EXPECT_EQ(values, before.at(key)) << std::hex << key.first << " " << key.second;
    }
    EXPECT_EQ(largest_difference(host.read(GL_COLOR_ATTACHMENT1), untouched), 0);
    EXPECT_GT(largest_difference(host.read(), untouched), 100);
    return host.read();
  };
  EXPECT_EQ(largest_difference(draw(true), draw(false)), 0);
}

INSTANTIATE_TEST_SUITE_P(Profiles, HostState,
                         testing::Values(Profile::Es, Profile::Core, Profile::Compatibility));

TEST(HostTests, ApplyButAreNeverWrittenTo) {
  const HostContext host(Profile::Es);
  // Columns of 16 pixels: scissored off, nearer than the sprites, stencilled off, and open.
  glEnable(GL_SCISSOR_TEST);
  glScissor(16, 0, 16, 64);
  glClearDepthf(0);
  glClear(GL_DEPTH_BUFFER_BIT);
  glScissor(32, 0, 16, 64);
  glClearStencil(1);
  glClear(GL_STENCIL_BUFFER_BIT);
  glScissor(16, 0, 48, 64);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, 255);
  glStencilOp(GL_INCR, GL_INCR, GL_INCR);
  glColorMask(GL_TRUE, GL_TRUE, GL_FALSE, GL_TRUE);
  // The second would fail both tests if the first had written.
  const std::string cover = "[[layer]]\ntype = 'sprite'\nsize = 9\n";
  Scene scene(cover + "color = '#00ff00'\n" + cover + "color = '#ff0000'\n");
  must(must(gl::Renderer::create({eglGetProcAddress})).draw(scene.world, kGuestCamera));
  const Image image = host.read();
  for (const int x : {8, 24, 40}) EXPECT_EQ(pixel(image, x, 9), (Pixel{51, 51, 102, 255})) << x;
  EXPECT_EQ(pixel(image, 56, 9), (Pixel{255, 0, 102, 255}));
}

}  // namespace
}  // namespace virga::test
