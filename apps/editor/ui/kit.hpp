// The editor's own small widgets.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "editor/ui/icons.hpp"
#include "editor/ui/theme.hpp"

namespace virga::editor {

/// Draws text from its left edge and vertical middle, cut short at `width`. Returns its width.
float put_text(std::string_view text, ImVec2 at, ImU32 color, Font face = Font::Body,
               float width = FLT_MAX);
float text_width(std::string_view text, Font face = Font::Body);
/// A wrapped paragraph, as an item.
void paragraph(std::string_view text, ImU32 color = kSoft, Font face = Font::Small);
/// For the last item, once the pointer has rested on it.
bool wants_tip();
void tip(std::string_view title, std::string_view body = {}, std::string_view footer = {});
/// A name of the schema as a label: "color_over_life" is "Color over life".
std::string label_of(std::string_view name);

/// An item with no look of its own, of at least a pixel. Returns whether it was clicked.
inline bool area(const char* id, ImVec2 size, ImGuiButtonFlags buttons = 0) {
  return ImGui::InvisibleButton(id, ImMax(size, {1, 1}), buttons);
}

struct Press {
  bool on = false;
  bool enabled = true;
  float points = 24;  ///< Its side.
  ImU32 color = kSoft;
};
bool icon_button(Icon icon, std::string_view help, const Press& press = {});
enum class Tone : std::uint8_t { Plain, Main, Flat };
bool text_button(std::string_view label, Tone tone = Tone::Plain, float width = 0);
bool toggle(const char* id, bool on);
/// Returns the one that was clicked.
std::optional<std::size_t> segments(std::span<const std::string_view> labels, std::size_t chosen,
                                    float width);
/// Looks like a field, and opens the popup `id` below itself. Follow true with `EndPopup`.
bool dropdown(const char* id, std::string_view shown, float width, bool dim = false);
/// A row of a menu or list, with a line of help under it if there is one.
bool choice(std::string_view label, std::string_view help = {}, bool chosen = false,
            Icon icon = nullptr, float width = 0);

/// Puts the next item on this line, `width` from its right end.
void from_right(float width);
void gap(float points);
void draw_checker(const ImRect& box);
/// Begins a centred dialog with a title. Follow true with `EndPopup`.
bool begin_dialog(const char* title, float points);

/// A box that is clicked to type in it, and, if it holds a number, dragged to change that.
struct Field {
  struct Drag {
    double value = 0;
    double step = 0.01;  ///< For a pixel, at the least. Larger values move faster.
    double min = -DBL_MAX, max = DBL_MAX;
    bool whole = false;
  };

  std::string text{};
  float width = 0;
  std::optional<Drag> drag{};
  std::string_view unit{};
  std::string_view hint{};  ///< Shown while there is no text.
  ImU32 color = kText;
  Font face = Font::Body;
  bool focus = false;  ///< Starts the typing.

  int lines = 1;
};

struct Entered {
  std::optional<std::string> text{};  ///< Once the typing has ended.
  std::optional<double> number{};     ///< While it is dragged.
  bool typing = false;
};

Entered field(const char* id, const Field& look);

/// What fields remember between frames. `ImGuiIO::UserData` points to one.
struct Typing {
  ImGuiID id = 0, previous = 0, wanted = 0;
  bool wants_next = false;
  int frames = 0, seen = 0;
  std::string text{};
  double dragged = 0, step = 0;
};

}  // namespace virga::editor
