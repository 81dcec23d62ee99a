#include "gl/passes/liquid_recipes.hpp"

#include "base/text.hpp"
#include "gl/liquid/discs.hpp"

namespace virga::gl {
namespace {

constexpr std::string_view kSheetCorners =
#include "sheet_vertex.glsl.text"
    ;
constexpr std::string_view kSheetInputs =
#include "sheet.glsl.text"
    ;
constexpr std::string_view kLitLook =
#include "lit.glsl.text"
    ;
constexpr std::string_view kCircleLook =
#include "circle.glsl.text"
    ;

}  // namespace

Recipe sheet_recipe(const SheetVariant& variant) {
  return {std::string(kSheetCorners),
          join("const int kFirstLook = ", static_cast<int>(variant.first),
               ", kLastLook = ", static_cast<int>(variant.last),
               ";\nconst bool kPlain = ", variant.plain ? "true" : "false", ";\n", kSheetInputs),
          kLitLook};
}

// The buffer holds numbers, not light, whatever the target does.
Recipe circles_recipe() {
  return Discs::recipe(
      "uniform sampler2D u_circle;\n"
      "vec4 finish(vec4 color) {\n"
      "  return vec4(color.rgb, 1.0) * clamp(color.a * virga_faint, 0.0, 1.0);\n}\n",
      kCircleLook);
}

}  // namespace virga::gl
