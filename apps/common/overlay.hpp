// Paints solids over a picture.
#pragma once

#include <span>

#include "common/outlines.hpp"
#include "virga/camera.hpp"
#include "virga/image.hpp"

namespace virga::apps {

/// Each is filled with its colour, and gets a smooth, darker edge. They lie in the plane z = 0.
void paint_solids(std::span<const Outline> solids, const Camera& camera, Image& picture);

}  // namespace virga::apps
