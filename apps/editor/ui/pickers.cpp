// Colours and textures.
#include <algorithm>
#include <filesystem>

#include "editor/ui/values.hpp"

namespace virga::editor {
namespace {

constexpr int kTextureColumns = 5;

void draw_thumbnail(Editor& editor, const std::string& name, const ImRect& box) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.Min, box.Max, kWell, px(4));
  if (name.empty() || !ImGui::IsRectVisible(box.Min, box.Max)) return;
  if (const Picture* picture = editor.scene.thumbnail(name, *editor.document.effect())) {
    list.AddImage(picture->id(), box.Min + ImVec2(px(2), px(2)), box.Max - ImVec2(px(2), px(2)));
  }
}

}  // namespace

Changed edit_color(const Slot& slot, const Value& value) {
  const std::optional<Color> color = color_of(value);
  const float side = ImGui::GetFrameHeight();
  if (area("swatch", {1.5f * side, side})) ImGui::OpenPopup("picker");
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_checker(box);
  if (color) {
    // Its left half leaves out the alpha.
    list.AddRectFilled(box.Min, box.Max, packed(*color), px(4));
    list.AddRectFilled(box.Min, {box.GetCenter().x, box.Max.y}, faded(packed(*color), 255), px(4),
                       ImDrawFlags_RoundCornersLeft);
  }
  list.AddRect(box.Min, box.Max, ImGui::IsItemHovered() ? kText : rgb(0xffffff, 30), px(4));
  ImGui::SameLine(0, px(4));
  Changed changed = edit_typed(slot.narrowed(slot.width - box.GetWidth() - px(4)), value);

  if (ImGui::BeginPopup("picker")) {
    const Color old = color.value_or(Color{});
    float channels[] = {old.r, old.g, old.b, old.a};
    ImGui::SetNextItemWidth(px(250));
    if (ImGui::ColorPicker4("##color", channels,
                            ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_NoOptions)) {
      changed = color_value({channels[0], channels[1], channels[2], channels[3]}, value);
    }
    ImGui::EndPopup();
  }
  return changed;
}

Changed edit_texture(const Slot& slot, const Value& value) {
  const bool has_options = value.is(Kind::Table);
  const std::string name = has_options ? text_in(value, "image") : value.text();
  const float side = ImGui::GetFrameHeight();
  ImGui::Dummy({side, side});
  draw_thumbnail(slot.editor, name, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
  ImGui::SameLine(0, px(4));
  if (!dropdown("textures", name.empty() ? "none" : name, slot.width - side - px(4), slot.dim))
    return {};

  std::vector<std::string> names(schema::builtin_textures().begin(),
                                 schema::builtin_textures().end());
  for (const auto& image : slot.editor.document.effect()->images) names.push_back(image.first);
  if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  Changed changed;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i % kTextureColumns != 0) ImGui::SameLine();
    ImGui::PushID(static_cast<int>(i));
    if (area("texture", {px(68), px(86)})) {
      changed = has_options ? value : names[i];
      if (has_options) changed->set("image", names[i]);
    }
    ImGui::PopID();
    const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMin() + ImVec2(px(68), px(68)));
    draw_thumbnail(slot.editor, names[i], box);
    if (names[i] == name || ImGui::IsItemHovered()) {
      ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, names[i] == name ? kAccent : kSoft,
                                          px(4), 0, px(2));
    }
    put_text(names[i], {box.Min.x, box.Max.y + px(9)}, kSoft, Font::Small, box.GetWidth() + px(4));
  }
  const bool browsing = text_button("Choose a file…");
  if (browsing) {
    slot.editor.browse(has_options ? slot.path / "image" : slot.path,
                       {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif"});
  }
  if (!has_options && !name.empty() && !slot.key.tables.empty()) {
    ImGui::SameLine();
    if (text_button("Region and filter")) changed = Value::table({{"image", name}});
  }
  if (changed || browsing) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return changed;
}

}  // namespace virga::editor
