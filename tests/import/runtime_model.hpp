// The particle systems of Cocos2d-x and of Sparrow, one frame at a time at 60 Hz, as the truth that
// imports are held to. It shares no code with the importer.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include "import/fixture.hpp"

namespace virga::import_test {

/// The keys of a well-formed particle file.
Keys scan_keys(std::string_view xml);

/// Those of a `.pex`, under the names of a `.plist`. The key "pex" has the model play it as Sparrow
/// does, with a texture whose height is that part of its width.
Keys scan_pex(std::string_view xml, double aspect = 1);

class RuntimeModel {
 public:
  RuntimeModel(Keys keys, std::uint32_t seed);

  /// Steps on to the end of `frame`. Of each particle it gives the position, age, size,
  /// counter-clockwise rotation and colour.
  std::vector<Particle> play_to(int frame);

 private:
  struct Line {
    double start, end;
    [[nodiscard]] double at(double s) const { return start + (end - start) * s; }
  };
  struct Slot {
    double frames, life, x, y, vx, vy, radial, tangential, angle, orbit;
    Line radius, size, clockwise;
    std::array<Line, 4> color;
  };
  struct Draw {
    double mean, variance;
  };

  [[nodiscard]] double number(const std::string& key) const;
  [[nodiscard]] Draw pair(const std::string& key, std::string variance_key = {}) const;
  double draw(Draw from);
  Slot spawn();
  void step();
  void step_as_sparrow();
  void move(Slot& slot, double dt) const;

  Keys keys_;
  std::mt19937 random_;
  int capacity_;
  double pex_, duration_, flip_, gravity_x_, gravity_y_;
  bool radius_mode_, rotation_is_dir_;
  Draw life_, x_, y_, angle_, speed_, radial_, tangential_, start_radius_, end_radius_, orbit_;
  Draw start_size_, end_size_, start_rotation_, end_rotation_;
  std::array<Draw, 4> start_color_{}, end_color_{};

  int frame_ = 0;
  bool emitting_ = true;
  double credit_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace virga::import_test
