#include "gl/passes/script.hpp"

#include "base/text.hpp"
#include "surface/keys.hpp"

namespace virga::gl {

void Script::begin(const DrawList& list, const Batch& batch, int width, int height) {
  list_ = &list;
  batch_ = &batch;
  width_ = width;
  height_ = height;
  status_ = {};
  used_ = used_images_ = 0;
  scene_ = nullptr;
  std::erase_if(known_, [](const Known& it) { return it.layer.expired(); });
}

Result<std::span<const Pass>> Script::finish() {
  if (!status_) return status_.error();
  passes_.clear();
  for (std::size_t i = 0; i < used_; ++i) {
    Pass& pass = passes_.emplace_back(steps_[i].pass);
    pass.uniforms = steps_[i].uniforms.list();
    pass.samplers = steps_[i].samplers;
    pass.corners = steps_[i].corners;
  }
  return std::span<const Pass>(passes_);
}

Pass& Script::next(int role, const looks::Use& use,
                   const std::function<std::array<std::string, 2>()>& texts,
                   const PassImage* target) {
  const auto& layer = batch_->styling->identity;
  auto known = std::ranges::find_if(known_, [&](const Known& it) {
    return it.role == role && it.material == use.material && it.layer.lock() == layer;
  });
  const PassProgram* program = known != known_.end() ? known->program : nullptr;
  if (program == nullptr) {
    const std::array<std::string, 2> bodies = texts();
    PassProgram made{static_cast<std::uint32_t>(programs_.size()),
                     with_preamble(bodies[0], language_ == Glsl::Es300),
                     with_preamble(bodies[1], language_ == Glsl::Es300)};
    const auto same = std::ranges::find_if(programs_, [&](const PassProgram& it) {
      return it.vertex == made.vertex && it.fragment == made.fragment;
    });
    program = same != programs_.end() ? &*same : &programs_.emplace_back(std::move(made));
    if (status_) known_.push_back({layer, role, use.material, program});
  }
  if (++used_ > steps_.size()) steps_.emplace_back();
  last().uniforms.clear();
  last().samplers.clear();
  last().corners.clear();
  for (const auto& [name, numbers] : batch_->settings) set(name, numbers);
  return last().pass = {.program = program, .target = target};
}

Pass& Script::bare(int role, const std::function<std::array<std::string, 2>()>& texts,
                   const PassImage& target) {
  return next(role, {}, texts, &target);
}

Pass& Script::shaded(int role, const looks::Use& use, const ShaderValues& values,
                     const std::function<Recipe()>& recipe, const PassImage* target) {
  const auto assemble = [&] {
    Assembly assembly = Assembly::of(recipe(), use, list_->linear);
    if (assembly.fault && status_) status_ = *assembly.fault;
    return std::move(assembly.texts);
  };
  Pass& pass = next(role, use, std::cref(assemble), target);
  pass.blend = batch_->look.blend;
  pass.tests_depth = target == nullptr && !batch_->fills_view;
  set_frame(target);
  for (const auto& [name, numbers] : values.uniforms) set(name, numbers);
  for (const Attribute& attribute : values.attributes) {
    if (attribute.name == surface::kSizeAttribute || !status_) continue;
    status_ = Error{join("a pass cannot carry the attribute ", quote(attribute.name))};
  }
  static constexpr std::array<std::uint32_t, 4> kNothing{};
  bind(
      "virga_data",
      image(
          {.width = 1, .height = 1, .format = PassImage::Format::Rgba32Uint, .texels = &kNothing}));
  bind("virga_depth", image({.width = 1, .height = 1, .texels = &kNothing}));
  bind("u_texture", image({"", batch_->styling->texture}));
  for (const effect::Sampler& sampler : batch_->styling->textures)
    bind(sampler.name, image(sampler));
  if (use.material) {
    for (const effect::Sampler& sampler : use.material->textures)
      bind(sampler.name, image(sampler));
  }
  const bool own_look = !use.material || !use.material->fragment;
  if (own_look ? batch_->liquid != nullptr && batch_->styling->style == "lit"
               : use.mentions("scene")) {
    // All passes look through to what lay behind the batch.
    if (scene_ == nullptr) pass.scene = scene_ = &image({.width = width_, .height = height_});
    bind("virga_scene", *scene_);
  }
  return pass;
}

void Script::set_frame(const PassImage* target) {
  const bool fills = batch_->fills_view;
  const Vec3 x = fills ? Vec3{1, 0, 0} : list_->right, y = fills ? Vec3{0, 1, 0} : list_->up;
  const auto width = static_cast<float>(target != nullptr ? target->width : width_);
  const auto height = static_cast<float>(target != nullptr ? target->height : height_);
  set("u_to_clip", fills ? list_->fill_to_clip : list_->to_clip);
  set("u_view", list_->view);
  set("u_projection", list_->projection);
  set("u_right", {x.x, x.y, x.z});
  set("u_up", {y.x, y.y, y.z});
  set("u_eye", {list_->eye.x, list_->eye.y, list_->eye.z, list_->perspective ? 1.0f : 0.0f});
  set("u_resolution", {width, height});
  set("virga_viewport", {0, 0, 1 / width, 1 / height});
  set("virga_scene_texel", {1 / width, 1 / height});
}

void Script::set(std::string_view name, std::span<const float> numbers) {
  std::ranges::copy(numbers, last().uniforms.add(name, numbers.size()).begin());
}

void Script::bind(std::string_view name, const PassImage& image) {
  std::erase_if(last().samplers, [name](const PassSampler& it) { return it.name == name; });
  last().samplers.push_back({name, &image});
}

void Script::draw(std::span<const std::array<float, 4>> rectangles) {
  std::vector<Vec2>& corners = last().corners;
  for (const auto& [left, bottom, right, top] : rectangles) {
    corners.insert(
        corners.end(),
        {{left, bottom}, {right, bottom}, {left, top}, {left, top}, {right, bottom}, {right, top}});
  }
  last().pass.shape = Pass::Shape::Triangles;
  last().pass.vertices = corners.size();
}

const PassImage& Script::image(PassImage form) {
  if (used_images_ == passing_.size()) passing_.push_back({.id = images_++});
  PassImage& kept = passing_[used_images_++];
  // A buffer that keeps its size need not be made again.
  const bool same = form.texels == nullptr && kept.texels == nullptr &&
                    form.format == kept.format && form.width == kept.width &&
                    form.height == kept.height;
  form.id = kept.id;
  form.revision = same ? kept.revision : ++revision_;
  if (form.format == PassImage::Format::Rgba32Uint) form.filter = PassImage::Filter::Nearest;
  return kept = form;
}

const PassImage& Script::image(const effect::Sampler& sampler) {
  if (const auto& loan = sampler.texture->loan(); loan && status_) {
    status_ = Error{"a pass cannot take a texture that is lent", loan->path};
  }
  const auto wrap = static_cast<PassImage::Wrap>(sampler.wrap);
  const auto filter = sampler.smooth ? PassImage::Filter::Mipmaps : PassImage::Filter::Nearest;
  auto held = std::ranges::find_if(held_, [&](const Held& it) {
    return it.texture.lock() == sampler.texture && it.image.wrap == wrap &&
           it.image.filter == filter;
  });
  if (held != held_.end()) return held->image;
  held = std::ranges::find_if(held_, [](const Held& it) { return it.texture.expired(); });
  Held& slot = held != held_.end() ? *held : held_.emplace_back(Held{.image = {.id = images_++}});
  const Image& pixels = sampler.texture->image();
  slot.texture = sampler.texture;
  return slot.image = {slot.image.id, ++revision_, pixels.width,      pixels.height, {},
                       filter,        wrap,        pixels.rgba.data()};
}

}  // namespace virga::gl
