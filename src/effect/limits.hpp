// The limits of the effect format. The manual states each of them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace virga::limits {

inline constexpr std::size_t kFileBytes = std::size_t{1} << 20;
inline constexpr int kNesting = 32;
inline constexpr std::size_t kListItems = 256;  ///< Layers, affectors, bursts, stops, params, vars.
inline constexpr std::size_t kExpressionBytes = std::size_t{4} << 20;  ///< With vars written out.
inline constexpr std::uint32_t kCount = 1 << 24;  ///< Particles of one layer of one instance.
inline constexpr double kLife = 3600;             ///< Seconds.
inline constexpr double kSchedule = 1e6;          ///< Seconds: starts, stops, periods, durations.
inline constexpr double kRepeatsInALife = 65536;
inline constexpr std::size_t kSolidPieces = 1024;  ///< Shapes and edges that one layer meets.
inline constexpr double kMaskPixels = 1 << 26;
inline constexpr std::size_t kSamplers = 8;           ///< Of one material.
inline constexpr std::size_t kUniformNumbers = 1024;  ///< Of one uniform.
inline constexpr double kMagnitude = 1e30;            ///< Any number.

}  // namespace virga::limits
