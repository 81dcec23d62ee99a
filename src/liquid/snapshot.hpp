// The envelope of a snapshot: a signature and a version before its contents, and a checksum after.
#pragma once

#include <cstdint>
#include <string_view>

namespace virga::liquid {

inline constexpr std::string_view kSnapshotSignature = "VirgaLiq";
/// Version 2 begins with the origin. A liquid whose origin has not been shifted is saved as 1.
inline constexpr std::uint32_t kSnapshotVersion = 2;

/// Guards against accidents, not against forgery.
std::uint64_t checksum(std::string_view bytes);

}  // namespace virga::liquid
