// Draws ribbons and meshes. These have many vertices for each particle, and a ribbon's vertex reads
// several particles. So each particle is worked out once, into a record in a texture: by transform
// feedback, or by the CPU. From there on the two ways are one.
#pragma once

#include <optional>
#include <vector>

#include "gl/pipeline.hpp"
#include "gl/quads/feedback.hpp"

namespace virga::gl {

class Figures {
 public:
  Figures(Context& context, const particles::Program& program);

  /// Compiles what recording on the GPU needs, unless it has.
  Status compile(const ParticleFunction& particle);
  /// Whether the device has room for so many records.
  [[nodiscard]] bool fits(std::size_t count) const;

  /// Records every candidate. It must have been compiled.
  void record(const ParticleInputs& inputs, const ParticleFunction& particle);
  void record(const Sprites& sprites);
  /// Draws the last records with the program in use, which a pipeline has begun.
  void draw(const Shader& shader) const;

 private:
  /// Runs the program in use for each record, and puts the `texels` that each gives into `texture`.
  void feed(TableTexture& texture, std::size_t texels);
  void give_records(const Shader& shader) const;
  void link_on_gpu();
  void link(const Sprites& sprites);

  Context& context_;
  const particles::Program& program_;
  const Look& look_;
  std::size_t texels_;  ///< Of a record.
  std::size_t count_ = 0;
  TableTexture records_;
  TableTexture shape_;  ///< A ribbon's links, or the mesh.
  std::shared_ptr<Shader> recorder_, linker_;
  Object buffer_;
  std::size_t buffer_bytes_ = 0;
  std::vector<std::uint32_t> words_;
};

}  // namespace virga::gl
