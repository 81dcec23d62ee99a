#include "gl/context.hpp"

#include "base/text.hpp"

namespace virga::gl {

Context::Context(Api api)
    : gl(std::move(api)),
      no_arrays_(gl, gl.GenVertexArrays, gl.DeleteVertexArrays),
      unfiltered_(gl, gl.GenSamplers, gl.DeleteSamplers) {
  gl.SamplerParameteri(unfiltered_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl.SamplerParameteri(unfiltered_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

std::shared_ptr<Shader> Context::shader(const std::string& vertex, const std::string& fragment,
                                        std::span<const char* const> captured) {
  std::string text = vertex + fragment;
  if (const auto known = shaders_.find(text); known != shaders_.end()) {
    if (std::shared_ptr<Shader> shader = known->second.lock()) return shader;
  }
  std::erase_if(shaders_, [](const auto& entry) { return entry.second.expired(); });
  auto shader = std::make_shared<Shader>(gl, vertex, fragment, captured);
  shaders_.emplace(std::move(text), shader);
  ++stats.programs;
  return shader;
}

Result<std::shared_ptr<ImageTexture>> Context::image(
    const std::shared_ptr<const effect::Texture>& source, const ImageOptions& options) {
  std::erase_if(images_, [](const KnownImage& known) { return known.texture.expired(); });
  for (const KnownImage& known : images_) {
    if (known.options == options && known.source.lock() == source) return known.texture.lock();
  }
  const Image& image = source->image();
  if (std::max(image.width, image.height) > gl.max_texture_size) {
    return Error{join("a 'texture' is ", image.width, "x", image.height,
                      " pixels, past this device's limit of ", gl.max_texture_size)};
  }
  auto texture = std::make_shared<ImageTexture>(gl, *state, image, options);
  images_.push_back({source, options, texture});
  return texture;
}

void Context::bind(const Shader& shader, std::string_view sampler, GLuint texture) {
  const Shader::Input* input = shader.find(sampler);
  if (input != nullptr && input->unit >= 0) state->bind_texture(input->unit, texture);
}

void Context::bind_depth(const Shader& shader) {
  // With the host's own filters or comparison, it might read as 0.
  const Shader::Input* input = shader.find("virga_depth");
  if (input != nullptr) state->bind_texture(input->unit, def.depth, unfiltered_);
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
