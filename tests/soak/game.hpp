// A game that goes round in laps. Each does the same amount of everything, but with effects,
// names and textures that no earlier lap has seen.
#pragma once

#include <deque>
#include <functional>

#include "support/scene.hpp"

namespace virga::test {

inline constexpr int kLapFrames = 120;

inline constexpr const char* kLevel = R"(
[params]
wind = 0
[[collider]]
shape = { type = 'chain', points = [[0, 2], [0, 0], [1, 0], [1, 2]] }
[[collider]]
shape = { type = 'box', size = [0.3, 0.05] }
position = [0.5, 0.2]
angle = '180 * time'
[[layer]]
type = 'clouds'
style = 'classic'
speed = '1 + wind * sin(time)'
[[layer]]
type = 'liquid'
pool = 'sea'
spacing = 0.05
quota = 200
displace_oldest = true
bounds = { center = [0.5, 1], size = 4 }
fill = [{ shape = { type = 'box', center = [0.5, 0.25], size = [1, 0.5] } }]
tap = [{ position = [0.2, 1], rate = 60 }]
drain = [{ name = 'plug', shape = { type = 'circle', center = [1, 0], radius = 0.07 } }]
[[layer]]
type = 'particles'
position = [0.5, 1.5]
spread = 90
speed = 1
affector = [{ type = 'force', acceleration = ['wind', -9] }, { type = 'collide' }]
)";

inline constexpr const char* kTorch = R"(
[params]
heat = 1
[[layer]]
type = 'particles'
rate = '10 * heat'
life = 0.3
speed = 1
)";

/// It ends by itself, and so does its oil.
inline constexpr const char* kSplash = R"(
duration = 0.2
cue = [{ name = 'plop' }]
[[layer]]
type = 'liquid'
pool = 'sea'
tap = [{ rate = 40, substance = 'oil', lifetime = 0.5 }]
[[layer]]
type = 'particles'
name = 'drops'
bursts = [{ count = 3 }]
life = 0.3
spread = 60
speed = 2
[[layer]]
type = 'particles'
parent = { layer = 'drops', on = 'path' }
ribbon = {}
rate = 20
life = 0.2
)";

class Game {
 public:
  /// `more` are further keys for the level's stepped layer. A renderer keeps spare programs, so
  /// only a long run can afford `new_shaders`.
  Game(std::string more, bool new_shaders) : more_(std::move(more)), new_shaders_(new_shaders) {
    level_ = must(world.load(level(0)));
    torch_ = must(world.load(must(parse_effect(kTorch))));
    splash_ = must(world.load(must(parse_effect(kSplash))));
    stage_ = world.play(level_);
    break_in();
    for (int i = 0; i < 20; ++i) torches_.push_back(world.play(torch_));
  }

  /// `draw` is called after some of the frames.
  void play_lap(int lap, const std::function<void()>& draw) {
    for (int frame = 0; frame < kLapFrames; ++frame) {
      keep_playing(frame);
      come_and_go(lap, frame);
      must(world.advance(1.0 / 60));
      events += world.events().size();
      if (frame % 10 == 9) draw();
    }
    drained = must(world.drained(stage_, "plug"));
  }

  World world;
  std::uint64_t events = 0, drained = 0;

 private:
  /// An instance that ends leaves its memory to a later one. So that this is at its most from the
  /// start, each effect is played in more places than the laps will ever use at once.
  void break_in() {
    const EffectId visitor = must(world.load(visitor_of(0)));
    for (const EffectId effect : {visitor, splash_, torch_}) {
      std::vector<InstanceId> all(32);
      for (InstanceId& id : all) id = world.play(effect, {.keep = true});
      for (int frame = 0; frame < 20; ++frame) {
        for (const InstanceId id : all) must(world.move(id, {{0.02f * frame, 1, 0}}));
        must(world.advance(1.0 / 60));
      }
      for (const InstanceId id : all) must(world.remove(id));
    }
    must(world.unload(visitor));
  }

  [[nodiscard]] Effect level(int lap) const {
    return must(
        parse_effect(kLevel + more_ + "rate = 40\nsize = " + std::to_string(0.05 + lap * 1e-5)));
  }

  [[nodiscard]] Effect visitor_of(int version) const {
    const std::string name = "n" + std::to_string(100'000 + version);
    Effect effect = must(parse_effect(
        "material." + name +
        ".fragment_source = 'void main() { out_color = texture(u_texture, v_uv) * " +
        std::to_string(1'000 + version % 2 + (new_shaders_ ? version / 16 * 2 : 0)) + ".0; }'\n" +
        layer("rate = 30\nname = '" + name + "'\ntexture = '" + name + "'\nmaterial = '" + name +
              "'") +
        "[[layer]]\ntype = 'liquid'\nspacing = 0.1\nsurface.style = 'classic'\n"
        "fill = [{ shape = { type = 'circle', radius = 0.3 }, substance = 'jelly' }]\n"
        "mask = [{ center = [0, -0.6], size = [2, 0.4] }]"));
    effect.images[name] = {8, 8, std::vector(256, static_cast<std::uint8_t>(version))};
    return effect;
  }

  void keep_playing(int frame) {
    const float phase = std::sin(static_cast<float>(frame) / 5);
    must(world.set(stage_, "wind", phase));
    for (const InstanceId torch : torches_) {
      must(world.move(torch, {{0.5f + phase / 2, 1, 0}}));
      must(world.set(torch, "heat", 1.5f + phase));
    }
    if (frame % 20 == 0) {
      must(world.stop(torches_.front()));
      torches_.pop_front();
      torches_.push_back(world.play(torch_));
      must<InstanceId>(world.play(splash_, {.position = {0.7f, 1.2f, 0}}));
    }
  }

  void come_and_go(int lap, int frame) {
    if (frame == 0) {
      visitor_ = must(world.load(visitor_of(2 * lap)));
      guest_ = must<InstanceId>(world.play(visitor_, {.position = {0.5f, 1, 0}}));
    } else if (frame == 15) {
      const Checkpoint saved = must(world.checkpoint(guest_));
      must(world.seek(guest_, 0.1));
      must(world.rewind(guest_, saved));
    } else if (frame == 30) {
      must(world.reload(visitor_, visitor_of(2 * lap + 1)));
      Effect broken = visitor_of(2 * lap);
      broken.images.clear();
      EXPECT_FALSE(world.reload(visitor_, broken));
    } else if (frame == 60) {
      must(world.unload(visitor_));
    } else if (frame == 75) {
      must(world.reload(level_, level(lap + 1)));
      must(world.set_budget(lap % 2 == 0 ? std::optional(100) : std::nullopt));
    }
  }

  std::string more_;
  bool new_shaders_;
  EffectId level_, torch_, splash_, visitor_;
  InstanceId stage_, guest_;
  std::deque<InstanceId> torches_;
};

}  // namespace virga::test
