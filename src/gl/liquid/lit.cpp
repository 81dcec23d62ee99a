// Shades the sheets of a liquid's picture.
#include <bit>
#include <deque>

#include "gl/liquid/style.hpp"
#include "gl/passes/liquid_recipes.hpp"
#include "surface/patterns.hpp"
#include "surface/picture.hpp"
#include "surface/shading.hpp"

namespace virga::gl {
namespace {

using liquid::skin::kSide;
using liquid::skin::Tiles;
using surface::Point;
using surface::Sheet;

/// The sum of these is the most that lit.glsl shifts what lies behind, at a `refraction` of 1.
constexpr double kShiftCells = 14, kShiftMetres = 0.07;

/// A sheet as the device holds it.
struct SheetCopy {
  explicit SheetCopy(Context& context)
      : images{Texture(context.gl), Texture(context.gl), Texture(context.gl), Texture(context.gl),
               Texture(context.gl)},
        quads(context),
        plain(context) {}

  std::array<Texture, Sheet::kImages> images;
  Rectangles quads, plain;
};

class LitStyle final : public LiquidStyle {
 public:
  explicit LitStyle(Context& context) : context_(context), ripples_(context.gl) {
    const Image image = surface::ripples();
    ripples_.allocate(*context.state, image.width, image.height, {}, image.rgba.data());
    ripples_.set_sampling(*context.state, GL_LINEAR, GL_LINEAR, effect::Wrap::Repeat);
  }

  Status prepare(const looks::Styling& styling) override {
    Layer& layer = layer_of(styling);
    Status status;
    for (std::size_t i = 0; i < kSheetVariants.size(); ++i) {
      Status own = layer.pipelines[i].update(styling, styling.use,
                                             [i] { return sheet_recipe(kSheetVariants[i]); });
      if (status) status = std::move(own);
    }
    return status;
  }

  Status draw(const Batch& batch, const surface::Sight& sight) override {
    auto& pipelines = layer_of(*batch.styling).pipelines;
    if (!std::ranges::all_of(pipelines, &Pipeline::works)) return {};
    const Rect& view = context_.state->viewport();
    auto& [picture, copies] = liquids_.of(batch.liquid->identity).of(view.width, view.height);
    const bool changed = picture.update(batch, sight, context_.gl.max_texture_size);
    const std::span<const Sheet> sheets = picture.sheets();
    while (copies.size() < sheets.size()) copies.emplace_back(context_);
    for (std::size_t i = 0; changed && i < sheets.size(); ++i) upload(sheets[i], copies[i]);

    // All sheets look through to what lay behind the liquid, so that is copied only once.
    DrawSetup setup{batch.material, nullptr, seen_through(batch, sight, picture)};
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      const Sheet& sheet = sheets[i];
      for (std::size_t v = 0; v < kSheetVariants.size(); ++v) {
        const auto [first, last, plain] = kSheetVariants[v];
        if (sheet.look < first || sheet.look > last || (plain ? sheet.plain : sheet.quads).empty())
          continue;
        if (Status begun = pipelines[v].begin(batch, setup); !begun) return begun;
        const Shader& shader = pipelines[v].shader();
        if (shader.find("virga_scene") != nullptr) setup.behind = Rect{};
        give(shader, *batch.liquid, sight, picture.window(), sheet, copies[i]);
        (plain ? copies[i].plain : copies[i].quads).draw();
      }
    }
    return {};
  }

  void sweep() override {
    layers_.sweep();
    liquids_.sweep();
  }

 private:
  struct Layer {
    Layer(Context& context, Pipeline::Fixed ripples)
        : pipelines{Pipeline(context, ripples), Pipeline(context, ripples),
                    Pipeline(context, ripples), Pipeline(context, ripples)} {}
    std::array<Pipeline, kSheetVariants.size()> pipelines;
  };
  struct Seen {
    surface::Picture picture;
    std::deque<SheetCopy> copies;
  };

  Layer& layer_of(const looks::Styling& styling) {
    return layers_.of(styling.identity, context_, Pipeline::Fixed{"virga_ripples", ripples_});
  }

  /// The pixels that the built-in look can show. Absent: any.
  std::optional<Rect> seen_through(const Batch& batch, const surface::Sight& sight,
                                   const surface::Picture& picture) {
    if (batch.styling->use.material || context_.list->perspective) return {};
    const liquid::skin::Window& window = picture.window();
    const double shift =
        batch.setting("u_refraction")[0] *
        (kShiftCells * window.cell + kShiftMetres * batch.liquid->source->def().units);
    surface::Bounds box, seen;
    for (const Sheet& sheet : picture.sheets()) {
      if (sheet.strips.empty()) continue;
      box.include(
          (window.origin() + Point{1.0 * sheet.tiles.left, 1.0 * sheet.tiles.bottom} * kSide) *
          window.cell);
      box.include(
          (window.origin() + Point{1.0 * sheet.tiles.right, 1.0 * sheet.tiles.top} * kSide) *
          window.cell);
    }
    if (box.empty()) return {};
    box = box.grown(shift);
    for (const Point corner : {box.min, box.max, {box.min.x, box.max.y}, {box.max.x, box.min.y}}) {
      const surface::Sight::Clip at = sight.clip(corner);
      seen.include(Point{at[0], at[1]} * (0.5 / at[3]) + Point{0.5, 0.5});
    }
    const Rect& view = context_.state->viewport();
    const auto pixel = [](double share, GLint size, int more) {
      return static_cast<GLint>(std::clamp(share * size + more, 0.0, 1.0 * size));
    };
    const GLint left = pixel(seen.min.x, view.width, -2),
                bottom = pixel(seen.min.y, view.height, -2);
    return Rect{view.x + left, view.y + bottom, pixel(seen.max.x, view.width, 3) - left,
                pixel(seen.max.y, view.height, 3) - bottom};
  }

  void upload(const Sheet& sheet, SheetCopy& copy) {
    if (sheet.strips.empty()) return;
    copy.quads.upload(sheet.quads);
    copy.plain.upload(sheet.plain);
    const Api& gl = context_.gl;
    for (int image = 0; image < Sheet::kImages; ++image) {
      const int side = kSide * Sheet::scale_of(image), width = sheet.tiles.columns() * side;
      // Powers of two change seldom, and make every texel's place exact.
      const auto room = [&](int texels) {
        return std::min(static_cast<GLsizei>(std::bit_ceil(static_cast<unsigned>(texels))),
                        gl.max_texture_size);
      };
      Texture& texture = copy.images[image];
      const GLsizei across = std::max(room(width), texture.width());
      const GLsizei up = std::max(room(sheet.tiles.rows() * side), texture.height());
      if (across != texture.width() || up != texture.height())
        texture.allocate(*context_.state, across, up);
      gl.PixelStorei(GL_UNPACK_ROW_LENGTH, width);
      for (std::size_t i = 0; i < sheet.strips.size();) {
        Tiles row = sheet.strips[i];
        for (; i < sheet.strips.size() && sheet.strips[i].bottom == row.bottom; ++i)
          row.right = sheet.strips[i].right;
        const Rect part{row.left * side, row.bottom * side, row.columns() * side, side};
        texture.write(*context_.state, part, &sheet.images[image][part.y * width + part.x]);
        context_.stats.uploaded_bytes += std::size_t{4} * part.width * part.height;
      }
      gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }
  }

  void give(const Shader& shader, const LiquidBatch& liquid, const surface::Sight& sight,
            const liquid::skin::Window& window, const Sheet& sheet, const SheetCopy& copy) {
    for (int image = 0; image < Sheet::kImages; ++image)
      context_.bind(shader, surface::kSheetSamplers[image], copy.images[image]);
    const Texture& coarse = copy.images[Sheet::kColor];
    const surface::SheetValues values(liquid, sight, window, sheet,
                                      {1.0 * coarse.width(), 1.0 * coarse.height()});
    for (const auto& [name, numbers] : values.uniforms()) shader.set(name, numbers);
  }

  Context& context_;
  Texture ripples_;
  Kept<Layer> layers_;
  Kept<PerViewSize<Seen>> liquids_;
};

}  // namespace

std::unique_ptr<LiquidStyle> make_lit_style(Context& context) {
  return std::make_unique<LitStyle>(context);
}

Recipe lit_recipe() { return sheet_recipe(kSheetVariants[0]); }

}  // namespace virga::gl
