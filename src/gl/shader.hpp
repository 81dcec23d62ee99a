// A linked program, with its uniforms by name.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gl/binaries.hpp"

namespace virga::gl {

/// Puts the version and the precisions in front of a shader, and round its `#extension` lines.
std::string with_preamble(std::string_view text, bool es);

class Shader {
 public:
  enum Stage : std::uint8_t { kVertex, kFragment, kLink };

  /// The driver's first complaint.
  struct Failure {
    Stage stage;
    int line;  ///< In the text as it was given; 0 if there is none.
    std::string cause;

    /// For a shader that holds no text of a user's.
    [[nodiscard]] Error error() const { return {"the driver refused the shader: " + cause}; }
  };

  struct Input {
    std::string name;
    GLint location = 0;
    GLenum type = 0;
    GLsizei length = 1;
    GLint unit = -1;  ///< Only a sampler has one.
  };

  struct Source {
    std::string vertex, fragment;
    std::vector<std::string> captured;  ///< Outputs that go to transform feedback.
  };

  /// Sets the driver to work, and does not wait for it.
  Shader(const Api& gl, const Binaries& binaries, Source source);
  Shader(const Shader&) = delete;
  Shader& operator=(const Shader&) = delete;
  ~Shader();

  /// Whether `finish` would wait for the driver, as far as that tells.
  [[nodiscard]] bool is_linking() const;
  /// Waits for the driver. Until then the program has no failure and no inputs. Returns whether
  /// this call found it good as the cache gave it.
  bool finish();

  [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
  void use() const { gl_.UseProgram(name_); }
  /// Points each of its attributes at the start of the array buffer, in the bound vertex array.
  void feed_attributes() const;

  /// Only those that the program reads.
  [[nodiscard]] std::span<const Input> inputs() const { return inputs_; }
  /// Null if the program does not read it.
  [[nodiscard]] const Input* find(std::string_view name) const;

  // These are for the program in use. They pass over a name that it does not read.

  /// Converts to the uniform's type. What `numbers` leave of it becomes 0.
  void set(const Input& input, std::span<const float> numbers) const;
  void set(std::string_view name, std::span<const float> numbers) const {
    if (const Input* input = find(name)) set(*input, numbers);
  }
  void set(std::string_view name, std::initializer_list<float> numbers) const {
    set(name, std::span(numbers));
  }
  /// For a `uvec4`, or an array of them.
  void set_words(std::string_view name, std::span<const std::uint32_t> words) const;

 private:
  void compile();
  [[nodiscard]] GLint parameter(GLenum name) const;
  void find_inputs();

  const Api& gl_;
  const Binaries& binaries_;
  std::optional<Source> source_;  ///< Until it is finished.
  std::string key_;
  GLuint name_;
  std::optional<std::array<GLuint, 2>> stages_;  ///< While it is being compiled.
  std::vector<Input> inputs_;
  std::optional<Failure> failure_;
  mutable std::vector<float> reals_;
  mutable std::vector<GLint> wholes_;
};

}  // namespace virga::gl
