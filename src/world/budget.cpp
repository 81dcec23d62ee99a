#include "world/budget.hpp"

#include "effect/limits.hpp"
#include "particles/demand.hpp"

namespace virga::world {
namespace {

/// An emitter never thins a layer, or a burst, below this.
constexpr double kFewest = 4;
/// Seconds for which there must be room before the density rises.
constexpr double kPatience = 2;
/// The part of the budget that a higher density may fill, so that it need not fall again at once.
constexpr double kEasedShare = 0.95;
/// What bursts may fill while the density falls, and how far they are thinned to keep to that.
constexpr double kPassingShare = 1.1, kHardestBrake = 1.0 / 16;

constexpr std::array<double, Budget::kLevels> kDensities = [] {
  std::array<double, Budget::kLevels> all{1};
  for (std::size_t i = 1; i < all.size(); ++i) {
    all[i] = i % 8 == 0 ? all[i - 8] / 2 : all[i - 1] * 0.9170040432046712;
  }
  return all;
}();

/// The first level that leaves no more than `most` of `count`.
std::uint8_t level_within(double count, double most) {
  if (count <= most) return 0;
  const auto is_over = [&](double density) { return count * density > most; };
  return static_cast<std::uint8_t>(std::ranges::partition_point(kDensities, is_over) -
                                   kDensities.begin());
}

}  // namespace

Claim Claim::of(double count, double quota) {
  const double most = std::min(count, quota), least = std::min(most, kFewest);
  return {count, most, least, level_within(count, most), level_within(count, least)};
}

Load Load::of(const particles::Program& program, const particles::Inputs& inputs) {
  const auto demand = particles::Demand::of(program, inputs);
  const double quota = program.schedule().quota.value_or(limits::kCount);
  const double life = demand.lives.longest;
  const double by_distance = program.emits_by_distance() ? program.rates(inputs)[1] : 0;
  return {.claim = Claim::of(std::min(demand.peak(), 1e15), quota),
          .bursts = std::min(demand.bursts, quota),
          .per_speed = by_distance > 0 ? std::min(by_distance * life, 1e15) : 0,
          .life = life,
          .quota = quota};
}

void Budget::set_limit(std::optional<std::uint64_t> particles) {
  limit_ = particles ? std::optional(static_cast<double>(*particles)) : std::nullopt;
  if (limit_) return;
  level_ = roomy_level_ = 0;
  bursts_.clear();
}

double Budget::density() const { return std::min(quality_, kDensities[level_]); }

void Budget::begin(double seconds) {
  changes_ = {};
  born_ = {};
  std::erase_if(bursts_, [this](const Burst& burst) { return burst.until <= clock_; });
  for (const Burst& burst : bursts_) {
    add(burst.claim);
    add_born(burst.claim.count, burst.density);
  }
  clock_ += seconds;
}

void Budget::add(const Claim& claim) {
  changes_[0].fixed += claim.most;
  changes_[claim.first].fixed -= claim.most;
  changes_[claim.first].scaled += claim.count;
  changes_[claim.end].scaled -= claim.count;
  changes_[claim.end].fixed += claim.least;
}

void Budget::add_born(double count, double density) {
  born_.fixed += count * density;
  born_.scaled -= count;
}

std::pair<std::size_t, double> Budget::fit(double limit, std::size_t lowest) const {
  Sum sum;
  for (std::size_t level = 0;; ++level) {
    sum.fixed += changes_[level].fixed;
    sum.scaled += changes_[level].scaled;
    const double total = sum.fixed + sum.scaled * kDensities[level];
    if ((level >= lowest && total <= limit) || level + 1 == kLevels) return {level, total};
  }
}

void Budget::tighten() { std::tie(level_, claimed_) = fit(*limit_, level_); }

void Budget::settle() {
  const std::size_t roomy = fit(*limit_ * kEasedShare).first;
  roomy_level_ = std::max(roomy_level_, roomy);
  const bool is_roomy = roomy_level_ < level_;
  if (!is_roomy || clock_ - roomy_since_ >= kPatience) {
    if (is_roomy) level_ = roomy_level_;
    roomy_since_ = clock_;
    roomy_level_ = 0;
  }
  tighten();
}

double Budget::brake(double count) const {
  const double over = claimed_ + born_.fixed + born_.scaled * density() - *limit_ * kPassingShare;
  const double wanted = count * density();
  return over > 0 && wanted > 0 ? std::max(1 - over / wanted, kHardestBrake) : 1;
}

double Budget::admit(double count, double life) {
  const Claim claim = Claim::of(count, count);
  add(claim);
  tighten();
  const double given = density() * brake(count);
  add_born(count, given);
  bursts_.push_back({claim, given, clock_ + life});
  return given;
}

}  // namespace virga::world
