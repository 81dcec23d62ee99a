// The functions that an expression can call.
#pragma once

#include <span>
#include <string_view>

#include "expr/math.hpp"
#include "virga/result.hpp"

namespace virga::expr {

/// Calls a function by name, after checking the number and sizes of its arguments.
Result<Vec> call(std::string_view name, std::span<const Vec> args);

/// Fails unless the vectors among `args` are of one size.
Status check_sizes(std::span<const Vec> args);

}  // namespace virga::expr
