// Hands each batch to what makes its triangles.
#include "base/text.hpp"
#include "plain/liquids.hpp"
#include "plain/meshes.hpp"
#include "plain/quads.hpp"
#include "plain/ribbons.hpp"
#include "plain/skies.hpp"
#include "virga/plain.hpp"
#include "world/state.hpp"

namespace virga::plain {
namespace {

Status check(const BuilderDef& def, const View& view) {
  const struct {
    const char* name;
    int value, least, most;
  } numbers[] = {{"a view's 'width'", view.width, 1, 1 << 16},
                 {"a view's 'height'", view.height, 1, 1 << 16},
                 {"'brightest'", def.brightest, 1, 64},
                 {"'cloud_pixels'", def.cloud_pixels, 64, 1 << 24},
                 {"'cloud_frames'", def.cloud_frames, 1, 16}};
  for (const auto& [name, value, least, most] : numbers) {
    if (value < least || value > most) {
      return Error{join(name, " must be from ", least, " to ", most, ", not ", value)};
    }
  }
  return {};
}

/// Whether all that would be left without a shader is a blank or a map of normals.
bool needs_a_shader(const Batch& batch) {
  if (!batch.setting("virga_distortion").empty()) return true;
  const auto& material = batch.styling->use.material;
  return batch.type == LayerType::Sprite && material && material->fragment &&
         batch.image->width() * batch.image->height() == 1;
}

}  // namespace

class Builder::Impl {
 public:
  explicit Impl(const BuilderDef& def) : context_(def) {}

  Result<Frame> build(World& world, const Camera& camera, const View& view) {
    if (Status checked = check(context_.def, view); !checked) return checked.error();
    const DrawList& list = world.draw_list(camera, view.selection);
    context_.world = &world;
    context_.list = &list;
    context_.view = view;
    context_.lens = Lens::of(list, world.state().def, context_.def.space, view);
    context_.filling = Lens::filling(list, world.state().def, context_.def.space, view);
    context_.shelf.sweep();
    liquids_.sweep();
    quads_.next_frame();
    skies_.sweep(context_.shelf);
    for (const std::span<Vertex> memory : {view.vertices, {}}) {
      context_.output.begin(memory);
      for (const Batch& batch : list.batches) {
        if (context_.output.overflowed()) break;
        if (Status added = add(batch); !added) return added.error();
      }
      if (!context_.output.overflowed()) break;
    }
    Frame frame = context_.output.finish();
    frame.retired = context_.shelf.hand_over();
    frame.linear = list.linear;
    return frame;
  }

 private:
  Status add(const Batch& batch) {
    const bool is_surface = batch.type == LayerType::Clouds || batch.type == LayerType::Liquid;
    if (is_surface && !context_.def.surfaces) return {};
    if (batch.type == LayerType::Clouds) return skies_.add(context_, batch);
    if (batch.type == LayerType::Liquid && batch.styling->style != "particles") {
      return liquids_.add(context_, batch);
    }
    if (needs_a_shader(batch)) return {};
    if (batch.look.geometry == Geometry::Quads) {
      quads_.add(context_, batch);
      return {};
    }
    const Sprites& sprites = context_.world->evaluate(batch);
    if (sprites.count == 0) return {};
    if (batch.look.geometry == Geometry::Ribbons) ribbons_.add(context_, batch, sprites);
    if (batch.look.geometry == Geometry::Meshes) meshes_.add(context_, batch, sprites);
    return {};
  }

  Context context_;
  Liquids liquids_;
  Skies skies_;
  Quads quads_;
  Ribbons ribbons_;
  Meshes meshes_;
};

Builder::Builder(const BuilderDef& def) : impl_(std::make_unique<Impl>(def)) {}
Builder::Builder(Builder&& other) noexcept = default;
Builder& Builder::operator=(Builder&& other) noexcept = default;
Builder::~Builder() = default;

Result<Frame> Builder::build(World& world, const Camera& camera, const View& view) {
  const MemoryScope memory(world.state().def.allocator);
  return impl_->build(world, camera, view);
}

}  // namespace virga::plain
