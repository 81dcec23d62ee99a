// The editor's colours, type and measures.
#pragma once

#include <imgui.h>

#include <cstdint>

#include "virga/geometry.hpp"
#include "virga/result.hpp"

namespace virga::editor {

constexpr ImU32 rgb(std::uint32_t hex, std::uint32_t alpha = 255) {
  return IM_COL32(hex >> 16, hex >> 8 & 255, hex & 255, alpha);
}

inline constexpr ImU32 kWell = rgb(0x121419);
inline constexpr ImU32 kPanel = rgb(0x1a1d24);
inline constexpr ImU32 kCard = rgb(0x22262f);
inline constexpr ImU32 kField = rgb(0x282d38);
inline constexpr ImU32 kHover = rgb(0x343a48);
inline constexpr ImU32 kRule = rgb(0x2b303b);
inline constexpr ImU32 kText = rgb(0xe6e9f0);
inline constexpr ImU32 kSoft = rgb(0xa9b1c2);
inline constexpr ImU32 kFaint = rgb(0x788196);
inline constexpr ImU32 kAccent = rgb(0x62adff);
inline constexpr ImU32 kChosen = rgb(0x27405f);
inline constexpr ImU32 kWarm = rgb(0xffbd66);
inline constexpr ImU32 kWrong = rgb(0xff7a80);
inline constexpr ImU32 kFormula = rgb(0x9be3b8);

enum class Font : std::uint8_t { Body, Strong, Small, Mono };

/// Builds the fonts and the style, for `scale` pixels to a point.
Status apply_theme(float scale);
ImFont* font(Font which);
/// Points as whole pixels.
float px(float points);

inline ImU32 packed(Color color) {
  return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a});
}
constexpr ImU32 faded(ImU32 color, std::uint32_t alpha) {
  return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

}  // namespace virga::editor
