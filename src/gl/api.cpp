#include "gl/api.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace virga::gl {
namespace {

/// Empty if the context is lost.
std::string_view text_of(const GLubyte* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// Notes the first that is `missing`.
[[gnu::noinline]] Loader::Function look_up(const Loader& loader, const char* name,
                                           const char*& missing) {
  const Loader::Function function = loader(name);
  if (function == nullptr && missing == nullptr) missing = name;
  return function;
}

bool has_extension(const Api& gl, std::string_view ending) {
  for (GLint i = gl.integer(GL_NUM_EXTENSIONS); i-- > 0;) {
    if (text_of(gl.GetStringi(GL_EXTENSIONS, static_cast<GLuint>(i))).ends_with(ending))
      return true;
  }
  return false;
}

bool has_fixed_functions(const Api& gl) {
  constexpr GLenum kProfileMask = 0x9126, kContextFlags = 0x821E;
  // Some drivers set no bit at all for a context that was asked for with no profile.
  constexpr GLint kCore = 1, kForwardCompatible = 1;
  return !gl.es && (gl.integer(kProfileMask) & kCore) == 0 &&
         (gl.integer(kContextFlags) & kForwardCompatible) == 0;
}

}  // namespace

Result<Api> Api::load(const Loader& loader) {
  Api api;
  const char* missing = nullptr;
  const auto lacking = [&] {
    return Error{join("the loader has no ", missing, "; Virga needs OpenGL 3.3 or OpenGL ES 3.0")};
  };
#define VIRGA_FIND(Name) \
  api.Name = reinterpret_cast<decltype(api.Name)>(look_up(loader, "gl" #Name, missing))
#define VIRGA_LOAD(UPPER, Name) VIRGA_FIND(Name);
  VIRGA_GL_FUNCTIONS(VIRGA_LOAD)
  if (missing != nullptr) return lacking();

  const std::string_view version = text_of(api.GetString(GL_VERSION));
  if (version.empty()) return Error{"no OpenGL context is current"};
  api.es = version.starts_with("OpenGL ES");
  api.web = version.find("WebGL") != std::string_view::npos;
  api.version = 10 * api.integer(GL_MAJOR_VERSION) + api.integer(GL_MINOR_VERSION);
  if (!api.at_least(33, 30)) {
    return Error{
        join("the context is ", quote(version), "; Virga needs OpenGL 3.3 or OpenGL ES 3.0")};
  }
  api.compatibility = has_fixed_functions(api);
  api.tells_completion = has_extension(api, "_parallel_shader_compile");
  api.device = text_of(api.GetString(GL_RENDERER));
  api.driver = join(text_of(api.GetString(GL_VENDOR)), "\n", api.device, "\n", version);

  // A loader may give an address for any name, so only the version tells what there is.
  if (!api.es) VIRGA_FIND(PolygonMode), VIRGA_FIND(ProvokingVertex);
  if (api.compatibility) VIRGA_FIND(ClampColor), VIRGA_FIND(PixelTransferf);
  if (api.at_least(33, 32)) {
    VIRGA_FIND(Enablei), VIRGA_FIND(Disablei), VIRGA_FIND(IsEnabledi), VIRGA_FIND(ColorMaski);
  }
  if (api.at_least(40, 32)) VIRGA_FIND(BlendFuncSeparatei), VIRGA_FIND(BlendEquationSeparatei);
  if (api.at_least(40, 30)) {
    VIRGA_FIND(GenTransformFeedbacks), VIRGA_FIND(DeleteTransformFeedbacks);
    VIRGA_FIND(BindTransformFeedback);
    VIRGA_FIND(PauseTransformFeedback), VIRGA_FIND(ResumeTransformFeedback);
  }
  if (!api.web && (api.at_least(41, 30) || has_extension(api, "ARB_get_program_binary"))) {
    VIRGA_FIND(GetProgramBinary), VIRGA_FIND(ProgramBinary), VIRGA_FIND(ProgramParameteri);
    api.binary_formats.resize(static_cast<std::size_t>(api.integer(GL_NUM_PROGRAM_BINARY_FORMATS)));
  }
#undef VIRGA_LOAD
#undef VIRGA_FIND
  if (missing != nullptr) return lacking();

  if (!api.binary_formats.empty()) {
    api.GetIntegerv(GL_PROGRAM_BINARY_FORMATS, api.binary_formats.data());
  }
  api.max_draw_buffers = api.integer(GL_MAX_DRAW_BUFFERS);
  api.max_texture_size = api.integer(GL_MAX_TEXTURE_SIZE);
  if (api.max_texture_size < 1) return Error{"the OpenGL context is lost"};
  return api;
}

}  // namespace virga::gl
