// What every call of the C API goes through: its world, its handles, and its error.
#pragma once

#include <functional>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "base/slots.hpp"
#include "c/values.hpp"
#include "virga/liquid/tracer.hpp"
#include "virga/world.hpp"

namespace virga::gl {
class Renderer;
}

namespace virga::c {

struct LiquidHandle {
  std::weak_ptr<liquid::Liquid> liquid;
  std::shared_ptr<liquid::Liquid> own;  ///< Null if it is the world's.
};
struct Link;
struct Builder;
struct PassMaker;

/// What the host was last given. Each keeps its memory.
struct Answers {
  std::vector<virga_param_info> params;
  std::vector<virga_layer_info> layers;
  std::vector<virga_event> events;
  std::string event_names;
  std::vector<Particle> particles;
  std::vector<Collider> colliders;
  std::vector<virga_collider> c_colliders;
  std::vector<virga_preview_body> preview_bodies;
  std::vector<Mask> masks;
  std::vector<virga_mask> c_masks;
  std::vector<liquid::ParticleId> found, finding;
  std::vector<liquid::GroupId> groups;
  std::vector<liquid::SolidId> solids;
  std::vector<virga_known_body> bodies;
  std::vector<virga_ring> rings;
  std::vector<Vec2> points;
  std::vector<virga_batch> batches;
  std::vector<virga_uniform> uniforms;
  std::string bytes, more_bytes;
};

/// An error, and the text that C sees of it.
class Message {
 public:
  Message() { set({}, VIRGA_OK); }
  Message(const Message&) = delete;
  Message& operator=(const Message&) = delete;
  ~Message() = default;

  virga_status set(Error error, virga_status code);
  [[nodiscard]] const virga_error* get() const { return &seen_; }

 private:
  Error error_;
  std::string text_;
  virga_error seen_{};
};

}  // namespace virga::c

// NOLINTNEXTLINE(readability-identifier-naming)
struct virga_world {
  explicit virga_world(const virga_world_def& given);

  // What is lent comes first, to go last.
  std::unique_ptr<virga::Allocator> allocator;
  std::unique_ptr<virga::Tasks> tasks;
  virga::WorldDef def;
  virga::World world;

  virga::Slots<virga::c::LiquidHandle, virga_liquid> liquids;
  virga::Slots<virga::Checkpoint, virga_checkpoint> checkpoints;
  virga::Slots<std::shared_ptr<virga::c::Link>, virga_link> links;
  virga::Slots<std::shared_ptr<virga::c::Builder>, virga_builder> builders;
  virga::Slots<std::shared_ptr<virga::c::PassMaker>, virga_pass_maker> pass_makers;
  virga::Slots<std::shared_ptr<virga::gl::Renderer>, virga_renderer> renderers;
  std::shared_ptr<virga::liquid::Tracer> tracer;  ///< Made at its first use.
  virga::c::Answers answers;
  virga::c::Message message;
  int calls = 0;  ///< Above 1 within a callback.
};

namespace virga::c {

virga_status code_of(const Error& error);

/// Runs `body`, which returns a `Status`. It may throw a `Refusal`.
template <class Body>
virga_status call(virga_world* world, const Body& body) noexcept {
  if (world == nullptr) return VIRGA_STALE;
  virga_status code = VIRGA_OK;
  ++world->calls;
  try {
    if (const Status status = body(); !status) {
      code = world->message.set(status.error(), code_of(status.error()));
    }
  } catch (const Refusal& refusal) {
    code = world->message.set({refusal.what()}, refusal.code);
  } catch (const std::exception&) {
    code = world->message.set({"out of memory"}, VIRGA_OUT_OF_MEMORY);
  }
  --world->calls;
  return code;
}

template <class T, class Handle>
T& find(const Slots<T, Handle>& slots, Handle handle, const char* what) {
  T* found = slots.find(handle);
  if (found == nullptr) throw Refusal(VIRGA_STALE, what, "'s handle is null, or it is gone");
  return *found;
}

template <class T, class Handle>
Status keep(Slots<T, Handle>& slots, T value, Handle* out) {
  need(out, "the place for the handle");
  auto [handle, slot] = slots.add();
  slot = std::move(value);
  *out = handle;
  return {};
}

template <class T, class Handle>
Status destroy(Slots<T, Handle>& slots, Handle handle, const char* what) {
  find(slots, handle, what) = {};
  slots.remove(handle);
  return {};
}

const EffectInfo& find_info(const virga_world& world, virga_effect effect);
/// In the present draw list.
const Batch& find_batch(const virga_world& world, std::size_t index);
Result<Effect> effect_of(const virga_source& source);

/// It stays alive for as long as the result does, whatever a hook may do.
std::shared_ptr<liquid::Liquid> find_liquid(const virga_world& world, virga_liquid handle);
/// For one of the world's. A liquid has one handle, however often it is asked for.
virga_liquid handle_of(virga_world& world, liquid::Liquid& liquid);

/// Runs `body(liquid)`.
template <class Body>
virga_status call(virga_world* world, virga_liquid handle, const Body& body) noexcept {
  return call(world, [&]() -> Status { return body(*find_liquid(*world, handle)); });
}

}  // namespace virga::c
