// A store whose ids notice when they are stale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/memory.hpp"

namespace virga {

/// Objects behind ids of an index and a generation. They never move. A removed object is kept for
/// the next, so `add` gives one that holds whatever it last did.
template <class T, class Id>
class Slots {
 public:
  std::pair<Id, T&> add() {
    if (free_.empty()) {
      free_.push_back(places());
      objects_.push_back(make_owned<T>());
      generations_.push_back(0);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    return {{index, ++generations_[index]}, *objects_[index]};
  }

  void remove(Id id) {
    ++generations_[id.index];
    free_.push_back(id.index);
  }

  /// Null for a stale id.
  [[nodiscard]] T* find(Id id) const {
    const bool found = live(id.index) && generations_[id.index] == id.generation;
    return found ? objects_[id.index].get() : nullptr;
  }

  /// How many are in use.
  [[nodiscard]] std::size_t size() const { return objects_.size() - free_.size(); }
  /// Every index is below this.
  [[nodiscard]] std::uint32_t places() const { return static_cast<std::uint32_t>(objects_.size()); }
  [[nodiscard]] bool live(std::uint32_t index) const {
    return index < places() && generations_[index] % 2 == 1;
  }
  [[nodiscard]] T& at(std::uint32_t index) const { return *objects_[index]; }
  [[nodiscard]] Id id_at(std::uint32_t index) const { return {index, generations_[index]}; }

  /// Calls `visit(Id, T&)` for each that is in use, by index. It may remove them.
  template <class Visit>
  void each(const Visit& visit) const {
    for (std::uint32_t index = 0; index < places(); ++index) {
      if (live(index)) visit(id_at(index), at(index));
    }
  }

  // These two lists decide which ids hold, and which are given next.
  [[nodiscard]] const Array<std::uint32_t>& generations() const { return generations_; }
  [[nodiscard]] const Array<std::uint32_t>& free_list() const { return free_; }

  /// Takes on another store's ids, with new objects. False, with nothing changed, if no store could
  /// have given these lists.
  [[nodiscard]] bool restore(std::span<const std::uint32_t> generations,
                             std::span<const std::uint32_t> free_list) {
    Array<bool> listed(generations.size());
    for (const std::uint32_t index : free_list) {
      if (index >= listed.size() || listed[index]) return false;
      listed[index] = true;
    }
    for (std::size_t index = 0; index < listed.size(); ++index) {
      if (listed[index] != (generations[index] % 2 == 0)) return false;
    }
    generations_.assign(generations.begin(), generations.end());
    free_.assign(free_list.begin(), free_list.end());
    objects_.resize(generations.size());
    for (auto& object : objects_) object = make_owned<T>();
    return true;
  }

  /// Without what the objects themselves point to.
  [[nodiscard]] std::size_t bytes() const {
    return objects_.size() * sizeof(T) + objects_.capacity() * sizeof(Owned<T>) +
           (generations_.capacity() + free_.capacity()) * sizeof(std::uint32_t);
  }

 private:
  Array<Owned<T>> objects_;
  Array<std::uint32_t> generations_;  ///< Odd while in use.
  Array<std::uint32_t> free_;
};

}  // namespace virga
