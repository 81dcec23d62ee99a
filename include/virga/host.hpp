// What the host may lend to Virga: its threads and its files. Each has a default.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "virga/result.hpp"

namespace virga {

/// A job system. Results never depend on it: any thread count gives the same bits.
class Tasks {
 public:
  using Job = void (*)(void* context, int part);

  Tasks() = default;
  Tasks(const Tasks&) = delete;
  Tasks& operator=(const Tasks&) = delete;
  virtual ~Tasks() = default;

  /// How many parts are worth running at once.
  [[nodiscard]] virtual int threads() const = 0;

  /// Calls `job(context, part)` once for each part below `parts`, on any threads and in any order,
  /// and returns when all are done. `parts` is at most `threads()`.
  virtual void run(int parts, Job job, void* context) = 0;
};

/// A pool of `threads` threads (1 to 256), the caller's included. It runs one call at a time.
std::unique_ptr<Tasks> make_thread_pool(int threads);

/// Returns a file's bytes. Paths are UTF-8.
using FileReader = std::function<Result<std::string>(const std::string& path)>;

/// The largest file that `read_file` reads.
inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

/// The default `FileReader`: reads from the file system.
Result<std::string> read_file(const std::string& path);

}  // namespace virga
