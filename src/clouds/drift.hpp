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
  void take(std::span<const double> inputs);
  Travel pace_at(particles::Ticks time);
  Travel travel(particles::Ticks from, particles::Ticks to);
  /// Within one lap.
  void move(particles::Ticks from, particles::Ticks to);

  const Plan* plan_ = nullptr;
  particles::Ticks now_ = 0;
  std::array<double, kLitWaves> phases_{};  ///< From 0 to 1.
  Travel lap_{};                            ///< Of a whole loop, with the params in force.
  Travel behind_{};                         ///< What `lap_` was as this lap began.
  std::vector<double> inputs_, scratch_;
};

}  // namespace virga::clouds
