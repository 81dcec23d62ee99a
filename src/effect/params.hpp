// The values that a host sets for each instance.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "effect/section.hpp"
#include "expr/op.hpp"

namespace virga::effect {

struct Param {
  std::string name;
  std::vector<double> value;  ///< The default: one to four numbers.
  expr::Interval range;
  std::size_t slot = 0;  ///< Where its numbers start, with all params laid end to end.
  bool color = false;
};

std::vector<Param> read_params(const Section& effect, Problems& problems);

/// An unknown name is an error that suggests a known one.
Result<const Param*> find_param(std::span<const Param> params, std::string_view name);

}  // namespace virga::effect
