// A world with one instance of an effect given as text.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/must.hpp"
#include "virga/virga.hpp"

namespace virga::test {

/// The text of a particle layer with these keys.
inline std::string layer(const std::string& keys) {
  return "\n[[layer]]\ntype = 'particles'\n" + keys + "\n";
}

inline std::string affector(const std::string& type, const std::string& keys) {
  return "[[layer.affector]]\ntype = '" + type + "'\n" + keys + "\n";
}

inline std::string gallery_file(const std::string& name) {
  return must(read_file(VIRGA_SOURCE_DIR "/effects/" + name + ".toml"));
}

/// What loading says, or "loaded".
inline std::string load_error(const std::string& toml) {
  const Result<Effect> effect = parse_effect(toml, "fx.toml");
  if (!effect) return effect.error().text();
  const Result<EffectId> id = World().load(*effect);
  return id ? "loaded" : id.error().text();
}

using Particles = std::vector<Particle>;

struct Scene {
  explicit Scene(const Effect& description, WorldDef def = {}, PlayDef play = {})
      : world(std::move(def)), effect(must(world.load(description))) {
    play.keep = true;
    id = must<InstanceId>(world.play(effect, play));
  }
  explicit Scene(const std::string& toml, WorldDef def = {}, PlayDef play = {})
      : Scene(must(parse_effect(toml, "fx.toml")), std::move(def), play) {}

  Particles read() { return must(world.read(id)); }

  Particles at(double time) {
    must(world.seek(id, time));
    return read();
  }

  Particles play(double seconds, int fps = 60) {
    for (long i = std::lround(seconds * fps); i > 0; --i) must(world.advance(1.0 / fps));
    return read();
  }

  [[nodiscard]] const LayerInfo& info(std::size_t index = 0) const {
    return world.info(effect)->layers[index];
  }

  World world;
  EffectId effect;
  InstanceId id;
};

inline double distance(Vec3 a, Vec3 b = {}) {
  return std::hypot(double{a.x} - b.x, double{a.y} - b.y, double{a.z} - b.z);
}

inline std::map<std::pair<std::uint32_t, std::uint64_t>, Particle> by_id(const Particles& all) {
  std::map<std::pair<std::uint32_t, std::uint64_t>, Particle> map;
  for (const Particle& p : all) map[{p.layer, p.id}] = p;
  return map;
}

/// The largest difference in any value; infinite unless the ids are the same, in the same order.
inline double difference(const Particles& a, const Particles& b) {
  if (a.size() != b.size()) return INFINITY;
  double most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Particle& p = a[i];
    const Particle& q = b[i];
    if (p.layer != q.layer || p.id != q.id) return INFINITY;
    for (const double d :
         {distance(p.position, q.position), distance(p.velocity, q.velocity),
          distance({p.size.x, p.size.y, p.age}, {q.size.x, q.size.y, q.age}),
          distance({p.color.r, p.color.g, p.color.b}, {q.color.r, q.color.g, q.color.b}),
          distance({p.color.a, p.rotation / 360}, {q.color.a, q.rotation / 360})}) {
      most = std::isnan(d) ? INFINITY : std::max(most, d);
    }
  }
  return most;
}

template <class F>
double mean(const Particles& all, const F& of) {
  double sum = 0;
  for (const Particle& p : all) sum += of(p);
  return sum / static_cast<double>(all.size());
}

/// Kolmogorov and Smirnov's distance of `of` from a uniform distribution on 0..1.
template <class F>
double unevenness(const Particles& all, const F& of) {
  std::vector<double> values;
  for (const Particle& p : all) values.push_back(of(p));
  std::ranges::sort(values);
  double most = values.empty() ? 1 : 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double rank = (static_cast<double>(i) + 0.5) / static_cast<double>(values.size());
    most = std::max(most, std::abs(values[i] - rank));
  }
  return most;
}

// NOLINTNEXTLINE(readability-identifier-naming,misc-unused-parameters): made by the macro.
MATCHER_P2(IsNear, expected, tolerance, "") {
  *result_listener << "is (" << arg.x << ", " << arg.y << ", " << arg.z << "), for (" << expected.x
                   << ", " << expected.y << ", " << expected.z << ")";
  return distance(arg, expected) <= tolerance;
}

inline Vec3 vec(double x, double y, double z = 0) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

}  // namespace virga::test
