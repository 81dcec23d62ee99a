#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "import/fixture.hpp"

namespace virga::import_test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

std::string red() { return png(PngType::Rgba, {{250, 0, 0, 255}}); }
std::string blue() { return png(PngType::Rgba, {{0, 0, 250, 255}}); }
Bytes red_pixel() { return {250, 0, 0, 255}; }
Bytes blue_pixel() { return {0, 0, 250, 255}; }

// Empty for a built-in texture.
Bytes pixels_of(const Effect& effect) {
  const Value* texture = layer_of(effect).find("texture");
  if (texture == nullptr || !effect.images.contains(texture->text())) return {};
  return effect.images.at(texture->text()).rgba;
}

Effect with_blend(const std::string& image, int source, int destination) {
  return imported({{"textureImageData", embedded(image)},
                   {"blendFuncSource", std::to_string(source)},
                   {"blendFuncDestination", std::to_string(destination)}});
}

TEST(Texture, RgbaIsPremultipliedUnlessTheBlendIsOrdinaryAlpha) {
  const Bytes faint{200, 100, 51, 51}, baked{40, 20, 10, 51};
  for (const std::string& image :
       {png(PngType::Rgba, {faint}), tiff({faint}), png(PngType::Palette, {{0}}, 8, {faint}),
        png(PngType::Rgba, {{200, 200, 100, 100, 51, 51, 51, 51}}, 16)}) {
    EXPECT_EQ(pixels_of(with_blend(image, 1, 771)), faint);
    EXPECT_EQ(pixels_of(with_blend(image, 770, 1)), baked);
    EXPECT_EQ(pixels_of(with_blend(image, 770, 771)), baked);
    EXPECT_EQ(pixels_of(with_blend(image, 1, 1)), baked);
    EXPECT_EQ(pixels_of(with_blend(image, 772, 771)), baked);
  }
}

TEST(Texture, GreyWithAlphaStaysStraight) {
  EXPECT_EQ(pixels_of(with_blend(png(PngType::GreyAlpha, {{200, 51}}), 770, 1)),
            (Bytes{200, 200, 200, 51}));
}

TEST(Texture, APremultipliedTiffIsNotPremultipliedTwice) {
  const std::string image = tiff({{40, 20, 10, 51}}, 1);
  EXPECT_EQ(pixels_of(with_blend(image, 770, 1)), (Bytes{40, 20, 10, 51}));
  EXPECT_EQ(pixels_of(with_blend(image, 1, 771)), (Bytes{200, 100, 50, 51}));
}

TEST(Texture, ATiffIsKnownByContentAndKeepsItsTopRowFirst) {
  const std::string image = tiff({{1, 2, 3}, {4, 5, 6}});
  const Bytes expected{1, 2, 3, 255, 4, 5, 6, 255};
  EXPECT_EQ(
      pixels_of(imported({{"textureFileName", "a.png"}, {"textureImageData", embedded(image)}})),
      expected);
  EXPECT_EQ(pixels_of(imported({{"textureFileName", "a.png"}}, {{"a.png", image}})), expected);
}

TEST(Texture, EmbeddedDataMayBeWrappedInSeveralWays) {
  std::string in_lines = embedded(red());
  in_lines.insert(10, "\r\n\t\t");
  for (const std::string& data : {embedded(red()), base64(zlib(red())), base64(red()), in_lines,
                                  "<data>\n" + in_lines + "\n</data>"}) {
    const Effect effect = imported({{"textureFileName", "absent.png"}, {"textureImageData", data}});
    EXPECT_EQ(pixels_of(effect), red_pixel());
    EXPECT_EQ(warnings_of(effect), "");
  }
}

TEST(Texture, TheNamedFileWinsIfItCanBeRead) {
  const Keys keys{{"textureFileName", "dot.png"}, {"textureImageData", embedded(blue())}};
  EXPECT_EQ(pixels_of(imported(keys, {{"dot.png", red()}})), red_pixel());

  const Effect effect = imported(keys, {{"dot.png", "not an image"}});
  EXPECT_EQ(pixels_of(effect), blue_pixel());
  EXPECT_THAT(warnings_of(effect), HasSubstr("\"dot.png\" cannot be used"));
}

TEST(Texture, FoldersInItsNameAreReplacedByTheFilesOwn) {
  for (const char* name : {"art/dot.png", "../dot.png", "/Users/a/dot.png", "C:\\art\\dot.png"}) {
    const Files beside{{"dot.png", red()}, {name, blue()}};
    EXPECT_EQ(pixels_of(imported({{"textureFileName", name}}, beside)), red_pixel()) << name;
  }
}

TEST(Texture, IsNamedByEffectAndContent) {
  const auto name = [](const std::string& path, const std::string& image) {
    const Keys keys{{"textureFileName", "same.png"}, {"textureImageData", embedded(image)}};
    const Result<Effect> effect = open_in({{path, plist(emitter(keys))}}, path);
    return effect && effect->images.size() == 1 ? effect->images.begin()->first : "";
  };
  EXPECT_THAT(name("a/Big fire.v2.plist", red()), MatchesRegex("Big-fire-v2-[0-9a-f]{8}\\.png"));
  EXPECT_THAT(name("炎.plist", red()), MatchesRegex("texture-[0-9a-f]{8}\\.png"));
  EXPECT_EQ(name("a/fire.plist", red()), name("b/fire.plist", red()));
  EXPECT_NE(name("a/fire.plist", red()), name("b/fire.plist", blue()));
}

TEST(Texture, OneThatCannotBeHadGetsAStandInAndAWarning) {
  std::string damaged = gzip(red());
  damaged[damaged.size() - 6] ^= 1;
  const auto data = [](const std::string& text) { return Keys{{"textureImageData", text}}; };
  const std::pair<Keys, const char*> cases[] = {
      {{}, "names no texture"},
      {data(""), "names no texture"},
      {{{"textureFileName", "gone.png"}}, "\"gone.png\" cannot be used: no such file"},
      {data(base64(damaged)), "compressed data is damaged"},
      {data(base64(gzip(red()).substr(0, 30))), "it ends early"},
      {data("&lt;none&gt;"), "not base64"},
      {data(embedded("not an image")), "`textureImageData` cannot be used"},
      {data(embedded(tiff({{1, 2, 3}}).substr(0, 20))), "TIFF image cannot be read"},
      {data(embedded(tiff({{1, 2, 3}}, 2, 5000))), "TIFF image cannot be read"},
      {data(embedded(tiff({{1, 2, 3}}, 2, 8193))), "8192"},
      {data(embedded(png(PngType::Grey, std::vector<Bytes>(8193, Bytes{0})))), "8192"},
      {data(embedded(std::string((64 << 20) + 1, '\0'))), "limit of 64 MiB"},
  };
  for (const auto& [keys, why] : cases) {
    const Effect effect = imported(keys);
    EXPECT_THAT(warnings_of(effect),
                AllOf(HasSubstr(kPath), HasSubstr(why), HasSubstr("stands in")));
    EXPECT_EQ(*layer_of(effect).find("texture"), Value("soft")) << why;
    EXPECT_FALSE(play_to(effect, 30).empty());
  }
}

TEST(Texture, TheStandInIsNoSquareWhenAlphaIsIgnored) {
  const Bytes pixels =
      pixels_of(imported({{"blendFuncSource", "1"}, {"blendFuncDestination", "1"}}));
  ASSERT_FALSE(pixels.empty());
  EXPECT_EQ(pixels.front(), 0);
  EXPECT_GT(std::ranges::max(pixels), 200);
}

TEST(Blend, IsANamedModeWhereOneIsExactOnAnOpaqueTarget) {
  const auto blend = [](int source, int destination) {
    return *layer_of(with_blend(red(), source, destination)).find("blend");
  };
  EXPECT_EQ(blend(1, 771), Value("alpha"));
  EXPECT_EQ(blend(770, 771), Value("alpha"));
  EXPECT_EQ(blend(770, 1), Value("add"));
  EXPECT_EQ(blend(770, 772), Value("add"));
  EXPECT_EQ(blend(1, 772), Value::list({"one", "one"}));
  EXPECT_EQ(blend(772, 771), Value::list({"one", "one_minus_src_alpha"}));
  EXPECT_EQ(blend(775, 773), Value::list({"one_minus_dst_color", "zero"}));
  EXPECT_EQ(blend(774, 768), Value::list({"dst_color", "src_color"}));
  EXPECT_EQ(blend(776, 769), Value::list({"src_alpha_saturate", "one_minus_src_color"}));
}

}  // namespace
}  // namespace virga::import_test
