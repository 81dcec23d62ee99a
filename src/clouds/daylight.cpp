#include "clouds/daylight.hpp"

#include <algorithm>
#include <cmath>

namespace virga::clouds {
namespace {

using expr::Expr;
using expr::Vec;

/// Here the moon takes the place of the sun, and neither gives any light.
constexpr double kHandover = -7;

struct Hour {
  double elevation;
  std::array<double, 3> direct, ambient, glow;
};

constexpr Hour kHours[] = {
    {-16, {0.04, 0.056, 0.095}, {0.007, 0.013, 0.032}, {0.2, 0.27, 0.4}},
    {kHandover, {0, 0, 0}, {0.035, 0.04, 0.09}, {0, 0, 0}},
    {-3, {0.55, 0.1, 0.06}, {0.09, 0.085, 0.17}, {0.85, 0.3, 0.14}},
    {1, {1.15, 0.3, 0.09}, {0.13, 0.135, 0.25}, {1, 0.55, 0.18}},
    {6, {1.2, 0.54, 0.2}, {0.18, 0.22, 0.37}, {1, 0.72, 0.34}},
    {14, {1.1, 0.84, 0.56}, {0.32, 0.44, 0.66}, {0.9, 0.82, 0.62}},
    {28, {1, 0.97, 0.9}, {0.44, 0.62, 0.9}, {0.75, 0.75, 0.7}},
};

Vec blend(const Vec& from, const Vec& to, Expr part) {
  return each(expr::mix, from, to, Vec(part));
}

/// By its roots, so that light fades evenly to the eye.
Vec of_hours(Expr elevation, std::array<double, 3> Hour::*column) {
  const auto at = [column](const Hour& hour) {
    const auto [r, g, b] = hour.*column;
    return Vec{std::sqrt(r), std::sqrt(g), std::sqrt(b)};
  };
  Vec value = at(kHours[0]);
  for (std::size_t i = 1; i < std::size(kHours); ++i) {
    const double from = kHours[i - 1].elevation, to = kHours[i].elevation;
    value = blend(value, at(kHours[i]), saturate((elevation - from) / (to - from)));
  }
  return value * value;
}

Vec color_at(const Gradient& colors, std::size_t stop, std::size_t spans) {
  const std::size_t place = stop * (colors.size() - 1), above = place / spans;
  if (place % spans == 0) return colors[above];
  return blend(colors[above], colors[above + 1],
               static_cast<double>(place % spans) / static_cast<double>(spans));
}

}  // namespace

Daylight daylight_at(Expr elevation, Expr azimuth) {
  const Expr up = select(elevation < kHandover, -elevation, elevation) / 360;
  const Expr round = fract(azimuth / 360);
  return {{sin_turns(round) * cos_turns(up), sin_turns(up), cos_turns(round) * cos_turns(up)},
          of_hours(elevation, &Hour::direct),
          of_hours(elevation, &Hour::ambient),
          of_hours(elevation, &Hour::glow),
          smoothstep(-kHandover, 14, -elevation)};
}

Gradient sky_at(Expr elevation, const Gradient& day, const Gradient& sunset,
                const Gradient& night) {
  const Expr by_day = smoothstep(0, 18, elevation), by_night = smoothstep(-1, 12, -elevation);
  if (by_day.value() == 1) return day;
  // Every stop of the day's is kept, and there are enough for the others.
  const std::size_t own = std::max<std::size_t>(day.size() - 1, 1);
  const std::size_t spans =
      (std::max({sunset.size(), night.size(), own + 1}) + own - 2) / own * own;
  Gradient sky;
  for (std::size_t i = 0; i <= spans; ++i) {
    const Vec low = blend(color_at(sunset, i, spans), color_at(night, i, spans), by_night);
    sky.push_back(blend(low, color_at(day, i, spans), by_day));
    // What shows through by day does so at every hour.
    sky.back()[3] = min(sky.back()[3], color_at(day, i, spans)[3]);
  }
  return sky;
}

}  // namespace virga::clouds
