// How far one instance's clouds have moved.
#pragma once

#include <vector>

#include "clouds/plan.hpp"
#include "clouds/waves.hpp"
#include "looks/batch_values.hpp"

namespace virga::clouds {

/// Integrates the layer's pace into the phases of its waves. In a loop, each wave of the lit style
/// is hurried or slowed to make whole turns; classic textures keep their pace, and dissolve into a
/// copy that is one lap behind.
///
/// Phases are worked out from where the params last changed, so playing on gives the bits that a
/// seek does.
///
/// `inputs` are those of formulas; their time is to be ignored.
class Drift {
 public:
  /// As if it had played until `now` with these params. `plan` must outlive its use.
  void restart(const Plan& plan, std::span<const double> inputs, particles::Ticks now);
  void advance(std::span<const double> inputs, particles::Ticks now);
  /// Adds to the layer's settings.
  void write(looks::UniformList& settings) const;

 private:
  [[nodiscard]] std::span<const Wave> waves() const {
    return plan_->classic ? classic_waves() : lit_waves();
  }
  [[nodiscard]] particles::Ticks in_lap(particles::Ticks time) const {
    return plan_->loop > 0 ? time % plan_->loop : time;
  }
  /// Returns whether the params have changed.
  bool take(std::span<const double> inputs);
  Travel pace_at(particles::Ticks time);
  /// Added to `sum`.
  Travel travel(particles::Ticks from, particles::Ticks to, Travel sum);
  void begin_stretch(particles::Ticks time) { stretch_ = {phases_, {}, time, time}; }
  void move_to(particles::Ticks time);

  /// The part of a lap since the params last changed.
  struct Stretch {
    std::array<double, kLitWaves> phases{};  ///< At its start.
    Travel travel{};                         ///< Until `summed`.
    particles::Ticks start = 0, summed = 0;
  };

  const Plan* plan_ = nullptr;
  particles::Ticks now_ = 0;
  Stretch stretch_;
  std::array<double, kLitWaves> phases_{};  ///< From 0 to 1.
  Travel lap_{};                            ///< Of a whole loop, with the params in force.
  Travel behind_{};                         ///< What `lap_` was as this lap began.
  std::vector<double> inputs_, scratch_;
};

}  // namespace virga::clouds
