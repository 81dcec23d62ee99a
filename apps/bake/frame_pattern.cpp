#include "bake/frame_pattern.hpp"

#include <fmt/core.h>

namespace virga::bake {

std::optional<FramePattern> FramePattern::parse(std::string_view text) {
  FramePattern pattern;
  std::string* part = &pattern.before;
  while (!text.empty()) {
    if (text[0] != '%' || text.starts_with("%%")) {
      *part += text[0];
      text.remove_prefix(text[0] == '%' ? 2 : 1);
      continue;
    }
    const bool padded = text.size() >= 4 && text.starts_with("%0") && text[2] >= '1' &&
                        text[2] <= '9' && text[3] == 'd';
    if (part == &pattern.after || !(padded || text.starts_with("%d"))) return std::nullopt;
    if (padded) pattern.digits = text[2] - '0';
    text.remove_prefix(padded ? 4 : 2);
    part = &pattern.after;
  }
  if (part != &pattern.after) return std::nullopt;
  return pattern;
}

std::string FramePattern::path(int frame) const {
  return fmt::format("{}{:0{}}{}", before, frame, digits, after);
}

}  // namespace virga::bake
