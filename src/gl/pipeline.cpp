#include "gl/pipeline.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"

namespace virga::gl {

Status Pipeline::update(const looks::Styling& styling, const looks::Use& use,
                        const std::function<Recipe()>& recipe, const ImageOptions& image) {
  if (!tried_ || tried_->first != use.material || tried_->second != context_.linear) {
    tried_.emplace(use.material, context_.linear);
    status_ = build(styling, use, recipe(), image);
    if (context_.issuing != nullptr) return status_;
    std::shared_ptr<const effect::Material>& good = context_.good_materials.of(use.lineage);
    if (status_) good = use.material;
    if (!works() && good && good != use.material) {
      looks::Use earlier = use;
      earlier.material = good;
      build(styling, earlier, recipe(), image);
    }
    return status_;
  }
  return works() ? Status() : status_;
}

Status Pipeline::build(const looks::Styling& styling, const looks::Use& use, const Recipe& recipe,
                       const ImageOptions& image) {
  const Assembly assembly = Assembly::of(recipe, use, context_.linear);
  if (assembly.fault) return *assembly.fault;
  const std::shared_ptr<Shader> shader = context_.shader(assembly.texts[0], assembly.texts[1]);
  if (context_.issuing != nullptr) {
    shader_ = shader;
    return Error{"the program is not linked yet"};
  }
  if (shader->failure()) return assembly.explain(*shader->failure(), use);

  NamedImages images;
  Status status;
  const auto add = [&](const effect::Sampler& sampler, ImageOptions options) {
    if (!status || shader->find(sampler.name) == nullptr) return;
    options.wrap = sampler.wrap;
    options.smooth = sampler.smooth;
    const auto texture = context_.image(sampler.texture, options);
    if (texture) images.emplace_back(sampler.name, *texture);
    if (!texture) status = texture.error();
  };
  add({"u_texture", styling.texture, image.wrap, image.smooth}, image);
  for (const effect::Sampler& sampler : styling.textures) {
    add(sampler, {.columns = image.columns, .rows = image.rows});
  }
  if (use.material) {
    for (const effect::Sampler& sampler : use.material->textures) add(sampler, {});
    for (const auto& [name, error] : assembly.samplers) {
      const bool given = std::ranges::count(images, name, &NamedImages::value_type::first) > 0;
      if (status && !given && shader->find(name) != nullptr) status = error;
    }
  }
  if (!status) return status;
  if (std::ranges::count(shader->inputs(), BorrowedState::kUnits, &Shader::Input::unit) > 0) {
    return Error{join("a layer reads more than the limit of ", BorrowedState::kUnits, " textures")};
  }
  shader_ = shader;
  attributes_ = use.attributes;
  needs_ = assembly.attributes;
  images_ = std::move(images);
  if (context_.list == nullptr) warm_up(styling.look.blend);
  return {};
}

/// Many drivers finish compiling only at the first draw, when they know the target, the blend and
/// the kinds of texture. This is one of a triangle that no pixel sees.
void Pipeline::warm_up(const Blend& blend) {
  const Api& gl = context_.gl;
  BorrowedState& state = *context_.state;
  state.draw_to_host();
  if (gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return;
  if (shader_->find("virga_scene") != nullptr) {
    context_.backdrop.copy(state, {0, 0, 1, 1}, context_.linear);
    state.draw_to_host();
  }
  constexpr std::array<std::uint32_t, 12> kZeros{};
  Texture colors(gl);
  colors.allocate(state, 2, 2, {}, kZeros.data());
  data_.upload(state, kZeros);
  const Object layout(gl, gl.GenVertexArrays, gl.DeleteVertexArrays);
  const Object buffer(gl, gl.GenBuffers, gl.DeleteBuffers);
  gl.BindVertexArray(layout);
  gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
  gl.BufferData(GL_ARRAY_BUFFER, sizeof kZeros, kZeros.data(), GL_STATIC_DRAW);
  shader_->use();
  shader_->feed_attributes();
  for (const Shader::Input& input : shader_->inputs()) {
    shader_->set(input, {});
    context_.bind(*shader_, input.name, input.type == GL_SAMPLER_2D ? colors : data_);
  }
  bind_textures();
  context_.set_blend(blend);
  shader_->set("virga_idle", {1});
  gl.DrawArrays(GL_TRIANGLES, 0, 3);
  shader_->set("virga_idle", {0});
}

void Pipeline::bind_textures() const {
  for (const auto& [name, image] : images_) context_.bind(*shader_, name, *image);
  context_.bind(*shader_, fixed_.sampler, fixed_.texture);
  context_.bind(*shader_, "virga_scene", context_.backdrop);
  context_.bind_hosts(*shader_, "virga_depth", context_.def.depth);
  context_.bind(*shader_, "virga_data", data_);
}

Status Pipeline::upload_attributes(const DrawSetup& setup) {
  for (const auto& [name, error] : needs_) {
    if (std::ranges::count(setup.values.attributes, name, &Attribute::name) == 0) return error;
  }
  words_.clear();
  std::vector<std::uint32_t>& words = setup.data != nullptr ? *setup.data : words_;
  buffers_.assign(4 * attributes_.size(), 0);
  for (const auto& [name, buffer] : setup.values.attributes) {
    const auto slot = std::ranges::find(attributes_, name, &looks::Slot::name);
    if (slot == attributes_.end()) continue;
    const std::size_t first = words.size(), bytes = slot->size * sizeof(float);
    if (!data_.fits(buffer.count) || !data_.fits(first + buffer.count * slot->size + 4)) {
      return Error{join("the buffer for ", quote(name), " is too large for this device")};
    }
    words.resize(first + buffer.count * slot->size);
    const auto* element = static_cast<const char*>(buffer.data);
    const std::size_t stride = buffer.stride != 0 ? buffer.stride : bytes;
    for (std::size_t i = 0; i < buffer.count; ++i) {
      std::memcpy(&words[first + i * slot->size], element + i * stride, bytes);
    }
    auto source = buffers_.begin() + 4 * (slot - attributes_.begin());
    for (const std::size_t x : {first, buffer.count, slot->size}) {
      *source++ = static_cast<std::uint32_t>(x);
    }
  }
  words.resize((words.size() + 3) / 4 * 4);
  if (!data_.fits(words.size())) return Error{"a layer's attributes are too large for this device"};
  data_.upload(*context_.state, words);
  context_.stats.uploaded_bytes += std::span(words).size_bytes();
  return {};
}

void Pipeline::set_uniforms(const Batch& batch, const DrawSetup& setup) const {
  const DrawList& list = *context_.list;
  const Target* target = setup.target;
  const Rect view =
      target ? Rect{0, 0, target->width(), target->height()} : context_.state->viewport();
  const auto real = [](GLint x) { return static_cast<float>(x); };
  const std::array resolution{real(view.width), real(view.height)};
  const std::array viewport{real(view.x), real(view.y), 1 / resolution[0], 1 / resolution[1]};
  const bool fills = batch.fills_view;
  const Vec3 x = fills ? Vec3{1, 0, 0} : list.right, y = fills ? Vec3{0, 1, 0} : list.up;
  const std::array right{x.x, x.y, x.z}, up{y.x, y.y, y.z};
  const std::array eye{list.eye.x, list.eye.y, list.eye.z, list.perspective ? 1.0f : 0.0f};
  const Backdrop& backdrop = context_.backdrop;
  const std::array texel{1 / real(std::max(backdrop.width(), 1)),
                         1 / real(std::max(backdrop.height(), 1))};
  const std::array depth{context_.def.depth != 0 ? 1.0f : 0.0f, 1 / context_.units};
  const bool counts = context_.def.overdraw && target == nullptr;
  const Color step = context_.def.overdraw.value_or(Color{});
  const std::array overdraw{step.r * step.a, step.g * step.a, step.b * step.a,
                            counts ? 1.0f : 0.0f};
  const Uniform of_frame[] = {{"u_to_clip", fills ? list.fill_to_clip : list.to_clip},
                              {"u_view", list.view},
                              {"u_projection", list.projection},
                              {"u_right", right},
                              {"u_up", up},
                              {"u_eye", eye},
                              {"u_resolution", resolution},
                              {"virga_viewport", viewport},
                              {"virga_scene_texel", texel},
                              {"virga_depth_units", depth},
                              {"virga_overdraw", overdraw}};
  // Programs are shared, so one that is given nothing must not keep another's value.
  for (const Shader::Input& input : shader_->inputs()) {
    const Uniform* last = nullptr;
    for (const auto given :
         {std::span<const Uniform>(of_frame), batch.settings, setup.values.uniforms}) {
      for (const Uniform& uniform : given) {
        if (uniform.name == input.name) last = &uniform;
      }
    }
    if (last != nullptr) shader_->set(input, last->numbers);
    if (last == nullptr && !input.name.starts_with("virga_")) shader_->set(input, {});
  }
}

Status Pipeline::begin(const Batch& batch, const DrawSetup& setup) {
  BorrowedState& state = *context_.state;
  const Shader& shader = *shader_;
  if (shader.find("virga_scene") != nullptr) {
    Status copied =
        context_.backdrop.copy(state, setup.behind.value_or(state.viewport()), context_.linear);
    if (!copied) return copied;
  }
  if (shader.find("virga_data") != nullptr) {
    if (Status uploaded = upload_attributes(setup); !uploaded) return uploaded;
  }
  if (Target* target = setup.target) {
    Status begun = target->begin(state, target->width(), target->height(), target->format());
    if (!begun) return begun;
  } else {
    state.draw_to_host(!batch.fills_view);
  }
  const bool counts = context_.def.overdraw && setup.target == nullptr;
  context_.set_blend(counts ? Blend{BlendFactor::One, BlendFactor::One} : batch.look.blend);
  shader.use();
  set_uniforms(batch, setup);
  shader.set_words("virga_buffers", buffers_);
  bind_textures();
  ++context_.stats.draw_calls;
  return {};
}

}  // namespace virga::gl
