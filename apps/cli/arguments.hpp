// The command line.
#pragma once

#include <functional>

#include "virga/result.hpp"

namespace virga::cli {

/// A command with its arguments, ready to run.
using Command = std::function<Status()>;

/// An error is bad usage. For `--help` and `--version`, the command prints them.
Result<Command> parse_arguments(int argc, const char* const* argv);

}  // namespace virga::cli
