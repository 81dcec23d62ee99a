// The effects' images as textures. One that the host lends is copied on the GPU, so that it gets
// what a file's would: the alpha that its blend needs, wrapping within its region, and smaller
// levels into which nothing else of an atlas bleeds.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "gl/shader.hpp"
#include "gl/textures.hpp"

namespace virga::gl {

class Context;

class Images {
 public:
  explicit Images(Context& context) : context_(context) {}

  /// Layers that ask for the same share it.
  Result<std::shared_ptr<ImageTexture>> get(const std::shared_ptr<const effect::Texture>& source,
                                            const ImageOptions& options);
  /// Copies anew the lent textures that these batches read.
  void refresh(std::span<const Batch> batches);
  /// What effects were lent belongs to a context that is gone.
  void ask_again() { asks_again_ = true; }

 private:
  struct Known {
    std::weak_ptr<const effect::Texture> source;
    std::weak_ptr<ImageTexture> texture;
    std::optional<effect::Loan> loan{};
    bool decoded = false;  ///< Whether sampling the lent texture gives linear light.
  };

  Status borrow(Known& known, const effect::Loan& loan);
  void copy(const Known& known, const ImageTexture& into);

  Context& context_;
  std::vector<Known> known_;
  std::shared_ptr<Shader> copier_;
  std::optional<Object> framebuffer_;
  bool asks_again_ = false;
};

}  // namespace virga::gl
