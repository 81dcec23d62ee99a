// `new`, `edit` and `schema`, and what `import` and framing do for a file that is just begun.
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "apps/workspace.hpp"
#include "common/export.hpp"
#include "common/stage.hpp"
#include "common/survey.hpp"

namespace virga::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Starting : public Workspace {
 protected:
  /// Lays the tool out as an installation has it, with a gallery of one effect.
  void install() const {
    write("usr/share/virga/effects/glow.toml",
          "# Two lines\n# of summary.\n[material.m]\nfragment = 'parts/m.frag'\n[[layer]]\n"
          "type = 'sprite'\nmaterial = 'm'\ntexture = 'dot.png'  # Kept.\n");
    write("usr/share/virga/effects/parts/m.frag", "void main() { out_color = vec4(1.0); }\n");
    write("usr/share/virga/effects/dot.png", read("white.png"));
    ASSERT_EQ(
        shell("mkdir usr/bin mine && cp '" VIRGA_TOOL "' usr/bin && ln -s usr/bin/virga v").status,
        0);
  }

  [[nodiscard]] std::vector<std::string> validate(const std::string& files) const {
    write("schema.json", run("schema").out);
    const Outcome outcome = shell(
        "/usr/bin/python3 '" VIRGA_SOURCE_DIR "/tests/apps/validate.py' schema.json " + files);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return split(outcome.out, '\n');
  }
};

TEST_F(Starting, NewCopiesFromTheBuildTreesGalleryAndNeverOverwrites) {
  EXPECT_THAT(run("new --list").out, testing::ContainsRegex("campfire +Smoke"));
  EXPECT_EQ(run("new Campfire").out, "campfire.toml\n");
  EXPECT_EQ(read("campfire.toml"), read(VIRGA_SOURCE_DIR "/effects/campfire.toml"));
  EXPECT_THAT(run("new snow -o ball.toml", 1).err, HasSubstr("exists"));
  EXPECT_EQ(read("ball.toml"), kBall);
  EXPECT_THAT(run("new campfir", 1).err, HasSubstr("campfire"));
}

TEST_F(Starting, AnInstalledNewBringsTheFilesThatAnEffectUses) {
  install();
  EXPECT_THAT(shell("./v new").out, testing::MatchesRegex("glow +Two lines of summary.\n"));
  const Outcome first = shell("./v new glow -o mine/a.toml");
  EXPECT_EQ(first.out, "mine/dot.png\nmine/parts/m.frag\nmine/a.toml\n") << first.err;
  EXPECT_EQ(read("mine/a.toml"), read("usr/share/virga/effects/glow.toml"));
  EXPECT_EQ(shell("./v new glow -o mine/b.toml").out, "mine/b.toml\n");

  write("theirs/parts/m.frag", "my own");
  EXPECT_THAT(shell("./v new glow -o theirs/a.toml").err, HasSubstr("different file"));
  EXPECT_THAT(list("theirs"), ElementsAre("parts"));
  EXPECT_EQ(read("theirs/parts/m.frag"), "my own");
}

TEST_F(Starting, EditHandsItsArgumentsToTheEditorBesideIt) {
  install();
  const Outcome absent = shell("./v edit a.toml");
  EXPECT_EQ(absent.status, 1);
  EXPECT_THAT(absent.err, HasSubstr("without it"));
  write("usr/bin/virga-edit", "#!/bin/sh\nprintf '[%s]' \"$@\"\nexit 7\n");
  const Outcome present = shell("chmod +x usr/bin/virga-edit && ./v edit 'a b.toml' --system ''");
  EXPECT_EQ(present.out, "[a b.toml][--system][]");
  EXPECT_EQ(present.status, 7);
}

TEST_F(Starting, TheSchemaPassesTheGallery) {
  const auto lines = validate("'" VIRGA_SOURCE_DIR "'/effects/*.toml");
  EXPECT_GT(lines.size(), 30);
  EXPECT_THAT(lines, Each(testing::EndsWith(" ok")));
}

TEST_F(Starting, TheSchemaFaultsWhatTheLoaderDoesAndSaysWhere) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"rate = 'time + 1'\nlife = { min = 1, max = '2' }\nprewarm = true\nquota = 5.0", "ok"},
      {"position = [{ min = 0, max = 1 }, 'id']\nblend = 'ADD'\nshape = { type = 'Point' }", "ok"},
      {"color = { min = '#ff0000', max = [0, 1, 0] }\nblend = ['one', 'zero']", "ok"},
      {"texture = { image = 'white.png', filter = 'nearest' }", "ok"},
      {"raet = 1", "/layer/0"},
      {"amount = 1", "/layer/0"},
      {"rate = true", "/layer/0/rate"},
      {"rate = -1", "/layer/0/rate"},
      {"rate = { min = 1, max = 2 }", "/layer/0/rate"},
      {"life = { min = 1 }", "/layer/0/life"},
      {"spread = { min = 0, max = 181 }", "/layer/0/spread/max"},
      {"quota = 1.5", "/layer/0/quota"},
      {"color = [2, 0, 0]", "/layer/0/color/0"},
      {"position = [1]", "/layer/0/position"},
      {"blend = 'screen'", "/layer/0/blend"},
      {"shape = { type = 'blob' }", "/layer/0/shape/type"},
      {"affector = [{ type = 'drag' }]", "/layer/0/affector/0"},
      {"affector = [{ type = 'size_over_life', stops = [[2, 1]] }]",
       "/layer/0/affector/0/stops/0/0"},
  };
  std::string files;
  std::vector<std::string> expected;
  for (const auto& [keys, verdict] : cases) {
    const std::string name = std::to_string(expected.size()) + ".toml";
    write(name, "[[layer]]\ntype = 'particles'\n" + keys);
    EXPECT_EQ(static_cast<bool>(World().load(path(name))), verdict == "ok") << keys;
    files += ' ' + name;
    expected.push_back(std::string(name).append(" ").append(verdict));
  }
  EXPECT_EQ(validate(files), expected);

  const auto spread = nlohmann::json::parse(
      read("schema.json"))["definitions"]["layer_particles"]["properties"]["spread"];
  EXPECT_EQ(spread["default"], 0);
  EXPECT_THAT(spread["description"].get<std::string>(), HasSubstr("degrees"));
}

TEST_F(Starting, AnImportsWarningsStayComments) {
  Effect effect = *parse_effect("[[layer]]\ntype = 'sprite'");
  effect.warnings = {{"no \"é.png\"", "far/away/a.plist", 3}, {"x\nseed = 1\r\xff"}};
  const std::string text = apps::text_with_warnings(effect);
  EXPECT_THAT(text, HasSubstr("\n# a.plist:3: no \"é.png\"\n# x seed = 1 ?\n"));
  const auto again = parse_effect(text);
  ASSERT_TRUE(again) << again.error().text();
  EXPECT_EQ(again->root, effect.root);
}

TEST_F(Starting, ASurveyAmongManyEdgesIsShortAndThin) {
  const auto survey_of = [](int colliders) {
    std::string text =
        "[[layer]]\ntype = 'particles'\nrate = 1000\nlife = 60\naffector = [{ type = 'collide' "
        "}]\n";
    for (int i = 0; i < colliders; ++i) {
      text += "[[collider]]\nshape = { type = 'chain', points = [[0, 0]";
      for (int x = 1; x < 100; ++x) text.append(", [").append(std::to_string(x)).append(", 0]");
      text += "] }\n";
    }
    const Effect effect = *parse_effect(text);
    const apps::Survey survey = apps::plan_survey(effect, apps::Stage::create(effect)->info());
    EXPECT_EQ(survey.moments.size(), 48);
    return std::pair(survey.moments.back(),
                     survey.effect.root.find("layer")->items()[0].find("quota")->number());
  };
  const auto [seconds, particles] = survey_of(3);
  EXPECT_THAT(seconds, testing::AllOf(testing::Gt(5), testing::Lt(30)));
  EXPECT_THAT(particles, testing::AllOf(testing::Ge(100), testing::Lt(500)));
  EXPECT_GT(survey_of(1).first, seconds);
}

}  // namespace
}  // namespace virga::test
