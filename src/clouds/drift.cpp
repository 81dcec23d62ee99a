#include "clouds/drift.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/hash.hpp"
#include "particles/layout.hpp"

namespace virga::clouds {
namespace {

using particles::Ticks;
using particles::to_seconds;

/// A pace that varies with time runs straight between samples this far apart, whatever the frames.
constexpr Ticks kPaceSample = particles::kSecond / 10;
/// A leap of more than an hour is estimated from this many.
constexpr Ticks kMostPaceSamples = 36'000;

double turns_of(const Wave& wave, const Travel& travel) {
  return std::inner_product(travel.begin(), travel.end(), wave.by_travel.begin(), 0.0);
}

double wrapped(double turns) { return turns - std::floor(turns); }

void add_to(Travel& sum, const Travel& pace, double seconds) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += pace[i] * seconds;
}

}  // namespace

void Drift::restart(const Plan& plan, std::span<const double> inputs, Ticks now) {
  plan_ = &plan;
  inputs_.clear();
  take(inputs);
  behind_ = lap_;
  const auto seed = static_cast<std::uint64_t>(inputs[particles::in::kSeed]);
  // With the default seed, classic textures start in their corners.
  const bool seeded = plan.seeded && (seed != 0 || !plan.classic);
  for (std::size_t i = 0; i < phases_.size(); ++i) {
    phases_[i] = seeded ? static_cast<double>(hash_with(seed, i) >> 11) * 0x1p-53 : 0;
  }
  now_ = now;
  begin_stretch(0);
  move_to(in_lap(now));
}

void Drift::advance(std::span<const double> inputs, Ticks now) {
  if (take(inputs)) begin_stretch(in_lap(now_));
  const Ticks before = std::exchange(now_, now), loop = plan_->loop;
  // A whole lap with one set of params changes nothing.
  if (loop > 0 && before / loop != now / loop) {
    if (stretch_.start == 0 && behind_ == lap_) {
      phases_ = stretch_.phases;
    } else {
      move_to(loop);
      for (std::size_t i = 0; plan_->classic && i < waves().size(); ++i) {
        phases_[i] -= turns_of(waves()[i], behind_);
      }
    }
    behind_ = lap_;
    begin_stretch(0);
  }
  move_to(in_lap(now));
}

void Drift::write(looks::UniformList& settings) const {
  const std::size_t count = waves().size();
  std::ranges::transform(std::span(phases_).first(count), settings.add("u_phases", count).begin(),
                         [](double phase) { return static_cast<float>(phase); });
  if (!plan_->classic || plan_->loop == 0) return;
  const std::span<float> next = settings.add("u_next_phases", count);
  for (std::size_t i = 0; i < count; ++i) {
    next[i] = static_cast<float>(wrapped(phases_[i] - turns_of(waves()[i], behind_)));
  }
  const double late =
      std::max(2 * to_seconds(now_ % plan_->loop) / to_seconds(plan_->loop) - 1, 0.0);
  settings.add("u_dissolve", 1)[0] = static_cast<float>(late * late * (3 - 2 * late));
}

bool Drift::take(std::span<const double> inputs) {
  const auto params = [](std::span<const double> all) {
    return all.subspan(particles::in::kParam);
  };
  if (!inputs_.empty() && std::ranges::equal(params(inputs), params(inputs_))) return false;
  inputs_.assign(inputs.begin(), inputs.end());
  lap_ = travel(0, plan_->loop, {});
  return true;
}

Travel Drift::pace_at(Ticks time) {
  inputs_[particles::in::kNow] = to_seconds(time);
  Travel pace{};
  std::ranges::transform(plan_->pace.evaluate(inputs_, scratch_), pace.begin(),
                         [](double rate) { return std::isfinite(rate) ? rate : 0; });
  return pace;
}

Travel Drift::travel(Ticks from, Ticks to, Travel sum) {
  if ((plan_->pace.sources() & expr::kNow) == 0) {
    add_to(sum, pace_at(from), to_seconds(to - from));
  } else if (const Ticks stride = (to - from) / kMostPaceSamples; stride > kPaceSample) {
    // Even strides could keep time with a gust.
    for (Ticks i = 0; i < kMostPaceSamples; ++i) {
      const auto within = static_cast<Ticks>(scramble(static_cast<std::uint64_t>(i)) >> 1) % stride;
      add_to(sum, pace_at(from + i * stride + within), to_seconds(to - from) / kMostPaceSamples);
    }
  } else {
    Ticks at = particles::round_down(from, kPaceSample);
    for (Travel pace = pace_at(at); at < to; at += kPaceSample) {
      const Ticks begin = std::max(from, at) - at, end = std::min(to - at, kPaceSample);
      const double middle = to_seconds(begin + end) / to_seconds(2 * kPaceSample);
      add_to(sum, pace, (1 - middle) * to_seconds(end - begin));
      pace = pace_at(at + kPaceSample);
      add_to(sum, pace, middle * to_seconds(end - begin));
    }
  }
  return sum;
}

void Drift::move_to(Ticks time) {
  const Ticks sample = particles::round_down(time, kPaceSample);
  if ((plan_->pace.sources() & expr::kNow) != 0 && sample > stretch_.summed) {
    stretch_.travel = travel(std::exchange(stretch_.summed, sample), sample, stretch_.travel);
  }
  const Travel moved = travel(stretch_.summed, time, stretch_.travel);
  const bool rounds = plan_->loop > 0 && !plan_->classic;
  const double laps = rounds ? to_seconds(time - stretch_.start) / to_seconds(plan_->loop) : 0;
  phases_ = stretch_.phases;
  double* phase = phases_.data();
  for (const Wave& wave : waves()) {
    const double lap = turns_of(wave, lap_);
    *phase = wrapped(*phase + wrapped(turns_of(wave, moved)) + laps * (std::round(lap) - lap));
    ++phase;
  }
}

}  // namespace virga::clouds
