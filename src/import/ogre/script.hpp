// The syntax that Ogre's particle and material scripts share: lines of words, and blocks of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "virga/result.hpp"

namespace virga::importer::ogre {

struct Place {
  std::string_view file;
  int line = 0;

  [[nodiscard]] Error error(std::string message) const {
    return {std::move(message), std::string(file), line};
  }
};

/// One line, or a block with its header.
struct Node {
  std::string keyword;
  std::vector<std::string> values{};
  Place place{};
  bool is_block = false, is_abstract = false;
  std::vector<std::string> parents{};
  std::vector<Node> children{};

  /// The values, with a space between them.
  [[nodiscard]] std::string name() const;
  /// Its blocks with this keyword.
  [[nodiscard]] std::vector<const Node*> blocks(std::string_view kind) const;
};

/// A script as a block that has no header. Its places refer to `path`, which must outlive it.
Result<Node> parse_script(std::string_view bytes, std::string_view path);

}  // namespace virga::importer::ogre
