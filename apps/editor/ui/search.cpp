// One box that finds any command, layer or key.
#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <sstream>

#include "editor/model/typing.hpp"
#include "editor/ui/editor.hpp"

namespace virga::editor {
namespace {

constexpr int kSearchRows = 7;

void add_adders(Editor& e, const Path& list, const schema::Key& key, const std::string& trail,
                std::vector<Command>& all) {
  for (const schema::Table& table : key.tables) {
    const std::string what =
        is_typed(key) ? fmt::format("{} {}", table.name, key.name) : std::string(table.name);
    all.push_back({.label = trail + "Add " + what,
                   .run = [&e, list, &key, &table] { e.add(list, key, table); },
                   .help = std::string(table.help)});
  }
}

void add_keys(Editor& e, const Path& path, const schema::Table& table, const std::string& trail,
              std::vector<Command>& all) {
  using schema::Type;
  const auto add_typing = [&](const Path& at, const std::string& label, std::string_view help) {
    const auto run = [&e, at] {
      e.show(at);
      e.typed = at;
    };
    all.push_back({.label = label, .run = run, .help = std::string(help)});
  };
  for (const schema::Key& key : table.keys) {
    const Path at = path / key.name;
    const Value* value = e.at(at);
    const std::string label = trail + label_of(key.name);
    if (key.type == Type::Tables && is_shelf(at)) continue;
    if (key.type == Type::Tables) {
      add_adders(e, at, key, trail, all);
      for (std::size_t i = 0; value != nullptr && i < value->items().size(); ++i) {
        const schema::Table& inner = *declaration(key, value->items()[i]);
        const std::string name =
            is_typed(key) ? label_of(inner.name) : fmt::format("{} {}", label, i + 1);
        add_keys(e, at / i, inner, name + " › ", all);
      }
    } else if (key.type == Type::Table) {
      for (const schema::Table& inner : key.tables) {
        if (!is_typed(key) && value != nullptr) break;
        const auto run = [&e, at, &key, &inner] {
          const Value* old = e.at(at);
          if (e.check(e.document.set(
                  at, retyped(old != nullptr ? *old : Value(), key, inner, e.setting()))))
            e.show(at);
        };
        all.push_back({.label = is_typed(key) ? fmt::format("{}: {}", label, inner.name)
                                              : fmt::format("{}Add {}", trail, key.name),
                       .run = run,
                       .help = std::string(inner.help)});
      }
      if (value != nullptr) add_keys(e, at, *declaration(key, *value), label + " › ", all);
    } else if (key.type == Type::Params || key.type == Type::Vars || key.type == Type::Textures ||
               key.type == Type::Named) {
      add_typing(at, fmt::format("{}Add to {}", trail, key.name), key.help);
      for (const auto& [name, inner] :
           value != nullptr ? value->entries() : std::span<const Value::Entry>()) {
        const std::string own = fmt::format("{} › {}", label, name);
        if (inner.is(Kind::Table) && !key.tables.empty()) {
          add_keys(e, at / name, key.tables[0], own + " › ", all);
        } else {
          add_typing(at / name, own, key.help);
        }
      }
    } else {
      add_typing(at, label, key.help);
    }
  }
}

std::vector<Command> everything(Editor& e) {
  std::vector<Command> all;
  if (e.document.effect() && !e.document.broken()) {
    if (const schema::Table* declared = declaration_at(e.document.effect()->root, e.selection)) {
      add_keys(e, e.selection, *declared, "", all);
    }
    all.push_back({.label = "Select the effect", .run = [&e] { e.show({}); }});
    for (const Shelf& shelf : shelves()) {
      add_adders(e, shelf.path, *shelf.key, "", all);
      for (Path item = shelf.path / 0; e.at(item) != nullptr;
           item = shelf.path / (*item.index() + 1)) {
        all.push_back({.label = "Select " + item_name(*e.at(item), item),
                       .run = [&e, item] { e.show(item); }});
      }
    }
  }
  for (Command& command : commands(e)) {
    command.help = command.keys;
    if (command.enabled) all.push_back(std::move(command));
  }
  return all;
}

std::string lowered(std::string text) {
  for (char& c : text)
    c = c == '_' || c == ':' ? ' ' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(lowered(text));
  return {std::istream_iterator<std::string>(stream), {}};
}

/// How many of the wanted words only begin one of the label's. Absent if one begins none. Each of
/// the label's words serves once.
std::optional<int> misfit(const std::string& label, const std::vector<std::string>& wanted) {
  std::vector<std::string> words = words_of(label);
  int partial = 0;
  for (const std::string& word : wanted) {
    auto found = std::ranges::find(words, word);
    if (found == words.end()) {
      found =
          std::ranges::find_if(words, [&](const std::string& it) { return it.starts_with(word); });
      ++partial;
    }
    if (found == words.end()) return std::nullopt;
    words.erase(found);
  }
  return partial;
}

/// The closest first, and then the shortest.
std::vector<Command> matches(Editor& editor, const std::string& query) {
  const std::vector<std::string> wanted = words_of(query);
  std::multimap<std::pair<int, std::size_t>, Command> ranked;
  for (Command& command : everything(editor)) {
    const std::size_t length = wanted.empty() ? 0 : command.label.size();
    if (const auto fit = misfit(command.label, wanted))
      ranked.emplace(std::pair(*fit, length), std::move(command));
  }
  std::vector<Command> found;
  found.reserve(ranked.size());
  for (auto& entry : ranked) found.push_back(std::move(entry.second));
  return found;
}

}  // namespace

void draw_search(Editor& editor) {
  if (!editor.search || !begin_dialog("##search", 480)) return;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(10), px(8)});
  if (ImGui::InputTextWithHint("##query", "Find a key, a layer or a command", &*editor.search) ||
      ImGui::IsWindowAppearing()) {
    editor.search_row = 0;
    editor.found = matches(editor, *editor.search);
  }
  ImGui::PopStyleVar();
  gap(4);

  const std::vector<Command>& found = editor.found;
  const int count = static_cast<int>(found.size());
  int& row = editor.search_row;
  row += (ImGui::IsKeyPressedMap(ImGuiKey_DownArrow) ? 1 : 0) -
         (ImGui::IsKeyPressedMap(ImGuiKey_UpArrow) ? 1 : 0) -
         static_cast<int>(ImGui::GetIO().MouseWheel);
  row = std::clamp(row, 0, std::max(count - 1, 0));
  const bool entered =
      ImGui::IsKeyPressedMap(ImGuiKey_Enter) || ImGui::IsKeyPressedMap(ImGuiKey_KeyPadEnter);
  bool done = ImGui::IsKeyPressedMap(ImGuiKey_Escape) ||
              (ImGui::IsMouseClicked(0) &&
               !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem));
  const int first = std::max(0, row - kSearchRows + 1);
  for (int i = first; i < std::min(count, first + kSearchRows); ++i) {
    const Command& command = found[static_cast<std::size_t>(i)];
    ImGui::PushID(i);
    if (choice(command.label, command.help, i == row, nullptr, ImGui::GetContentRegionAvail().x) ||
        (entered && i == row)) {
      editor.later = command.run;
      done = true;
    }
    ImGui::PopID();
  }
  if (found.empty()) paragraph("Nothing has that name.", kFaint);
  if (done) {
    editor.search.reset();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace virga::editor
