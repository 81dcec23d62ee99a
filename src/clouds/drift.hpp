// How far one instance's clouds have moved.
#pragma once

#include "clouds/plan.hpp"
#include "looks/batch_values.hpp"

namespace virga::clouds {

/// `inputs` are those of formulas; their time is to be ignored.
class Drift {
 public:
  /// As if it had played until `now` with these params. `plan` must outlive its use.
  void restart(const Plan& /*plan*/, std::span<const double> /*inputs*/, particles::Ticks /*now*/) {
  }
  void advance(std::span<const double> /*inputs*/, particles::Ticks /*now*/) {}
  /// Adds to the layer's settings.
  void write(const looks::Moment& /*moment*/, looks::UniformList& /*settings*/) const {}
};

}  // namespace virga::clouds
