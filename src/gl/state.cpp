#include "gl/state.hpp"

#include <algorithm>

namespace virga::gl {
namespace {

constexpr std::array<GLenum, 4> kUnpack{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                        GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS};
constexpr std::array<GLenum, 4> kFactors{GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                         GL_BLEND_DST_ALPHA};

}  // namespace

BorrowedState::BorrowedState(const Api& gl, bool restore) : gl_(gl), restore_(restore) {
  if (restore_) save();
  apply({});
}

BorrowedState::~BorrowedState() {
  if (restore_) apply(saved_);
}

void BorrowedState::save() {
  const auto get = [this](GLenum name) { return gl_.integer(name); };
  saved_.program = get(GL_CURRENT_PROGRAM);
  saved_.vertex_array = get(GL_VERTEX_ARRAY_BINDING);
  saved_.array_buffer = get(GL_ARRAY_BUFFER_BINDING);
  saved_.unpack_buffer = get(GL_PIXEL_UNPACK_BUFFER_BINDING);
  saved_.active_texture = get(GL_ACTIVE_TEXTURE);
  for (GLuint unit = 0; unit < saved_.textures.size(); ++unit) {
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    saved_.textures[unit] = get(GL_TEXTURE_BINDING_2D);
    saved_.samplers[unit] = get(GL_SAMPLER_BINDING);
  }
  std::ranges::transform(kUnpack, saved_.unpack.begin(), get);
  std::ranges::transform(kFactors, saved_.factors.begin(), get);
  saved_.equations = {get(GL_BLEND_EQUATION_RGB), get(GL_BLEND_EQUATION_ALPHA)};
  saved_.blend = gl_.IsEnabled(GL_BLEND) != 0;
  saved_.cull = gl_.IsEnabled(GL_CULL_FACE) != 0;
  saved_.depth_write = get(GL_DEPTH_WRITEMASK) != 0;
}

void BorrowedState::apply(const Values& values) const {
  const auto name = [](GLint value) { return static_cast<GLuint>(value); };
  gl_.UseProgram(name(values.program));
  gl_.BindVertexArray(name(values.vertex_array));
  gl_.BindBuffer(GL_ARRAY_BUFFER, name(values.array_buffer));
  gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, name(values.unpack_buffer));
  for (GLuint unit = 0; unit < values.textures.size(); ++unit) {
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.BindTexture(GL_TEXTURE_2D, name(values.textures[unit]));
    gl_.BindSampler(unit, name(values.samplers[unit]));
  }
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
