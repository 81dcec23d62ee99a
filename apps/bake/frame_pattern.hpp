// The names of numbered frames.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace virga::bake {

/// A path such as "f%04d.png". It looks like a printf format, but is never used as one.
struct FramePattern {
  std::string before, after;
  int digits = 1;

  /// Absent unless `text` has exactly one "%d" or "%0Nd", and otherwise only "%%".
  static std::optional<FramePattern> parse(std::string_view text);

  [[nodiscard]] std::string path(int frame) const;
};

}  // namespace virga::bake
