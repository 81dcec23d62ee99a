// The box that is typed in or dragged.
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/model/tree.hpp"
#include "editor/ui/kit.hpp"

namespace virga::editor {
namespace {

/// A range no wider than this is shown as a bar, and dragged at one pace.
constexpr double kWidestBar = 400;
/// It takes ImGui this long to give an input the keyboard.
constexpr int kFocusFrames = 3;

bool is_bar(const Field::Drag& drag) { return drag.max - drag.min <= kWidestBar; }

Entered type_in(const Field& look, ImVec2 size, Typing& typing) {
  if (typing.frames++ == 0) {
    ImGui::SetKeyboardFocusHere();
    typing.text = look.text;
  }
  ImGui::PushStyleColor(ImGuiCol_FrameBg, kWell);
  ImGui::PushStyleColor(ImGuiCol_Border, kAccent);
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, px(1));
  ImGui::PushFont(font(look.lines > 1 ? Font::Mono : Font::Body));
  ImGui::SetNextItemWidth(size.x);
  if (look.lines > 1) {
    ImGui::InputTextMultiline("##typing", &typing.text, size, ImGuiInputTextFlags_EnterReturnsTrue);
  } else {
    ImGui::InputText("##typing", &typing.text,
                     ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
  }
  ImGui::PopFont();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);

  const bool active = ImGui::IsItemActive();
  if (active) typing.frames = std::max(typing.frames, kFocusFrames);
  const bool tabbed = typing.frames > kFocusFrames && ImGui::IsKeyPressedMap(ImGuiKey_Tab);
  if (!tabbed && (active || typing.frames <= kFocusFrames)) return {.typing = true};
  if (active) ImGui::ClearActiveID();
  if (tabbed && ImGui::GetIO().KeyShift) typing.wanted = typing.previous;
  typing.wants_next = tabbed && !ImGui::GetIO().KeyShift;
  typing.id = 0;
  if (typing.text == look.text) return {};
  return {.text = typing.text};
}

std::optional<double> drag_number(const Field::Drag& drag, Typing& typing) {
  if (ImGui::IsItemActivated()) {
    typing.dragged = drag.value;
    typing.step = is_bar(drag) ? (drag.max - drag.min) / 200
                               : std::max(drag.step, std::abs(drag.value) / 100);
  }
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, px(3))) return std::nullopt;
  const double step = typing.step * (ImGui::GetIO().KeyShift ? 0.1 : 1);
  const double pixels = ImGui::GetIO().MouseDelta.x * 100 / px(100);
  typing.dragged = std::clamp(typing.dragged + pixels * step, drag.min, drag.max);
  const double value = std::clamp(tidy(typing.dragged, drag.whole ? 1 : step), drag.min, drag.max);
  return pixels != 0 && value != drag.value ? std::optional(value) : std::nullopt;
}

void draw_field(const Field& look, const ImRect& box, bool lit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool dim = look.color == kFaint || look.text.empty();
  list.AddRectFilled(box.Min, box.Max, lit ? kHover : dim ? kCard : kField, px(5));
  if (look.drag && is_bar(*look.drag) && look.drag->max > look.drag->min) {
    const auto share =
        static_cast<float>((look.drag->value - look.drag->min) / (look.drag->max - look.drag->min));
    ImGui::RenderRectFilledRangeH(&list, box, faded(kAccent, dim ? 20 : 56), 0, ImSaturate(share),
                                  px(5));
  }
  const float inset = px(box.GetWidth() < px(64) ? 5 : 8);
  const float room = box.GetWidth() - 2 * inset;
  ImVec2 at(box.Min.x + inset, box.Min.y + ImGui::GetFrameHeight() / 2);
  if (look.text.empty()) put_text(look.hint, at, kFaint, Font::Small, room);
  std::string_view rest = look.text;
  float used = 0;
  for (int line = 0; line < look.lines && !rest.empty(); ++line) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    used = put_text(rest.substr(0, end), at, look.color, look.face, room);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    at.y += font(Font::Mono)->FontSize;
  }
  const float unit = text_width(look.unit, Font::Small);
  if (!look.text.empty() && used + unit + px(6) < room) {
    put_text(look.unit, {box.Max.x - inset - unit, box.GetCenter().y}, kFaint, Font::Small);
  }
}

}  // namespace

Entered field(const char* id, const Field& look) {
  Typing& typing = *static_cast<Typing*>(ImGui::GetIO().UserData);
  ImGui::PushID(id);
  const ImGuiID own = ImGui::GetID("box");
  const ImVec2 size(
      std::max(look.width, px(12)),
      ImGui::GetFrameHeight() + static_cast<float>(look.lines - 1) * font(Font::Mono)->FontSize);
  const auto begin_typing = [&] { typing = {.id = own, .previous = typing.previous}; };
  if (look.focus || typing.wants_next || typing.wanted == own) begin_typing();

  // A field that went out of sight has lost what was typed in it.
  if (typing.id == own && typing.frames > 0 && typing.seen < ImGui::GetFrameCount() - 1)
    typing.id = 0;

  Entered entered;
  if (typing.id == own) {
    typing.seen = ImGui::GetFrameCount();
    entered = type_in(look, size, typing);
  } else {
    const bool released = area("box", size);
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit)
      ImGui::SetMouseCursor(look.drag ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_TextInput);
    if (look.drag) entered.number = drag_number(*look.drag, typing);
    if (ImGui::IsItemVisible())
      draw_field(look, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, lit);
    if (released && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < px(3) * px(3)) begin_typing();
  }
  typing.previous = own;
  ImGui::PopID();
  return entered;
}

}  // namespace virga::editor
