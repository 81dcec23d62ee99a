// Events, gathered until a call to `step` or `advance` ends.
#pragma once

#include <span>
#include "base/memory.hpp"

#include "liquid/buffer.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid {

/// Drops the events beyond the limit.
template <class Event>
void trim(Array<Event>& events) {
  if (events.size() > kMaxEvents) events.resize(kMaxEvents);
}

/// The host reads one list while its answers add to the other.
template <class Event>
struct Journal {
  Array<Event> gathered, published;

  void publish() {
    published.swap(gathered);
    gathered.clear();
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(gathered, published); }
};

}  // namespace virga::liquid
