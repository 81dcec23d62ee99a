// What is fuzzed: each reader, and what then uses its result.
#pragma once

#include <span>
#include <string>

namespace virga::fuzz {

struct Target {
  std::string_view name;
  /// Ends the process if anything is wrong.
  void (*run)(const std::string& bytes);
};

std::span<const Target> targets();

}  // namespace virga::fuzz
