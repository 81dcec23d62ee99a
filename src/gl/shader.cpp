#include "gl/shader.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace virga::gl {
namespace {

constexpr int kPreambleLines = 2;

/// How a type of uniform is set: through one of the three kinds of call.
struct Setter {
  GLenum type;
  std::size_t numbers;
  PFNGLUNIFORM1FVPROC Api::*reals = nullptr;
  PFNGLUNIFORMMATRIX2FVPROC Api::*matrices = nullptr;
  PFNGLUNIFORM1IVPROC Api::*ints = nullptr;
  PFNGLUNIFORM1UIVPROC Api::*uints = nullptr;
};

constexpr Setter kSetters[] = {
    {GL_FLOAT, 1, &Api::Uniform1fv},
    {GL_FLOAT_VEC2, 2, &Api::Uniform2fv},
    {GL_FLOAT_VEC3, 3, &Api::Uniform3fv},
    {GL_FLOAT_VEC4, 4, &Api::Uniform4fv},
    {GL_FLOAT_MAT4, 16, {}, &Api::UniformMatrix4fv},
    {GL_FLOAT_MAT3, 9, {}, &Api::UniformMatrix3fv},
    {GL_FLOAT_MAT2, 4, {}, &Api::UniformMatrix2fv},
    {GL_FLOAT_MAT2x3, 6, {}, &Api::UniformMatrix2x3fv},
    {GL_FLOAT_MAT3x2, 6, {}, &Api::UniformMatrix3x2fv},
    {GL_FLOAT_MAT2x4, 8, {}, &Api::UniformMatrix2x4fv},
    {GL_FLOAT_MAT4x2, 8, {}, &Api::UniformMatrix4x2fv},
    {GL_FLOAT_MAT3x4, 12, {}, &Api::UniformMatrix3x4fv},
    {GL_FLOAT_MAT4x3, 12, {}, &Api::UniformMatrix4x3fv},
    {GL_BOOL, 1, &Api::Uniform1fv},
    {GL_BOOL_VEC2, 2, &Api::Uniform2fv},
    {GL_BOOL_VEC3, 3, &Api::Uniform3fv},
    {GL_BOOL_VEC4, 4, &Api::Uniform4fv},
    {GL_INT, 1, {}, {}, &Api::Uniform1iv},
    {GL_INT_VEC2, 2, {}, {}, &Api::Uniform2iv},
    {GL_INT_VEC3, 3, {}, {}, &Api::Uniform3iv},
    {GL_INT_VEC4, 4, {}, {}, &Api::Uniform4iv},
    {GL_UNSIGNED_INT, 1, {}, {}, {}, &Api::Uniform1uiv},
    {GL_UNSIGNED_INT_VEC2, 2, {}, {}, {}, &Api::Uniform2uiv},
    {GL_UNSIGNED_INT_VEC3, 3, {}, {}, {}, &Api::Uniform3uiv},
    {GL_UNSIGNED_INT_VEC4, 4, {}, {}, {}, &Api::Uniform4uiv},
};

const Setter* setter_of(GLenum type) { return std::ranges::find(kSetters, type, &Setter::type); }

/// Drivers write "0:12(5): error: x", "0(12) : error C1: x" or "ERROR: 0:12: x".
Shader::Failure failure_in(PFNGLGETSHADERINFOLOGPROC get, GLuint name, Shader::Stage stage) {
  std::string log(1 << 16, '\0');
  get(name, static_cast<GLsizei>(log.size()), nullptr, log.data());
  std::string_view text = log.c_str();
  // Warnings, or a heading, may come before it.
  std::string_view best;
  for (int best_rank = -1; !text.empty();) {
    const std::string_view row = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(row.size() + 1, text.size()));
    const auto has = [row](std::string_view part) { return row.find(part) < row.size() ? 1 : 0; };
    const int rank = (has("error") | has("ERROR")) * (1 + (has("0:") | has("0(")));
    if (rank > best_rank) best = row, best_rank = rank;
  }
  text = best.substr(0, 256);
  if (text.starts_with("ERROR: ")) text.remove_prefix(7);
  int line = 0;
  if (text.starts_with("0:") || text.starts_with("0(")) {
    std::from_chars(text.data() + 2, text.data() + text.size(), line);
    text.remove_prefix(std::min(text.find_first_not_of("0123456789:() "), text.size()));
  }
  if (text.starts_with("error: ")) text.remove_prefix(7);
  return {stage, std::max(line - kPreambleLines, 0), std::string(text)};
}

}  // namespace

std::string with_preamble(std::string_view text, bool es) {
  std::size_t code = 0;
  while (text.substr(code).starts_with("#extension")) code = text.find('\n', code) + 1;
  return join("#version ", es ? "300 es\n" : "330 core\n", text.substr(0, code),
              "precision highp float; precision highp int;",
              // Desktop GLSL has no precision for samplers.
              es ? " precision highp sampler2D;\n" : "\n", text.substr(code));
}

Shader::Shader(const Api& gl, const std::string& vertex, const std::string& fragment,
               std::span<const char* const> captured)
    : gl_(gl), name_(gl.CreateProgram()) {
  const auto compile = [&](GLenum stage, const std::string& text) {
    const GLuint shader = gl.CreateShader(stage);
    const std::string whole = with_preamble(text, gl.es);
    const char* source = whole.c_str();
    gl.ShaderSource(shader, 1, &source, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(name_, shader);
    return shader;
  };
  const std::array stages{compile(GL_VERTEX_SHADER, vertex), compile(GL_FRAGMENT_SHADER, fragment)};
  if (!captured.empty()) {
    gl.TransformFeedbackVaryings(name_, static_cast<GLsizei>(captured.size()), captured.data(),
                                 GL_INTERLEAVED_ATTRIBS);
  }
  gl.LinkProgram(name_);
  GLint linked = GL_FALSE;
  gl.GetProgramiv(name_, GL_LINK_STATUS, &linked);
  for (const Stage stage : {kVertex, kFragment}) {
    GLint compiled = linked;
    if (linked == GL_FALSE) gl.GetShaderiv(stages[stage], GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE && !failure_) {
      failure_ = failure_in(gl.GetShaderInfoLog, stages[stage], stage);
    }
    gl.DeleteShader(stages[stage]);
  }
  if (linked == GL_FALSE && !failure_) failure_ = failure_in(gl.GetProgramInfoLog, name_, kLink);
  if (!failure_) find_inputs();
}

Shader::~Shader() {
  if (!gl_.lost) gl_.DeleteProgram(name_);
}

void Shader::find_inputs() {
  use();
  GLint count = 0, units = 0;
  gl_.GetProgramiv(name_, GL_ACTIVE_UNIFORMS, &count);
  for (GLint i = 0; i < count; ++i) {
    std::array<char, 1025> name{};  // GLSL ES allows no longer one.
    Input input;
    gl_.GetActiveUniform(name_, static_cast<GLuint>(i), name.size(), nullptr, &input.length,
                         &input.type, name.data());
    input.location = gl_.GetUniformLocation(name_, name.data());
    input.name = name.data();
    if (input.name.ends_with("[0]")) input.name.resize(input.name.size() - 3);
    if (input.location < 0) continue;
    if (setter_of(input.type) == std::end(kSetters)) {
      input.unit = units++;
      gl_.Uniform1iv(input.location, 1, &input.unit);
    }
    inputs_.push_back(std::move(input));
  }
}

const Shader::Input* Shader::find(std::string_view name) const {
  const auto found = std::ranges::find(inputs_, name, &Input::name);
  return found == inputs_.end() ? nullptr : &*found;
}

void Shader::set(const Input& input, std::span<const float> numbers) const {
  if (input.unit >= 0) return;
  const Setter& setter = *setter_of(input.type);
  const std::size_t size = setter.numbers * static_cast<std::size_t>(input.length);
  if (numbers.size() < size) {
    reals_.assign(numbers.begin(), numbers.end());
    reals_.resize(size);
    numbers = reals_;
  }
  if (setter.reals != nullptr) {
    return (gl_.*setter.reals)(input.location, input.length, numbers.data());
  }
  if (setter.matrices != nullptr) {
    return (gl_.*setter.matrices)(input.location, input.length, GL_FALSE, numbers.data());
  }
  wholes_.clear();
  for (const float x : numbers) wholes_.push_back(static_cast<GLint>(std::llround(x)));
  if (setter.ints != nullptr) {
    return (gl_.*setter.ints)(input.location, input.length, wholes_.data());
  }
  (gl_.*setter.uints)(input.location, input.length,
                      reinterpret_cast<const GLuint*>(wholes_.data()));
}

void Shader::set_words(std::string_view name, std::span<const std::uint32_t> words) const {
  const Input* input = find(name);
  if (input == nullptr) return;
  gl_.Uniform4uiv(input->location, std::min(input->length, static_cast<GLsizei>(words.size() / 4)),
                  words.data());
}

}  // namespace virga::gl
