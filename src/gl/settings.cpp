#include "gl/settings.hpp"

#include <algorithm>
#include <cstdint>

namespace virga::gl {
namespace {

// What the header of ES 3.0 has no name for.
constexpr GLenum kPolygonMode = 0x0B40, kFill = 0x1B02, kPolygonSmooth = 0x0B41;
constexpr GLenum kLogicOp = 0x0BF2, kAlphaToOne = 0x809F, kSampleMask = 0x8E51;
constexpr GLenum kPrimitiveRestart = 0x8F9D, kClipDistance = 0x3000, kSwapBytes = 0x0CF0;
constexpr GLenum kProvokingVertex = 0x8E4F, kLastVertex = 0x8E4E;
constexpr GLenum kAlphaTest = 0x0BC0, kPolygonStipple = 0x0B42, kMapColor = 0x0D10;
constexpr GLenum kClampFragment = 0x891B, kFixedOnly = 0x891D;
constexpr GLenum kWebFlipY = 0x9240, kWebPremultiply = 0x9241;
/// The scale of red and its bias, and so on for green, blue and alpha.
constexpr std::array<GLenum, 8> kTransfers{0x0D14, 0x0D15, 0x0D18, 0x0D19,
                                           0x0D1A, 0x0D1B, 0x0D1C, 0x0D1D};

enum class Found : std::uint8_t { Everywhere, Desktop, SinceEs31, Compatibility, Web };

bool is_in(Found found, const Api& gl) {
  const std::array in{true, !gl.es, gl.at_least(33, 31), gl.compatibility, gl.web};
  return in[static_cast<std::size_t>(found)];
}

void turn(const Api& gl, GLenum name, GLuint on) { (on != 0 ? gl.Enable : gl.Disable)(name); }

void set_unpacking(const Api& gl, GLenum name, GLuint value) {
  gl.PixelStorei(name, static_cast<GLint>(value));
}

template <auto function, auto... first>
void set_by(const Api& gl, GLenum /*name*/, GLuint value) {
  (gl.*function)(first..., value);
}

/// One that the host has deleted lasts only while it is in use.
void set_program(const Api& gl, GLenum /*name*/, GLuint program) {
  gl.UseProgram(program != 0 && gl.IsProgram(program) != GL_FALSE ? program : 0);
}

struct Setting {
  GLenum name = 0;
  Found found = Found::Everywhere;
  void (*set)(const Api&, GLenum name, GLuint value) = turn;
  GLuint ours = 0;
};

using enum Found;

constexpr Setting kSettings[] = {
    {GL_CURRENT_PROGRAM, Everywhere, set_program},
    {GL_VERTEX_ARRAY_BINDING, Everywhere, set_by<&Api::BindVertexArray>},
    {GL_ARRAY_BUFFER_BINDING, Everywhere, set_by<&Api::BindBuffer, GL_ARRAY_BUFFER>},
    {GL_PIXEL_UNPACK_BUFFER_BINDING, Everywhere, set_by<&Api::BindBuffer, GL_PIXEL_UNPACK_BUFFER>},
    {GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, Everywhere,
     set_by<&Api::BindBuffer, GL_TRANSFORM_FEEDBACK_BUFFER>},
    {GL_ACTIVE_TEXTURE, Everywhere, set_by<&Api::ActiveTexture>, GL_TEXTURE0},

    {GL_UNPACK_ALIGNMENT, Everywhere, set_unpacking, 4},
    {GL_UNPACK_ROW_LENGTH, Everywhere, set_unpacking},
    {GL_UNPACK_SKIP_ROWS, Everywhere, set_unpacking},
    {GL_UNPACK_SKIP_PIXELS, Everywhere, set_unpacking},
    {kSwapBytes, Desktop, set_unpacking},
    {kWebFlipY, Web, set_unpacking},
    {kWebPremultiply, Web, set_unpacking},
    {kMapColor, Compatibility,
     [](const Api& gl, GLenum name, GLuint on) { gl.PixelTransferf(name, on != 0 ? 1 : 0); }},

    {kPrimitiveRestart, Desktop},
    {kProvokingVertex, Desktop, set_by<&Api::ProvokingVertex>, kLastVertex},
    {kClipDistance, Desktop},
    {kClipDistance + 1, Desktop},
    {kClipDistance + 2, Desktop},
    {kClipDistance + 3, Desktop},
    {kClipDistance + 4, Desktop},
    {kClipDistance + 5, Desktop},
    {kClipDistance + 6, Desktop},
    {kClipDistance + 7, Desktop},

    {GL_RASTERIZER_DISCARD},
    {GL_CULL_FACE},
    {GL_CULL_FACE_MODE, Everywhere, set_by<&Api::CullFace>, GL_BACK},
    {GL_FRONT_FACE, Everywhere, set_by<&Api::FrontFace>, GL_CCW},
    {GL_POLYGON_OFFSET_FILL},
    {kPolygonSmooth, Desktop},
    {kPolygonStipple, Compatibility},

    {kClampFragment, Compatibility, set_by<&Api::ClampColor, kClampFragment>, kFixedOnly},
    {GL_SAMPLE_ALPHA_TO_COVERAGE},
    {GL_SAMPLE_COVERAGE},
    {kAlphaToOne, Desktop},
    {kSampleMask, SinceEs31},
    {kAlphaTest, Compatibility},
    {kLogicOp, Desktop},
    {GL_DEPTH_WRITEMASK, Everywhere,
     [](const Api& gl, GLenum /*name*/, GLuint on) { gl.DepthMask(on != 0); }},
    {GL_STENCIL_WRITEMASK, Everywhere, set_by<&Api::StencilMaskSeparate, GL_FRONT>},
    {GL_STENCIL_BACK_WRITEMASK, Everywhere, set_by<&Api::StencilMaskSeparate, GL_BACK>},
};

}  // namespace

HostSettings::HostSettings(const Api& gl, bool restore) : gl_(gl), restore_(restore) {
  if (restore) save();
  for (const Setting& setting : kSettings) {
    if (is_in(setting.found, gl)) setting.set(gl, setting.name, setting.ours);
  }
  for (std::size_t i = 0; gl.compatibility && i < kTransfers.size(); ++i) {
    gl.PixelTransferf(kTransfers[i], i % 2 == 0 ? 1 : 0);
  }
  if (!gl.es) gl.PolygonMode(GL_FRONT_AND_BACK, kFill);
  gl.BlendEquation(GL_FUNC_ADD);
}

HostSettings::~HostSettings() {
  if (!restore_) return;
  restore_feedback();
  for (std::size_t i = 0; i < std::size(kSettings); ++i) {
    const Setting& setting = kSettings[i];
    if (is_in(setting.found, gl_)) setting.set(gl_, setting.name, static_cast<GLuint>(values_[i]));
  }
  for (std::size_t i = 0; gl_.compatibility && i < kTransfers.size(); ++i) {
    gl_.PixelTransferf(kTransfers[i], transfers_[i]);
  }
  const auto [front, back] = polygon_modes_;
  if (!gl_.es) gl_.PolygonMode(GL_FRONT_AND_BACK, static_cast<GLenum>(front));
  if (gl_.compatibility && back != front) gl_.PolygonMode(GL_BACK, static_cast<GLenum>(back));
  restore_blending();
  if (feedback_.resume) gl_.ResumeTransformFeedback();
}

void HostSettings::save() {
  static_assert(std::size(kSettings) <= std::tuple_size_v<decltype(values_)>);
  for (std::size_t i = 0; i < std::size(kSettings); ++i) {
    const Setting& setting = kSettings[i];
    if (!is_in(setting.found, gl_)) continue;
    values_[i] = setting.set == turn ? gl_.IsEnabled(setting.name) : gl_.integer(setting.name);
  }
  for (std::size_t i = 0; gl_.compatibility && i < kTransfers.size(); ++i) {
    gl_.GetFloatv(kTransfers[i], &transfers_[i]);
  }
  if (!gl_.es) gl_.GetIntegerv(kPolygonMode, polygon_modes_.data());
  for (GLuint i = 0; i < blended_buffers(); ++i) blendings_[i] = blending_of(i);
  save_feedback();
}

void HostSettings::save_feedback() {
  if (gl_.BindTransformFeedback != nullptr && gl_.integer(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0) {
    feedback_.resume = gl_.integer(GL_TRANSFORM_FEEDBACK_PAUSED) == 0;
    if (feedback_.resume) gl_.PauseTransformFeedback();
    feedback_.hosts = static_cast<GLuint>(gl_.integer(GL_TRANSFORM_FEEDBACK_BINDING));
    gl_.GenTransformFeedbacks(1, &feedback_.stand_in);
    return gl_.BindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback_.stand_in);
  }
  GLint buffer = 0;
  gl_.GetIntegeri_v(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, 0, &buffer);
  if (buffer == 0) return;
  feedback_.buffer = static_cast<GLuint>(buffer);
  gl_.GetInteger64i_v(GL_TRANSFORM_FEEDBACK_BUFFER_START, 0, &feedback_.start);
  gl_.GetInteger64i_v(GL_TRANSFORM_FEEDBACK_BUFFER_SIZE, 0, &feedback_.size);
}

void HostSettings::restore_feedback() const {
  if (feedback_.stand_in != 0) {
    gl_.BindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback_.hosts);
    gl_.DeleteTransformFeedbacks(1, &feedback_.stand_in);
  } else if (feedback_.size > 0) {
    gl_.BindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, feedback_.buffer,
                        static_cast<GLintptr>(feedback_.start),
                        static_cast<GLsizeiptr>(feedback_.size));
  } else {
    gl_.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, feedback_.buffer);
  }
}

GLuint HostSettings::blended_buffers() const {
  return gl_.Enablei != nullptr ? std::clamp(gl_.max_draw_buffers, 1, kMostBuffers) : 1;
}

HostSettings::Blending HostSettings::blending_of(GLuint buffer) const {
  const auto get = [&](GLenum name) {
    GLint value = 0;
    if (gl_.BlendFuncSeparatei == nullptr) return static_cast<GLenum>(gl_.integer(name));
    gl_.GetIntegeri_v(name, buffer, &value);
    return static_cast<GLenum>(value);
  };
  Blending blending{
      (buffer == 0 ? gl_.IsEnabled(GL_BLEND) : gl_.IsEnabledi(GL_BLEND, buffer)) != GL_FALSE,
      {get(GL_BLEND_SRC_RGB), get(GL_BLEND_DST_RGB), get(GL_BLEND_SRC_ALPHA),
       get(GL_BLEND_DST_ALPHA)},
      {get(GL_BLEND_EQUATION_RGB), get(GL_BLEND_EQUATION_ALPHA)}};
  if (gl_.ColorMaski != nullptr)
    gl_.GetIntegeri_v(GL_COLOR_WRITEMASK, buffer, blending.mask.data());
  return blending;
}

/// A call with no index sets every buffer, so those that differ from the first follow it.
void HostSettings::restore_blending() const {
  const Blending& first = blendings_[0];
  turn(gl_, GL_BLEND, first.enabled ? 1 : 0);
  gl_.BlendFuncSeparate(first.factors[0], first.factors[1], first.factors[2], first.factors[3]);
  // The advanced equations have no separate form.
  gl_.BlendEquation(first.equations[0]);
  if (first.equations[1] != first.equations[0]) {
    gl_.BlendEquationSeparate(first.equations[0], first.equations[1]);
  }
  for (GLuint i = 1; i < blended_buffers(); ++i) {
    if (blendings_[i] == first) continue;
    const auto& [enabled, factors, equations, mask] = blendings_[i];
    (enabled ? gl_.Enablei : gl_.Disablei)(GL_BLEND, i);
    gl_.ColorMaski(i, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    if (gl_.BlendFuncSeparatei == nullptr) continue;
    gl_.BlendFuncSeparatei(i, factors[0], factors[1], factors[2], factors[3]);
    if (equations != first.equations) gl_.BlendEquationSeparatei(i, equations[0], equations[1]);
  }
}

}  // namespace virga::gl
