// A loader that notes each GL call, and can lose its context between any two.
#pragma once

#include <EGL/egl.h>

#include <functional>
#include <string_view>
#include <vector>

#include "gl/api.hpp"
#include "gl/screen.hpp"

namespace virga::test {

class Spy {
 public:
  Spy() { current() = this; }
  Spy(const Spy&) = delete;
  Spy& operator=(const Spy&) = delete;

  static gl::Loader::Function load(const char* name) {
#define VIRGA_WATCH(UPPER, Name) \
  if (std::string_view(name) == "gl" #Name) return Hook<&gl::Api::Name>::of(#Name);
    VIRGA_GL_FUNCTIONS(VIRGA_WATCH)
#undef VIRGA_WATCH
    return eglGetProcAddress(name);
  }

  [[nodiscard]] std::ptrdiff_t count(std::string_view name) const {
    return std::ranges::count(calls, name);
  }

  std::vector<std::string_view> calls;  ///< Without their "gl".
  /// Once there have been so many, calls do nothing and return 0, as those of a lost context do.
  std::size_t lost_after = SIZE_MAX;

 private:
  static Spy*& current() {
    static Spy* spy = nullptr;
    return spy;
  }

  template <auto member>
  struct Hook;
  template <class R, class... Args, R (GL_APIENTRY* gl::Api::*member)(Args...)>
  struct Hook<member> {
    static inline std::string_view name;
    static inline R(GL_APIENTRY* real)(Args...) = nullptr;

    static R GL_APIENTRY call(Args... args) {
      current()->calls.push_back(name);
      return current()->calls.size() > current()->lost_after ? R() : real(args...);
    }
    static gl::Loader::Function of(const char* own) {
      name = own;
      real = reinterpret_cast<decltype(real)>(eglGetProcAddress(("gl" + std::string(own)).c_str()));
      return reinterpret_cast<gl::Loader::Function>(call);
    }
  };
};

inline const Camera kGuestCamera = Camera::flat({1, 1}, 2, 1);
inline const std::string kGuestSparks =
    layer("rate = 60\nlife = 1\nposition = [0.5, 1]\nspread = 60\nspeed = 1\nsize = 0.2");
inline const std::string kGuestJitter =
    layer("rate = 60\nlife = 1\nposition = [1.5, 1.2]\nsize = 0.2\nblend = 'add'") +
    affector("jitter", "strength = 3");

inline std::string guest_liquid(const std::string& style) {
  return "[[layer]]\ntype = 'liquid'\nspacing = 0.06\nsurface.style = '" + style +
         "'\n[[layer.fill]]\nshape = { type = 'box', center = [0.6, 0.5], size = [1.2, 0.9] }\n"
         "[[collider]]\nshape = { type = 'chain', points = [[0, 2], [0, 0], [2, 0], [2, 2]] }\n";
}

}  // namespace virga::test
