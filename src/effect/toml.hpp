// Single values to and from TOML. Whole files go through `parse_effect` and `write_effect`.
#pragma once

#include <string>
#include <string_view>

#include "virga/effect.hpp"

namespace virga::effect {

/// Parses what stands to the right of an equals sign.
Result<Value> parse_value(std::string_view toml);

/// A value on one line.
std::string write_value(const Value& value);

}  // namespace virga::effect
