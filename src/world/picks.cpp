#include "world/picks.hpp"

#include <tuple>

#include "base/vectors.hpp"
#include "world/state.hpp"

namespace virga::world {
namespace {

/// Rises with the distance from the camera.
double depth_of(Vec3 position, const DrawList& list) {
  const double depth =
      list.perspective ? length(position - list.eye) : dot(position, cross(list.up, list.right));
  return std::isnan(depth) ? 0 : depth;
}

}  // namespace

std::span<Instance* const> Picks::make(const State& state, const virga::Selection& selection) {
  picks_.clear();
  const auto add = [&](Instance* it) {
    if (it == nullptr) return;
    const bool batched = selection.order == Order::Batched;
    const bool by_depth = selection.order == Order::BackToFront;
    picks_.push_back({batched ? static_cast<double>(it->effect().serial) : it->order,
                      by_depth ? -depth_of(it->position(), state.draw_list) : 0, it->serial, it});
  };
  if (selection.instances) {
    for (const InstanceId id : *selection.instances) add(state.instances.find(id));
  } else {
    state.each_instance([&](Instance& it) { add(&it); });
  }
  const auto key = [](const Pick& it) { return std::tuple(it.first, it.second, it.serial); };
  if (!std::ranges::is_sorted(picks_, {}, key)) std::ranges::sort(picks_, {}, key);
  instances_.clear();
  for (const Pick& pick : picks_) {
    if (instances_.empty() || instances_.back() != pick.instance)
      instances_.push_back(pick.instance);
  }
  return instances_;
}

}  // namespace virga::world
