#include "editor/ui/window.hpp"

#include <GLES3/gl3.h>
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <utility>

namespace virga::editor {
namespace {

constexpr int kSettlingFrames = 4;

Window& owner(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

Error window_error(const std::string& what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  return {what + ": " + (cause != nullptr ? cause : "no cause was given")};
}

/// GLFW numbers keys by their place on an American keyboard. Shortcuts go by their letters.
int by_letter(int key) {
  const char* name = key >= 0 && key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : nullptr;
  return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + name[0] - 'a' : key;
}

}  // namespace

Result<std::unique_ptr<Window>> Window::create(const WindowDef& def) {
  if (glfwInit() == 0) return window_error("cannot reach a display");
  std::unique_ptr<Window> made(new Window());
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Virga");

  float scale = 1;
  int room_x = INT_MAX, room_y = INT_MAX;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_x, &room_y);
  }
  const auto pixels = [&](int points, int room) {
    return std::min(static_cast<int>(static_cast<float>(points) * def.scale.value_or(scale)), room);
  };
  made->window_ = glfwCreateWindow(pixels(def.width, room_x), pixels(def.height, room_y), "Virga",
                                   nullptr, nullptr);
  if (made->window_ == nullptr) return window_error("cannot open a window with OpenGL 3.3");
  glfwSetWindowSizeLimits(made->window_, pixels(720, room_x), pixels(420, room_y), GLFW_DONT_CARE,
                          GLFW_DONT_CARE);
  glfwMakeContextCurrent(made->window_);
  glfwSwapInterval(1);
  made->own_scale_ = def.scale;

  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;
  io.UserData = &made->typing_;
  // Keys repeat as the system has them, and not by the length of a frame.
  io.KeyRepeatDelay = 1e9f;
  // This back end gives the keys' names, the clipboard and the pointer's shapes.
  ImGui_ImplGlfw_InitForOpenGL(made->window_, false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  made->listen();
  if (const Status status = made->rescale(); !status) return status.error();
  return made;
}

Window::~Window() {
  if (window_ != nullptr) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }
  glfwTerminate();
}

gl::Loader Window::loader() { return glfwGetProcAddress; }
double Window::now() { return glfwGetTime(); }

void Window::listen() {
  using enum Event::Kind;
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    std::deque<Event>& events = owner(window).events_;
    if (events.empty() || events.back().kind != Pointer) events.emplace_back();
    events.back().at = {static_cast<float>(x), static_cast<float>(y)};
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
    if (button < ImGuiMouseButton_COUNT)
      owner(window).events_.push_back({Button, button, action == GLFW_PRESS});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner(window).events_.push_back(
        {.kind = Wheel, .at = {static_cast<float>(x), static_cast<float>(y)}});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
    if (key < 0) return;
    const bool repeat = action == GLFW_REPEAT;
    std::deque<Event>& events = owner(window).events_;
    if (action != GLFW_PRESS) events.push_back({Key, by_letter(key), false, {}, repeat});
    if (action != GLFW_RELEASE) events.push_back({Key, by_letter(key), true, {}, repeat});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
    owner(window).events_.push_back({Letter, static_cast<int>(letter)});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    if (count > 0) owner(window).dropped_ = paths[0];
  });
  glfwSetWindowSizeCallback(window_,
                            [](GLFWwindow* window, int, int) { owner(window).presented_.reset(); });
  glfwSetWindowContentScaleCallback(
      window_, [](GLFWwindow* window, float, float) { owner(window).presented_.reset(); });
  glfwSetWindowRefreshCallback(window_,
                               [](GLFWwindow* window) { owner(window).presented_.reset(); });
}

Status Window::rescale() {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  scale = own_scale_.value_or(scale);
  if (std::exchange(scale_, scale) == scale) return {};
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  return apply_theme(scale);
}

void Window::wait(double seconds) {
  seconds > 0 && !unsettled() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
  if (unsettled() || !presented_ || dropped_ || glfwWindowShouldClose(window_) != 0)
    stirred_at_ = now();
}

void Window::feed() {
  ImGuiIO& io = ImGui::GetIO();
  if (hold_ > 0 && --hold_ > 0) return;
  bool pressed = false;
  for (bool more = true; more && !events_.empty();) {
    const Event event = events_.front();
    events_.pop_front();
    // Only a fresh press answers a dialog.
    const bool enters = event.code == GLFW_KEY_ENTER || event.code == GLFW_KEY_KP_ENTER;
    if (event.repeat && enters && !GImGui->OpenPopupStack.empty()) continue;
    if (event.kind == Event::Kind::Pointer) io.MousePos = event.at;
    if (event.kind == Event::Kind::Button) io.MouseDown[event.code] = event.down;
    if (event.kind == Event::Kind::Wheel) io.MouseWheel += event.at.y;
    if (event.kind == Event::Kind::Key) io.KeysDown[event.code] = event.down;
    if (event.kind == Event::Kind::Letter) io.AddInputCharacter(static_cast<unsigned>(event.code));
    const bool is_key = event.kind == Event::Kind::Key;
    pressed = (is_key && event.down) || event.kind == Event::Kind::Button;
    more = is_key && event.down && !events_.empty() && events_.front().kind == Event::Kind::Letter;
  }
  if (pressed) hold_ = kSettlingFrames;
  const auto either = [&io](int left, int right) {
    return io.KeysDown[left] || io.KeysDown[right];
  };
  io.KeyCtrl = either(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
  io.KeyShift = either(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
  io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT];
}

Status Window::begin_frame(bool with_input) {
  if (Status status = rescale(); !status) return status;
  ImGuiIO& io = ImGui::GetIO();
  ImGui_ImplOpenGL3_NewFrame();
  // The back end polls the pointer, which would run ahead of the queue.
  const ImVec2 pointer = io.MousePos;
  const auto buttons = std::to_array(io.MouseDown);
  ImGui_ImplGlfw_NewFrame();
  io.MousePos = pointer;
  std::ranges::copy(buttons, io.MouseDown);
  io.DeltaTime = std::max(io.DeltaTime, 1e-6f);
  if (with_input) feed();
  ImGui::NewFrame();
  return {};
}

void Window::end_frame() {
  ImGui::Render();
  // A popup that opens or closes takes a few frames to find its size.
  const ImGuiContext& context = *GImGui;
  if (std::ranges::any_of(context.Windows,
                          [](const ImGuiWindow* it) { return it->Active && it->Appearing; })) {
    hold_ = std::max(hold_, 2);
  }
}

void Window::present(bool textures_changed) {
  ImDrawData& data = *ImGui::GetDrawData();
  ImGuiID hash = 0;
  for (const ImDrawList* list :
       std::span(data.CmdLists, static_cast<std::size_t>(data.CmdListsCount))) {
    hash = ImHashData(list->VtxBuffer.Data,
                      static_cast<std::size_t>(list->VtxBuffer.size_in_bytes()), hash);
  }
  if (std::exchange(presented_, hash) == hash && !textures_changed) return;
  const ImVec4 panel = ImGui::ColorConvertU32ToFloat4(kPanel);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClearColor(panel.x, panel.y, panel.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(&data);
  glfwSwapBuffers(window_);
}

bool Window::hidden() const { return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0; }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

bool Window::take_close_request() {
  const bool requested = glfwWindowShouldClose(window_) != 0;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return requested;
}

}  // namespace virga::editor
