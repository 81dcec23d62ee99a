// Changes selected particles.
#include <utility>

#include "liquid/particles/checks.hpp"
#include "liquid/particles/life.hpp"
#include "liquid/particles/picker.hpp"

namespace virga::liquid {
namespace {

/// If the arguments are `valid`, applies `change(Ref)`, and counts the particles. A change may
/// return false for one that it passes over.
template <class Change>
Result<std::uint32_t> edit(State& state, const Selection& which, const Status& valid,
                           const Change& change) {
  if (!valid) return valid.error();
  const auto picker = Picker::of(state, which);
  if (!picker) return picker.error();
  std::uint32_t count = 0;
  picker->each([&](const Ref& ref) {
    if constexpr (std::is_void_v<decltype(change(ref))>) {
      change(ref);
      ++count;
    } else if (change(ref)) {
      ++count;
    }
  });
  return count;
}

/// `impulse` is in the host's units.
Result<std::uint32_t> shove(State& state, const Selection& which, Point impulse) {
  const auto picker = Picker::of(state, which);
  if (!picker) return picker.error();
  // Counted by substance, so that the mass does not depend on the order of a sum.
  std::array<std::uint32_t, kMaxSubstances> counts{};
  picker->each([&](const Ref& ref) { ++counts[static_cast<std::size_t>(ref.tag->substance())]; });
  const Scale& scale = state.scale;
  double mass = 0;
  for (std::size_t i = 0; i < state.substances.size(); ++i) {
    if (state.substances[i].form == Form::Fixed) continue;
    mass += scale.cell * scale.cell * kParticleArea * counts[i] * state.substances[i].density;
  }
  std::uint32_t count = 0;
  if (mass == 0) return count;
  const Point gain = impulse * (scale.step / (scale.cell * mass));
  picker->each([&](const Ref& ref) { count += propel(state, ref, wide(ref.velocity()) + gain); });
  return count;
}

}  // namespace

Result<std::uint32_t> Liquid::remove(const Selection& which) {
  const MemoryScope memory(state_->def.allocator);
  Array<RemovalEvent>& events = state_->removals.gathered;
  const auto earlier = static_cast<std::ptrdiff_t>(events.size());
  auto count = edit(*state_, which, {},
                    [this](const Ref& ref) { liquid::remove(*state_, ref, Cause::Removed); });
  std::ranges::sort(events.begin() + earlier, events.end(), {}, &RemovalEvent::particle);
  trim(events);
  return count;
}

Result<std::uint32_t> Liquid::set_substance(const Selection& which, SubstanceId substance) {
  const MemoryScope memory(state_->def.allocator);
  return edit(*state_, which, check_substance(*state_, "substance", substance),
              [&](const Ref& ref) { transmute(*state_, ref, substance); });
}

Result<std::uint32_t> Liquid::set_color(const Selection& which, Color color) {
  const MemoryScope memory(state_->def.allocator);
  const Status valid = check_color("color", color);
  const std::uint32_t packed = valid ? pack(color) : 0;
  return edit(*state_, which, valid, [&](const Ref& ref) {
    const std::uint32_t old = std::exchange(state_->roster.colors[ref.tag->index()], packed);
    if (old != packed && substance_of(*state_, *ref.tag).mixing > 0) disturb(*state_, ref);
  });
}

Result<std::uint32_t> Liquid::set_user(const Selection& which, std::uint64_t user) {
  const MemoryScope memory(state_->def.allocator);
  Roster& roster = state_->roster;
  return edit(*state_, which, {},
              [&](const Ref& ref) { roster.set(roster.users, ref.tag->index(), user); });
}

Result<std::uint32_t> Liquid::set_lifetime(const Selection& which, float seconds) {
  const MemoryScope memory(state_->def.allocator);
  Roster& roster = state_->roster;
  const Status valid = check_range("seconds", seconds, 0, kMaxLifetime);
  const std::uint32_t expiry = valid ? schedule_expiry(*state_, state_->ticks, seconds) : 0;
  return edit(*state_, which, valid,
              [&](const Ref& ref) { roster.set(roster.expiries, ref.tag->index(), expiry); });
}

Result<std::uint32_t> Liquid::set_group(const Selection& which, GroupId group) {
  const MemoryScope memory(state_->def.allocator);
  return edit(*state_, which, check_group(*state_, "group", group),
              [&](const Ref& ref) { regroup(*state_, ref, group); });
}

Result<std::uint32_t> Liquid::set_velocity(const Selection& which, Vec2 velocity) {
  const MemoryScope memory(state_->def.allocator);
  const Point own = state_->scale.offset(velocity) * state_->scale.step;
  return edit(*state_, which, check_finite("velocity", velocity),
              [&](const Ref& ref) { return propel(*state_, ref, own); });
}

Result<std::uint32_t> Liquid::apply_impulse(const Selection& which, Vec2 impulse) {
  const MemoryScope memory(state_->def.allocator);
  if (const Status status = check_finite("impulse", impulse); !status) return status.error();
  return shove(*state_, which, wide(impulse));
}

Result<std::uint32_t> Liquid::apply_force(const Selection& which, Vec2 force) {
  const MemoryScope memory(state_->def.allocator);
  if (const Status status = check_finite("force", force); !status) return status.error();
  return shove(*state_, which, wide(force) * state_->def.tick);
}

Result<std::uint32_t> Liquid::explode(Vec2 center, float radius, float speed) {
  const MemoryScope memory(state_->def.allocator);
  const Scale& scale = state_->scale;
  const Point middle = scale.place(center);
  const double reach = radius / scale.cell, fastest = speed * scale.step / scale.cell;
  return edit(*state_, Circle{center, radius}, check_finite("speed", speed), [&](const Ref& ref) {
    const Point arm = ref.position() - middle;
    const double distance = length(arm);
    const double gain = distance > 0 ? fastest * (1 - distance / reach) / distance : 0;
    return propel(*state_, ref, wide(ref.velocity()) + arm * gain);
  });
}

}  // namespace virga::liquid
