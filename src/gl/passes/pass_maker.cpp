// The passes that the painters of liquid and of clouds draw, written down instead.
#include <bit>

#include "base/text.hpp"
#include "clouds/plan.hpp"
#include "expr/glsl.hpp"
#include "gl/clouds/cloud_sources.hpp"
#include "gl/liquid/style.hpp"
#include "gl/passes/liquid_recipes.hpp"
#include "gl/passes/script.hpp"
#include "surface/patterns.hpp"
#include "surface/picture.hpp"
#include "surface/shading.hpp"
#include "world/state.hpp"

namespace virga::gl {
namespace {

/// What every device of the last decade takes.
constexpr int kLargestImage = 4096;
constexpr int kCircleImageSide = 128;

}  // namespace

class PassMaker::Impl {
 public:
  explicit Impl(Glsl language) : script_(language) {}

  Result<std::span<const Pass>> make(World& world, const Batch& given, int width, int height) {
    const DrawList& list = world.state().draw_list;
    if (given.index >= list.batches.size() || list.batches[given.index].styling != given.styling) {
      return Error{"the batch is not of the world's present draw list"};
    }
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide) {
      return Error{join("a viewport's sides must be from 1 to ", kMaxImageSide)};
    }
    const Batch& batch = list.batches[given.index];
    script_.begin(list, batch, width, height);
    pictures_.sweep();
    if (batch.type == LayerType::Clouds) write_clouds(batch);
    if (batch.type == LayerType::Liquid) {
      const surface::Sight sight(list, *batch.liquid, {1.0 * width, 1.0 * height});
      if (batch.styling->style == "lit") write_lit(batch, sight);
      if (batch.styling->style == "classic") write_classic(batch, sight);
      if (batch.styling->style == "particles") {
        write_discs(script_.shaded(0, batch.styling->use, batch.material, particles_recipe),
                    *batch.liquid, batch.liquid->size, 3);
      }
    }
    return script_.finish();
  }

 private:
  void set_tint(Color tint) { script_.set("virga_tint", {tint.r, tint.g, tint.b, tint.a}); }

  void set_viewpoint(const clouds::Viewpoint& viewpoint) {
    script_.set("virga_rays", viewpoint.rays);
    script_.set("virga_height", {viewpoint.height});
    script_.set("virga_follows", {viewpoint.follows ? 1.0f : 0.0f});
    script_.set("virga_phases", viewpoint.phases);
  }

  /// Returns the buffer.
  const PassImage& write_tracing(const Batch& batch, const clouds::Viewpoint& viewpoint) {
    const auto size = traced_size(batch, script_.width(), script_.height(), kLargestImage);
    const auto trace = [&](int block, PassImage::Format format, std::string TracerSources::*stage) {
      const PassImage& buffer = script_.image({.width = (size[0] + block - 1) / block,
                                               .height = (size[1] + block - 1) / block,
                                               .format = format});
      const auto texts = [&] {
        const TracerSources sources = TracerSources::of(*batch.styling);
        return std::array{sources.vertex, sources.*stage};
      };
      script_.bare(block, std::cref(texts), buffer);
      set_viewpoint(viewpoint);
      const auto part = [block](int side) {
        return static_cast<float>(block) / static_cast<float>(side);
      };
      script_.set("virga_texel", {part(size[0]), part(size[1])});
      return &buffer;
    };
    const bool sky = clouds::picture_of(*batch.styling) == clouds::Picture::Sky;
    const PassImage* scouted =
        sky ? trace(kScoutBlock, PassImage::Format::Rgba32Uint, &TracerSources::scout) : nullptr;
    const PassImage* traced = trace(1, PassImage::Format::Rgba8, &TracerSources::tracer);
    if (sky) script_.bind("virga_scouted", *scouted);
    return *traced;
  }

  void write_clouds(const Batch& batch) {
    const bool lit = clouds::picture_of(*batch.styling) != clouds::Picture::Classic;
    const float aspect = static_cast<float>(script_.width()) / static_cast<float>(script_.height());
    const auto viewpoint =
        lit ? clouds::Viewpoint::of(batch, script_.list(), aspect) : clouds::Viewpoint();
    const PassImage* traced = lit ? &write_tracing(batch, viewpoint) : nullptr;
    script_.shaded(0, batch.styling->use, batch.material,
                   [&] { return cloud_recipe(*batch.styling); });
    set_tint(batch.tint);
    set_viewpoint(viewpoint);
    if (lit) script_.bind("virga_traced", *traced);
  }

  /// `side` is in spacings. A disc of fewer than `least` pixels is widened.
  void write_discs(Pass& pass, const LiquidBatch& liquid, float side, float least) {
    const std::size_t count = liquid.positions.size(), rows = count / expr::kTableWidth + 1;
    table_.resize(rows * expr::kTableWidth);
    for (std::size_t i = 0; i < count; ++i) {
      table_[i] = {std::bit_cast<std::uint32_t>(liquid.positions[i].x),
                   std::bit_cast<std::uint32_t>(liquid.positions[i].y), liquid.colors[i],
                   std::bit_cast<std::uint32_t>(liquid.size_of(i))};
    }
    script_.bind("virga_particles", script_.image({.width = expr::kTableWidth,
                                                   .height = static_cast<int>(rows),
                                                   .format = PassImage::Format::Rgba32Uint,
                                                   .texels = table_.data()}));
    script_.set("virga_plane",
                {liquid.to_effect.x, liquid.to_effect.y, liquid.z, liquid.spacing * side});
    script_.set("virga_quads", {0, least});
    set_tint(liquid.tint);
    pass.shape = Pass::Shape::Quads;
    pass.vertices = 4 * count;
  }

  void write_classic(const Batch& batch, const surface::Sight& sight) {
    const auto splats = surface::Splats::of(batch, sight);
    const auto texels = [&](double pixels) {
      return static_cast<int>(std::ceil(pixels * splats.resolution));
    };
    const PassImage& buffer =
        script_.image({.width = texels(sight.pixels().x), .height = texels(sight.pixels().y)});
    write_discs(script_.shaded(1, batch.styling->splats, batch.splats, circles_recipe, &buffer),
                *batch.liquid, splats.side, 4);
    if (batch.styling->textures.empty()) {
      if (splats.blur != blur_) {
        std::vector<std::uint8_t> reds(std::size_t{kCircleImageSide} * kCircleImageSide);
        surface::blur_circle(0.5 - surface::kBlurReach * splats.blur, splats.blur, kCircleImageSide,
                             reds);
        circle_.clear();
        for (const std::uint8_t red : reds) circle_.insert(circle_.end(), {red, 0, 0, 255});
        blur_ = splats.blur;
      }
      script_.bind("u_circle", script_.image({.width = kCircleImageSide,
                                              .height = kCircleImageSide,
                                              .texels = circle_.data()}));
    }
    script_.shaded(0, batch.styling->use, batch.material, classic_recipe);
    script_.bind("u_texture", buffer);
    script_.set("virga_depths", surface::plane_depths(sight));
    set_tint(batch.liquid->tint);
    constexpr std::array<float, 4> kWholeView{0, 0, 1, 1};
    script_.draw({&kWholeView, 1});
  }

  void write_lit(const Batch& batch, const surface::Sight& sight) {
    using surface::Sheet;
    surface::Picture& picture = pictures_.of(batch.liquid->identity);
    picture.update(batch, sight, kLargestImage);
    for (const Sheet& sheet : picture.sheets()) {
      if (sheet.strips.empty()) continue;
      std::array<const PassImage*, Sheet::kImages> images{};
      for (int i = 0; i < Sheet::kImages; ++i) {
        const int side = liquid::skin::kSide * Sheet::scale_of(i);
        images[i] = &script_.image({.width = sheet.tiles.columns() * side,
                                    .height = sheet.tiles.rows() * side,
                                    .texels = sheet.images[i].data()});
      }
      const surface::SheetValues values(
          *batch.liquid, sight, picture.window(), sheet,
          {1.0 * images[Sheet::kColor]->width, 1.0 * images[Sheet::kColor]->height});
      for (const SheetVariant& variant : kSheetVariants) {
        const auto& quads = variant.plain ? sheet.plain : sheet.quads;
        if (sheet.look < variant.first || sheet.look > variant.last || quads.empty()) continue;
        script_.shaded(static_cast<int>(&variant - kSheetVariants.data()), batch.styling->use,
                       batch.material, [&] { return sheet_recipe(variant); });
        for (const auto& [name, numbers] : values.uniforms()) script_.set(name, numbers);
        for (int i = 0; i < Sheet::kImages; ++i)
          script_.bind(surface::kSheetSamplers[i], *images[i]);
        script_.bind("virga_ripples", script_.image(ripples_));
        script_.draw(quads);
      }
    }
  }

  Script script_;
  Kept<surface::Picture> pictures_;
  effect::Sampler ripples_{"", std::make_shared<const effect::Texture>(surface::ripples),
                           effect::Wrap::Repeat};
  std::vector<std::array<std::uint32_t, 4>> table_;
  std::vector<std::uint8_t> circle_;
  float blur_ = -1;  ///< Of that.
};

PassMaker::PassMaker(Glsl language) : impl_(std::make_unique<Impl>(language)) {}
PassMaker::PassMaker(PassMaker&& other) noexcept = default;
PassMaker& PassMaker::operator=(PassMaker&& other) noexcept = default;
PassMaker::~PassMaker() = default;

Result<std::span<const Pass>> PassMaker::make(World& world, const Batch& batch, int width,
                                              int height) {
  const MemoryScope memory(world.state().def.allocator);
  return impl_->make(world, batch, width, height);
}

}  // namespace virga::gl
