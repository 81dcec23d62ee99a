// Icons, as strokes on a grid of 16 by 16, so that they are sharp at any scale.
#pragma once

#include <imgui.h>

#include <string_view>

namespace virga::editor {

/// Each letter begins a figure: L a line through points, P a closed one, F a filled convex one,
/// O a circle and D a disc (x, y, radius), and A an arc (x, y, radius, from, to in degrees).
using Icon = const char*;

namespace icon {
inline constexpr Icon kPlay = "F4 2 14 8 4 14";
inline constexpr Icon kPause =
    "F3.5 2.5 6.5 2.5 6.5 13.5 3.5 13.5 F9.5 2.5 12.5 2.5 12.5 13.5 9.5 13.5";
inline constexpr Icon kRestart = "L3.5 3 3.5 13 F13 3 13 13 5.5 8";
inline constexpr Icon kBack = "L10 3.5 5.5 8 10 12.5";
inline constexpr Icon kForward = "L6 3.5 10.5 8 6 12.5";
inline constexpr Icon kDown = "L4 6 8 10 12 6";
inline constexpr Icon kUp = "L4 10 8 6 12 10";
inline constexpr Icon kLoop = "A8 8 5.5 20 320 L13 1.5 12.8 5 9.3 4.8";
inline constexpr Icon kPlus = "L8 3 8 13 L3 8 13 8";
inline constexpr Icon kCross = "L4 4 12 12 L12 4 4 12";
inline constexpr Icon kMore = "D8 3.5 1.2 D8 8 1.2 D8 12.5 1.2";
inline constexpr Icon kCopy =
    "P6 6 13.5 6 13.5 13.5 6 13.5 L3 10.5 2.5 10.5 2.5 2.5 10.5 2.5 10.5 3";
inline constexpr Icon kBin =
    "L2.5 4.5 13.5 4.5 L4 4.5 4.7 14 11.3 14 12 4.5 L6 4.5 6 2 10 2 10 4.5";
inline constexpr Icon kEye = "A8 11.5 7.6 208 332 A8 4.5 7.6 28 152 D8 8 2";
inline constexpr Icon kShut = "A8 3 7.6 30 150 L3.5 9.5 2.5 11.5 L8 11 8 13 L12.5 9.5 13.5 11.5";
inline constexpr Icon kSolo = "O8 8 5.5 D8 8 2.2";
inline constexpr Icon kUndo = "L6 2.5 2.5 6 6 9.5 L2.5 6 10 6 A10 9.7 3.7 -90 90 L10 13.4 7 13.4";
inline constexpr Icon kRedo = "L10 2.5 13.5 6 10 9.5 L13.5 6 6 6 A6 9.7 3.7 90 270 L6 13.4 9 13.4";
inline constexpr Icon kSearch = "O7 7 4.5 L10.5 10.5 14 14";
inline constexpr Icon kFolder = "P1.5 3 6 3 7.5 5 14.5 5 14.5 13 1.5 13";
inline constexpr Icon kFile = "P3.5 1.5 9.5 1.5 12.5 4.5 12.5 14.5 3.5 14.5";
inline constexpr Icon kPointer = "P3.5 2 13 8.5 8.3 9.5 5.5 13.8";
inline constexpr Icon kMove =
    "L8 1.5 8 14.5 L1.5 8 14.5 8 L6 3.5 8 1.5 10 3.5 L6 12.5 8 14.5 10 12.5 L3.5 6 1.5 8 3.5 10 "
    "L12.5 6 14.5 8 12.5 10";
inline constexpr Icon kDrop = "A8 10 4.4 -30 210 L4.2 7.8 8 1.5 11.8 7.8";
inline constexpr Icon kStir = "A8 8 6 -60 180 A6 8 4 180 360 A8 8 2 0 180";
inline constexpr Icon kCrate =
    "P2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5 L2.5 2.5 13.5 13.5 L13.5 2.5 2.5 13.5";
inline constexpr Icon kCloud =
    "A4.3 9.7 2.9 90 270 A8 6.8 3.7 180 350 A11.7 9.5 3.1 -90 90 L4.3 12.6 11.7 12.6";
inline constexpr Icon kSparks = "D5 11 2.4 D11.5 8.5 1.7 D6.5 4.5 1.4 D12 3 1 D11.5 13.5 1";
inline constexpr Icon kSprite = "P2 3 14 3 14 13 2 13 L2 11.5 6 7.5 10.5 13 D10.5 6.3 1.2";
inline constexpr Icon kStack = "P8 2 14.5 5.7 8 9.4 1.5 5.7 L1.5 9.7 8 13.4 14.5 9.7";
inline constexpr Icon kWall = "L2.5 3 2.5 13 13.5 13 13.5 3";
inline constexpr Icon kSliders = "L2 5 14 5 L2 11 14 11 D10.5 5 2.2 D5.5 11 2.2";
inline constexpr Icon kFrame = "L2 6 2 2 6 2 L10 2 14 2 14 6 L14 10 14 14 10 14 L6 14 2 14 2 10";
inline constexpr Icon kGrid = "L5.5 2 5.5 14 L10.5 2 10.5 14 L2 5.5 14 5.5 L2 10.5 14 10.5";
inline constexpr Icon kContrast = "O8 8 6 F8 2 12.2 3.8 14 8 12.2 12.2 8 14";
inline constexpr Icon kOverlap = "O6 8 4.5 O10 8 4.5";
inline constexpr Icon kCube =
    "P8 1.5 13.8 4.7 13.8 11.3 8 14.5 2.2 11.3 2.2 4.7 L2.2 4.7 8 8 13.8 4.7 L8 8 8 14.5";
inline constexpr Icon kTick = "L3 8.5 6.5 12 13 4.5";
inline constexpr Icon kAlert = "P8 2 14.5 13.5 1.5 13.5 L8 6.3 8 9.6 D8 11.5 0.9";
inline constexpr Icon kVirga = "L2 3.5 14 3.5 L5 7 3 13 L9 7 6.5 14.5 L13 7 11.5 11.5";
}  // namespace icon

void draw_icon(Icon icon, ImVec2 center, ImU32 color, float points = 16);

/// For an item of a list, by the list's key and the item's type.
Icon icon_for(std::string_view list, std::string_view type);

}  // namespace virga::editor
