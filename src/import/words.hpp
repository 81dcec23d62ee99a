// The words of a foreign file.
#pragma once

#include <string>
#include <string_view>

#include "virga/result.hpp"

namespace virga::importer {

/// A user's text for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

std::string lower_case(std::string_view text);

/// An error's message follows the name of the key: "must be a finite number ...".
Result<double> parse_number(std::string_view text);

}  // namespace virga::importer
