// Bounds, culling, batches and sorting.
#include "support/dice.hpp"

namespace virga::test {
namespace {

const Camera kWide = Camera::flat({}, 1e4, 1);

std::vector<float> field_of(Scene& scene, const Camera& camera, Sprites::Field field) {
  const Sprites& sprites = scene.world.evaluate(scene.world.draw_list(camera).batches[0]);
  std::vector<float> values;
  for (std::size_t i = 0; i < sprites.count; ++i) values.push_back(sprites.get(field, i));
  return values;
}

TEST(Bounds, HoldEveryQuadWhateverHappens) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Dice dice(seed);
    const std::string text = random_effect(dice, false);
    Scene scene(text);
    for (int frame = 0; frame < 80; ++frame) {
      if (seed % 3 == 0) must(scene.world.advance(0.04));
      if (seed % 3 != 0) random_frame(dice, scene);
      const Box box = must(scene.world.bounds(scene.id));
      for (const Particle& p : scene.read()) {
        const float reach = std::hypot(p.size.x, p.size.y) / 2 - 1e-4f;
        const auto [x, y, z] = p.position;
        ASSERT_TRUE(x - reach >= box.min.x && y - reach >= box.min.y && z - reach >= box.min.z &&
                    x + reach <= box.max.x && y + reach <= box.max.y && z + reach <= box.max.z)
            << "frame " << frame << text;
      }
    }
  }
}

TEST(Bounds, AreTightEnoughToCullWith) {
  for (const std::string name : {"fountain", "campfire"}) {
    Scene scene(gallery_file(name));
    Box seen;
    for (int t = 3; t < 9; ++t) {
      for (const Particle& p : scene.at(t)) {
        const auto [x, y, z] = p.position;
        seen.include(
            {{x - p.size.x / 2, y - p.size.y / 2, z}, {x + p.size.x / 2, y + p.size.y / 2, z}});
      }
    }
    const Box box = must(scene.world.bounds(scene.id));
    EXPECT_LT(box.max.x - box.min.x, 2 * (seen.max.x - seen.min.x)) << name;
    EXPECT_LT(box.max.y - box.min.y, 2 * (seen.max.y - seen.min.y)) << name;
  }
}

TEST(DrawList, HasOneBatchALayerAndLeavesOutWhatCannotBeSeen) {
  Scene scene(layer("bursts = [{ count = 3 }]") + layer("bursts = [{ count = 5 }]"));
  for (const Vec3 place : {Vec3{4, 0, 0}, Vec3{0, -4, 0}, Vec3{30, 0, 0}, Vec3{0, 0, 50}}) {
    must<InstanceId>(scene.world.play(scene.effect, {.position = place}));
  }
  const auto counts = [&](const Camera& camera) {
    std::vector<std::size_t> all;
    for (const Batch& batch : scene.world.draw_list(camera).batches)
      all.push_back(scene.world.evaluate(batch).count);
    return all;
  };
  EXPECT_THAT(counts(kWide), testing::ElementsAre(15, 25));
  EXPECT_THAT(counts(Camera::flat({}, 10, 1)), testing::ElementsAre(12, 20));
  EXPECT_THAT(counts(Camera::look_at({0, 0, 10}, {}, 10, 1)), testing::ElementsAre(9, 15));
  EXPECT_TRUE(counts(Camera::flat({100, 0}, 10, 1)).empty());
}

TEST(DrawList, ItsTableDoesNotGrowWithTheCount) {
  const auto words = [](float flow) {
    Scene scene(gallery_file("fountain"));
    must(scene.world.set(scene.id, "flow", flow));
    must(scene.world.seek(scene.id, 3));
    const Batch& batch = scene.world.draw_list(kWide).batches[0];
    EXPECT_EQ(batch.candidates, 2.5 * flow);
    return batch.table.size();
  };
  EXPECT_EQ(words(5e6f), words(50));
}

// Together these pass what a world remembers of births, and reading remembers nothing.
TEST(DrawList, LargeLayersFollowEveryChangeWhetherOrNotTheirBirthsAreRemembered) {
  const std::string spray =
      layer("rate = '3e5 * k'\nlife = { min = 0.2, max = 0.3 }\nspread = 50\nspeed = '2 * k'");
  Scene scene("params.k = 1" + spray + spray + spray + layer("rate = 4000\nspeed = 1\nspread = 9"));
  for (int frame = 0; frame < 12; ++frame) {
    if (frame == 3) must(scene.world.set(scene.id, "k", 0.5f));
    if (frame == 9) must(scene.world.set(scene.id, "k", 1.2f));
    must(frame % 6 == 0 ? scene.world.seek(scene.id, 20 - frame) : scene.world.advance(0.05));
    std::vector<float> drawn, read;
    for (const Batch& batch : scene.world.draw_list(Camera::flat({}, 99, 1)).batches) {
      const Sprites& sprites = scene.world.evaluate(batch);
      for (std::size_t i = 0; i < sprites.count; i += 97)
        drawn.push_back(sprites.get(Sprites::X, i));
    }
    std::array<std::size_t, 4> counts{};
    for (const Particle& particle : must(scene.world.read(scene.id))) {
      if (counts[particle.layer]++ % 97 == 0) read.push_back(particle.position.x);
    }
    ASSERT_GT(read.size(), 900u);
    std::ranges::sort(drawn);
    std::ranges::sort(read);
    ASSERT_TRUE(drawn == read) << frame;
  }
}

TEST(DrawList, SpritesAreTheParticles) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    Scene scene(random_effect(dice, false));
    for (int frame = 0; frame < 30; ++frame) random_frame(dice, scene);
    const Particles all = scene.read();
    if (all.empty()) continue;
    const Sprites& sprites = scene.world.evaluate(scene.world.draw_list(kWide).batches[0]);
    ASSERT_EQ(sprites.count, all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      ASSERT_EQ(sprites.get(Sprites::Y, i), all[i].position.y);
      ASSERT_EQ(sprites.get(Sprites::Height, i), all[i].size.y);
      ASSERT_NEAR(sprites.get<std::uint32_t>(Sprites::Rgba, i) >> 8 & 255, all[i].color.g * 255,
                  0.501);
    }
  }
}

TEST(Sorting, ByDepthIsBackToFrontAcrossInstances) {
  Scene scene(
      layer("bursts = [{ count = 400 }]\nshape = { type = 'box', size = 4 }\nsort = 'depth'"));
  must<InstanceId>(scene.world.play(scene.effect, {.position = {1, 0, 1}}));
  const std::vector<float> z = field_of(scene, kWide, Sprites::Z);
  EXPECT_EQ(z.size(), 800u);
  EXPECT_TRUE(std::ranges::is_sorted(z));
  EXPECT_TRUE(std::ranges::is_sorted(
      field_of(scene, Camera::look_at({-20, 0, 0}, {}, 20, 1), Sprites::X), std::greater()));
}

TEST(Sorting, ByAgeHoldsUnderAQuotaToo) {
  for (const std::string quota : {"", "quota = 30"}) {
    const auto ages = [&](const std::string& order) {
      Scene scene(
          layer("rate = 100\nlife = { min = 0.5, max = 1 }\nsort = '" + order + "'\n" + quota) +
          affector("set", "rotation = 'age'"));
      scene.at(7);
      return field_of(scene, kWide, Sprites::Rotation);
    };
    EXPECT_GE(ages("oldest_on_top").size(), 29u);
    EXPECT_TRUE(std::ranges::is_sorted(ages("oldest_on_top")));
    EXPECT_TRUE(std::ranges::is_sorted(ages("youngest_on_top"), std::greater()));
  }
}

}  // namespace
}  // namespace virga::test
