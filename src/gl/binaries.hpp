// Linked programs on their way to the host's cache, and back.
#pragma once

#include <string>
#include <string_view>

#include "gl/api.hpp"

namespace virga::gl {

/// Does nothing without a cache, or on a driver that has no binaries.
class Binaries {
 public:
  Binaries(const Api& gl, ProgramCache cache);

  [[nodiscard]] std::string key_of(std::string_view text) const;
  /// Whether a sound entry was given to `program`. The driver may yet refuse it.
  [[nodiscard]] bool load(const std::string& key, GLuint program) const;
  /// Call it before a program that will be stored is linked.
  void expect(GLuint program) const;
  void store(const std::string& key, GLuint program) const;

 private:
  const Api& gl_;
  ProgramCache cache_;
};

}  // namespace virga::gl
