#include "gl/clouds/cloud_sources.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "clouds/plan.hpp"
#include "gl/painter.hpp"

namespace virga::gl {
namespace {

using clouds::Picture;

constexpr std::string_view kQuad =
#include "cloud_quad.glsl.text"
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

constexpr std::string_view kCover = R"(out vec2 virga_corner;
void main() {
  virga_corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
  gl_Position = vec4(virga_corner, 0.0, 1.0);
}
)";

constexpr std::string_view kEnds =
    "void begin() {}\nvec4 finish(vec4 color) { return for_target(color); }\n";

std::string gradient_of(const looks::Styling& styling) {
  const auto sky = std::ranges::find(styling.settings.slots, "u_sky", &looks::Slot::name);
  return join("const int kSkyColors = ", sky->size / 4, ";\n", kGradient);
}

}  // namespace

std::array<std::string, 2> cloud_tracer(const looks::Styling& styling) {
  return {std::string(kCover), clouds::picture_of(styling) == Picture::Shadows
                                   ? join(kField, kTraceShadows)
                                   : join(kField, gradient_of(styling), kAir, kCirrus, kTraceSky)};
}

Recipe cloud_recipe(const looks::Styling& styling) {
  const std::string quad(kQuad);
  switch (clouds::picture_of(styling)) {
    case Picture::Classic: {
      const std::string_view loops = styling.has_setting("virga_loops") ? "true" : "false";
      return {quad,
              join("const bool kLoops = ", loops, ";\n", gradient_of(styling), kClassic, kEnds),
              kClassicLook};
    }
    case Picture::Sky:
      return {
          quad,
          join(kTraced, "uniform float u_amount;\n", gradient_of(styling), kAir, kHeavens, kEnds),
          kSkyLook};
    default:
      return {quad, join(kTraced, kEnds), kShadowsLook};
  }
}

}  // namespace virga::gl
