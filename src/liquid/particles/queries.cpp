// Finds and measures particles.
#include "liquid/particles/checks.hpp"
#include "liquid/particles/life.hpp"
#include "liquid/particles/picker.hpp"

namespace virga::liquid {
namespace {

/// Sums by density, about the first particle so that they are as exact far from the origin as near.
class Moments {
 public:
  void add(const Ref& ref, double density) {
    const Point position = ref.position(), velocity = wide(ref.velocity());
    if (count_++ == 0) origin_ = position;
    const Point arm = position - origin_;
    bounds_.include(position);
    weight_ += density;
    arms_ = arms_ + arm * density;
    squares_ += dot(arm, arm) * density;
    momentum_ = momentum_ + Twist::acting(velocity * density, arm);
  }

  [[nodiscard]] Measure measure(const Scale& scale) const {
    if (count_ == 0) return {};
    const Point center = arms_ * (1 / weight_), momentum{momentum_.x, momentum_.y};
    const double inertia = std::max(0.0, squares_ - weight_ * dot(center, center));
    const double turning = momentum_.turn - cross(center, momentum);
    const double spin = count_ > 1 && inertia > 0 ? turning / inertia : 0;
    const double area = kParticleArea * scale.cell * scale.cell;
    return {.count = count_,
            .area = static_cast<float>(count_ * area),
            .mass = static_cast<float>(weight_ * area),
            .inertia = static_cast<float>(inertia * area * scale.cell * scale.cell),
            .center = scale.host_place(origin_ + center),
            .velocity = scale.host_velocity(narrow(momentum * (1 / weight_))),
            .spin = static_cast<float>(spin / (scale.step * kRadiansPerDegree)),
            .min = scale.host_place(bounds_.min),
            .max = scale.host_place(bounds_.max)};
  }

 private:
  std::uint32_t count_ = 0;
  Point origin_, arms_;
  double weight_ = 0, squares_ = 0;
  Twist momentum_;
  Bounds bounds_;
};

}  // namespace

Result<Particle> Liquid::particle(ParticleId id) const {
  const MemoryScope memory(state_->def.allocator);
  State& state = *state_;
  const Roster& roster = state.roster;
  const auto index = roster.find(id);
  if (!index) return stale("id", "particle");
  const Ref ref = locate(state, *index);
  const std::uint32_t group = Roster::get(roster.groups, *index);
  const auto ticks = static_cast<double>(state.ticks - roster.born(*index));
  return Particle{.id = id,
                  .position = state.scale.host_place(ref.position()),
                  .velocity = state.scale.host_velocity(ref.velocity()),
                  .substance = ref.tag->substance(),
                  .color = unpack(roster.colors[*index]),
                  .age = static_cast<float>(ticks * state.def.tick),
                  .group = group != 0 ? state.groups.slots.id_at(group) : GroupId{},
                  .user = Roster::get(roster.users, *index)};
}

Status Liquid::find(const Selection& which, std::vector<ParticleId>& found) const {
  const MemoryScope memory(state_->def.allocator);
  // The selection's list may be `found` itself, and has been read by the time that is cleared.
  const auto picker = Picker::of(*state_, which);
  if (!picker) return picker.error();
  found.clear();
  picker->each([&](const Ref& ref) { found.push_back(state_->roster.ids[ref.tag->index()]); });
  std::ranges::sort(found);
  return {};
}

Result<Measure> Liquid::measure(const Selection& which) const {
  const MemoryScope memory(state_->def.allocator);
  auto picker = Picker::of(*state_, which);
  if (!picker) return picker.error();
  picker->fix_order();
  Moments moments;
  picker->each([&](const Ref& ref) { moments.add(ref, substance_of(*state_, *ref.tag).density); });
  return moments.measure(state_->scale);
}

}  // namespace virga::liquid
