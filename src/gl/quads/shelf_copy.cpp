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
  const std::span<const std::uint32_t> words = table.words;
  const bool follows = shelf.id() != 0 && shelf.id() == shelf_ && shelf.frame() == frame_ + 1 &&
                       texture.holds(words.size());
  shelf_ = shelf.id();
  frame_ = shelf.frame();
  std::size_t sent = words.size();
  if (follows && restock(shelf.changes(), texture)) {
    texture.update(*context_.state, words, 0, shelf.start());
    texture.update(*context_.state, words, shelf.end(), table.end_address());
    sent += shelf.changes().size_bytes() / 4 - std::size_t{4} * (shelf.end() - shelf.start());
  } else {
    texture.upload(*context_.state, words);
  }
  context_.stats.uploaded_bytes += 4 * sent;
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
