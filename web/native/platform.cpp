// A page's files, threads and GL, in the place of those of an operating system.
#include <GLES3/gl3.h>

#include <cstring>

#include "base/folders.hpp"
#include "c/shim.hpp"
#include "gl/api.hpp"
#include "web.h"

// In library.js.
extern "C" {
/// -1 if the file has not been fetched.
long page_file_size(const char* path);
void page_file_copy(const char* path, char* bytes);
void page_get_integers(GLenum name, GLint* values);
void page_get_indexed(GLenum name, GLuint index, GLint* value);
}

namespace virga {

Result<std::string> read_file(const std::string& path) {
  const long size = page_file_size(path.c_str());
  if (size < 0) return Error{"cannot read the file", path};
  if (static_cast<std::size_t>(size) > kMaxFileBytes) {
    return Error{"the file passes the limit of 256 MiB", path};
  }
  std::string bytes(static_cast<std::size_t>(size), '\0');
  page_file_copy(path.c_str(), bytes.data());
  return bytes;
}

// A page cannot see a server's links, nor list its folders.
std::optional<std::string> real_path(const std::string& path) { return path; }
std::string respelled(const std::string& path) { return path; }

// Threads would need special headers from the page's server.
std::unique_ptr<Tasks> make_thread_pool(int /*threads*/) { return nullptr; }

// Browsers keep compiled programs themselves.
gl::ProgramCache gl::folder_cache(const std::string& /*folder*/) { return {}; }

namespace {

// Naming each function keeps the rest of Emscripten's GL out of the package.
virga_gl_function find_gl(const char* name) {
  const auto is = [name](const char* own) { return std::strcmp(name, own) == 0; };
  if (is("glGetIntegerv")) return reinterpret_cast<virga_gl_function>(page_get_integers);
  if (is("glGetIntegeri_v")) return reinterpret_cast<virga_gl_function>(page_get_indexed);
#define VIRGA_OFFER(UPPER, Name) \
  if (is("gl" #Name)) return reinterpret_cast<virga_gl_function>(gl##Name);
  VIRGA_GL_FUNCTIONS(VIRGA_OFFER)
  VIRGA_OFFER(, GenTransformFeedbacks)
  VIRGA_OFFER(, DeleteTransformFeedbacks)
  VIRGA_OFFER(, BindTransformFeedback)
  VIRGA_OFFER(, PauseTransformFeedback)
  VIRGA_OFFER(, ResumeTransformFeedback)
  return nullptr;
}

}  // namespace
}  // namespace virga

virga_status virga_attach(virga_world* world, virga_backend backend, bool leave_state,
                          virga_renderer* renderer) {
  virga_renderer_def def{};
  def.load = virga::find_gl;
  def.backend = backend;
  def.leave_state = leave_state;
  return virga_renderer_create(world, &def, renderer);
}
