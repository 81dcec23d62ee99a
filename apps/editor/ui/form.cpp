#include "editor/ui/form.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/model/typing.hpp"

namespace virga::editor {
namespace {

using schema::Type;

/// A table with more keys than this shows only the everyday ones, and those that the file gives.
constexpr std::size_t kShortTable = 9;
constexpr std::string_view kEveryday[] = {
    "name",  "rate",    "life",   "position",  "direction",     "spread",   "speed",    "size",
    "color", "texture", "blend",  "bursts",    "shape",         "affector", "spacing",  "gravity",
    "fill",  "tap",     "style",  "surface",   "amount",        "sky",      "duration", "loop",
    "seed",  "preview", "params", "substance", "sun_elevation", "ribbon",   "parent"};

bool is_section(const schema::Key& key) {
  return key.type == Type::Table || key.type == Type::Tables || key.type == Type::Params ||
         key.type == Type::Vars || key.type == Type::Textures || key.type == Type::Named;
}

/// A heading that leaves room on its right for `buttons` points.
void draw_heading(const schema::Key& key, bool present, float buttons) {
  const bool is_inner = ImGui::GetCurrentWindow()->DC.Indent.x > 0;
  const bool is_plural =
      (key.type == Type::Tables || key.type == Type::Named) && !key.name.ends_with('s');
  if (!is_inner) gap(5);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  if (!is_inner) {
    ImGui::GetWindowDrawList()->AddLine(start, start + ImVec2(width, 0), kRule);
    gap(6);
  }
  area("heading", {std::max(width - px(buttons), 1.0f), ImGui::GetFrameHeight()});
  put_text(label_of(key.name) + (is_plural ? "s" : ""),
           {start.x, (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2},
           present ? kText : kFaint, is_inner ? Font::Body : Font::Strong);
  tip(key.name, key.help);
  ImGui::SameLine(0, 0);
}

/// The title of one of several tables. Returns whether it is unfolded.
bool draw_card(Editor& editor, const Path& path, std::string_view title, std::string_view help) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID("folded");
  if (editor.reveal && editor.reveal->within(path)) storage.SetBool(id, false);
  if (editor.reveal == path) reveal_here(editor, path);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, px(24));
  const std::optional<std::size_t> index = path.index();
  const bool hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                       ImGui::IsMouseHoveringRect(start, start + size);
  ImGui::GetWindowDrawList()->AddRectFilled(start, start + size, kCard, px(5));
  if (area("card", size - ImVec2(px(24) * (index ? 4 : 1), 0)))
    storage.SetBool(id, !storage.GetBool(id));
  tip(title, help);
  const bool wrong = editor.project.blamed() && editor.project.blamed()->within(path);
  draw_icon(storage.GetBool(id) ? icon::kForward : icon::kDown, start + ImVec2(px(12), size.y / 2),
            kFaint, 12);
  put_text(title, start + ImVec2(px(24), size.y / 2), wrong ? kWrong : kText, Font::Body,
           size.x - px(hovered ? 120 : 30));
  const auto button = [](Icon icon, std::string_view what, bool enabled = true) {
    ImGui::SameLine(0, 0);
    return icon_button(icon, what, {.enabled = enabled});
  };
  Document& document = editor.document;
  if (hovered && index) {
    if (button(icon::kUp, "Move up", *index > 0)) editor.check(document.move(path, *index - 1));
    if (button(icon::kDown, "Move down", editor.at(path.parent() / (*index + 1)) != nullptr)) {
      editor.check(document.move(path, *index + 1));
    }
    if (button(icon::kCopy, "Duplicate")) editor.check(document.duplicate(path));
  }
  if (hovered && button(icon::kBin, "Remove")) editor.check(document.remove(path));
  return !storage.GetBool(id);
}

void draw_inner(Editor& editor, const Path& path, const Value& table,
                const schema::Table& declared) {
  ImGui::Indent();
  draw_form(editor, path, table, declared);
  ImGui::Unindent();
  gap(3);
}

void draw_table(Editor& editor, const Path& path, const schema::Key& key, const Value* given) {
  // One whose default is an empty table is always there.
  const Value empty = Value::table({});
  if (given == nullptr && key.fallback == "{}") given = &empty;
  const schema::Table* declared = given != nullptr ? declaration(key, *given) : nullptr;
  const bool optional = !key.required && key.fallback.empty();
  if (editor.reveal == path) reveal_here(editor, path);
  draw_heading(key, given != nullptr, is_typed(key) ? 130 : 30);
  const auto become = [&](const schema::Table* table) {
    editor.check(table == nullptr
                     ? editor.document.remove(path)
                     : editor.document.set(path, retyped(given != nullptr ? *given : empty, key,
                                                         *table, editor.setting())));
  };
  if (!is_typed(key) && !optional) {
    ImGui::NewLine();
  } else if (!is_typed(key)) {
    if (toggle("present", given != nullptr)) become(given != nullptr ? nullptr : key.tables.data());
  } else if (dropdown("type", declared != nullptr ? declared->name : "none", px(130),
                      given == nullptr)) {
    std::optional<const schema::Table*> picked;
    if (optional && choice("none", {}, given == nullptr)) picked = nullptr;
    for (const schema::Table& table : key.tables) {
      if (choice(table.name, table.help, &table == declared)) picked = &table;
    }
    if (picked && *picked != declared) become(*picked);
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  if (declared != nullptr) draw_form(editor, path, *given, *declared);
}

void draw_tables(Editor& editor, const Path& path, const schema::Key& key, const Value& list) {
  draw_heading(key, !list.items().empty(), 24);
  draw_adder(editor, path, key);
  draw_error(editor, path, false);
  for (std::size_t i = 0; i < list.items().size(); ++i) {
    const Value& item = list.items()[i];
    const schema::Table& declared = *declaration(key, item);
    const std::string title = is_typed(key) ? label_of(declared.name)
                                            : fmt::format("{} {}", label_of(declared.name), i + 1);
    ImGui::PushID(static_cast<int>(i));
    if (draw_card(editor, path / i, title, declared.help))
      draw_inner(editor, path / i, item, declared);
    ImGui::PopID();
  }
}

/// Params, vars, materials and the like, which the author names.
void draw_names(Editor& editor, const Path& path, const schema::Key& key, const Value& names) {
  const bool begins = editor.typed == path && editor.reveal == path;
  if (begins) reveal_here(editor, path);
  draw_heading(key, !names.entries().empty(), 24);
  if (icon_button(icon::kPlus, "Add one")) editor.reveal = editor.typed = path;
  for (const auto& [name, value] : names.entries()) {
    if (value.is(Kind::Table) && !key.tables.empty()) {
      ImGui::PushID(name.c_str());
      if (draw_card(editor, path / name, name, key.tables[0].help))
        draw_inner(editor, path / name, value, key.tables[0]);
      ImGui::PopID();
    } else {
      const Type type = key.type == Type::Textures ? Type::Texture : Type::Number;
      draw_row(editor, path / name,
               {.name = name, .type = type, .stage = key.stage, .help = key.help}, &value, name);
    }
  }
  if (editor.typed != path || editor.reveal == path) return;
  paragraph("The name of the new one:");
  const Entered entered =
      field("name", {.width = ImGui::GetContentRegionAvail().x, .focus = begins});
  if (!entered.typing) editor.typed.reset();
  if (!entered.text) return;
  if (names.find(*entered.text) != nullptr) return editor.tell("That name is taken", true);
  const Value start =
      key.type == Type::Params     ? Value::table({{"value", 1}, {"min", 0}, {"max", 2}})
      : key.type == Type::Textures ? "noise"
      : key.type == Type::Named    ? starter_table(key, key.tables[0], editor.setting())
                                   : 1;
  editor.check(editor.document.set(path / *entered.text, start));
}

void draw_key(Editor& editor, const Path& path, const schema::Key& key, const Value* given) {
  const bool has_options = key.type == Type::Texture && given != nullptr && given->is(Kind::Table);
  if (!is_section(key)) draw_row(editor, path, key, given, label_of(key.name));
  ImGui::PushID(key.name.data(), key.name.data() + key.name.size());
  if (has_options) {
    ImGui::Indent();
    for (const schema::Key& option : key.tables[0].keys) {
      if (!option.required) draw_key(editor, path / option.name, option, given->find(option.name));
    }
    ImGui::Unindent();
  } else if (key.type == Type::Table) {
    draw_table(editor, path, key, given);
  } else if (key.type == Type::Tables) {
    draw_tables(editor, path, key, given != nullptr ? *given : Value());
  } else if (is_section(key)) {
    draw_names(editor, path, key, given != nullptr ? *given : Value());
  }
  ImGui::PopID();
}

}  // namespace

void draw_adder(Editor& editor, const Path& list, const schema::Key& key) {
  if (icon_button(icon::kPlus, fmt::format("Add to '{}'", key.name))) {
    is_typed(key) ? ImGui::OpenPopup("types") : editor.add(list, key, key.tables[0]);
  }
  if (!ImGui::IsPopupOpen("types")) return;
  ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, ImGui::GetIO().DisplaySize.y * 0.8f});
  if (!ImGui::BeginPopup("types")) return;
  for (const schema::Table& table : key.tables) {
    const Icon icon = is_shelf(list) ? icon_for(key.name, table.name) : nullptr;
    if (!choice(label_of(table.name), table.help, false, icon)) continue;
    editor.add(list, key, table);
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void draw_form(Editor& editor, const Path& path, const Value& table,
               const schema::Table& declared) {
  draw_error(editor, path, false);
  draw_error(editor, path / "type", false);
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID("all keys");
  const bool is_short = declared.keys.size() <= kShortTable;
  const auto is_rare = [&](const schema::Key& key) {
    // Help that begins with a name in backquotes is of a key for one style only.
    return !is_short && !key.required && table.find(key.name) == nullptr &&
           (std::ranges::count(kEveryday, key.name) == 0 || key.help.starts_with('`'));
  };
  const auto draw_keys = [&](bool sections) {
    for (const schema::Key& key : declared.keys) {
      if (is_section(key) != sections) continue;
      const Path at = path / key.name;
      const bool is_wanted = editor.typed && editor.typed->within(at);
      if ((is_rare(key) && !storage.GetBool(id) && !is_wanted) ||
          (key.type == Type::Tables && is_shelf(at)))
        continue;
      draw_key(editor, at, key, table.find(key.name));
    }
  };
  draw_keys(false);
  if (const auto rare = std::ranges::count_if(declared.keys, is_rare); rare > 0) {
    const bool all = storage.GetBool(id);
    const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(px(6), px(10));
    if (area("more keys", {px(150), px(20)})) storage.SetBool(id, !all);
    const ImU32 color = ImGui::IsItemHovered() ? kText : kAccent;
    draw_icon(all ? icon::kUp : icon::kDown, at, color, 12);
    put_text(all ? "Fewer settings" : fmt::format("{} more settings", rare), at + ImVec2(px(11), 0),
             color, Font::Small);
  }
  draw_keys(true);
}

}  // namespace virga::editor
