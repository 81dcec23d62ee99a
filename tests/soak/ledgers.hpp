// Counts what Virga holds: blocks of memory, and objects in a GL context.
#pragma once

#include <cstddef>

#include "virga/gl.hpp"

namespace virga::test {

struct Holdings {
  std::size_t bytes = 0, blocks = 0, gl_objects = 0;
};

/// While it lives, it notes what this thread takes from `operator new`, but not within a GL call.
class Ledger {
 public:
  Ledger();
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();

  [[nodiscard]] static Holdings holdings();
  /// Its functions note each object that is made, and fail the test for a stray deletion.
  static gl::Loader::Function load(const char* name);
  /// A lost context has taken its objects with it.
  static void forget_objects();
};

/// What is allocated while one lives is the driver's, or the test's own.
class Uncounted {
 public:
  Uncounted();
  Uncounted(const Uncounted&) = delete;
  Uncounted& operator=(const Uncounted&) = delete;
  ~Uncounted();

 private:
  bool was_counting_;
};

}  // namespace virga::test
