// The parts of a path. Texture names come from every system, so both slashes divide folders.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace virga {

/// Up to and with the last slash; empty if there is none.
inline std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.find_last_of("/\\") + 1));
}

/// The file that `name` stands for, where the file `referrer` gives it.
inline std::string path_from(std::string_view referrer, std::string_view name) {
  std::string path(name);
  std::ranges::replace(path, '\\', '/');
  const bool absolute = path.starts_with('/') || path.find(":/") == 1;
  return absolute ? path : folder_of(referrer) + path;
}

inline std::string name_of(std::string_view path) {
  return std::string(path.substr(folder_of(path).size()));
}

inline std::string stem_of(std::string_view path) {
  const std::string name = name_of(path);
  return name.substr(0, name.rfind('.'));
}

/// With its dot, in lower case.
inline std::string extension_of(std::string_view path) {
  std::string extension = name_of(path).substr(stem_of(path).size());
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return extension;
}

}  // namespace virga
