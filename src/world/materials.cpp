// The calls that concern an effect's materials.
#include "base/text.hpp"
#include "world/state.hpp"

namespace virga {

using world::Instance;

Status World::reload(EffectId effect) {
  world::LoadedEffect* loaded = state_->effects.find(effect);
  if (loaded == nullptr) return world::stale_effect();
  if (!loaded->description) return {};
  Result<world::LoadedEffect> fresh =
      world::compile(*loaded->description, state_->def.reader, state_->textures);
  if (!fresh) return fresh.error();
  state_->drop_draw_list();
  for (std::size_t layer = 0; layer < loaded->stylings.size(); ++layer) {
    const looks::Styling& old = loaded->stylings[layer];
    looks::Styling& styling = fresh->stylings[layer];
    styling.identity = old.identity;
    // The old program may have to go on running.
    styling.wants_time |= old.wants_time;
    styling.wants_model |= old.wants_model;
    styling.wants_random |= old.wants_random;
  }
  loaded->stylings = std::move(fresh->stylings);
  return {};
}

Status World::set_uniform(InstanceId instance, std::string_view name,
                          std::span<const float> numbers) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return world::stale_instance();
  return it->overrides.set_uniform(it->effect().stylings, name, numbers, {});
}

Status World::set_uniform(InstanceId instance, std::string_view name, UniformCallback callback) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return world::stale_instance();
  return it->overrides.set_uniform(it->effect().stylings, name, {}, std::move(callback));
}

Status World::set_attribute(InstanceId instance, std::string_view name, AttributeBuffer buffer) {
  if (buffer.count == 0) return set_attribute(instance, name, AttributeCallback());
  if (buffer.data == nullptr) return Error{join("the buffer for ", quote(name), " has no 'data'")};
  return set_attribute(instance, name, [buffer] { return buffer; });
}

Status World::set_attribute(InstanceId instance, std::string_view name,
                            AttributeCallback callback) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return world::stale_instance();
  return it->overrides.set_attribute(it->effect().stylings, name, std::move(callback));
}

}  // namespace virga
