// Everything that a menu, a shortcut or the search can do.
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/ui/editor.hpp"

namespace virga::editor {
namespace {

bool is_pressed(std::string_view keys) {
  constexpr std::pair<std::string_view, int> kNamed[] = {
      {"Space", GLFW_KEY_SPACE}, {"Home", GLFW_KEY_HOME},   {"Delete", GLFW_KEY_DELETE},
      {"Left", GLFW_KEY_LEFT},   {"Right", GLFW_KEY_RIGHT}, {"Up", GLFW_KEY_UP},
      {"Down", GLFW_KEY_DOWN}};
  const std::string_view last = keys.substr(keys.rfind('+') + 1);
  const auto* named = std::ranges::find(kNamed, last, &std::pair<std::string_view, int>::first);
  const ImGuiIO& io = ImGui::GetIO();
  return ImGui::IsKeyPressed(named != std::end(kNamed) ? named->second : last[0]) &&
         io.KeyCtrl == keys.starts_with("Ctrl+") &&
         io.KeyShift == (keys.find("Shift+") != std::string_view::npos);
}

void keep_view(Editor& e) {
  const apps::Framing& framing = e.view.framing;
  const double step = framing.height / 200;
  const auto point = [&](Vec3 p) {
    Value list = Value::list({tidy(p.x, step), tidy(p.y, step)});
    if (framing.eye) list.push(tidy(p.z, step));
    return list;
  };
  const Value* old = e.at(Path() / "preview");
  Value preview = old != nullptr ? *old : Value::table({});
  preview.set("center", point(framing.center));
  preview.set("height", tidy(framing.height, step));
  preview.set("time", tidy(e.session.time(), 0.01));
  if (framing.eye) preview.set("eye", point(*framing.eye));
  if (e.check(
          e.document.set(Path() / "preview", framing.eye ? preview : without(preview, "eye")))) {
    e.tell("The preview now has this view and moment");
  }
}

void add_file_commands(Editor& e, std::vector<Command>& all) {
  const auto start = [&e](bool from_gallery) {
    e.guard([&e, from_gallery] {
      e.project.replace(*Document::start_from());
      from_gallery ? e.show_gallery() : e.gallery.clear();
    });
  };
  const auto ask_for_file = [&e] {
    const auto pick = [&e](const std::string& path) {
      e.guard([&e, path] { e.open(path); });
      return Status();
    };
    e.file_request = {
        "Open an effect", "Open", {".toml", ".plist", ".pex", ".particle"}, false, pick, e.home()};
  };
  all.insert(all.end(), {
                            {"File", "New effect", "Ctrl+N", [start] { start(false); }},
                            {"File", "New from the gallery…", "Ctrl+G", [start] { start(true); }},
                            {"File", "Open…", "Ctrl+O", ask_for_file},
                            {"File", "Save", "Ctrl+S", [&e] { e.save(); }},
                            {"File", "Save as…", "Ctrl+Shift+S", [&e] { e.save_as(); }},
                            {"File", "Allow files outside its folder", "",
                             [&e] { e.document.allow_folder("/"); }},
                            {"File", "Export…", "Ctrl+E", [&e] { e.exporting.open = true; },
                             e.session.stage() != nullptr},
                            {"File", "Quit", "Ctrl+Q", [&e] { e.guard([&e] { e.quit = true; }); }},
                        });
}

void add_edit_commands(Editor& e, std::vector<Command>& all) {
  const bool has_item = !e.selection.empty() && e.at(e.selection) != nullptr;
  const std::size_t index = has_item ? *e.selection.index() : 0;
  const std::size_t count = has_item ? e.at(e.selection.parent())->items().size() : 0;
  const bool is_layer = has_item && e.selection.key() == "layer";
  const std::string name = has_item ? item_name(*e.at(e.selection), e.selection) : "";
  const auto follow = [&e](const Status& status, std::size_t to) {
    if (e.check(status)) e.selection = e.selection.parent() / to;
  };
  const auto move_to = [&e, follow](std::size_t to) {
    return [&e, follow, to] { follow(e.document.move(e.selection, to), to); };
  };
  const auto select = [&e](const Path& path) { return [&e, path] { e.selection = path; }; };
  const Path next = has_item ? e.selection.parent() / (index + 1) : Path() / "layer" / 0;
  all.insert(all.end(), {
                            {"Edit", "Undo", "Ctrl+Z", [&e] { e.document.undo(); },
                             e.document.history().can_undo()},
                            {"Edit", "Redo", "Ctrl+Shift+Z", [&e] { e.document.redo(); },
                             e.document.history().can_redo()},
                            {"Edit", "Search…", "Ctrl+K", [&e] { e.search = ""; }},
                        });
  const std::size_t general = all.size();
  all.insert(
      all.end(),
      {
          {"Edit", "Duplicate", "Ctrl+D",
           [&e, follow, index] { follow(e.document.duplicate(e.selection), index + 1); }, has_item},
          {"Edit", "Delete", "Delete", [&e] { e.check(e.document.remove(e.selection)); }, has_item},
          {"Edit", "Move up", "Ctrl+Up", move_to(index - 1), index > 0},
          {"Edit", "Move down", "Ctrl+Down", move_to(index + 1), index + 1 < count},
          {"Edit", "Mute the layer", "M", [&e, name] { e.session.toggle_mute(name); }, is_layer,
           is_layer && e.session.muted(name)},
          {"Edit", "Solo the layer", "S", [&e, name] { e.session.toggle_solo(name); }, is_layer,
           is_layer && e.session.soloed(name)},
          {"", "Select the one above", "Up",
           select(index > 0 ? e.selection.parent() / (index - 1) : Path())},
          {"", "Select the one below", "Down", select(next), e.at(next) != nullptr},
      });
  for (Command& command : std::span(all).subspan(general)) command.on_selection = true;
}

void add_view_commands(Editor& e, std::vector<Command>& all) {
  const auto flip = [](bool& flag) { return [&flag] { flag = !flag; }; };
  Scene::Options& options = e.scene.options;
  all.insert(all.end(),
             {
                 {"View", "Fit the effect", "F", [&e] { e.fit_view(); }},
                 {"View", "Look straight on", "0", [&e] { e.view.framing.eye.reset(); },
                  e.view.framing.eye.has_value()},
                 {"View", "Keep this view as the preview", "", [&e] { keep_view(e); }},
                 {"View", "Handles and outlines", "H", flip(e.guides), true, e.guides},
                 {"View", "Grid", "G", flip(e.grid), true, e.grid},
                 {"View", "Overdraw", "O", flip(options.overdraw), true, options.overdraw},
                 {"", "Play or pause", "Space", [&e] { e.session.toggle_playing(); }},
                 {"", "Restart", "Home", [&e] { e.session.restart(); }},
                 {"", "Step back", "Left", [&e] { e.session.step(-1); }},
                 {"", "Step on", "Right", [&e] { e.session.step(1); }},
                 {"", "Loop", "L", [&e] { e.session.set_loops(!e.session.loops()); }},
             });
  for (const ToolInfo& info : kTools) {
    all.push_back({"", fmt::format("Tool: {}", info.name), info.keys,
                   [&e, tool = info.tool] { e.tool = tool; }, can_use(e, info.tool)});
  }
  for (std::size_t i = 0; i < std::size(kBackdrops); ++i) {
    all.push_back({"", fmt::format("Backdrop: {}", kBackdrops[i]), "",
                   [&options, i] { options.backdrop = static_cast<Backdrop>(i); }});
  }
}

}  // namespace

std::vector<Command> commands(Editor& editor) {
  std::vector<Command> all;
  add_file_commands(editor, all);
  add_edit_commands(editor, all);
  add_view_commands(editor, all);
  return all;
}

void draw_menu_item(Editor& editor, const Command& command) {
  if (ImGui::MenuItem(command.label.c_str(), std::string(command.keys).c_str(), command.checked,
                      command.enabled)) {
    editor.later = command.run;
  }
}

void run_shortcuts(Editor& editor) {
  const ImGuiIO& io = ImGui::GetIO();
  if (std::ranges::count(io.KeysDownDuration, 0.0f) == 0 || ImGui::IsAnyMouseDown() ||
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    return;
  }
  const bool typing = ImGui::IsAnyItemActive();
  for (const Command& command : commands(editor)) {
    const bool redoes = command.label == "Redo" && is_pressed("Ctrl+Y");
    if (command.keys.empty() || !command.enabled || !(is_pressed(command.keys) || redoes)) continue;
    if (typing && command.menu != "File" && command.keys != "Ctrl+K") continue;
    // What is being typed is entered in this frame, before the command runs.
    ImGui::ClearActiveID();
    editor.later = command.run;
  }
}

}  // namespace virga::editor
