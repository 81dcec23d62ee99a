#include "gl/backdrop.hpp"

#include <algorithm>

namespace virga::gl {
namespace {

constexpr GLenum kBackLeft = 0x0402;  // Desktop GL's name for a window's colour buffer.

/// A multisampled buffer can be copied only into its own format.
Format format_of_host(const Api& gl, BorrowedState& state, bool linear) {
  state.draw_to_host();
  const GLenum window = gl.es ? GL_BACK : kBackLeft;
  const GLenum buffer = state.framebuffer() == 0 ? window : GL_COLOR_ATTACHMENT0;
  const auto get = [&](GLenum name) {
    GLint value = 0;
    gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, buffer, name, &value);
    return value;
  };
  const GLint red = get(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
  if (red == 5) return {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5};
  if (red == 10) return {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
  if (red == 11) return {GL_R11F_G11F_B10F, GL_RGB, GL_HALF_FLOAT};
  if (red > 11) return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
  // Desktop GL encodes only when asked to, which a host that works in linear light has done.
  if ((gl.es || linear) && get(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
    return {GL_SRGB8_ALPHA8};
  }
  return get(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0 ? Format{} : Format{GL_RGB8, GL_RGB};
}

}  // namespace

Status Backdrop::copy(BorrowedState& state, const Rect& part, bool linear) {
  const Rect& view = state.viewport();
  const Format format = format_of_host(gl_, state, linear);
  // It only grows, so that a frame of several views does not make it anew for each.
  const auto side = [this](GLsizei now, GLint needed) {
    return std::min(std::max({now, needed, 1}), gl_.max_texture_size);
  };
  const Status begun = begin(state, side(width(), view.x + view.width),
                             side(height(), view.y + view.height), format);
  if (!begun) return begun;
  const GLint right = part.x + part.width, top = part.y + part.height;
  gl_.BlitFramebuffer(part.x, part.y, right, top, part.x, part.y, right, top, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  return {};
}

}  // namespace virga::gl
