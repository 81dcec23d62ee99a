// Names every function of the C API, so that the linker keeps them all, and misses any that is
// declared but not written.
#include "virga/virga.h"

namespace {

template <class Function>
virga_gl_function address_of(Function* function) noexcept {
  return reinterpret_cast<virga_gl_function>(function);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] const virga_gl_function virga_functions[] = {
#include "functions.inl"
};
