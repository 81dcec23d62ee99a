// Which particles each group has. `Roster::groups` is the truth, and these lists are its index.
#pragma once

#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "base/slots.hpp"
#include "liquid/roster.hpp"

namespace virga::liquid {

class Groups {
 public:
  struct Group {
    /// Roster indices. There may be some twice, and some that have left.
    Array<std::uint32_t> members;
  };

  /// Slot 0 is taken for ever, and stands for no group.
  Slots<Group, GroupId> slots;

  Groups() { slots.add(); }

  [[nodiscard]] bool has(GroupId id) const { return id.index != 0 && slots.find(id) != nullptr; }
  GroupId add();
  /// Notes that a particle has joined.
  void enlist(const Roster& roster, std::uint32_t index);
  void renumbered() { listed_ = false; }
  /// The roster indices of a group's particles, in order. Valid until one joins it.
  std::span<const std::uint32_t> members(const Roster& roster, GroupId id);

  [[nodiscard]] std::size_t bytes() const;

 private:
  void list(const Roster& roster);

  bool listed_ = false;
  std::size_t enlisted_ = 0;  ///< Since the lists were made.
};

}  // namespace virga::liquid
