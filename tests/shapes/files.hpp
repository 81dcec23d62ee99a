#pragma once

#include "support/scene.hpp"

namespace virga::test {

/// A world in which every file has these bytes.
inline WorldDef serving(const std::string& bytes) {
  WorldDef def;
  def.reader = [bytes](const std::string&) { return Result<std::string>(bytes); };
  return def;
}

}  // namespace virga::test
