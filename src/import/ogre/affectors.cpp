#include "import/ogre/affectors.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "import/ogre/launch.hpp"

namespace virga::importer::ogre {
namespace {

// Without an alpha that is `usual`.
Value channels_of(const Rgba& color, double usual) {
  Value list = Value::list({rounded(color[0]), rounded(color[1]), rounded(color[2])});
  if (color[3] != usual) list.push(rounded(color[3]));
  return list;
}

// The colour at `progress` on the straight line that Ogre follows at `inside`.
Rgba on_ramp(const Ramp& ramp, double inside, double progress) {
  if (inside <= ramp.times.front()) return ramp.colors.front();
  for (std::size_t i = 0; inside < ramp.times.back() && i + 1 < Ramp::kStages; ++i) {
    if (inside < ramp.times[i] || inside >= ramp.times[i + 1]) continue;
    const double along = (progress - ramp.times[i]) / (ramp.times[i + 1] - ramp.times[i]);
    Rgba color{};
    for (std::size_t c = 0; c < 4; ++c)
      color[c] = std::lerp(ramp.colors[i][c], ramp.colors[i + 1][c], along);
    return color;
  }
  return ramp.colors.back();
}

// Stages may be out of order, or outside the life.
Value stops_of(const Ramp& ramp) {
  std::set<double> times{1};
  for (const double time : ramp.times) times.insert(std::clamp(time, 0.0, 1.0));
  times.erase(0);
  std::vector<Value> stops;
  double from = 0;
  for (const double to : times) {
    for (const double at : {from, to}) {
      Value stop = Value::list({rounded(at), channels_of(on_ramp(ramp, (from + to) / 2, at), 1)});
      if (stops.empty() || stops.back() != stop) stops.push_back(std::move(stop));
    }
    from = to;
  }
  return Value::list(std::move(stops));
}

// The faders' rates together, for a particle that has `left` seconds to live.
Rgba rates_with(const std::vector<Fader>& faders, double left) {
  Rgba sum{};
  for (const Fader& fader : faders) {
    for (std::size_t c = 0; c < 4; ++c)
      sum[c] += (left > fader.change ? fader.first : fader.second)[c];
  }
  return sum;
}

// Each stage starts from the clamped colour of the one before.
void add_fades(Layer& layer, const std::vector<Fader>& faders, double longest_life) {
  std::set<double, std::greater<>> changes;
  for (const Fader& fader : faders) {
    if (fader.first != fader.second && fader.change > 0 && fader.change < longest_life)
      changes.insert(fader.change);
  }
  if (changes.empty()) {
    const Rgba rates = rates_with(faders, longest_life);
    if (rates != Rgba{}) layer.affect("fade", "rate", channels_of(rates, 0));
    return;
  }
  std::string start;
  double left = longest_life;
  const auto add_stage = [&](const std::string& until) {
    const auto [r, g, b, a] = rates_with(faders, left);
    const std::string seconds = start.empty() ? until : join("max(", until, " - ", start, ", 0)");
    layer.affect("set", "color",
                 join("clamp(color + vec4(", text_of(r), ", ", text_of(g), ", ", text_of(b), ", ",
                      text_of(a), ") * ", seconds, ", 0, 1)"));
  };
  int count = 0;
  for (const double change : changes) {
    const std::string end = layer.var(++count == 1 ? "change" : join("change", count),
                                      "max(life - " + text_of(change) + ", 0)");
    add_stage("min(age, " + end + ")");
    start = end;
    left = change;
  }
  add_stage("age");
}

void add_jitter(Layer& layer, const Randomiser& randomiser, double step) {
  if (randomiser.randomness == 0 || randomiser.scope <= 0) return;
  // A random walk spreads with the square root of its step.
  const double strength = std::abs(randomiser.randomness) * std::sqrt(step / kStep);
  Value jitter = Value::table({{"type", "jitter"}, {"strength", rounded(strength, 4)}});
  if (randomiser.scope < 1) jitter.set("chance", rounded(randomiser.scope));
  if (randomiser.keeps_speed) jitter.set("keep_speed", true);
  layer.affect(std::move(jitter));
}

std::string plane_name(std::size_t index) { return join("plane ", index + 1); }

// One affector for all the planes that bounce alike.
void add_collisions(Layer& layer, const std::vector<Plane>& planes) {
  std::map<double, std::vector<Value>> by_bounce;
  for (std::size_t i = 0; i < planes.size(); ++i)
    by_bounce[rounded(planes[i].bounce)].emplace_back(plane_name(i));
  for (const auto& [bounce, names] : by_bounce) {
    Value collide = Value::table({{"type", "collide"}, {"bounce", bounce}, {"one_sided", true}});
    if (bounce != 1) collide.set("slip", bounce);
    if (by_bounce.size() > 1) collide.set("colliders", Value::list(names));
    layer.affect(std::move(collide));
  }
}

}  // namespace

Motion motion_of(const System& system) {
  const Forces& forces = system.affectors.forces;
  if (forces.keep == 1) return {forces.sum};
  const double drag = rounded(-std::log(forces.keep) / system.step, 3);
  return {forces.push * static_cast<float>(drag / (1 - forces.keep)), drag};
}

Value colliders_of(const System& system) {
  Value colliders = Value::list({});
  for (const Plane& plane : system.affectors.planes) {
    const Value shape = Value::table({{"type", "plane"},
                                      {"point", vector_value(plane.point)},
                                      {"normal", vector_value(plane.normal)}});
    Value collider =
        Value::table({{"name", plane_name(colliders.items().size())}, {"shape", shape}});
    if (!system.local) collider.set("space", "world");
    colliders.push(std::move(collider));
  }
  return colliders;
}

void add_motion(Layer& layer, const System& system, const Source& source) {
  const Motion motion = motion_of(system);
  if (motion.acceleration != Vec3{})
    layer.affect("force", "acceleration", vector_value(motion.acceleration));
  if (motion.drag > 0) layer.affect("drag", "rate", motion.drag);
  // Ogre's randomiser leaves a particle at rest alone.
  if (motion.acceleration == Vec3{} &&
      (source.speed.draw().is(0) || (source.direction == Vec3{} && !source.away_from)))
    return;
  for (const Randomiser& randomiser : system.affectors.randomisers)
    add_jitter(layer, randomiser, system.step);
  add_collisions(layer, system.affectors.planes);
}

void add_size(Layer& layer, const System& system) {
  const double width = std::abs(system.billboard.width), height = std::abs(system.billboard.height);
  const std::vector<Range>& scales = system.affectors.scales;
  if (scales.empty()) {
    layer.set("size", width == height ? rounded(width) : pair_of(width, height));
  } else if (scales.size() == 1 && width == height) {
    layer.set("size", scales[0].draw().times(width).value());
  } else {
    std::string size = join("vec2(", text_of(width), ", ", text_of(height), ")");
    for (std::size_t i = 0; i < scales.size(); ++i) {
      size += " * " + layer.term(i == 0 ? "scale" : join("scale", i + 1), scales[i].draw());
    }
    layer.set("size", size);
  }
  if (system.affectors.growth != 0) layer.affect("scale", "rate", rounded(system.affectors.growth));
}

void add_color(Layer& layer, const Affectors& affectors, const Source& source,
               const std::string& ramp_image) {
  if (affectors.ramp) {
    const bool image = affectors.ramp->image.has_value();
    layer.affect("color_over_life", image ? "image" : "stops",
                 image ? ramp_image : stops_of(*affectors.ramp));
    return;
  }
  if (source.color_from != source.color_to) {
    // One range would draw along the line between the two, and Ogre draws each channel apart.
    Value color = Value::list({});
    for (std::size_t c = 0; c < 4; ++c) {
      const Varied channel = between(source.color_from[c], source.color_to[c]);
      if (c < 3 || !channel.is(1)) color.push(channel.value());
    }
    layer.set("color", std::move(color));
  } else if (source.color_from != Rgba{1, 1, 1, 1}) {
    layer.set("color", channels_of(source.color_from, 1));
  }
  add_fades(layer, affectors.faders, source.life.draw().high());
}

bool stays_opaque(const System& system) {
  const Affectors& affectors = system.affectors;
  if (affectors.ramp) {
    const Value stops = affectors.ramp->image ? Value() : stops_of(*affectors.ramp);
    return !affectors.ramp->image && std::ranges::all_of(stops.items(), [](const Value& stop) {
      return stop.items()[1].items().size() == 3;
    });
  }
  return std::ranges::all_of(
             system.sources,
             [](const Source& s) { return s.color_from[3] == 1 && s.color_to[3] == 1; }) &&
         std::ranges::all_of(affectors.faders,
                             [](const Fader& f) { return f.first[3] >= 0 && f.second[3] >= 0; });
}

}  // namespace virga::importer::ogre
