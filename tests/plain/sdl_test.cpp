// SDL's software renderer needs no window.
#include "virga/sdl.hpp"

#include <SDL.h>

#include "plain/rivals.hpp"
#include "plain/subjects.hpp"

namespace virga::test {
namespace {

struct Software {
  Image draw(World& world, const Camera& camera) {
    SDL_SetRenderDrawColor(screen.get(), 51, 77, 102, 255);
    SDL_RenderClear(screen.get());
    must(renderer.draw(world, camera));
    SDL_RenderFlush(screen.get());
    const auto* bytes = static_cast<const std::uint8_t*>(surface->pixels);
    return {kSide, kSide, {bytes, bytes + std::ptrdiff_t{4} * kSide * kSide}};
  }

  std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface{
      SDL_CreateRGBSurfaceWithFormat(0, kSide, kSide, 32, SDL_PIXELFORMAT_RGBA32), SDL_FreeSurface};
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> screen{
      SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer};
  sdl::Renderer renderer{screen.get()};
};

TEST(SdlSoftware, DrawsWhatGlDraws) {
  Rivals rivals;
  Software software;
  const std::string puffs =
      "bursts = [{ count = 5 }]\nposition = [0.5, 0.5]\nspread = 180\nspeed = 2\nsize = 0.6\ncolor "
      "= '#ff8040'\n";
  for (const std::string& toml :
       {layer(puffs), layer(puffs + "blend = 'add'\nintensity = 2\nrotation = 30"),
        layer(puffs + "blend = 'multiply'"), layer(puffs + "texture = 'flame'\nrotation = 90"),
        pool("style = 'classic'"), pool("")}) {
    Scene scene(toml);
    scene.play(0.1);
    EXPECT_THAT(
        gap_between(rivals.by_gl(scene.world, kPoolView), software.draw(scene.world, kPoolView)),
        IsWithin(0.33))
        << toml;
  }
}

TEST(SdlSoftware, DrawsWithALentTextureAndLeavesItAsItWas) {
  Software software;
  SDL_Texture* texture = SDL_CreateTexture(software.screen.get(), SDL_PIXELFORMAT_RGBA32,
                                           SDL_TEXTUREACCESS_STATIC, 1, 1);
  const std::uint8_t green[] = {0, 255, 0, 255};
  SDL_UpdateTexture(texture, nullptr, green, 4);
  Scene scene("[[layer]]\ntype = 'sprite'\ntexture = 'own.png'\nblend = 'add'",
              {.textures = [&](const std::string& /*path*/) { return sdl::lend(texture); }});
  EXPECT_EQ(pixel(software.draw(scene.world, kPoolView), 9, 9), (Pixel{51, 255, 102, 255}));
  SDL_BlendMode mode = SDL_BLENDMODE_INVALID;
  SDL_GetTextureBlendMode(texture, &mode);
  EXPECT_EQ(mode, SDL_BLENDMODE_NONE);
}

TEST(SdlSoftware, RefusesWhatItCannotDraw) {
  Software software;
  World world({.linear = true});
  EXPECT_EQ(software.renderer.draw(world).error().message,
            "SDL cannot blend a world that is 'linear'");
  EXPECT_EQ(sdl::Renderer(nullptr).draw(world).error().message, "there is no SDL_Renderer");
}

}  // namespace
}  // namespace virga::test
