// The instances that a `Selection` picks, in its order.
#pragma once

#include <span>

#include "world/instance.hpp"

namespace virga::world {

struct State;

class Picks {
 public:
  /// Valid until the next call. For `Order::Batched`, those of an effect stand together.
  std::span<Instance* const> make(const State& state, const virga::Selection& selection);

 private:
  struct Pick {
    double first = 0, second = 0;
    std::uint64_t serial = 0;
    Instance* instance = nullptr;
  };

  Array<Pick> picks_;
  Array<Instance*> instances_;
};

}  // namespace virga::world
