// Draws a world through an `SDL_Renderer`, with whichever driver that has.
#pragma once

#include <memory>

#include "virga/plain.hpp"

struct SDL_Renderer;
struct SDL_Texture;

namespace virga::sdl {

/// For `WorldDef::textures`.
HostTexture lend(SDL_Texture* texture, bool premultiplied = false);

/// Destroy it before its `SDL_Renderer`. After `SDL_RENDER_DEVICE_RESET`, make a new one.
class Renderer {
 public:
  /// Of `def`, it sets the first four itself.
  explicit Renderer(SDL_Renderer* renderer, plain::BuilderDef def = {});
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// Over the viewport of the present target. SDL cannot blend a world that is `linear`.
  Status draw(World& world, const Camera& camera, const Selection& selection = {});
  /// In the viewport's own coordinates, for a world with `y_down`.
  Status draw(World& world, const Selection& selection = {});

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace virga::sdl
