#include "gl/painter.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "particles/evaluator.hpp"

namespace virga::gl {
namespace {

/// Quads in one GL instance. Drivers spend more on an instance than on four vertices.
constexpr GLsizei kQuadsAtOnce = 4096;
constexpr std::size_t kCapturedAtOnce = 1 << 18;

/// In the order of `BlendFactor`.
constexpr GLenum kFactors[] = {GL_ZERO,
                               GL_ONE,
                               GL_SRC_COLOR,
                               GL_ONE_MINUS_SRC_COLOR,
                               GL_SRC_ALPHA,
                               GL_ONE_MINUS_SRC_ALPHA,
                               GL_DST_ALPHA,
                               GL_ONE_MINUS_DST_ALPHA,
                               GL_DST_COLOR,
                               GL_ONE_MINUS_DST_COLOR,
                               GL_SRC_ALPHA_SATURATE};

GLsizei divide_up(GLsizei a, GLsizei b) { return (a + b - 1) / b; }

}  // namespace

Painter::Painter(const Api& gl, Layers& layers)
    : gl_(gl),
      layers_(layers),
      quads_(gl, gl.GenVertexArrays, gl.DeleteVertexArrays),
      indices_(gl, gl.GenBuffers, gl.DeleteBuffers),
      sprites_(gl, gl.GenVertexArrays, gl.DeleteVertexArrays),
      fields_(gl, gl.GenBuffers, gl.DeleteBuffers) {
  // The two triangles of a strip, so that both paths cover the same pixels.
  std::vector<GLushort> indices;
  for (int quad = 0; quad < kQuadsAtOnce; ++quad) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      indices.push_back(static_cast<GLushort>(4 * quad + corner));
    }
  }
  gl.BindVertexArray(quads_);
  gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(indices))),
                indices.data(), GL_STATIC_DRAW);
  gl.BindVertexArray(sprites_);
  for (GLuint field = 0; field < Sprites::kFields; ++field) gl.EnableVertexAttribArray(field);
}

void Painter::begin_frame() {
  std::array<GLint, 4> viewport{};
  gl_.GetIntegerv(GL_VIEWPORT, viewport.data());
  viewport_ = {static_cast<float>(viewport[2]), static_cast<float>(viewport[3])};
}

void Painter::set_look(const Shader& shader, const DrawList& list, const Look& look) const {
  const Shader::Uniforms& at = shader.at();
  gl_.UniformMatrix4fv(at.to_clip, 1, GL_FALSE, list.to_clip.data());
  gl_.Uniform3f(at.right, list.right.x, list.right.y, list.right.z);
  gl_.Uniform3f(at.up, list.up.x, list.up.y, list.up.z);
  gl_.Uniform4f(at.eye, list.eye.x, list.eye.y, list.eye.z, list.perspective ? 1 : 0);
  gl_.Uniform1i(at.facing, static_cast<GLint>(look.facing));
  gl_.Uniform4f(at.sheet, look.origin.x, look.origin.y, static_cast<float>(look.columns),
                static_cast<float>(look.rows));
  gl_.Uniform1i(at.premultiplied, look.blend.premultiplied ? 1 : 0);
  // A fragment can stand for part of a pixel only if its colour is premultiplied.
  const Vec2 viewport = look.smooth && look.blend.premultiplied ? viewport_ : Vec2{};
  gl_.Uniform2f(at.viewport, viewport.x, viewport.y);
  // The target's alpha is coverage, and light that is only added covers nothing.
  const bool covers = look.blend.destination != BlendFactor::One;
  gl_.BlendFuncSeparate(kFactors[static_cast<int>(look.blend.source)],
                        kFactors[static_cast<int>(look.blend.destination)],
                        covers ? GL_ONE : GL_ZERO, covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

void Painter::use_generated(const Shader& shader, Layer& layer,
                            const particles::Table& table) const {
  shader.use();
  const std::vector<float>& constants = layer.particle.constants;
  if (!constants.empty()) {
    gl_.Uniform4fv(shader.at().constants, static_cast<GLsizei>(constants.size() / 4),
                   constants.data());
  }
  gl_.Uniform2ui(shader.at().runs, table.first_run, static_cast<GLuint>(table.runs.size()));
  layer.table.upload(table.words);
  gl_.BindVertexArray(quads_);
}

std::size_t Painter::draw_generated(const DrawList& list, Layer& layer,
                                    const particles::Program& program,
                                    const particles::Table& table) {
  use_generated(*layer.shader, layer, table);
  layer.image->bind();
  set_look(*layer.shader, list, program.layer().look);
  const auto count = static_cast<GLsizei>(table.candidates);
  const GLsizei instances = divide_up(count, kQuadsAtOnce);
  const GLsizei quads = divide_up(count, instances);
  const bool reversed = program.layer().sort == particles::Sort::OldestOnTop;
  gl_.Uniform4i(layer.shader->at().order, reversed ? count - 1 : 0, reversed ? -1 : 1, count,
                quads);
  gl_.DrawElementsInstanced(GL_TRIANGLES, 6 * quads, GL_UNSIGNED_SHORT, nullptr, instances);
  return std::span(table.words).size_bytes();
}

std::size_t Painter::draw_evaluated(const DrawList& list, const Layer& layer, const Look& look,
                                    const Sprites& sprites) {
  // The buffer holds one word for each field, for those that are constant, and then the arrays.
  std::array<std::uint32_t, Sprites::kFields> constants{};
  std::array<std::size_t, Sprites::kFields> offsets{};
  std::array<bool, Sprites::kFields> owns_array{};
  const std::size_t array_bytes = sprites.count * sizeof(std::uint32_t);
  std::size_t size = sizeof constants;
  for (std::size_t i = 0; i < Sprites::kFields; ++i) {
    const Sprites::Column& field = sprites.fields[i];
    const auto first = static_cast<std::size_t>(
        std::ranges::find(sprites.fields, field.words, &Sprites::Column::words) -
        sprites.fields.begin());
    constants[i] = field.constant;
    owns_array[i] = field.words != nullptr && first == i;
    offsets[i] = field.words == nullptr ? i * sizeof(std::uint32_t) : offsets[first];
    if (owns_array[i]) offsets[i] = std::exchange(size, size + array_bytes);
  }

  gl_.BindVertexArray(sprites_);
  gl_.BindBuffer(GL_ARRAY_BUFFER, fields_);
  gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), nullptr, GL_STREAM_DRAW);
  gl_.BufferSubData(GL_ARRAY_BUFFER, 0, sizeof constants, constants.data());
  for (GLuint i = 0; i < Sprites::kFields; ++i) {
    const std::uint32_t* words = sprites.fields[i].words;
    if (owns_array[i]) {
      gl_.BufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(offsets[i]),
                        static_cast<GLsizeiptr>(array_bytes), words);
    }
    const auto* offset = std::bit_cast<const void*>(offsets[i]);
    if (i == Sprites::Rgba) {
      gl_.VertexAttribIPointer(i, 1, GL_UNSIGNED_INT, 0, offset);
    } else {
      gl_.VertexAttribPointer(i, 1, GL_FLOAT, GL_FALSE, 0, offset);
    }
    gl_.VertexAttribDivisor(i, words != nullptr ? 1 : particles::kMaxCandidates);
  }
  layer.evaluated->use();
  layer.image->bind();
  set_look(*layer.evaluated, list, look);
  gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(sprites.count));
  return size;
}

std::size_t Painter::upload(const LiquidBatch& liquid, LiquidArrays& arrays) const {
  const auto positions = static_cast<GLsizeiptr>(liquid.positions.size_bytes());
  const auto colors = static_cast<GLsizeiptr>(liquid.colors.size_bytes());
  gl_.BindBuffer(GL_ARRAY_BUFFER, arrays.buffer);
  gl_.BufferData(GL_ARRAY_BUFFER, positions + colors, nullptr, GL_STREAM_DRAW);
  gl_.BufferSubData(GL_ARRAY_BUFFER, 0, positions, liquid.positions.data());
  gl_.BufferSubData(GL_ARRAY_BUFFER, positions, colors, liquid.colors.data());
  gl_.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  gl_.VertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0,
                          std::bit_cast<const void*>(positions));
  for (const GLuint attribute : {0, 1}) {
    gl_.EnableVertexAttribArray(attribute);
    gl_.VertexAttribDivisor(attribute, 1);
  }
  arrays.revision = liquid.revision;
  return static_cast<std::size_t>(positions + colors);
}

std::size_t Painter::draw_liquid(const DrawList& list, const Shader& shader, const Batch& batch) {
  const LiquidBatch& liquid = *batch.liquid;
  LiquidArrays& arrays = layers_.arrays(liquid);
  gl_.BindVertexArray(arrays.layout);
  const std::size_t bytes = arrays.revision == liquid.revision ? 0 : upload(liquid, arrays);
  shader.use();
  set_look(shader, list, batch.look);
  gl_.Uniform4f(shader.at().plane, liquid.to_effect.x, liquid.to_effect.y, liquid.z,
                liquid.spacing * LiquidBatch::kDiscSize);
  gl_.Uniform4f(shader.at().tint, liquid.tint.r, liquid.tint.g, liquid.tint.b, liquid.tint.a);
  gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(liquid.positions.size()));
  return bytes;
}

Result<std::vector<std::uint32_t>> Painter::capture(Layer& layer, const particles::Table& table) {
  constexpr std::array kCaptured{"read0", "read1", "read2", "read3"};
  constexpr std::size_t kWords = particles::kReadOutputs.size();
  static_assert(kWords == 4 * kCaptured.size());
  std::vector<std::uint32_t> words(kWords * table.candidates);
  if (words.empty()) return words;
  if (!layer.capture) {
    layer.capture =
        layers_.shader(capturing_shader(layer.particle), empty_fragment_shader(), kCaptured);
  }
  if (!layer.capture->failure().empty()) return Error{layer.capture->failure()};
  use_generated(*layer.capture, layer, table);

  const Object buffer(gl_, gl_.GenBuffers, gl_.DeleteBuffers);
  const auto hosts = static_cast<GLuint>(gl_.integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING));
  gl_.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  gl_.Enable(GL_RASTERIZER_DISCARD);
  bool mapped = true;
  for (std::size_t first = 0; mapped && first < table.candidates; first += kCapturedAtOnce) {
    const std::size_t count = std::min(kCapturedAtOnce, table.candidates - first);
    const auto bytes = static_cast<GLsizeiptr>(count * kWords * sizeof(std::uint32_t));
    gl_.BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, nullptr, GL_STREAM_READ);
    gl_.BeginTransformFeedback(GL_POINTS);
    gl_.DrawArrays(GL_POINTS, static_cast<GLint>(first), static_cast<GLsizei>(count));
    gl_.EndTransformFeedback();
    const void* data = gl_.MapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, GL_MAP_READ_BIT);
    mapped = data != nullptr;
    if (mapped) {
      std::memcpy(&words[first * kWords], data, static_cast<std::size_t>(bytes));
      gl_.UnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
    }
  }
  gl_.Disable(GL_RASTERIZER_DISCARD);
  gl_.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, hosts);
  if (!mapped) return Error{"the driver could not give back the captured particles"};
  return words;
}

}  // namespace virga::gl
