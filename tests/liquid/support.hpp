// What all the tests of the liquid share.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <numbers>
#include <stdexcept>
#include <vector>

#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "support/must.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid::test {

inline constexpr double kPi = std::numbers::pi;

using testing::HasSubstr;
using virga::test::must;
using enum SubstanceId;

inline constexpr float kGap = 0.05f;  ///< The spacing.
inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// The same numbers with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed = 0) : state_(seed << 32) {}

  float between(double low, double high) {
    return static_cast<float>(low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53);
  }
  int below(std::size_t count) { return static_cast<int>(next() % count); }
  Vec2 within(double reach) { return {between(-reach, reach), between(-reach, reach)}; }

 private:
  std::uint64_t next() { return scramble(++state_); }
  std::uint64_t state_;
};

template <class Outcome>
std::string fault(const Outcome& outcome) {
  return outcome ? "no error" : outcome.error().message;
}

template <class T>
std::vector<T> copy(std::span<const T> items) {
  return {items.begin(), items.end()};
}

inline Rectangle box(float left, float bottom, float right, float top) {
  return {{(left + right) / 2, (bottom + top) / 2}, {right - left, top - bottom}};
}

inline Liquid weightless(LiquidDef def = {}) {
  def.spacing = kGap;
  def.gravity = {};
  return must(Liquid::create(def));
}

/// One wide and open above, with its floor from the origin along x.
inline Liquid tank(LiquidDef def = {}) {
  def.spacing = kGap;
  Liquid liquid = must(Liquid::create(def));
  must(liquid.add_solid(Chain{{{0, 4}, {0, 0}, {1, 0}, {1, 4}}}));
  return liquid;
}

inline ParticleId drop(Liquid& liquid, Vec2 at, const FillDef& def = {}) {
  return must(liquid.add(std::span(&at, 1), def)).first;
}

inline void run(Liquid& liquid, int ticks) {
  for (int i = 0; i < ticks; ++i) liquid.step();
}

/// False if it is still awake after ten seconds.
inline bool run_until_asleep(Liquid& liquid) {
  for (int i = 0; i < 600; ++i) {
    liquid.step();
    if (liquid.statistics().awake == 0) return true;
  }
  return false;
}

inline std::vector<ParticleId> found(const Liquid& liquid, const Selection& which) {
  std::vector<ParticleId> ids;
  must(liquid.find(which, ids));
  return ids;
}

inline std::uint32_t count(const Liquid& liquid, const Selection& which) {
  return must(liquid.measure(which)).count;
}

/// The least distance between two particles, by brute force.
inline float closest(const Liquid& liquid) {
  const auto all = copy(liquid.positions());
  float least = kInfinity;
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const float x = all[i].x - all[j].x;
      if (x < least && x > -least) least = std::min(least, length(all[i] - all[j]));
    }
  }
  return least;
}

inline auto is_near(Vec2 wanted, double tolerance) {
  return testing::FieldsAre(testing::FloatNear(wanted.x, static_cast<float>(tolerance)),
                            testing::FloatNear(wanted.y, static_cast<float>(tolerance)));
}

}  // namespace virga::liquid::test
