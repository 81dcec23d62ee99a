#include "gl/objects.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/premultiply.hpp"
#include "expr/glsl.hpp"
#include "gl/shaders.hpp"
#include "gl/state.hpp"

namespace virga::gl {
namespace {

constexpr auto kWidth = static_cast<GLsizei>(expr::kTableWidth);

/// The first line, which is the cause.
std::string log_of(PFNGLGETSHADERINFOLOGPROC get, GLuint name) {
  std::array<char, 256> log{};
  get(name, log.size(), nullptr, log.data());
  const std::string text = log.data();
  return text.substr(0, text.find('\n'));
}

void bind_to(const Api& gl, GLint unit, GLuint texture) {
  gl.ActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  gl.BindTexture(GL_TEXTURE_2D, texture);
}

void set_filters(const Api& gl, GLint minify, GLint magnify) {
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minify);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnify);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

}  // namespace

Shader::Shader(const Api& gl, const std::string& vertex, const std::string& fragment,
               std::span<const char* const> captured)
    : gl_(gl), name_(gl.CreateProgram()) {
  const std::string start = preamble(gl.es);
  const auto compile = [&](GLenum stage, const std::string& text) {
    const GLuint shader = gl.CreateShader(stage);
    const std::array parts{start.c_str(), text.c_str()};
    gl.ShaderSource(shader, parts.size(), parts.data(), nullptr);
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
  for (const GLuint stage : stages) {
    if (linked == GL_FALSE && failure_.empty()) failure_ = log_of(gl.GetShaderInfoLog, stage);
    gl.DeleteShader(stage);
  }
  if (linked == GL_FALSE) {
    if (failure_.empty()) failure_ = log_of(gl.GetProgramInfoLog, name_);
    failure_.insert(0, "the driver refused the shader: ");
    return;
  }
  const auto find = [&](const char* name) { return gl.GetUniformLocation(name_, name); };
  uniforms_ = {find("u_to_clip"),       find("u_right"),     find("u_up"),
               find("u_eye"),           find("u_facing"),    find("u_sheet"),
               find("u_premultiplied"), find("u_constants"), find("u_runs"),
               find("u_order"),         find("u_viewport"),  find("u_plane"),
               find("u_tint")};
  use();
  gl.Uniform1i(find("u_texture"), kImageUnit);
  gl.Uniform1i(find("u_table"), kTableUnit);
}

Shader::~Shader() {
  if (!gl_.lost) gl_.DeleteProgram(name_);
}

ImageTexture::ImageTexture(const Api& gl, const Image& image, const Look& look)
    : gl_(gl), texture_(gl, gl.GenTextures, gl.DeleteTextures) {
  // Filtering premultiplied texels keeps the colour of transparent ones out of the edges.
  Image texels = image;
  if (look.blend.premultiplied) premultiply(texels);
  bind();
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                texels.rgba.data());
  if (!look.smooth) {
    set_filters(gl, GL_NEAREST, GL_NEAREST);
    return;
  }
  set_filters(gl, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
  if (look.columns * look.rows > 1) {
    // Smaller levels would blend a cell with its neighbours.
    const int cell = std::min(image.width / look.columns, image.height / look.rows);
    const auto levels = static_cast<GLint>(std::bit_width(static_cast<unsigned>(cell)));
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, std::max(0, levels - 4));
  }
  gl.GenerateMipmap(GL_TEXTURE_2D);
}

void ImageTexture::bind() const { bind_to(gl_, kImageUnit, texture_); }

bool TableTexture::fits(std::span<const std::uint32_t> words) const {
  return std::ssize(words) / 4 <= std::ptrdiff_t{kWidth} * gl_.max_texture_size;
}

void TableTexture::upload(std::span<const std::uint32_t> words) {
  const auto quads = static_cast<GLsizei>(words.size() / 4);
  const GLsizei whole_rows = quads / kWidth;
  const GLsizei rest = quads % kWidth;
  bind_to(gl_, kTableUnit, texture_);
  if (quads > kWidth * rows_) {
    rows_ = std::min(2 * whole_rows + 1, gl_.max_texture_size);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, kWidth, rows_, 0, GL_RGBA_INTEGER,
                   GL_UNSIGNED_INT, nullptr);
    set_filters(gl_, GL_NEAREST, GL_NEAREST);
  }
  const auto send = [&](GLsizei row, GLsizei width, GLsizei height) {
    gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, row, width, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                      words.data() + std::ptrdiff_t{4} * kWidth * row);
  };
  if (whole_rows > 0) send(0, kWidth, whole_rows);
  if (rest > 0) send(whole_rows, rest, 1);
}

}  // namespace virga::gl
