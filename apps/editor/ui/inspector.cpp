// The panel on the right: properties, source, shader and cost.
#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "editor/model/page.hpp"
#include "editor/ui/form.hpp"
#include "editor/ui/window.hpp"

namespace virga::editor {
namespace {

/// The first of the world's layers that comes from the selected one.
std::optional<std::size_t> selected_layer(Editor& editor) {
  if (editor.session.stage() == nullptr || editor.selection.key() != "layer") return std::nullopt;
  const std::vector<LayerInfo>& layers = editor.session.stage()->info().layers;
  const auto found = std::ranges::find(layers, *editor.selection.index(), &LayerInfo::entry);
  return found == layers.end() ? std::nullopt : std::optional<std::size_t>(found - layers.begin());
}

void draw_properties(Editor& editor) {
  if (editor.document.broken()) {
    paragraph("The text has an error, so its values cannot be shown.", kSoft, Font::Body);
    if (text_button("Show it in the source")) {
      editor.tab = Tab::Source;
      editor.source_line = editor.document.broken()->line;
    }
    return;
  }
  const Path path = editor.selection;
  const Value* table = editor.at(path);
  if (table == nullptr) return;
  const schema::Table* declared = declaration_at(editor.document.effect()->root, path);
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(px(8), px(10));
  draw_icon(path.empty() ? icon::kSliders : icon_for(path.key(), declared->name), at, kAccent);
  put_text(label_of(declared->name), at + ImVec2(px(16), 0), kText, Font::Strong);
  ImGui::Dummy({1, px(22)});
  tip(declared->help);
  ImGui::PushID(path.text().c_str());
  draw_form(editor, path, *table, *declared);
  ImGui::PopID();
  ImGui::Dummy({1, px(40)});
}

/// Fills the panel. `marked` is a line to scroll to and to stain.
bool draw_code(std::string& text, ImGuiInputTextFlags flags, int marked, bool scroll) {
  ImGui::PushFont(font(Font::Mono));
  ImGui::PushStyleColor(ImGuiCol_FrameBg, kWell);
  const bool changed = ImGui::InputTextMultiline("##code", &text, {-FLT_MIN, -FLT_MIN}, flags);
  ImGui::PopStyleColor();
  ImGuiWindow& box = *ImGui::GetCurrentWindow()->DC.ChildWindows.back();
  const float line = ImGui::GetFontSize();
  const float top = static_cast<float>(marked - 1) * line + ImGui::GetStyle().FramePadding.y;
  if (scroll) ImGui::SetScrollY(&box, top - box.Size.y / 3);
  if (marked > 0) {
    const ImVec2 at = box.Pos + ImVec2(0, top - box.Scroll.y);
    box.DrawList->PushClipRect(box.InnerRect.Min, box.InnerRect.Max);
    box.DrawList->AddRectFilled(at, at + ImVec2(box.Size.x, line), faded(kWrong, 50));
    box.DrawList->PopClipRect();
  }
  ImGui::PopFont();
  return changed;
}

void draw_source(Editor& editor) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  const std::string& whole = editor.document.text();
  const std::string mark(whole.starts_with(kMark) ? kMark : "");
  std::string text = with_line_ends(whole.substr(mark.size()), "\n");
  // While it has the keyboard, ImGui keeps a copy, which must not undo a change from elsewhere.
  if (editor.source_shown != whole && ImGui::GetActiveID() == ImGui::GetID("##code"))
    ImGui::ClearActiveID();
  const std::optional<Error>& error = editor.project.error();
  const int marked = error && error->file == editor.document.source() ? error->line : 0;
  if (draw_code(text, 0, marked, std::exchange(editor.source_line, std::nullopt).has_value())) {
    editor.document.set_text(mark + with_line_ends(text, line_end_of(whole)));
  }
  editor.source_shown = editor.document.text();
}

void draw_shader(Editor& editor) {
  const std::optional<std::size_t> layer = selected_layer(editor);
  if (!layer) return paragraph("Select a layer to see the GLSL that draws it.", kSoft, Font::Body);
  constexpr std::string_view kParts[] = {"Vertex", "Fragment", "Look"};
  int& part = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("part"));
  if (const auto picked = segments(kParts, static_cast<std::size_t>(part),
                                   ImGui::GetContentRegionAvail().x - px(34))) {
    part = static_cast<int>(*picked);
  }
  const std::string key = fmt::format("{} {} {}", editor.project.loads(), *layer, part);
  if (std::exchange(editor.shader_key, key) != key) {
    apps::Stage& stage = *editor.session.stage();
    const auto source = gl::shader_source(stage.world, stage.effect, *layer);
    editor.shader = !source     ? source.error().message
                    : part == 0 ? source->vertex
                    : part == 1 ? source->fragment
                                : source->look;
  }
  ImGui::SameLine();
  if (icon_button(icon::kCopy, "Copy", {.points = 28}))
    ImGui::SetClipboardText(editor.shader.c_str());
  draw_code(editor.shader, ImGuiInputTextFlags_ReadOnly, 0, false);
}

void draw_figure(std::string_view label, const std::string& figure, Font face = Font::Body) {
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, px(9));
  const float used = put_text(figure, at + ImVec2(width - text_width(figure), 0), kText);
  put_text(label, at, face == Font::Body ? kSoft : kText, face, width - used - px(8));
  ImGui::Dummy({width, px(18)});
}

void draw_cost(Editor& editor) {
  constexpr std::string_view kBackends[] = {"Automatic", "CPU", "GPU"};
  gl::Backend& backend = editor.scene.options.backend;
  if (const auto picked = segments(kBackends, static_cast<std::size_t>(backend),
                                   ImGui::GetContentRegionAvail().x)) {
    backend = static_cast<gl::Backend>(*picked);
    editor.measured_version = 0;
  }
  const gl::Renderer* renderer = editor.scene.painter().own();
  if (renderer == nullptr || editor.session.stage() == nullptr) return;
  paragraph(renderer->device(), kFaint);
  gap(4);
  draw_figure("Simulation", fmt::format("{:.2f} ms", editor.update_ms));
  draw_figure("Last edit, until drawn", fmt::format("{:.0f} ms", editor.edit_ms));
  draw_figure("Shaders that it compiled", fmt::format("{}", editor.edit_programs));

  const std::vector<LayerInfo>& layers = editor.session.stage()->info().layers;
  double slowest = 0;
  for (const LayerCost& cost : editor.costs) slowest = std::max(slowest, cost.milliseconds);
  for (std::size_t i = 0; i < std::min(layers.size(), editor.costs.size()); ++i) {
    const LayerCost& cost = editor.costs[i];
    gap(8);
    draw_figure(layers[i].name, fmt::format("{:.2f} ms", cost.milliseconds), Font::Strong);
    const ImVec2 at = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, px(4));
    const auto share = static_cast<float>(cost.milliseconds / std::max(slowest, 1e-6));
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, kField, px(2));
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + size * ImVec2(share, 1),
                                              cost.placement.gpu ? kAccent : kWarm, px(2));
    ImGui::Dummy(size);
    if (cost.count) {
      paragraph(fmt::format("{} particles", *cost.count) +
                (layers[i].type == LayerType::Particles
                     ? fmt::format(", at most {}", layers[i].peak)
                     : ""));
    }
    paragraph(fmt::format("{}: {}", cost.placement.gpu ? "GPU" : "CPU", cost.placement.why),
              kFaint);
  }
}

}  // namespace

void draw_inspector(Editor& editor) {
  constexpr std::string_view kTabs[] = {"Properties", "Source", "Shader", "Cost"};
  if (const auto picked =
          segments(kTabs, static_cast<std::size_t>(editor.tab), ImGui::GetContentRegionAvail().x)) {
    editor.tab = static_cast<Tab>(*picked);
  }
  gap(2);
  // Each selection keeps its own scroll.
  const std::string id = editor.tab == Tab::Properties
                             ? editor.selection.text()
                             : std::string(kTabs[static_cast<int>(editor.tab)]);
  if (ImGui::BeginChild(("of " + id).c_str())) {
    if (editor.tab == Tab::Properties) draw_properties(editor);
    if (editor.tab == Tab::Source) draw_source(editor);
    if (editor.tab == Tab::Shader) draw_shader(editor);
    if (editor.tab == Tab::Cost) draw_cost(editor);
  }
  ImGui::EndChild();
}

}  // namespace virga::editor
