// One key of a form.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/model/typing.hpp"
#include "editor/ui/form.hpp"
#include "editor/ui/values.hpp"

namespace virga::editor {
namespace {

std::string footnote(const schema::Key& key) {
  constexpr std::string_view kWhen[] = {
      "Read once, at load.", "Read on emission: it may use params and time.",
      "Read at birth: it may be a range, such as 1 .. 2, or an expression.",
      "Live: it may be a range, or an expression of age and progress."};
  std::string note;
  if (!key.unit.empty()) note += fmt::format("In {}. ", key.unit);
  if (std::isfinite(key.min) && std::isfinite(key.max)) {
    note += fmt::format("From {} to {}. ", key.min, key.max);
  } else if (std::isfinite(key.min)) {
    note += fmt::format("{} or more. ", key.min);
  }
  if (!key.fallback.empty()) note += fmt::format("Default: {}. ", key.fallback);
  if (is_numeric(key.type)) note += kWhen[static_cast<std::size_t>(key.stage)];
  return note;
}

Value with_components(const Value& value, std::size_t count) {
  std::vector<Value> items(value.items().begin(), value.items().end());
  if (count == 1) return items.empty() ? value : items[0];
  items.resize(count, items.empty() ? value : Value(0));
  return Value::list(items);
}

/// The other forms that the value can take.
Changed form_menu(Editor& editor, const Path& path, const schema::Key& key, const Value& value,
                  bool given) {
  using schema::Type;
  const Value some = value.is(Kind::None) ? starter_value(key, editor.setting()) : value;
  Changed changed;
  const auto offer = [&changed](const char* label, bool enabled, const Value& result) {
    if (enabled && ImGui::MenuItem(label)) changed = result;
  };
  if (is_numeric(key.type)) {
    const Value one = is_range(some) ? *some.find("min") : some;
    offer("One value", is_range(some), one);
    offer("Random range", !is_range(some) && key.stage >= schema::Stage::Birth,
          Value::table({{"min", one}, {"max", one}}));
    const bool has_sides = key.type == Type::Pair || key.type == Type::Extent;
    const std::size_t count = std::max<std::size_t>(one.items().size(), 1);
    offer("The same on all sides", has_sides && count > 1, with_components(one, 1));
    offer("x and y", (has_sides || key.type == Type::Vector) && count != 2,
          with_components(one, 2));
    offer("x, y and z", (key.type == Type::Extent || key.type == Type::Vector) && count != 3,
          with_components(one, 3));
  }
  if (ImGui::MenuItem(is_numeric(key.type) ? "Type a value or expression" : "Type it")) {
    editor.reveal = editor.typed = path;
  }
  offer(key.fallback.empty() ? "Remove" : "Back to the default", given && !key.required, Value());
  return changed;
}

}  // namespace

void draw_error(Editor& editor, const Path& path, bool inside) {
  const std::optional<Path>& blamed = editor.project.blamed();
  if (blamed && (inside ? blamed->within(path) : *blamed == path)) {
    paragraph(editor.project.error()->message, kWrong);
  }
}

void reveal_here(Editor& editor, const Path& path) {
  if (!editor.reveal || !editor.reveal->within(path)) return;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImRect shown = ImGui::GetCurrentWindow()->InnerRect;
  if (at.y < shown.Min.y || at.y + px(120) > shown.Max.y) ImGui::SetScrollHereY(0.4f);
  editor.reveal.reset();
}

void draw_row(Editor& editor, const Path& path, const schema::Key& key, const Value* given,
              std::string_view label) {
  Value value;
  if (given != nullptr) {
    value = *given;
  } else if (!key.fallback.empty()) {
    value = editor.fallback(key);
  }
  const bool begins_typing = editor.typed == path && editor.reveal == path;
  reveal_here(editor, path);
  ImGui::PushID(key.name.data(), key.name.data() + key.name.size());
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float line = ImGui::GetFrameHeight(), full = ImGui::GetContentRegionAvail().x;
  const float column =
      std::max(px(40), full - std::floor(0.58f * ImGui::GetWindowContentRegionMax().x));
  const bool wrong = editor.project.blamed() && editor.project.blamed()->within(path);
  const bool is_wide =
      editor.typed == path || (key.type == schema::Type::Stops && given != nullptr) ||
      value.text().find('\n') != std::string::npos ||
      (is_numeric(key.type) && text_width(value.text(), Font::Mono) > full - column);

  const float label_width = (is_wide ? full : column) - px(22);
  area("label", {label_width, line});
  put_text(label, start + ImVec2(0, line / 2),
           wrong              ? kWrong
           : given != nullptr ? kSoft
                              : kFaint,
           Font::Body, label_width + px(18));
  if (wants_tip()) tip(key.name, key.help.empty() ? " " : key.help, footnote(key));
  bool opens_menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  ImGui::SameLine(0, 0);
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
      ImGui::IsMouseHoveringRect(start, start + ImVec2(full, line))) {
    opens_menu =
        icon_button(icon::kMore, "Range, expression, default", {.points = 22}) || opens_menu;
  } else {
    ImGui::Dummy({px(22), line});
  }
  if (opens_menu) ImGui::OpenPopup("forms");
  if (!is_wide) ImGui::SameLine(0, 0);

  ImGui::BeginGroup();
  const Slot slot{editor, key, path, is_wide ? full : full - column, given == nullptr};
  Changed changed;
  if (editor.typed == path) {
    bool typing = false;
    changed = edit_typed(slot, value, begins_typing, &typing);
    if (!typing) editor.typed.reset();
  } else {
    changed = edit_value(slot, value);
  }
  ImGui::EndGroup();
  if (wrong) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), kWrong,
                                        px(5), 0, px(1));
  }
  draw_error(editor, path, true);
  if (ImGui::BeginPopup("forms")) {
    if (Changed formed = form_menu(editor, path, key, value, given != nullptr)) changed = formed;
    ImGui::EndPopup();
  }
  ImGui::PopID();
  if (changed)
    editor.check(changed->is(Kind::None) ? editor.document.remove(path)
                                         : editor.document.set(path, *changed));
}

}  // namespace virga::editor
