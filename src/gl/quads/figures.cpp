#include "gl/quads/figures.hpp"

#include "base/vectors.hpp"
#include "expr/glsl.hpp"
#include "gl/quads/mesh_table.hpp"

namespace virga::gl {
namespace {

constexpr std::array kRecordParts{"record0", "record1", "record2", "record3", "record4",
                                  "record5", "record6", "record7", "record8"};
static_assert(4 * kRecordParts.size() > Sprites::kFields);
constexpr std::array kLinkOutput{"link"};
constexpr std::size_t kTexelBytes = 4 * sizeof(std::uint32_t);

Vec3 vector_at(const Sprites& sprites, Sprites::Field x, std::size_t i) {
  const auto get = [&](int offset) {
    return sprites.get(static_cast<Sprites::Field>(x + offset), i);
  };
  return {get(0), get(1), get(2)};
}

/// From the sprite before, as `gap` in strands.glsl.
float gap_before(const Sprites& sprites, std::size_t i, Facing facing) {
  const Vec3 move = vector_at(sprites, Sprites::X, i) - vector_at(sprites, Sprites::X, i - 1);
  if (facing != Facing::Along) return length(move);
  const auto axis = [&](std::size_t k) {
    return normalize(vector_at(sprites, Sprites::AxisX, k), {});
  };
  const float widths = sprites.get(Sprites::Width, i) + sprites.get(Sprites::Width, i - 1);
  return length(Vec2{length(move), length(axis(i) - axis(i - 1)) * widths / 4});
}

}  // namespace

Figures::Figures(Context& context, const particles::Program& program)
    : context_(context),
      program_(program),
      look_(program.layer().look),
      texels_(record_texels(program)),
      records_(context.gl),
      shape_(context.gl),
      buffer_(context.gl, context.gl.GenBuffers, context.gl.DeleteBuffers) {
  shape_.upload(*context.state, look_.mesh ? mesh_table(*look_.mesh) : words_);
}

Status Figures::compile(const ParticleFunction& particle) {
  if (!recorder_) {
    recorder_ = context_.shader(recording_shader(program_, particle), "void main() {}\n",
                                std::span(kRecordParts).first(texels_));
    if (!look_.mesh) linker_ = context_.shader(linking_shader(), "void main() {}\n", kLinkOutput);
  }
  for (const auto& shader : {recorder_, linker_}) {
    if (shader && shader->failure()) return shader->failure()->error();
  }
  return {};
}

bool Figures::fits(std::size_t count) const { return records_.fits(4 * texels_ * count); }

void Figures::feed(TableTexture& texture, std::size_t texels) {
  const Api& gl = context_.gl;
  const std::size_t rows = (count_ * texels + expr::kTableWidth - 1) / expr::kTableWidth;
  if (const std::size_t bytes = rows * expr::kTableWidth * kTexelBytes; buffer_bytes_ < bytes) {
    buffer_bytes_ = bytes + bytes / 2;
    reserve(gl, buffer_, buffer_bytes_, GL_STREAM_COPY);
    gl.BindBuffer(GL_ARRAY_BUFFER,
                  0);  // WebGL lets a buffer be fed only while it has no other use.
  }
  feed_back(context_, buffer_, 0, count_);
  constexpr auto kRow = static_cast<GLsizei>(expr::kTableWidth);
  const auto height = static_cast<GLsizei>(rows);
  if (texture.height() < height) {
    texture.allocate(*context_.state, kRow, std::min(height + height / 2, gl.max_texture_size),
                     {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT});
  }
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
  texture.write(*context_.state, {0, 0, kRow, height}, nullptr);
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void Figures::give_records(const Shader& shader) const {
  const std::array sizes{static_cast<std::uint32_t>(count_), static_cast<std::uint32_t>(texels_),
                         0u, 0u};
  shader.set_words("virga_recorded", sizes);
  context_.bind(shader, "virga_records", records_);
  context_.bind(shader, look_.mesh ? "virga_mesh" : "virga_links", shape_);
}

void Figures::record(const ParticleInputs& inputs, const ParticleFunction& particle) {
  count_ = inputs.table.candidates;
  recorder_->use();
  inputs.give(context_, *recorder_, particle);
  const bool reversed = program_.layer().sort == particles::Sort::OldestOnTop;
  recorder_->set_words("virga_order",
                       std::array{inputs.table.candidates, reversed ? 1u : 0u, 0u, 0u});
  feed(records_, texels_);
  if (!look_.mesh) link_on_gpu();
}

void Figures::link_on_gpu() {
  linker_->use();
  const std::uint32_t along_axis = look_.facing == Facing::Along ? 1 : 0;
  // A link reaches so many points. No strand has more steps than there are records.
  for (std::size_t reach = 0; reach < count_; reach = reach == 0 ? 1 : reach * kLinkHops) {
    give_records(*linker_);
    linker_->set_words("virga_pass", std::array{reach == 0 ? 1u : 0u, along_axis, 0u, 0u});
    feed(shape_, 1);
  }
}

void Figures::record(const Sprites& sprites) {
  count_ = sprites.count;
  const std::size_t stride = 4 * texels_;
  words_.assign(count_ * stride, particles::real_word(1));  // Each is alive.
  for (std::size_t field = 0; field < program_.layer().fields; ++field) {
    const auto [column, constant] = sprites.fields[field];
    const std::size_t word = field < Sprites::Age ? field : field + 1;
    for (std::size_t i = 0; i < count_; ++i) {
      words_[i * stride + word] = column != nullptr ? column[i] : constant;
    }
  }
  records_.upload(*context_.state, words_);
  context_.stats.uploaded_bytes += std::span(words_).size_bytes();
  if (!look_.mesh) link(sprites);
}

// Drawing reads only the lengths.
void Figures::link(const Sprites& sprites) {
  words_.assign(4 * count_, 0);
  const auto strand = [&](std::size_t i) { return sprites.get<std::uint32_t>(Sprites::Strand, i); };
  for (std::size_t first = 0, end = 1; first < count_; first = end++) {
    double total = 0;
    for (; end < count_ && strand(end) == strand(first); ++end) {
      total += gap_before(sprites, end, look_.facing);
      words_[4 * end + 2] = particles::real_word(total);
    }
    for (std::size_t i = first; i < end; ++i) {
      const float rest = static_cast<float>(total) - std::bit_cast<float>(words_[4 * i + 2]);
      words_[4 * i + 3] = particles::real_word(rest);
    }
  }
  shape_.upload(*context_.state, words_);
  context_.stats.uploaded_bytes += std::span(words_).size_bytes();
}

void Figures::draw(const Shader& shader) const {
  const Api& gl = context_.gl;
  give_records(shader);
  context_.bind_no_arrays();
  const auto instances = static_cast<GLsizei>(count_);
  if (const Mesh* mesh = look_.mesh.get()) {
    const auto triangles = static_cast<std::uint32_t>(mesh->corners.size() / 3);
    shader.set_words("virga_triangles", std::array{triangles, mesh->closed ? 0u : 1u, 0u, 0u});
    const auto vertices = static_cast<GLsizei>(triangles * (mesh->closed ? 3 : 6));
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, vertices, instances);
    return;
  }
  shader.set("virga_ribbon",
             {static_cast<float>(look_.subdivisions), look_.stretched ? 1.0f : 0.0f});
  const bool adds = look_.blend.destination == BlendFactor::One;
  shader.set("virga_folds", {adds && look_.facing == Facing::Along ? 1.0f : 0.0f});
  shader.set("virga_origin", {look_.origin.y});
  gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (look_.subdivisions + 1), instances);
}

}  // namespace virga::gl
