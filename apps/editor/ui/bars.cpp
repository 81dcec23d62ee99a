// The bar at the top, and the timeline.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/model/typing.hpp"
#include "editor/ui/editor.hpp"

namespace virga::editor {
namespace {

void draw_menu(Editor& editor, const char* name) {
  ImGui::SameLine(0, 0);
  if (text_button(name, Tone::Flat)) ImGui::OpenPopup(name);
  if (!ImGui::IsPopupOpen(name)) return;
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(4)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(16), px(9)});
  if (ImGui::BeginPopup(name)) {
    for (const Command& command : commands(editor)) {
      if (command.menu == name) draw_menu_item(editor, command);
    }
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
}

/// Seconds between the labels of a ruler: 1, 2 or 5 times a power of ten.
double ruler_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  return power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void draw_ruler(Session& session, ImVec2 size) {
  area("ruler", size);
  ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  box.Expand(ImVec2(-px(6), 0));
  const double length = session.length();
  if (ImGui::IsItemActive()) {
    const double time = length * ImSaturate((ImGui::GetMousePos().x - box.Min.x) / box.GetWidth());
    session.playing = false;
    if (const double frame = std::round(time * 60) / 60; frame != session.time())
      session.seek(frame);
  }
  const auto x_of = [&](double time) {
    return std::round(ImLerp(box.Min.x, box.Max.x, ImSaturate(static_cast<float>(time / length))));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rail = box.Max.y - px(9);
  const auto bar = [&](double time, ImU32 color) {
    list.AddRectFilled({box.Min.x, rail - px(2)}, {x_of(time), rail + px(2)}, color, px(2));
  };
  bar(length, kField);
  bar(session.tape().marked(), kChosen);
  bar(session.reached(), kAccent);

  const double step = ruler_step(length * px(56) / std::max(box.GetWidth(), 1.0f));
  for (int i = 0; i * step / 2 <= length * (1 + 1e-9); ++i) {
    const float x = x_of(i * step / 2);
    list.AddLine({x, rail - px(i % 2 == 0 ? 11 : 8)}, {x, rail - px(5)}, kHover);
    const std::string label = fmt::format("{:g}", i * step / 2);
    if (i % 2 == 0 && x + text_width(label, Font::Small) < box.Max.x) {
      put_text(label, {x + px(4), rail - px(14)}, kFaint, Font::Small);
    }
  }
  if (session.stage() != nullptr) {
    for (const auto& cue : session.stage()->info().cues) {
      list.AddNgonFilled({x_of(cue.time), rail}, px(5), kWarm, 4);
    }
  }
  list.AddCircleFilled({x_of(session.time()), rail}, px(ImGui::IsItemHovered() ? 7 : 6), kText);
}

/// A field for seconds. Returns what was entered; 0 if it was emptied.
std::optional<double> seconds_field(const char* id, double seconds, ImU32 color) {
  const Entered entered = field(id, {.text = fmt::format("{:.2f}", seconds),
                                     .width = px(70),
                                     .drag = Field::Drag{seconds, 0.01, 0, liquid::kMaxAdvance},
                                     .unit = "s",
                                     .color = color});
  if (!entered.text) return entered.number;
  const Result<Value> typed = read_typed(*entered.text, schema::Type::Number);
  return typed ? std::clamp(typed->number(), 0.0, liquid::kMaxAdvance) : 0;
}

}  // namespace

void draw_top_bar(Editor& editor) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  draw_icon(icon::kVirga, start + ImVec2(px(14), px(14)), kAccent, 20);
  ImGui::Dummy({px(34), px(28)});
  for (const char* menu : {"File", "Edit", "View"}) draw_menu(editor, menu);
  ImGui::SameLine(0, px(12));
  const History& history = editor.document.history();
  if (icon_button(icon::kUndo, "Undo (Ctrl+Z)", {.enabled = history.can_undo(), .points = 28}))
    editor.document.undo();
  ImGui::SameLine(0, 0);
  if (icon_button(icon::kRedo, "Redo (Ctrl+Shift+Z)",
                  {.enabled = history.can_redo(), .points = 28}))
    editor.document.redo();

  const float middle = ImGui::GetWindowWidth() / 2;
  const float room = std::max(2 * (middle - ImGui::GetItemRectMax().x) - px(40), px(60));
  const float half = std::min(text_width(editor.document.name(), Font::Strong), room) / 2;
  put_text(editor.document.name(), {middle - half, start.y + px(14)}, kText, Font::Strong, room);
  if (editor.document.modified()) {
    ImGui::GetWindowDrawList()->AddCircleFilled({middle + half + px(10), start.y + px(15)},
                                                px(3.5f), kWarm);
  }

  from_right(px(28 + 6 + 64 + 6 + 76));
  if (icon_button(icon::kSearch, "Find a key, a layer or a command (Ctrl+K)", {.points = 28}))
    editor.search = "";
  ImGui::SameLine(0, px(6));
  if (text_button("Save", Tone::Plain, px(64))) editor.later = [&editor] { editor.save(); };
  ImGui::SameLine(0, px(6));
  if (text_button("Export", Tone::Main, px(76)))
    editor.exporting.open = editor.session.stage() != nullptr;
}

void draw_timeline(Editor& editor) {
  Session& session = editor.session;
  draw_ruler(session, {std::max(ImGui::GetContentRegionAvail().x, 1.0f), px(30)});
  const auto button = [](Icon icon, std::string_view help, bool on = false) {
    const bool pressed = icon_button(icon, help, {.on = on, .color = kText});
    ImGui::SameLine(0, px(2));
    return pressed;
  };
  if (button(icon::kRestart, "Restart (Home)")) session.restart();
  if (button(icon::kBack, "Step back (Left)")) session.step(-1);
  if (button(session.playing ? icon::kPause : icon::kPlay, "Play or pause (Space)"))
    session.toggle_playing();
  if (button(icon::kForward, "Step on (Right)")) session.step(1);
  if (button(icon::kLoop, "Loop (L)", session.loops())) session.set_loops(!session.loops());
  ImGui::SameLine(0, px(8));
  if (const auto time = seconds_field("time", session.time(), kText)) {
    session.playing = false;
    session.seek(*time);
  }
  tip("The present moment");
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < px(144)) {
    ImGui::Dummy({});
  } else if (const auto length = seconds_field("length", session.length(), kFaint)) {
    session.set_length(*length >= 0.01 ? length : std::nullopt);
  }
  tip("The timeline's length. Empty it for the effect's own.");
  from_right(px(68));
  if (!dropdown("speed", fmt::format("{:g}×", session.speed), px(68))) return;
  for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0}) {
    if (!choice(fmt::format("{:g}×", speed), {}, speed == session.speed)) continue;
    session.speed = speed;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace virga::editor
