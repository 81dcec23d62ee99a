#include <stdio.h>

typedef void (*GLFWglproc)(void);
GLFWglproc glfwGetProcAddress(const char* name);

void play(double dt, float aspect) {
  // SNIPPET c-and-lua.md: virga_world_create
}
