// For drawing many quads in one GL instance, with vertices that are numbered and have no arrays.
#pragma once

#include <span>
#include <vector>

#include "gl/objects.hpp"

namespace virga::gl {

/// Vertex 4q + c is corner c of quad q, and a quad takes six indices of type `GL_UNSIGNED_SHORT`.
class QuadIndices {
 public:
  QuadIndices(const Api& gl, std::size_t quads)
      : gl_(gl),
        layout_(gl, gl.GenVertexArrays, gl.DeleteVertexArrays),
        buffer_(gl, gl.GenBuffers, gl.DeleteBuffers) {
    // The two triangles of a strip, so that they cover the same pixels as one.
    std::vector<GLushort> indices;
    for (std::size_t quad = 0; quad < quads; ++quad) {
      for (const int corner : {0, 1, 2, 2, 1, 3}) {
        indices.push_back(static_cast<GLushort>(4 * quad + corner));
      }
    }
    bind();
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer_);
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(indices))),
                  indices.data(), GL_STATIC_DRAW);
  }

  void bind() const { gl_.BindVertexArray(layout_); }

 private:
  const Api& gl_;
  Object layout_, buffer_;
};

}  // namespace virga::gl
