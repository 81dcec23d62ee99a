// The GL state that Virga changes.
#pragma once

#include <array>
#include <optional>

#include "gl/settings.hpp"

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
  struct Unit {
    GLint texture = 0, sampler = 0;
  };
  /// Most frames never leave the host's target, and so never ask for this.
  struct Target {
    GLint framebuffer = 0, read_framebuffer = 0;
    std::array<GLint, 4> mask{};
    bool scissor = false, depth = false, stencil = false;
  };

  const Target& target();
  void apply(const Target& target, const Rect& viewport) const;

  const Api& gl_;
  bool restore_;
  HostSettings settings_;
  std::array<GLenum, HostSettings::kMostBuffers> draw_buffers_{};
  GLsizei hosts_buffers_ = 0;  ///< How many of those, if the host draws into more than one.
  std::array<std::optional<Unit>, kUnits> units_;
  std::optional<Rect> viewport_;
  std::optional<Target> target_;
  bool away_ = false;  ///< Whether the target is not as the host left it.
};

}  // namespace virga::gl
