#include "gl/quads/quad_painter.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "particles/evaluator.hpp"
#include "world/state.hpp"

namespace virga::gl {
namespace {

using particles::Program;
using particles::Table;

/// Quads in one GL instance. Drivers spend more on an instance than on four vertices.
constexpr GLsizei kQuadsAtOnce = 4096;
constexpr std::size_t kCapturedAtOnce = 1 << 18;
/// The fields that are vertex arrays. There are too few of those for a material's as well.
constexpr std::size_t kArrays = Sprites::Age;

std::uint32_t divide_up(std::uint32_t a, std::uint32_t b) { return (a + b - 1) / b; }

}  // namespace

QuadPainter::QuadPainter(Context& context, Backend backend)
    : context_(context),
      gl_(context.gl),
      backend_(backend),
      quads_(gl_, gl_.GenVertexArrays, gl_.DeleteVertexArrays),
      indices_(gl_, gl_.GenBuffers, gl_.DeleteBuffers),
      sprites_(gl_, gl_.GenVertexArrays, gl_.DeleteVertexArrays),
      fields_(gl_, gl_.GenBuffers, gl_.DeleteBuffers) {
  // The two triangles of a strip, so that both paths cover the same pixels.
  std::vector<GLushort> indices;
  for (int quad = 0; quad < kQuadsAtOnce; ++quad) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      indices.push_back(static_cast<GLushort>(4 * quad + corner));
    }
  }
  gl_.BindVertexArray(quads_);
  gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  gl_.BufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(indices))),
                 indices.data(), GL_STATIC_DRAW);
  gl_.BindVertexArray(sprites_);
  for (GLuint field = 0; field < kArrays; ++field) gl_.EnableVertexAttribArray(field);
}

QuadPainter::Ready QuadPainter::ready(Layer& layer, const looks::Styling& styling,
                                      const Program* program, std::size_t words) {
  const Look& look = styling.look;
  const ImageOptions image{.premultiplied = look.blend.premultiplied && !styling.use.material,
                           .bled = look.blend.premultiplied && styling.use.material != nullptr,
                           .smooth = look.smooth,
                           .columns = look.columns,
                           .rows = look.rows};
  Status on_gpu;
  if (program != nullptr) {
    if (!layer.generated.works() && layer.why_cpu.empty()) {
      layer.why_cpu = program->why_cpu();
      if (layer.why_cpu.empty() && backend_ == Backend::Cpu)
        layer.why_cpu = "the CPU was asked for";
      if (layer.why_cpu.empty()) layer.particle = ParticleFunction::of(*program);
    }
    if (!layer.particle.text.empty()) {
      const auto recipe = [&] { return generated_recipe(styling, *program, layer.particle); };
      on_gpu = layer.generated.update(styling, styling.use, std::cref(recipe), image);
      if (!layer.generated.works()) {
        layer.why_cpu = on_gpu.error().message;
      } else if (layer.table.fits(words)) {
        layer.why_cpu.clear();
        return {on_gpu, &layer.generated};
      } else {
        layer.why_cpu = "its histories do not fit in a texture";
      }
    }
    if (backend_ == Backend::Gpu) {
      if (!on_gpu && !on_gpu.error().file.empty()) return {on_gpu};
      const Program::Origin& origin = program->origin();
      return {
          Error{join("the layer ", quote(origin.name), " cannot run on the GPU: ", layer.why_cpu),
                origin.file, origin.line}};
    }
  }
  const auto recipe = [&] { return evaluated_recipe(styling, program); };
  const Status on_cpu = layer.evaluated.update(styling, styling.use, std::cref(recipe), image);
  return {on_cpu, layer.evaluated.works() ? &layer.evaluated : nullptr};
}

Status QuadPainter::prepare(const looks::Styling& styling, const Program* program) {
  return ready(layers_.of(styling.identity, context_), styling, program).status;
}

Placement QuadPainter::placement(const looks::Styling& styling) {
  const std::string& why = layers_.of(styling.identity, context_).why_cpu;
  return {why.empty(), why.empty() ? "closed form" : why};
}

Status QuadPainter::draw(World& world, const Batch& batch) {
  Layer& layer = layers_.of(batch.styling->identity, context_);
  const auto [status, pipeline] = ready(layer, *batch.styling, batch.program, batch.table.size());
  if (pipeline == nullptr) return status;
  const Status drawn = pipeline == &layer.generated
                           ? draw_generated(layer, batch, world.state().stores[batch.index].table)
                           : draw_evaluated(*pipeline, batch, world.evaluate(batch));
  return status ? drawn : status;
}

void QuadPainter::set_look(const Shader& shader, const Batch& batch) const {
  const Look& look = batch.look;
  const bool premultiplied = look.blend.premultiplied;
  shader.set("virga_facing", {static_cast<float>(look.facing)});
  shader.set("virga_sheet", {look.origin.x, look.origin.y, static_cast<float>(look.columns),
                             static_cast<float>(look.rows)});
  shader.set("virga_premultiplied", {premultiplied ? 1.0f : 0.0f});
  // A fragment can stand for part of a pixel only if its colour is premultiplied.
  shader.set("virga_smooth", {look.smooth && premultiplied && !batch.fills_view ? 1.0f : 0.0f});
  // Clear air covers nothing.
  if (!batch.setting("virga_distortion").empty()) {
    gl_.BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  }
}

void QuadPainter::give_table(const Shader& shader, const Layer& layer, const Table& table) {
  shader.set("virga_constants", layer.particle.constants);
  const auto runs = static_cast<std::uint32_t>(table.runs.size());
  shader.set_words("virga_runs", std::array{table.first_run, runs, 0u, 0u});
  context_.bind(shader, "virga_table", layer.table);
  gl_.BindVertexArray(quads_);
}

Status QuadPainter::draw_generated(Layer& layer, const Batch& batch, const Table& table) {
  layer.table.upload(*context_.state, table.words);
  context_.stats.uploaded_bytes += batch.table.size_bytes();
  if (Status begun = layer.generated.begin(batch, {batch.material}); !begun) return begun;
  const Shader& shader = layer.generated.shader();
  give_table(shader, layer, table);
  set_look(shader, batch);
  const std::uint32_t instances = divide_up(table.candidates, kQuadsAtOnce);
  const std::uint32_t quads = divide_up(table.candidates, instances);
  const bool reversed = batch.program->layer().sort == particles::Sort::OldestOnTop;
  shader.set_words("virga_order", std::array{table.candidates, quads, reversed ? 1u : 0u, 0u});
  gl_.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(6 * quads), GL_UNSIGNED_SHORT,
                            nullptr, static_cast<GLsizei>(instances));
  return {};
}

void QuadPainter::upload_fields(const Sprites& sprites) {
  // The buffer holds one word for each field, for those that are constant, and then the arrays.
  std::array<std::uint32_t, kArrays> constants{};
  std::array<std::size_t, kArrays> offsets{};
  std::array<bool, kArrays> owns_array{};
  const std::size_t array_bytes = sprites.count * sizeof(std::uint32_t);
  std::size_t size = sizeof constants;
  for (std::size_t i = 0; i < kArrays; ++i) {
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
  for (GLuint i = 0; i < kArrays; ++i) {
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
  context_.stats.uploaded_bytes += size;
}

Status QuadPainter::draw_evaluated(Pipeline& pipeline, const Batch& batch, const Sprites& sprites) {
  own_words_.clear();
  own_columns_.clear();
  if (batch.program != nullptr && pipeline.shader().find("virga_columns") != nullptr) {
    for (std::size_t i = kArrays; i < batch.program->layer().fields; ++i) {
      const Sprites::Column& field = sprites.fields[i];
      const bool varies = field.words != nullptr;
      const std::span words(varies ? field.words : &field.constant, varies ? sprites.count : 1);
      own_columns_.insert(own_columns_.end(),
                          {static_cast<std::uint32_t>(own_words_.size()), varies ? 1u : 0u, 0, 0});
      own_words_.insert(own_words_.end(), words.begin(), words.end());
    }
  }
  const Status begun = pipeline.begin(batch, {.values = batch.material, .data = &own_words_});
  if (!begun) return begun;
  upload_fields(sprites);
  set_look(pipeline.shader(), batch);
  pipeline.shader().set_words("virga_columns", own_columns_);
  gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(sprites.count));
  return {};
}

Result<std::optional<std::vector<std::uint32_t>>> QuadPainter::capture(
    const looks::Styling& styling, const Program& program, const Table& table) {
  constexpr std::array kCaptured{"read0", "read1", "read2", "read3"};
  constexpr std::size_t kWords = particles::kReadOutputs.size();
  static_assert(kWords == 4 * kCaptured.size());
  Layer& layer = layers_.of(styling.identity, context_);
  const auto [status, pipeline] = ready(layer, styling, &program, table.words.size());
  if (!status) return status.error();
  if (pipeline != &layer.generated) return std::optional<std::vector<std::uint32_t>>();
  std::vector<std::uint32_t> words(kWords * table.candidates);
  if (words.empty()) return std::optional(words);
  if (!layer.capture) {
    layer.capture =
        context_.shader(capturing_shader(layer.particle), "void main() {}\n", kCaptured);
  }
  if (const auto& failure = layer.capture->failure()) return Assembly().explain(*failure, {});
  layer.table.upload(*context_.state, table.words);
  layer.capture->use();
  give_table(*layer.capture, layer, table);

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
  return std::optional(std::move(words));
}

}  // namespace virga::gl
