// Choosing a file, and the questions about unsaved work.
#include <imgui_stdlib.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "editor/ui/editor.hpp"

namespace virga::editor {
namespace {

namespace fs = std::filesystem;

bool is_wanted(const FileRequest& request, const fs::path& path) {
  return request.extensions.empty() ||
         std::ranges::any_of(request.extensions, [&](const std::string& it) {
           return same_letters(it, path.extension().string());
         });
}

void list_folder(FileRequest& request) {
  std::vector<FileRequest::Entry>& entries = request.entries.emplace();
  std::error_code error, ignored;
  for (fs::directory_iterator it(request.folder, error), end; it != end; it.increment(error)) {
    const FileRequest::Entry entry{it->path().filename().string(), it->is_directory(ignored)};
    if (!entry.name.starts_with('.') && (entry.folder || is_wanted(request, entry.name)))
      entries.push_back(entry);
  }
  std::ranges::sort(entries, {},
                    [](const FileRequest::Entry& it) { return std::pair(!it.folder, it.name); });
  request.problem = error ? error.message() : "";
}

void enter_folder(FileRequest& request, const fs::path& folder) {
  request.folder = (folder / "").lexically_normal().parent_path();
  request.entries.reset();
  request.replacing.clear();
}

/// Returns whether the dialog has done its job. `confirms` answers a warning about the same file.
bool accept(FileRequest& request, bool confirms) {
  const std::string warned = std::exchange(request.replacing, {});
  const char* home = std::getenv("HOME");
  const bool at_home = home != nullptr && request.name.starts_with("~/");
  fs::path path = at_home ? fs::path(home) / request.name.substr(2) : request.folder / request.name;
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    enter_folder(request, path);
    request.name.clear();
    return false;
  }
  if (request.saving && !is_wanted(request, path)) path += request.extensions[0];
  const bool exists = fs::exists(path, ignored);
  if (request.saving && request.asks && exists && !(confirms && warned == path.string())) {
    request.replacing = path.string();
    request.problem = path.filename().string() + " exists. Replace it?";
    return false;
  }
  const Status status =
      request.saving || exists ? request.pick(path.string()) : Error{"no such file", path.string()};
  if (!status) request.problem = status.error().text();
  return static_cast<bool>(status);
}

void draw_file_dialog(Editor& editor) {
  FileRequest& request = *editor.file_request;
  if (!begin_dialog(request.title.c_str(), 560)) return;
  if (!request.entries) list_folder(request);
  std::optional<fs::path> folder;
  if (icon_button(icon::kUp, "The folder above")) folder = request.folder.parent_path();
  put_text(request.folder.string(), ImGui::GetItemRectMax() + ImVec2(px(6), -px(12)), kSoft,
           Font::Small, ImGui::GetContentRegionAvail().x - px(30));

  bool accepted = false;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kWell);
  ImGui::BeginChild("files", {0, std::min(px(280), ImGui::GetIO().DisplaySize.y * 0.4f)}, false,
                    ImGuiWindowFlags_AlwaysUseWindowPadding);
  for (const FileRequest::Entry& entry : *request.entries) {
    const bool chosen = entry.name == request.name;
    if (!choice(entry.name, {}, chosen, entry.folder ? icon::kFolder : icon::kFile,
                ImGui::GetContentRegionAvail().x))
      continue;
    if (entry.folder) folder = request.folder / entry.name;
    if (!entry.folder) request.name = entry.name;
    accepted = chosen && !entry.folder;
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  gap(4);

  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-px(176));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(6)});
  bool confirms = ImGui::InputTextWithHint(
      "##name", "A name or a path", &request.name,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleVar();
  ImGui::SameLine();
  const bool cancelled =
      text_button("Cancel", Tone::Plain, px(82)) || ImGui::IsKeyPressedMap(ImGuiKey_Escape);
  ImGui::SameLine();
  accepted = text_button(request.verb, Tone::Main, px(82)) || accepted;
  paragraph(request.problem, kWrong);
  // It stands apart, so that a double click cannot answer the warning.
  if (!request.replacing.empty() && text_button("Replace")) confirms = true;
  if (folder) enter_folder(request, *folder);
  if (cancelled || ((accepted || confirms) && accept(request, confirms))) {
    editor.file_request.reset();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void draw_question(Editor& editor) {
  if (!begin_dialog("Save your changes?", 400)) return;
  paragraph(editor.document.name() + " has edits that are not saved.", kSoft, Font::Body);
  gap(10);
  const bool discard = text_button("Discard");
  from_right(px(2 * 82 + 6));
  const bool cancel =
      text_button("Cancel", Tone::Plain, px(82)) || ImGui::IsKeyPressedMap(ImGuiKey_Escape);
  ImGui::SameLine(0, px(6));
  const bool save = text_button("Save", Tone::Main, px(82)) ||
                    (ImGui::IsKeyPressedMap(ImGuiKey_Enter) && !ImGui::IsWindowAppearing());
  if (discard || cancel || save) {
    const Action action = std::exchange(editor.after_asking, nullptr);
    if (discard) editor.later = action;
    if (save) editor.later = [&editor, action] { editor.save(action); };
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void draw_binning(Editor& editor) {
  if (!begin_dialog("Throw this work away?", 400)) return;
  const Unsaved work = *editor.binning;
  paragraph("The recovered edits of " + (work.source.empty() ? "an untitled effect" : work.source) +
                " are saved nowhere else.",
            kSoft, Font::Body);
  gap(10);
  const bool discard = text_button("Throw away");
  from_right(px(82));
  const bool keep = text_button("Keep", Tone::Main, px(82)) ||
                    ImGui::IsKeyPressedMap(ImGuiKey_Escape) ||
                    ImGui::IsKeyPressedMap(ImGuiKey_Enter);
  if (discard) {
    editor.project.forget(work);
    editor.recoverable = editor.project.recoverable();
  }
  if (discard || keep) {
    editor.binning.reset();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace

void draw_dialogs(Editor& editor) {
  if (editor.after_asking) {
    draw_question(editor);
  } else if (editor.binning) {
    draw_binning(editor);
  } else if (editor.file_request) {
    draw_file_dialog(editor);
  } else if (editor.exporting.open) {
    draw_export(editor);
  } else {
    draw_search(editor);
  }
}

}  // namespace virga::editor
