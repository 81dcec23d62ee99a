// Binary property lists, which Xcode makes of XML ones as it builds an app.
#pragma once

#include <string>
#include <string_view>

#include "virga/result.hpp"

namespace virga::importer {

inline bool is_binary_plist(std::string_view bytes) { return bytes.starts_with("bplist"); }

/// The same property list as XML.
Result<std::string> binary_plist_to_xml(std::string_view bytes);

}  // namespace virga::importer
