// What every command starts with: an effect file, opened with the common options.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/stage.hpp"
#include "virga/effect.hpp"
#include "virga/gl.hpp"
#include "virga/import.hpp"
#include "virga/result.hpp"

namespace virga::cli {

struct Options {
  struct Setting {
    std::string param, value;
  };

  std::vector<Setting> settings;
  std::optional<std::int64_t> seed;
  gl::Backend backend = gl::Backend::Auto;
  int threads = 1;
  OpenDef open;
};

struct Input {
  Effect effect;  ///< With the options' params and seed written into it.
  apps::Stage stage;
};

/// Reads or imports a file, prints its warnings, and starts it playing.
Result<Input> open_input(const std::string& file, const Options& options);

/// Prints to standard error, as compilers do: "file:line: label: message".
void report(const Error& error, const char* label = "error");

}  // namespace virga::cli
