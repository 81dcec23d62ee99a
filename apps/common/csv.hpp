// Particles as comma-separated values.
#pragma once

#include <string>
#include <string_view>

#include "common/bodies.hpp"
#include "virga/world.hpp"

namespace virga::apps {

inline constexpr std::string_view kCsvHeader =
    "time,layer,id,x,y,z,vx,vy,vz,age,width,height,rotation,r,g,b,a\n";

/// One line. Each number is the shortest that reads back as the same value.
std::string csv_row(double time, std::string_view layer, const Particle& particle);
/// A body has its name for a layer, and no id or age.
std::string csv_row(double time, const ShownBody& body);

}  // namespace virga::apps
