// Reads the top dictionary of an Apple property list, XML or binary.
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
  int line = 0;  ///< 0 in a binary file.
};

using PropertyList = std::map<std::string, Property, std::less<>>;

/// Of two entries with one key, the later counts. An error has a line, but no file.
Result<PropertyList> read_property_list(std::string_view bytes);

}  // namespace virga::importer
