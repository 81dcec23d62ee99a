// Textures that the host lends, against the same pixels given as an image.
#include <GLES3/gl3.h>

#include "gl/screen.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

Image random_atlas(std::uint64_t seed) {
  Dice dice(seed);
  Image atlas{24, 16};
  for (int i = 0; i < 4 * 24 * 16; ++i) {
    atlas.rgba.push_back(
        static_cast<std::uint8_t>(i % 4 == 3 ? 128 + dice.below(128) : dice.below(256)));
  }
  return atlas;
}

/// Its parameters are GL's defaults, with which a texture that has no mipmaps reads as black.
struct Lender {
  void upload(Image image, bool premultiplied = false, GLint format = GL_RGBA8) {
    for (std::size_t i = 0; premultiplied && i < image.rgba.size(); ++i) {
      if (i % 4 < 3) image.rgba[i] = (image.rgba[i] * image.rgba[i | 3] + 127) / 255;
    }
    if (name == 0) glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, format, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    texture = {name, image.width, image.height, premultiplied};
  }

  WorldDef def() {
    return {.reader =
                [](const std::string& path) {
                  return Error{"there is no such file", path};
                },
            .textures =
                [this](const std::string& path) {
                  return path == "atlas.png" ? std::optional(texture) : std::nullopt;
                }};
  }

  GLuint name = 0;
  HostTexture texture{};
};

Image drawn_from(Screen& screen, const std::string& toml, const Image& atlas) {
  Effect effect = must(parse_effect(toml));
  effect.images["atlas.png"] = atlas;
  Scene scene(effect);
  return screen.draw(scene.world);
}

const std::string kAtlasPart = "{ image = 'atlas.png', region = [4, 2, 16, 8] }";
const std::string kAtlasSprite = "[[layer]]\ntype = 'sprite'\nsize = 50\ntexture = " + kAtlasPart;

TEST(LentTexture, DrawsAsItsImageWould) {
  Screen screen;
  const Image atlas = random_atlas(1);
  for (const std::string& toml :
       {kAtlasSprite, "[[layer]]\ntype = 'sprite'\nsize = 5\ntexture = " + kAtlasPart,
        layer("bursts = [{ time = 0, count = 1 }]\nsize = 40\ntexture = 'atlas.png'"),
        "[material.m]\ntextures.u_map = { texture = " + kAtlasPart + ", wrap = 'repeat' }\n" +
            "fragment_source = 'uniform sampler2D u_map; "
            "void main() { out_color = texture(u_map, 3.0 * v_uv); }'\n"
            "[[layer]]\ntype = 'sprite'\nmaterial = 'm'"}) {
    const Image expected = drawn_from(screen, toml, atlas);
    ASSERT_GT(pixel(expected, 32, 32)[0], 20);
    for (const auto& [premultiplied, format] :
         {std::pair(false, GL_RGBA8), {true, GL_RGBA8}, {false, GL_SRGB8_ALPHA8}}) {
      Lender lender;
      lender.upload(atlas, premultiplied, format);
      Scene scene(toml, lender.def());
      EXPECT_LE(largest_difference(screen.draw(scene.world), expected), 2) << toml << format;
      GLint filter = 0;
      glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
      EXPECT_EQ(filter, GL_NEAREST_MIPMAP_LINEAR);
    }
  }
  EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST(LentTexture, ShowsChangesAndIsAskedForAgainInANewContext) {
  Lender lender;
  Screen screen;
  lender.upload(random_atlas(1));
  Scene scene(kAtlasSprite, lender.def());
  screen.draw(scene.world);
  lender.upload(random_atlas(2));
  const Image expected = drawn_from(screen, kAtlasSprite, random_atlas(2));
  EXPECT_LE(largest_difference(screen.draw(scene.world), expected), 1);

  screen.canvas = must(apps::Canvas::create(64, 64));
  lender.name = 77;
  lender.upload(random_atlas(2));
  must(screen.cpu.context_lost());
  must(screen.gpu.context_lost());
  EXPECT_LE(largest_difference(screen.draw(scene.world), expected), 1);
}

TEST(LentTexture, IsRefusedWhereItCannotServe) {
  Screen screen;
  Lender lender{.texture = {999, 24, 16}};
  const auto error = [&](const std::string& toml) {
    return World(lender.def()).load(must(parse_effect(toml, "fx.toml"))).error().text();
  };
  EXPECT_THAT(error(layer("rate = 1") + affector("color_over_life", "image = 'atlas.png'")),
              testing::AllOf(HasSubstr("fx.toml:7"), HasSubstr("its pixels are needed")));
  EXPECT_THAT(error(layer("texture = { image = 'atlas.png', region = [20, 0, 8, 8] }")),
              HasSubstr("within the image's 24x16"));
  EXPECT_THAT(error(layer("texture = 'other.png'")), HasSubstr("no such file"));
  Scene scene(kAtlasSprite, lender.def());
  EXPECT_EQ(screen.gpu.prepare(scene.world).error().text(),
            "atlas.png: the host lent 999, which is no texture in this context");
}

}  // namespace
}  // namespace virga::test
