// Changing particles.
#include <map>
#include "support.hpp"

namespace virga::liquid::test {
namespace {

TEST(Edits, HandlesKeepTheirParticlesThroughAnyChurn) {
  Liquid liquid = weightless();
  Dice dice;
  std::map<ParticleId, Particle> model;
  for (int turn = 0; turn < 1500; ++turn) {
    const std::size_t choice = model.empty() ? 0 : dice.below(20);
    const auto other = std::next(model.begin(), model.empty() ? 0 : dice.below(model.size()));
    if (choice < 10) {
      const int row = turn / 40;
      const Vec2 at{0.25f * static_cast<float>(turn * 7 % 40), 0.25f * static_cast<float>(row)};
      model[drop(liquid, at)].position = at;
    } else if (choice < 14) {
      ASSERT_EQ(must(liquid.remove(other->first)), 1u);
      model.erase(other);
    } else if (choice < 16) {
      must(liquid.set_user(other->first, other->second.user = turn));
    } else if (choice < 18) {
      must(liquid.set_substance(other->first, other->second.substance = Oil));
    } else if (choice == 18) {
      ASSERT_EQ(liquid.positions().size(), model.size());
    } else {
      liquid.step();
    }
  }
  ASSERT_EQ(liquid.count(), model.size());
  std::size_t i = 0;
  for (const auto& [id, wanted] : model) {
    EXPECT_EQ(must(liquid.particle(id)).user, wanted.user);
    EXPECT_EQ(liquid.ids()[i], id);
    EXPECT_EQ(liquid.particle_substances()[i], wanted.substance);
    EXPECT_THAT(liquid.positions()[i++], is_near(wanted.position, 1e-5));
  }
}

TEST(Edits, AnImpulseIsSharedByMassAndSparesWalls) {
  Liquid liquid = weightless();
  must(liquid.fill(box(0, 0, 0.5f, 0.5f)));
  must(liquid.fill(box(1, 0, 1.5f, 0.5f), {{Mercury}}));
  must(liquid.fill(box(2, 0, 2.5f, 0.5f), {{Wall}, {1, 1}}));
  const float mass = must(liquid.measure(Selection().of(Water | Mercury))).mass;
  EXPECT_EQ(must(liquid.apply_impulse({}, {3, 0})), 200u);
  EXPECT_EQ(must(liquid.apply_force({}, {0, 120})), 200u);
  EXPECT_THAT(liquid.velocities()[0], is_near(Vec2{3, 2} * (1 / mass), 1e-5));
  EXPECT_EQ(liquid.velocities()[199], liquid.velocities()[0]);
  EXPECT_EQ(must(liquid.set_velocity({}, {1, 0})), 200u);
  EXPECT_THAT(liquid.velocities()[0], is_near(Vec2{1, 0}, 1e-6));
  EXPECT_EQ(liquid.velocities()[299], Vec2{});
  EXPECT_EQ(must(liquid.apply_impulse(Selection().of(Wall), {1, 0})), 0u);
}

TEST(Edits, AnExplosionFallsOffToItsRadius) {
  Liquid liquid = weightless();
  must(liquid.fill(box(-0.525f, -0.525f, 0.525f, 0.525f)));
  EXPECT_EQ(must(liquid.explode({0.01f, 0}, 0.4f, 8)), count(liquid, Circle{{0.01f, 0}, 0.4f}));
  for (std::size_t i = 0; i < liquid.count(); ++i) {
    const Vec2 arm = liquid.positions()[i] - Vec2{0.01f, 0};
    const float speed = 8 * std::max(0.f, 1 - length(arm) / 0.4f);
    EXPECT_THAT(liquid.velocities()[i], is_near(arm * (speed / length(arm)), 1e-3));
  }
}

TEST(Edits, FreezingToAWallStopsParticlesAndKeepsTheirColour) {
  Liquid liquid = weightless();
  must(liquid.fill(box(0, 0, 0.5f, 0.5f), {.velocity = {1, 0}}));
  must(liquid.set_color({}, {0, 1, 0, 2}));
  EXPECT_EQ(must(liquid.set_substance(box(0, 0, 0.25f, 1), Wall)), 50u);
  EXPECT_EQ(must(liquid.measure(Selection().of(Wall))).velocity, Vec2{});
  EXPECT_THAT(copy(liquid.colors()), testing::Each(0xff00ff00u));
  must(liquid.redefine(Water, {.name = "water", .form = Form::Fixed}));
  EXPECT_THAT(copy(liquid.velocities()), testing::Each(Vec2{}));
}

TEST(Edits, ALifetimeCanBeSetAndLifted) {
  Liquid liquid = weightless();
  must(liquid.fill(box(0, 0, 0.5f, 0.5f)));
  run(liquid, 5);
  must(liquid.set_lifetime({}, 0.1f));
  must(liquid.set_lifetime(box(0, 0, 0.25f, 1), 0));
  run(liquid, 5);
  EXPECT_EQ(liquid.count(), 100u);
  run(liquid, 1);
  EXPECT_EQ(liquid.count(), 50u);
}

TEST(Edits, LiquidThatRestedOnWhatIsRemovedFalls) {
  Liquid liquid = tank();
  must(liquid.fill(box(0, 0, 1, 1.9f)));
  ASSERT_TRUE(run_until_asleep(liquid));
  must(liquid.remove(box(-1, -1, 2, 1.65f)));
  must(liquid.advance(0.5));
  EXPECT_LT(must(liquid.measure()).center.y, 1);
}

TEST(Edits, BadInputChangesNothingAndHugeInputIsLimited) {
  Liquid liquid = weightless();
  must(liquid.fill(box(0, 0, 0.5f, 0.5f)));
  const std::string before = liquid.save();
  EXPECT_THAT(fault(liquid.set_substance({}, SubstanceId{200})), HasSubstr("'substance'"));
  EXPECT_THAT(fault(liquid.set_color({}, {kNan})), HasSubstr("'color'"));
  EXPECT_THAT(fault(liquid.set_lifetime({}, kInfinity)), HasSubstr("'seconds'"));
  EXPECT_THAT(fault(liquid.set_velocity({}, {kNan, 0})), HasSubstr("'velocity'"));
  EXPECT_THAT(fault(liquid.apply_impulse({}, {0, kInfinity})), HasSubstr("'impulse'"));
  EXPECT_THAT(fault(liquid.apply_force({}, {0, kNan})), HasSubstr("'force'"));
  EXPECT_THAT(fault(liquid.explode({}, -1, 1)), HasSubstr("'radius'"));
  EXPECT_THAT(fault(liquid.explode({}, 1, kNan)), HasSubstr("'speed'"));
  EXPECT_THAT(fault(liquid.set_gravity({kNan, 0})), HasSubstr("'gravity'"));
  EXPECT_EQ(liquid.save(), before);

  must(liquid.apply_impulse({}, {3e38f, 1.5e38f}));
  run(liquid, 2);
  const Vec2 velocity = must(liquid.measure()).velocity;
  EXPECT_NEAR(velocity.y / velocity.x, 0.5, 0.01);
}

}  // namespace
}  // namespace virga::liquid::test
