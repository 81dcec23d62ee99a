// Reads a system's affectors.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {
namespace {

struct AffectorBlock {
  const Node& node;
  double step;
  Affectors& all;
  Report& report;

  template <class Take>
  void read(const Take& take) const {
    read_lines(node, report, take);
  }
};

bool take_rates(Line& line, const char* suffix, Rgba& rates) {
  return line.read(join("red", suffix), rates[0]) || line.read(join("green", suffix), rates[1]) ||
         line.read(join("blue", suffix), rates[2]) || line.read(join("alpha", suffix), rates[3]);
}

void read_linear_force(const AffectorBlock& block) {
  Vec3 force{0, -100, 0};
  std::string application = "add";
  block.read([&](Line& line) {
    return line.read("force_vector", force) ||
           line.choose("force_application", application, {"add", "average"});
  });
  Forces& forces = block.all.forces;
  if (application == "add") {
    forces.push = forces.push + force * static_cast<float>(block.step);
    forces.sum = forces.sum + force;
  } else {
    forces.keep /= 2;
    forces.push = (forces.push + force) * 0.5f;
  }
}

void read_fader(const AffectorBlock& block) {
  Fader& fader = block.all.faders.emplace_back(Fader{block.node.place});
  block.read([&](Line& line) { return take_rates(line, "", fader.first); });
  fader.second = fader.first;
}

void read_two_stage_fader(const AffectorBlock& block) {
  Fader& fader = block.all.faders.emplace_back(Fader{.place = block.node.place, .change = 1});
  block.read([&](Line& line) {
    return take_rates(line, "1", fader.first) || take_rates(line, "2", fader.second) ||
           line.read("state_change", fader.change);
  });
}

void read_interpolator(const AffectorBlock& block) {
  Ramp& ramp = block.all.ramp.emplace(Ramp{block.node.place});
  ramp.times.fill(1);
  ramp.colors.fill({0.5, 0.5, 0.5, 0});
  block.read([&](Line& line) {
    for (std::size_t i = 0; i < Ramp::kStages; ++i) {
      if (line.read(join("time", i), ramp.times[i]) || line.read(join("colour", i), ramp.colors[i]))
        return true;
    }
    return false;
  });
}

void read_color_image(const AffectorBlock& block) {
  Ramp& ramp = block.all.ramp.emplace(Ramp{block.node.place, ""});
  block.read([&](Line& line) { return line.read("image", *ramp.image); });
}

void read_scaler(const AffectorBlock& block) {
  double rate = 0;
  std::array<double, 2> scale{1, 1};
  block.read(
      [&](Line& line) { return line.read("rate", rate) || line.read("scale_range", scale, 2); });
  block.all.growth += rate;
  if (scale[0] != 1 || scale[1] != 1)
    block.all.scales.push_back({std::max(scale[0], 0.0), std::max(scale[1], 0.0)});
}

void read_rotator(const AffectorBlock& block) {
  Rotator& r = block.all.rotators.emplace_back();
  block.read([&](Line& line) {
    return line.read("rotation_range_start", r.angle.from) ||
           line.read("rotation_range_end", r.angle.to) ||
           line.read("rotation_speed_range_start", r.speed.from) ||
           line.read("rotation_speed_range_end", r.speed.to);
  });
}

void read_plane(const AffectorBlock& block) {
  Plane plane{block.node.place};
  block.read([&](Line& line) {
    return line.read("plane_point", plane.point) || line.read("plane_normal", plane.normal) ||
           line.read("bounce", plane.bounce);
  });
  if (std::abs(length(plane.normal) - 1) > 0.02) {
    block.report.warn(
        plane.place,
        "`plane_normal` is not of length 1, which skews the bounce in Ogre but not here");
  }
  constexpr double kMostBounce = 10;
  if (plane.bounce < 0 || plane.bounce > kMostBounce) {
    block.report.warn(plane.place,
                      join("`bounce` is outside 0 to ", kMostBounce, ", and is clamped"));
    plane.bounce = std::clamp(plane.bounce, 0.0, kMostBounce);
  }
  if (length(plane.normal) > 0) block.all.planes.push_back(plane);
}

void read_randomiser(const AffectorBlock& block) {
  if (!block.all.planes.empty()) {
    block.report.warn(
        block.node.place,
        "after a plane, the randomiser pushes a few particles through it in Ogre, but not here");
  }
  Randomiser& r = block.all.randomisers.emplace_back(Randomiser{block.node.place});
  block.read([&](Line& line) {
    return line.read("randomness", r.randomness) || line.read("scope", r.scope) ||
           line.read("keep_velocity", r.keeps_speed);
  });
}

void read_animator(const AffectorBlock& block) {
  Animator& a = block.all.animator.emplace(Animator{block.node.place});
  block.read([&](Line& line) {
    return line.read("texcoord_start", a.start) || line.read("texcoord_count", a.count) ||
           line.read("duration", a.duration) || line.read("random_offset", a.random_offset);
  });
}

struct AffectorType {
  std::string_view name;
  void (*read)(const AffectorBlock&);
};

constexpr AffectorType kAffectorTypes[] = {
    {"LinearForce", read_linear_force},
    {"ColourFader", read_fader},
    {"ColourFader2", read_two_stage_fader},
    {"ColourInterpolator", read_interpolator},
    {"ColourImage", read_color_image},
    {"Scaler", read_scaler},
    {"Rotator", read_rotator},
    {"DeflectorPlane", read_plane},
    {"DirectionRandomiser", read_randomiser},
    {"TextureAnimator", read_animator},
};

}  // namespace

void read_affector(const Node& block, double step, Affectors& affectors, Report& report) {
  const std::string type = block.values.empty() ? "" : block.values.front();
  std::vector<std::string_view> names;
  for (const AffectorType& known : kAffectorTypes) {
    names.push_back(known.name);
    if (known.name != type) continue;
    known.read({block, step, affectors, report});
    return warn_of_other_blocks(block, report, {});
  }
  report.warn(block.place,
              join("the affector type ", quote(type), " is not one of Ogre's own, and is left out",
                   suggestion(type, names)));
}

}  // namespace virga::importer::ogre
