#include "import/agreement.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <set>

#include "import/runtime_model.hpp"

namespace virga::import_test {
namespace {

struct Quantity {
  const char* name;
  double slack;  // A difference that no one could see.
};
constexpr std::array<Quantity, 9> kQuantities{{{"x", 1},
                                               {"y", 1},
                                               {"width", 0.5},
                                               {"height", 0.5},
                                               {"rotation", 1},
                                               {"red", 0.01},
                                               {"green", 0.01},
                                               {"blue", 0.01},
                                               {"alpha", 0.01}}};

struct Population {
  double count = 0;
  double sums[kQuantities.size()] = {}, squares[kQuantities.size()] = {};

  void add(const std::vector<Particle>& particles) {
    for (const Particle& p : particles) {
      const double values[] = {p.position.x, p.position.y, p.size.x,  p.size.y, p.rotation,
                               p.color.r,    p.color.g,    p.color.b, p.color.a};
      for (std::size_t i = 0; i < kQuantities.size(); ++i) {
        sums[i] += values[i];
        squares[i] += values[i] * values[i];
      }
    }
    count += static_cast<double>(particles.size());
  }
  [[nodiscard]] double mean(std::size_t i) const { return sums[i] / count; }
  [[nodiscard]] double spread(std::size_t i) const {
    return std::sqrt(std::max(0.0, squares[i] / count - mean(i) * mean(i)));
  }
};

double number(const Keys& keys, const std::string& key) {
  return keys.contains(key) ? std::atof(keys.at(key).c_str()) : 0;
}

std::vector<int> frames_to_check(const Keys& keys) {
  const double life =
      number(keys, "particleLifespan") + std::abs(number(keys, "particleLifespanVariance"));
  const double duration = number(keys, "duration");
  const double span = duration == -1 ? 2 * life : std::max(duration, 0.0) + life;
  std::set<int> frames{6};
  for (const double part : {0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 1.05}) {
    frames.insert(std::max(duration == -1 ? 6 : 1, static_cast<int>(std::ceil(60 * span * part))));
  }
  return {frames.begin(), frames.end()};
}

}  // namespace

void expect_agreement(const Effect& effect, const Keys& keys) {
  const std::vector<int> frames = frames_to_check(keys);
  std::vector<Population> ours(frames.size()), theirs(frames.size());
  Population all_ours, all_theirs;
  // A dwindling count varies far more by chance than a steady one.
  const double sample = number(keys, "duration") == -1 ? 12000 : 30000;
  int seeds = 0;
  for (; all_theirs.count < sample && seeds < 300; ++seeds) {
    const auto played = play(effect, frames, seeds);
    RuntimeModel model(keys, seeds);
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const std::vector<Particle> modelled = model.play_to(frames[i]);
      ours[i].add(played[i]);
      theirs[i].add(modelled);
      all_ours.add(played[i]);
      all_theirs.add(modelled);
    }
  }

  // The first and last few particles are held to a share of the peak: chance decides their number.
  // Below ten, 10% is one particle.
  const double peak = std::ranges::max(theirs, {}, &Population::count).count;
  double worst = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const double error = std::abs(ours[i].count - theirs[i].count) /
                         std::max({theirs[i].count, peak / 4, 10.0 * seeds});
    EXPECT_LE(error, 0.1) << "at frame " << frames[i] << ": " << ours[i].count / seeds
                          << " alive, against " << theirs[i].count / seeds;
    worst = std::max(worst, error);
  }
  testing::Test::RecordProperty("worst_count_error", std::to_string(worst));

  if (all_theirs.count == 0) return;
  for (std::size_t i = 0; i < kQuantities.size(); ++i) {
    const double spread = all_theirs.spread(i), slack = kQuantities[i].slack;
    EXPECT_NEAR(all_ours.mean(i), all_theirs.mean(i), 0.2 * spread + slack) << kQuantities[i].name;
    EXPECT_NEAR(all_ours.spread(i), spread, 0.15 * spread + slack) << kQuantities[i].name;
  }
}

}  // namespace virga::import_test
