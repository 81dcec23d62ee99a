// Draws particles, from their table on the GPU or from what the CPU has evaluated, and sprites.
#pragma once

#include <vector>

#include "gl/painter.hpp"
#include "gl/quad_indices.hpp"
#include "gl/quads/figures.hpp"
#include "gl/quads/shelf_copy.hpp"
#include "gl/quads/stepper.hpp"

namespace virga::gl {

class QuadPainter final : public Painter {
 public:
  QuadPainter(Context& context, Backend backend);

  Status prepare(const looks::Styling& styling, const particles::Program* program) override;
  Status draw(World& world, const Batch& batch) override;
  void sweep() override { layers_.sweep(); }

  /// For a layer that has been prepared.
  Placement placement(const looks::Styling& styling);
  /// `kReadOutputs` of every candidate, or nothing if the layer runs on the CPU.
  Result<std::optional<std::vector<std::uint32_t>>> capture(const looks::Styling& styling,
                                                            const particles::Program& program,
                                                            const particles::Table& table);

 private:
  struct Layer {
    explicit Layer(Context& context) : generated(context), evaluated(context), table(context.gl) {}

    std::string why_cpu;  ///< Empty if it runs on the GPU.
    std::string why_gpu;
    bool warned = false;  ///< Of a fall-back.
    ParticleFunction particle;
    Pipeline generated, evaluated;
    std::shared_ptr<Shader> capture;  ///< Made when it is first read back.
    TableTexture table;
    std::optional<ShelfCopy> copy;   ///< For a layer in closed form.
    std::optional<Stepper> stepper;  ///< For a stepped layer.
    std::optional<Figures> figures;  ///< For ribbons and meshes, which use only `evaluated`.
  };

  /// `pipeline` is null if there is none to draw with.
  struct Ready {
    Status status;
    Pipeline* pipeline = nullptr;
    bool on_gpu = false;
  };

  /// Readies a layer on whichever side it can run, with this table if there is one yet.
  Ready ready(Layer& layer, const looks::Styling& styling, const particles::Program* program,
              const particles::Table* table = nullptr);
  /// Decides where a layer of particles is to run, and makes what the GPU then needs.
  void place(Layer& layer, const particles::Program& program);
  /// Compiles what the GPU needs, and tells whether this table can run there.
  Ready ready_on_gpu(Layer& layer, const looks::Styling& styling, const particles::Program& program,
                     const particles::Table* table);
  Status draw_figures(Layer& layer, const Batch& batch);
  void set_look(const Shader& shader, const Batch& batch) const;
  Status draw_generated(Layer& layer, const Batch& batch, const particles::Table& table);
  Status draw_candidates(Layer& layer, const Batch& batch, const ParticleInputs& inputs);
  Status draw_evaluated(Pipeline& pipeline, const Batch& batch, const Sprites& sprites);
  void upload_fields(const Sprites& sprites);

  Context& context_;
  const Api& gl_;
  Backend backend_;
  Kept<Layer> layers_;
  QuadIndices quads_;
  Object sprites_, fields_;
  std::vector<std::uint32_t> own_words_, own_columns_;
};

}  // namespace virga::gl
