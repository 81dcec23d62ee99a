#include "textures.hpp"

#include <cmath>

namespace virga::sdl {
namespace {

/// The smallest that is still sharp on the largest quad.
int level_for(const plain::Draw& draw, float pixels_in_a_unit) {
  const plain::Texture& texture = *draw.texture;
  if (!draw.quads || texture.levels == 1) return 0;
  float most = 0;  // The square of the pixels in a texel.
  for (std::size_t i = 0; i < draw.vertices.size(); i += 4) {
    const plain::Vertex& a = draw.vertices[i];
    for (const plain::Vertex& b : draw.vertices.subspan(i + 1, 2)) {
      const float texels = (b.u - a.u) * static_cast<float>(texture.width) +
                           (b.v - a.v) * static_cast<float>(texture.height);
      most = std::max(most,
                      ((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)) / (texels * texels));
    }
  }
  const float level = -std::log2(std::sqrt(most) * pixels_in_a_unit);
  return static_cast<int>(std::clamp(level, 0.0f, static_cast<float>(texture.levels - 1)));
}

/// Each texel is the mean of a square of them.
void shrink(const plain::Texture& texture, Image& small) {
  small.rgba.resize(std::size_t{4} * small.width * small.height);
  std::vector<std::uint64_t> sums(small.rgba.size()), counts(small.rgba.size());
  const std::uint8_t* value = texture.rgba;
  for (int y = 0; y < texture.height; ++y) {
    for (int x = 0; x < texture.width; ++x) {
      const int texel =
          y * small.height / texture.height * small.width + x * small.width / texture.width;
      for (int i = 4 * texel; i < 4 * texel + 4; ++i) {
        sums[i] += *value++;
        ++counts[i];
      }
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    small.rgba[i] = static_cast<std::uint8_t>((sums[i] + counts[i] / 2) / counts[i]);
  }
}

}  // namespace

SDL_Texture* Textures::get(SDL_Renderer* renderer, const plain::Draw& draw) {
  const plain::Texture& texture = *draw.texture;
  if (texture.rgba == nullptr)
    return std::bit_cast<SDL_Texture*>(static_cast<std::uintptr_t>(texture.handle));
  float scale = 1;
  SDL_RenderGetScale(renderer, &scale, nullptr);
  const int level = level_for(draw, scale);
  Copy& copy = copies_[{texture.id, level}];
  if (copy.revision == texture.revision) return copy.texture.get();

  Image small{std::max(texture.width >> level, 1), std::max(texture.height >> level, 1)};
  if (level > 0) shrink(texture, small);
  if (!copy.texture) {
    copy.texture.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                         small.width, small.height));
    if (!copy.texture) return nullptr;
    SDL_SetTextureScaleMode(copy.texture.get(),
                            texture.smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
  }
  if (SDL_UpdateTexture(copy.texture.get(), nullptr, level > 0 ? small.rgba.data() : texture.rgba,
                        4 * small.width) != 0) {
    return nullptr;
  }
  copy.revision = texture.revision;
  return copy.texture.get();
}

}  // namespace virga::sdl
