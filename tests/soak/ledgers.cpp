#include "soak/ledgers.hpp"

#include <EGL/egl.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <new>
#include <set>
#include <span>
#include <unordered_map>

#include "gl/api.hpp"

namespace virga::test {
namespace {

struct Books {
  std::unordered_map<void*, std::size_t> blocks;
  std::set<std::pair<std::string_view, GLuint>> objects;
};

thread_local Books* books = nullptr;
thread_local bool counting = false;

// The books are put aside while they are written, as that allocates too.
void* noted(void* block, std::size_t bytes) {
  if (counting && books != nullptr) {
    Books* const open = std::exchange(books, nullptr);
    open->blocks[block] = bytes;
    books = open;
  }
  return block;
}

void release(void* block) {
  if (Books* const open = std::exchange(books, nullptr)) {
    open->blocks.erase(block);
    books = open;
  }
  std::free(block);
}

/// `function` is without its "gl": GenBuffers, CreateShader, DeleteProgram.
void note_objects(std::string_view function, std::span<const GLuint> names) {
  for (const GLuint name : names) {
    if (function.starts_with("Delete")) {
      EXPECT_TRUE(name == 0 || books->objects.erase({function.substr(6), name}) == 1)
          << "gl" << function << " of " << name << ", which this context does not have";
    } else {
      books->objects.emplace(function.substr(function.starts_with("Gen") ? 3 : 6), name);
    }
  }
}

template <auto member>
struct Hook;
template <class R, class... Args, R (GL_APIENTRY* gl::Api::*member)(Args...)>
struct Hook<member> {
  using Function = R(GL_APIENTRY*)(Args...);
  static inline std::string_view name;
  static inline Function real = nullptr;

  static R GL_APIENTRY call(Args... args) {
    const Uncounted driver;
    if constexpr (std::is_same_v<Function, PFNGLGENBUFFERSPROC> ||
                  std::is_same_v<Function, PFNGLDELETEBUFFERSPROC>) {
      real(args...);
      const auto [count, names] = std::pair(args...);
      if (name != "DrawBuffers") note_objects(name, {names, static_cast<std::size_t>(count)});
    } else if constexpr (std::is_same_v<R, GLuint>) {
      const GLuint made = real(args...);
      if (name.starts_with("Create")) note_objects(name, {&made, 1});
      return made;
    } else {
      if constexpr (std::is_same_v<Function, PFNGLDELETEPROGRAMPROC>) {
        if (name.starts_with("Delete")) note_objects(name, std::array{args...});
      }
      return real(args...);
    }
  }

  static gl::Loader::Function of(const char* own) {
    name = own + 2;
    real = reinterpret_cast<Function>(eglGetProcAddress(own));
    return reinterpret_cast<gl::Loader::Function>(call);
  }
};

}  // namespace

Ledger::Ledger() {
  books = new Books;
  counting = true;
}

Ledger::~Ledger() {
  counting = false;
  delete std::exchange(books, nullptr);
}

Holdings Ledger::holdings() {
  Holdings held{.blocks = books->blocks.size(), .gl_objects = books->objects.size()};
  for (const auto& [block, bytes] : books->blocks) held.bytes += bytes;
  return held;
}

gl::Loader::Function Ledger::load(const char* name) {
  const Uncounted driver;
#define VIRGA_HOOK(UPPER, Name) \
  if (std::string_view(name) == "gl" #Name) return Hook<&gl::Api::Name>::of("gl" #Name);
  VIRGA_GL_FUNCTIONS(VIRGA_HOOK)
#undef VIRGA_HOOK
  return eglGetProcAddress(name);
}

void Ledger::forget_objects() { books->objects.clear(); }

Uncounted::Uncounted() : was_counting_(std::exchange(counting, false)) {}
Uncounted::~Uncounted() { counting = was_counting_; }

}  // namespace virga::test

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return virga::test::noted(std::malloc(size), size);
}
void* operator new(std::size_t size) {
  if (void* block = operator new(size, std::nothrow)) return block;
  throw std::bad_alloc();
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return virga::test::noted(std::aligned_alloc(unit, (size + unit - 1) / unit * unit), size);
}
void operator delete(void* block) noexcept { virga::test::release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { virga::test::release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  virga::test::release(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  virga::test::release(block);
}
