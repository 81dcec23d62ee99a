// Loading effects.
#include "c/shim.hpp"

using namespace virga;
using namespace virga::c;

const EffectInfo& c::find_info(const virga_world& world, virga_effect effect) {
  const EffectInfo* known = world.world.info(twin(effect));
  if (known == nullptr)
    throw Refusal(VIRGA_STALE, "the effect", "'s handle is null, or it is gone");
  return *known;
}

Result<Effect> c::effect_of(const virga_source& source) {
  Result<Effect> effect = parse_effect(text(source.text), std::string(text(source.path)));
  if (!effect) return effect;
  for (const auto& [name, image] : items(source.images, source.image_count, "'images'")) {
    // One of a wrong size is left empty, for the load to refuse.
    const bool fits = std::min(image.width, image.height) > 0 &&
                      std::max(image.width, image.height) <= kMaxImageSide;
    const auto size = static_cast<std::size_t>(fits ? 4 * image.width * image.height : 0);
    const std::span bytes = items(image.rgba, size, "an image's 'rgba'");
    effect->images[std::string(text(name))] = {
        image.width, image.height, {bytes.begin(), bytes.end()}};
  }
  return effect;
}

virga_status virga_allow_folder(virga_world* world, const char* folder) {
  return call(world, [&] {
    world->world.allow_folder(&need(folder, "the folder"));
    return Status();
  });
}

virga_status virga_load(virga_world* world, const char* path, virga_effect* effect) {
  return call(world, [&] { return give(world->world.load(std::string(text(path))), effect); });
}

virga_status virga_load_source(virga_world* world, const virga_source* source,
                               virga_effect* effect) {
  return call(world, [&] {
    const Result<Effect> parsed = effect_of(need(source, "the source"));
    return parsed ? give(world->world.load(*parsed), effect) : parsed.error();
  });
}

virga_status virga_unload(virga_world* world, virga_effect effect) {
  return call(world, [&] { return world->world.unload(twin(effect)); });
}

virga_status virga_reload(virga_world* world, virga_effect effect, const virga_source* source) {
  return call(world, [&] {
    if (source == nullptr) return world->world.reload(twin(effect));
    const Result<Effect> parsed = effect_of(*source);
    return parsed ? world->world.reload(twin(effect), *parsed) : parsed.error();
  });
}

virga_status virga_reload_changed(virga_world* world, int32_t* count) {
  return call(world, [&] { return give(world->world.reload_changed(), count); });
}

virga_status virga_info(virga_world* world, virga_effect effect, virga_effect_info* info) {
  return call(world, [&] {
    const EffectInfo& known = find_info(*world, effect);
    auto& params = world->answers.params;
    auto& layers = world->answers.layers;
    params.clear();
    layers.clear();
    for (const ParamInfo& p : known.params) {
      params.push_back({p.name.c_str(), p.value.data(), p.value.size(), p.min, p.max});
    }
    for (const LayerInfo& layer : known.layers) {
      layers.push_back({layer.name.c_str(), static_cast<virga_layer_type>(layer.type),
                        layer.stepped, layer.why_cpu.c_str(), layer.peak, layer.longest_life});
    }
    return give(virga_effect_info{known.duration.value_or(0), known.loop, params.data(),
                                  params.size(), layers.data(), layers.size()},
                info);
  });
}

virga_status virga_set_layer_mask(virga_world* world, virga_effect effect, const char* layer,
                                  const uint32_t* mask) {
  return call(world, [&] {
    return world->world.set_mask(twin(effect), text(layer),
                                 mask != nullptr ? std::optional(*mask) : std::nullopt);
  });
}
