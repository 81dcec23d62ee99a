// Blurred circles in a buffer, and then a threshold.
#include "gl/liquid/discs.hpp"
#include "gl/passes/liquid_recipes.hpp"
#include "surface/patterns.hpp"
#include "surface/shading.hpp"

namespace virga::gl {
namespace {

using surface::Point;
using surface::Sight;

constexpr std::string_view kThresholdVertex =
#include "threshold_vertex.glsl.text"
    ;
constexpr std::string_view kThreshold =
#include "threshold.glsl.text"
    ;

/// The side of the blurred circle's texture.
constexpr int kCircleSide = 128;
/// The side of the squares in which the threshold pass is drawn or left out, in pixels.
constexpr double kSquarePixels = 24;

class ClassicStyle final : public LiquidStyle {
 public:
  explicit ClassicStyle(Context& context) : context_(context), discs_(context), wet_(context) {}

  Status prepare(const looks::Styling& styling) override {
    Layer& layer = layers_.of(styling.identity, context_);
    const Status splats = layer.splats.update(styling, styling.splats, circles_recipe);
    const Status threshold = layer.threshold.update(styling, styling.use, classic_recipe);
    return splats ? threshold : splats;
  }

  Status draw(const Batch& batch, const Sight& sight) override {
    Layer& layer = layers_.of(batch.styling->identity, context_);
    if (!layer.splats.works() || !layer.threshold.works()) return {};
    const LiquidBatch& liquid = *batch.liquid;
    const bool textured = !batch.styling->textures.empty();
    const auto splats = surface::Splats::of(batch, sight);
    const float side = splats.side;
    const double resolution = splats.resolution;
    if (!textured) layer.blur(*context_.state, splats.blur);
    const auto texels = [&](double pixels) {
      return std::min(static_cast<GLsizei>(std::ceil(pixels * resolution)),
                      context_.gl.max_texture_size);
    };

    const Rect& view = context_.state->viewport();
    Target& buffer = buffers_.of(liquid.identity).of(view.width, view.height, context_.gl);
    Status status = discs_.upload(liquid);
    if (status)
      status = buffer.begin(*context_.state, texels(sight.pixels().x), texels(sight.pixels().y));
    if (!status) return status;
    constexpr std::array<GLfloat, 4> kClear{};
    context_.gl.ClearBufferfv(GL_COLOR, 0, kClear.data());
    if (status = layer.splats.begin(batch, {batch.splats, &buffer}); !status) return status;
    if (!textured) context_.bind(layer.splats.shader(), "u_circle", layer.circle);
    discs_.draw(liquid, layer.splats.shader(), side, 4);

    find_wet(batch, sight, side, std::max(4 / resolution, 2.0));
    wet_.upload(rectangles_);
    if (status = layer.threshold.begin(batch, {batch.material}); !status) return status;
    const Shader& shader = layer.threshold.shader();
    context_.bind(shader, "u_texture", buffer);
    shader.set("virga_depths", surface::plane_depths(sight));
    shader.set("virga_tint", {liquid.tint.r, liquid.tint.g, liquid.tint.b, liquid.tint.a});
    wet_.draw();
    return {};
  }

  void sweep() override {
    layers_.sweep();
    buffers_.sweep();
    discs_.sweep();
  }

 private:
  struct Layer {
    explicit Layer(Context& context) : splats(context), threshold(context), circle(context.gl) {}

    /// `share` is the standard deviation over the texture's side.
    void blur(BorrowedState& state, float share) {
      if (share == blurred_by) return;
      blurred_by = share;
      std::array<std::uint8_t, std::size_t{kCircleSide} * kCircleSide> texels{};
      surface::blur_circle(0.5 - surface::kBlurReach * share, share, kCircleSide, texels);
      circle.allocate(state, kCircleSide, kCircleSide, {GL_R8, GL_RED}, texels.data());
    }

    Pipeline splats, threshold;
    Texture circle;
    std::optional<float> blurred_by;
  };

  /// Finds the parts of the view that a circle reaches, or comes within `margin` pixels of.
  void find_wet(const Batch& batch, const Sight& sight, float side, double margin) {
    const LiquidBatch& liquid = *batch.liquid;
    const looks::Styling& styling = *batch.styling;
    rectangles_.clear();
    // A material may draw where there is no liquid.
    if (styling.use.material || styling.splats.material || liquid.sizes.count > 0 ||
        context_.list->perspective || batch.setting("u_threshold")[0] <= 0) {
      return rectangles_.push_back({0, 0, 1, 1});
    }
    const Point pixels = sight.pixels();
    const Point scales = sight.scales(sight.clip({}));
    const double reach =
        std::max(scales.x, scales.y) * side * liquid.source->def().spacing * 0.71 + margin;
    // The squares where particles' centres are, with a frame round the view, and then their
    // neighbours.
    const double square = std::max(kSquarePixels, reach);
    const int columns = static_cast<int>(pixels.x / square) + 3,
              rows = static_cast<int>(pixels.y / square) + 3;
    marks_.assign(static_cast<std::size_t>(columns) * rows, 0);
    const Point half = pixels * (0.5 / square / sight.clip({})[3]),
                middle = pixels * (0.5 / square) + Point{1, 1};
    for (const Vec2 p : liquid.positions) {
      const Sight::Clip at = sight.clip(liquid::wide(p));
      const double x = at[0] * half.x + middle.x, y = at[1] * half.y + middle.y;
      if (x >= 0 && x < columns && y >= 0 && y < rows)
        marks_[static_cast<int>(y) * columns + static_cast<int>(x)] = 1;
    }
    const auto uv = [&](int line, double all) {
      return static_cast<float>(std::min((line - 1) * square / all, 1.0));
    };
    for (int y = 1; y + 1 < rows; ++y) {
      bool last = false;
      for (int x = 1; x + 1 < columns; ++x) {
        bool wet = false;
        for (int i = 0; i < 9; ++i)
          wet = wet || marks_[(y + i / 3 - 1) * columns + x + i % 3 - 1] != 0;
        if (wet && !last)
          rectangles_.push_back({uv(x, pixels.x), uv(y, pixels.y), 0, uv(y + 1, pixels.y)});
        if (wet) rectangles_.back()[2] = uv(x + 1, pixels.x);
        last = wet;
      }
    }
  }

  Context& context_;
  Discs discs_;
  Kept<Layer> layers_;
  Kept<PerViewSize<Target>> buffers_;
  Rectangles wet_;
  std::vector<Rectangles::Sides> rectangles_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace

std::unique_ptr<LiquidStyle> make_classic_style(Context& context) {
  return std::make_unique<ClassicStyle>(context);
}

Recipe classic_recipe() {
  return {std::string(kThresholdVertex),
          "void begin() {}\nvec4 finish(vec4 color) { return for_target(color); }\n", kThreshold};
}

}  // namespace virga::gl
