// Seeded random effects and random play, for property tests.
#pragma once

#include <string>
#include <vector>

#include "base/hash.hpp"
#include "support/scene.hpp"

namespace virga::test {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(scramble(seed)) {}

  double between(double lo, double hi) {
    return lo + (hi - lo) * static_cast<double>(scramble(++state_) >> 11) * 0x1p-53;
  }
  int below(int n) { return static_cast<int>(between(0, n)); }
  bool chance(double p) { return between(0, 1) < p; }
  std::string one_of(const std::vector<std::string>& choices) {
    return choices[static_cast<std::size_t>(below(static_cast<int>(choices.size())))];
  }
  Vec3 point(double reach) {
    return Vec3{real(-reach, reach), real(-reach, reach), real(-reach, reach)};
  }
  float real(double lo, double hi) { return static_cast<float>(between(lo, hi)); }

 private:
  std::uint64_t state_;
};

/// One layer that mixes features at random. Its params are `k` (0 to 4) and `push` (a vector).
inline std::string random_effect(Dice& dice, bool closed_form) {
  const auto maybe = [&](double p, const std::vector<std::string>& lines) {
    return dice.chance(p) ? dice.one_of(lines) + "\n" : "";
  };
  std::string text =
      maybe(0.2, {"duration = 2\nloop = true", "duration = 1.3\nloop = true", "duration = 4"});
  text += "[params]\nk = { value = 1, min = 0, max = 4 }\npush = [0.5, -1, 0]\n";
  text +=
      layer(dice.one_of({"rate = 90", "rate = '70 * k'", "rate = 333",
                         "rate = '60 + 50 * sin(2 * time)'", "rate = 40\nrate_per_distance = 9"}));
  text +=
      dice.one_of({"life = 0.75\n", "life = { min = 0.3, max = 1.2 }\n", "life = '0.3 + 0.2 * k'\n",
                   "life = '0.2 + random() * random()'\n", "life = { min = 1, max = 0 }\n"});
  text += maybe(0.3, {"bursts = [{ time = 0, count = 30 }, { time = 0.4, count = '20 * k' }]"});
  text += maybe(
      0.3, {"start = 0.1\nstop = 0.5\nrepeat = 0.7", "repeat = 0.5", "start = 0.25", "stop = 1.1"});
  text += maybe(0.4, {"quota = 7", "quota = 40", "quota = 100"});
  text += maybe(0.2, {"prewarm = true", "prewarm = 0.37"});
  text += maybe(0.3, {"dimensions = 2"});
  text += maybe(0.2, {"space = 'local'"});
  text +=
      maybe(0.7, {"shape = { type = 'sphere', radius = 'k', inner_radius = 0 }",
                  "shape = { type = 'box', size = [1, 2, 3] }", "shape = { type = 'cone' }",
                  "shape = { type = 'ring', radius = [2, 1], inner_radius = 1, axis = [1, 1, 0] }",
                  "shape = { type = 'cylinder', inner_radius = 0.5 }"});
  text += maybe(
      0.3, {"position = ['sin(time)', 'k', 0]", "position = ['random(floor(time + 0.0123))', 0]"});
  text += dice.one_of({"speed = 2\n", "speed = { min = 1, max = 'k + 2' }\n"}) + "spread = 40\n";
  text += maybe(0.5, {"size = { min = 0.1, max = 0.4 }", "size = [0.1, 0.5]\norigin = [0, 0.2]"});
  text += maybe(0.4, {"facing = 'velocity'\nstretch = 0.05", "facing = 'axis'",
                      "facing = 'perpendicular'", "facing = 'perpendicular_velocity'"});
  text += maybe(0.5, {"color = { min = '#ff000080', max = '#00ffff' }"});
  text += maybe(
      0.7, {affector("force", "acceleration = [0, -3]"), affector("force", "acceleration = 'push'"),
            affector("force", "acceleration = ['sin(3 * time)', 'k + random()']")});
  text += maybe(0.4, {affector("drag", "rate = 1.5"), affector("drag", "rate = 'k'")});
  text += maybe(closed_form ? 0 : 0.4, {affector("force", "acceleration = '-4 * k * position'")});
  for (const auto& [type, keys] : std::vector<std::pair<std::string, std::string>>{
           {"fade", "rate = [0, '-0.1 * k', 0, -0.5]"},
           {"scale", "rate = '0.2 * k - 0.3'"},
           {"spin", "speed = { min = -90, max = 90 }"},
           {"size_over_life", "stops = [[0, 0.5], [0.3, 2], [1, 0]]"},
           {"color_over_life", "stops = [[0, '#fff'], [1, '#f000']]"},
           {"flipbook", "columns = 2\nrows = 2"},
           {"orbit", "speed = '100 * k'"},
           {"wander", "strength = 0.3\nfrequency = 2"},
           {"set",
            "position = 'position + vec3(0.2 * noise(vec2(time, id)), pow(age + 1, 1.5), 0)'"}}) {
    text += maybe(0.25, {affector(type, keys)});
  }
  return text;
}

/// Gives an instance of a `random_effect` some inputs, and then advances by up to a frame or three.
inline void random_frame(Dice& dice, Scene& scene) {
  Transform place{dice.point(3)};
  if (dice.chance(0.3)) place.rotation = Quat::about(dice.point(1), dice.real(0, 360));
  if (dice.chance(0.2)) place.scale = dice.real(0.5, 2);
  if (dice.chance(0.15)) must(scene.world.move(scene.id, place));
  if (dice.chance(0.04)) must(scene.world.teleport(scene.id, place));
  if (dice.chance(0.08)) must(scene.world.set(scene.id, "k", dice.real(-0.5, 4)));
  if (dice.chance(0.05)) must(scene.world.set(scene.id, "push", dice.point(4)));
  if (dice.chance(0.04))
    must(scene.world.burst(scene.id, static_cast<std::uint32_t>(dice.below(60))));
  must(scene.world.advance(dice.between(0.01, 0.05)));
}

}  // namespace virga::test
