#include "clouds/viewpoint.hpp"

#include <algorithm>
#include <cmath>

#include "clouds/plan.hpp"

namespace virga::clouds {
namespace {

using Triple = std::array<double, 3>;
using Columns = std::array<Triple, 3>;

/// Half the height of the view at a distance of 1, where the camera has no lens of its own.
constexpr double kSideLens = 0.21, kHorizonLens = 0.4;
/// However far the camera climbs or falls, the viewer stays within this of the ground.
constexpr double kHighestViewer = 0.7;

Triple times(const Columns& m, const Triple& v) {
  Triple product{};
  for (std::size_t i = 0; i < 3; ++i) product[i] = m[0][i] * v[0] + m[1][i] * v[1] + m[2][i] * v[2];
  return product;
}

/// All 0 if there is none.
Columns inverse(const Columns& m) {
  const auto cofactor = [&m](std::size_t column, std::size_t row) {
    const Triple &a = m[(column + 1) % 3], &b = m[(column + 2) % 3];
    return a[(row + 1) % 3] * b[(row + 2) % 3] - a[(row + 2) % 3] * b[(row + 1) % 3];
  };
  const double volume =
      m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
  Columns result{};
  for (std::size_t i = 0; i < 9 && std::isnormal(volume); ++i) {
    result[i / 3][i % 3] = cofactor(i % 3, i / 3) / volume;
  }
  return result;
}

/// Where the instance's three axes and its origin go in the view, as x, y and w.
std::array<Triple, 4> frame_in_view(const Batch& batch, const DrawList& list) {
  const std::span<const float> model = batch.setting("u_model");
  const double size = batch.setting("u_size")[0];
  std::array<Triple, 4> frame{};
  for (std::size_t column = 0; column < 4; ++column) {
    for (std::size_t k = 0; k < 4; ++k) {
      const double x = model[4 * column + k] * (column < 3 ? size : 1);
      frame[column][0] += x * list.to_clip[4 * k] * list.fill_to_clip[0];
      frame[column][1] += x * list.to_clip[4 * k + 1] * list.fill_to_clip[5];
      frame[column][2] += x * list.to_clip[4 * k + 3];
    }
  }
  return frame;
}

}  // namespace

Viewpoint Viewpoint::of(const Batch& batch, const DrawList& list, float aspect) {
  const auto [x, y, z, origin] = frame_in_view(batch, list);
  const Columns to_plane = inverse({x, y, origin}), to_rays = inverse({x, y, z});
  // In the instance's frame: the camera, or else the middle of what it shows.
  Triple at{to_plane[2][0], to_plane[2][1], 0};
  if (list.perspective) at = times(to_rays, {-origin[0], -origin[1], -origin[2]});

  Viewpoint view;
  const bool recedes = !batch.setting("virga_recedes").empty();
  view.follows = recedes && list.perspective;
  Columns rays{};
  double ahead = view.follows ? -at[2] : 0;
  if (picture_of(*batch.styling) == Picture::Shadows) {
    ahead = at[1];
    for (std::size_t i = 0; i < 3; ++i) {
      const auto [right, up, w] = to_plane[i];
      rays[i] = {right - at[0] * w, up - at[1] * w, w};
    }
  } else {
    view.height = static_cast<float>(at[1] / std::hypot(1, at[1] / kHighestViewer));
    const double lens = recedes ? kHorizonLens : kSideLens;
    const double middle = 1 - 2 * batch.setting("u_horizon")[0];
    rays = {{{lens * aspect, 0, 0}, {0, lens, 0}, {0, lens * middle, 1}}};
    for (std::size_t i = 0; i < 3 && view.follows; ++i) {
      rays[i] = {to_rays[i][0], to_rays[i][1], -to_rays[i][2]};
    }
  }
  for (std::size_t i = 0; i < 9; ++i) view.rays[i] = static_cast<float>(rays[i / 3][i % 3]);

  const std::span<const float> phases = batch.setting("u_phases");
  for (std::size_t i = 0; i < kLitWaves; ++i) {
    const Triple& by_place = lit_waves()[i].by_place;
    const double phase = phases[i] + by_place[0] * at[0] + by_place[2] * ahead;
    view.phases[i] = static_cast<float>(phase - std::floor(phase));
  }
  return view;
}

}  // namespace virga::clouds
