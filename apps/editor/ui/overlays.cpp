// What is drawn over the picture in the world's coordinates: solids, and the grid.
#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/ui/editor.hpp"

namespace virga::editor {
namespace {

using Edge = std::pair<ImVec2, ImVec2>;

/// By rows of pixels, between odd and even crossings: the edges come in no order, and have holes.
void fill_between(const std::vector<Edge>& edges, const ImRect& clip, ImU32 color) {
  std::vector<std::pair<int, float>> crossings;
  for (const auto& [a, b] : edges) {
    const auto row_at = [&](float y) {
      return static_cast<int>(std::ceil(std::clamp(y, clip.Min.y, clip.Max.y) - 0.5f));
    };
    for (int row = row_at(std::min(a.y, b.y)); row < row_at(std::max(a.y, b.y)); ++row) {
      const float x = ImLerp(a.x, b.x, (static_cast<float>(row) + 0.5f - a.y) / (b.y - a.y));
      crossings.emplace_back(row, std::clamp(x, clip.Min.x, clip.Max.x));
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
    const auto [row, left] = crossings[i];
    if (crossings[i + 1].first != row) continue;
    const auto top = static_cast<float>(row);
    ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {crossings[++i].second, top + 1}, color);
  }
}

}  // namespace

void draw_solids(Editor& editor, ImVec2 origin) {
  apps::Stage* stage = editor.session.stage();
  if (stage == nullptr) return;
  const bool filled = stage->info().preview.outlines;
  const ImRect clip(origin, origin + ImVec2(editor.view.size.x, editor.view.size.y));
  std::vector<Edge> edges;
  for (std::size_t i = 0; i < editor.solids.size(); ++i) {
    const apps::Outline& solid = editor.solids[i];
    const bool is_ghost = i < editor.fixtures && !filled;
    if (is_ghost && !editor.guides) continue;
    edges.clear();
    for (std::size_t end = 0; end + 1 < solid.ends.size(); end += 2) {
      const auto a = editor.view.project({solid.ends[end].x, solid.ends[end].y, 0});
      const auto b = editor.view.project({solid.ends[end + 1].x, solid.ends[end + 1].y, 0});
      if (a && b) edges.emplace_back(origin + ImVec2(a->x, a->y), origin + ImVec2(b->x, b->y));
    }
    if (solid.has_area && !is_ghost) fill_between(edges, clip, packed(solid.color));
    const float shade = solid.has_area ? 0.6f : 1;
    const auto [r, g, b, alpha] = solid.color;
    const ImU32 rim =
        is_ghost ? faded(kSoft, 90) : packed({r * shade, g * shade, b * shade, alpha});
    for (const auto& [from, to] : edges) {
      ImGui::GetWindowDrawList()->AddLine(from - ImVec2(0.5f, 0.5f), to - ImVec2(0.5f, 0.5f), rim,
                                          px(is_ghost ? 1 : 2));
    }
  }
}

void draw_grid(const View& view, ImVec2 origin) {
  constexpr int kLines = 60;
  const float step = std::pow(10.0f, std::ceil(std::log10(view.pixel() * px(24))));
  // A flat view has it in the picture's plane, and a perspective one on the ground.
  const bool ground = view.framing.eye.has_value();
  const Vec3 center = view.framing.center;
  const Vec2 middle{std::round(center.x / step), std::round((ground ? center.z : center.y) / step)};
  const float reach = ground ? 10 : kLines;
  const auto line = [&](Vec2 a, Vec2 b, bool is_axis) {
    const auto place = [&](Vec2 p) {
      return view.project({p.x * step, ground ? 0 : p.y * step, ground ? p.y * step : 0});
    };
    for (float t = 0; t < 1; t += ground ? 0.125f : 1) {
      const auto at = [&](float s) { return place({ImLerp(a.x, b.x, s), ImLerp(a.y, b.y, s)}); };
      const auto from = at(t), to = at(ground ? t + 0.125f : 1);
      if (!from || !to) continue;
      ImGui::GetWindowDrawList()->AddLine(ImFloor(origin + ImVec2(from->x, from->y)),
                                          ImFloor(origin + ImVec2(to->x, to->y)),
                                          rgb(0x8c96aa, is_axis ? 120 : 36));
    }
  };
  for (float i = -reach; i <= reach; ++i) {
    line({middle.x + i, middle.y - reach}, {middle.x + i, middle.y + reach}, middle.x + i == 0);
    line({middle.x - reach, middle.y + i}, {middle.x + reach, middle.y + i}, middle.y + i == 0);
  }
}

}  // namespace virga::editor
