// The panel on the left: layers, colliders, bodies and params, or else the gallery.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/ui/form.hpp"
#include "editor/ui/values.hpp"

namespace virga::editor {
namespace {

void draw_title(std::string_view title) {
  gap(8);
  put_text(title, ImGui::GetCursorScreenPos() + ImVec2(px(4), px(12)), kFaint, Font::Small);
  ImGui::Dummy({1, px(24)});
}

/// A row that is dragged goes to where the pointer is.
void drag_row(Editor& editor, const Path& path, std::size_t count) {
  if (!editor.dragging_row || editor.selection != path || !ImGui::IsMouseDragging(0)) return;
  const float y = ImGui::GetMousePos().y;
  const std::size_t index = *path.index();
  const float rows =
      std::floor((y - ImGui::GetItemRectMin().y) / (ImGui::GetItemRectSize().y + px(1)));
  const auto to = static_cast<std::size_t>(
      std::clamp(static_cast<float>(index) + rows, 0.0f, static_cast<float>(count - 1)));
  if (to == index) return;
  editor.later = [&editor, path, to] {
    if (editor.check(editor.document.move(path, to))) editor.selection = path.parent() / to;
  };
}

void draw_item(Editor& editor, const Path& path, const Value& item, std::size_t count) {
  Session& session = editor.session;
  const std::string name = item.is(Kind::None) ? "Effect" : item_name(item, path);
  const bool is_layer = path.key() == "layer", chosen = editor.selection == path;
  const ImVec2 start = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, px(28));
  const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                       ImGui::IsMouseHoveringRect(start, start + size);
  ImGui::PushID(path.text().c_str());
  area("row", size - ImVec2(is_layer ? px(50) : 0, 0));
  if (ImGui::IsItemActivated() || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    editor.later = [&editor, path] { editor.selection = path; };
    editor.dragging_row = ImGui::IsItemActivated();
  }
  if (!path.empty()) {
    drag_row(editor, path, count);
    ImGui::OpenPopupOnItemClick("actions");
  }
  if (chosen || hovered) {
    ImGui::GetWindowDrawList()->AddRectFilled(start, start + size, chosen ? kChosen : kCard, px(6));
  }
  const bool wrong =
      !path.empty() && editor.project.blamed() && editor.project.blamed()->within(path);
  const bool silent = is_layer && !session.audible(name);
  const Icon icon = path.empty() ? icon::kSliders : icon_for(path.key(), text_in(item, "type"));
  draw_icon(wrong ? icon::kAlert : icon, start + ImVec2(px(16), size.y / 2),
            wrong    ? kWrong
            : chosen ? kAccent
                     : kFaint,
            15);
  put_text(name, start + ImVec2(px(32), size.y / 2), silent ? kFaint : kText, Font::Body,
           size.x - px(84));

  if (is_layer) {
    const bool muted = session.muted(name), soloed = session.soloed(name);
    ImGui::SetCursorScreenPos(start + ImVec2(size.x - px(50), px(2)));
    if ((hovered || soloed) &&
        icon_button(icon::kSolo, "Solo (S)", {.color = soloed ? kWarm : kFaint})) {
      session.toggle_solo(name);
    }
    ImGui::SetCursorScreenPos(start + ImVec2(size.x - px(26), px(2)));
    if (icon_button(muted ? icon::kShut : icon::kEye, "Mute (M)", {.color = kFaint}))
      session.toggle_mute(name);
  }
  if (ImGui::BeginPopup("actions")) {
    for (const Command& command : commands(editor)) {
      if (command.menu == "Edit" && command.on_selection) draw_menu_item(editor, command);
    }
    ImGui::EndPopup();
  }
  ImGui::PopID();
  ImGui::SetCursorScreenPos(start + ImVec2(0, size.y + px(1)));
}

/// A slider plays the param as a game would. The tick makes that the file's default.
void draw_param(Editor& editor, const ParamInfo& param) {
  const Path path = Path() / "params" / param.name;
  const Value* declared = editor.at(path);
  if (declared == nullptr) return;
  const Path own = declared->is(Kind::Table) ? path / "value" : path;
  const std::vector<float> numbers = editor.session.param(param);
  const bool is_color =
      editor.at(own)->is(Kind::Text) && color_of(*editor.at(own)) && numbers.size() == 4;
  Value value = Value::list({});
  for (const float number : numbers)
    value.push(tidy(number, std::max(std::abs(number) * 1e-5, 1e-9)));
  if (is_color || numbers.size() == 1)
    value = is_color ? color_value(*color_of(value), "") : Value(value.items()[0]);

  ImGui::PushID(param.name.c_str());
  const float width = ImGui::GetContentRegionAvail().x;
  put_text(param.name, ImGui::GetCursorScreenPos() + ImVec2(px(4), px(10)), kSoft, Font::Body,
           width - px(50));
  ImGui::Dummy({width - px(40), px(20)});
  if (numbers != param.value) {
    ImGui::SameLine(0, 0);
    const bool dropped = icon_button(icon::kUndo, "Back to the file's value", {.points = 20});
    ImGui::SameLine(0, 0);
    const bool kept =
        icon_button(icon::kTick, "Keep it as the default", {.points = 20, .color = kWarm});
    if (dropped || (kept && editor.check(editor.document.set(own, value))))
      editor.session.set_param(param.name, {});
  }
  gap(-3);
  const schema::Key key{.name = param.name, .min = param.min, .max = param.max, .help = {}};
  if (const Changed changed = edit_value({editor, key, own, width}, value)) {
    std::vector<float> typed;
    if (const auto color = is_color ? color_of(*changed) : std::nullopt)
      typed = {color->r, color->g, color->b, color->a};
    walk(is_color ? Value() : *changed, {}, [&](const Path&, const Value& it) {
      if (it.is(Kind::Number))
        typed.push_back(std::clamp(static_cast<float>(it.number()), param.min, param.max));
    });
    editor.session.set_param(param.name, typed);
  }
  ImGui::PopID();
}

}  // namespace

void draw_outline(Editor& editor) {
  if (!editor.document.effect()) return;
  if (!ImGui::IsMouseDown(0)) editor.dragging_row = false;
  draw_item(editor, {}, {}, 0);
  for (const Shelf& shelf : shelves()) {
    const Value* list = editor.at(shelf.path);
    if (list == nullptr && shelf.key->name == "body" && !editor.session.has(LayerType::Liquid))
      continue;
    ImGui::PushID(shelf.key);
    draw_title(shelf.title);
    from_right(px(26));
    draw_adder(editor, shelf.path, *shelf.key);
    gap(-3);
    for (std::size_t i = 0; list != nullptr && i < list->items().size(); ++i) {
      draw_item(editor, shelf.path / i, list->items()[i], list->items().size());
    }
    ImGui::PopID();
  }
  draw_title("Params");
  from_right(px(26));
  if (icon_button(icon::kPlus, "Add a param: a value that a game sets as the effect plays")) {
    editor.show(Path() / "params");
    editor.typed = editor.reveal;
  }
  gap(-4);
  if (editor.session.stage() == nullptr) return;
  for (const ParamInfo& param : editor.session.stage()->info().params) draw_param(editor, param);
}

void draw_gallery(Editor& editor) {
  const float width = ImGui::GetContentRegionAvail().x;
  if (text_button("Start from this one", Tone::Main, width))
    editor.later = [&editor] { editor.gallery.clear(); };
  ImGui::BeginChild("entries");
  const float room = ImGui::GetContentRegionAvail().x;
  if (!editor.recoverable.empty()) draw_title("Recovered after a crash");
  for (const Unsaved& work : editor.recoverable) {
    ImGui::PushID(&work);
    const std::string name =
        work.source.empty() ? "untitled" : std::filesystem::path(work.source).filename().string();
    const float top = ImGui::GetCursorPosY();
    if (choice(name, {}, false, icon::kAlert, room - px(26))) {
      editor.later = [&editor, work] {
        editor.project.recover(work);
        editor.gallery.clear();
      };
    }
    tip(work.source);
    ImGui::SetCursorPos({room - px(24), top});
    if (icon_button(icon::kBin, "Throw it away…")) editor.binning = work;
    ImGui::PopID();
  }
  draw_title("Gallery");
  const auto offer = [&](std::string_view name, std::string_view summary, const std::string& path) {
    const bool chosen = std::filesystem::path(editor.document.source()).filename() ==
                        std::filesystem::path(path).filename();
    if (choice(name, summary, chosen, nullptr, room)) {
      editor.later = [&editor, path, chosen] {
        if (chosen) return editor.gallery.clear();
        Result<Document> copy = Document::start_from(path);
        copy ? editor.project.replace(*std::move(copy)) : editor.tell(copy.error().text(), true);
      };
    }
    tip(name, summary);
  };
  offer("Blank", "One plain emitter.", "");
  for (const apps::GalleryEntry& entry : editor.gallery) {
    std::string name = label_of(entry.name);
    std::ranges::replace(name, '-', ' ');
    offer(name, entry.summary, entry.path);
  }
  ImGui::EndChild();
}

}  // namespace virga::editor
