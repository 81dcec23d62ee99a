// All of a world's instances, by id.
#pragma once

#include "base/slots.hpp"
#include "world/instance.hpp"

namespace virga::world {

class Instances : private Slots<Instance, InstanceId> {
 public:
  using Slots::add;
  using Slots::remove;

  /// Awake and up to date. Null for a stale id.
  [[nodiscard]] Instance* find(InstanceId id) const {
    Instance* it = peek(id);
    if (it != nullptr) wake(id);
    return it;
  }

  /// As it was when it fell asleep, if it has.
  [[nodiscard]] Instance* peek(InstanceId id) const { return Slots::find(id); }

  /// The same, but for its clock.
  [[nodiscard]] Instance* peek_in_time(InstanceId id) const {
    Instance* it = peek(id);
    if (const Seat seat = seat_of(id); it != nullptr && seat.crowd != nullptr) {
      seat.crowd->tell_time(seat.number);
    }
    return it;
  }

  // For these two, the id must hold.
  void wake(InstanceId id) const {
    if (const Seat seat = seat_of(id); seat.crowd != nullptr) seat.crowd->disturb(seat.number);
  }
  /// See `Crowd::aim`.
  bool aim(InstanceId id, const Transform& place) {
    const Seat seat = seat_of(id);
    return seat.crowd != nullptr && seat.crowd->aim(seat.number, place);
  }

  Array<Seat> seats;  ///< By the index of an id.

 private:
  [[nodiscard]] Seat seat_of(InstanceId id) const {
    return id.index < seats.size() ? seats[id.index] : Seat{};
  }
};

}  // namespace virga::world
