// Reads a system's own attributes, and its emitters.
#include "import/ogre/system.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "effect/limits.hpp"

namespace virga::importer::ogre {
namespace {

// In the order of `Shape`.
constexpr std::string_view kShapeNames[] = {"Point",    "Box",  "Ellipsoid",
                                            "Cylinder", "Ring", "HollowEllipsoid"};
constexpr Version kEvenCones{1, 12, 10}, kNewSides{1, 10, 0};

// Returns true, to follow a call that has read the numbers.
bool within(const Line& line, std::initializer_list<double> numbers, double least, double most) {
  for (const double number : numbers) {
    if (number < least) line.fail(join("must be at least ", least, ", not ", number));
    if (number > most) line.fail(join("is ", number, ", past the limit of ", most));
  }
  return true;
}

Vec3 default_up(Vec3 d, const Version& version) {
  if (version >= kNewSides) {
    return normalize(std::abs(d.x) > std::abs(d.z) ? Vec3{-d.y, d.x, 0} : Vec3{0, -d.z, d.y}, {});
  }
  return normalize(cross(d, {1, 0, 0}), normalize(cross(d, {0, 1, 0}), {}));
}

class SourceReader {
 public:
  SourceReader(Source& source, const Version& version) : source_(source), version_(version) {
    source.crowds_axis = version < kEvenCones;
    if (source.shape != Shape::Point) source.direction = {0, 0, 1};
  }

  bool take(Line& line) { return take_shape(line) || take_flight(line) || take_births(line); }

  void finish() {
    if (source_.shape == Shape::Point) return;
    const std::array axes{cross(up_, source_.direction), up_, source_.direction};
    for (std::size_t i = 0; i < 3; ++i)
      source_.reach[i] = axes[i] * static_cast<float>(size_[i] / 2);
  }

 private:
  bool take_shape(Line& line) {
    if (line.read("position", source_.position)) return true;
    if (line.read("direction", source_.direction)) {
      source_.direction = normalize(source_.direction, {});
      up_ = default_up(source_.direction, version_);
      return true;
    }
    if (line.read("up", up_)) {
      up_ = normalize(up_, {});
      return true;
    }
    const Shape shape = source_.shape;
    if (shape == Shape::Point) return false;
    if (line.read("width", size_[0]) || line.read("height", size_[1]) ||
        line.read("depth", size_[2]))
      return true;
    if (shape != Shape::Ring && shape != Shape::HollowEllipsoid) return false;
    return line.read("inner_width", source_.inner[0]) ||
           line.read("inner_height", source_.inner[1]) ||
           (shape == Shape::HollowEllipsoid && line.read("inner_depth", source_.inner[2]));
  }

  void fold_angle(const Line& line) {
    const double given = std::abs(source_.angle), turn = std::fmod(given, 360);
    source_.angle = source_.crowds_axis ? std::min(given, 180.0) : std::min(turn, 360 - turn);
    if (given > 180 && !source_.crowds_axis) {
      line.warn(join("acts as ", source_.angle,
                     " since Ogre 1.12.10; with --ogre-version 1.9 it covers all directions"));
    }
  }

  bool take_flight(Line& line) {
    if (line.read("angle", source_.angle)) {
      fold_angle(line);
      return true;
    }
    if (Rgba words{}; line.read("direction_position_reference", words, 4)) {
      source_.away_from = Vec3{static_cast<float>(words[0]), static_cast<float>(words[1]),
                               static_cast<float>(words[2])};
      if (words[3] == 0) source_.away_from.reset();
      return true;
    }
    return line.read("velocity", source_.speed);
  }

  bool take_births(Line& line) {
    Source& s = source_;
    if (line.read("colour", s.color_from)) {
      s.color_to = s.color_from;
      return true;
    }
    constexpr double kLongest = limits::kSchedule / 4;
    return line.read("colour_range_start", s.color_from) ||
           line.read("colour_range_end", s.color_to) || line.read("name", s.name) ||
           line.read("emit_emitter", s.emits) ||
           (line.read("emission_rate", s.rate) && within(line, {s.rate}, 0, limits::kCount)) ||
           (line.read("time_to_live", s.life) &&
            within(line, {s.life.from, s.life.to}, 0, limits::kLife)) ||
           (line.read("duration", s.duration) &&
            within(line, {s.duration.from, s.duration.to}, -kLongest, kLongest)) ||
           (line.read("repeat_delay", s.delay) &&
            within(line, {s.delay.from, s.delay.to}, -kLongest, kLongest));
  }

  Source& source_;
  Version version_;
  Vec3 up_{0, 1, 0};
  std::array<double, 3> size_{100, 100, 100};
};

void read_source(const Node& block, const Version& version, System& system, Report& report) {
  const std::string type = block.values.empty() ? "" : block.values.front();
  const auto* known = std::ranges::find(kShapeNames, type);
  if (known == std::end(kShapeNames)) {
    return report.warn(block.place, join("the emitter type ", quote(type),
                                         " is not one of Ogre's own, and is left out",
                                         suggestion(type, kShapeNames)));
  }
  Source& source =
      system.sources.emplace_back(Source{block.place, static_cast<Shape>(known - kShapeNames)});
  SourceReader reader(source, version);
  read_lines(block, report, [&](Line& line) { return reader.take(line); });
  reader.finish();
  warn_of_other_blocks(block, report, {});
}

bool take_billboard(Line& line, Billboard& b) {
  bool on = false;
  if (line.read("point_rendering", on)) {
    if (on)
      line.warn(
          "is left out: quads of `particle_width` and `particle_height` stand in for point "
          "sprites");
    return true;
  }
  if (line.read("accurate_facing", on)) {
    if (on) line.warn("is left out: a quad that faces the camera is parallel to the screen");
    return true;
  }
  if (std::string renderer; line.read("renderer", renderer)) {
    if (renderer != "billboard")
      line.warn(quote(renderer) + " is not Ogre's own; billboards stand in");
    return true;
  }
  return line.read("particle_width", b.width) || line.read("particle_height", b.height) ||
         line.read("sorted", b.sorted) || line.read("common_direction", b.direction) ||
         line.read("common_up_vector", b.up) ||
         (line.read("texture_sheet_size", b.sheet, 2) &&
          within(line, {b.sheet[0], b.sheet[1]}, 1, 256)) ||
         line.choose("billboard_type", b.type,
                     {"point", "oriented_common", "oriented_self", "perpendicular_common",
                      "perpendicular_self"}) ||
         line.choose("billboard_origin", b.origin,
                     {"top_left", "top_center", "top_right", "center_left", "center",
                      "center_right", "bottom_left", "bottom_center", "bottom_right"}) ||
         line.choose("billboard_rotation_type", b.rotation_type, {"texcoord", "vertex"});
}

bool take_system(Line& line, System& system) {
  if (line.is("material")) {
    if (line.node().values.empty()) line.fail("needs a name");
    system.material = line.node();
    return true;
  }
  if (double interval = 0; line.read("iteration_interval", interval)) {
    system.step = interval > 0 ? std::clamp(interval, 1e-3, 10.0) : kStep;
    if (system.step > 2 * kStep) line.warn("does not make the motion jerky, as it does in Ogre");
    return true;
  }
  if (double timeout = 0; line.read("nonvisible_update_timeout", timeout)) {
    if (timeout > 0) line.warn("is left out: the effect plays on while it is out of view");
    return true;
  }
  return (line.read("quota", system.quota) && within(line, {system.quota}, 0, limits::kCount)) ||
         (line.read("emit_emitter_quota", system.copy_quota) &&
          within(line, {system.copy_quota}, 0, limits::kCount)) ||
         line.read("local_space", system.local) || line.is("cull_each") ||
         take_billboard(line, system.billboard);
}

}  // namespace

const Source* System::copied_by(const Source& source) const {
  const auto found = std::ranges::find(sources, source.emits, &Source::name);
  return source.emits.empty() || found == sources.end() ? nullptr : &*found;
}

bool System::is_copied(const Source& source) const {
  return !source.name.empty() && std::ranges::count(sources, source.name, &Source::emits) > 0;
}

System read_system(const Node& block, const Version& version, Report& report) {
  System system{block.place};
  read_lines(block, report, [&](Line& line) { return take_system(line, system); });
  for (double* count : {&system.quota, &system.copy_quota}) *count = std::floor(*count);
  for (double& cells : system.billboard.sheet) cells = std::floor(cells);
  for (const Node* emitter : block.blocks("emitter"))
    read_source(*emitter, version, system, report);
  for (const Node* affector : block.blocks("affector"))
    read_affector(*affector, system.step, system.affectors, report);
  warn_of_other_blocks(block, report, {"emitter", "affector"});
  return system;
}

}  // namespace virga::importer::ogre
