// Encodes frames on other threads while the next are drawn.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "bake/sink.hpp"

namespace virga::bake {

/// Holds a few frames at most, so whichever side is quicker waits for the other.
class Conveyor {
 public:
  /// All three must outlive it.
  Conveyor(const Plan& plan, const Watch& watch, Sink& sink);
  Conveyor(const Conveyor&) = delete;
  Conveyor& operator=(const Conveyor&) = delete;
  ~Conveyor();

  /// Takes the plan's next frame. Fails if an earlier one has.
  Status push(Image picture);
  /// Waits until the sink has had them all.
  Status drain();

 private:
  void work();
  Status encode(int index, Image picture);

  const Plan& plan_;
  const Watch& watch_;
  Sink& sink_;
  std::chrono::steady_clock::time_point first_done_{};

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Image> waiting_;
  int taken_ = 0, done_ = 0;
  Status status_;                      ///< The first failure, which stops everything.
  std::vector<std::jthread> workers_;  ///< Declared last, to be joined first.
};

}  // namespace virga::bake
