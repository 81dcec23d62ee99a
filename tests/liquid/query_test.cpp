// Selections, measures, probes and rays, against brute force and formulas.
#include "support.hpp"

namespace virga::liquid::test {
namespace {

/// Scattered particles of two substances. Some are not yet sorted in, and some have been removed.
Liquid scattered(Dice& dice) {
  Liquid liquid = weightless();
  for (int i = 0; i < 900; ++i) {
    const FillDef def{{i % 3 == 0 ? Mercury : Water}, dice.within(0.3)};
    const ParticleId id = drop(liquid, dice.within(2.5), def);
    if (i % 11 == 0 && id != ParticleId{}) must(liquid.remove(id));
    if (i % 290 == 0) liquid.step();
  }
  return liquid;
}

template <class Test>
std::vector<ParticleId> those(const Liquid& liquid, const Test& test) {
  std::vector<ParticleId> ids = copy(liquid.ids());
  std::erase_if(ids, [&](ParticleId id) { return !test(must(liquid.particle(id))); });
  return ids;
}

TEST(Queries, SelectAsBruteForceDoes) {
  Dice dice;
  const Liquid liquid = scattered(dice);
  for (int i = 0; i < 12; ++i) {
    const Circle circle{dice.within(2), dice.between(0.1, 2)};
    const auto in_circle = found(liquid, Selection(circle).of(Water));
    EXPECT_EQ(in_circle, those(liquid, [&](const Particle& p) {
                return p.substance == Water && length(p.position - circle.center) < circle.radius;
              }));
    const Vec2 corner = dice.within(2);
    const Polygon wedge{{corner, corner + Vec2{2, 0}, corner + Vec2{0, 2}}};
    const float age = static_cast<float>(i % 5) / 60;
    EXPECT_EQ(found(liquid, Selection(wedge).aged(age)), those(liquid, [&](const Particle& p) {
                const Vec2 arm = p.position - corner;
                return p.age >= age - 1e-6 && arm.x > 0 && arm.y > 0 && arm.x + arm.y < 2;
              }));
  }
  EXPECT_EQ(found(liquid, {}), copy(liquid.ids()));
  EXPECT_THAT(found(liquid, Selection().aged(1e30f)), testing::IsEmpty());
}

TEST(Queries, ListsPassOverTheGoneAndTheRepeated) {
  Liquid liquid = weightless();
  must(liquid.fill(box(0, 0, 0.25f, 0.05f)));
  must(liquid.remove(ParticleId{2}));
  std::vector list{ParticleId{5}, ParticleId{2}, ParticleId{}, ParticleId{1}, ParticleId{5}};
  must(liquid.find(std::span<const ParticleId>(list), list));
  EXPECT_THAT(list, testing::ElementsAre(ParticleId{1}, ParticleId{5}));
  EXPECT_THAT(fault(liquid.particle(ParticleId{2})), HasSubstr("'id'"));
  EXPECT_THAT(fault(liquid.measure(ParticleId{2})), HasSubstr("'particle'"));
  EXPECT_THAT(fault(liquid.measure(Selection().aged(kNan))), HasSubstr("'older_than'"));
  EXPECT_THAT(fault(liquid.measure(Circle{{kNan, 0}, 1})), HasSubstr("'center'"));
}

TEST(Queries, AgesCountFromBirth) {
  Liquid liquid = weightless();
  for (int tick = 0; tick < 90; ++tick) {
    const ParticleId id = drop(liquid, {0.2f * static_cast<float>(tick), 0});
    if (tick % 4 != 0) must(liquid.remove(id));
    liquid.step();
  }
  for (const ParticleId id : copy(liquid.ids())) {
    const float age = must(liquid.particle(id)).age;
    EXPECT_FLOAT_EQ(age, static_cast<float>(91 - static_cast<int>(id)) / 60);
    EXPECT_EQ(found(liquid, Selection().aged(age)).back(), id);
  }
}

TEST(Queries, MeasureABlockAsItsFormulasSay) {
  for (const float far : {0.f, 4096.f}) {
    Liquid liquid = weightless();
    must(liquid.fill(box(far, 0, far + 2, 1), {{Honey}, {1, -2}, /*spin=*/30}));
    const Measure block = must(liquid.measure());
    EXPECT_EQ(block.count, 800u);
    EXPECT_NEAR(block.area, 2, 1e-5);
    EXPECT_NEAR(block.mass, 2 * builtin_substances()[2].density, 1e-5);
    EXPECT_NEAR(block.inertia, block.mass * (4 + 1) / 12, 0.002);
    EXPECT_THAT(block.center, is_near(Vec2{far + 1, 0.5f}, 1e-3));
    EXPECT_THAT(block.velocity, is_near(Vec2{1, -2}, 1e-4));
    EXPECT_NEAR(block.spin, 30, 1e-3);
    EXPECT_THAT(block.max - block.min, is_near(Vec2{2 - kGap, 1 - kGap}, 1e-3));
    EXPECT_EQ(must(liquid.measure(Circle{{-9, 0}, 1})).mass, 0);
  }
}

TEST(Queries, ProbeAmountDepthAndFlow) {
  Liquid liquid = tank();
  must(liquid.fill(box(0, 0, 1, 0.6f), {.velocity = {0.5f, 0}}));
  must(liquid.fill(box(0, 0.6f, 1, 1), {{Oil}}));
  const Probe deep = must(liquid.probe({0.4f, 0.3f}));
  EXPECT_NEAR(deep.amount, 1, 0.02);
  EXPECT_NEAR(deep.depth, 0.7, 0.01);
  EXPECT_THAT(deep.flow, is_near(Vec2{0.5f, 0}, 1e-3));
  EXPECT_EQ(deep.substance, Water);
  const Probe surface = must(liquid.probe({0.4f, 1}));
  EXPECT_NEAR(surface.amount, 0.5, 0.02);
  EXPECT_EQ(surface.substance, Oil);
  EXPECT_EQ(must(liquid.probe({0.4f, 1.2f})).amount, 0);

  const Probe corner = must(liquid.probe({0.005f, 0.005f}));
  EXPECT_GT(corner.amount, 0.85);
  EXPECT_NEAR(corner.depth, 0.995, 0.02);
  EXPECT_EQ(must(liquid.probe({-0.01f, 0.3f})).amount, 0) << "behind the wall";
  must(liquid.add_solid(Chain{{{0.2f, 0.55f}, {0.6f, 0.55f}}}));
  EXPECT_NEAR(must(liquid.probe({0.4f, 0.3f})).depth, 0.25, 0.005) << "under a ceiling";
  EXPECT_THAT(fault(liquid.probe({kNan, 0})), HasSubstr("'point'"));
}

TEST(Queries, RaysHitWhatBruteForceHits) {
  constexpr float kRadius = 0.6f * kGap;
  Dice dice;
  const Liquid liquid = scattered(dice);
  int hits = 0;
  for (int i = 0; i < 100; ++i) {
    const Vec2 from = dice.within(4);
    const Vec2 to = i % 10 == 0 ? Vec2{from.x, -from.y} : dice.within(4);
    const auto hit = must(liquid.cast(from, to, Water));
    const Vec2 way = (to - from) * (1 / length(to - from));
    float nearest = length(to - from);
    ParticleId first{};
    for (std::size_t k = 0; k < liquid.count(); ++k) {
      const Vec2 arm = liquid.positions()[k] - from;
      const float half = std::sqrt(kRadius * kRadius - cross(way, arm) * cross(way, arm));
      const float distance = std::max(0.f, dot(way, arm) - half);
      if (dot(way, arm) + half >= 0 && distance < nearest &&
          liquid.particle_substances()[k] == Water) {
        nearest = distance;
        first = liquid.ids()[k];
      }
    }
    ASSERT_EQ(hit ? hit->particle : ParticleId{}, first) << i;
    if (!hit || nearest == 0) continue;
    ++hits;
    EXPECT_NEAR(hit->fraction * length(to - from), nearest, 1e-3);
    EXPECT_THAT(hit->point - hit->normal * kRadius,
                is_near(must(liquid.particle(first)).position, 1e-4));
  }
  EXPECT_GT(hits, 40);
  EXPECT_FALSE(must(liquid.cast({}, {})));
  EXPECT_THAT(fault(liquid.cast({}, {kInfinity, 0})), HasSubstr("'to'"));
}

}  // namespace
}  // namespace virga::liquid::test
