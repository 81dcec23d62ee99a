// The editor as a whole.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "virga/gl.hpp"
#include "virga/import.hpp"

namespace virga::editor {

struct Launch {
  std::string file{};  ///< Empty: the gallery.
  OpenDef open{};
  std::vector<std::string> settings{};  ///< NAME=VALUE, for the params' sliders.
  std::optional<std::int64_t> seed{};
  gl::Backend backend = gl::Backend::Auto;
  int threads = 1;
  std::optional<double> time{};  ///< Opens paused at this moment.
  int width = 1360, height = 820;
  std::optional<float> scale{};
};

/// Returns when the window is closed.
Status run(const Launch& launch);

}  // namespace virga::editor
