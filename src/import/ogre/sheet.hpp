// A system's texture, laid out so that a `flipbook` plays it as Ogre does.
#pragma once

#include <optional>

#include "import/ogre/material.hpp"
#include "import/ogre/resources.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

struct Sheet {
  std::optional<Image> image{};  ///< Absent if it cannot be had.
  int columns = 1, rows = 1;
  std::optional<Value> flipbook{};
};

/// `unit` has at least one frame.
Sheet sheet_of(const System& system, const TextureUnit& unit, const Resources& resources,
               Report& report);

}  // namespace virga::importer::ogre
