#include "gl/quads/shelf_copy.hpp"

#include <bit>
#include <cstddef>

namespace virga::gl {
namespace {

using Change = particles::Shelf::Change;

constexpr const char* kRestock =
#include "restock.glsl.text"
    ;
constexpr const char* kRestockFragment =
    "flat in uvec4 given;\nout uvec4 texel;\n\nvoid main() {\n  texel = given;\n}\n";

}  // namespace

ShelfCopy::ShelfCopy(Context& context)
    : context_(context),
      shader_(context.shader(kRestock, kRestockFragment)),
      framebuffer_(context.gl, context.gl.GenFramebuffers, context.gl.DeleteFramebuffers),
      arrays_(context.gl, context.gl.GenVertexArrays, context.gl.DeleteVertexArrays),
      buffer_(context.gl, context.gl.GenBuffers, context.gl.DeleteBuffers) {}

void ShelfCopy::upload(const particles::Table& table, TableTexture& texture) {
  const particles::Shelf& shelf = table.shelf;
  const particles::Convoy::Copy& convoy = table.convoy;
  const bool on_shelf = shelf.id() != 0 && shelf.id() == shelf_ && shelf.frame() == frame_ + 1;
  const bool in_convoy =
      convoy.id != 0 && convoy.id == convoy_ && convoy.end - convoy_end_ < convoy.frames;
  const std::uint64_t first_frame = std::exchange(convoy_end_, convoy.end);
  convoy_ = convoy.id;
  shelf_ = shelf.id();
  frame_ = shelf.frame();
  std::size_t& sent = context_.stats.uploaded_bytes;
  if (!texture.holds(table.words.size())) {
    sent += 4 * table.words.size();
    return texture.upload(*context_.state, table.words);
  }
  const auto send = [&](std::uint32_t first, std::uint32_t end) {
    texture.update(*context_.state, table.words, first, end);
    sent += std::size_t{16} * (end - first);
  };
  std::uint32_t next = 0;
  if (in_convoy) {
    send(std::exchange(next, convoy.end_address()), convoy.start);
    for (std::uint64_t frame = first_frame; frame < convoy.end; ++frame) {
      send(convoy.address(frame), convoy.address(frame) + convoy.stride);
    }
  }
  if (on_shelf && restock(shelf.changes(), texture)) {
    send(std::exchange(next, shelf.end()), shelf.start());
    sent += shelf.changes().size_bytes();
  }
  send(next, table.end_address());
}

// The changes are scattered all over, so they are drawn into it: a call for each would cost more
// than uploading everything.
bool ShelfCopy::restock(std::span<const Change> changes, const TableTexture& texture) {
  if (changes.empty()) return true;
  if (shader_->failure()) return false;
  const Api& gl = context_.gl;
  context_.state->draw_to(framebuffer_, {0, 0, texture.width(), texture.height()});
  gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  shader_->use();
  shader_->set("size", {static_cast<float>(texture.width()), static_cast<float>(texture.height())});
  gl.BindVertexArray(arrays_);
  gl.BindBuffer(GL_ARRAY_BUFFER, buffer_);
  gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(changes.size_bytes()), changes.data(),
                GL_STREAM_DRAW);
  for (const GLuint input : {0u, 1u}) {
    const std::size_t offset = input == 0 ? offsetof(Change, address) : offsetof(Change, words);
    gl.EnableVertexAttribArray(input);
    gl.VertexAttribIPointer(input, input == 0 ? 1 : 4, GL_UNSIGNED_INT, sizeof(Change),
                            std::bit_cast<const void*>(offset));
    gl.VertexAttribDivisor(input, 1);
  }
  // WebGL refuses to blend integers.
  gl.Disable(GL_BLEND);
  gl.DrawArraysInstanced(GL_TRIANGLES, 0, 3, static_cast<GLsizei>(changes.size()));
  context_.state->draw_to_host();
  return true;
}

}  // namespace virga::gl
