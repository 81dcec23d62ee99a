// What floats over the picture: tools, view options, errors and notices.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "editor/ui/editor.hpp"
#include "editor/ui/window.hpp"

namespace virga::editor {
namespace {

/// Follow it with `EndChild`.
void begin_float(const char* id, ImVec2 at, ImVec2 size, float padding,
                 ImU32 color = faded(kPanel, 235)) {
  ImGui::SetCursorScreenPos(at);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
  ImGui::BeginChild(id, size, false,
                    ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NoScrollbar |
                        ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void draw_tools(Editor& editor, const ImRect& box) {
  const auto is_usable = [&](const ToolInfo& info) { return can_use(editor, info.tool); };
  const auto count = static_cast<float>(std::ranges::count_if(kTools, is_usable));
  begin_float("tools", box.Min + ImVec2(px(10), px(10)),
              {px(28) * count + 2 * px(3), px(28) + 2 * px(3)}, px(3));
  for (const ToolInfo& info : kTools) {
    if (!is_usable(info)) continue;
    if (icon_button(info.icon, fmt::format("{} ({})", info.name, info.keys),
                    {.on = editor.tool == info.tool, .points = 28})) {
      editor.tool = info.tool;
    }
    ImGui::SameLine(0, 0);
  }
  ImGui::EndChild();
}

void draw_brush(Editor& editor, const ImRect& box) {
  const Tool tool = editor.tool;
  if (tool != Tool::Pour && tool != Tool::Stir && tool != Tool::Drop) return;
  const float width = px(tool == Tool::Stir ? 90 : 220) + 2 * px(5);
  begin_float("brush", box.Min + ImVec2(px(10), px(50)),
              {width, ImGui::GetFrameHeight() + 2 * px(5)}, px(5));
  const Entered size = field("size", {.text = fmt::format("{:.2g}", editor.brush_size),
                                      .width = px(90),
                                      .drag = Field::Drag{editor.brush_size, 0.01, 0.3, 4},
                                      .unit = "size"});
  const double wanted =
      size.text ? std::atof(size.text->c_str()) : size.number.value_or(editor.brush_size);
  editor.brush_size = wanted >= 0.3 ? static_cast<float>(std::min(wanted, 4.0)) : 0.3f;
  ImGui::SameLine();
  Touch& brush = editor.brush;
  const auto offer = [](std::string_view name, bool chosen) {
    const bool picked = choice(name, {}, chosen);
    if (picked) ImGui::CloseCurrentPopup();
    return picked;
  };
  apps::Stage& stage = *editor.session.stage();
  if (const auto liquid = stage.world.liquid(stage.instance); liquid && tool == Tool::Pour) {
    const std::span<const liquid::Substance> all = (*liquid)->substances();
    const std::size_t chosen = std::min(static_cast<std::size_t>(brush.substance), all.size() - 1);
    brush.substance = static_cast<liquid::SubstanceId>(chosen);
    if (dropdown("substance", all[chosen].name, px(124))) {
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (offer(all[i].name, i == chosen)) brush.substance = static_cast<liquid::SubstanceId>(i);
      }
      ImGui::EndPopup();
    }
  }
  const auto name_of = [](bool round, float density) {
    return fmt::format("{} {}", density < 1 ? "wooden" : "iron", round ? "ball" : "crate");
  };
  if (tool == Tool::Drop && dropdown("body", name_of(brush.round, brush.density), px(124))) {
    for (const auto& [round, density] :
         {std::pair(false, 0.5f), {true, 0.5f}, {false, 4.0f}, {true, 4.0f}}) {
      if (!offer(name_of(round, density), round == brush.round && density == brush.density))
        continue;
      brush.round = round;
      brush.density = density;
    }
    ImGui::EndPopup();
  }
  ImGui::EndChild();
}

void draw_view_options(Editor& editor, const ImRect& box) {
  const ImVec2 size(5 * px(28) + 2 * px(3), px(28) + 2 * px(3));
  begin_float("view", {box.Max.x - size.x - px(10), box.Min.y + px(10)}, size, px(3));
  const auto button = [](Icon icon, std::string_view help, bool on = false) {
    const bool pressed = icon_button(icon, help, {.on = on, .points = 28});
    ImGui::SameLine(0, 0);
    return pressed;
  };
  Scene::Options& options = editor.scene.options;
  std::optional<Vec3>& eye = editor.view.framing.eye;
  if (button(icon::kFrame, "Fit the effect (F)")) editor.fit_view();
  if (button(icon::kCube, "Perspective", eye.has_value()))
    eye ? eye.reset() : editor.view.orbit({-50, 35});
  if (button(icon::kGrid, "Grid (G)", editor.grid)) editor.grid = !editor.grid;
  if (button(icon::kOverlap, "Overdraw (O)", options.overdraw))
    options.overdraw = !options.overdraw;
  if (button(icon::kContrast, "Backdrop")) ImGui::OpenPopup("backdrop");
  if (ImGui::BeginPopup("backdrop")) {
    for (std::size_t i = 0; i < std::size(kBackdrops); ++i) {
      const auto backdrop = static_cast<Backdrop>(i);
      if (choice(kBackdrops[i], {}, backdrop == options.backdrop)) options.backdrop = backdrop;
    }
    ImGui::EndPopup();
  }
  ImGui::EndChild();
}

void draw_legend(ImVec2 at) {
  for (const float times : {1.0f, 4.0f, 16.0f, 64.0f, 128.0f}) {
    const Color step = Scene::kOverdraw;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 low = at - ImVec2(0, px(6)), high = at + ImVec2(px(12), px(6));
    list.AddRectFilled(low, high, packed({step.r * times, step.g * times, step.b * times, 1}));
    list.AddRect(low, high, kFaint);
    at.x +=
        px(28) + put_text(fmt::format("{}×", times), at + ImVec2(px(16), 0), kSoft, Font::Small);
  }
}

/// A message whose bottom is at `bottom`, which it moves up. Returns the button that was pressed.
std::optional<std::size_t> draw_banner(const char* id, const ImRect& box, float& bottom,
                                       const std::string& text, ImU32 color,
                                       const std::vector<std::string_view>& buttons = {}) {
  const float inset = px(10), indent = px(26);
  const float width =
      std::min({box.GetWidth() - 2 * inset, text_width(text) + indent + 3 * inset, px(620)});
  const float lines =
      ImGui::CalcTextSize(text.c_str(), nullptr, false, width - indent - 2 * inset).y;
  const float height =
      std::min(lines, box.GetHeight() / 2) + 2 * inset + (buttons.empty() ? 0 : px(34));
  bottom -= height + px(8);
  begin_float(id, {std::floor(box.GetCenter().x - width / 2), bottom}, {width, height}, inset,
              faded(kCard, 245));
  draw_icon(color == kFormula ? icon::kTick : icon::kAlert,
            ImGui::GetCursorScreenPos() + ImVec2(px(8), px(8)), color);
  ImGui::Indent(indent);
  paragraph(text, kText, Font::Body);
  ImGui::SetCursorPosY(height - inset - px(28));
  std::optional<std::size_t> pressed;
  for (std::size_t i = 0; i < buttons.size(); ++i) {
    if (text_button(buttons[i])) pressed = i;
    ImGui::SameLine();
  }
  ImGui::EndChild();
  return pressed;
}

void draw_banners(Editor& editor, const ImRect& box) {
  float bottom = box.Max.y - px(22);
  if (editor.document.conflicted()) {
    const auto side = draw_banner("conflict", box, bottom,
                                  "Another program has changed this file, and you have unsaved "
                                  "edits. The side that you do not keep is saved beside it.",
                                  kWarm, {"Keep mine", "Take theirs"});
    if (side) editor.resolve(*side == 0 ? Document::Side::Mine : Document::Side::Theirs);
  }
  const std::optional<Error>& error =
      editor.project.error() ? editor.project.error() : editor.scene.error();
  if (error) {
    const bool is_own = error->file == editor.document.source();
    const std::string file = is_own ? "" : std::filesystem::path(error->file).filename().string();
    const std::string text = is_own && error->line > 0
                                 ? fmt::format("Line {}: {}", error->line, error->message)
                                 : Error{error->message, file, error->line}.text();
    if (draw_banner("error", box, bottom, text, kWrong,
                    is_own && error->line > 0 ? std::vector<std::string_view>{"Show"}
                                              : std::vector<std::string_view>())) {
      editor.tab = Tab::Source;
      editor.source_line = error->line;
      if (editor.project.blamed()) editor.show(*editor.project.blamed());
    }
  }
  if (Window::now() < editor.notice_until) {
    draw_banner("notice", box, bottom, editor.notice, editor.notice_is_error ? kWrong : kFormula);
  }
}

}  // namespace

void draw_viewport_controls(Editor& editor, const ImRect& box) {
  const ImVec2 corner(box.Min.x + px(12), box.Max.y - px(14));
  if (editor.scene.options.overdraw) {
    draw_legend(corner);
  } else if (editor.guides) {
    const std::string_view hint = kTools[static_cast<std::size_t>(editor.tool)].hint;
    put_text(hint, corner + ImVec2(1, 1), rgb(0x000000, 120), Font::Small, box.GetWidth() - px(24));
    put_text(hint, corner, faded(kSoft, 200), Font::Small, box.GetWidth() - px(24));
  }
  draw_tools(editor, box);
  draw_brush(editor, box);
  draw_view_options(editor, box);
  draw_banners(editor, box);
}

}  // namespace virga::editor
