// The same bits on every instruction set and thread count, and after a restore.
#include <hwy/targets.h>

#include "flow_support.hpp"

namespace virga::liquid::test {
namespace {

/// A job system that runs its parts one after the other, last first.
class InTurn final : public Tasks {
 public:
  [[nodiscard]] int threads() const override { return 3; }
  void run(int parts, Job job, void* context) override {
    while (parts > 0) job(context, --parts);
  }
};

/// Enough water for several threads; with `everything`, every other substance too.
Liquid scene(bool everything, Tasks* tasks = nullptr) {
  Liquid liquid = must(Liquid::create({.spacing = kFine, .tasks = tasks}));
  must(liquid.add_solid(walls(-3, -1, 3, 3)));
  const BodyId paddle = must(liquid.add_body({.motion = {{{1.5f, -0.5f}}, {}, 300}}));
  must(liquid.add_solid(Chain{{{-0.4f, 0}, {0.4f, 0}}}, {.body = paddle, .report = true}));
  const Capsule log{{-0.2f, 0}, {0.2f, 0}, 0.1f};
  const BodyId afloat =
      must(liquid.add_body({.motion = {.pose = {{-1, 0}}}, .mass = must(mass_of(log, 0.6f))}));
  must(liquid.add_solid(log, {.body = afloat}));
  must(liquid.fill(box(-3, -1, 2, 0), of(Water, {3, 0})));
  must(liquid.add_tap({{2.5f, 1}, {-2, -3}, 900, {.lifetime = 0.2f}}));
  if (!everything) return liquid;
  must(liquid.add_substance({.name = "shy", .repulsion = 1}));
  must(liquid.add_reaction({Water, Lava, std::nullopt, Stone}));
  for (std::size_t i = 1; i < liquid.substances().size(); ++i) {
    const float x = 0.3f * static_cast<float>(i) - 2.5f;
    must(liquid.fill(box(x, 0.12f, x + 0.28f, 0.4f), of(static_cast<SubstanceId>(i), {1, -2})));
  }
  must(liquid.set_color(Selection(box(-3, 0.25f, 3, 1)).of(Paint), {0, 1, 0, 1}));
  return liquid;
}

std::uint64_t hash_after(Liquid liquid, int ticks = 20) {
  run(liquid, ticks);
  return liquid.hash();
}

class Bits : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(WaterAndEverything, Bits, testing::Bool());

TEST_P(Bits, AreTheSameOnEveryTargetAndThreadCount) {
  const std::uint64_t hash = hash_after(scene(GetParam()));
  int threads = 1;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    const auto pool = make_thread_pool(++threads);
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(hash_after(scene(GetParam(), pool.get())), hash) << hwy::TargetName(target);
    hwy::SetSupportedTargetsForTest(0);
  }
  InTurn in_turn;
  EXPECT_EQ(hash_after(scene(GetParam(), &in_turn)), hash);
}

// GCC and Clang both give these. A change to the solver changes them.
TEST_P(Bits, AreThoseOfEveryBuild) {
  EXPECT_EQ(hash_after(scene(GetParam())),
            GetParam() ? 577405207601117758u : 13915755402644375615u);
}

TEST_P(Bits, AreTheSameAfterARestoreIntoAUsedLiquid) {
  Liquid first = scene(GetParam());
  run(first, 12);
  Liquid second = scene(!GetParam());
  run(second, 2);
  must(second.restore(first.save()));
  EXPECT_EQ(hash_after(std::move(second), 10), hash_after(std::move(first), 10));
}

}  // namespace
}  // namespace virga::liquid::test
