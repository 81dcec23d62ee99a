// The passes of one batch as they are written, and the programs and images that they name.
#pragma once

#include <deque>
#include <functional>

#include "gl/assembly.hpp"
#include "looks/batch_values.hpp"
#include "virga/passes.hpp"

namespace virga::gl {

class Script {
 public:
  explicit Script(Glsl language) : language_(language) {}

  void begin(const DrawList& list, const Batch& batch, int width, int height);
  /// Fails for the first material that could not be put together.
  Result<std::span<const Pass>> finish();

  [[nodiscard]] const DrawList& list() const { return *list_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  // The next two begin a pass, to which later calls add. `role` tells a layer's programs apart.

  /// Of a material, or of the recipe's own look.
  Pass& shaded(int role, const looks::Use& use, const ShaderValues& values,
               const std::function<Recipe()>& recipe, const PassImage* target = nullptr);
  /// Of two shaders as they are, which replace what their target holds.
  Pass& bare(int role, const std::function<std::array<std::string, 2>()>& texts,
             const PassImage& target);
  void set(std::string_view name, std::span<const float> numbers);
  void set(std::string_view name, std::initializer_list<float> numbers) {
    set(name, std::span(numbers));
  }
  void bind(std::string_view name, const PassImage& image);
  /// Draws rectangles, each as left, bottom, right and top.
  void draw(std::span<const std::array<float, 4>> rectangles);

  /// An image for this batch only.
  const PassImage& image(PassImage form);
  /// One that is kept for as long as its texture is.
  const PassImage& image(const effect::Sampler& sampler);

 private:
  struct Step {
    Pass pass{};
    looks::UniformList uniforms{};
    std::vector<PassSampler> samplers{};
    std::vector<Vec2> corners{};
  };
  struct Known {
    std::weak_ptr<const void> layer;
    int role = 0;
    std::shared_ptr<const effect::Material> material;
    const PassProgram* program = nullptr;
  };
  struct Held {
    std::weak_ptr<const effect::Texture> texture{};
    PassImage image{};
  };

  Pass& next(int role, const looks::Use& use,
             const std::function<std::array<std::string, 2>()>& texts, const PassImage* target);
  void set_frame(const PassImage* target);
  Step& last() { return steps_[used_ - 1]; }

  Glsl language_;
  const DrawList* list_ = nullptr;
  const Batch* batch_ = nullptr;
  int width_ = 0, height_ = 0;
  Status status_;

  std::deque<Step> steps_;
  std::deque<PassImage> passing_;
  std::size_t used_ = 0, used_images_ = 0;
  const PassImage* scene_ = nullptr;
  std::vector<Pass> passes_;

  std::deque<PassProgram> programs_;
  std::vector<Known> known_;
  std::deque<Held> held_;
  std::uint32_t images_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace virga::gl
