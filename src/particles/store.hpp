// The stored state of one stepped layer of one instance. A step rewrites it in place. Births join
// at one end and deaths leave from the other, so it is moved back to the start now and then.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "particles/table.hpp"

namespace virga::particles {

class Store {
 public:
  void clear() { stretches_.clear(); }
  /// Sets the run's `known` and `place`.
  void find(Table::Listing& run) const;
  /// Lets the table's runs from number `first` read it.
  void lend(Table& table, std::size_t first) const;
  /// Gives every candidate of these runs, which `find` has seen, a place, and forgets all others.
  State& admit(std::span<Table::Listing> runs, std::span<const std::uint8_t> words);

 private:
  /// Consecutive births.
  struct Stretch {
    std::uint64_t serial;
    std::uint32_t place, count;
  };

  void pack(std::span<Table::Listing> runs, std::span<const std::uint8_t> words);

  std::shared_ptr<State> state_;  ///< A draw list may outlive its instance.
  std::vector<Stretch> stretches_;
};

}  // namespace virga::particles
