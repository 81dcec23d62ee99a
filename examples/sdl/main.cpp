// A pond under clouds, and a fire that follows the mouse. There is no GL here: try it with
// SDL_RENDER_DRIVER=software.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdio>
#include <virga/sdl.hpp>

namespace {

constexpr int kWidth = 640, kHeight = 480;

virga::Status play(SDL_Renderer* screen) {
  virga::World world({.units = 100, .y_down = true});
  const auto pond = world.load("examples/pond.toml");
  if (!pond) return pond.error();
  const auto campfire = world.load("effects/campfire.toml");
  if (!campfire) return campfire.error();
  if (const auto playing = world.play(*pond, {.position = {0, kHeight}}); !playing)
    return playing.error();
  const virga::InstanceId fire = world.play(*campfire, {.position = {480, 330}});

  virga::sdl::Renderer renderer(screen);
  virga::Status status;
  for (Uint64 then = SDL_GetTicks64(); status; SDL_RenderPresent(screen)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return {};
      if (event.type != SDL_MOUSEMOTION) continue;
      world.move(fire, {{static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)}});
    }
    const Uint64 now = SDL_GetTicks64();
    status = world.advance(std::min(static_cast<double>(now - then) / 1000, 0.1));
    then = now;
    SDL_RenderClear(screen);
    if (status) status = renderer.draw(world);
  }
  return status;
}

}  // namespace

int main() {
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  SDL_Window* window = nullptr;
  SDL_Renderer* screen = nullptr;
  const bool opened = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                      SDL_CreateWindowAndRenderer(kWidth, kHeight, 0, &window, &screen) == 0;
  const virga::Status status = opened ? play(screen) : virga::Error{SDL_GetError()};
  if (!status) std::fprintf(stderr, "%s\n", status.error().text().c_str());
  SDL_Quit();
  return status ? 0 : 1;
}
