// What the host may lend to Virga: its threads, memory, files, textures and log. Each has a
// default.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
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

/// A source of memory. It may be called from the threads of `Tasks`, and must not fail.
class Allocator {
 public:
  Allocator() = default;
  Allocator(const Allocator&) = delete;
  Allocator& operator=(const Allocator&) = delete;
  virtual ~Allocator() = default;

  /// `alignment` is a power of two, at most 64.
  virtual void* allocate(std::size_t bytes, std::size_t alignment) = 0;
  virtual void release(void* block, std::size_t bytes, std::size_t alignment) = 0;
};

/// Takes warnings: what Virga has worked round, where no call failed.
using Log = std::function<void(const Error& warning)>;

/// A texture that the host keeps, with its top row at v = 0.
struct HostTexture {
  std::uint64_t handle = 0;  ///< For `gl::Renderer`, the GL name of a 2D texture.
  int width = 0, height = 0;
  bool premultiplied = false;
  bool operator==(const HostTexture&) const = default;
};

/// Is asked for each texture file before that is read. What it gives must outlive the effect.
using TextureLender = std::function<std::optional<HostTexture>(const std::string& path)>;

/// Returns a file's bytes. Paths are UTF-8.
using FileReader = std::function<Result<std::string>(const std::string& path)>;

/// The largest file that `read_file` reads.
inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

/// The default `FileReader`: reads from the file system.
Result<std::string> read_file(const std::string& path);

}  // namespace virga
