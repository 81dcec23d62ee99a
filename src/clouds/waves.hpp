// Clouds of either style are a function of a few phases, each of which repeats every turn and is
// linear in place and in travel. So the host can wrap each on its own, and no shader sees a large
// number.
#pragma once

#include <array>
#include <span>

namespace virga::clouds {

/// How far the wind has blown, to the right and ahead, and how much shapes have changed. Places are
/// in cloud sizes: right, up and ahead.
using Travel = std::array<double, 3>;

struct Wave {
  std::array<double, 3> by_place{};  ///< Turns, as are these.
  Travel by_travel{};
};

/// In fours: three for the cover, six for ever smaller billows, and one for the cirrus.
inline constexpr std::size_t kLitWaves = 40, kCoverWaves = 12;
std::span<const Wave> lit_waves();

/// The two coordinates of each of the three textures.
std::span<const Wave> classic_waves();

}  // namespace virga::clouds
