// Layers that play other files. The truth is that file played by the host.
#include "shelf.hpp"

namespace virga::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::StartsWith;

/// It draws no random numbers, so its seed does not matter.
const std::string kJet =
    "[params]\npush = { value = 1, min = 0, max = 9 }\n" +
    layer(
        "name = 'jet'\nrate = 50\nlife = 1\nspeed = 'push'\ndirection = [1, 0]\nspread = 0\n"
        "bursts = [{ count = 3 }]");

TEST(Nesting, PlaysAsTheHostWouldPlayThatFile) {
  Shelf outer({{"fx.toml", "[params]\nk = 1\n" + plays("in/jet.toml",
                                                       "delay = 0.25\nparams = { push = '2 * k' }\n"
                                                       "position = [1, 0]\nrotation = 90\n"
                                                       "scale = 2\ntint = [1, 0.5, 1]")},
               {"in/jet.toml", kJet}});
  outer.open({.position = {0, 0, 5}, .rotation = Quat::about_z(90), .tint = {0.5f, 0.5f, 1, 1}});
  EXPECT_TRUE(outer.play(0.2).empty());
  EXPECT_TRUE(must(outer.world.bounds(outer.id)).empty());
  EXPECT_TRUE(outer.world.draw_list(Camera::flat({}, 99, 1)).batches.empty());
  outer.play(0.05);

  Scene alone(kJet, {}, {{0, 1, 5}, Quat::about_z(180), 2, {0.5f, 0.25f, 1, 1}});
  must(alone.world.set(alone.id, "push", 2.0f));
  const auto agree = [&](double seconds) {
    EXPECT_LT(difference(outer.play(seconds), alone.play(seconds)), 1e-4);
    return outer.read().size();
  };
  EXPECT_EQ(agree(0.3), 19u);
  must(outer.world.set(outer.id, "k", 100.0f));
  must(alone.world.set(alone.id, "push", 9.0f));
  must(outer.world.move(outer.id, {{3, 0, 5}, Quat::about_z(90)}));
  must(alone.world.move(alone.id, {{3, 1, 5}, Quat::about_z(180), 2}));
  agree(0.1);
  must(outer.world.burst(outer.id, 7, "jet"));
  must(alone.world.burst(alone.id, 7));
  agree(0.1);
  must(outer.world.seek(outer.id, 5.25));
  must(alone.world.seek(alone.id, 5));
  agree(0.1);
  must(outer.world.stop(outer.id));
  must(alone.world.stop(alone.id));
  EXPECT_GT(agree(0.9), 0u);
  EXPECT_FALSE(outer.world.finished(outer.id));
  agree(0.2);
  EXPECT_TRUE(outer.world.finished(outer.id));
}

TEST(Nesting, AShortLoopCutsOffWhatComesLaterInAFileThatItPlays) {
  Shelf outer(
      {{"fx.toml", "duration = 2\nloop = true\n" + plays("late.toml", "")},
       {"late.toml", layer("life = 0.4\nbursts = [{ count = 2 }, { time = 3, count = 5 }]") +
                         layer("rate = 50\nstart = 2.5")}});
  outer.open({});
  for (const std::size_t count : {2, 0, 2, 0}) {
    EXPECT_EQ(outer.play(0.2).size(), count);
    outer.play(0.8);
  }
}

TEST(Nesting, StartsAndEndsBetweenFramesAndAlongThePath) {
  const auto run = [](int fps) {
    Shelf shelf({{"fx.toml", "duration = 0.77" + plays("mid.toml", "delay = 0.11")},
                 {"mid.toml", plays("jet.toml", "delay = 0.12\nduration = 0.3") +
                                  plays("jet.toml", "delay = 0.2")},
                 {"jet.toml", kJet}});
    shelf.open();
    for (int frame = 1; frame <= fps; ++frame) {
      must(shelf.world.advance(frame == 1 ? 1e-9 : 0));
      must(shelf.world.move(shelf.id, {vec(0, 1.0 * frame / fps)}));
      must(shelf.world.advance(1.0 / fps));
    }
    Particles played = shelf.read();
    must(shelf.world.seek(shelf.id, 1));
    EXPECT_EQ(shelf.read().size(), played.size());
    return played;
  };
  // From 0.23 to 0.53, and from 0.31 to 0.77, at 50 a second and with three at each start.
  EXPECT_EQ(run(1).size(), 16u + 3 + 24 + 3);
  EXPECT_LT(difference(run(1), run(50)), 1e-4);
}

TEST(Nesting, StandsInItsPlaceAmongTheLayersAndVariesItsSeed) {
  const std::string puff = layer("bursts = [{ count = 5 }]\nspeed = 1\nspread = 180");
  Shelf shelf({{"fx.toml", plays("puff.toml") + puff + plays("puff.toml")}, {"puff.toml", puff}});
  shelf.open();
  const auto is = [](const char* name, std::uint32_t entry) {
    return testing::AllOf(Field(&LayerInfo::name, name), Field(&LayerInfo::entry, entry));
  };
  EXPECT_THAT(shelf.world.info(shelf.effect)->layers,
              ElementsAre(is("puff/layer1", 0), is("layer2", 1), is("puff2/layer1", 2)));
  const Particles all = shelf.play(0.1);
  ASSERT_EQ(all.size(), 15u);
  EXPECT_NE(all[0].position, all[10].position);
  must(shelf.world.set_mask(shelf.effect, "puff", 0));
  EXPECT_THAT(shelf.world.draw_list(Camera::flat({}, 99, 1)).batches,
              ElementsAre(Field(&Batch::layer, 1), Field(&Batch::layer, 2)));

  shelf.files["puff.toml"] = puff + "size = 7";
  EXPECT_EQ(shelf.world.reload_changed(), 1);
  EXPECT_EQ(shelf.read()[10].size.x, 7);
  EXPECT_EQ(shelf.read()[10].position, all[10].position);
}

TEST(Nesting, LoopsAlongWithAnOuterLoop) {
  Shelf shelf({{"fx.toml", "duration = 2\nloop = true" + plays("pop.toml", "delay = 1.5")},
               {"pop.toml", "duration = 0.25" + cue("pop", 0) +
                                layer("rate = 40\nlife = 1\nspeed = 1\nspread = 90")}});
  shelf.open();
  // The last lap's particles are there at the start.
  const Particles first = shelf.read();
  EXPECT_EQ(first.size(), 10u);
  EXPECT_TRUE(shelf.play(1).empty());
  must(shelf.world.advance(1));
  EXPECT_THAT(shelf.world.events(), ElementsAre(Field(&Event::time, 1.5)));
  EXPECT_LT(difference(shelf.read(), first), 1e-5);
}

TEST(Nesting, DelaysAndPlacesLiquid) {
  const std::string tank = kTank + liquid_layer() + kHalfFull;
  Shelf shelf(
      {{"fx.toml", plays("tank.toml", "delay = 0.1\nposition = [4, 0]")}, {"tank.toml", tank}});
  shelf.open();
  EXPECT_TRUE(shelf.play(0.05).empty());
  Scene alone(tank, {}, {.position = {4, 0, 0}});
  const Particles played = shelf.play(0.25);
  EXPECT_LT(difference(played, alone.play(0.2)), 1e-4);
  must(shelf.world.seek(shelf.id, 0.3));
  EXPECT_LT(difference(shelf.read(), played), 1e-6);
}

TEST(Nesting, NamesTheFileAndLineOfAFault) {
  const auto error_of = [](const std::string& outer, const std::string& inner) {
    return Shelf({{"fx.toml", outer}, {"a/in.toml", inner}}).world.load("fx.toml").error().text();
  };
  const auto keyed = [&](const std::string& keys) {
    return error_of("duration = 2" + plays("a/in.toml", keys), kJet);
  };
  EXPECT_THAT(error_of(plays("no.toml"), ""), StartsWith("fx.toml:4: 'path' 'no.toml': no such"));
  EXPECT_THAT(error_of(plays("a/in.toml"), layer("rate = 'x'")), StartsWith("a/in.toml:4: 'rate'"));
  EXPECT_EQ(error_of(plays("a/in.toml"), "\n" + plays("./../fx.toml")),
            "a/in.toml:5: 'path' makes an effect play itself: fx.toml > in.toml > fx.toml");
  EXPECT_THAT(keyed("params = { posh = 1 }"), testing::MatchesRegex("fx.toml:5: .*mean 'push'.*"));
  EXPECT_THAT(keyed("params = { push = 10 }"), StartsWith("fx.toml:5: 'push' of params has 10"));
  EXPECT_THAT(keyed("params = { push = [1, 2] }"), testing::HasSubstr("takes 1 number"));
  EXPECT_THAT(keyed("scale = '1 + time'"), StartsWith("fx.toml:5: 'scale' may use params"));
  EXPECT_THAT(keyed("delay = 2"), StartsWith("fx.toml:5: 'delay' must be before"));

  for (const auto& [width, limit] : {std::pair(1, "8 deep"), {30, "256 files"}}) {
    Shelf shelf({});
    for (int depth = 0; depth < 12; ++depth) {
      std::string& text = shelf.files[std::to_string(depth)];
      for (int i = 0; i < width; ++i) text += plays(std::to_string(depth + 1));
      if (width > 1 && depth == 3) text = "[[layer]]\ntype = 'sprite'";
    }
    EXPECT_THAT(shelf.world.load("0").error().text(), testing::EndsWith(limit));
  }
}

}  // namespace
}  // namespace virga::test
