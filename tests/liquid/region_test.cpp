#include "liquid/solids/region.hpp"

#include "solids_support.hpp"

namespace virga::liquid::test {
namespace {

/// In the shape's own units.
Result<Region> plain(const Shape& shape) { return Region::of(shape, Scale{}, {}); }

std::vector<Point> points_of(const Region& region) {
  std::vector<Point> points;
  region.each_point([&](Point p) { return points.push_back(p), true; });
  return points;
}

std::vector<std::pair<Shape, double>> shapes_with_areas() {
  return {{Circle{{3, -2}, 30}, kPi * 900},
          {Circle{{3, -2}, 30, 20}, kPi * 500},
          {Rectangle{{1, 2}, {40.3f, 50.2f}, 25}, 40.3 * 50.2},
          {Capsule{{-20, -10}, {10, 30}, 12}, 50 * 24 + kPi * 144},
          {Polygon{{{0, 0}, {0, 40}, {20, 40}, {20, 20}, {40, 20}, {40, 0}}}, 1200},
          {Polygon{{{0, 0}, {30, 0}, {0, 40}}, 5}, 600 + 120 * 5 + kPi * 25}};
}

TEST(Region, OutlinesAreClosedAndKeepTheArea) {
  for (const auto& [shape, area] : shapes_with_areas()) {
    const Region region = must(plain(shape));
    EXPECT_NEAR(region.area(), area, area * 1e-6);
    EXPECT_TRUE(closed(region.edges()));
    EXPECT_NEAR(area_within(region.edges()), area, area * 1e-4);
    for (const Segment& edge : region.edges()) {
      EXPECT_NEAR(region.distance(edge.a, 1), 0, 0.025);
      EXPECT_NEAR(region.distance((edge.a + edge.b) * 0.5, 1), 0, 0.025);
    }
  }
}

TEST(Region, HoldsWhatItsOutlineWindsRound) {
  Dice dice;
  for (const auto& [shape, area] : shapes_with_areas()) {
    const Region region = must(plain(shape));
    const auto edges = region.edges();
    for (int i = 0; i < 400; ++i) {
      const Point p = wide(dice.within(45));
      if (std::abs(region.distance(p, 1)) < 0.03) continue;
      ASSERT_EQ(region.holds(p), wound_round(edges, p));
      ASSERT_EQ(region.holds(p), region.distance(p, 1) < 0);
      ASSERT_TRUE(!region.holds(p) || region.bounds().holds(p));
    }
  }
}

TEST(Region, AFillHasAPointForEachSpacingSquared) {
  for (const auto& [shape, area] : shapes_with_areas()) {
    const Region region = must(plain(shape));
    const std::vector<Point> points = points_of(region);
    EXPECT_NEAR(static_cast<double>(points.size()) * kParticleArea, area, area * 0.007);
    EXPECT_TRUE(std::ranges::all_of(points, [&](Point p) { return region.holds(p); }));
  }
}

TEST(Region, ARectangleFillsExactlyAtAnyAngle) {
  for (const float angle : {0.0f, 30.0f, 90.0f, -217.0f}) {
    const Rectangle shape{.size = {1.6f, 2}, .angle = angle};
    const auto points = points_of(must(Region::of(shape, {.cell = 2 * 0.02f}, {})));
    EXPECT_EQ(points.size(), 80u * 100);
    Bounds upright;
    const Point turn{std::cos(angle * kPi / 180), std::sin(angle * kPi / 180)};
    for (const Point p : points) upright.include(unrotate(turn, p));
    EXPECT_NEAR(upright.min.x, -19.75, 1e-4);
    EXPECT_NEAR(upright.max.y, 24.75, 1e-4);
  }
}

TEST(Region, AThinRingIsFilledWithoutAVisitToItsHole) {
  const Region ring = must(plain(Circle{{}, 5000, 4999.5f}));
  EXPECT_NEAR(static_cast<double>(points_of(ring).size()), ring.area() * 4, ring.area() * 0.04);
  EXPECT_LT(ring.fill_cost(), 2e5);
}

TEST(Region, AChainGivesALineOneSpacingApart) {
  const Region open = must(plain(Chain{{{0, 0}, {3, 4}, {3, 4}, {3, 9}}}));
  const std::vector<Point> points = points_of(open);
  ASSERT_EQ(points.size(), 21u);
  for (std::size_t i = 1; i < points.size(); ++i) {
    EXPECT_NEAR(length(points[i] - points[i - 1]), 0.5, 1e-9);
  }
  EXPECT_TRUE(open.holds({3.24, 6}));
  EXPECT_FALSE(open.holds({3.26, 6}));
  EXPECT_EQ(points_of(must(plain(Chain{{{0, 0}, {3, 0}, {3, 4}}, true}))).size(), 24u);
}

TEST(Region, ErrorsNameTheFault) {
  EXPECT_THAT(fault(plain(Circle{{kNan, 0}, 1})), HasSubstr("'center' must be finite"));
  EXPECT_THAT(fault(plain(Circle{{}, 0})), HasSubstr("no area"));
  EXPECT_THAT(fault(plain(Circle{{}, 1, 1})), HasSubstr("'inner_radius'"));
  EXPECT_THAT(fault(plain(Circle{{}, 1e30f})), HasSubstr("limit"));
  EXPECT_THAT(fault(plain(Rectangle{{}, {1, -1}})), HasSubstr("'size'"));
  EXPECT_THAT(fault(plain(Rectangle{{}, {1, 1}, kNan})), HasSubstr("'angle'"));
  EXPECT_THAT(fault(plain(Capsule{{}, {1, 1}, kNan})), HasSubstr("'radius'"));
  EXPECT_THAT(fault(plain(Polygon{})), HasSubstr("no area"));
  EXPECT_THAT(fault(plain(Polygon{{{0, 0}, {1, 1}, {2, 2}}})), HasSubstr("no area"));
  EXPECT_THAT(fault(plain(Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}})), HasSubstr("cross"));
  EXPECT_THAT(fault(plain(Polygon{{{0, 0}, {4, 0}, {1, 1}, {0, 4}}, 1})), HasSubstr("convex"));
  EXPECT_THAT(fault(plain(Chain{{{0, 0}, {1, kNan}}})), HasSubstr("'points[1]'"));
  EXPECT_THAT(fault(plain(Chain{{{1, 1}, {1, 1}}})), HasSubstr("no length"));
  EXPECT_THAT(fault(plain(Chain{std::vector<Vec2>(kMaxShapePoints + 1)})), HasSubstr("too many"));
}

// On a small grid of whole numbers, so that every kind of touch occurs, and exactly.
TEST(Region, FindsCrossingSidesAsATrialOfEveryPairDoes) {
  Dice dice;
  int simple = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    Array<Point> corners(4 + dice.below(4));
    for (Point& p : corners) p = {1.0 * dice.below(5), 1.0 * dice.below(5)};
    Array<Segment> sides;
    link(corners, true, sides);
    if (std::ranges::any_of(sides, [](const Segment& side) { return side.a == side.b; })) continue;
    bool cross = false;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      for (std::size_t j = i + 2; j < sides.size() - (i == 0 ? 1 : 0); ++j) {
        cross = cross || sides[i].touches(sides[j]);
      }
    }
    ASSERT_EQ(sides_cross(sides), cross) << trial;
    simple += cross ? 0 : 1;
  }
  EXPECT_GT(simple, 1000);
}

TEST(Region, MassesFollowTheFormulas) {
  const Mass ring = must(mass_of(Circle{{5, 6}, 2, 1}, 3));
  EXPECT_NEAR(ring.mass, 9 * kPi, 1e-4);
  EXPECT_NEAR(ring.inertia, 9 * kPi * (4 + 1) / 2, 1e-3);
  const Mass plank = must(mass_of(Rectangle{{1e4f, 0}, {0.4f, 0.02f}, 33}, 0.5f));
  EXPECT_NEAR(plank.inertia, 0.004 * (0.16 + 0.0004) / 12, 1e-9);
  const Mass wedge = must(mass_of(Polygon{{{0, 0}, {0, 3}, {6, 0}}}, 1));
  EXPECT_NEAR(wedge.center.x, 2, 1e-6);
  EXPECT_NEAR(wedge.center.y, 1, 1e-6);
  EXPECT_NEAR(wedge.inertia, 9 * (9 + 36) / 18.0, 1e-5);
  EXPECT_THAT(fault(mass_of(Circle{{}, 1}, -1)), HasSubstr("'density'"));
  EXPECT_THAT(fault(mass_of(Chain{{{0, 0}, {1, 0}}}, 1)), HasSubstr("no area"));
}

}  // namespace
}  // namespace virga::liquid::test
