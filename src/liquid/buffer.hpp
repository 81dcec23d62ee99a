// Storage for SIMD loops.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include "base/memory.hpp"

namespace virga::liquid {

/// An array that starts on a cache line, and that loops may overrun by `kSlack` items at either
/// end. It grows by a sixteenth at a time, since a liquid's memory is mostly these.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T> && 64 % sizeof(T) == 0);

 public:
  static constexpr std::size_t kSlack = 64;

  /// Keeps the items that it has. New ones hold any value that it held before, or zero.
  void resize(std::size_t size) {
    if (blocks_.size() < blocks_for(size)) {
      const std::size_t blocks = blocks_for(size + (size_ > 0 ? size / 16 : 0));
      blocks_.reserve(blocks);
      blocks_.resize(blocks);
    }
    size_ = size;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return blocks_.capacity() * sizeof(Block); }
  /// Only after `resize`.
  [[nodiscard]] T* data() { return reinterpret_cast<T*>(blocks_.data()) + kSlack; }
  [[nodiscard]] const T* data() const {
    return reinterpret_cast<const T*>(blocks_.data()) + kSlack;
  }
  T& operator[](std::size_t i) { return data()[i]; }
  const T& operator[](std::size_t i) const { return data()[i]; }

 private:
  struct alignas(64) Block {
    T items[64 / sizeof(T)];
  };

  static std::size_t blocks_for(std::size_t size) {
    return ((size + 2 * kSlack) * sizeof(T) + sizeof(Block) - 1) / sizeof(Block);
  }

  Array<Block> blocks_;
  std::size_t size_ = 0;
};

/// The memory that some vectors hold.
template <class... T, class... Sources>
std::size_t bytes_of(const std::vector<T, Sources>&... vectors) {
  return (0 + ... + (vectors.capacity() * sizeof(T)));
}

}  // namespace virga::liquid
