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

ImageOptions image_of(const looks::Styling& styling) {
  const Look& look = styling.look;
  return {.premultiplied = look.blend.premultiplied && !styling.use.material,
          .bled = look.blend.premultiplied && styling.use.material != nullptr,
          .smooth = look.smooth,
          .wrap = repeats_texture(look) ? effect::Wrap::Repeat : effect::Wrap::Clamp,
          .columns = look.columns,
          .rows = look.rows};
}

}  // namespace

QuadPainter::QuadPainter(Context& context, Backend backend)
    : context_(context),
      gl_(context.gl),
      backend_(backend),
      quads_(gl_, kQuadsAtOnce),
      sprites_(gl_, gl_.GenVertexArrays, gl_.DeleteVertexArrays),
      fields_(gl_, gl_.GenBuffers, gl_.DeleteBuffers) {
  gl_.BindVertexArray(sprites_);
  for (GLuint field = 0; field < kArrays; ++field) gl_.EnableVertexAttribArray(field);
}

void QuadPainter::place(Layer& layer, const Program& program) {
  const std::string own = program.stepped() ? "stepped: " + program.layer().why_stepped : "";
  std::string why = backend_ == Backend::Cpu ? "the CPU was asked for" : "";
  if (program.layer().look.geometry != Geometry::Quads) layer.figures.emplace(context_, program);
  if (layer.figures && backend_ == Backend::Auto) why = why_no_feedback(gl_);
  if (program.stepped() && backend_ == Backend::Auto) why = Stepper::why_not(gl_, program);
  if (program.stepped() && program.why_cpu().empty() && why.empty()) {
    if (const auto& failure = layer.stepper.emplace(context_, program).failure()) {
      why = failure->error().message;
    }
  }
  if (!program.why_cpu().empty()) {
    layer.why_cpu = program.why_cpu();
  } else if (!why.empty()) {
    layer.why_cpu = own.empty() ? why : join(own, "; ", why);
  } else {
    layer.why_gpu = own.empty() ? "closed form" : own;
    layer.particle = ParticleFunction::of(program);
    if (!layer.stepper) layer.copy.emplace(context_);
  }
}

QuadPainter::Ready QuadPainter::ready_on_gpu(Layer& layer, const looks::Styling& styling,
                                             const Program& program, const Table* table) {
  Status status;
  if (layer.figures) {
    status = layer.figures->compile(layer.particle);
  } else {
    const auto recipe = [&] { return generated_recipe(styling, program, layer.particle); };
    status = layer.generated.update(styling, styling.use, std::cref(recipe), image_of(styling));
  }
  const auto fits = [&](const auto& part) {
    return table == nullptr || !part || part->fits(table->candidates);
  };
  if (layer.figures ? !status : !layer.generated.works()) {
    layer.why_cpu = status.error().message;
  } else if (!fits(layer.stepper) || !fits(layer.figures)) {
    layer.why_cpu = "its state does not fit in a texture";
  } else if (table != nullptr && !layer.table.fits(table->words.size())) {
    layer.why_cpu = "its histories do not fit in a texture";
  } else {
    layer.why_cpu.clear();
  }
  return {status, &layer.generated, layer.why_cpu.empty()};
}

QuadPainter::Ready QuadPainter::ready(Layer& layer, const looks::Styling& styling,
                                      const Program* program, const Table* table) {
  Ready gpu;
  if (program != nullptr) {
    if (layer.why_gpu.empty() && layer.why_cpu.empty()) place(layer, *program);
    if (layer.stepper) layer.stepper->sweep();
    if (!layer.particle.text.empty()) gpu = ready_on_gpu(layer, styling, *program, table);
    if (gpu.on_gpu && !layer.figures) return gpu;
    if (!gpu.on_gpu && backend_ == Backend::Gpu) {
      if (!gpu.status && !gpu.status.error().file.empty()) return {gpu.status};
      const Program::Origin& origin = program->origin();
      return {
          Error{join("the layer ", quote(origin.name), " cannot run on the GPU: ", layer.why_cpu),
                origin.file, origin.line}};
    }
  }
  const auto recipe = [&] { return evaluated_recipe(styling, program); };
  const Status status =
      layer.evaluated.update(styling, styling.use, std::cref(recipe), image_of(styling));
  const bool tried_gpu = !layer.why_gpu.empty() || layer.stepper;
  if (tried_gpu && !gpu.on_gpu && layer.evaluated.works() && !std::exchange(layer.warned, true)) {
    const Program::Origin& origin = program->origin();
    context_.warn(
        {join("the layer ", quote(origin.name), " falls back to the CPU: ", layer.why_cpu),
         origin.file, origin.line});
  }
  return {status, layer.evaluated.works() ? &layer.evaluated : nullptr, gpu.on_gpu};
}

Status QuadPainter::prepare(const looks::Styling& styling, const Program* program) {
  return ready(layers_.of(styling.identity, context_), styling, program).status;
}

Placement QuadPainter::placement(const looks::Styling& styling) {
  const Layer& layer = layers_.of(styling.identity, context_);
  return {layer.why_cpu.empty(), layer.why_cpu.empty() ? layer.why_gpu : layer.why_cpu};
}

Status QuadPainter::draw(World& world, const Batch& batch) {
  Layer& layer = layers_.of(batch.styling->identity, context_);
  const Table& table = *world.state().stores[batch.index].table;
  const auto [status, pipeline, on_gpu] = ready(layer, *batch.styling, batch.program, &table);
  if (pipeline == nullptr) return status;
  // Both sides draw records with one program, so each frame can go to the quicker.
  const bool too_few = layer.figures && !layer.stepper && backend_ == Backend::Auto &&
                       table.candidates < kFewestForAGpu;
  Status drawn;
  if (on_gpu && !too_few) {
    drawn = draw_generated(layer, batch, table);
  } else if (!layer.figures) {
    drawn = draw_evaluated(*pipeline, batch, world.evaluate(batch));
  } else if (const Sprites& sprites = world.evaluate(batch); layer.figures->fits(sprites.count)) {
    layer.figures->record(sprites);
    drawn = draw_figures(layer, batch);
  } else {
    const Program::Origin& origin = batch.program->origin();
    drawn = Error{join("the layer ", quote(origin.name), " has too many particles for this device"),
                  origin.file, origin.line};
  }
  return status ? drawn : status;
}

Status QuadPainter::draw_figures(Layer& layer, const Batch& batch) {
  if (Status begun = layer.evaluated.begin(batch, {batch.material}); !begun) return begun;
  set_look(layer.evaluated.shader(), batch);
  layer.figures->draw(layer.evaluated.shader());
  return {};
}

void QuadPainter::set_look(const Shader& shader, const Batch& batch) const {
  const Look& look = batch.look;
  const bool premultiplied = look.blend.premultiplied;
  shader.set("virga_facing", {static_cast<float>(look.facing)});
  shader.set("virga_sheet", {look.origin.x, look.origin.y, static_cast<float>(look.columns),
                             static_cast<float>(look.rows)});
  shader.set("virga_frames", {static_cast<float>(look.blended_frames)});
  shader.set("virga_premultiplied", {premultiplied ? 1.0f : 0.0f});
  // A fragment can stand for part of a pixel only if its colour is premultiplied.
  shader.set("virga_smooth", {look.smooth && premultiplied && !batch.fills_view ? 1.0f : 0.0f});
  // Clear air covers nothing.
  if (!batch.setting("virga_distortion").empty()) {
    gl_.BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  }
}

Status QuadPainter::draw_generated(Layer& layer, const Batch& batch, const Table& table) {
  if (!layer.stepper) {
    layer.copy->upload(table, layer.table);
    return draw_candidates(layer, batch, {table, layer.table});
  }
  const bool reversed = batch.program->layer().sort == particles::Sort::OldestOnTop;
  for (std::size_t i = 0; i < table.sources.size(); ++i) {
    particles::Player& player = *table.sources[reversed ? table.sources.size() - 1 - i : i]->player;
    Status drawn =
        draw_candidates(layer, batch, layer.stepper->catch_up(player, layer.table, table));
    if (!drawn) return drawn;
  }
  return {};
}

Status QuadPainter::draw_candidates(Layer& layer, const Batch& batch,
                                    const ParticleInputs& inputs) {
  const Table& table = inputs.table;
  if (table.candidates == 0) return {};
  if (layer.figures) {
    layer.figures->record(inputs, layer.particle);
    return draw_figures(layer, batch);
  }
  if (Status begun = layer.generated.begin(batch, {batch.material}); !begun) return begun;
  const Shader& shader = layer.generated.shader();
  inputs.give(context_, shader, layer.particle);
  quads_.bind();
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
  Status begun = pipeline.begin(batch, {.values = batch.material, .data = &own_words_});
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
  const auto [status, pipeline, on_gpu] = ready(layer, styling, &program, &table);
  if (!status) return status.error();
  if (!on_gpu) return std::optional<std::vector<std::uint32_t>>();
  std::vector<std::uint32_t> words(kWords * table.candidates);
  if (words.empty()) return std::optional(words);
  if (!layer.capture) {
    layer.capture =
        context_.shader(capturing_shader(layer.particle), "void main() {}\n", kCaptured);
  }
  if (const auto& failure = layer.capture->failure()) return failure->error();
  if (!layer.stepper) layer.copy->upload(table, layer.table);
  const ParticleInputs inputs =
      layer.stepper ? layer.stepper->catch_up(*table.sources[0]->player, layer.table, table)
                    : ParticleInputs{table, layer.table};
  layer.capture->use();
  inputs.give(context_, *layer.capture, layer.particle);

  const Object buffer(gl_, gl_.GenBuffers, gl_.DeleteBuffers);
  reserve(gl_, buffer, std::min(kCapturedAtOnce * kWords, words.size()) * sizeof words[0],
          GL_STREAM_READ);
  for (std::size_t first = 0; first < table.candidates; first += kCapturedAtOnce) {
    const std::size_t count = std::min(kCapturedAtOnce, table.candidates - first);
    const std::size_t bytes = count * kWords * sizeof words[0];
    gl_.BindBuffer(GL_ARRAY_BUFFER, 0);
    feed_back(context_, buffer, first, count);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer);
    const void* data =
        gl_.MapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes), GL_MAP_READ_BIT);
    if (data == nullptr) return Error{"the driver could not give back the captured particles"};
    std::memcpy(&words[first * kWords], data, bytes);
    gl_.UnmapBuffer(GL_ARRAY_BUFFER);
  }
  return std::optional(std::move(words));
}

}  // namespace virga::gl
