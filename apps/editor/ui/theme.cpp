#include "editor/ui/theme.hpp"

#include <imgui_freetype.h>

#include <cmath>
#include <cstring>
#include <utility>

#include "virga/host.hpp"

namespace virga::editor {
namespace {

constexpr float kBodyPoints = 16;

/// Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
constexpr ImWchar kGlyphs[] = {0x20,   0x17f,  0x370,  0x45f,  0x2010, 0x203a, 0x2070,
                               0x207f, 0x2190, 0x2193, 0x2212, 0x221a, 0};

void set_colors(ImGuiStyle& style) {
  constexpr std::pair<ImGuiCol, ImU32> kColors[] = {
      {ImGuiCol_Text, kText},
      {ImGuiCol_TextDisabled, kFaint},
      {ImGuiCol_WindowBg, kPanel},
      {ImGuiCol_ChildBg, 0},
      {ImGuiCol_PopupBg, rgb(0x1f232c)},
      {ImGuiCol_Border, kHover},
      {ImGuiCol_FrameBg, kField},
      {ImGuiCol_FrameBgHovered, kHover},
      {ImGuiCol_FrameBgActive, kHover},
      {ImGuiCol_ScrollbarBg, 0},
      {ImGuiCol_ScrollbarGrab, kHover},
      {ImGuiCol_ScrollbarGrabHovered, kFaint},
      {ImGuiCol_ScrollbarGrabActive, kSoft},
      {ImGuiCol_CheckMark, kAccent},
      {ImGuiCol_Button, kField},
      {ImGuiCol_ButtonHovered, kHover},
      {ImGuiCol_ButtonActive, kChosen},
      {ImGuiCol_Header, kChosen},
      {ImGuiCol_HeaderHovered, kHover},
      {ImGuiCol_HeaderActive, kChosen},
      {ImGuiCol_Separator, kRule},
      {ImGuiCol_PlotHistogram, kAccent},
      {ImGuiCol_TextSelectedBg, faded(kAccent, 90)},
      {ImGuiCol_NavHighlight, 0},
      {ImGuiCol_ModalWindowDimBg, rgb(0x08090c, 170)},
  };
  for (const auto& [part, color] : kColors) {
    style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  }
}

}  // namespace

Status apply_theme(float scale) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
  // In the order of `Font`.
  const std::pair<const char*, float> faces[] = {{VIRGA_BODY_FONT, kBodyPoints},
                                                 {VIRGA_STRONG_FONT, kBodyPoints},
                                                 {VIRGA_BODY_FONT, 14},
                                                 {VIRGA_MONO_FONT, 14}};
  for (const auto& [path, points] : faces) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return Error{"cannot read the font: " + bytes.error().message, path};
    void* const owned = std::memcpy(IM_ALLOC(bytes->size()), bytes->data(), bytes->size());
    atlas.AddFontFromMemoryTTF(owned, static_cast<int>(bytes->size()), std::round(points * scale),
                               nullptr, kGlyphs);
  }
  if (!atlas.Build()) return Error{"cannot use the font", VIRGA_BODY_FONT};
  // This sets the distance between lines, and leaves the letters as they are.
  ImFont& mono = *font(Font::Mono);
  mono.FontSize += 2 * std::round(scale);
  for (ImFontGlyph& glyph : mono.Glyphs) {
    glyph.Y0 += std::round(scale);
    glyph.Y1 += std::round(scale);
  }

  ImGuiStyle style;
  style.WindowPadding = {10, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {4, 4};
  style.ScrollbarSize = 10;
  style.IndentSpacing = 8;
  style.FrameRounding = style.GrabRounding = 5;
  style.PopupRounding = style.WindowRounding = style.ChildRounding = 8;
  style.ChildBorderSize = 0;
  style.ScaleAllSizes(scale);
  set_colors(style);
  ImGui::GetStyle() = style;
  return {};
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

float px(float points) { return std::round(points * font(Font::Body)->FontSize / kBodyPoints); }

}  // namespace virga::editor
