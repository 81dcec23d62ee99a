// The GL functions that Virga calls, all of which ES 3.0 and GL 3.3 share. Only the header's types
// and constants are used; nothing links to a GL library.
#pragma once

#define GL_GLES_PROTOTYPES 0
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
  X(BINDSAMPLER, BindSampler) \
  X(BINDTEXTURE, BindTexture) \
  X(BINDVERTEXARRAY, BindVertexArray) \
  X(BLENDEQUATIONSEPARATE, BlendEquationSeparate) \
  X(BLENDFUNCSEPARATE, BlendFuncSeparate) \
  X(BUFFERDATA, BufferData) \
  X(BUFFERSUBDATA, BufferSubData) \
  X(COMPILESHADER, CompileShader) \
  X(CREATEPROGRAM, CreateProgram) \
  X(CREATESHADER, CreateShader) \
  X(DELETEBUFFERS, DeleteBuffers) \
  X(DELETEPROGRAM, DeleteProgram) \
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
  X(GENBUFFERS, GenBuffers) \
  X(GENERATEMIPMAP, GenerateMipmap) \
  X(GENTEXTURES, GenTextures) \
  X(GENVERTEXARRAYS, GenVertexArrays) \
  X(GETINTEGERV, GetIntegerv) \
  X(GETPROGRAMINFOLOG, GetProgramInfoLog) \
  X(GETPROGRAMIV, GetProgramiv) \
  X(GETSHADERINFOLOG, GetShaderInfoLog) \
  X(GETSTRING, GetString) \
  X(GETUNIFORMLOCATION, GetUniformLocation) \
  X(ISENABLED, IsEnabled) \
  X(LINKPROGRAM, LinkProgram) \
  X(MAPBUFFERRANGE, MapBufferRange) \
  X(PIXELSTOREI, PixelStorei) \
  X(SHADERSOURCE, ShaderSource) \
  X(TEXIMAGE2D, TexImage2D) \
  X(TEXPARAMETERI, TexParameteri) \
  X(TEXSUBIMAGE2D, TexSubImage2D) \
  X(TRANSFORMFEEDBACKVARYINGS, TransformFeedbackVaryings) \
  X(UNIFORM1I, Uniform1i) \
  X(UNIFORM2F, Uniform2f) \
  X(UNIFORM2UI, Uniform2ui) \
  X(UNIFORM3F, Uniform3f) \
  X(UNIFORM4F, Uniform4f) \
  X(UNIFORM4FV, Uniform4fv) \
  X(UNIFORM4I, Uniform4i) \
  X(UNIFORMMATRIX4FV, UniformMatrix4fv) \
  X(UNMAPBUFFER, UnmapBuffer) \
  X(USEPROGRAM, UseProgram) \
  X(VERTEXATTRIBDIVISOR, VertexAttribDivisor) \
  X(VERTEXATTRIBIPOINTER, VertexAttribIPointer) \
  X(VERTEXATTRIBPOINTER, VertexAttribPointer)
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
