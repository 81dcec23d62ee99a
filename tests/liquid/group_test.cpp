// Groups.
#include "support.hpp"

namespace virga::liquid::test {
namespace {

TEST(Groups, KeepTheirMembersAsOthersComeAndGo) {
  Liquid liquid = weightless();
  const std::vector groups{GroupId{}, liquid.add_group(), liquid.add_group(), liquid.add_group()};
  Dice dice;
  for (int turn = 0; turn < 120; ++turn) {
    const Circle where{dice.within(0.5), 0.15f};
    const GroupId group = groups[dice.below(groups.size())];
    if (turn % 3 == 0) must(liquid.fill(where, {{.group = group}}));
    if (turn % 3 == 1) must(liquid.set_group(where, group));
    if (turn % 9 == 2) must(liquid.remove(where));
    if (turn % 20 == 0) liquid.step();
    if (group == GroupId{}) continue;
    const auto members = found(liquid, group);
    auto wanted = found(liquid, {});
    std::erase_if(wanted, [&](ParticleId id) { return liquid.particle(id)->group != group; });
    ASSERT_EQ(members, wanted) << turn;
  }
}

TEST(Groups, SplitIntoTheirConnectedParts) {
  Liquid liquid = weightless();
  const GroupId group = liquid.add_group();
  must(liquid.fill(box(-2, 0, 2, 0.25f), {{.group = group}}));
  EXPECT_THAT(must(liquid.split(group)), testing::IsEmpty());
  // Other liquid is no bridge.
  must(liquid.set_group(box(-1.5f, -1, -1.45f, 1), {}));
  must(liquid.remove(box(1, -1, 1.05f, 1)));
  const auto parts = must(liquid.split(group));
  ASSERT_EQ(parts.size(), 2u);
  EXPECT_EQ(found(liquid, group), found(liquid, box(-1.45f, -1, 1, 1)));
  EXPECT_EQ(found(liquid, parts[0]), found(liquid, box(-2, -1, -1.5f, 1)));
  EXPECT_EQ(found(liquid, parts[1]), found(liquid, box(1, -1, 2, 1)));
  EXPECT_THAT(must(liquid.split(liquid.add_group())), testing::IsEmpty());
}

TEST(Groups, JoinAndEndAndTheirTapsFollow) {
  Liquid liquid = weightless();
  const GroupId left = liquid.add_group(), right = liquid.add_group();
  must(liquid.fill(box(0, 0, 0.5f, 0.5f), {{.group = left}}));
  must(liquid.fill(box(1, 0, 1.5f, 0.5f), {{.group = right}}));
  must(liquid.add_tap({{0, 2}, {5, 0}, 60, {.group = right}}));
  EXPECT_THAT(fault(liquid.join(left, left)), HasSubstr("the same"));
  must(liquid.join(left, right));
  EXPECT_THAT(must(liquid.measure(left)).center, is_near(Vec2{0.75f, 0.25f}, 1e-5));
  liquid.step();
  EXPECT_EQ(count(liquid, left), 201u);

  must(liquid.remove_group(left));
  const GroupId next = liquid.add_group();
  liquid.step();
  EXPECT_EQ(liquid.count(), 1u);
  EXPECT_EQ(count(liquid, next), 0u);
  EXPECT_THAT(fault(liquid.measure(left)), HasSubstr("'group'"));
  EXPECT_THAT(fault(liquid.join(next, right)), HasSubstr("'other'"));
  EXPECT_THAT(fault(liquid.set_group({}, right)), HasSubstr("'group'"));
  EXPECT_THAT(fault(liquid.split(left)), HasSubstr("'group'"));
  EXPECT_THAT(fault(liquid.remove_group({})), HasSubstr("'group'"));
}

}  // namespace
}  // namespace virga::liquid::test
