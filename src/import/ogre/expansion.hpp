// Writes out what a block inherits from its parents, and its variables.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "import/ogre/script.hpp"

namespace virga::importer::ogre {

/// Returns the top-level block of a name, other than `except`, or null.
using FindParent = std::function<const Node*(const std::string& name, const Node* except)>;

/// `scripts` hold the global variables; those of later ones win.
Result<Node> expanded(const Node& block, std::span<const Node* const> scripts,
                      const FindParent& find_parent);

}  // namespace virga::importer::ogre
