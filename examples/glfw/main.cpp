// Plays an effect in a GLFW window:  example_glfw effects/campfire.toml
#include <GLFW/glfw3.h>

#include <cstdio>
#include <virga/virga.hpp>

namespace {

virga::Status play(GLFWwindow* window, const char* file) {
  virga::World world;
  const auto effect = world.load(file);
  if (!effect) return effect.error();
  if (const auto playing = world.play(*effect); !playing) return playing.error();

  auto renderer = virga::gl::Renderer::create({.load = glfwGetProcAddress});
  if (!renderer) return renderer.error();
  virga::Status status = renderer->prepare(world);

  for (double then = glfwGetTime(); status && !glfwWindowShouldClose(window); glfwPollEvents()) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClearColor(0.04f, 0.06f, 0.12f, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    const double now = glfwGetTime();
    const float aspect = static_cast<float>(width) / static_cast<float>(std::max(height, 1));
    status = world.advance(std::min(now - then, 0.1));
    if (status) status = renderer->draw(world, virga::Camera::flat({0, 1.6f}, 4, aspect));
    then = now;
    glfwSwapBuffers(window);
  }
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  glfwSetErrorCallback([](int, const char* text) { std::fprintf(stderr, "%s\n", text); });
  if (!glfwInit()) return 1;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  GLFWwindow* window = glfwCreateWindow(640, 480, "Virga", nullptr, nullptr);
  if (window == nullptr) return 1;
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);

  const virga::Status status = play(window, argc > 1 ? argv[1] : "effects/campfire.toml");
  if (!status) std::fprintf(stderr, "%s\n", status.error().text().c_str());
  glfwTerminate();
  return status ? 0 : 1;
}
