#include "gl/backdrop.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace virga::gl {
namespace {

constexpr GLenum kBackLeft = 0x0402;  // Desktop GL's name for a window's colour buffer.

/// A multisampled buffer can be copied only into its own format. `buffer` is the one drawn into.
Result<Format> format_of_host(const Api& gl, BorrowedState& state, GLenum buffer, bool linear) {
  if (state.framebuffer() == 0) buffer = gl.es ? GL_BACK : kBackLeft;
  const auto get = [&](GLenum name) {
    GLint value = 0;
    gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, buffer, name, &value);
    return value;
  };
  const GLint red = get(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
  const GLint alpha = get(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
  if (red == 5 && alpha == 0) return Format{GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5};
  if (red == 10) return Format{GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
  if (red == 11) return Format{GL_R11F_G11F_B10F, GL_RGB, GL_HALF_FLOAT};
  if (red != 8 && red != 16 && gl.integer(GL_SAMPLES) > 0) {
    return Error{join("what lies behind a layer cannot be copied from a multisampled target of ",
                      red, " bits a channel")};
  }
  if (red > 11) return Format{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
  // Desktop GL encodes only when asked to, which a host that works in linear light has done.
  if ((gl.es || linear) && get(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
    return Format{GL_SRGB8_ALPHA8};
  }
  return alpha > 0 ? Format{} : Format{GL_RGB8, GL_RGB};
}

}  // namespace

Status Backdrop::copy(BorrowedState& state, const Rect& part, bool linear) {
  const Rect& view = state.viewport();
  state.draw_to_host();
  const auto drawn = static_cast<GLenum>(gl_.integer(GL_DRAW_BUFFER0));
  if (drawn == GL_NONE) return {};
  const Result<Format> format = format_of_host(gl_, state, drawn, linear);
  if (!format) return format.error();
  // It only grows, so that a frame of several views does not make it anew for each.
  const auto side = [this](GLsizei now, GLint needed) {
    return std::min(std::max({now, needed, 1}), gl_.max_texture_size);
  };
  Status begun = begin(state, side(width(), view.x + view.width),
                       side(height(), view.y + view.height), *format);
  if (!begun) return begun;
  const GLint right = part.x + part.width, top = part.y + part.height;
  const auto read = static_cast<GLenum>(gl_.integer(GL_READ_BUFFER));
  gl_.ReadBuffer(drawn);
  gl_.BlitFramebuffer(part.x, part.y, right, top, part.x, part.y, right, top, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
  gl_.ReadBuffer(read);
  return {};
}

}  // namespace virga::gl
