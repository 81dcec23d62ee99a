#include "gl/api.hpp"

#include "base/text.hpp"

namespace virga::gl {

Result<Api> Api::load(const Loader& loader) {
  Api api;
  const char* missing = nullptr;
  const auto find = [&](const char* name) {
    const Loader::Function function = loader(name);
    if (function == nullptr && missing == nullptr) missing = name;
    return function;
  };
#define VIRGA_LOAD(UPPER, Name) api.Name = reinterpret_cast<PFNGL##UPPER##PROC>(find("gl" #Name));
  VIRGA_GL_FUNCTIONS(VIRGA_LOAD)
#undef VIRGA_LOAD
  if (missing != nullptr) {
    return Error{join("the loader has no ", missing, "; Virga needs OpenGL 3.3 or OpenGL ES 3.0")};
  }

  const auto* version = reinterpret_cast<const char*>(api.GetString(GL_VERSION));
  if (version == nullptr) return Error{"no OpenGL context is current"};
  api.es = std::string_view(version).starts_with("OpenGL ES");
  if (10 * api.integer(GL_MAJOR_VERSION) + api.integer(GL_MINOR_VERSION) < (api.es ? 30 : 33)) {
    return Error{
        join("the context is ", quote(version), "; Virga needs OpenGL 3.3 or OpenGL ES 3.0")};
  }
  api.device = reinterpret_cast<const char*>(api.GetString(GL_RENDERER));
  api.max_texture_size = api.integer(GL_MAX_TEXTURE_SIZE);
  return api;
}

}  // namespace virga::gl
