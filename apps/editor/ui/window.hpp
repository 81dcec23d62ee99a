// The window, its GL context and Dear ImGui.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/ui/kit.hpp"
#include "virga/gl.hpp"

struct GLFWwindow;

namespace virga::editor {

struct WindowDef {
  int width = 1360, height = 820;  ///< In points.
  std::optional<float> scale{};    ///< Pixels to a point. Absent: the screen's.
};

/// Input is queued and given to ImGui one event to a frame, so that none is lost however slow the
/// drawing is. Such frames are cheap: only the last is drawn, and only if it looks different.
class Window {
 public:
  static Result<std::unique_ptr<Window>> create(const WindowDef& def);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] static gl::Loader loader();
  [[nodiscard]] static double now();

  /// Sleeps until there is input, or for `seconds`.
  void wait(double seconds);
  /// Without input, a frame only lays the panels out again.
  Status begin_frame(bool with_input);
  void end_frame();
  [[nodiscard]] bool has_input() const { return !events_.empty(); }
  /// Whether more frames have to run before one is worth drawing.
  [[nodiscard]] bool unsettled() const { return has_input() || hold_ > 0; }
  /// When there was last any input, or the screen lost the picture.
  [[nodiscard]] double stirred_at() const { return stirred_at_; }
  /// Draws the last frame, if it differs from the one on the screen or its textures do.
  void present(bool textures_changed);

  [[nodiscard]] bool hidden() const;
  void set_title(const std::string& title);
  /// Each of these is given once.
  bool take_close_request();
  std::optional<std::string> take_dropped_file() { return std::exchange(dropped_, std::nullopt); }

 private:
  struct Event {
    enum class Kind : std::uint8_t { Pointer, Button, Wheel, Key, Letter };
    Kind kind = Kind::Pointer;
    int code = 0;
    bool down = false;
    ImVec2 at{};
    bool repeat = false;  ///< Of a key that is held.
  };

  Window() = default;
  void listen();
  void feed();
  Status rescale();

  GLFWwindow* window_ = nullptr;
  std::optional<float> own_scale_;
  float scale_ = 0;
  std::deque<Event> events_;
  int hold_ = 3;  ///< Frames for popups and the keyboard's focus to follow the last event.
  std::optional<std::string> dropped_;
  std::string title_;
  Typing typing_;
  double stirred_at_ = 0;
  std::optional<ImGuiID> presented_;
};

}  // namespace virga::editor
