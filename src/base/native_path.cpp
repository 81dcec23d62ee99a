#include "base/native_path.hpp"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

namespace virga {

Result<std::filesystem::path> native_path(const std::string& path) {
#ifdef _WIN32
  std::wstring wide(path.size() + 1, L'\0');
  if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path.c_str(), -1, wide.data(),
                          static_cast<int>(wide.size())) == 0) {
    return Error{"the path is not in UTF-8", path};
  }
  return std::filesystem::path(wide.c_str());
#else
  return std::filesystem::path(path);
#endif
}

std::string utf8_path(const std::filesystem::path& path) {
#ifdef _WIN32
  const std::wstring wide = path.generic_wstring();
  std::string text(3 * wide.size() + 1, '\0');
  WideCharToMultiByte(CP_UTF8, 0, wide.c_str(), -1, text.data(), static_cast<int>(text.size()),
                      nullptr, nullptr);
  return text.substr(0, text.find('\0'));
#else
  return path.native();
#endif
}

}  // namespace virga
