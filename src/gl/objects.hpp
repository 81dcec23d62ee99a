// GL objects that delete themselves, and the ownership of what a context holds.
#pragma once

#include <map>
#include <memory>

#include "gl/api.hpp"

namespace virga::gl {

/// A buffer, texture, sampler, framebuffer or vertex array.
class Object {
 public:
  Object(const Api& gl, PFNGLGENBUFFERSPROC make, PFNGLDELETEBUFFERSPROC destroy)
      : gl_(gl), destroy_(destroy) {
    make(1, &name_);
  }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() {
    if (!gl_.lost) destroy_(1, &name_);
  }

  operator GLuint() const { return name_; }

 private:
  const Api& gl_;
  PFNGLDELETEBUFFERSPROC destroy_;
  GLuint name_ = 0;
};

/// A value for each owner in the world, such as a layer or a liquid, for as long as that lives.
template <class T>
class Kept {
 public:
  /// It is made from `args` if there is none yet.
  template <class... Args>
  T& of(const std::weak_ptr<const void>& owner, Args&&... args) {
    return items_.try_emplace(owner, std::forward<Args>(args)...).first->second;
  }

  void sweep() {
    std::erase_if(items_, [](const auto& item) { return item.first.expired(); });
  }

 private:
  std::map<std::weak_ptr<const void>, T, std::owner_less<>> items_;
};

}  // namespace virga::gl
