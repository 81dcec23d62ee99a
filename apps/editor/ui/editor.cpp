#include "editor/ui/editor.hpp"

#include <algorithm>
#include <utility>

#include "editor/ui/window.hpp"

namespace virga::editor {
std::filesystem::path Editor::home() const {
  const std::filesystem::path source = document.source();
  std::error_code ignored;
  const bool is_copy = !document.has_file() && (source.empty() || source.extension() == ".toml");
  return is_copy ? std::filesystem::current_path(ignored) : source.parent_path();
}

std::vector<Shelf> shelves() {
  const schema::Table& top = schema::effect();
  return {{Path() / "layer", top.find("layer"), "Layers"},
          {Path() / "collider", top.find("collider"), "Colliders"},
          {Path() / "preview" / "body", top.find("preview")->tables[0].find("body"), "Bodies"}};
}

std::vector<liquid::Substance> built_in_substances() {
  const Result<liquid::Liquid> empty = liquid::Liquid::create();
  return {empty->substances().begin(), empty->substances().end()};
}

bool is_shelf(const Path& path) { return std::ranges::count(shelves(), path, &Shelf::path) > 0; }

void Editor::tell(std::string message, bool is_error) {
  notice = std::move(message);
  notice_is_error = is_error;
  notice_until = Window::now() + (is_error ? 8 : 4);
}

bool Editor::check(const Status& status) {
  if (!status) tell(status.error().text(), true);
  return static_cast<bool>(status);
}

const Value* Editor::at(const Path& path) const {
  return document.effect() ? value_at(document.effect()->root, path) : nullptr;
}

const Value& Editor::fallback(const schema::Key& key) {
  const auto [known, is_new] = fallbacks.try_emplace(key.fallback);
  if (is_new) known->second = starter_value(key, {});
  return known->second;
}

void Editor::show(const Path& path) {
  selection = {};
  for (const Shelf& shelf : shelves()) {
    if (path.within(shelf.path) && path != shelf.path)
      selection = path.first(shelf.path.size() + 1);
  }
  if (path != selection) reveal = path;
  tab = Tab::Properties;
}

void Editor::add(const Path& list, const schema::Key& key, const schema::Table& table) {
  const auto append = [this, list](const Value& item) {
    Status status = document.append(list, item);
    if (status) show(list / (at(list)->items().size() - 1));
    return status;
  };
  const Value item = starter_table(key, table, setting());
  if (const schema::Key* file = needed_file(table)) {
    const auto pick = [this, append, item, file](const std::string& path) {
      Value named = item;
      named.set(file->name, relative_name(path, document.source()));
      return append(named);
    };
    file_request = {std::string(file->help), "Add", {}, false, pick, home()};
    return;
  }
  check(append(item));
}

void Editor::guard(Action action) {
  (document.modified() ? after_asking : later) = std::move(action);
}

void Editor::open(const std::string& path) {
  const Result<bool> recovered = project.open(path);
  if (!recovered) return tell(recovered.error().text(), true);
  gallery.clear();
  for (const Error& warning : document.warnings()) {
    tell(&warning == document.warnings().data() ? warning.message : notice + "\n" + warning.message,
         true);
  }
  if (*recovered) tell("Unsaved edits were recovered. Undo takes them back.");
}

void Editor::save(const Action& then) {
  if (!document.has_file()) return save_as(then);
  if (!check(document.save())) return;
  tell("Saved " + document.name());
  later = then;
}

void Editor::save_as(const Action& then) {
  const auto pick = [this, then](const std::string& path) {
    const Result<std::string> warning = document.save_as(path);
    if (!warning) return Status(warning.error());
    tell("Saved " + document.name() + (warning->empty() ? "" : "\n" + *warning), !warning->empty());
    gallery.clear();
    later = then;
    return Status();
  };
  file_request = {"Save the effect", "Save", {".toml"}, true, pick, home(), document.name()};
}

void Editor::browse(const Path& path, std::vector<std::string> extensions) {
  const auto pick = [this, path](const std::string& file) {
    document.allow_folder(std::filesystem::path(file).parent_path().string());
    return document.set(path, relative_name(file, document.source()));
  };
  file_request = {"Choose a file", "Use", std::move(extensions), false, pick, home()};
}

void Editor::resolve(Document::Side keep) {
  const Result<std::string> aside = document.resolve(keep);
  if (!aside) return tell(aside.error().text(), true);
  tell("The other side is in " + std::filesystem::path(*aside).filename().string());
}

void Editor::show_gallery() {
  const auto entries = apps::list_gallery();
  if (!entries) return tell(entries.error().text(), true);
  gallery = *entries;
  recoverable = project.recoverable();
}

void Editor::fit_view() {
  if (session.stage() == nullptr) return;
  const auto framing =
      apps::frame_effect(*session.effect(), session.stage()->info(), view.size.x / view.size.y);
  if (!framing) return tell(framing.error().text(), true);
  view.framing = *framing;
  // A viewport that is taller than it is wide still shows the preview's square.
  if (session.stage()->info().preview.height && view.size.y > view.size.x) {
    view.zoom(view.size.y / view.size.x, {view.size.x / 2, view.size.y / 2});
  }
}

}  // namespace virga::editor
