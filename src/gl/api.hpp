// The GL functions that Virga calls, all of which ES 3.0 and GL 3.3 share. Only the header's types
// and constants are used; nothing links to a GL library.
#pragma once

#include <GLES3/gl3.h>

#include <string>

#include "virga/gl.hpp"

// clang-format off
#define VIRGA_GL_FUNCTIONS(X) \
  X(ACTIVETEXTURE, ActiveTexture) \
  X(ATTACHSHADER, AttachShader) \
  X(BEGINTRANSFORMFEEDBACK, BeginTransformFeedback) \
  X(BINDBUFFER, BindBuffer) \
  X(BINDBUFFERBASE, BindBufferBase) \
  X(BINDFRAMEBUFFER, BindFramebuffer) \
  X(BINDSAMPLER, BindSampler) \
  X(BINDTEXTURE, BindTexture) \
  X(BINDVERTEXARRAY, BindVertexArray) \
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
  X(DRAWELEMENTSINSTANCED, DrawElementsInstanced) \
  X(ENABLE, Enable) \
  X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) \
  X(ENDTRANSFORMFEEDBACK, EndTransformFeedback) \
  X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D) \
  X(GENBUFFERS, GenBuffers) \
  X(GENFRAMEBUFFERS, GenFramebuffers) \
  X(GENSAMPLERS, GenSamplers) \
  X(GENTEXTURES, GenTextures) \
  X(GENVERTEXARRAYS, GenVertexArrays) \
  X(GENERATEMIPMAP, GenerateMipmap) \
  X(GETACTIVEUNIFORM, GetActiveUniform) \
  X(GETFRAMEBUFFERATTACHMENTPARAMETERIV, GetFramebufferAttachmentParameteriv) \
  X(GETINTEGERV, GetIntegerv) \
  X(GETPROGRAMINFOLOG, GetProgramInfoLog) \
  X(GETPROGRAMIV, GetProgramiv) \
  X(GETSHADERINFOLOG, GetShaderInfoLog) \
  X(GETSHADERIV, GetShaderiv) \
  X(GETSTRING, GetString) \
  X(GETUNIFORMLOCATION, GetUniformLocation) \
  X(ISENABLED, IsEnabled) \
  X(LINKPROGRAM, LinkProgram) \
  X(MAPBUFFERRANGE, MapBufferRange) \
  X(PIXELSTOREI, PixelStorei) \
  X(READBUFFER, ReadBuffer) \
  X(SAMPLERPARAMETERI, SamplerParameteri) \
  X(SHADERSOURCE, ShaderSource) \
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

  bool es = false;
  std::string device;
  GLint max_texture_size = 0;
  /// Set when the context is gone, after which its objects must not be deleted.
  bool lost = false;

  /// Fails unless a context of a sufficient version is current.
  static Result<Api> load(const Loader& loader);

  [[nodiscard]] GLint integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
  }
};

}  // namespace virga::gl
