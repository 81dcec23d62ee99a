// The light and the sky for any height of the sun, which is in degrees.
#pragma once

#include <vector>

#include "expr/math.hpp"

namespace virga::clouds {

/// Evenly spaced colours, from the top.
using Gradient = std::vector<expr::Vec>;

struct Daylight {
  expr::Vec direction;        ///< To the sun or the moon: right, up and ahead.
  expr::Vec direct, ambient;  ///< What falls on a cloud, as linear light.
  expr::Vec glow;             ///< The colour of the air round the sun or the moon.
  expr::Expr night;           ///< From 0 until dusk, to 1.
};

Daylight daylight_at(expr::Expr elevation, expr::Expr azimuth);

/// With the sun high, this is exactly `day`.
Gradient sky_at(expr::Expr elevation, const Gradient& day, const Gradient& sunset,
                const Gradient& night);

}  // namespace virga::clouds
