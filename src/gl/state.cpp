#include "gl/state.hpp"

#include <algorithm>
#include <utility>

namespace virga::gl {
namespace {

GLuint name(GLint value) { return static_cast<GLuint>(value); }

}  // namespace

BorrowedState::BorrowedState(const Api& gl, bool restore)
    : gl_(gl), restore_(restore), settings_(gl, restore) {
  // A buffer that a shader has no output for would be given undefined values.
  if (gl.integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0) return;
  for (GLsizei i = 0; i < std::min(gl.max_draw_buffers, HostSettings::kMostBuffers); ++i) {
    draw_buffers_[i] = name(gl.integer(GL_DRAW_BUFFER0 + name(i)));
    if (i > 0 && draw_buffers_[i] != GL_NONE) hosts_buffers_ = i + 1;
  }
  if (hosts_buffers_ > 0) gl.DrawBuffers(1, draw_buffers_.data());
}

BorrowedState::~BorrowedState() {
  draw_to_host();
  if (hosts_buffers_ > 0) gl_.DrawBuffers(hosts_buffers_, draw_buffers_.data());
  if (!restore_) return;
  for (GLuint unit = 0; unit < units_.size(); ++unit) {
    if (!units_[unit]) continue;
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.BindTexture(GL_TEXTURE_2D, name(units_[unit]->texture));
    gl_.BindSampler(unit, name(units_[unit]->sampler));
  }
}

void BorrowedState::bind_texture(GLint unit, GLuint texture, GLuint sampler) {
  gl_.ActiveTexture(GL_TEXTURE0 + name(unit));
  if (std::optional<Unit>& hosts = units_[name(unit)]; !hosts) {
    hosts = restore_ ? Unit{gl_.integer(GL_TEXTURE_BINDING_2D), gl_.integer(GL_SAMPLER_BINDING)}
                     : Unit{};
  }
  gl_.BindSampler(name(unit), sampler);
  gl_.BindTexture(GL_TEXTURE_2D, texture);
}

const Rect& BorrowedState::viewport() {
  if (!viewport_) {
    std::array<GLint, 4> sides{};
    gl_.GetIntegerv(GL_VIEWPORT, sides.data());
    viewport_ = {sides[0], sides[1], sides[2], sides[3]};
  }
  return *viewport_;
}

const BorrowedState::Target& BorrowedState::target() {
  if (!target_) {
    viewport();
    target_ = {.framebuffer = gl_.integer(GL_DRAW_FRAMEBUFFER_BINDING),
               .read_framebuffer = gl_.integer(GL_READ_FRAMEBUFFER_BINDING),
               .scissor = gl_.IsEnabled(GL_SCISSOR_TEST) != 0,
               .depth = gl_.IsEnabled(GL_DEPTH_TEST) != 0,
               .stencil = gl_.IsEnabled(GL_STENCIL_TEST) != 0};
    gl_.GetIntegerv(GL_COLOR_WRITEMASK, target_->mask.data());
  }
  return *target_;
}

void BorrowedState::apply(const Target& target, const Rect& viewport) const {
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, name(target.framebuffer));
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, name(target.read_framebuffer));
  gl_.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
  const auto& mask = target.mask;
  gl_.ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
  (target.scissor ? gl_.Enable : gl_.Disable)(GL_SCISSOR_TEST);
  (target.depth ? gl_.Enable : gl_.Disable)(GL_DEPTH_TEST);
  (target.stencil ? gl_.Enable : gl_.Disable)(GL_STENCIL_TEST);
}

void BorrowedState::draw_to(GLuint framebuffer, const Rect& viewport) {
  apply({static_cast<GLint>(framebuffer), target().framebuffer, {1, 1, 1, 1}}, viewport);
  away_ = true;
}

void BorrowedState::draw_to_host(bool test_depth) {
  if (std::exchange(away_, false)) apply(*target_, *viewport_);
  if (test_depth || !target().depth) return;
  gl_.Disable(GL_DEPTH_TEST);
  away_ = true;
}

}  // namespace virga::gl
