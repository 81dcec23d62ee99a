#include "gl/clouds/cloud_sources.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "clouds/plan.hpp"
#include "clouds/waves.hpp"
#include "gl/painter.hpp"

namespace virga::gl {
namespace {

using clouds::Picture;

constexpr std::string_view kQuad =
#include "cloud_quad.glsl.text"
    ;
constexpr std::string_view kDialect =
#include "cloud_dialect.glsl.text"
    ;
constexpr std::string_view kGradient =
#include "cloud_gradient.glsl.text"
    ;
constexpr std::string_view kClassic =
#include "cloud_classic.glsl.text"
    ;
constexpr std::string_view kClassicLook =
#include "cloud_classic_look.glsl.text"
    ;
constexpr std::string_view kRays =
#include "cloud_rays.glsl.text"
    ;
constexpr std::string_view kShells =
#include "cloud_shells.glsl.text"
    ;
constexpr std::string_view kScout =
#include "cloud_scout.glsl.text"
    ;
constexpr std::string_view kShading =
#include "cloud_shading.glsl.text"
    ;
constexpr std::string_view kAir =
#include "cloud_air.glsl.text"
    ;
constexpr std::string_view kField =
#include "cloud_field.glsl.text"
    ;
constexpr std::string_view kCirrus =
#include "cloud_cirrus.glsl.text"
    ;
constexpr std::string_view kTraceSky =
#include "cloud_trace_sky.glsl.text"
    ;
constexpr std::string_view kTraceShadows =
#include "cloud_trace_shadows.glsl.text"
    ;
constexpr std::string_view kTraced =
#include "cloud_traced.glsl.text"
    ;
constexpr std::string_view kHeavens =
#include "cloud_heavens.glsl.text"
    ;
constexpr std::string_view kSkyLook =
#include "cloud_sky_look.glsl.text"
    ;
constexpr std::string_view kShadowsLook =
#include "cloud_shadows_look.glsl.text"
    ;

constexpr std::string_view kCover =
    "void main() { gl_Position = vec4(2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 0.0, "
    "1.0); }\n";
constexpr std::string_view kEnds =
    "void begin() {}\nvec4 finish(vec4 color) { return for_target(color); }\n";

/// What is known of a layer before it plays, so that it pays for no more.
std::string constants_of(const looks::Styling& styling) {
  const auto sky = std::ranges::find(styling.settings.slots, "u_sky", &looks::Slot::name);
  std::string text =
      join("const int kSkyColors = ", sky->size / 4, ";\nuniform vec4 u_sky[kSkyColors];\n");
  for (const auto& [constant, setting] :
       {std::pair{"kLoops", "virga_loops"}, {"kOpaque", "virga_opaque"}, {"kNights", "u_night"}}) {
    append(text, "const bool ", constant, styling.has_setting(setting) ? " = true" : " = false",
           ";\n");
  }
  return text;
}

/// Each matrix takes a direction to the change of four phases.
std::string waves_and_field() {
  const std::span<const clouds::Wave> waves = clouds::lit_waves();
  std::string text(kDialect);
  for (std::size_t first = 0; first < waves.size(); first += 4) {
    append(text, "const mat3x4 kWaves", first / 4, " = mat3x4(");
    for (std::size_t i = 0; i < 12; ++i) {
      append(text, waves[first + i % 4].by_place[i / 4], i < 11 ? ", " : ");\n");
    }
  }
  return join(text, kField);
}

}  // namespace

TracerSources TracerSources::of(const looks::Styling& styling) {
  const std::string vertex(kCover), field = waves_and_field();
  if (clouds::picture_of(styling) == Picture::Shadows) {
    return {vertex, {}, join(field, kTraceShadows)};
  }
  const std::string common = join(constants_of(styling), "const int kScoutBlock = ", kScoutBlock,
                                  ";\n", kGradient, kRays, field, kShells);
  return {vertex, join(common, kScout), join(common, kAir, kCirrus, kShading, kTraceSky)};
}

std::array<int, 2> traced_size(const Batch& batch, int width, int height, int largest) {
  // At a `quality` of 1. Shadows are soft, and need fewer.
  const double rays = clouds::picture_of(*batch.styling) == Picture::Sky ? 360'000 : 180'000;
  const double scale =
      std::min(std::sqrt(rays * batch.setting("u_quality")[0] / width / height), 1.0);
  const auto side = [&](int pixels) {
    return std::min(static_cast<int>(std::ceil(pixels * scale)), largest);
  };
  return {side(width), side(height)};
}

Recipe cloud_recipe(const looks::Styling& styling) {
  const std::string quad(kQuad);
  switch (clouds::picture_of(styling)) {
    case Picture::Classic:
      return {quad, join(constants_of(styling), kGradient, kClassic, kEnds), kClassicLook};
    case Picture::Sky:
      return {quad, join(constants_of(styling), kGradient, kRays, kTraced, kHeavens, kEnds),
              kSkyLook};
    default:
      return {quad, join(kTraced, kEnds), kShadowsLook};
  }
}

}  // namespace virga::gl
