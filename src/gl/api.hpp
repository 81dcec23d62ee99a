// The GL functions that Virga calls, nearly all of which ES 3.0 and GL 3.3 share. Only the header's
// types and constants are used; nothing links to a GL library.
#pragma once

#include <GLES3/gl3.h>

#include <string>
#include <vector>

#include "virga/gl.hpp"

// clang-format off
#define VIRGA_GL_FUNCTIONS(X) \
  X(ACTIVETEXTURE, ActiveTexture) \
  X(ATTACHSHADER, AttachShader) \
  X(BEGINTRANSFORMFEEDBACK, BeginTransformFeedback) \
  X(BINDBUFFER, BindBuffer) \
  X(BINDBUFFERBASE, BindBufferBase) \
  X(BINDBUFFERRANGE, BindBufferRange) \
  X(BINDFRAMEBUFFER, BindFramebuffer) \
  X(BINDSAMPLER, BindSampler) \
  X(BINDTEXTURE, BindTexture) \
  X(BINDVERTEXARRAY, BindVertexArray) \
  X(BLENDEQUATION, BlendEquation) \
  X(BLENDEQUATIONSEPARATE, BlendEquationSeparate) \
  X(BLENDFUNCSEPARATE, BlendFuncSeparate) \
  X(BLITFRAMEBUFFER, BlitFramebuffer) \
  X(BUFFERDATA, BufferData) \
  X(BUFFERSUBDATA, BufferSubData) \
  X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus) \
  X(CLEARBUFFERFV, ClearBufferfv) \
  X(COLORMASK, ColorMask) \
  X(COMPILESHADER, CompileShader) \
  X(CREATEPROGRAM, CreateProgram) \
  X(CREATESHADER, CreateShader) \
  X(CULLFACE, CullFace) \
  X(DELETEBUFFERS, DeleteBuffers) \
  X(DELETEFRAMEBUFFERS, DeleteFramebuffers) \
  X(DELETEPROGRAM, DeleteProgram) \
  X(DELETESAMPLERS, DeleteSamplers) \
  X(DELETESHADER, DeleteShader) \
  X(DELETETEXTURES, DeleteTextures) \
  X(DELETEVERTEXARRAYS, DeleteVertexArrays) \
  X(DEPTHMASK, DepthMask) \
  X(DISABLE, Disable) \
  X(DRAWARRAYS, DrawArrays) \
  X(DRAWARRAYSINSTANCED, DrawArraysInstanced) \
  X(DRAWBUFFERS, DrawBuffers) \
  X(DRAWELEMENTSINSTANCED, DrawElementsInstanced) \
  X(ENABLE, Enable) \
  X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) \
  X(ENDTRANSFORMFEEDBACK, EndTransformFeedback) \
  X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D) \
  X(FRONTFACE, FrontFace) \
  X(GENBUFFERS, GenBuffers) \
  X(GENFRAMEBUFFERS, GenFramebuffers) \
  X(GENSAMPLERS, GenSamplers) \
  X(GENTEXTURES, GenTextures) \
  X(GENVERTEXARRAYS, GenVertexArrays) \
  X(GENERATEMIPMAP, GenerateMipmap) \
  X(GETACTIVEATTRIB, GetActiveAttrib) \
  X(GETACTIVEUNIFORM, GetActiveUniform) \
  X(GETATTRIBLOCATION, GetAttribLocation) \
  X(GETFLOATV, GetFloatv) \
  X(GETFRAMEBUFFERATTACHMENTPARAMETERIV, GetFramebufferAttachmentParameteriv) \
  X(GETINTEGER64I_V, GetInteger64i_v) \
  X(GETINTEGERI_V, GetIntegeri_v) \
  X(GETINTEGERV, GetIntegerv) \
  X(GETPROGRAMINFOLOG, GetProgramInfoLog) \
  X(GETPROGRAMIV, GetProgramiv) \
  X(GETSHADERINFOLOG, GetShaderInfoLog) \
  X(GETSHADERIV, GetShaderiv) \
  X(GETSTRING, GetString) \
  X(GETSTRINGI, GetStringi) \
  X(GETUNIFORMLOCATION, GetUniformLocation) \
  X(ISENABLED, IsEnabled) \
  X(ISPROGRAM, IsProgram) \
  X(ISTEXTURE, IsTexture) \
  X(LINKPROGRAM, LinkProgram) \
  X(MAPBUFFERRANGE, MapBufferRange) \
  X(PIXELSTOREI, PixelStorei) \
  X(READBUFFER, ReadBuffer) \
  X(SAMPLERPARAMETERI, SamplerParameteri) \
  X(SHADERSOURCE, ShaderSource) \
  X(STENCILMASKSEPARATE, StencilMaskSeparate) \
  X(TEXIMAGE2D, TexImage2D) \
  X(TEXPARAMETERI, TexParameteri) \
  X(TEXSUBIMAGE2D, TexSubImage2D) \
  X(TRANSFORMFEEDBACKVARYINGS, TransformFeedbackVaryings) \
  X(UNIFORM1FV, Uniform1fv) \
  X(UNIFORM1IV, Uniform1iv) \
  X(UNIFORM1UIV, Uniform1uiv) \
  X(UNIFORM2FV, Uniform2fv) \
  X(UNIFORM2IV, Uniform2iv) \
  X(UNIFORM2UIV, Uniform2uiv) \
  X(UNIFORM3FV, Uniform3fv) \
  X(UNIFORM3IV, Uniform3iv) \
  X(UNIFORM3UIV, Uniform3uiv) \
  X(UNIFORM4FV, Uniform4fv) \
  X(UNIFORM4IV, Uniform4iv) \
  X(UNIFORM4UIV, Uniform4uiv) \
  X(UNIFORMMATRIX2FV, UniformMatrix2fv) \
  X(UNIFORMMATRIX2X3FV, UniformMatrix2x3fv) \
  X(UNIFORMMATRIX2X4FV, UniformMatrix2x4fv) \
  X(UNIFORMMATRIX3FV, UniformMatrix3fv) \
  X(UNIFORMMATRIX3X2FV, UniformMatrix3x2fv) \
  X(UNIFORMMATRIX3X4FV, UniformMatrix3x4fv) \
  X(UNIFORMMATRIX4FV, UniformMatrix4fv) \
  X(UNIFORMMATRIX4X2FV, UniformMatrix4x2fv) \
  X(UNIFORMMATRIX4X3FV, UniformMatrix4x3fv) \
  X(UNMAPBUFFER, UnmapBuffer) \
  X(USEPROGRAM, UseProgram) \
  X(VERTEXATTRIBDIVISOR, VertexAttribDivisor) \
  X(VERTEXATTRIBIPOINTER, VertexAttribIPointer) \
  X(VERTEXATTRIBPOINTER, VertexAttribPointer) \
  X(VIEWPORT, Viewport)
// clang-format on

namespace virga::gl {

struct Api {
#define VIRGA_DECLARE(UPPER, Name) PFNGL##UPPER##PROC Name = nullptr;
  VIRGA_GL_FUNCTIONS(VIRGA_DECLARE)
#undef VIRGA_DECLARE

  // These are null in a context that lacks them. Most only put aside state that it then lacks too.
  template <class... Args>
  using Call = void(GL_APIENTRYP)(Args...);
  Call<GLenum, GLenum> PolygonMode = nullptr, ClampColor = nullptr;
  Call<GLenum> ProvokingVertex = nullptr;
  Call<GLenum, GLfloat> PixelTransferf = nullptr;
  Call<GLenum, GLuint> Enablei = nullptr, Disablei = nullptr;
  GLboolean(GL_APIENTRYP IsEnabledi)(GLenum, GLuint) = nullptr;
  Call<GLuint, GLboolean, GLboolean, GLboolean, GLboolean> ColorMaski = nullptr;
  Call<GLuint, GLenum, GLenum, GLenum, GLenum> BlendFuncSeparatei = nullptr;
  Call<GLuint, GLenum, GLenum> BlendEquationSeparatei = nullptr;
  PFNGLGENTRANSFORMFEEDBACKSPROC GenTransformFeedbacks = nullptr;
  PFNGLDELETETRANSFORMFEEDBACKSPROC DeleteTransformFeedbacks = nullptr;
  PFNGLBINDTRANSFORMFEEDBACKPROC BindTransformFeedback = nullptr;
  Call<> PauseTransformFeedback = nullptr, ResumeTransformFeedback = nullptr;
  PFNGLGETPROGRAMBINARYPROC GetProgramBinary = nullptr;
  PFNGLPROGRAMBINARYPROC ProgramBinary = nullptr;
  PFNGLPROGRAMPARAMETERIPROC ProgramParameteri = nullptr;

  bool es = false, web = false;
  bool compatibility = false;  ///< Whether it has the fixed-function state too.
  int version = 0;             ///< 33 for 3.3.
  /// Whether it can be asked if a program is linked yet, without waiting for that.
  bool tells_completion = false;
  std::vector<GLint> binary_formats;  ///< Empty if it has no program binaries.
  std::string device;
  std::string driver;  ///< With its vendor and version.
  GLint max_draw_buffers = 0;
  GLint max_texture_size = 0;
  /// Set when the context is gone, after which its objects must not be deleted.
  bool lost = false;

  /// Fails unless a context of a sufficient version is current.
  static Result<Api> load(const Loader& loader);

  [[nodiscard]] bool at_least(int desktop, int embedded) const {
    return version >= (es ? embedded : desktop);
  }
  [[nodiscard]] GLint integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
  }
};

}  // namespace virga::gl
