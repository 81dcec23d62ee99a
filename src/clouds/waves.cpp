#include "clouds/waves.hpp"

#include "base/vectors.hpp"

namespace virga::clouds {
namespace {

/// No two are in a simple ratio, so their sum never repeats.
constexpr double kCoverLengths[] = {13.7, 9.1,  7.3,  5.3,  3.67, 3.11,
                                    2.63, 2.27, 1.69, 1.43, 1.19, 0.97};
constexpr double kCoverHeadings[] = {20, 112, 68, 151, 83, 171, 37, 128, 8, 102, 56, 143};
constexpr double kBillowSizes[] = {0.71, 0.37, 0.19, 0.097, 0.051, 0.026};
/// Cirrus is a noise that repeats after this many sizes.
constexpr double kCirrusPeriod = 1024;

Wave blown(double x, double y, double z, double change, double wind = 1) {
  return {{x, y, z}, {-wind * x, -wind * z, change}};
}

std::array<Wave, kLitWaves> make_lit_waves() {
  std::array<Wave, kLitWaves> waves{};
  Wave* next = waves.data();
  for (std::size_t i = 0; i < std::size(kCoverLengths); ++i) {
    const double turns = 1 / kCoverLengths[i], heading = kCoverHeadings[i];
    const double change = (i % 3 == 1 ? -0.3 : 0.25) * (i % 2 == 0 ? turns : -turns);
    *next++ = blown(turns * sine(heading + 90), 0, turns * sine(heading), change);
  }
  float turn = 0;
  for (const double size : kBillowSizes) {
    // Each lattice lies askew to the others. Billows rise, the small ones more slowly.
    turn += 1;
    const Mat4 axes =
        matrix_of({.rotation = Quat::about({turn - 3.3f, 2, 4.4f - 1.7f * turn}, 37 * turn + 11)});
    const double rise = 0.75 - 0.07 * turn;
    for (std::size_t i = 0; i < 12; i += 4) {
      *next++ =
          blown(axes[i] / size, axes[i + 1] / size, axes[i + 2] / size, -rise * axes[i + 1] / size);
    }
    ++next;
  }
  *next++ = blown(1 / kCirrusPeriod, 0, 0, 0, 1.6);
  *next++ = blown(0, 0, 1 / kCirrusPeriod, 0, 1.6);
  *next++ = blown(0.043, 0, 0.031, 0.05, 1.6);
  *next++ = blown(-0.037, 0, 0.059, -0.04, 1.6);
  return waves;
}

}  // namespace

std::span<const Wave> lit_waves() {
  static const std::array kWaves = make_lit_waves();
  return kWaves;
}

std::span<const Wave> classic_waves() {
  static constexpr Wave kWaves[] = {{{}, {0.1}}, {{}, {0}},    {{}, {0.2}},
                                    {{}, {0.2}}, {{}, {0.05}}, {{}, {0.05}}};
  return kWaves;
}

}  // namespace virga::clouds
