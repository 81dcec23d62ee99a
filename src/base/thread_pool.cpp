#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "virga/host.hpp"

namespace virga {
namespace {

class ThreadPool final : public Tasks {
 public:
  explicit ThreadPool(int threads) {
    for (int i = 1; i < threads; ++i) {
      workers_.emplace_back([this] {
        std::unique_lock lock(mutex_);
        while (!closing_) {
          work(lock);
          posted_.wait(lock, [this] { return closing_ || waiting_ > 0; });
        }
      });
    }
  }

  ~ThreadPool() override {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  [[nodiscard]] int threads() const override { return static_cast<int>(workers_.size()) + 1; }

  void run(int parts, Job job, void* context) override {
    const std::lock_guard one_call(caller_);
    std::unique_lock lock(mutex_);
    job_ = job;
    context_ = context;
    waiting_ = unfinished_ = parts;
    posted_.notify_all();
    work(lock);
    finished_.wait(lock, [this] { return unfinished_ == 0; });
  }

 private:
  void work(std::unique_lock<std::mutex>& lock) {
    while (waiting_ > 0) {
      const int part = --waiting_;
      lock.unlock();
      job_(context_, part);
      lock.lock();
      if (--unfinished_ == 0) finished_.notify_one();
    }
  }

  std::mutex caller_, mutex_;
  std::condition_variable posted_, finished_;
  Job job_ = nullptr;
  void* context_ = nullptr;
  int waiting_ = 0, unfinished_ = 0;
  bool closing_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace

std::unique_ptr<Tasks> make_thread_pool(int threads) {
  return std::make_unique<ThreadPool>(std::clamp(threads, 1, 256));
}

}  // namespace virga
