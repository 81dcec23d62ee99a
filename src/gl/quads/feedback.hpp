// A layer's generated shaders, run over its candidates for their outputs alone.
#pragma once

#include "gl/context.hpp"
#include "gl/quads/quad_recipes.hpp"
#include "particles/table.hpp"

namespace virga::gl {

/// The CPU evaluates this many particles in about the time that a pass costs a driver.
inline constexpr double kFewestForAGpu = 20000;

/// Why the CPU beats a pass on this device, however many particles there are. Empty if it does not.
inline std::string why_no_feedback(const Api& gl) {
  for (const char* name :
       {"llvmpipe", "softpipe", "SwiftShader", "Basic Render", "Software Renderer"}) {
    if (gl.device.find(name) != std::string::npos) return "a software driver is slower";
  }
  return {};
}

/// What such a shader reads.
struct ParticleInputs {
  const particles::Table& table;
  GLuint table_texture;
  GLuint state_texture = 0;

  /// To the program in use.
  void give(Context& context, const Shader& shader, const ParticleFunction& function) const {
    shader.set("virga_constants", function.constants);
    const auto runs = static_cast<std::uint32_t>(table.runs.size());
    shader.set_words("virga_runs", std::array{table.first_run, runs, 0u, 0u});
    context.bind(shader, "virga_table", table_texture);
    context.bind(shader, "virga_state", state_texture);
  }
};

/// Runs the program in use for `count` candidates from `first`, into a buffer that has room.
inline void feed_back(const Context& context, GLuint buffer, std::size_t first, std::size_t count) {
  const Api& gl = context.gl;
  const auto hosts = static_cast<GLuint>(gl.integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING));
  context.bind_no_arrays();
  gl.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  gl.Enable(GL_RASTERIZER_DISCARD);
  gl.BeginTransformFeedback(GL_POINTS);
  gl.DrawArrays(GL_POINTS, static_cast<GLint>(first), static_cast<GLsizei>(count));
  gl.EndTransformFeedback();
  gl.Disable(GL_RASTERIZER_DISCARD);
  gl.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, hosts);
}

/// Gives a buffer new storage, and leaves it bound as the array buffer.
inline void reserve(const Api& gl, GLuint buffer, std::size_t bytes, GLenum usage) {
  gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
  gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, usage);
}

}  // namespace virga::gl
