#include "gl/context.hpp"

namespace virga::gl {

Context::Context(Api api, ProgramCache cache)
    : gl(std::move(api)),
      programs(gl, std::move(cache)),
      no_arrays_(gl, gl.GenVertexArrays, gl.DeleteVertexArrays),
      unfiltered_(gl, gl.GenSamplers, gl.DeleteSamplers) {
  gl.SamplerParameteri(unfiltered_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl.SamplerParameteri(unfiltered_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

std::shared_ptr<Shader> Context::shader(const std::string& vertex, const std::string& fragment,
                                        std::span<const char* const> captured) {
  std::shared_ptr<Shader> shader =
      programs.get({vertex, fragment, {captured.begin(), captured.end()}});
  stats.programs = programs.made();
  if (issuing != nullptr) return issuing->emplace_back(shader);
  if (shader->finish()) ++stats.cached_programs;
  return shader;
}

void Context::warn(const Error& warning) const {
  if (issuing == nullptr && world->log) world->log(warning);
}

void Context::bind(const Shader& shader, std::string_view sampler, GLuint texture) {
  const Shader::Input* input = shader.find(sampler);
  if (input != nullptr && input->unit >= 0) state->bind_texture(input->unit, texture);
}

void Context::bind_hosts(const Shader& shader, std::string_view sampler, GLuint texture) {
  const Shader::Input* input = shader.find(sampler);
  if (input != nullptr) state->bind_texture(input->unit, texture, unfiltered_);
}

void Context::set_blend(const Blend& blend) const {
  // In the order of `BlendFactor`.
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
  // The target's alpha is coverage, and light that is only added covers nothing.
  const bool covers = blend.destination != BlendFactor::One;
  gl.Enable(GL_BLEND);
  gl.BlendFuncSeparate(kFactors[static_cast<int>(blend.source)],
                       kFactors[static_cast<int>(blend.destination)], covers ? GL_ONE : GL_ZERO,
                       covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

}  // namespace virga::gl
