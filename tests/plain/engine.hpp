// A host's own renderer, at its simplest. It knows only what virga/plain.hpp says.
#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <map>
#include <stdexcept>
#include <string>

#include "virga/plain.hpp"

namespace virga::test {

inline GLuint link_program(const std::string& vertex, const std::string& fragment) {
  const GLuint program = glCreateProgram();
  std::array<char, 2000> log{};
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const GLuint shader = glCreateShader(stage);
    const char* text = (stage == GL_VERTEX_SHADER ? vertex : fragment).c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    if (log[0] == 0) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error(std::string("no program: ") + log.data());
  return program;
}

inline GLenum factor_of(BlendFactor factor) {
  constexpr GLenum kFactors[] = {GL_ZERO,
                                 GL_ONE,
                                 GL_SRC_COLOR,
                                 GL_ONE_MINUS_SRC_COLOR,
                                 GL_SRC_ALPHA,
                                 GL_ONE_MINUS_SRC_ALPHA,
                                 GL_DST_ALPHA,
                                 GL_ONE_MINUS_DST_ALPHA,
                                 GL_DST_COLOR,
                                 GL_ONE_MINUS_DST_COLOR,
                                 GL_SRC_ALPHA_SATURATE};
  return kFactors[static_cast<int>(factor)];
}

/// Its objects go with the context.
class Engine {
 public:
  Engine()
      : program_(link_program(R"(#version 300 es
          uniform mat4 view, projection;
          layout(location = 0) in vec4 position;
          layout(location = 1) in vec4 color;
          layout(location = 2) in vec2 uv;
          out vec4 tint;
          out vec2 at;
          void main() { gl_Position = projection * view * position; tint = color; at = uv; })",
                              R"(#version 300 es
          precision highp float;
          uniform sampler2D image;
          in vec4 tint;
          in vec2 at;
          out vec4 color;
          void main() { color = texture(image, at) * tint; })")) {}

  void bind(const plain::Texture& texture, bool linear) {
    if (texture.rgba == nullptr) {
      return glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(texture.handle));
    }
    const auto [found, is_new] = textures_.try_emplace(texture.id);
    auto& [name, revision] = found->second;
    if (is_new) glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    if (!is_new && revision == texture.revision) return;
    revision = texture.revision;
    ++uploads;
    glTexImage2D(GL_TEXTURE_2D, 0, linear ? GL_SRGB8_ALPHA8 : GL_RGBA8, texture.width,
                 texture.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texture.rgba);
    const auto set = [](GLenum key, GLint value) { glTexParameteri(GL_TEXTURE_2D, key, value); };
    set(GL_TEXTURE_MAX_LEVEL, texture.levels - 1);
    set(GL_TEXTURE_MIN_FILTER, texture.smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
    set(GL_TEXTURE_MAG_FILTER, texture.smooth ? GL_LINEAR : GL_NEAREST);
    set(GL_TEXTURE_WRAP_S, texture.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    set(GL_TEXTURE_WRAP_T, texture.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glGenerateMipmap(GL_TEXTURE_2D);
  }

  void draw(const plain::Frame& frame, const Camera& camera, bool linear = false) {
    for (const std::uint64_t id : frame.retired) textures_.erase(id);
    glUseProgram(program_);
    glUniformMatrix4fv(glGetUniformLocation(program_, "view"), 1, GL_FALSE, camera.view.data());
    glUniformMatrix4fv(glGetUniformLocation(program_, "projection"), 1, GL_FALSE,
                       camera.projection.data());
    glEnable(GL_BLEND);
    for (GLuint i = 0; i < 3; ++i) glEnableVertexAttribArray(i);
    for (const plain::Draw& draw : frame.draws) {
      bind(*draw.texture, linear);
      glBlendFuncSeparate(factor_of(draw.blend.source), factor_of(draw.blend.destination), GL_ZERO,
                          GL_ONE);
      const plain::Vertex& first = frame.vertices[draw.first_vertex];
      glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof first, &first.x);
      glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof first, &first.rgba);
      glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof first, &first.u);
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(draw.indices.size()), GL_UNSIGNED_INT,
                     draw.indices.data());
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(draw.short_indices.size()),
                     GL_UNSIGNED_SHORT, draw.short_indices.data());
    }
    for (GLuint i = 0; i < 3; ++i) glDisableVertexAttribArray(i);
  }

  [[nodiscard]] std::size_t textures() const { return textures_.size(); }
  int uploads = 0;

 private:
  GLuint program_;
  std::map<std::uint64_t, std::pair<GLuint, std::uint64_t>> textures_;
};

}  // namespace virga::test
