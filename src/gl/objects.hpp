// GL objects that delete themselves, and the ownership of what a context holds.
#pragma once

#include <algorithm>
#include <array>
#include <list>
#include <map>
#include <memory>
#include <tuple>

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

/// A value for each of the last few sizes of view, so that the views of one frame do not undo one
/// another's work.
template <class T>
class PerViewSize {
 public:
  /// It is made from `args`, or is the one that was used longest ago, if there is none yet.
  template <class... Args>
  T& of(GLint width, GLint height, Args&&... args) {
    const Size size{width, height};
    auto found = std::ranges::find(items_, size, &Item::first);
    if (found == items_.end() && items_.size() < kMost) {
      items_.emplace_back(std::piecewise_construct, std::tuple(size),
                          std::forward_as_tuple(std::forward<Args>(args)...));
    }
    items_.splice(items_.begin(), items_, found != items_.end() ? found : std::prev(found));
    items_.front().first = size;
    return items_.front().second;
  }

 private:
  static constexpr std::size_t kMost = 3;
  using Size = std::array<GLint, 2>;
  using Item = std::pair<Size, T>;

  std::list<Item> items_;  ///< The last used is first.
};

}  // namespace virga::gl
