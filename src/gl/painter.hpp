// The draw calls. The GL state must have been borrowed.
#pragma once

#include <vector>

#include "gl/layers.hpp"
#include "particles/table.hpp"

namespace virga::gl {

class Painter {
 public:
  Painter(const Api& gl, Layers& layers);

  /// Takes note of the host's viewport.
  void begin_frame();
  // These return the bytes that they uploaded.
  std::size_t draw_generated(const DrawList& list, Layer& layer, const particles::Program& program,
                             const particles::Table& table);
  std::size_t draw_evaluated(const DrawList& list, const Layer& layer, const Look& look,
                             const Sprites& sprites);
  std::size_t draw_liquid(const DrawList& list, const Shader& shader, const Batch& batch);

  /// `kReadOutputs` of every candidate.
  Result<std::vector<std::uint32_t>> capture(Layer& layer, const particles::Table& table);

 private:
  void use_generated(const Shader& shader, Layer& layer, const particles::Table& table) const;
  void set_look(const Shader& shader, const DrawList& list, const Look& look) const;
  std::size_t upload(const LiquidBatch& liquid, LiquidArrays& arrays) const;

  const Api& gl_;
  Layers& layers_;
  Object quads_, indices_;
  Object sprites_, fields_;
  Vec2 viewport_;
};

}  // namespace virga::gl
