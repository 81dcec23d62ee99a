// Reloading, and going back to a checkpoint.
#include "shelf.hpp"

namespace virga::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kPouring = kTank + liquid_layer("spacing = 0.05\nname = 'water'") + kHalfFull +
                             part("tap", "rate = 90\nposition = [0.5, 0.9]");

void sweep(Shelf& shelf, int frames, bool moves = true) {
  for (int frame = 1; frame <= frames; ++frame) {
    if (moves) must(shelf.world.move(shelf.id, {vec(frame * 0.1, std::sin(frame * 0.2))}));
    must(shelf.world.advance(1.0 / 60));
  }
}

TEST(Reload, ShowsWhatTheNewFileWouldHaveUnderTheSameInputs) {
  const auto text = [](const std::string& params, const std::string& keys) {
    return "[params]\n" + params + layer("life = 1\nspeed = 'a + b'\nspread = 40\n" + keys) +
           layer("rate = 20\nlife = 1") + affector("jitter", "strength = 2");
  };
  const std::string after = "seed = 5\n" + text("c = 1\nb = 7\na = 2", "rate = 90\nsize = 'c'");
  for (const bool stops : {false, true}) {
    Shelf reloaded({{"fx.toml", text("a = 1\nb = 1", "rate = 30")}}), fresh({{"fx.toml", after}});
    for (Shelf* shelf : {&reloaded, &fresh}) {
      shelf->open({.tint = {1, 0.5f, 0.25f, 1}});
      must(shelf->world.set(shelf->id, "a", 1.0f));
      must(shelf->world.set_time_scale(shelf->id, 0.5));
      sweep(*shelf, 60);
      if (stops) must(shelf->world.stop(shelf->id));
      sweep(*shelf, 30);
    }
    reloaded.rewrite(after);
    EXPECT_EQ(must(reloaded.world.time(reloaded.id)), 0.75);
    ASSERT_GT(fresh.read().size(), 50u);
    EXPECT_LT(difference(reloaded.read(), fresh.read()), 1e-4) << stops;
    EXPECT_LT(difference(reloaded.play(0.5), fresh.play(0.5)), 1e-4) << stops;
  }
}

TEST(Reload, ChangesNothingAfterAnError) {
  const std::string params = "[params]\nn = 1\n";
  Shelf shelf({{"fx.toml", params + layer("rate = 10\nsize = 'n'")}});
  shelf.open();
  must(shelf.world.set(shelf.id, "n", 1e9f));
  const Particles before = shelf.play(0.5);
  for (const auto& [keys, message] :
       {std::pair("rat = 10", "fx.toml:6: unknown key"),
        {"rate = 'n'", "fx.toml:4: with the params of an instance"}}) {
    shelf.files["fx.toml"] = params + layer(keys);
    EXPECT_THAT(shelf.world.reload(shelf.effect).error().text(), StartsWith(message));
    EXPECT_EQ(shelf.read(), before);
  }
  EXPECT_FALSE(shelf.world.reload({}));
}

TEST(Reload, WatchesEveryFileAndOutlastsHalfASave) {
  const std::string shown = "[params]\nbig = 1\n" + layer("name = 'a'\nrate = 9\nsize = 'big'");
  Shelf shelf({{"fx.toml", shown + plays("in/b.toml")},
               {"in/b.toml", "[material.m]\nfragment = 'm.frag'" + layer("material = 'm'")},
               {"in/m.frag", "void main() {}"}});
  shelf.open();
  World& world = shelf.world;
  must(world.set(shelf.id, "big", 3.0f));
  must(world.set_mask(shelf.effect, "a", 2));
  const Particles before = shelf.play(0.5);
  EXPECT_EQ(world.reload_changed(), 0);
  shelf.files["in/m.frag"] += "\n";
  EXPECT_EQ(world.reload_changed(), 1);

  shelf.files["in/b.toml"] = layer("texture = 'dot.png'");
  EXPECT_EQ(world.reload_changed() + world.reload_changed(), 0);
  EXPECT_THAT(shelf.log, ElementsAre(StartsWith("in/b.toml:4: 'texture'")));
  shelf.files["in/dot.png"] = std::string("P5 1 1 255 \x80");
  world.reload_changed();
  const std::string whole = shelf.files["fx.toml"];
  shelf.files["in/b.toml"] = layer("");
  shelf.log.clear();
  shelf.files.erase("fx.toml");
  EXPECT_EQ(world.reload_changed() + world.reload_changed(), 0);
  EXPECT_THAT(shelf.log, ElementsAre("fx.toml: no such file"));
  EXPECT_EQ(shelf.read(), before);

  // What the host has set is not lost while the file lacks it.
  for (const std::string& text : {layer(""), whole}) {
    shelf.files["fx.toml"] = text;
    EXPECT_EQ(world.reload_changed(), 1);
  }
  EXPECT_EQ(shelf.read(), before);
  EXPECT_EQ(world.draw_list(Camera::flat({}, 99, 1), {.mask = 2}).batches.size(), 1u);
}

TEST(Reload, LogsAnImportersWarningsOnce) {
  Shelf shelf({});
  Effect effect = must(parse_effect(layer("rate = 1")));
  effect.warnings.push_back({"left out", "a.pex", 3});
  const EffectId id = must(shelf.world.load(effect));
  must(shelf.world.reload(id, effect));
  EXPECT_THAT(shelf.log, ElementsAre("a.pex:3: left out"));
}

TEST(Reload, LetsLiquidFlowOnUnlessItsOwnKeysChange) {
  const std::string spun =
      "[[collider]]\nposition = [0.5, 0.3]\nangle = 'turn * time'\n" + box(0, 0, 0.4, 0.1);
  const auto text = [&](const std::string& params) {
    return "[params]\n" + params + spun + kPouring;
  };
  Shelf shelf({{"fx.toml", text("turn = 90\n")}}), undisturbed(shelf.files);
  shelf.open();
  undisturbed.open();
  liquid::Liquid* water = must(shelf.world.liquid(shelf.id));
  shelf.play(0.2);
  shelf.rewrite(text("other = 3\nturn = 90\n") + "[layer.surface]\nstyle = 'classic'" +
                layer("rate = 'other'"));
  shelf.play(0.2);
  undisturbed.play(0.4);
  EXPECT_EQ(water->hash(), must(undisturbed.world.liquid(undisturbed.id))->hash());

  shelf.rewrite(text("turn = -90\n"));
  Shelf restarted(shelf.files);
  restarted.open();
  EXPECT_EQ(must(shelf.world.liquid(shelf.id)), water);
  EXPECT_EQ(shelf.play(0.2), restarted.play(0.2));
  EXPECT_EQ(must(shelf.world.colliders(shelf.id))[0].pose,
            must(restarted.world.colliders(restarted.id))[0].pose);

  shelf.rewrite(layer(""));
  EXPECT_EQ(water->count(), 0u);
  shelf.rewrite(kPouring);
  EXPECT_EQ(must(shelf.world.liquid(shelf.id)), water);
  EXPECT_EQ(water->count(), 200u);
}

TEST(Reload, PoursNothingTwiceIntoASharedLiquid) {
  const auto text = [](const std::string& keys) {
    return kTank + liquid_layer("pool = 'lake'") + part("fill", box(0.5, 2, 0.5, 0.5) + keys);
  };
  Shelf shelf({{"fx.toml", text("")}});
  const liquid::Liquid* lake = must(shelf.world.add_liquid("lake", {.spacing = 0.05f}));
  shelf.open();
  shelf.play(0.5);
  shelf.rewrite(text("substance = 'oil'"));
  shelf.play(0.1);
  EXPECT_EQ(lake->count(), 100u);
}

TEST(Checkpoints, PlayOnToTheSameBits) {
  const std::string text =
      "[params]\nwind = 0\n" + kPouring + part("drain", "name = 'hole'\n" + box(0.5, 0, 0.2, 0.1)) +
      part("fill", "time = 0.3\n" + box(0.5, 2, 0.2, 0.2)) +
      part("mask", "center = [0.5, 1.5]\nsize = [1, 0.2]") +
      part("mask.carve", "position = ['time', 1.5]\n" + box(0, 0, 0.1, 0.1)) +
      layer("rate = 60\nspeed = 1\nspread = 90") + affector("force", "acceleration = ['wind', 0]") +
      layer("rate = 60") + affector("jitter", "strength = 3") + plays("late.toml", "delay = 0.3");
  for (const bool host_ticks : {false, true}) {
    Shelf shelf({{"fx.toml", text}, {"late.toml", layer("rate = 50")}});
    shelf.open();
    World& world = shelf.world;
    liquid::Liquid* water = must(world.liquid(shelf.id));
    must(world.set_host_ticks(*water, host_ticks));
    const auto play = [&](int first, int frames) {
      for (int frame = first; frame < first + frames; ++frame) {
        must(world.move(shelf.id, {vec(frame * 0.003, 0)}));
        must(world.set(shelf.id, "wind", static_cast<float>(frame % 5)));
        if (frame % 7 == 0) must(world.burst(shelf.id, 5));
        if (host_ticks) must(world.step(*water));
        must(world.advance(0.013));
      }
      return std::tuple(shelf.read(), water->save(), must(world.drained(shelf.id, "hole")),
                        must(world.time(shelf.id)));
    };
    const auto early = play(0, 15);
    const Checkpoint first = must(world.checkpoint(shelf.id));
    const auto late = play(15, 20);
    const Checkpoint second = must(world.checkpoint(shelf.id));
    must(world.stop(shelf.id));
    must(world.seek(shelf.id, 0.05));
    must(world.rewind(shelf.id, first));
    EXPECT_TRUE(play(15, 0) == early);
    EXPECT_TRUE(play(15, 20) == late);
    must(world.rewind(shelf.id, first));
    must(world.rewind(shelf.id, second));
    EXPECT_TRUE(play(35, 0) == late);

    EXPECT_FALSE(world.rewind(shelf.id, {}));
    EXPECT_THAT(world.rewind(world.play(shelf.effect), first).error().message,
                HasSubstr("another"));
    must(world.reload(shelf.effect));
    EXPECT_THAT(world.rewind(shelf.id, first).error().message, HasSubstr("reloaded"));
  }
}

}  // namespace
}  // namespace virga::test
