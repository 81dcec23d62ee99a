// The GL state that Virga changes.
#pragma once

#include <array>
#include <optional>

#include "gl/api.hpp"

namespace virga::gl {

/// In pixels, from the bottom left.
struct Rect {
  GLint x = 0, y = 0, width = 0, height = 0;
  bool operator==(const Rect&) const = default;
};

/// Sets what Virga relies on, whatever the host left; and puts the host's back when it ends.
class BorrowedState {
 public:
  static constexpr GLint kUnits = 16;

  BorrowedState(const Api& gl, bool restore);
  BorrowedState(const BorrowedState&) = delete;
  BorrowedState& operator=(const BorrowedState&) = delete;
  ~BorrowedState();

  /// Also makes that unit the active one.
  void bind_texture(GLint unit, GLuint texture, GLuint sampler = 0);

  /// The host's, whatever is in force.
  const Rect& viewport();
  GLuint framebuffer() { return static_cast<GLuint>(target().framebuffer); }

  /// Sends drawing to a framebuffer of Virga's, clear of the host's scissor, tests and mask. The
  /// host's is then the one that is read.
  void draw_to(GLuint framebuffer, const Rect& viewport);
  /// Sends it to the host's again, as the host left it, but perhaps with no depth test.
  void draw_to_host(bool test_depth = true);

 private:
  struct Values {
    GLint program = 0, vertex_array = 0, array_buffer = 0, unpack_buffer = 0;
    GLint active_texture = GL_TEXTURE0;
    std::array<GLint, 4> unpack{4, 0, 0, 0};
    std::array<GLint, 4> factors{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
    std::array<GLint, 2> equations{GL_FUNC_ADD, GL_FUNC_ADD};
    bool blend = true, cull = false, depth_write = false;
  };
  struct Unit {
    GLint texture = 0, sampler = 0;
  };
  /// Most frames never leave the host's target, and so never ask for this.
  struct Target {
    GLint framebuffer = 0, read_framebuffer = 0;
    std::array<GLint, 4> mask{};
    bool scissor = false, depth = false, stencil = false;
  };

  void save();
  void apply(const Values& values) const;
  const Target& target();
  void apply(const Target& target, const Rect& viewport) const;

  const Api& gl_;
  bool restore_;
  Values saved_;
  std::array<std::optional<Unit>, kUnits> units_;
  std::optional<Rect> viewport_;
  std::optional<Target> target_;
  bool away_ = false;  ///< Whether the target is not as the host left it.
};

}  // namespace virga::gl
