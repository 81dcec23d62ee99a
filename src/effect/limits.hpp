// The limits of the effect format. docs/limits.md states each of them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace virga::limits {

inline constexpr std::size_t kFileBytes = std::size_t{1} << 20;
inline constexpr int kNesting = 32;
inline constexpr std::size_t kListItems = 256;  ///< Layers, affectors, bursts, stops, params, vars.
inline constexpr std::size_t kNameBytes = 255;
inline constexpr std::size_t kMeshBytes = std::size_t{16} << 20;
inline constexpr std::uint32_t kCount = 1 << 24;  ///< Particles of one layer of one instance.
inline constexpr double kLife = 3600;             ///< Seconds.
inline constexpr double kSchedule = 1e6;          ///< Seconds: starts, stops, periods, durations.
inline constexpr double kRepeatsInALife = 65536;
/// Steps times particles that a stepped layer replays, where it starts full.
inline constexpr double kReplay = 0x1p32;
inline constexpr std::size_t kSolidPieces = 1024;  ///< Shapes and edges that one layer meets.
inline constexpr double kMaskPixels = 1 << 26;
inline constexpr std::size_t kSamplers = 8;           ///< Of one material.
inline constexpr std::size_t kUniformNumbers = 1024;  ///< Of one uniform.
inline constexpr double kMagnitude = 1e30;            ///< Any number.

// Of one effect with the files that it plays, which a few lines can multiply.

inline constexpr std::size_t kReadBytes = std::size_t{512} << 20;

struct Total {
  std::size_t index;
  double most;
  const char* what;
};

inline constexpr Total kText{0, 8 << 20, "8 MiB of effect files and shaders"};
inline constexpr Total kExpressions{1, 2 << 20, "2 MiB of expressions, with vars written out"};
inline constexpr Total kBrackets{2, 1 << 16, "65536 calls and brackets, with vars written out"};
inline constexpr Total kOperations{3, 1 << 20, "1048576 operations"};
inline constexpr Total kPixels{4, 1 << 28, "268435456 pixels"};
inline constexpr Total kTriangles{5, 1 << 22, "4194304 triangles"};
inline constexpr std::size_t kTotals = 6;

}  // namespace virga::limits
