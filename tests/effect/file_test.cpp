// Effect files: what is refused and how, and what must make no difference.
#include <filesystem>

#include "support/dice.hpp"

namespace virga::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Errors, GiveFileLineAndCause) {
  // A layer's own keys start on line 4.
  const std::vector<std::array<std::string, 3>> cases{
      {layer("rate = = 3"), "4", "Error while parsing"},
      {layer("durée = 3"), "4", "saw 'é'"},
      {layer("sped = 3"), "4", "unknown key 'sped' in particles; did you mean 'speed'?"},
      {layer("Rate = 3"), "4", "did you mean 'rate'?"},
      {layer("lifetime = 3"), "4", "did you mean 'life'?"},
      {layer("\nrate = -1"), "5", "'rate' has -1, but must be at least 0"},
      {layer("rate = nan"), "4", "'rate' is nan; a number must be finite"},
      {layer("rate = true"), "4", "'rate' must be a number"},
      {layer("rate = { min = 1, max = 2 }"), "4", "'rate' cannot be a range"},
      {layer("rate = 'age'"), "4", "'age' has no value yet"},
      {layer("rate = 'random()'"), "4", "random() has no value yet"},
      {layer("life = 'velocity.x'"), "4", "'velocity' has no value yet"},
      {layer("speed = '2 * lief'"), "4", "'speed': unknown name 'lief'; did you mean 'life'?"},
      {layer("speed = { min = 1 }"), "4", "just the keys 'min' and 'max'"},
      {layer("speed = [1, 2]"), "4", "'speed' must be a number, but has 2 numbers"},
      {layer("direction = 1"), "4", "must be [x, y] or [x, y, z]"},
      {layer("direction = [0, 0]"), "4", "'direction' must point somewhere"},
      {layer("color = [255, 128, 0]"), "4", "channels run from 0 to 1"},
      {layer("color = 'red'"), "4", "'color': unknown name 'red'"},
      {layer("quota = 2.5"), "4", "must be a whole number"},
      {layer("blend = 'additive'"), "4", "did you mean 'add'?"},
      {layer("blend = ['one']"), "4", "a mode, or two factors"},
      {layer("shape = 'box'"), "4", "'shape' must be a table with a 'type'"},
      {layer("shape = { type = 'spere' }"), "4", "did you mean 'sphere'?"},
      {layer("shape = { type = 'ring', radius = 1, inner_radius = 2 }"), "4", "above 'radius'"},
      {layer("shape = { type = 'line', from = [0, 0] }"), "4", "both 'from' and 'to'"},
      {layer("texture = 'smoak'"), "4", "did you mean 'smoke'?"},
      {layer("texture = 'gone.png'"), "4", "'texture' 'gone.png': cannot read the file"},
      {layer("texture = { image = 'soft', region = [0, 0, 9000, 1] }"), "4", "'region' must lie"},
      {layer("start = 2\nstop = 1"), "5", "'stop' must not be before 'start'"},
      {layer("vars = { a = 'b', b = 'a + 1' }"), "4", "in terms of itself"},
      {layer("vars = { 'x; y' = 1 }"), "4", "is not a name"},
      {layer(affector("force", "")), "4", "force needs the key 'acceleration'"},
      {layer(affector("drag", "rate = 'wind'")), "6", "'rate' of drag: unknown name 'wind'"},
      {layer(affector("color_over_life", "")), "4", "or 'image' is needed"},
      {layer(affector("size_over_life", "stops = [\n[0.5, 1],\n[0.2, 0]]")), "8",
       "rising progress"},
      {layer(affector("size_over_life", "stops = [0, 1]")), "6", "[progress, value] pairs"},
      {layer(affector("flipbook", "columns = 2\nframes = 3")), "7", "the sheet's 2 cells"},
      {"[layer]\ntype = 'particles'", "1", "[[double brackets]]"},
      {"[[layer]]\nrate = 1", "1", "layer needs the key 'type'"},
      {"format = 2\nnovelty = 1", "1", "reads format 1"},
      {"loop = true" + layer(""), "1", "'loop' needs a 'duration'"},
      {"duration = 1" + layer("bursts = [{ time = 1, count = 1 }]"), "4", "before the end"},
      {"[params]\nk = { value = 5, max = 3 }" + layer(""), "2", "'k' of params has 5"},
      {std::string("\xff\xfe[\0", 4), "1", "UTF-16"},
  };
  for (const auto& [text, line, cause] : cases) {
    EXPECT_THAT(load_error(text), AllOf(StartsWith("fx.toml:" + line + ": "), HasSubstr(cause)))
        << text;
  }
  EXPECT_THAT(load_error(""), HasSubstr("needs the key 'layer'"));
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Errors, NameTheLimitThatWasPassed) {
  std::string chain = "[layer.vars]\nv0 = 'random()'\n";
  for (int i = 1; i < 100; ++i) {
    chain += "v" + std::to_string(i).append(" = 'v").append(std::to_string(i - 1)) + " * 2'\n";
  }
  const std::vector<std::pair<std::string, std::string>> cases{
      {layer("rate = 1e7\nlife = 2"), "'rate' and 'life' make up to 20000000 particles"},
      {layer("bursts = [{ count = 1e9 }]"), "limit of 16777216"},
      {layer("life = 1e5"), "limit of 3600"},
      {layer("life = '1 / random()'"), "'life' can pass the limit of 3600"},
      {layer("life = 100\nrepeat = 0.001"), "limit of 65536"},
      {repeated(layer(""), 300), "'layer' passes the limit of 256 items"},
      {repeated("# filler\n", 200000), "limit of 1 MiB"},
      {repeated("a.", 200000) + "a = 1", "nested past the limit"},
      {layer("size = " + repeated("[", 100) + repeated("]", 100)), "nested past the limit"},
      {layer("speed = 'v99'\n" + chain), "more than 32 other vars"},
      {layer("speed = '" + repeated("noise(vec3(random())) + ", 2000) + "1'"), "50000 operations"},
  };
  for (const auto& [text, cause] : cases) {
    const std::string message = load_error(text);
    EXPECT_THAT(message, HasSubstr(cause));
    EXPECT_LT(message.size(), 300u);
  }
}

TEST(Spelling, MakesNoDifference) {
  const std::string clean = layer(
      "rate = 50\nquota = 30\nspeed = 1\ncolor = '#ffaa00'\nblend = 'add'\n"
      "texture = 'disc'\nshape = { type = 'box', size = [1, 1, 1] }");
  const std::string typed =
      "\xef\xbb\xbf"
      "format = 1.0\r\n[[layer]]\r\ntype = \"Particles\"\r\nrate = 5e1\r\nquota = 30.0\r\n"
      "speed = \" 1.0 \"\r\ncolor = \"#FA0\"\r\nblend = \"ADD\"\r\ntexture = \"Disc\"\r\n"
      "[layer.shape]\r\ntype = \"Box\"\r\nsize = 1";
  ASSERT_EQ(Scene(clean).at(2).size(), 30u);
  EXPECT_EQ(Scene(typed).at(2), Scene(clean).at(2));
}

TEST(Textures, AreFoundBesideTheFileThroughTheHostsReader) {
  std::vector<std::string> asked;
  World world({.reader = [&](const std::string& path) -> Result<std::string> {
    asked.push_back(path);
    if (path.ends_with(".toml"))
      return layer(R"(texture = 'art\dot.tga')") + layer("texture = 'art\\dot.tga'");
    return std::string{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 1, 2, 3, 4};
  }});
  must(world.load("my fx/été.toml"));
  EXPECT_THAT(asked, testing::ElementsAre("my fx/été.toml", "my fx/art/dot.tga"));
}

TEST(Writer, RoundTripsRandomEffectsAndTheGallery) {
  std::vector<std::string> texts{layer(R"(name = "a \"b\" \\ \n \u0001 é")")};
  for (const auto& file : std::filesystem::directory_iterator(VIRGA_SOURCE_DIR "/effects")) {
    if (file.path().extension() == ".toml") texts.push_back(gallery_file(file.path().stem()));
  }
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Dice dice(seed);
    texts.push_back(random_effect(dice, false));
  }
  for (const std::string& text : texts) {
    const Effect effect = must(parse_effect(text));
    EXPECT_TRUE(must(parse_effect(write_effect(effect))).root == effect.root)
        << write_effect(effect);
  }
}

TEST(Writer, LaysAnEffectOutForAPerson) {
  const Value force =
      Value::table({{"type", "force"}, {"acceleration", Value::list({"wind", -9.8})}});
  const Value life = Value::table({{"min", 1}, {"max", 2.5}});
  const Effect effect{Value::table(
      {{"layer",
        Value::list({Value::table(
            {{"affector", Value::list({force})}, {"life", life}, {"type", "particles"}})})},
       {"params", Value::table({{"wind", 0.1}})},
       {"format", 1}})};
  EXPECT_EQ(write_effect(effect), R"(format = 1

[params]
wind = 0.1

[[layer]]
type = "particles"
life = { min = 1, max = 2.5 }

[[layer.affector]]
type = "force"
acceleration = ["wind", -9.8]
)");
}

TEST(Defaults, AreReplacedOrRefusedWhole) {
  Effect effect = must(parse_effect("[params]\nk = { value = 1, max = 3 }\nc = '#000000'" +
                                    layer("bursts = [{ count = 'k' }]\ncolor = 'c'")));
  must(set_default(effect, "k", "3"));
  must(set_default(effect, "c", "#ff00ff"));
  must(set_default(effect, "c", "[0, 1, 0]"));
  EXPECT_THAT(set_default(effect, "k", "4").error().text(), HasSubstr("limit of 3"));
  EXPECT_THAT(set_default(effect, "k", "[1, 2]").error().text(), HasSubstr("takes 1 number"));
  EXPECT_THAT(set_default(effect, "k", "nan").error().text(), HasSubstr("finite"));
  EXPECT_THAT(set_default(effect, "kk", "1").error().text(), HasSubstr("did you mean 'k'?"));
  const Particles all = Scene(effect).read();
  ASSERT_EQ(all.size(), 3u);
  EXPECT_EQ(all[0].color, (Color{0, 1, 0, 1}));
}

}  // namespace
}  // namespace virga::test
