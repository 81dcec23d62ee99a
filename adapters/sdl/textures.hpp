// SDL's copies of a builder's textures. It has no mipmaps, so each draw picks one of a few sizes.
#pragma once

#include <SDL.h>

#include <map>

#include "virga/plain.hpp"

namespace virga::sdl {

class Textures {
 public:
  /// Null after a failure, which `SDL_GetError` tells.
  SDL_Texture* get(SDL_Renderer* renderer, const plain::Draw& draw);
  void free(std::uint64_t id) {
    copies_.erase(copies_.lower_bound({id, 0}), copies_.lower_bound({id + 1, 0}));
  }

 private:
  struct Copy {
    std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture{nullptr, SDL_DestroyTexture};
    std::optional<std::uint64_t> revision{};
  };

  std::map<std::pair<std::uint64_t, int>, Copy> copies_;  ///< By id and level.
};

}  // namespace virga::sdl
