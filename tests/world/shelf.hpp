// Files in memory, and a world that reads them.
#pragma once

#include "support/tank.hpp"

namespace virga::test {

struct Shelf {
  explicit Shelf(std::map<std::string, std::string> all, WorldDef def = {})
      : files(std::move(all)) {
    def.reader = [this](const std::string& path) -> Result<std::string> {
      const auto found = files.find(path);
      if (found == files.end()) return Error{"no such file"};
      return found->second;
    };
    def.log = [this](const Error& warning) { log.push_back(warning.text()); };
    world = World(std::move(def));
  }

  /// Loads and plays "fx.toml".
  void open(PlayDef play = {}) {
    play.keep = true;
    effect = must(world.load("fx.toml"));
    id = must<InstanceId>(world.play(effect, play));
  }

  void rewrite(const std::string& text) {
    files["fx.toml"] = text;
    must(world.reload(effect));
  }

  Particles read() { return must(world.read(id)); }

  Particles play(double seconds, int fps = 60) {
    for (long i = std::lround(seconds * fps); i > 0; --i) must(world.advance(1.0 / fps));
    return read();
  }

  std::map<std::string, std::string> files;
  std::vector<std::string> log;
  World world;
  EffectId effect;
  InstanceId id;
};

inline std::string plays(const std::string& path, const std::string& keys = "") {
  return "\n[[layer]]\ntype = 'effect'\npath = '" + path + "'\n" + keys + "\n";
}

inline std::string cue(const std::string& name, double time) {
  return (testing::Message() << "\n[[cue]]\nname = '" << name << "'\ntime = " << time << "\n")
      .GetString();
}

}  // namespace virga::test
