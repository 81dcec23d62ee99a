// An Ogre particle system as its script describes it, with Ogre's defaults.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "import/births.hpp"
#include "import/ogre/lines.hpp"

namespace virga::importer::ogre {

using Version = std::array<int, 3>;

enum class Shape : std::uint8_t { Point, Box, Ellipsoid, Cylinder, Ring, HollowEllipsoid };

struct Source {
  Place place{};
  Shape shape = Shape::Point;
  std::string name{};
  std::string emits{};  ///< The emitter that it releases copies of. Empty: it emits particles.
  Vec3 position{};
  Vec3 direction{1, 0, 0};          ///< Of unit length, or zero.
  std::optional<Vec3> away_from{};  ///< Takes the place of `direction` in flight.
  std::array<Vec3, 3> reach{};      ///< From the centre to the shape's side, top and front.
  std::array<double, 3> inner{0.5, 0.5, 0.5};
  double angle = 0;          ///< 0 to 180.
  bool crowds_axis = false;  ///< Whether the cone is uniform in angle, not in solid angle.
  double rate = 10;
  Range speed{1, 1}, life{5, 5}, duration{}, delay{};
  Rgba color_from{1, 1, 1, 1}, color_to{1, 1, 1, 1};
};

/// One step changes a velocity v to `keep * v + push`.
struct Forces {
  double keep = 1;
  Vec3 push{};
  Vec3 sum{};  ///< Of the forces that add.
};

struct Fader {
  Place place{};
  Rgba first{}, second{};
  double change = 0;  ///< The time left at which `second` takes over.
};

/// A colour that depends on age alone.
struct Ramp {
  static constexpr std::size_t kStages = 6;

  Place place{};
  std::optional<std::string> image{};  ///< Takes the place of the stages.
  std::array<double, kStages> times{};
  std::array<Rgba, kStages> colors{};
};

struct Rotator {
  Range angle{}, speed{};
};

struct Plane {
  Place place{};
  Vec3 point{}, normal{0, 1, 0};
  double bounce = 1;
};

struct Randomiser {
  Place place{};
  double randomness = 1, scope = 1;
  bool keeps_speed = false;
};

struct Animator {
  Place place{};
  double start = 0, count = 0, duration = 0;
  bool random_offset = false;
};

/// What the affectors come to, together.
struct Affectors {
  Forces forces{};
  std::vector<Fader> faders{};
  std::optional<Ramp> ramp{};
  double growth = 0;
  std::vector<Range> scales{};
  std::vector<Rotator> rotators{};
  std::vector<Plane> planes{};
  std::vector<Randomiser> randomisers{};
  std::optional<Animator> animator{};
};

struct Billboard {
  double width = 100, height = 100;
  std::string type = "point", origin = "center", rotation_type = "texcoord";
  Vec3 direction{0, 0, 1}, up{0, 1, 0};
  std::array<double, 2> sheet{1, 1};  ///< Rows and columns.
  bool sorted = false;
};

struct System {
  Place place{};
  std::string name{};
  double quota = 10, copy_quota = 3;
  double step = kStep;  ///< Seconds, wherever Ogre's result depends on it.
  bool local = false;
  std::optional<Node> material{};  ///< The line that names it.
  Billboard billboard{};
  std::vector<Source> sources{};
  Affectors affectors{};

  /// The emitter that `source` releases copies of, or null.
  [[nodiscard]] const Source* copied_by(const Source& source) const;
  /// Whether it runs only as copies.
  [[nodiscard]] bool is_copied(const Source& source) const;
};

System read_system(const Node& block, const Version& version, Report& report);

/// Adds one `affector` block to those before it.
void read_affector(const Node& block, double step, Affectors& affectors, Report& report);

}  // namespace virga::importer::ogre
