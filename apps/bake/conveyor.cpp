#include "bake/conveyor.hpp"

#include <algorithm>
#include <cstddef>
#include <exception>
#include <utility>

namespace virga::bake {
namespace {

constexpr std::size_t kWaitingFrames = 2;
constexpr int kMostWorkers = 8;
constexpr int kPixelsUnderWay = 1 << 25;  ///< Large frames get fewer workers.

}  // namespace

Conveyor::Conveyor(const Plan& plan, const Watch& watch, Sink& sink)
    : plan_(plan), watch_(watch), sink_(sink) {
  // One more than there are cores, since some wait for the disk.
  const int wanted = std::min({static_cast<int>(std::thread::hardware_concurrency()) + 1,
                               plan.count, kPixelsUnderWay / (plan.job.width * plan.job.height)});
  workers_.resize(std::clamp(wanted, 1, kMostWorkers));
}

Conveyor::~Conveyor() {
  const std::lock_guard lock(mutex_);
  status_ = Error{};
  changed_.notify_all();
}

Status Conveyor::push(Image picture) {
  for (std::jthread& worker : workers_) {
    if (!worker.joinable()) worker = std::jthread([this] { work(); });
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !status_ || waiting_.size() < kWaitingFrames; });
  waiting_.push_back(std::move(picture));
  changed_.notify_all();
  return status_;
}

Status Conveyor::drain() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !status_ || done_ == plan_.count; });
  return status_;
}

void Conveyor::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return !status_ || !waiting_.empty(); });
    if (!status_) return;
    Image picture = std::move(waiting_.front());
    waiting_.pop_front();
    const int index = taken_++;
    changed_.notify_all();
    lock.unlock();
    const Status status = encode(index, std::move(picture));
    lock.lock();
    if (status_) status_ = status;
    ++done_;
    changed_.notify_all();
  }
}

Status Conveyor::encode(int index, Image picture) try {
  const Sink::Turn turn = sink_.encode(plan_.first + index, std::move(picture));
  {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !status_ || done_ == index; });
    if (!status_) return status_;
  }
  if (Status status = turn(); !status) return status;

  // The first frame pays for shaders and for reaching its time, so it says nothing of the rest.
  const auto now = std::chrono::steady_clock::now();
  Progress progress{index + 1, plan_.count};
  if (index == 0) {
    first_done_ = now;
  } else {
    const std::chrono::duration<double> spent = now - first_done_;
    progress.seconds_left = spent.count() / index * (progress.frames - progress.done);
  }
  if (watch_.progress) watch_.progress(progress);
  return {};
} catch (const std::exception& error) {  // Out of memory.
  return Error{error.what()};
}

}  // namespace virga::bake
