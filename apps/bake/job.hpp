// What follows from a job alone.
#pragma once

#include <string>

#include "bake/bake.hpp"

namespace virga::bake {

/// In lower case, with its dot.
std::string extension_of(const std::string& path);

/// The file beside a sheet's atlas.
std::string json_path(const std::string& atlas);

/// The whole number of frames that is spread over a lap.
int count_loop_frames(double length, double fps);

/// How many of the times `from`, `from` + 1 / `fps`, ... are before `to`.
Result<int> count_frames(double from, double to, double fps);

}  // namespace virga::bake
