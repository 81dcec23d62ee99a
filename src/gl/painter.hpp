// What draws one type of layer. The GL state has been borrowed for every call.
#pragma once

#include <memory>

#include "gl/pipeline.hpp"

namespace virga::gl {

class Painter {
 public:
  Painter() = default;
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  virtual ~Painter() = default;

  /// Compiles and uploads what a layer needs. `program` is null unless it is of particles.
  virtual Status prepare(const looks::Styling& styling, const particles::Program* program) = 0;
  /// Prepares it first, if that is still to do. After a failure it may yet have drawn.
  virtual Status draw(World& world, const Batch& batch) = 0;
  /// Frees what belonged to layers and liquids that are gone.
  virtual void sweep() = 0;
};

// A recipe is that of the pass which takes the layer's `material`.

std::unique_ptr<Painter> make_liquid_painter(Context& context);
Recipe liquid_recipe(const looks::Styling& styling);

std::unique_ptr<Painter> make_cloud_painter(Context& context);
Recipe cloud_recipe(const looks::Styling& styling);

}  // namespace virga::gl
