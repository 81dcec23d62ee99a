// Files as people and tools save them, and what is said about those that cannot be read.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

#include "import/fixture.hpp"

namespace virga::import_test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// Each '@' becomes a character that is three bytes long in UTF-8.
std::string utf16(const std::string& text, bool big) {
  std::string bytes;
  const auto add = [&](unsigned unit) {
    bytes += big_endian(big ? unit : (unit & 255) << 8 | unit >> 8, 2);
  };
  add(0xfeff);
  for (const char c : replaced(text, "UTF-8", "UTF-16")) add(c == '@' ? 0x708e : c);
  return bytes;
}

// Object 0 is the root. References are one byte long.
std::string binary_plist(const std::vector<std::string>& objects) {
  std::string file = "bplist00", offsets;
  for (const std::string& object : objects) {
    offsets += big_endian(file.size(), 2);
    file += object;
  }
  return file + offsets + big_endian(0x0201, 8) + big_endian(objects.size(), 8) + big_endian(0, 8) +
         big_endian(file.size(), 8);
}

std::string sized(int kind, std::size_t count) {
  return big_endian(kind << 4 | 15, 1) + '\x10' + big_endian(count, 1);
}

std::string binary_plist(const Keys& keys) {
  std::vector<std::string> objects{sized(13, keys.size())};
  for (std::size_t i = 1; i <= 2 * keys.size(); ++i) objects[0] += big_endian(i, 1);
  for (const auto& [key, value] : keys) objects.push_back(sized(5, key.size()) + key);
  for (const auto& [key, value] : keys) {
    if (key == "textureImageData") {
      objects.push_back(sized(4, value.size()) + value);
    } else if (value.find('.') == value.npos) {
      objects.push_back('\x13' + big_endian(std::stoll(value), 8));
    } else {
      objects.push_back('\x22' + big_endian(std::bit_cast<std::uint32_t>(std::stof(value)), 4));
    }
  }
  return binary_plist(objects);
}

std::string error_of(const std::string& bytes) {
  const Result<Effect> effect = open_in({{kPath, bytes}});
  return effect ? "no error" : effect.error().text();
}

Keys sample() { return emitter({{"speed", "12.3"}, {"gravityy", "-40"}}); }

void expect_reads_as_sample(const std::string& bytes) {
  const Result<Effect> effect = open_in({{kPath, bytes}});
  ASSERT_TRUE(effect) << effect.error().text();
  EXPECT_EQ(*layer_of(*effect).find("speed"), Value(12.3));
  EXPECT_EQ(effect->root, imported(sample()).root);
}

TEST(Reading, TakesEveryWayOfSavingTheText) {
  const std::string text = plist(sample());
  for (const std::string& bytes : {"\xef\xbb\xbf" + text, replaced(text, "\n", "\r\n"),
                                   replaced(text, "\n", ""), utf16(text, true), utf16(text, false),
                                   "\n\n" + text, text + ">", text.substr(text.find("<plist"))}) {
    expect_reads_as_sample(bytes);
  }
}

TEST(Reading, TakesEveryWayOfWritingAValue) {
  const std::string text = plist(sample());
  for (const std::string& bytes :
       {replaced(text, "real>", "string>"), replaced(text, "real>", "integer>"),
        replaced(text, "<real>", "<!-- note --><real>\n  "), replaced(text, "12.3", "+1.23E1"),
        replaced(text, "12.3", "<![CDATA[12.3]]>")}) {
    expect_reads_as_sample(bytes);
  }
}

TEST(Reading, PassesOverWhatTheRuntimeDoes) {
  for (const std::string entry :
       {"<key>// a comment</key><string/>", "<key>Angle</key><real>45</real>",
        "<key>speed</key><real>99</real>", "<key>angle</key>", "<key>angle</key><real/>",
        "<key>editor</key><dict><key>angle</key><real>45</real></dict>",
        "<key>maxRadius</key><real>__maxRadius__</real>", "<key>minRadius</key><real>nan</real>"}) {
    SCOPED_TRACE(entry);
    expect_reads_as_sample(replaced(plist(sample()), "<dict>", "<dict>" + entry));
  }
}

TEST(Reading, APlaceholderInUseIsZeroWithAWarning) {
  const Effect effect = imported({{"gravityx", "__grav_x__"}});
  EXPECT_EQ(effect.root, imported({}).root);
  EXPECT_THAT(warnings_of(effect), HasSubstr("`gravityx` is the editor's placeholder"));
}

TEST(Reading, TakesABinaryPropertyList) {
  expect_reads_as_sample(binary_plist(sample()));

  const std::string image = gzip(png(PngType::Rgb, {{7, 8, 9}}));
  const auto effect = open_in({{kPath, binary_plist(emitter({{"textureImageData", image}}))}});
  ASSERT_TRUE(effect && effect->images.size() == 1);
  EXPECT_EQ(effect->images.begin()->second.rgba, (Bytes{7, 8, 9, 255}));
}

TEST(Reading, TheExtensionPicksTheFormatInAnyCase) {
  const Files files{{"A.B/Rain.PLIST", plist(sample())},
                    {"a.plist/b.toml", "[[layer]]\ntype = 'particles'\nname = 'own'"}};
  const Result<Effect> rain = open_in(files, "A.B/Rain.PLIST");
  const Result<Effect> own = open_in(files, "a.plist/b.toml");
  ASSERT_TRUE(rain && own);
  EXPECT_EQ(*layer_of(*rain).find("name"), Value("Rain"));
  EXPECT_EQ(*layer_of(*own).find("name"), Value("own"));
  EXPECT_EQ(open_in(files, "b.plist").error().text(), "b.plist: no such file");
}

TEST(Refusal, OfAValueGivesFileLineKeyAndCause) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"emitterType", "2", "must be 0 (gravity) or 1 (radius), not \"2\""},
      {"speed", "nan", "must be a finite number"},
      {"speed", "-inf", "must be a finite number"},
      {"speed", "1,5", "must be a finite number such as 1.5, not \"1,5\""},
      {"speed", "<array/>", "must be a finite number"},
      {"speed", "1e999", "is \"1e999\", past the limit"},
      {"gravityx", "1e13", "is \"1e13\", past the limit"},
      {"maxParticles", "16777217", "must be from 0 to the limit of 16777216, not 16777217"},
      {"maxParticles", "-5", "must be from 0"},
      {"particleLifespan", "3601", "with its variance reaches 3601 s, past the limit of 3600 s"},
      {"blendFuncSource", "777", "must be an OpenGL blend factor"},
  };
  for (const auto& [key, value, cause] : cases) {
    const Keys keys = emitter({{key, value}});
    const auto line = 4 + std::distance(keys.begin(), keys.find(key));
    EXPECT_THAT(error_of(plist(keys)),
                StartsWith("fx/test.plist:" + std::to_string(line) + ": `" + key + "` " + cause));
  }
}

TEST(Refusal, CountsLinesInEveryEncoding) {
  const std::string text =
      "<plist><dict>\n<key>" + std::string(60, '@') +
      "</key><true/>\n<key>maxParticles</key>\n<real>x</real>\n\n</dict></plist>";
  for (const std::string& bytes :
       {text, "\xef\xbb\xbf" + replaced(text, "@", "炎"), replaced(text, "\n", "\r\n"),
        replaced(text, "\n", "\r"), utf16(text, true), utf16(text, false)}) {
    EXPECT_THAT(error_of(bytes), StartsWith("fx/test.plist:4: `maxParticles`"));
  }
  EXPECT_THAT(error_of(binary_plist(emitter({{"emitterType", "2"}}))),
              StartsWith("fx/test.plist: `emitterType`"));
}

TEST(Refusal, OfAnotherKindOfFileSaysWhatItIs) {
  EXPECT_THAT(error_of(plist({{"frames", "<dict/>"}})),
              HasSubstr("a sprite atlas, not a particle"));
  EXPECT_THAT(error_of(plist({{"CFBundleName", "1"}})), HasSubstr("it has no `maxParticles`"));
  EXPECT_THAT(error_of("<plist><array/></plist>"), HasSubstr("expected a <dict>"));
  EXPECT_THAT(error_of("{\"maxParticles\": 5}"), HasSubstr("not an XML or binary property list"));
  EXPECT_EQ(error_of(""), "fx/test.plist: the file is empty");
  EXPECT_THAT(error_of("<plist>\n<dict>\n<key>a</real>\n</dict></plist>"),
              StartsWith("fx/test.plist:3: broken XML"));
  EXPECT_THAT(error_of(std::string((32 << 20) + 1, ' ')), HasSubstr("limit of 32 MiB"));
}

TEST(Refusal, OfAFileCutShortAnywhere) {
  for (const std::string& whole : {plist(sample()), binary_plist(sample())}) {
    for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
      ASSERT_THAT(error_of(whole.substr(0, size)), StartsWith(kPath)) << size;
    }
  }
}

TEST(Refusal, OfABinaryListThatUnpacksWithoutEnd) {
  std::vector<std::string> levels;
  for (char next = 1; next < 20; ++next) levels.push_back('\xa8' + std::string(8, next));
  levels.emplace_back("\x09");
  EXPECT_THAT(error_of(binary_plist(levels)), HasSubstr("limit of 64 MiB"));
  const std::vector<std::string> holds_itself{'\xa1' + big_endian(0, 1)};
  EXPECT_THAT(error_of(binary_plist(holds_itself)), HasSubstr("deeper than 32 levels"));
}

}  // namespace
}  // namespace virga::import_test
