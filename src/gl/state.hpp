// The GL state that Virga changes.
#pragma once

#include <array>

#include "gl/api.hpp"

namespace virga::gl {

inline constexpr GLint kImageUnit = 0;
inline constexpr GLint kTableUnit = 1;

/// Sets what Virga relies on, whatever the host left; and puts the host's back when it ends.
class BorrowedState {
 public:
  BorrowedState(const Api& gl, bool restore);
  BorrowedState(const BorrowedState&) = delete;
  BorrowedState& operator=(const BorrowedState&) = delete;
  ~BorrowedState();

 private:
  struct Values {
    GLint program = 0, vertex_array = 0, array_buffer = 0, unpack_buffer = 0;
    GLint active_texture = GL_TEXTURE0;
    std::array<GLint, 2> textures{}, samplers{};
    std::array<GLint, 4> unpack{4, 0, 0, 0};
    std::array<GLint, 4> factors{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
    std::array<GLint, 2> equations{GL_FUNC_ADD, GL_FUNC_ADD};
    bool blend = true, cull = false, depth_write = false;
  };

  void save();
  void apply(const Values& values) const;

  const Api& gl_;
  bool restore_;
  Values saved_;
};

}  // namespace virga::gl
