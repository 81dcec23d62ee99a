#include "solids_support.hpp"

namespace virga::liquid::test {
namespace {

constexpr MaskDef kGround{.origin = {-25, -20}, .pixel = 0.5f, .columns = 100, .rows = 96};

std::vector<std::uint8_t> filled() { return std::vector<std::uint8_t>(std::size_t{100} * 96, 255); }

std::vector<Segment> wall_edges(const Liquid& liquid) {
  const Solid& wall = liquid.state().solids.solid(Solids::kWall);
  std::vector<Segment> edges;
  wall.each(wall.bounds, [&](const Segment& edge) { edges.push_back(edge); });
  return edges;
}

TEST(Mask, AFullOneIsClosedAtItsBorderByFewEdges) {
  Liquid liquid = coarse();
  const auto edges = outline_of(liquid, must(liquid.add_mask(kGround, filled())));
  EXPECT_TRUE(closed(edges));
  EXPECT_NEAR(area_within(edges), 50 * 48, 0.2);
  EXPECT_LT(edges.size(), 24u);
  EXPECT_TRUE(covers(liquid, {24.99f, 0}));
  EXPECT_FALSE(covers(liquid, {25.01f, 0}));
}

TEST(Mask, NoiseIsWatertightAndCoversWhatItsOutlineWindsRound) {
  Dice dice;
  std::vector<std::uint8_t> pixels(std::size_t{40} * 36);
  for (auto& pixel : pixels) pixel = static_cast<std::uint8_t>(dice.below(256));
  Liquid liquid = coarse();
  const auto edges = outline_of(liquid, must(liquid.add_mask({{-20, -18}, 1, 40, 36}, pixels)));
  EXPECT_TRUE(closed(edges));
  for (int i = 0; i < 600; ++i) {
    const Vec2 p = dice.within(21);
    ASSERT_EQ(covers(liquid, p), wound_round(edges, wide(p)));
  }
  for (int i = 0; i < 40 * 36; ++i) {
    const auto [row, column] = std::div(i, 40);
    const Vec2 middle{static_cast<float>(column) - 19.5f, static_cast<float>(row) - 17.5f};
    if (std::abs(pixels[i] - 128) > 50) {
      ASSERT_EQ(covers(liquid, middle), pixels[i] > 128) << i;
    }
  }
}

TEST(Mask, ABuiltCircleIsRoundToAFractionOfAPixel) {
  Liquid liquid = coarse();
  const SolidId mask = must(liquid.add_mask(kGround));
  EXPECT_TRUE(outline_of(liquid, mask).empty());
  ASSERT_TRUE(liquid.build(mask, Circle{{1.3f, 2.1f}, 15}));
  for (const Segment& edge : outline_of(liquid, mask)) {
    EXPECT_NEAR(length(edge.a - Point{1.3, 2.1}), 15, 0.05);
  }
  ASSERT_TRUE(liquid.carve(mask, Polygon{{{0, 0}, {8, 0}, {0, 6}}}));
  EXPECT_NEAR(area_within(outline_of(liquid, mask)), kPi * 225 - 24, 2.5);
}

TEST(Mask, EditsGiveTheOutlineThatTheirPixelsWould) {
  Dice dice;
  Liquid liquid = coarse();
  const SolidId mask = must(liquid.add_mask(kGround, filled()));
  for (int i = 0; i < 60; ++i) {
    const Capsule stroke{dice.within(30), dice.within(30), dice.between(0.2, 4)};
    ASSERT_TRUE(i % 3 == 0 ? liquid.build(mask, stroke) : liquid.carve(mask, stroke));
    const std::vector<std::uint8_t> block(12, static_cast<std::uint8_t>(dice.below(256)));
    ASSERT_TRUE(liquid.write_mask(mask, 27 + dice.below(8), 28 + dice.below(8), 4, block));
    const SolidId fresh = must(liquid.add_mask(kGround, must(liquid.mask_pixels(mask))));
    std::vector<Vec2> edited, whole;
    ASSERT_TRUE(liquid.outline(mask, edited) && liquid.outline(fresh, whole));
    ASSERT_TRUE(edited == whole) << i;
    ASSERT_TRUE(liquid.remove_solid(fresh));
  }
  EXPECT_TRUE(closed(outline_of(liquid, mask)));
}

TEST(Mask, ShapesThatShareASideLeaveNoSeamAndAChainNoGap) {
  Liquid liquid = coarse();
  const SolidId mask = must(liquid.add_mask({{-32, -32}, 2, 32, 32}));
  ASSERT_TRUE(liquid.build(mask, Rectangle{{-4, 20}, {10, 10}}));
  ASSERT_TRUE(liquid.build(mask, Rectangle{{6, 20}, {10, 10}}));
  EXPECT_TRUE(covers(liquid, {1, 20}));
  ASSERT_TRUE(liquid.build(mask, Chain{{{-30, -25}, {30, 3}}}));
  for (int x = -280; x < 280; ++x) {
    ASSERT_TRUE(liquid.state().solids.blocked({x / 10.0, -30}, {x / 10.0, 10}, SubstanceId::Water));
  }
}

TEST(Mask, RidesOnItsBody) {
  Liquid liquid = coarse();
  const BodyId body = must(liquid.add_body({.motion = {.pose = {{100, 0}, 90}}}));
  const SolidId mask = must(liquid.add_mask(kGround, {}, {.body = body}));
  ASSERT_TRUE(liquid.build(mask, Circle{{10, 0}, 3}));
  EXPECT_TRUE(covers(liquid, {100, 12.9f}));
  EXPECT_FALSE(covers(liquid, {100, 13.1f}));
}

TEST(Mask, BadCallsAreRefused) {
  Liquid liquid = coarse();
  EXPECT_THAT(fault(liquid.add_mask({{}, 1, 0, 4})), HasSubstr("'columns'"));
  EXPECT_THAT(fault(liquid.add_mask({{}, 1, 1 << 30, 1 << 30})), HasSubstr("at most"));
  EXPECT_THAT(fault(liquid.add_mask({{}, 0, 4, 4})), HasSubstr("'pixel'"));
  EXPECT_THAT(fault(liquid.add_mask({{1e30f, 0}, 1, 4, 4})), HasSubstr("'origin'"));
  EXPECT_THAT(fault(liquid.add_mask({{}, 1, 4, 4}, filled())), HasSubstr("'pixels'"));
  const SolidId mask = must(liquid.add_mask({{}, 1, 4, 4}));
  const std::vector<std::uint8_t> block(6, 255);
  EXPECT_THAT(fault(liquid.write_mask(mask, 0, 0, 4, block)), HasSubstr("whole rows"));
  EXPECT_THAT(fault(liquid.write_mask(mask, 2, 0, 3, block)), HasSubstr("does not fit"));
  EXPECT_THAT(fault(liquid.write_mask(mask, 0, 2147483647, 3, block)), HasSubstr("does not fit"));
  EXPECT_THAT(fault(liquid.carve(must(liquid.add_solid(Circle{{}, 1})), Circle{{}, 1})),
              HasSubstr("from a shape"));
  EXPECT_TRUE(liquid.build(mask, Circle{{1e8f, 0}, 1}));
  EXPECT_THAT(must(liquid.mask_pixels(mask)), testing::Each(0));
}

TEST(Mask, AnOutlineBeyondTheLimitIsRefusedAndChangesNothing) {
  // A chessboard has two crossings for each pixel.
  constexpr int kSide = 2101;
  static_assert(2 * kSide * kSide > kMaxMaskOutline);
  std::vector<std::uint8_t> board(std::size_t{kSide} * kSide);
  for (std::size_t i = 0; i < board.size(); i += 2) board[i] = 255;
  Liquid liquid = coarse();
  EXPECT_THAT(fault(liquid.add_mask({{}, 1, kSide, kSide}, board)), HasSubstr("too noisy"));
  const SolidId mask = must(liquid.add_mask({{}, 1, kSide, kSide}));
  must(liquid.build(mask, box(20, 30, 120, 80)));
  const std::string before = liquid.save();
  EXPECT_THAT(fault(liquid.write_mask(mask, 0, 0, kSide, board)), HasSubstr("too noisy"));
  EXPECT_TRUE(liquid.save() == before);
  must(liquid.restore(before));
  must(liquid.carve(mask, box(30, 40, 40, 50)));
  EXPECT_EQ(liquid.state().solids.find(mask)->mask->crossings, 2 * (100 + 50) + 4 * 10);
}

TEST(WallDiscs, ALineAtAnyAngleIsOneSmoothWall) {
  for (int degrees = 0; degrees < 180; degrees += 7) {
    Liquid liquid = coarse();
    const Point start{-3.13, 2e5 + 0.07}, way = turn_of(degrees);
    std::vector<Point> centers(60);
    for (int i = 0; i < 60; ++i) centers[i] = start + way * (kSpacing * i);
    set_wall_discs(liquid.state(), centers);
    const std::vector<Segment> edges = wall_edges(liquid);
    EXPECT_TRUE(closed(edges));
    const Segment line{centers.front(), centers.back()};
    for (const Segment& edge : edges) {
      const Point nearest = line.nearest(edge.a);
      const bool cap = nearest == line.a || nearest == line.b;
      ASSERT_NEAR(length(edge.a - nearest), 0.3, cap ? 0.08 : 0.05) << degrees;
    }
    for (int i = 0; i < 295; ++i) {
      ASSERT_TRUE(liquid.state().solids.covers(start + way * (0.1 * i), SubstanceId::Water));
    }
  }
}

TEST(WallDiscs, OnlyChunksThatChangeAreTracedAgain) {
  Liquid liquid = coarse();
  Solids& solids = liquid.state().solids;
  std::vector<Point> centers{{4, 4}, {4e8, -4e8}, {-1e5 + 4, 4}};
  solids.set_wall(centers);
  std::ranges::reverse(centers);
  EXPECT_TRUE(solids.set_wall(centers).empty());
  centers.pop_back();
  EXPECT_EQ(solids.set_wall(centers).size(), 1u);
  EXPECT_FALSE(solids.covers({4, 4}, SubstanceId::Water));
  EXPECT_TRUE(solids.covers({4e8, -4e8}, SubstanceId::Water));
  EXPECT_LT(solids.bytes(), 20000u);
  EXPECT_THAT(fault(liquid.remove_solid(solids.solid_id(Solids::kWall))), HasSubstr("'solid'"));
}

}  // namespace
}  // namespace virga::liquid::test
