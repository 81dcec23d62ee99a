// Starboard: steer a tug round a bay, and gather twenty stars before the sun sets. Kegs help.
//   example_game [HEIGHT IN PIXELS]
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "game.hpp"

namespace {

virga::Status play(GLFWwindow* window) {
  const auto threads = virga::make_thread_pool(2);
  virga::World world({.tasks = threads.get()});
  const auto effects = Effects::load(world, EFFECTS);
  if (!effects) return effects.error();
  auto renderer = virga::gl::Renderer::create({.load = glfwGetProcAddress});
  if (!renderer) return renderer.error();
  virga::Status status = renderer->prepare(world);

  const auto down = [&](int key) { return glfwGetKey(window, key) == GLFW_PRESS; };
  std::optional<Game> game(std::in_place, world, *effects);
  double played = glfwGetTime();
  for (; status && !glfwWindowShouldClose(window) && !down(GLFW_KEY_ESCAPE); glfwPollEvents()) {
    if (down(GLFW_KEY_R)) game.emplace(world, *effects);
    const Controls controls{.ahead = (down(GLFW_KEY_RIGHT) ? 1 : 0) - (down(GLFW_KEY_LEFT) ? 1 : 0),
                            .leap = down(GLFW_KEY_UP) || down(GLFW_KEY_SPACE),
                            .dive = down(GLFW_KEY_DOWN)};
    // A slow machine plays slowly, rather than falling ever further behind.
    const double now = glfwGetTime();
    for (played = std::max(played, now - 0.2); status && played < now; played += Game::kTick) {
      status = game->tick(controls);
    }

    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    if (status) status = renderer->draw(world, game->camera());
    glfwSwapBuffers(window);
  }
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  const int height = argc > 1 ? std::clamp(std::atoi(argv[1]), 90, 4320) : 540;
  glfwSetErrorCallback([](int, const char* text) { std::fprintf(stderr, "%s\n", text); });
  if (!glfwInit()) return 1;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(
      height * 16 / 9, height, "Starboard: left and right steer, up leaps, down dives, R restarts",
      nullptr, nullptr);
  if (window == nullptr) return 1;
  glfwSetWindowAspectRatio(window, 16, 9);
  glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);

  const virga::Status status = play(window);
  if (!status) std::fprintf(stderr, "%s\n", status.error().text().c_str());
  glfwTerminate();
  return status ? 0 : 1;
}
