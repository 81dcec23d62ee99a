#include "liquid/flow/team.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <thread>

namespace virga::liquid {
namespace {

template <class Ready>
void wait_until(const Ready& ready) {
  // Past some tens of microseconds, the thread that is waited for may need this core.
  constexpr int kSpins = 2000;
  for (int spins = 0; !ready(); spins = std::min(spins + 1, kSpins)) {
    if (spins < kSpins) {
      hwy::Pause();
    } else {
      std::this_thread::yield();
    }
  }
}

constexpr std::uint64_t pack(std::uint64_t next, std::uint64_t end) { return next | end << 32; }

}  // namespace

void Team::assemble(Tasks* tasks, int threads, Job leader) {
  size_ = tasks != nullptr ? std::clamp(std::min(threads, tasks->threads()), 1, kMaxThreads) : 1;
  if (size_ == 1) return leader.run(leader.context, 0, 0);
  leader_ = leader;
  allocator_ = MemoryScope::source();
  arrived_ = 0;
  dismissed_ = false;
  // Whichever part starts first leads, so a job system that runs them in turn is no trouble.
  const Tasks::Job part = [](void* context, int /*part*/) {
    Team& team = *static_cast<Team*>(context);
    const MemoryScope memory(team.allocator_);
    const int worker = team.arrived_++;
    if (worker > 0) return team.follow(worker);
    team.leader_.run(team.leader_.context, 0, 0);
    team.dismissed_ = true;
  };
  tasks->run(size_, part, this);
  size_ = 1;
}

void Team::run(std::size_t count, std::size_t least, Job job) {
  if (size_ > 1 && count >= least) return share(count, job);
  for (std::size_t item = 0; item < count; ++item) job.run(job.context, item, 0);
}

void Team::share(std::size_t count, Job job) {
  job_ = job;
  done_.store(0, std::memory_order_relaxed);
  // A worker has the same part of every loop, which is then in its cache.
  for (int worker = 0; worker < size_; ++worker) {
    shares_[worker].range.store(pack(count * worker / size_, count * (worker + 1) / size_),
                                std::memory_order_release);
  }
  round_.store(round_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  work(0);
  wait_until([&] { return done_.load(std::memory_order_acquire) == count; });
}

void Team::follow(int worker) {
  while (!dismissed_) {
    const std::uint32_t round = round_.load(std::memory_order_acquire);
    work(worker);
    wait_until([&] { return round_.load(std::memory_order_acquire) != round || dismissed_; });
  }
}

void Team::work(int worker) {
  std::size_t finished = 0;
  for (int turn = 0; turn < size_; ++turn) {
    std::atomic<std::uint64_t>& share = shares_[(worker + turn) % size_].range;
    std::uint64_t range = share.load(std::memory_order_relaxed);
    for (;;) {
      const std::uint64_t next = range & 0xffffffffu;
      const std::uint64_t end = range >> 32;
      if (next == end) break;
      // Its own are taken from the front, and another's from the back.
      const std::uint64_t count = (end - next + 2) / 3;
      const std::uint64_t first = turn == 0 ? next : end - count;
      const std::uint64_t rest = turn == 0 ? pack(next + count, end) : pack(next, first);
      if (!share.compare_exchange_weak(range, rest, std::memory_order_acquire)) continue;
      // The loop cannot end before these are reported, so the job is still theirs.
      for (auto item = first; item < first + count; ++item) job_.run(job_.context, item, worker);
      finished += count;
      range = rest;
    }
  }
  if (finished > 0) done_.fetch_add(finished, std::memory_order_release);
}

}  // namespace virga::liquid
