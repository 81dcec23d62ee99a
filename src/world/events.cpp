#include "world/events.hpp"

#include <tuple>

#include "base/vectors.hpp"

namespace virga::world {

void Events::clear() {
  noted_.clear();
  events_.clear();
  retired_.clear();
}

void Events::add(Ticks time, Event event) {
  event.instance = source_.instance;
  event.time = particles::to_seconds(time);
  // Adding 0 turns -0 into 0.
  event.position = space_.to_host(event.position) + Vec3{};
  noted_.push_back({source_.serial, time, noted_.size(), event});
}

void Events::add_cue(std::size_t cue, Ticks time, Vec3 position) {
  add(time, {.name = source_.info->cues[cue].name, .position = position});
}

void Events::add_incident(const particles::Incident& incident, std::uint32_t layer, Ticks time) {
  const Vec3 sum = incident.position + incident.velocity + incident.normal;
  if (!std::isfinite(sum.x + sum.y + sum.z)) return;
  add(time, {.kind = incident.collision ? Event::Kind::Collision : Event::Kind::Death,
             .name = source_.info->layers[layer].name,
             .position = incident.position,
             .layer = layer,
             .id = incident.id,
             .velocity = space_.to_host(incident.velocity) + Vec3{},
             .normal = space_.direction_to_host(incident.normal) + Vec3{},
             .color = incident.color});
}

void Events::close() {
  const auto key = [](const Noted& it) {
    const bool of_particle = it.event.kind != Event::Kind::Cue;
    return std::tuple(it.serial, it.time, of_particle, it.event.layer, it.number);
  };
  if (!std::ranges::is_sorted(noted_, {}, key)) std::ranges::sort(noted_, {}, key);
  for (const Noted& it : noted_) events_.push_back(it.event);
}

void Events::retire(EffectInfo info) {
  // Later editions have made no events.
  const auto holds = [this](const auto& named) {
    const auto is_its = [&](const Event& event) { return event.name.data() == named.name.data(); };
    return std::ranges::any_of(events_, is_its);
  };
  if (std::ranges::any_of(info.cues, holds) || std::ranges::any_of(info.layers, holds)) {
    retired_.push_back(std::move(info));
  }
}

}  // namespace virga::world
