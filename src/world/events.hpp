// Gathers what happens during an advance.
#pragma once

#include <span>

#include "base/memory.hpp"
#include "particles/troupe.hpp"
#include "world/host_space.hpp"

namespace virga::world {

class Events {
 public:
  explicit Events(const HostSpace& space) : space_(space) {}

  void clear();
  /// What follows is of this instance. `serial` rises in the order played.
  void open(InstanceId instance, std::uint64_t serial, const EffectInfo& info) {
    source_ = {instance, serial, &info};
  }
  // Times are the instance's, and all else in effect units.
  void add_cue(std::size_t cue, particles::Ticks time, Vec3 position);
  void add_incident(const particles::Incident& incident, std::uint32_t layer,
                    particles::Ticks time);
  /// Puts them in order.
  void close();

  /// Keeps the names that events point to, of an effect that is replaced or gone.
  void retire(EffectInfo info);
  [[nodiscard]] std::span<const Event> all() const { return events_; }

 private:
  struct Source {
    InstanceId instance;
    std::uint64_t serial = 0;
    const EffectInfo* info = nullptr;
  };
  struct Noted {
    std::uint64_t serial = 0;
    particles::Ticks time = 0;
    std::size_t number = 0;
    Event event;
  };

  void add(particles::Ticks time, Event event);

  const HostSpace& space_;
  Source source_;
  Array<Noted> noted_;
  Array<Event> events_;
  std::vector<EffectInfo> retired_;
};

}  // namespace virga::world
