// What an effect was made from, for telling what has changed since.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "virga/effect.hpp"
#include "world/part.hpp"

namespace virga::world {

/// The files that a load asked for, found or not.
class Sources {
 public:
  /// Reads a file, and takes note of it.
  Result<std::string> read(const FileReader& reader, const std::string& path);
  [[nodiscard]] bool have_changed(const FileReader& reader) const;
  /// Of a file that has been read.
  [[nodiscard]] std::uint64_t digest(const std::string& path) const { return digests_.at(path); }

 private:
  std::map<std::string, std::uint64_t> digests_;
};

/// Of all that a description says, but for what only its materials' shaders are given.
std::uint64_t digest_without_shaders(const Effect& effect);

/// Of all that decides how a part's liquid flows, if it stands at `place`. It must have some.
std::uint64_t digest_of_liquid(const Value& root, const Part& part, const Transform& place);

}  // namespace virga::world
