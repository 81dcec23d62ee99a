// The envelope of a snapshot: a signature and a version before its contents, and a checksum after.
#pragma once

#include <cstdint>
#include <string_view>

namespace virga::liquid {

inline constexpr std::string_view kSnapshotSignature = "VirgaLiq";
inline constexpr std::uint32_t kSnapshotVersion = 1;

/// Guards against accidents, not against forgery.
std::uint64_t checksum(std::string_view bytes);

}  // namespace virga::liquid
