// The dialog that bakes the effect.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/ui/values.hpp"

namespace virga::editor {
namespace {

// In the order of `bake::Form`.
constexpr std::string_view kFormNames[] = {"Picture", "Frames", "Sprite sheet",
                                           "WebP",    "GIF",    "MP4"};
constexpr std::string_view kFormEndings[] = {".png", "-%04d.png", ".png", ".webp", ".gif", ".mp4"};

void begin_line(std::string_view label) {
  put_text(label, ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetFrameHeight() / 2), kSoft);
  ImGui::Dummy({px(170), ImGui::GetFrameHeight()});
}

void edit_setting(Editor& editor, double& number, const schema::Key& key) {
  ImGui::SameLine();
  ImGui::PushID(&number);
  const Changed changed = edit_typed({editor, key, {}, px(120)}, number);
  if (changed && changed->is(Kind::Number)) {
    number = std::clamp(
        key.type == schema::Type::Whole ? std::round(changed->number()) : changed->number(),
        key.min, key.max);
  }
  ImGui::PopID();
}

void edit_switch(std::string_view label, bool& on) {
  begin_line(label);
  ImGui::SameLine();
  ImGui::PushID(&on);
  on = on != toggle("switch", on);
  ImGui::PopID();
}

void draw_settings(Editor& editor, Export& it) {
  const auto whole = [](std::string_view unit, double max) {
    return schema::Key{
        .name = unit, .type = schema::Type::Whole, .unit = unit, .min = 1, .max = max, .help = {}};
  };
  constexpr schema::Key kSeconds{
      .name = "time", .unit = "s", .min = 0, .max = liquid::kMaxAdvance, .help = {}};
  const float width = ImGui::GetContentRegionAvail().x;
  if (const auto picked = segments(kFormNames, static_cast<std::size_t>(it.form), width)) {
    it.form = static_cast<bake::Form>(*picked);
  }
  gap(6);
  begin_line("Size of a frame");
  edit_setting(editor, it.width, whole("wide", kMaxImageSide));
  edit_setting(editor, it.height, whole("high", kMaxImageSide));
  if (it.form != bake::Form::Picture) {
    begin_line("From and to");
    edit_setting(editor, it.from, kSeconds);
    edit_setting(editor, it.to, kSeconds);
    begin_line("Frames a second");
    edit_setting(editor, it.fps, whole("fps", bake::kMaxFps));
    edit_switch("Seamless loop", it.seamless);
  }
  begin_line("Supersampling, blur");
  edit_setting(editor, it.supersample, whole("× a side", bake::kMaxSupersample));
  edit_setting(editor, it.blur, whole("moments", bake::kMaxBlurSamples));
  if (it.form != bake::Form::Mp4) edit_switch("Transparent", it.transparent);
  edit_switch("The viewport's camera", it.this_view);
  gap(6);
  const std::string_view ending = kFormEndings[static_cast<std::size_t>(it.form)];
  const Entered stem =
      field("output", {.text = it.stem, .width = width - px(120), .hint = "Where to write it"});
  if (stem.text) it.stem = *stem.text;
  put_text(ending, ImGui::GetItemRectMax() + ImVec2(px(4), -ImGui::GetFrameHeight() / 2), kSoft);
  from_right(px(24));
  if (icon_button(icon::kFolder, "Choose where")) {
    const std::filesystem::path path = it.stem;
    const std::string extension(ending.substr(ending.find('.')));
    const auto pick = [&it](const std::string& file) {
      it.stem = std::filesystem::path(file).replace_extension().string();
      return Status();
    };
    editor.file_request = {"Export to",
                           "Choose",
                           {extension},
                           true,
                           pick,
                           path.parent_path(),
                           path.filename().string() + extension};
    // The export asks, once it knows all its files.
    editor.file_request->asks = false;
  }
}

bake::Job job_of(const Editor& editor) {
  const Export& it = editor.exporting;
  std::string stem;
  for (const char c : it.stem) stem.append(c == '%' && it.form == bake::Form::Frames ? 2 : 1, c);
  bake::Job job{.output = stem.append(kFormEndings[static_cast<std::size_t>(it.form)]),
                .width = static_cast<int>(it.width),
                .height = static_cast<int>(it.height),
                .sources = editor.document.imported(),
                .supersample = static_cast<int>(it.supersample),
                .motion_blur = static_cast<int>(it.blur),
                .backend = editor.scene.options.backend};
  if (it.form == bake::Form::Sheet) job.sheet.emplace();
  if (it.form == bake::Form::Picture) {
    job.time = editor.session.time();
  } else {
    job.from = it.from;
    job.fps = it.fps;
    (it.seamless ? job.loop : job.to) = it.seamless ? it.to - it.from : it.to;
  }
  if (it.transparent && it.form != bake::Form::Mp4) job.background = Color{0, 0, 0, 0};
  if (it.this_view) job.view = editor.view.framing;
  return job;
}

std::string replacing_question(const std::vector<std::string>& files) {
  const auto name = [](const std::string& path) {
    return std::filesystem::path(path).filename().string();
  };
  if (files.size() == 1) return name(files[0]) + " exists. Replace it?";
  return fmt::format(
      "{} and {} exist. Replace them?", name(files[0]),
      files.size() == 2 ? name(files[1]) : fmt::format("{} more frames", files.size() - 1));
}

/// `confirms` answers a warning about the same files.
void start_baking(Editor& editor, bool confirms) {
  Export& it = editor.exporting;
  const bake::Job job = job_of(editor);
  const std::vector<std::string> warned = std::exchange(it.replacing, {});
  if (const auto replaced = bake::files_replaced_by(job); !replaced) {
    it.problem = replaced.error().text();
  } else if (editor.project.error()) {
    it.problem = "The effect has an error: " + editor.project.error()->message;
  } else if (!replaced->empty() && !(confirms && warned == *replaced)) {
    it.replacing = *replaced;
    it.problem = replacing_question(*replaced);
  } else {
    it.problem.clear();
    it.baking = std::make_unique<Baking>();
    it.baking->thread = std::thread([&baking = *it.baking, job, effect = editor.document.effect()] {
      const auto progress = [&baking](const bake::Progress& now) {
        const std::lock_guard lock(baking.mutex);
        baking.progress = now;
      };
      Result<bake::Report> result = bake::run(*effect, job, {progress, &baking.cancel});
      const std::lock_guard lock(baking.mutex);
      baking.result = std::move(result);
    });
  }
}

/// Returns the result, once there is one.
std::optional<Result<bake::Report>> draw_progress(Baking& baking) {
  const std::lock_guard lock(baking.mutex);
  const auto& [done, frames, seconds_left] = baking.progress;
  paragraph(frames == 0
                ? "Starting…"
                : fmt::format("Frame {} of {}", done, frames) +
                      (seconds_left ? fmt::format(", about {:.0f} s left", *seconds_left) : ""),
            kSoft, Font::Body);
  ImGui::ProgressBar(static_cast<float>(done) / static_cast<float>(std::max(frames, 1)),
                     {-FLT_MIN, px(8)}, "");
  gap(8);
  if (text_button("Cancel") || ImGui::IsKeyPressedMap(ImGuiKey_Escape)) baking.cancel = true;
  return baking.result;
}

}  // namespace

void draw_export(Editor& editor) {
  Export& it = editor.exporting;
  if (std::exchange(it.document, editor.project.documents()) != editor.project.documents()) {
    it.stem = (editor.home() / editor.document.name()).replace_extension().string();
    it.from = 0;
    it.to = editor.session.loops() ? editor.session.length() : 2;
    it.seamless = !editor.session.loops() && !editor.session.has(LayerType::Liquid);
  }
  const bool was_typing = ImGui::IsAnyItemActive();
  if (!begin_dialog("Export", 480)) return;
  if (!it.baking) {
    draw_settings(editor, it);
    paragraph(it.problem, kWrong);
    gap(8);
    // It stands apart, so that a double click cannot answer the warning.
    const bool replaces = !it.replacing.empty() && text_button("Replace");
    if (it.replacing.empty()) ImGui::Dummy({});
    from_right(px(2 * 82 + 6));
    const auto is_struck = [&](ImGuiKey key) {
      return !was_typing && !ImGui::IsWindowAppearing() && ImGui::IsKeyPressedMap(key);
    };
    it.open = !text_button("Close", Tone::Plain, px(82)) && !is_struck(ImGuiKey_Escape);
    ImGui::SameLine(0, px(6));
    const bool confirms = replaces || is_struck(ImGuiKey_Enter);
    if (text_button("Export", Tone::Main, px(82)) || confirms) start_baking(editor, confirms);
  } else if (const auto result = draw_progress(*it.baking)) {
    if (*result) {
      std::string message =
          "Exported " + std::filesystem::path((*result)->files.front()).filename().string();
      for (const std::string& note : (*result)->notes) message += "\n" + note;
      editor.tell(message);
      it.open = false;
    } else if (!it.baking->cancel) {
      it.problem = result->error().text();
    }
    it.baking.reset();
  }
  if (!it.open) {
    it.replacing.clear();
    it.problem.clear();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace virga::editor
