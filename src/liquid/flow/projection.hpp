// The pressure: what keeps the liquid's volume.
#pragma once

#include <cstdint>
#include "base/memory.hpp"

#include "liquid/flow/coupling.hpp"
#include "liquid/flow/multigrid.hpp"
#include "liquid/flow/pools.hpp"
#include "liquid/flow/step.hpp"

namespace virga::liquid {

class Projection {
 public:
  /// Leaves the grid's flow and change, and pushes the bodies. Returns the solver's iterations.
  int run(const Step& step, Coupling& coupling);
  [[nodiscard]] std::size_t bytes() const {
    return multigrid_.bytes() + pools_.bytes() + bytes_of(summaries_, loose_);
  }

 private:
  Multigrid multigrid_;
  Pools pools_;
  Array<LineSummary> summaries_;
  Array<std::uint16_t> loose_;
};

}  // namespace virga::liquid
