// Real files, which are not part of the repository. The tests skip where they are absent.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "import/agreement.hpp"
#include "import/runtime_model.hpp"

namespace virga::import_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

fs::path corpus() { return fs::path(VIRGA_SOURCE_DIR) / "../shared/corpus"; }

// With no corpus there is still one case, to report the skip.
std::vector<std::string> corpus_files() {
  if (!fs::exists(corpus())) return {"absent"};
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(corpus())) {
    const fs::path extension = entry.path().extension();
    if (extension != ".plist" && extension != ".pex") continue;
    names.push_back(entry.path().lexically_relative(corpus()).generic_string());
  }
  std::ranges::sort(names);
  return names;
}

class Corpus : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!fs::exists(corpus())) GTEST_SKIP() << "no sample files at " << corpus();
  }
};

TEST_P(Corpus, PlaysLikeTheRuntime) {
  const std::string path = (corpus() / GetParam()).string();
  const Result<Effect> effect = open_effect(path);
  ASSERT_TRUE(effect) << effect.error().text();
  if (path.ends_with(".pex")) {
    ASSERT_EQ(effect->images.size(), 1u);
    const Image& texture = effect->images.begin()->second;
    expect_agreement(*effect, scan_pex(*read_file(path), 1.0 * texture.height / texture.width));
  } else {
    expect_agreement(*effect, scan_keys(*read_file(path)));
  }

  Result<Effect> reread = parse_effect(write_effect(*effect));
  ASSERT_TRUE(reread) << reread.error().text();
  reread->images = effect->images;
  EXPECT_EQ(play(*reread, {5, 90}), play(*effect, {5, 90}));

  const bool has_no_texture = GetParam().starts_with("plist/cocos2d-damaged/") ||
                              GetParam().starts_with("plist/cocos2d-x/") ||
                              GetParam() == "plist/particleanim/gold.plist";
  if (has_no_texture) {
    EXPECT_THAT(warnings_of(*effect), HasSubstr("stands in"));
  } else {
    EXPECT_THAT(warnings_of(*effect), Not(HasSubstr("`texture")));
    EXPECT_EQ(effect->images.size(), 1u);
  }
}

// The oracle's tests compare their particles with Ogre's.
TEST(OgreCorpus, EveryScriptFindsItsMaterialAndImagesOrNamesItsFault) {
  if (!fs::exists(corpus())) GTEST_SKIP() << "no sample files at " << corpus();
  int scripts = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(corpus() / "ogre")) {
    const std::string path = entry.path().generic_string();
    if (!path.ends_with(".particle")) continue;
    ++scripts;
    const Result<Effect> effect = open_effect(path);
    if (path.ends_with("ogre-robo/emitted_emitter.particle")) {
      EXPECT_THAT(effect.error().text(), HasSubstr(":1: the script holds an unresolved merge"));
      continue;
    }
    ASSERT_TRUE(effect) << effect.error().text();
    EXPECT_THAT(warnings_of(*effect), Not(testing::ContainsRegex("cannot be used|unknown")));
    EXPECT_FALSE(effect->images.empty()) << path;
    EXPECT_TRUE(parse_effect(write_effect(*effect))) << path;
  }
  EXPECT_GT(scripts, 0);
}

INSTANTIATE_TEST_SUITE_P(, Corpus, testing::ValuesIn(corpus_files()), [](const auto& test) {
  std::string name = test.param.substr(0, test.param.rfind('.'));
  std::ranges::replace_if(
      name, [](char c) { return c == '/' || c == '-'; }, '_');
  return name;
});

}  // namespace
}  // namespace virga::import_test
