// Effects with sub-emitters, for tests that play them in several ways.
#pragma once

#include "support/dice.hpp"

namespace virga::test {

inline std::string child(const std::string& parent, const std::string& on,
                         const std::string& keys) {
  return layer("parent = { layer = '" + parent + "', on = '" + on + "' }\n" + keys);
}

inline const std::string kGround = "[[collider]]\nshape = { type = 'plane' }\nspace = 'world'\n";

/// Three generations, with the param `k`. Bit i of `stepped` makes generation i so.
inline std::string random_family(Dice& dice, unsigned stepped, bool disturbable = false) {
  const auto maybe = [&](double p, const std::vector<std::string>& lines) {
    return dice.chance(p) ? dice.one_of(lines) + "\n" : "";
  };
  const auto motion = [&](unsigned generation) {
    std::string text = dice.one_of({"life = 0.413\n", "life = { min = 0.2, max = 0.5 }\n",
                                    "life = '0.217 + 0.1 * k'\n"}) +
                       "spread = 70\nspeed = { min = 1, max = 'k + 2' }\n" +
                       maybe(0.5, {"inherit_velocity = 0.5"});
    text += affector(
        "force", dice.one_of({"acceleration = [0, -9]", "acceleration = 'push + vec3(k, -9, 0)'",
                              "acceleration = ['3 * sin(2 * pi * time)', -9]"}));
    if (dice.chance(0.5)) text += affector("drag", dice.one_of({"rate = 2", "rate = '3 * k'"}));
    if ((stepped >> generation & 1) != 0) return text + affector("collide", "bounce = 0.5");
    if (dice.chance(0.3)) text += affector("orbit", "center = [0.3, 0]\nspeed = '90 * k'");
    return text + affector("fade", "rate = [0, '-0.5 * k', 0]");
  };
  const auto offspring = [&](const std::string& parent, unsigned generation) {
    std::vector<std::string> triggers{"birth", "path", "death"};
    if ((stepped >> (generation - 1) & 1) != 0) triggers.emplace_back("collision");
    const std::string on = dice.one_of(triggers);
    const std::string births = dice.one_of(
        {"bursts = [{ count = 3 }]\n",
         "bursts = [{ count = 1 }, { time = 0.11, count = '2 * k' }]\n",
         "rate = '13 * k'\nstop = 0.3\n", "rate = 17\nstop = 0.25\nbursts = [{ count = 1 }]\n"});
    const std::string keys = "name = 'g" + std::to_string(generation) + "'\ninherit_color = 1\n" +
                             "size = '0.05 * k + 0.5 * parent_size'\n" + births;
    return child(parent, on, keys + motion(generation));
  };
  std::string text = maybe(0.3, {"duration = 2\nloop = true", "duration = 1\nloop = true"});
  text += "[params]\nk = { value = 1, min = 0.5, max = 2 }\npush = [0, 0, 0]\n" +
          (stepped != 0 ? kGround : "");
  text += offspring("g1", 2);
  text += layer("name = 'g0'\nposition = [0, 0.1]\n" +
                dice.one_of({"rate = 23\n", "rate = '19 * k'\n",
                             "bursts = [{ time = 0.07, count = 6 }]\nrepeat = 0.5\n"}) +
                (disturbable ? maybe(0.3, {"quota = 5"}) : ""));
  text += maybe(0.3, {"prewarm = 0.37"});
  text += motion(0);
  return text + offspring("g0", 1);
}

}  // namespace virga::test
