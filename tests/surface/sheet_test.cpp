#include <gtest/gtest.h>

#include "liquid/skin/loops.hpp"
#include "surface/sheet_maker.hpp"

namespace virga::surface {
namespace {

using namespace liquid;
using namespace liquid::skin;

/// Makes the sheets of a liquid of water and oil.
struct Workshop {
  /// All the texels that have been written.
  std::vector<std::uint32_t> texels_of(const Liquid& pool, Tasks* tasks) {
    const Window window =
        Window::round(extent_of(pool.shown_positions()), pool.def().spacing, Window::kGuard + 2);
    const std::array<Phase, 2> phases{{{SubstanceId::Water}, {SubstanceId::Oil}}};
    skin.lay(pool, window, window.all(), phases);
    thickness.measure(skin, 16);
    std::vector<std::uint32_t> texels;
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
      skin.select(phase, 0.1f);
      team.lead(tasks, 3, [&] { maker.make(pool, skin, thickness, window.all(), team, sheet); });
      for (int image = 0; image < Sheet::kImages; ++image) {
        const int scale = Sheet::scale_of(image), width = sheet.tiles.columns() * kSide * scale;
        for (const Tiles& strip : sheet.strips) {
          each_row(strip, scale, [&](int left, int y, int count) {
            std::copy_n(&sheet.images[image][y * width + left], count, std::back_inserter(texels));
          });
        }
      }
    }
    return texels;
  }

  Skin skin;
  Thickness thickness;
  SheetMaker maker;
  Team team;
  Sheet sheet;
};

TEST(Sheet, DependsNeitherOnEarlierFramesNorOnThreads) {
  Liquid pool = *Liquid::create({.spacing = 0.04f});
  ASSERT_TRUE(pool.add_solid(Chain{{{0, 3}, {0, 0}, {3, 0}, {3, 3}}}));
  ASSERT_TRUE(pool.fill(Rectangle{.center = {0.4f, 0.6f}, .size = {0.8f, 1.2f}}));
  ASSERT_TRUE(pool.fill(Circle{.center = {2, 1.5f}, .radius = 0.3f}, {{SubstanceId::Oil}}));
  ASSERT_TRUE(
      pool.fill(Circle{.center = {1.4f, 2}, .radius = 0.1f}, {{.color = Color{1, 0, 0, 1}}}));
  const auto threads = make_thread_pool(3);
  Workshop used;
  for (int frame = 0; frame < 6; ++frame) {
    ASSERT_TRUE(pool.advance(0.2));
    const auto fresh = std::make_unique<Workshop>()->texels_of(pool, nullptr);
    ASSERT_FALSE(fresh.empty());
    EXPECT_TRUE(used.texels_of(pool, threads.get()) == fresh) << frame;
  }
}

}  // namespace
}  // namespace virga::surface
