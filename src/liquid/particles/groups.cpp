#include "liquid/particles/groups.hpp"

#include "liquid/particles/checks.hpp"
#include "liquid/particles/life.hpp"
#include "liquid/particles/lookup.hpp"
#include "liquid/parts.hpp"

namespace virga::liquid {
namespace {

/// The connected parts of some particles, which are numbered by their places in `members`.
Parts parts_of(State& state, GroupId group, std::span<const std::uint32_t> members) {
  if (!state.swarm.arrivals.empty()) settle(state);
  Parts parts(members.size());
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    each_near(state.swarm, locate(state, members[i]).position(), kTouch, [&](const Ref& other) {
      const std::uint32_t index = other.tag->index();
      if (index >= members[i] || state.roster.groups[index] != group.index) return;
      const auto found = std::ranges::lower_bound(members.first(i), index);
      parts.unite(i, static_cast<std::uint32_t>(found - members.begin()));
    });
  }
  return parts;
}

/// Ends an empty group. The taps that poured into it pour into `heir`.
void retire(State& state, GroupId group, GroupId heir) {
  state.plumbing.taps.each([&](TapId, Tap& tap) {
    if (tap.def.stuff.group == group) tap.def.stuff.group = heir;
  });
  state.groups.slots.at(group.index).members = Array<std::uint32_t>();
  state.groups.slots.remove(group);
}

}  // namespace

GroupId Groups::add() { return slots.add().first; }

void Groups::enlist(const Roster& roster, std::uint32_t index) {
  // Lists that nobody reads must not grow for ever.
  listed_ = listed_ && ++enlisted_ <= roster.size();
  const std::uint32_t group = Roster::get(roster.groups, index);
  if (listed_ && group != 0) slots.at(group).members.push_back(index);
}

void Groups::list(const Roster& roster) {
  slots.each([](GroupId, Group& group) { group.members.clear(); });
  for (std::uint32_t index = 0; index < roster.groups.size(); ++index) {
    if (roster.groups[index] == 0 || roster.gone(index)) continue;
    Array<std::uint32_t>& members = slots.at(roster.groups[index]).members;
    make_room(members, members.size() + 1);
    members.push_back(index);
  }
  listed_ = true;
  enlisted_ = 0;
}

std::span<const std::uint32_t> Groups::members(const Roster& roster, GroupId id) {
  if (!listed_) list(roster);
  Array<std::uint32_t>& members = slots.at(id.index).members;
  std::erase_if(members, [&](std::uint32_t index) {
    return roster.groups[index] != id.index || roster.gone(index);
  });
  sort_distinct(members);
  return members;
}

std::size_t Groups::bytes() const {
  std::size_t bytes = slots.bytes();
  slots.each([&](GroupId, const Group& group) { bytes += bytes_of(group.members); });
  return bytes;
}

GroupId Liquid::add_group() {
  const MemoryScope memory(state_->def.allocator);
  return state_->groups.add();
}

Status Liquid::join(GroupId group, GroupId other) {
  const MemoryScope memory(state_->def.allocator);
  if (!state_->groups.has(group)) return stale("group", "group");
  if (!state_->groups.has(other)) return stale("other", "group");
  if (group == other) return Error{"'group' and 'other' must be two groups, but are the same"};
  for (const std::uint32_t index : state_->groups.members(state_->roster, other)) {
    regroup(*state_, locate(*state_, index), group);
  }
  retire(*state_, other, group);
  return {};
}

Result<std::vector<GroupId>> Liquid::split(GroupId group) {
  const MemoryScope memory(state_->def.allocator);
  State& state = *state_;
  if (!state.groups.has(group)) return stale("group", "group");
  const auto members = state.groups.members(state.roster, group);
  Parts parts = parts_of(state, group, members);
  Array<std::uint32_t> sizes(members.size());
  for (std::uint32_t i = 0; i < members.size(); ++i) ++sizes[parts.of(i)];
  const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());

  std::vector<GroupId> made;
  Array<GroupId> homes(members.size());
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    const std::uint32_t part = parts.of(i);
    if (part == largest) continue;
    if (part == i) homes[part] = made.emplace_back(state.groups.add());
    regroup(state, locate(state, members[i]), homes[part]);
  }
  return made;
}

Status Liquid::remove_group(GroupId group) {
  const MemoryScope memory(state_->def.allocator);
  if (const auto removed = remove(group); !removed) return removed.error();
  retire(*state_, group, {});
  return {};
}

}  // namespace virga::liquid
