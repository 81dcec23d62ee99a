// What the survey's tables are measured with. All of it is processor time.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "common/stage.hpp"

namespace virga::bench {

/// The quickest of up to nine runs, and of one if that takes long. `prepare` is not timed.
double best_ms(
    const std::function<void()>& job, const std::function<void()>& prepare = [] {});

/// Advances by a frame and evaluates every layer. Returns the live particles.
std::size_t play_frame(apps::Stage& stage);

/// From the text to the end of the first frame, in a new world.
double load_ms(const std::string& text, const std::string& path = {});

/// Whether a row is wanted: `only` is empty, or a part of its name.
bool is_wanted(std::string_view name, std::string_view only);

/// `item(0)` to `item(count - 1)`, end to end.
std::string repeated(int count, const std::function<std::string(int)>& item);

/// A square PNG that compresses about as a painted one does.
std::string painted_png(int pixels);

/// A temporary folder.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

  struct Run {
    double ms = 0;  ///< Of all its threads and children.
    std::string out{};
  };
  /// Runs `virga` in this folder. A failure throws.
  [[nodiscard]] Run virga(const std::string& arguments) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace virga::bench
