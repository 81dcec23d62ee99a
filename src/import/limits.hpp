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

/// An Ogre script: its size, its lines with words on them, how deep its blocks, parents and
/// variables go, the blocks in one block, and the memory of a system or material once it is written
/// out.
inline constexpr std::size_t kScriptBytes = std::size_t{4} << 20;
inline constexpr std::size_t kScriptLines = 250'000;
inline constexpr std::size_t kScriptNesting = 32;
inline constexpr std::size_t kBlocksInABlock = 250;
inline constexpr std::size_t kExpandedBytes = std::size_t{64} << 20;
/// In one tree of resources.
inline constexpr std::size_t kResourceFiles = 1'000'000;
inline constexpr std::size_t kWarnings = 100;

/// "the limit of 64 MiB".
inline std::string limit_text(std::size_t bytes) {
  return "the limit of " + std::to_string(bytes >> 20) + " MiB";
}

}  // namespace virga::importer
