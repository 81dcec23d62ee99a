#include "growth.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace virga::bench {
namespace {

using fmt::format;
using Item = std::function<std::string(int, double)>;

constexpr const char* kFalling =
    "affector = [{ type = 'force', acceleration = [0, -9.8] }, { type = 'collide' }]\n";

constexpr const char* kTank =
    "[[collider]]\nshape = { type = 'chain', points = [[0, 4], [0, 0], [4, 0], [4, 4]] }\n";

std::string water(double spacing) {
  return format(
      "[[layer]]\ntype = 'liquid'\nspacing = {}\n"
      "[[layer.fill]]\nshape = {{ type = 'box', center = [1.6, 0.5], size = [3.2, 1] }}\n",
      spacing);
}

/// `item(i, i / count)` for each, between two fixed texts.
std::function<std::string(int)> many(const std::string& before, const Item& item,
                                     const std::string& after = "") {
  return [=](int count) {
    return before + repeated(count, [&](int i) { return item(i, 1.0 * i / count); }) + after;
  };
}

/// A point of a wavy loop about (2, 0.5), whose shape does not depend on the number of points.
std::string wavy(int /*i*/, double part) {
  const double angle = 2 * std::numbers::pi * part, radius = 0.4 + 0.05 * std::sin(6 * angle);
  return format("[{:.5f}, {:.5f}],", 2 + radius * std::cos(angle), 0.5 + radius * std::sin(angle));
}

/// The `i`th of any number of places that are spread evenly over the tank.
std::string spot(int i, double part) {
  return format("[{:.4f}, {:.4f}]", 0.2 + 3.6 * part, 0.1 + std::fmod(i * 0.618034, 1) * 1.4);
}

std::string peg(int i, double part) {
  return format("{{ type = 'circle', center = {}, radius = 0.04 }}", spot(i, part));
}

std::string sheet_obj(int triangles) {
  const int side = static_cast<int>(std::sqrt(triangles / 2)) + 1;
  return repeated(
             side * side,
             [&](int i) { return format("v {} {} {}\n", i % side, i / side, i * i % 5 * 0.1); }) +
         repeated((side - 1) * (side - 1), [&](int i) {
           const int at = i / (side - 1) * side + i % (side - 1) + 1;
           return format("f {} {} {} {}\n", at, at + 1, at + side + 1, at + side);
         });
}

void add_particles(std::vector<Growth>& all) {
  const std::string rain = stream(2000) + "position = [2, 2]\ndirection = [0, -1]\n" + kFalling;
  const std::string jitter = "affector = [{ type = 'jitter', strength = 9 }]\n";
  all.insert(
      all.end(),
      {{"particles", 10'000, [](int n) { return stream(n / 2); }},
       {"particles, stepped", 10'000, [=](int n) { return stream(n / 2) + jitter; }},
       {"layers", 25, many("", [](int i, double) { return stream(50 + i); })},
       {"layers, stepped", 25, many("", [=](int i, double) { return stream(50 + i) + jitter; })},
       {"layers of children", 25,
        many(stream(5) + "name = 'first'\n",
             [](int, double) {
               return stream(10) + "parent = { layer = 'first', on = 'path' }\n";
             })},
       {"affectors", 10,
        many(stream(),
             [](int i, double) {
               return format("[[layer.affector]]\ntype = 'orbit'\nspeed = {}\naxis = [{}, 1, 0]\n",
                             10 + i, i);
             })},
       {"force fields", 10,
        many(stream(),
             [](int i, double part) {
               return format("[[layer.affector]]\ntype = 'attract'\nstrength = 1\ncenter = {}\n",
                             spot(i, part));
             })},
       {"stops", 25,
        many(
            stream() + "[[layer.affector]]\ntype = 'color_over_life'\nstops = [",
            [](int i, double part) {
              return format("[{}, [{}, {}, 1]],", part, i * i % 7 / 7.0, i % 3 / 3.0);
            },
            "]")},
       {"bursts", 25,
        many(
            stream(0) + "repeat = 2\nbursts = [",
            [](int, double part) { return format("{{ time = {}, count = 10 }},", 2 * part); },
            "]")},
       {"params", 25,
        [](int n) {
          return "[params]\n" + repeated(n, [](int i) { return format("p{} = 0.01\n", i); }) +
                 stream() + "size = '0" + repeated(n, [](int i) { return format(" + p{}", i); }) +
                 "'";
        }},
       {"terms of an expression", 100,
        many(
            stream() + "[[layer.affector]]\ntype = 'set'\nrotation = '0",
            [](int i, double) { return format(" + sin({} * age)", i + 1); }, "'")},
       {"seconds of life, stepped", 2,
        [=](int n) {
          return format("[[layer]]\ntype = 'particles'\nrate = {}\nlife = {}\n", 2000 / n, n) +
                 jitter;
        }},
       {"seconds of life, in gusts", 2,
        [](int n) {
          return format("[[layer]]\ntype = 'particles'\nrate = '{} * (2 + sin(time))'\nlife = {}\n",
                        1000 / n, n) +
                 "affector = [{ type = 'force', acceleration = ['sin(time)', 0] }]";
        }},
       {"cues", 25,
        many(stream(),
             [](int i, double part) {
               return format("[[cue]]\nname = 'c{}'\ntime = {}\n", i, 4 * part);
             })},
       {"colliders of particles", 25,
        many(rain,
             [](int i, double part) { return "[[collider]]\nshape = " + peg(i, part) + '\n'; })},
       {"moving colliders of particles", 5,
        many(rain,
             [](int i, double part) {
               return "[[collider]]\nposition = ['0.1 * sin(time)', 0]\nshape = " + peg(i, part) +
                      '\n';
             })},
       {"edges that particles meet", 25,
        many(rain + "[[collider]]\nshape = { type = 'polygon', points = [", wavy, "] }")},
       {"corners of an emitter", 25,
        many(stream() + "shape = { type = 'polygon', points = [", wavy, "] }")}});
}

void add_liquids(std::vector<Growth>& all) {
  const auto each = [](const std::string& start, const std::string& end = "") {
    return many(pool(), [=](int i, double part) { return start + peg(i, part) + '\n' + end; });
  };
  all.insert(all.end(),
             {{"particles of liquid", 2'000, [](int n) { return pool(std::sqrt(3.2 / n)); }},
              {"layers of liquid", 2, many(kTank, [](int, double) { return water(0.08); })},
              {"colliders of liquid", 25, each("[[collider]]\nshape = ")},
              {"moving colliders of liquid", 25,
               each("[[collider]]\nposition = ['0.1 * sin(time)', 0]\nshape = ")},
              {"edges that liquid meets", 25,
               many(pool() + "[[collider]]\nshape = { type = 'polygon', points = [", wavy, "] }")},
              {"bodies", 25, each("[[preview.body]]\ndensity = 0.5\nshape = ")},
              {"blobs", 25,
               many(pool(0.025),
                    [](int i, double part) {
                      return format(
                          "[[layer.fill]]\nsubstance = 'jelly'\nshape = {{ type = 'box', center = "
                          "[{}, {}], "
                          "size = 0.1 }}\n",
                          0.2 + i % 25 * 0.15, 1.1 + part * 2.5 - i % 25 * 0.002);
                    })},
              {"taps", 25,
               many(pool(),
                    [](int, double part) {
                      return format("[[layer.tap]]\nposition = [{}, 3]\nrate = 2\nlifetime = 1\n",
                                    0.2 + 3.6 * part);
                    })},
              {"drains", 25, each("[[layer.drain]]\nsubstances = 'oil'\nshape = ")},
              {"pumps", 25, each("[[layer.pump]]\nacceleration = [5, 0]\nshape = ")},
              {"pixels of a mask", 100'000, [](int n) {
                 return pool() +
                        format("[[layer.mask]]\ncenter = [3, 0.5]\nsize = [2, 1]\npixel = {}\n",
                               std::sqrt(2.0 / n)) +
                        "carve = [{ shape = { type = 'circle', radius = 0.15 }, "
                        "position = ['2 + time / 3', 0.5] }]";
               }}});
}

void add_files(std::vector<Growth>& all, const Scratch& scratch) {
  const auto with_png = [&scratch](const std::string& keys) {
    return [&scratch, keys](int n) {
      scratch.write("picture.png", painted_png(n));
      return stream() + keys;
    };
  };
  const auto with_obj = [&scratch](const std::string& keys) {
    return [&scratch, keys](int n) {
      scratch.write("sheet.obj", sheet_obj(n));
      return stream() + keys;
    };
  };
  scratch.write("inner.toml", stream(50));
  all.insert(all.end(),
             {{"lines of comments", 2'000,
               many(stream(),
                    [](int i, double) { return format("# This is line {} of the notes.\n", i); })},
              {"files played", 25,
               many("",
                    [](int i, double) {
                      return format(
                          "[[layer]]\ntype = 'effect'\nname = 'n{}'\npath = 'inner.toml'\n", i);
                    })},
              {"pixels of a texture", 400'000, with_png("texture = 'picture.png'")},
              {"pixels of an emitter", 400'000,
               with_png("shape = { type = 'image', image = 'picture.png' }")},
              {"triangles of a mesh", 3'000, with_obj("mesh = { model = 'sheet.obj' }")},
              {"triangles of an emitter", 3'000,
               with_obj("shape = { type = 'mesh', model = 'sheet.obj' }")},
              {"uniforms of a material", 20, [](int n) {
                 return stream() + "material = 'm'\n[material.m]\nfragment_source = '''\n" +
                        repeated(n, [](int i) { return format("uniform float u{};\n", i); }) +
                        "void main() { out_color = vec4(u0); }'''\n[material.m.uniforms]\n" +
                        repeated(n, [](int i) { return format("u{0} = 'sin({0} * time)'\n", i); });
               }}});
}

}  // namespace

std::string stream(int rate) {
  return format("[[layer]]\ntype = 'particles'\nrate = {}\nlife = 2\nspread = 40\nspeed = 3\n",
                rate);
}

std::string pool(double spacing) { return kTank + water(spacing); }

std::vector<std::pair<std::string, std::string>> kinds_of_effect() {
  return {{"stream", stream(20)},
          {"stepped", stream(20) + kFalling + "[[collider]]\nshape = { type = 'plane' }"},
          {"sorted", stream(20) + "sort = 'depth'"},
          {"quota", stream(40) + "quota = 40"},
          {"ribbon", stream(20) + "ribbon = {}"},
          {"children", stream(2) + "name = 'first'\n" + stream(5) +
                           "parent = { layer = 'first', on = 'path' }"},
          {"events", stream(20) + "events = 'death'"},
          {"sprite", "[[layer]]\ntype = 'sprite'\nsize = 1"},
          {"shared tap",
           "[[layer]]\ntype = 'liquid'\npool = 'all'\n[[layer.tap]]\nrate = 20\nlifetime = 0.5"}};
}

std::vector<Growth> growths(const Scratch& scratch) {
  std::vector<Growth> all;
  add_particles(all);
  add_liquids(all);
  add_files(all, scratch);
  for (const auto& kind : kinds_of_effect()) {
    all.push_back({"instances: " + kind.first, 100, [kind](int) { return kind.second; }, true});
  }
  return all;
}

}  // namespace virga::bench
