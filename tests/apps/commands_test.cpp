// The commands that print: dump, check, shader, bench and reference.
#include <string>
#include <vector>

#include "apps/workspace.hpp"
#include "virga/world.hpp"

namespace virga::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using testing::Pointwise;
using testing::StartsWith;

using Dump = Workspace;
using Check = Workspace;
using Shader = Workspace;
using Bench = Workspace;
using Reference = Workspace;

/// The cells of a row that follow its time and layer.
std::vector<double> numbers(const std::string& row) {
  const auto cells = split(row, ',');
  std::vector<double> values;
  for (std::size_t i = 2; i < cells.size(); ++i) values.push_back(std::stod(cells[i]));
  return values;
}

TEST_F(Dump, GivesTheFormulasValuesAtEachTimeInTheOrderAsked) {
  for (const std::string backend : {"cpu", "gpu"}) {
    const auto rows = split(run("dump ball.toml --time 1.5,9,0.1 --backend " + backend).out, '\n');
    ASSERT_THAT(rows, ElementsAre("time,layer,id,x,y,z,vx,vy,vz,age,width,height,rotation,r,g,b,a",
                                  StartsWith("1.5,ball,"), StartsWith("0.1,ball,")));
    for (const auto& [row, t] : {std::pair{1, 1.5}, {2, 0.1}}) {
      const std::vector<double> expected{0, 2 * t, -2 * t * t, 0, 2, -4 * t, 0, t,
                                         1, 1,     90,         1, 0, 0,      1};
      EXPECT_THAT(numbers(rows[row]), Pointwise(DoubleNear(1e-5), expected)) << backend;
    }
  }
}

TEST_F(Dump, NumbersReadBackAsTheLibrarysOwn) {
  World world;
  const auto instance = world.play(*world.load(path("mixed.toml")));
  ASSERT_TRUE(world.seek(instance, 0.7));
  const auto particles = *world.read(instance);
  const auto rows = split(run("dump mixed.toml --time 0.7 --threads 3").out, '\n');
  ASSERT_GT(particles.size(), 30);
  ASSERT_EQ(rows.size(), particles.size() + 1);
  for (std::size_t i = 0; i < particles.size(); ++i) {
    const auto cells = split(rows[i + 1], ',');
    EXPECT_EQ(std::stoull(cells[2]), particles[i].id);
    EXPECT_EQ((Vec3{std::stof(cells[3]), std::stof(cells[4]), std::stof(cells[5])}),
              particles[i].position);
  }
}

TEST_F(Dump, QuotesALayersNameWhereItMust) {
  write("a.toml", "[[layer]]\ntype = 'particles'\nname = 'a \"b\", c'\nrate = 1");
  EXPECT_THAT(run("dump a.toml --time 0.5").out, HasSubstr("\n0.5,\"a \"\"b\"\", c\",0,"));
}

TEST_F(Dump, TheSeedOptionIsTheFilesSeed) {
  write("plain.toml", kSortedLayer);
  write("seeded.toml", std::string("seed = 10").append(kSortedLayer));
  const std::string seeded = run("dump seeded.toml --time 1").out;
  EXPECT_EQ(run("dump plain.toml --time 1 --seed 010").out, seeded);
  EXPECT_NE(run("dump plain.toml --time 1").out, seeded);
}

TEST_F(Dump, NeedsGlOnlyForTheGpu) {
  EXPECT_THAT(run("dump ball.toml", 0, kWithoutGl).out, HasSubstr("\n0.5,ball,0,1,-0.5,0,"));
  EXPECT_EQ(run("dump ball.toml --backend gpu", 1, kWithoutGl).out, "");
}

TEST_F(Dump, TheGpuDoesNotFallBack) {
  const Outcome outcome = run("dump mixed.toml --backend gpu", 1);
  EXPECT_THAT(outcome.err, HasSubstr("sorted"));
  EXPECT_EQ(outcome.out, "");
}

TEST_F(Dump, FailsIfItsOutputIsLost) { run("dump ball.toml >/dev/full", 1); }

TEST_F(Check, SaysWhereEachLayerRunsWithOrWithoutADriver) {
  for (const char* prefix : {"", kWithoutGl}) {
    EXPECT_THAT(split(run("check mixed.toml", 0, prefix).out, '\n'),
                ElementsAre("mixed.toml: ok", MatchesRegex(R"(  ball: gpu \(.+\), peak 1)"),
                            MatchesRegex(R"(  sorted: cpu \(.*sort.*\), peak 5[0-2])")));
  }
  EXPECT_THAT(run("check ball.toml --backend cpu").out, HasSubstr("ball: cpu"));
  EXPECT_THAT(run("check mixed.toml --backend gpu", 1).err, HasSubstr("sorted"));
}

TEST_F(Check, GoesOnAfterABadFileAndNamesItsLine) {
  write("bad.toml", "[[layer]]\ntype = 'particles'\nsped = 1\n");
  const Outcome outcome = run("check bad.toml missing.toml ball.toml", 1);
  EXPECT_THAT(split(outcome.err, '\n'),
              ElementsAre(MatchesRegex("bad.toml:3: error: .*sped.*speed.*"),
                          StartsWith("missing.toml: error: "), HasSubstr("2 of 3 files failed")));
  EXPECT_THAT(outcome.out, StartsWith("ball.toml: ok\n"));
}

TEST_F(Check, RefusesParamsThatTheFileDoesNotTake) {
  EXPECT_THAT(run("check ball.toml --set sped=1", 1).err, HasSubstr("sped"));
  EXPECT_THAT(run("check ball.toml --set speed=4", 1).err, HasSubstr("speed"));
}

TEST_F(Shader, PrintsBothStagesOfEveryLayer) {
  EXPECT_THAT(run("shader mixed.toml", 0, kWithoutGl).out,
              ContainsRegex("ball: vertex.*gl_Position.*ball: fragment.*sorted: vertex.*"
                            "gl_Position.*sorted: fragment"));
}

TEST_F(Shader, ALoneShaderCompilesAsItIs) {
  run("shader mixed.toml --layer ball --stage vertex >a.vert");
  run("shader mixed.toml --layer ball --stage fragment >a.frag");
  const Outcome compiled = shell("glslangValidator -l a.vert a.frag");
  EXPECT_EQ(compiled.status, 0) << compiled.out << compiled.err;
  EXPECT_THAT(read("a.vert"), StartsWith("#version 300 es"));
  EXPECT_THAT(run("shader mixed.toml --layer bal", 1).err, HasSubstr("ball, sorted"));
}

double field(const std::string& json, const std::string& name) {
  return std::stod(json.substr(json.find('"' + name) + name.size() + 3));
}

TEST_F(Bench, CountsTheLiveParticlesOfEveryLayerAndCopy) {
  for (const std::string backend : {"cpu", "auto"}) {
    const std::string command = "bench mixed.toml --json --warmup 1 --backend " + backend;
    const std::string one = run(command + " --frames 10", 0, kWithoutGl).out;
    EXPECT_THAT(one, MatchesRegex(R"(\{"particles": [0-9]+, "update_ms": [0-9.]+\})"
                                  "\n"));
    EXPECT_NEAR(field(one, "particles"), 51, 1);
    EXPECT_GT(field(one, "update_ms"), 0);
    EXPECT_NEAR(field(run(command + " --frames 10 --instances 7").out, "particles"), 7 * 51, 7);
  }
}

TEST_F(Bench, PlaysTheWarmupAndThenTheFrames) {
  // The ball dies at 2 s.
  EXPECT_THAT(run("bench ball.toml --warmup 1.5 --frames 29").out, StartsWith("particles 1\n"));
  EXPECT_THAT(run("bench ball.toml --warmup 1.5 --frames 31").out, StartsWith("particles 0\n"));
}

TEST_F(Bench, TimesDrawingOnlyWhenAsked) {
  EXPECT_GT(field(run("bench mixed.toml --frames 2 --draw --size 8x8 --json").out, "frame_ms"), 0);
  EXPECT_THAT(run("bench mixed.toml --frames 2").out,
              AllOf(HasSubstr("update_ms "), Not(HasSubstr("frame_ms"))));
  EXPECT_THAT(run("bench mixed.toml --backend gpu", 1).err, HasSubstr("sorted"));
}

TEST_F(Reference, ThePageIsCurrent) {
  EXPECT_EQ(run("reference").out, read(VIRGA_SOURCE_DIR "/docs/reference.md"))
      << "Run: build/bin/virga reference > docs/reference.md";
}

using Usage = Workspace;

TEST_F(Usage, HelpIsAResult) {
  EXPECT_THAT(run("--help").out, ContainsRegex("render.*dump.*check.*shader.*import.*bench"));
  EXPECT_THAT(run("render --help").out, HasSubstr("--fps"));
  EXPECT_THAT(run("--version").out, MatchesRegex("virga [0-9.]+\n"));
}

TEST_F(Usage, AMistakeIsNamedAndNothingIsWritten) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"", "command"},
      {"rendre ball.toml", "rendre"},
      {"check", "FILE"},
      {"check ball.toml --backend metal", "metal"},
      {"check ball.toml --threads 0", "1 to 256"},
      {"check ball.toml --seed 1.5", "whole number"},
      {"check ball.toml --set speed", "NAME=VALUE"},
      {"dump ball.toml --time nan", "nan"},
      {"dump ball.toml --time 1,-1", "-1"},
      {"dump ball.toml --time 1,", "--time"},
      {"dump ball.toml --time 1e10", "1000000000"},
      {"render ball.toml", "--output"},
      {"render ball.toml -o out/a.bmp", ".png"},
      {"render ball.toml -o out/a.png --size 64", "WIDTHxHEIGHT"},
      {"render ball.toml -o out/a.png --size 0x64", "1 to 8192"},
      {"render ball.toml -o out/a.png --size 64x99999999999", "1 to 8192"},
      {"render ball.toml -o out/a.png --time inf", "inf"},
      {"render ball.toml -o out/a.png --to 1", "%d"},
      {"render ball.toml -o out/a.png --fps 10", "--to"},
      {"render ball.toml -o out/%d.png", "--to"},
      {"render ball.toml -o out/w%02d.webp --to 1", "only PNG frames"},
      {"render ball.toml -o out/w%2d.gif --to 1", "only PNG frames"},
      {"render ball.toml -o out/%d.png --to 1 --sheet", "only PNG frames"},
      {"render ball.toml -o out/%s.png --to 1", "%d"},
      {"render ball.toml -o out/%d%d.png --to 1", "%d"},
      {"render ball.toml -o out/%d.png --to 1 --time 1", "--time"},
      {"render ball.toml -o out/%d.png --to 1 --from 1", "later"},
      {"render ball.toml -o out/%d.png --to 1 --fps 0", "--fps"},
      {"render ball.toml -o out/%d.png --to 1e9", "limit"},
      {"render ball.toml -o out/a.gif --time 1", "--time"},
      {"render ball.toml -o out/a.gif --sheet", ".png"},
      {"render ball.toml -o out/a.gif --quality 5", "--quality"},
      {"render ball.toml -o out/a.gif --frames 1-2", "--frames"},
      {"render ball.toml -o out/a.gif --to 1 --loop 1", "--loop"},
      {"render ball.toml -o out/a.png --padding 1", "--sheet"},
      {"render ball.toml -o out/a.png --background red", "#rrggbb"},
      {"render ball.toml -o out/a.png --size 5000x1 --supersample 2", "8192"},
      {"import ball.toml -o out/a.plist", ".toml"},
      {"bench ball.toml --frames 0", "--frames"},
      {"bench ball.toml --instances -1", "--instances"},
  };
  write("out/only", "");
  for (const auto& [arguments, named] : mistakes) {
    const Outcome outcome = run(arguments, 2);
    EXPECT_THAT(outcome.err, HasSubstr(named)) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }
  EXPECT_THAT(list("out"), ElementsAre("only"));
}

using IncludeCheck = Workspace;

TEST_F(IncludeCheck, NamesEachIncludeThatPointsTheWrongWay) {
  const auto add = [&](const std::string& file, const std::string& header) {
    write(file, "#include " + header + "\n");
  };
  add("src/effect/fine.cpp", "\"base/hash.hpp\"");
  add("adapters/src/fine.cpp", "\"virga/liquid.hpp\"");
  add("apps/cli/fine.cpp", "\"virga/gl.hpp\"");
  add("bench/fine.cpp", "<hwy/targets.h>");
  add("include/virga/fine.hpp", "<string_view>");
  const std::string command = "'" VIRGA_SOURCE_DIR "/.ci/check-includes' .";
  EXPECT_EQ(shell(command).status, 0);

  const std::pair<const char*, const char*> wrong[] = {
      {"src/base/upward.cpp", "\"effect/limits.hpp\""},
      {"src/base/sideways.cpp", "\"../effect/limits.hpp\""},
      {"src/import/plays.cpp", "\"virga/world.hpp\""},
      {"src/world/draws.cpp", "<GLES3/gl3.h>"},
      {"src/unplaced/new.cpp", "<vector>"},
      {"apps/cli/peeks.cpp", "\"effect/limits.hpp\""},
      {"include/virga/leaks.hpp", "<hwy/highway.h>"},
  };
  for (const auto& [file, header] : wrong) add(file, header);
  const Outcome outcome = shell(command);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(split(outcome.err, '\n').size(), std::size(wrong));
  for (const auto& [file, header] : wrong) EXPECT_THAT(outcome.err, HasSubstr(file));
}

}  // namespace
}  // namespace virga::test
