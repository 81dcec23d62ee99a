// The part of GL's state that has the same value whenever Virga starts to work.
#pragma once

#include <array>

#include "gl/api.hpp"

namespace virga::gl {

/// Puts the host's values aside for as long as it lives. Without `restore` they are not read, and
/// Virga's stay.
class HostSettings {
 public:
  static constexpr GLint kMostBuffers = 16;  ///< Draw buffers. GL has names for no more.

  HostSettings(const Api& gl, bool restore);
  HostSettings(const HostSettings&) = delete;
  HostSettings& operator=(const HostSettings&) = delete;
  ~HostSettings();

 private:
  /// Of one draw buffer.
  struct Blending {
    bool enabled = false;
    std::array<GLenum, 4> factors{};
    std::array<GLenum, 2> equations{};
    std::array<GLint, 4> mask{};
    bool operator==(const Blending&) const = default;
  };
  struct Feedback {
    GLuint buffer = 0;  ///< At index 0.
    GLint64 start = 0, size = 0;
    /// While the host's own feedback is under way, another object stands in for it.
    GLuint hosts = 0, stand_in = 0;
    bool resume = false;
  };

  void save();
  void save_feedback();
  void restore_feedback() const;
  [[nodiscard]] Blending blending_of(GLuint buffer) const;
  void restore_blending() const;
  [[nodiscard]] GLuint blended_buffers() const;

  const Api& gl_;
  bool restore_;
  std::array<GLint, 48> values_{};
  std::array<GLfloat, 8> transfers_{};
  std::array<GLint, 2> polygon_modes_{};
  std::array<Blending, kMostBuffers> blendings_{};
  Feedback feedback_;
};

}  // namespace virga::gl
