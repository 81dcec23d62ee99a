#include "gl/state.hpp"

#include <algorithm>
#include <utility>

namespace virga::gl {
namespace {

constexpr std::array<GLenum, 4> kUnpack{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                        GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS};
constexpr std::array<GLenum, 4> kFactors{GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                         GL_BLEND_DST_ALPHA};

GLuint name(GLint value) { return static_cast<GLuint>(value); }

}  // namespace

BorrowedState::BorrowedState(const Api& gl, bool restore) : gl_(gl), restore_(restore) {
  if (restore_) save();
  apply({});
}

BorrowedState::~BorrowedState() {
  draw_to_host();
  if (!restore_) return;
  for (GLuint unit = 0; unit < units_.size(); ++unit) {
    if (!units_[unit]) continue;
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.BindTexture(GL_TEXTURE_2D, name(units_[unit]->texture));
    gl_.BindSampler(unit, name(units_[unit]->sampler));
  }
  apply(saved_);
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

void BorrowedState::save() {
  const auto get = [this](GLenum name) { return gl_.integer(name); };
  saved_.program = get(GL_CURRENT_PROGRAM);
  saved_.vertex_array = get(GL_VERTEX_ARRAY_BINDING);
  saved_.array_buffer = get(GL_ARRAY_BUFFER_BINDING);
  saved_.unpack_buffer = get(GL_PIXEL_UNPACK_BUFFER_BINDING);
  saved_.active_texture = get(GL_ACTIVE_TEXTURE);
  std::ranges::transform(kUnpack, saved_.unpack.begin(), get);
  std::ranges::transform(kFactors, saved_.factors.begin(), get);
  saved_.equations = {get(GL_BLEND_EQUATION_RGB), get(GL_BLEND_EQUATION_ALPHA)};
  saved_.blend = gl_.IsEnabled(GL_BLEND) != 0;
  saved_.cull = gl_.IsEnabled(GL_CULL_FACE) != 0;
  saved_.depth_write = get(GL_DEPTH_WRITEMASK) != 0;
}

void BorrowedState::apply(const Values& values) const {
  gl_.UseProgram(name(values.program));
  gl_.BindVertexArray(name(values.vertex_array));
  gl_.BindBuffer(GL_ARRAY_BUFFER, name(values.array_buffer));
  gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, name(values.unpack_buffer));
  gl_.ActiveTexture(name(values.active_texture));
  for (std::size_t i = 0; i < kUnpack.size(); ++i) gl_.PixelStorei(kUnpack[i], values.unpack[i]);
  const auto& factors = values.factors;
  gl_.BlendFuncSeparate(name(factors[0]), name(factors[1]), name(factors[2]), name(factors[3]));
  gl_.BlendEquationSeparate(name(values.equations[0]), name(values.equations[1]));
  (values.blend ? gl_.Enable : gl_.Disable)(GL_BLEND);
  (values.cull ? gl_.Enable : gl_.Disable)(GL_CULL_FACE);
  gl_.DepthMask(values.depth_write ? GL_TRUE : GL_FALSE);
}

}  // namespace virga::gl
