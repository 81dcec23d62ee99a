// A link keeps the liquid's solids like the engine's shapes, whatever the game does to those.
#include <gmock/gmock.h>

#include <limits>
#include <set>

#include "harbour.hpp"

namespace virga::test {
namespace {

using liquid::Capsule;
using liquid::Chain;
using liquid::Circle;
using liquid::Liquid;
using liquid::SubstanceId;
using physics::Treatment;
using testing::HasSubstr;

/// The places in a square of 2 about the origin where a copy of the liquid has room for particles.
std::vector<Vec2> room(const Liquid& liquid) {
  Liquid copy = *Liquid::create();
  EXPECT_TRUE(copy.restore(liquid.save()));
  EXPECT_TRUE(copy.fill(liquid::Rectangle{{0.003f, 0.007f}, {2, 2}}));
  return {copy.positions().begin(), copy.positions().end()};
}

/// The same, among shapes that are given to a liquid directly.
std::vector<Vec2> room(const std::vector<liquid::Shape>& shapes, const liquid::Pose& pose = {}) {
  Liquid liquid = *Liquid::create({.spacing = kSpacing});
  const liquid::BodyId body = *liquid.add_body({.motion = {pose}});
  for (const liquid::Shape& shape : shapes) EXPECT_TRUE(liquid.add_solid(shape, {.body = body}));
  return room(liquid);
}

std::vector<Vec2> room(const Harbour& harbour) {
  EXPECT_TRUE(harbour.link->push());
  return room(harbour.liquid);
}

const liquid::Shape kLeft = block(-0.8f, -0.2f, -0.4f, 0.2f), kRight = Circle{{0.5f, 0}, 0.3f};

TEST(Shapes, EachKindTakesUpItsOwnRoom) {
  liquid::Polygon rounded = block(-0.3f, 0, 0.4f, 0.3f);
  rounded.radius = 0.1f;
  const liquid::Pose pose{{0.1f, -0.2f}, 90};
  for (const liquid::Shape& shape : {kLeft, kRight, liquid::Shape(rounded),
                                     liquid::Shape(Capsule{{0, 0}, {0.5f, 0.3f}, 0.2f})}) {
    const Harbour harbour;
    harbour.add(harbour.game->add_body(Type::Static, pose), shape);
    EXPECT_EQ(room(harbour), room({shape}, pose)) << shape.index();
    EXPECT_LT(room(harbour).size(), 2450);
  }
}

TEST(Shapes, EdgesChainsAndLoopsHoldWater) {
  const std::vector<Vec2> cup{{-1, 9}, {-0.6f, 0}, {0.1f, -0.4f}, {0.6f, 0}, {1, 9}};
  for (const int kind : {0, 1, 2}) {
    Harbour harbour;
    if (kind == 0) {
      for (int i = 0; i < 4; ++i) harbour.add(0, Chain{{cup[i], cup[i + 1]}});
    } else {
      // The side that closes the loop is under water.
      harbour.add(0,
                  kind == 1 ? Chain{cup} : Chain{{cup[2], cup[3], cup[4], cup[0], cup[1]}, true});
    }
    const std::uint32_t count = harbour.liquid.fill(block(-0.4f, 0.2f, 0.4f, 0.8f))->count;
    harbour.run(120);
    EXPECT_EQ(harbour.count(liquid::Polygon{cup}), count) << kind;
  }
}

TEST(Shapes, ThoseThatAreThereAlreadyNeedNoPush) {
  Harbour harbour;
  harbour.add(0, kLeft);
  harbour.game->link(harbour.liquid, {});
  EXPECT_EQ(room(harbour.liquid), room({kLeft}));
}

TEST(Shapes, SensorsAreLeftOut) {
  const Harbour harbour;
  harbour.add(0, kLeft);
  harbour.game->add_shape(0, kRight, 0, true);
  EXPECT_EQ(room(harbour), room({kLeft}));
}

TEST(Changes, ShapesComeAndGo) {
  const Harbour harbour;
  const int left = harbour.add(0, kLeft);
  EXPECT_EQ(room(harbour), room({kLeft}));
  const liquid::SolidId solid = harbour.liquid.solids(harbour.game->id_of(0)).at(0);
  const int right = harbour.add(0, kRight);
  EXPECT_EQ(room(harbour), room({kLeft, kRight}));
  EXPECT_EQ(harbour.game->shape_of(solid), left);
  harbour.game->remove_shape(left);
  EXPECT_EQ(room(harbour), room({kRight}));
  EXPECT_EQ(harbour.game->shape_of(solid), -1);
  harbour.game->remove_shape(right);
  EXPECT_EQ(room(harbour).size(), 2500);
  EXPECT_TRUE(harbour.liquid.bodies().empty());
}

TEST(Changes, ABodyAtTheAddressOfADestroyedOneIsNotTakenForIt) {
  const Harbour harbour;
  for (const float size : {0.2f, 0.5f, 0.3f}) {
    const int body = harbour.game->add_body(Type::Static, {});
    harbour.add(body, Circle{{}, size});
    EXPECT_EQ(room(harbour), room({Circle{{}, size}}));
    harbour.game->remove_body(body);
  }
}

TEST(Changes, ADisabledBodyIsLeftOut) {
  const Harbour harbour;
  const int body = harbour.game->add_body(Type::Static, {});
  harbour.add(body, kLeft);
  for (const bool enabled : {false, true, false}) {
    harbour.game->set_enabled(body, enabled);
    EXPECT_EQ(room(harbour), enabled ? room({kLeft}) : room(std::vector<liquid::Shape>{}));
  }
}

TEST(Changes, AStaticBodyThatIsMovedIsFollowed) {
  const Harbour harbour;
  const int body = harbour.game->add_body(Type::Static, {});
  harbour.add(body, kLeft);
  harbour.run(2);
  for (const liquid::Pose pose : {liquid::Pose{{0.2f, 0}, 0}, {{0.2f, 0}, 90}, {{40, 0}, 90}}) {
    harbour.game->set_motion(body, {pose});
    harbour.run(2);
    EXPECT_EQ(room(harbour), room({kLeft}, pose));
  }
}

TEST(Changes, ABodyRisesOnceItIsDynamicAndSinksOnceItIsHeavy) {
  Harbour harbour;
  harbour.add_tank(1.2f);
  const int body = harbour.game->add_body(Type::Kinematic, {{0.6f, 0.3f}});
  const int shape = harbour.add(body, block({0.4f, 0.24f}), 0.4f);
  harbour.flood(1.2f, 0.8f);
  harbour.run(10);
  harbour.game->set_type(body, Type::Dynamic);
  harbour.run(150);
  EXPECT_GT(harbour.pose(body).position.y, 0.7);
  harbour.game->set_density(shape, 3);
  harbour.run(150);
  EXPECT_LT(harbour.pose(body).position.y, 0.25);
}

TEST(Changes, BodiesMayBeDestroyedAtAnyPointOfATick) {
  Harbour harbour;
  harbour.add_tank(1.6f);
  harbour.flood(1.6f, 0.6f);
  const std::size_t count = harbour.liquid.count();
  int oldest = 1;
  for (int i = 0; i < 12; ++i) {
    const int newest = harbour.add_crate({0.2f + 0.4f * (i % 4), 1}, {0.2f, 0.2f}, 0.6f);
    harbour.run(15);
    if (newest < 4) continue;
    if (i % 3 == 0) harbour.game->remove_body(oldest);
    ASSERT_TRUE(harbour.link->push());
    harbour.liquid.step();
    if (i % 3 == 1) harbour.game->remove_body(oldest);
    harbour.link->pull();
    if (i % 3 == 2) harbour.game->remove_body(oldest);
    harbour.game->step(kTick);
    ++oldest;
  }
  harbour.run(30);
  EXPECT_EQ(harbour.liquid.bodies().size(), 1 + 3);
  EXPECT_EQ(harbour.count(block(0, 0, 1.6f, 2)), count);
}

TEST(Filter, LeavesOutAndGrowsShapesAndMayChangeItsMind) {
  int hidden = 0;
  const Harbour harbour({.filter = [&](int shape) {
    return Treatment{.solid = shape != hidden, .margin = shape == 1 ? 0.1f : 0};
  }});
  harbour.add(0, kLeft);
  harbour.add(0, kRight);
  EXPECT_EQ(room(harbour), room({Circle{{0.5f, 0}, 0.4f}}));
  hidden = 1;
  EXPECT_EQ(room(harbour), room({kLeft}));
}

TEST(Filter, AGratePassesWaterAndReportsTheOilThatItStops) {
  constexpr int kGrate = 3;
  Harbour harbour({.filter = [](int shape) {
    return shape == kGrate ? Treatment{.passes = SubstanceId::Water, .report = true} : Treatment{};
  }});
  harbour.add_tank(1.2f);
  harbour.add(0, block(0, 0.6f, 1.2f, 0.7f));
  ASSERT_TRUE(harbour.liquid.fill(Circle{{0.3f, 1.2f}, 0.2f}));
  const auto oil = harbour.liquid.fill(Circle{{0.9f, 1.6f}, 0.2f}, {{SubstanceId::Oil}});
  std::set<int> hit;
  for (int tick = 0; tick < 90; ++tick) {
    harbour.tick();
    for (const liquid::ContactEvent& contact : harbour.liquid.events().contacts) {
      hit.insert(harbour.game->shape_of(contact.solid));
    }
  }
  EXPECT_EQ(hit, std::set{kGrate});
  EXPECT_EQ(harbour.count(block(0, 0.7f, 1.2f, 2)), oil->count);
}

class Rollback : public testing::Test {
 protected:
  /// A tank with three crates that are all alike.
  void build() {
    harbour.add_tank(2.4f);
    for (int i = 0; i < 3; ++i) {
      crates[i] = harbour.add_crate({0.4f + 0.8f * i, 0.5f + 0.1f * i}, {0.3f, 0.2f}, 0.5f);
    }
  }
  void rewind_bodies() const {
    for (int i = 0; i < 3; ++i) harbour.game->set_motion(crates[i], motions[i]);
  }

  void SetUp() override {
    build();
    harbour.flood(2.4f, 0.48f);
    harbour.run(20);
    for (int i = 0; i < 3; ++i) motions[i] = harbour.game->motion(crates[i]);
    snapshot = harbour.liquid.save();
    rewind_bodies();  // They go through the same rounding as they will later.
    harbour.run(20);
    hash = harbour.liquid.hash();
  }

  Harbour harbour;
  int crates[3]{};
  liquid::Motion motions[3];
  std::string snapshot;
  std::uint64_t hash = 0;
};

TEST_F(Rollback, ReplaysToTheBitThoughBodiesCameAndWent) {
  harbour.game->remove_body(crates[1]);
  const int intruder = harbour.add_crate({1, 2}, {0.1f, 0.1f}, 1);
  harbour.run(5);
  harbour.game->remove_body(intruder);
  crates[1] = harbour.add_crate({}, {0.3f, 0.2f}, 0.5f);
  rewind_bodies();
  ASSERT_TRUE(harbour.liquid.restore(snapshot));
  harbour.link->reconnect();
  harbour.run(20);
  EXPECT_EQ(harbour.liquid.hash(), hash);
}

TEST_F(Rollback, IsNoticedWithoutBeingTold) {
  rewind_bodies();
  ASSERT_TRUE(harbour.liquid.restore(snapshot));
  harbour.run(20);
  EXPECT_EQ(harbour.liquid.hash(), hash);
}

TEST_F(Rollback, ASavedGameGoesOnInANewWorld) {
  harbour.game = Game::create({0, -10});
  build();
  rewind_bodies();
  ASSERT_TRUE(harbour.liquid.restore(snapshot));
  harbour.link = &harbour.game->link(harbour.liquid, {});
  harbour.run(20);
  EXPECT_EQ(harbour.liquid.hash(), hash);
}

TEST(Link, HooksDriveItAsStepsDo) {
  Harbour stepped, hooked;
  for (Harbour* harbour : {&stepped, &hooked}) {
    harbour->add_tank(1.2f);
    ASSERT_EQ(harbour->add_crate({0.6f, 0.6f}, {0.3f, 0.2f}, 0.5f), 1);
    harbour->flood(1.2f, 0.4f);
  }
  hooked.liquid.set_hooks({.before = [&] { hooked.link->push(); },
                           .after =
                               [&] {
                                 hooked.link->pull();
                                 hooked.game->step(kTick);
                               }});
  ASSERT_TRUE(hooked.liquid.advance(0.7));
  stepped.run(static_cast<int>(hooked.liquid.ticks()));
  EXPECT_EQ(hooked.liquid.hash(), stepped.liquid.hash());
  EXPECT_EQ(hooked.pose(1), stepped.pose(1));
}

TEST(Link, ItsBodiesTellWhatTheLiquidDoesToThem) {
  Harbour harbour;
  harbour.add_tank(1.6f);
  const int buoy = harbour.game->add_body(Type::Dynamic, {{0.8f, 0.4f}});
  harbour.add(buoy, Circle{{}, 0.24f}, 0.3f);
  harbour.game->hinge(buoy, 0, 0);
  harbour.flood(1.6f, 1);
  harbour.run(30);
  const auto lift = [&] { return harbour.liquid.push(harbour.game->id_of(buoy))->impulse.y; };
  const double weight = 10 * std::numbers::pi * 0.24 * 0.24;
  EXPECT_NEAR(harbour.mean(60, lift) / kTick, weight, 0.05 * weight);
}

TEST(Link, ClearTakesOutOnlyItsOwnBodies) {
  Harbour harbour;
  harbour.add(0, kLeft);
  ASSERT_TRUE(harbour.liquid.add_solid(kRight, {.body = *harbour.liquid.add_body()}));
  EXPECT_EQ(room(harbour), room({kLeft, kRight}));
  harbour.link->clear();
  EXPECT_EQ(room(harbour.liquid), room({kRight}));
  EXPECT_EQ(room(harbour), room({kLeft, kRight}));
}

TEST(Link, BadUnitsAreNamedAndChangeNothing) {
  for (const float bad : {0.0f, -1.0f, std::numeric_limits<float>::quiet_NaN()}) {
    Harbour harbour;
    harbour.add(0, kLeft);
    EXPECT_THAT(harbour.game->link(harbour.liquid, {.scale = bad}).step().error().message,
                HasSubstr("'scale'"));
    EXPECT_THAT(harbour.game->link(harbour.liquid, {.water_density = bad}).step().error().message,
                HasSubstr("'water_density'"));
    EXPECT_TRUE(harbour.liquid.bodies().empty());
  }
}

TEST(Link, ARefusedShapeIsReportedAndTheRestAreFollowed) {
  float margin = -1;
  const Harbour harbour(
      {.filter = [&](int shape) { return Treatment{.margin = shape == 0 ? margin : 0}; }});
  harbour.add(0, kRight);
  harbour.add(0, kLeft);
  for (int i = 0; i < 2; ++i) {
    const Status status = harbour.link->push();
    ASSERT_FALSE(status);
    EXPECT_THAT(status.error().message, HasSubstr("'radius'"));
  }
  EXPECT_EQ(room(harbour.liquid), room({kLeft}));
  margin = 0;
  EXPECT_EQ(room(harbour), room({kLeft, kRight}));
}

}  // namespace
}  // namespace virga::test
