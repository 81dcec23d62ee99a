#include "liquid/particles/clock.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace virga::liquid {
namespace {

/// A moment this close to a tick's end, in ticks, is that end. It takes up the rounding of sums.
constexpr double kSlack = 1e-6;

/// The whole number that `ratio` is but for the rounding of `seconds` to a float, or else `ratio`.
double whole_if_rounded(double ratio, double seconds) {
  const double whole = std::round(ratio);
  const bool close = std::abs(ratio - whole) <= whole * std::numeric_limits<float>::epsilon();
  return close && static_cast<float>(seconds) == seconds ? whole : ratio;
}

}  // namespace

double meant(double seconds) {
  if (!(seconds > 1e-5 && seconds < 1)) return seconds;
  const double rate = whole_if_rounded(1 / seconds, seconds);
  return rate == 1 / seconds ? seconds : 1 / rate;
}

std::uint64_t Clock::advance(double seconds, double tick) {
  const double ticks = whole_if_rounded(meant(seconds) / meant(tick), seconds);
  const double due = std::max(0.0, std::ceil(ticks - lead - kSlack));
  lead += due - ticks;
  fraction = lead < kSlack ? 1 : static_cast<float>(1 - lead);
  return static_cast<std::uint64_t>(due);
}

}  // namespace virga::liquid
