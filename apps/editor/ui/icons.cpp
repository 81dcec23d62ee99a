#include "editor/ui/icons.hpp"

#include <charconv>
#include <cstring>
#include <numbers>
#include <vector>

#include "editor/model/tree.hpp"
#include "editor/ui/theme.hpp"

namespace virga::editor {

void draw_icon(Icon icon, ImVec2 center, ImU32 color, float points) {
  constexpr float kRadians = std::numbers::pi_v<float> / 180;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float unit = px(points) / 16;
  const char* const end = icon + std::strlen(icon);
  std::vector<float> n;
  while (icon != end) {
    const char figure = *icon++;
    for (n.clear(); icon != end && *icon < 'A';) {
      icon = std::from_chars(icon, end, n.emplace_back()).ptr;
      if (*icon == ' ') ++icon;
    }
    const auto point = [&](std::size_t i) {
      return ImVec2(center.x + (n[i] - 8) * unit, center.y + (n[i + 1] - 8) * unit);
    };
    if (figure == 'A') {
      list.PathArcTo(point(0), n[2] * unit, n[3] * kRadians, n[4] * kRadians, 14);
    } else if (figure == 'O' || figure == 'D') {
      list.PathArcTo(point(0), n[2] * unit, 0, 342 * kRadians, 19);
    } else {
      for (std::size_t i = 0; i < n.size(); i += 2) list.PathLineTo(point(i));
    }
    if (figure == 'F' || figure == 'D') {
      list.PathFillConvex(color);
    } else {
      list.PathStroke(color, figure == 'P' || figure == 'O' ? ImDrawFlags_Closed : 0, 1.35f * unit);
    }
  }
}

Icon icon_for(std::string_view list, std::string_view type) {
  if (list == "collider") return icon::kWall;
  if (list == "body") return icon::kCrate;
  if (same_letters(type, "particles")) return icon::kSparks;
  if (same_letters(type, "liquid")) return icon::kDrop;
  if (same_letters(type, "clouds")) return icon::kCloud;
  return same_letters(type, "sprite") ? icon::kSprite : icon::kStack;
}

}  // namespace virga::editor
