// The gallery's effects, set up for timing. A failure throws: no number is better than a wrong one.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common/stage.hpp"
#include "virga/result.hpp"

namespace virga::bench {

inline void must(const Status& status) {
  if (!status) throw std::runtime_error(status.error().text());
}

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().text());
  return *std::move(result);
}

/// The names of the effects in effects/, sorted.
std::vector<std::string> gallery();

std::string gallery_path(const std::string& name);

/// effects/fountain.toml, played until about `particles` are alive.
apps::Stage warm_fountain(std::size_t particles);

}  // namespace virga::bench
