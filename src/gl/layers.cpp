#include "gl/layers.hpp"

#include "base/text.hpp"

namespace virga::gl {

Result<Layer*> Layers::get(const particles::Program& program, bool linear) {
  if (const auto known = layers_.find(&program); known != layers_.end()) return &known->second;
  const effect::Texture& texture = *program.layer().texture;
  const Image& image = texture.image();
  if (std::max(image.width, image.height) > gl_.max_texture_size) {
    return Error{join("a 'texture' is ", image.width, "x", image.height,
                      " pixels, past this device's limit of ", gl_.max_texture_size)};
  }
  Layer& layer = layers_.try_emplace(&program, gl_).first->second;
  layer.owner = program.weak_from_this();

  const Look& look = program.layer().look;
  auto& shared =
      images_[{&texture, look.blend.premultiplied, look.smooth, look.columns, look.rows}];
  layer.image = shared.lock();
  if (!layer.image) shared = layer.image = std::make_shared<ImageTexture>(gl_, image, look);

  layer.why_cpu = program.why_cpu();
  if (layer.why_cpu.empty() && backend_ == Backend::Cpu) layer.why_cpu = "the CPU was asked for";
  if (layer.why_cpu.empty()) {
    layer.particle = ParticleFunction::of(program);
    layer.shader = shader(drawing_shader(layer.particle, linear), fragment_shader(linear));
    layer.why_cpu = layer.shader->failure();
  }
  return &layer;
}

LiquidArrays& Layers::arrays(const LiquidBatch& liquid) {
  return liquids_.try_emplace(liquid.identity, gl_).first->second;
}

Result<const Shader*> Layers::liquid_discs(bool linear) {
  std::shared_ptr<Shader>& discs = liquid_discs_[linear ? 1 : 0];
  if (!discs) discs = shader(liquid_discs_shader(linear), disc_fragment_shader());
  if (!discs->failure().empty()) return Error{discs->failure()};
  return discs.get();
}

void Layers::sweep() {
  std::erase_if(liquids_, [](const auto& entry) { return entry.first.expired(); });
  if (std::erase_if(layers_, [](const auto& entry) { return entry.second.owner.expired(); }) == 0) {
    return;
  }
  const auto unused = [](const auto& entry) { return entry.second.expired(); };
  std::erase_if(shaders_, unused);
  std::erase_if(images_, unused);
}

std::shared_ptr<Shader> Layers::shader(const std::string& vertex, const std::string& fragment,
                                       std::span<const char* const> captured) {
  std::weak_ptr<Shader>& shared = shaders_[vertex + fragment];
  std::shared_ptr<Shader> shader = shared.lock();
  if (!shader) {
    shared = shader = std::make_shared<Shader>(gl_, vertex, fragment, captured);
    ++linked_;
  }
  return shader;
}

}  // namespace virga::gl
