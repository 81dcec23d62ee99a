// Reads the top dictionary of an Apple property list, XML or binary, or the like of it in a `.pex`.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "virga/result.hpp"

namespace virga::importer {

struct Property {
  /// As written, without the space around it. A flag is "true" or "false", data is base64, and
  /// what holds other values is its tag, such as "<dict>".
  std::string text;
  int line = 0;         ///< 0 in a binary file.
  std::string label{};  ///< What messages call it, if not by its key.
};

using PropertyList = std::map<std::string, Property, std::less<>>;

/// Of two entries with one key, the later counts. An error has a line, but no file.
Result<PropertyList> read_property_list(std::string_view bytes);

/// Reads a `.pex` under the keys that a property list would have, in lower case: `<gravity x="1"/>`
/// gives "gravityx", and `<speed value="1"/>` gives "speed".
Result<PropertyList> read_emitter_config(std::string_view bytes);

}  // namespace virga::importer
