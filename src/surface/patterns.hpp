// The images that the styles are painted with.
#pragma once

#include <cstdint>
#include <span>

#include "virga/image.hpp"

namespace virga::surface {

/// It repeats. Red is a net of light, as waves focus it; green and blue are smooth noise; alpha is
/// the distance to the nearest of many small bubbles.
Image ripples();

/// A blurred circle is cut off this many standard deviations beyond its rim.
inline constexpr float kBlurReach = 2.5f;

/// Fills a square of `side` texels with a white disc under a Gaussian blur, out to `kBlurReach`.
void blur_circle(double radius, double blur, int side, std::span<std::uint8_t> texels);

}  // namespace virga::surface
