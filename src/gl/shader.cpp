#include "gl/shader.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace virga::gl {
namespace {

constexpr int kPreambleLines = 2;

using Name = std::array<char, 1025>;  ///< GLSL ES allows no longer one.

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

Shader::Shader(const Api& gl, const Binaries& binaries, Source source)
    : gl_(gl), binaries_(binaries), source_(std::move(source)), name_(gl.CreateProgram()) {
  std::string text = join(with_preamble(source_->vertex, gl.es), '\0', source_->fragment);
  for (const std::string& output : source_->captured) append(text, '\0', output);
  key_ = binaries.key_of(text);
  if (!binaries.load(key_, name_)) compile();
}

Shader::~Shader() {
  if (gl_.lost) return;
  gl_.DeleteProgram(name_);
  if (stages_) std::ranges::for_each(*stages_, gl_.DeleteShader);
}

void Shader::compile() {
  const auto attach = [&](GLenum stage, const std::string& text) {
    const GLuint shader = gl_.CreateShader(stage);
    const std::string whole = with_preamble(text, gl_.es);
    const char* source = whole.c_str();
    gl_.ShaderSource(shader, 1, &source, nullptr);
    gl_.CompileShader(shader);
    gl_.AttachShader(name_, shader);
    return shader;
  };
  stages_ = {attach(GL_VERTEX_SHADER, source_->vertex),
             attach(GL_FRAGMENT_SHADER, source_->fragment)};
  std::vector<const char*> captured;
  for (const std::string& output : source_->captured) captured.push_back(output.c_str());
  if (!captured.empty()) {
    gl_.TransformFeedbackVaryings(name_, static_cast<GLsizei>(captured.size()), captured.data(),
                                  GL_INTERLEAVED_ATTRIBS);
  }
  binaries_.expect(name_);
  gl_.LinkProgram(name_);
}

GLint Shader::parameter(GLenum name) const {
  GLint value = 0;
  gl_.GetProgramiv(name_, name, &value);
  return value;
}

bool Shader::is_linking() const {
  constexpr GLenum kCompletionStatus = 0x91B1;
  // A lost context leaves this as it is, and must not be waited for.
  GLint complete = GL_TRUE;
  if (source_ && gl_.tells_completion) gl_.GetProgramiv(name_, kCompletionStatus, &complete);
  return complete == GL_FALSE;
}

bool Shader::finish() {
  if (!source_) return false;
  const bool cached = !stages_ && parameter(GL_LINK_STATUS) != GL_FALSE;
  if (!cached) {
    if (!stages_) compile();
    const bool linked = parameter(GL_LINK_STATUS) != GL_FALSE;
    for (const Stage stage : {kVertex, kFragment}) {
      const GLuint shader = (*stages_)[stage];
      GLint compiled = GL_TRUE;
      if (!linked) gl_.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
      if (compiled == GL_FALSE && !failure_) {
        failure_ = failure_in(gl_.GetShaderInfoLog, shader, stage);
      }
      gl_.DeleteShader(shader);
    }
    if (!linked && !failure_) failure_ = failure_in(gl_.GetProgramInfoLog, name_, kLink);
    if (linked) binaries_.store(key_, name_);
  }
  source_.reset();
  stages_.reset();
  if (!failure_) find_inputs();
  return cached;
}

void Shader::feed_attributes() const {
  for (GLint i = parameter(GL_ACTIVE_ATTRIBUTES); i-- > 0;) {
    Name name{};
    GLint length = 0;
    GLenum type = 0;
    gl_.GetActiveAttrib(name_, static_cast<GLuint>(i), name.size(), nullptr, &length, &type,
                        name.data());
    const GLint location = gl_.GetAttribLocation(name_, name.data());
    const Setter* kind = setter_of(type);
    if (location < 0 || kind == std::end(kSetters) || kind->matrices != nullptr) continue;
    const auto place = static_cast<GLuint>(location);
    const auto numbers = static_cast<GLint>(kind->numbers);
    if (kind->reals != nullptr) {
      gl_.VertexAttribPointer(place, numbers, GL_FLOAT, GL_FALSE, 0, nullptr);
    } else {
      gl_.VertexAttribIPointer(place, numbers, kind->ints ? GL_INT : GL_UNSIGNED_INT, 0, nullptr);
    }
    gl_.EnableVertexAttribArray(place);
  }
}

void Shader::find_inputs() {
  use();
  const GLint count = parameter(GL_ACTIVE_UNIFORMS);
  GLint units = 0;
  for (GLint i = 0; i < count; ++i) {
    Name name{};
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
