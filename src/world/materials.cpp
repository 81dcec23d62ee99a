// The calls that concern an effect's materials.
#include "base/text.hpp"
#include "world/state.hpp"

namespace virga {

using world::Instance;

Status World::set_uniform(InstanceId instance, std::string_view name,
                          std::span<const float> numbers) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return world::stale_instance();
  const MemoryScope memory(state_->def.allocator);
  return it->overrides.set_uniform(it->effect().stylings, name, numbers, {});
}

Status World::set_uniform(InstanceId instance, std::string_view name, UniformCallback callback) {
  Instance* it = state_->instances.find(instance);
  if (it == nullptr) return world::stale_instance();
  const MemoryScope memory(state_->def.allocator);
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
  const MemoryScope memory(state_->def.allocator);
  return it->overrides.set_attribute(it->effect().stylings, name, std::move(callback));
}

}  // namespace virga
