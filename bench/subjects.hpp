// The gallery's effects, set up for timing.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/stage.hpp"
#include "fountain.hpp"
#include "must.hpp"

namespace virga::bench {

/// The names of the effects in effects/, sorted.
std::vector<std::string> gallery();

std::string gallery_path(const std::string& name);

/// effects/fountain.toml, played until about `particles` are alive.
apps::Stage warm_fountain(std::size_t particles, Kind kind = Kind::Smooth);

}  // namespace virga::bench
