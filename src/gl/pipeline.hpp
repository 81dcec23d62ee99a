// A material, or a built-in look, made ready to draw one layer with.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "gl/assembly.hpp"
#include "gl/context.hpp"

namespace virga::gl {

/// What one draw adds to its batch.
struct DrawSetup {
  ShaderValues values{};  ///< The batch's `material` or its `splats`.
  /// Where drawing goes. Null: to the host.
  Target* target = nullptr;
  /// The pixels that `scene` may be asked for. Absent: the whole viewport.
  std::optional<Rect> behind{};
  /// Words for `virga_number`, from address 0. The host's buffers are added to them.
  std::vector<std::uint32_t>* data = nullptr;
};

class Pipeline {
 public:
  /// A texture that one of the recipe's samplers reads in every draw.
  struct Fixed {
    std::string_view sampler;
    GLuint texture;
  };

  explicit Pipeline(Context& context, Fixed fixed = {})
      : context_(context), fixed_(fixed), data_(context.gl) {}

  /// Compiles, unless it has for this material. If a reloaded one fails, that is reported once,
  /// and the last good one stays. `image` is how the layer's own texture is to be filtered.
  /// While the context is `issuing`, it only starts the program: it works, so that no fall-back is
  /// started too, but fails, so that nothing is drawn.
  Status update(const looks::Styling& styling, const looks::Use& use,
                const std::function<Recipe()>& recipe, const ImageOptions& image = {});
  /// Whether there is a program to draw with.
  [[nodiscard]] bool works() const { return shader_ != nullptr; }
  [[nodiscard]] const Shader& shader() const { return *shader_; }

  /// Chooses the target, the blend and the program, and gives that its uniforms, textures and
  /// attributes. Those whose names start with `virga_` and are not settings are the caller's to
  /// give afterwards, as are the other samplers of the recipe.
  Status begin(const Batch& batch, const DrawSetup& setup);

 private:
  using NamedImages = std::vector<std::pair<std::string, std::shared_ptr<ImageTexture>>>;

  Status build(const looks::Styling& styling, const looks::Use& use, const Recipe& recipe,
               const ImageOptions& image);
  void warm_up(const Blend& blend);
  void bind_textures() const;
  Status upload_attributes(const DrawSetup& setup);
  void set_uniforms(const Batch& batch, const DrawSetup& setup) const;

  Context& context_;
  Fixed fixed_;
  std::optional<std::pair<std::shared_ptr<const effect::Material>, bool>> tried_;
  Status status_;
  std::shared_ptr<Shader> shader_;
  std::vector<looks::Slot> attributes_;
  Assembly::Needs needs_;  ///< The attributes that the host must give.
  NamedImages images_;
  TableTexture data_;
  std::vector<std::uint32_t> words_, buffers_;
};

}  // namespace virga::gl
