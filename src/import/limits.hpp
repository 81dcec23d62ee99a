// The limits of the importers. docs/import.md states each of them.
#pragma once

#include <cstddef>
#include <string>

namespace virga::importer {

inline constexpr std::size_t kFileBytes = std::size_t{32} << 20;
/// An embedded image once inflated, or a binary property list once its shared parts are copied.
inline constexpr std::size_t kUnpackedBytes = std::size_t{64} << 20;
/// Any number. Far enough below the effect format's limit for products of two to fit.
inline constexpr double kLargestNumber = 1e12;

/// "the limit of 64 MiB".
inline std::string limit_text(std::size_t bytes) {
  return "the limit of " + std::to_string(bytes >> 20) + " MiB";
}

}  // namespace virga::importer
