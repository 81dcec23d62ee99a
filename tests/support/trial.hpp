// Puts an effect through what a game would, with no GL.
#pragma once

#include <cmath>
#include <string>

#include "virga/plain.hpp"
#include "virga/world.hpp"

namespace virga::test {

/// Serves inner.toml, and nothing else.
inline Result<std::string> read_inner(const std::string& path) {
  if (path != "inner.toml") return Error{"no such file"};
  return std::string(
      "params.own = 1\nlayer = [{ type = 'particles', rate = 200, speed = 'own' }, "
      "{ type = 'sprite', size = 1 }]");
}

/// Whether it asks for so little that a slow trial is a fault.
inline bool is_modest(const EffectInfo& info, const Effect& effect) {
  const Value& layers = *effect.root.find("layer");
  double work = 0;
  for (const LayerInfo& layer : info.layers) {
    const Value& keys = layers.items()[layer.entry];
    // A tap counts as endless.
    const Value* spacing = keys.find("spacing");
    const bool pours = keys.find("tap") != nullptr && spacing != nullptr && spacing->number() > 0.1;
    const bool full = info.loop || keys.find("prewarm") != nullptr;
    const double steps = layer.stepped ? 8 + (full ? 60 * layer.longest_life : 0) : 1;
    work += pours ? 0 : (layer.peak + 16.0) * steps;
  }
  return work < 20'000;
}

inline bool is_finite(const Particle& p) {
  return std::isfinite(0.0 + p.position.x + p.position.y + p.position.z + p.velocity.x +
                       p.velocity.y + p.velocity.z + p.size.x + p.size.y + p.rotation + p.age +
                       p.color.r + p.color.g + p.color.b + p.color.a);
}

/// Plays a few frames of a new instance, and returns what is wrong, if anything. Calls may fail.
inline std::string try_out(World& world, EffectId effect, plain::Builder& builder) {
  const InstanceId id = world.play(effect, {.keep = true});
  std::string fault;
  for (int frame = 0; frame < 3; ++frame) {
    if (frame == 1) (void)world.move(id, {{0.3f, 0.1f, 0}, Quat::about_z(20)});
    if (frame == 1) (void)world.burst(id, 3);
    if (frame == 2) (void)world.set(id, "k", 2.0f);
    (void)world.advance(1 / 40.0);
    for (const Event& event : world.events()) {
      if (!is_finite({.position = event.position, .velocity = event.velocity}))
        fault = "an event is not finite";
    }
  }
  (void)world.bounds(id);
  if (const auto particles = world.read(id)) {
    if (!std::ranges::all_of(*particles, is_finite)) fault = "a particle is not finite";
  }
  const InstanceId shown[] = {id};
  const auto frame =
      builder.build(world, Camera::look_at({1, 1, 5}, {}, 4, 1), {16, 16, {.instances = shown}});
  for (const plain::Draw& draw : frame ? frame->draws : std::span<const plain::Draw>()) {
    for (const std::uint32_t index : draw.indices) {
      if (index >= draw.vertices.size()) fault = "an index has no vertex";
    }
  }
  (void)world.remove(id);
  return fault;
}

}  // namespace virga::test
