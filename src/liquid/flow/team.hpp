// Shares a tick's loops among threads. A tick has hundreds of short loops, so the host's job system
// is called once for the whole tick, and the threads that turn up wait for each loop by spinning.
// No thread depends on another's turning up.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include "base/memory.hpp"

#include "liquid/buffer.hpp"
#include "virga/host.hpp"

namespace virga::liquid {

class Team {
 public:
  /// Calls `work()`, with up to `threads` of the threads of `tasks` standing by for its loops.
  template <class Work>
  void lead(Tasks* tasks, int threads, const Work& work) {
    assemble(tasks, threads, {&work, [](const void* context, std::size_t, int) {
                                (*static_cast<const Work*>(context))();
                              }});
  }

  /// Calls `body(item, worker)` for each item below `count`. `worker` is below `size()`. Loops of
  /// fewer than `least` items are not worth sharing.
  template <class Body>
  void each(std::size_t count, std::size_t least, const Body& body) {
    // One thread alone also calls through the pointer, so that there is one copy of the body.
    run(count, least, {&body, [](const void* context, std::size_t item, int worker) {
                         (*static_cast<const Body*>(context))(item, worker);
                       }});
  }

  [[nodiscard]] int size() const { return size_; }

 private:
  static constexpr int kMaxThreads = 32;

  struct Job {
    const void* context = nullptr;
    void (*run)(const void* context, std::size_t item, int worker) = nullptr;
  };
  /// A worker's items: the next in the low half, and the end in the high.
  struct alignas(64) Share {
    std::atomic<std::uint64_t> range{0};
  };

  void assemble(Tasks* tasks, int threads, Job leader);
  void run(std::size_t count, std::size_t least, Job job);
  void share(std::size_t count, Job job);
  void follow(int worker);
  void work(int worker);

  int size_ = 1;
  Job leader_;
  Allocator* allocator_ = nullptr;
  std::atomic<int> arrived_{0};
  alignas(64) Job job_;
  std::atomic<std::uint32_t> round_{0};
  std::atomic<bool> dismissed_{false};
  alignas(64) std::atomic<std::size_t> done_{0};
  Share shares_[kMaxThreads];
};

/// One `T` for each worker, on cache lines of its own.
template <class T>
class PerWorker {
 public:
  void reserve(const Team& team) {
    while (items_.size() < static_cast<std::size_t>(team.size())) {
      items_.push_back(make_owned<Padded>());
    }
  }
  T& operator[](int worker) const { return items_[worker]->item; }
  [[nodiscard]] int size() const { return static_cast<int>(items_.size()); }
  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = 0;
    for (const auto& padded : items_) sum += sizeof(Padded) + padded->item.bytes();
    return sum;
  }

 private:
  struct alignas(64) Padded {
    T item;
  };
  Array<Owned<Padded>> items_;
};

/// What the items of a shared loop produce, to be read back in their order.
template <class T>
class Harvest {
 public:
  void reset(const Team& team, std::size_t items) {
    piles_.reserve(team);
    for (int worker = 0; worker < piles_.size(); ++worker) piles_[worker].items.clear();
    slices_.assign(items, {});
  }

  void add(std::size_t item, int worker, const T& value) {
    Array<T>& pile = piles_[worker].items;
    Slice& slice = slices_[item];
    if (slice.count++ == 0) slice = {static_cast<std::uint32_t>(pile.size()), 1, worker};
    pile.push_back(value);
  }

  template <class Visit>
  void each(const Visit& visit) const {
    for (const Slice& slice : slices_) {
      const T* items = piles_[slice.worker].items.data() + slice.begin;
      for (std::uint32_t i = 0; i < slice.count; ++i) visit(items[i]);
    }
  }

  [[nodiscard]] std::size_t bytes() const { return piles_.bytes() + bytes_of(slices_); }

 private:
  struct Pile {
    Array<T> items;
    [[nodiscard]] std::size_t bytes() const { return bytes_of(items); }
  };
  struct Slice {
    std::uint32_t begin = 0, count = 0;
    int worker = 0;
  };

  PerWorker<Pile> piles_;
  Array<Slice> slices_;
};

}  // namespace virga::liquid
