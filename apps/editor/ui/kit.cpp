#include "editor/ui/kit.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace virga::editor {
namespace {

constexpr float kTipSeconds = 0.45f;

struct Pad {
  bool pressed = false, hovered = false;
  ImRect box{};
};

Pad pad(std::string_view id, ImVec2 size) {
  ImGui::PushID(id.data(), id.data() + id.size());
  const bool pressed = area("", size);
  ImGui::PopID();
  return {pressed, ImGui::IsItemHovered(), {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}};
}

void fill(const ImRect& box, ImU32 color) {
  ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, color, px(5));
}

void put_centered(std::string_view text, const ImRect& box, ImU32 color, Font face) {
  put_text(text, box.GetCenter() - ImVec2(text_width(text, face) / 2, 0), color, face);
}

}  // namespace

float text_width(std::string_view text, Font face) {
  const ImFont& type = *font(face);
  return text.empty()
             ? 0
             : type.CalcTextSizeA(type.FontSize, FLT_MAX, 0, text.data(), text.data() + text.size())
                   .x;
}

float put_text(std::string_view text, ImVec2 at, ImU32 color, Font face, float width) {
  const ImFont& type = *font(face);
  std::string shown(text.substr(0, text.find('\n')));
  if (shown.size() < text.size() || text_width(shown, face) > width) {
    const char* end = nullptr;
    type.CalcTextSizeA(type.FontSize, width - text_width("…", face), 0, shown.c_str(), nullptr,
                       &end);
    shown = shown.substr(0, static_cast<std::size_t>(end - shown.c_str())) + "…";
  }
  ImGui::GetWindowDrawList()->AddText(
      &type, type.FontSize, ImFloor(at - ImVec2(0, type.FontSize / 2)), color, shown.c_str());
  return text_width(shown, face);
}

void paragraph(std::string_view text, ImU32 color, Font face) {
  if (text.empty()) return;
  std::string plain(text);
  if (face != Font::Mono) std::erase(plain, '`');
  ImGui::PushFont(font(face));
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", plain.c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

bool wants_tip() {
  return ImGui::IsItemHovered() && !ImGui::IsAnyItemActive() &&
         GImGui->HoveredIdNotActiveTimer > kTipSeconds;
}

void tip(std::string_view title, std::string_view body, std::string_view footer) {
  if (title.empty() || !wants_tip()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(300));
  paragraph(title, kText, body.empty() ? Font::Small : Font::Strong);
  paragraph(body);
  paragraph(footer, kFaint);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

std::string label_of(std::string_view name) {
  std::string label(name);
  std::ranges::replace(label, '_', ' ');
  label[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(label[0])));
  return label;
}

bool icon_button(Icon icon, std::string_view help, const Press& press) {
  const Pad it = pad(help, {px(press.points), px(press.points)});
  const bool lit = it.hovered && press.enabled;
  if (press.on || lit) fill(it.box, press.on ? kChosen : kHover);
  const ImU32 color = press.on ? kAccent : lit ? kText : press.color;
  draw_icon(icon, it.box.GetCenter(), press.enabled ? color : faded(kFaint, 110),
            press.points < 26 ? 14 : 16);
  tip(help);
  return it.pressed && press.enabled;
}

bool text_button(std::string_view label, Tone tone, float width) {
  const Font face = tone == Tone::Main ? Font::Strong : Font::Body;
  const float natural = text_width(label, face) + px(tone == Tone::Flat ? 18 : 26);
  const Pad it = pad(label, {width > 0 ? width : natural, px(28)});
  if (tone == Tone::Main) {
    fill(it.box, it.hovered ? rgb(0x8cc3ff) : kAccent);
  } else if (tone == Tone::Plain || it.hovered) {
    fill(it.box, it.hovered ? kHover : kField);
  }
  const ImU32 quiet = tone == Tone::Flat && !it.hovered ? kSoft : kText;
  put_centered(label, it.box, tone == Tone::Main ? kWell : quiet, face);
  return it.pressed;
}

bool toggle(const char* id, bool on) {
  const Pad it = pad(id, {px(30), ImGui::GetFrameHeight()});
  const ImVec2 middle = it.box.GetCenter(), half(px(14), px(8));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(middle - half, middle + half, on ? kAccent : kHover, half.y);
  list.AddCircleFilled(middle + ImVec2(px(on ? 6 : -6), 0), px(6),
                       on           ? kWell
                       : it.hovered ? kText
                                    : kFaint);
  return it.pressed;
}

std::optional<std::size_t> segments(std::span<const std::string_view> labels, std::size_t chosen,
                                    float width) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  fill({start, start + ImVec2(width, px(28))}, kWell);
  float spare = width;
  for (const std::string_view label : labels) spare -= text_width(label, Font::Small);
  std::optional<std::size_t> clicked;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const float share = std::max(spare, 1.0f) / static_cast<float>(labels.size());
    Pad it = pad(labels[i], {text_width(labels[i], Font::Small) + share, px(28)});
    it.box.Expand(-px(2));
    if (i == chosen) fill(it.box, kHover);
    put_centered(labels[i], it.box, i == chosen || it.hovered ? kText : kFaint, Font::Small);
    if (it.pressed) clicked = i;
  }
  return clicked;
}

bool dropdown(const char* id, std::string_view shown, float width, bool dim) {
  const Pad it = pad(std::string("open ") + id, {width, ImGui::GetFrameHeight()});
  fill(it.box, it.hovered ? kHover : dim ? kCard : kField);
  const float middle = it.box.GetCenter().y;
  put_text(shown, {it.box.Min.x + px(8), middle}, dim ? kFaint : kText, Font::Body, width - px(28));
  draw_icon(icon::kDown, {it.box.Max.x - px(12), middle}, kFaint, 12);
  if (it.pressed) ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id)) return false;
  // It opens towards the middle of the window.
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool leftwards = it.box.GetCenter().x > screen.x / 2, upwards = it.box.Min.y > screen.y / 2;
  const float edge = upwards ? it.box.Min.y - px(3) : it.box.Max.y + px(3);
  ImGui::SetNextWindowPos({leftwards ? it.box.Max.x : it.box.Min.x, edge}, ImGuiCond_Always,
                          {leftwards ? 1.0f : 0, upwards ? 1.0f : 0});
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {FLT_MAX, (upwards ? edge : screen.y - edge) - px(8)});
  return ImGui::BeginPopup(id);
}

bool choice(std::string_view label, std::string_view help, bool chosen, Icon icon, float width) {
  const float inset = px(icon != nullptr ? 32 : 8);
  const float natural =
      std::max(text_width(label), std::min(text_width(help, Font::Small), px(340)));
  if (width == 0) width = std::max(natural + inset + px(12), ImGui::GetContentRegionAvail().x);
  const Pad it = pad(label, {width, px(help.empty() ? 26 : 42)});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + px(1));
  if (!ImGui::IsRectVisible(it.box.Min, it.box.Max)) return false;
  if (chosen || it.hovered) fill(it.box, chosen ? kChosen : kField);
  const float line = it.box.Min.y + px(13), room = width - inset - px(6);
  if (icon != nullptr) draw_icon(icon, {it.box.Min.x + px(16), line}, chosen ? kAccent : kSoft, 15);
  put_text(label, {it.box.Min.x + inset, line}, kText, Font::Body, room);
  std::string plain(help);
  std::erase(plain, '`');
  put_text(plain, {it.box.Min.x + inset, line + px(17)}, chosen ? kSoft : kFaint, Font::Small,
           room);
  return it.pressed;
}

void from_right(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - width);
}

void gap(float points) { ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(points)); }

void draw_checker(const ImRect& box) {
  ImGui::RenderColorRectWithAlphaCheckerboard(ImGui::GetWindowDrawList(), box.Min, box.Max,
                                              rgb(0x000000, 170), px(6), {}, px(4));
}

bool begin_dialog(const char* title, float points) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos({screen.x / 2, std::min(px(110), screen.y / 10)}, ImGuiCond_Always,
                          {0.5f, 0});
  ImGui::SetNextWindowSize({std::min(px(points), screen.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(16)});
  const bool open = ImGui::BeginPopupModal(
      title, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  // It is there at once, with no frames of fading in.
  GImGui->DimBgRatio = 1;
  if (open && title[0] != '#') {
    paragraph(title, kText, Font::Strong);
    gap(6);
  }
  return open;
}

}  // namespace virga::editor
