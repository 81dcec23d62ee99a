#include "common/canvas.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace virga::apps {
namespace {

/// GPUs come first, and Mesa's software rasteriser last.
std::vector<EGLDeviceEXT> devices() {
  constexpr EGLint kMost = 32;
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::vector<EGLDeviceEXT> found(kMost);
  EGLint count = 0;
  if (query == nullptr || !query(kMost, found.data(), &count)) return {};
  found.resize(count);
  return found;
}

/// A display is shared by the whole process, so it is never terminated.
EGLContext create_context(EGLDisplay display, Api api) {
  const bool es = api == Api::Es3;
  if (!eglInitialize(display, nullptr, nullptr)) return EGL_NO_CONTEXT;
  if (!eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) return EGL_NO_CONTEXT;
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3,
                            EGL_NONE};
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
}

/// The context owns these objects, and frees them with itself.
bool bind_new_framebuffer(int width, int height) {
  GLuint color = 0, framebuffer = 0;
  glGenRenderbuffers(1, &color);
  glBindRenderbuffer(GL_RENDERBUFFER, color);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
  glViewport(0, 0, width, height);
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void unpremultiply(std::span<std::uint8_t, 4> pixel) {
  const int alpha = std::ranges::max(pixel);
  if (alpha == 0) return;
  for (std::uint8_t& channel : pixel.first<3>()) {
    channel = static_cast<std::uint8_t>((channel * 255 + alpha / 2) / alpha);
  }
  pixel[3] = static_cast<std::uint8_t>(alpha);
}

}  // namespace

void Canvas::Release::operator()(void* context) const {
  if (eglGetCurrentContext() == context) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  eglDestroyContext(display, context);
}

Canvas::Canvas(Context context, int width, int height)
    : context_(std::move(context)), width_(width), height_(height) {}

Result<Canvas> Canvas::create(int width, int height, Api api) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide) {
    return Error{fmt::format("a canvas of {}x{}: each side must be from 1 to {} pixels", width,
                             height, kMaxImageSide)};
  }
  for (EGLDeviceEXT device : devices()) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    Context context(create_context(display, api), Release{display});
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context.get())) {
      continue;
    }
    if (!bind_new_framebuffer(width, height)) {
      return Error{fmt::format("the driver has no room for a canvas of {}x{}", width, height)};
    }
    Canvas canvas(std::move(context), width, height);
    canvas.clear({0, 0, 0, 0});
    return canvas;
  }
  return Error{fmt::format("no EGL device offers {}; Mesa's drivers give one without a GPU",
                           api == Api::Es3 ? "OpenGL ES 3.0" : "OpenGL 3.3")};
}

gl::Loader Canvas::loader() const { return eglGetProcAddress; }

void Canvas::make_current() const {
  if (eglGetCurrentContext() == context_.get()) return;
  eglMakeCurrent(context_.get_deleter().display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_.get());
}

void Canvas::clear(Color background) {
  make_current();
  const auto [r, g, b, a] = background;
  const GLfloat premultiplied[] = {r * a, g * a, b * a, a};
  glClearBufferfv(GL_COLOR, 0, premultiplied);
}

void Canvas::finish() const {
  make_current();
  glFinish();
}

Image Canvas::read() const {
  make_current();
  const std::size_t row = std::size_t{4} * width_;
  Image image{width_, height_, std::vector<std::uint8_t>(row * height_)};
  std::uint8_t* const pixels = image.rgba.data();
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  for (std::size_t top = 0, bottom = height_ - 1; top < bottom; ++top, --bottom) {
    std::swap_ranges(pixels + top * row, pixels + (top + 1) * row, pixels + bottom * row);
  }
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    unpremultiply(std::span<std::uint8_t, 4>(pixels + at, 4));
  }
  return image;
}

Result<Screen> Screen::create(int width, int height, gl::Backend backend) {
  auto canvas = Canvas::create(width, height);
  if (!canvas) return canvas.error();
  auto renderer = gl::Renderer::create({.load = canvas->loader(), .backend = backend});
  if (!renderer) return renderer.error();
  return Screen{std::move(*canvas), std::move(*renderer)};
}

}  // namespace virga::apps
