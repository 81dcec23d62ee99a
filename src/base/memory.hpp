// Memory that comes from the host's allocator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "virga/host.hpp"

namespace virga {

/// While it lasts, what this thread allocates through `Hosted` comes from `source`, or from
/// `operator new` if that is null. Each public call and each job opens one, so nothing is left over
/// between calls, and containers need not carry their source about.
class MemoryScope {
 public:
  explicit MemoryScope(Allocator* source) : outer_(std::exchange(current(), source)) {}
  MemoryScope(const MemoryScope&) = delete;
  MemoryScope& operator=(const MemoryScope&) = delete;
  ~MemoryScope() { current() = outer_; }

  /// For handing on to another thread.
  static Allocator* source() { return current(); }

  /// A block follows a note of its source, so it may be released in any scope, or in none.
  static void* allocate(std::size_t bytes, std::size_t alignment);
  static void release(void* block, std::size_t bytes, std::size_t alignment);

 private:
  static Allocator*& current() {
    thread_local Allocator* source = nullptr;
    return source;
  }

  Allocator* outer_;
};

/// A standard allocator that draws on the present `MemoryScope`.
template <class T>
struct Hosted {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.

  Hosted() = default;
  template <class Other>
  Hosted(const Hosted<Other>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): `T` may be a pointer.
  T* allocate(std::size_t count) {
    return static_cast<T*>(MemoryScope::allocate(count * sizeof(T), alignment()));
  }
  void deallocate(T* block, std::size_t count) {
    MemoryScope::release(block, count * sizeof(T), alignment());
  }
  // NOLINTEND(bugprone-sizeof-expression)
  bool operator==(const Hosted&) const = default;

 private:
  static constexpr std::size_t alignment() {
    return std::max(alignof(T), alignof(std::max_align_t));
  }
};

template <class T>
using Array = std::vector<T, Hosted<T>>;

template <class Key, class T>
using Map = std::map<Key, T, std::less<>, Hosted<std::pair<const Key, T>>>;

template <class T>
struct HostedDelete {
  void operator()(T* object) const {
    object->~T();
    Hosted<T>().deallocate(object, 1);
  }
};

template <class T>
using Owned = std::unique_ptr<T, HostedDelete<T>>;

template <class T, class... Arguments>
Owned<T> make_owned(Arguments&&... arguments) {
  return Owned<T>(new (Hosted<T>().allocate(1)) T(std::forward<Arguments>(arguments)...));
}

template <class T, class... Arguments>
std::shared_ptr<T> make_counted(Arguments&&... arguments) {
  return std::allocate_shared<T>(Hosted<T>(), std::forward<Arguments>(arguments)...);
}

}  // namespace virga
