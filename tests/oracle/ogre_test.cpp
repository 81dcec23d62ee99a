// Imports against Ogre, as populations, since their random draws differ.
#include "oracle/ogre.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <sstream>
#include <utility>

#include "oracle/scripts.hpp"
#include "virga/import.hpp"

namespace virga::oracle {
namespace {

namespace fs = std::filesystem;

constexpr double kTolerance = 0.05;
constexpr const char* kQuantities[] = {"x",   "y",     "z",    "width", "height",
                                       "red", "green", "blue", "alpha"};
constexpr int kFirstSize = 3, kFirstChannel = 5, kCount = 9;

struct Population {
  double count = 0;
  double seen[kCount] = {}, sums[kCount] = {}, squares[kCount] = {};

  void add(const std::vector<Particle>& particles, double life) {
    count += static_cast<double>(particles.size());
    for (const Particle& p : particles) {
      // Ogre lets the longer side of an unseen quad shrink on.
      const Vec2 size = p.size.x > 0 && p.size.y > 0 ? p.size : Vec2{};
      const double values[] = {p.position.x, p.position.y, p.position.z, size.x,   size.y,
                               p.color.r,    p.color.g,    p.color.b,    p.color.a};
      // Before 13.4.3, a ramp does not colour a particle in its first frame. And Ogre shows the
      // very end of a life for a whole frame, which weighs heavily where a colour changes only
      // there.
      const bool at_an_end = p.age < 0.5 / 60 || p.age > life - 0.5 / 60;
      for (int i = 0, end = at_an_end ? kFirstChannel : kCount; i < end; ++i) {
        ++seen[i];
        sums[i] += values[i];
        squares[i] += values[i] * values[i];
      }
    }
  }
  [[nodiscard]] double mean(int i) const { return sums[i] / seen[i]; }
  [[nodiscard]] double spread(int i) const {
    return std::sqrt(std::max(0.0, squares[i] / seen[i] - mean(i) * mean(i)));
  }
};

class Comparison {
 public:
  ~Comparison() { testing::Test::RecordProperty("worst_error", std::to_string(worst_)); }

  void expect(const std::string& what, double ours, double theirs, double scale) {
    const double error = std::abs(ours - theirs) / std::max(scale, 1e-9);
    EXPECT_LE(error, kTolerance) << what << " is " << ours << ", and in Ogre " << theirs;
    worst_ = std::max(worst_, error);
  }

  // A figure near 0 has no scale of its own. It takes that of the whole cloud, or a part of the
  // mean size, or of a channel's range.
  void expect_alike(const Population& ours, const Population& theirs) {
    const double radius = std::hypot(theirs.spread(0), theirs.spread(1), theirs.spread(2));
    for (int i = 0; i < kCount; ++i) {
      const double mean = theirs.mean(i), spread = theirs.spread(i);
      const double whole = i < kFirstSize ? radius : i < kFirstChannel ? mean : 0.5;
      expect(std::string("the mean of ") + kQuantities[i], ours.mean(i), mean,
             std::max(std::abs(mean), i < kFirstSize ? radius : whole / 5));
      expect(std::string("the spread of ") + kQuantities[i], ours.spread(i), spread,
             std::max(spread, whole / 5));
    }
  }

 private:
  double worst_ = 0;
};

void expect_agreement(const Result<Effect>& effect, Player& ogre, const std::string& system,
                      double group_births = 40000) {
  ASSERT_TRUE(effect) << effect.error().text();
  const std::string written = write_effect(*effect);
  SCOPED_TRACE(written);
  World world;
  const Result<EffectId> id = world.load(*effect);
  ASSERT_TRUE(id) << id.error().text();
  double life = 0;
  for (const LayerInfo& layer : world.info(*id)->layers) {
    if (!layer.name.ends_with(" copies")) life = std::max(life, layer.longest_life);
  }

  // Where whole groups of particles share a draw, it takes far more of them to average it out.
  const bool in_groups =
      written.find("random(turn") != written.npos || written.find("visible") != written.npos;
  // Long lives are slow to play, and each is sampled at many ages.
  const bool slow = life > 10;
  const double span = std::max(life, 0.5) * (in_groups ? 10 : slow ? 1.25 : 2);
  const double births = in_groups ? group_births : slow ? 1000 : 4000;
  const int moments = in_groups ? 24 : 16;
  constexpr int kParts = 2;
  Population ours, theirs;
  double our_counts[kParts] = {}, their_counts[kParts] = {};
  for (unsigned seed = 0; seed < 400 && theirs.count * span / moments / life < births; ++seed) {
    std::vector<int> frames;
    const double phase = std::fmod(0.5 + 0.618034 * seed, 1);
    for (int i = 0; i < moments; ++i)
      frames.push_back(1 + static_cast<int>(60 * span * (i + phase) / moments));
    const auto played = ogre.play(system, frames, seed);
    const InstanceId instance = world.play(*id, {.seed = seed, .keep = true});
    for (int i = 0; i < moments; ++i) {
      ASSERT_TRUE(world.advance((frames[i] - (i > 0 ? frames[i - 1] : 0)) / 60.0));
      const std::vector<Particle> particles = *world.read(instance);
      ours.add(particles, life);
      theirs.add(played[i], life);
      our_counts[i * kParts / moments] += static_cast<double>(particles.size());
      their_counts[i * kParts / moments] += static_cast<double>(played[i].size());
    }
    ASSERT_TRUE(world.remove(instance));
  }

  ASSERT_GT(theirs.count, 0);
  Comparison comparison;
  comparison.expect("the count", ours.count, theirs.count, theirs.count);
  for (int i = 0; i < kParts && !in_groups; ++i) {
    comparison.expect(i == 0 ? "the early count" : "the late count", our_counts[i], their_counts[i],
                      std::max(their_counts[i], theirs.count / 10));
  }
  comparison.expect_alike(ours, theirs);
}

Result<Effect> import_text(const std::string& script) {
  return open_effect("none/a.particle", [&](const std::string&) { return script; });
}

std::string with_line_ends(std::string_view text) {
  std::string script;
  for (const char c : text)
    script += c == ';' ? "\n" : c == '{' ? "\n{\n" : c == '}' ? "\n}\n" : std::string(1, c);
  return script;
}

class Own : public testing::TestWithParam<OwnScript> {};

TEST_P(Own, PlaysAsInOgre) {
  const std::string script =
      with_line_ends("particle_system own {" + std::string(GetParam().body) + "}");
  Player ogre(script, {});
  expect_agreement(import_text(script), ogre, "own");
}

INSTANTIATE_TEST_SUITE_P(, Own, testing::ValuesIn(kOwnScripts),
                         [](const auto& test) { return std::string(test.param.name); });

TEST(Scripts, InheritAndTakeVariablesAsInOgre) {
  const std::string script = with_line_ends(
      "set $life 1; abstract particle_system base { quota 9999; particle_width 7; set $speed 10;"
      "emitter Box { emission_rate 500; velocity $speed; time_to_live $life; colour $tint }"
      "emitter Point { emission_rate 300; time_to_live 2 } affector LinearForce { } }"
      "particle_system own : base { particle_width 9; set $speed 200; set $tint \"1 0.5 0\";"
      "emitter Ring { direction 1 0 0 } affector LinearForce { force_vector 0 0 50 } }");
  Player ogre(script, {});
  expect_agreement(import_text(script), ogre, "own");
}

// Real scripts, which are not part of the repository.
const fs::path kCorpus = fs::path(VIRGA_SOURCE_DIR) / "../shared/corpus/ogre";

// What Ogre 1.12.10 needs to read a script: new headers, nothing that takes a render system, and no
// `TextureAnimator`, which came later. Planes are moved to the end of their system: a randomiser
// that follows one pushes a few particles through it, which an import does not copy. Adds the names
// of the systems to `names`.
std::string for_ogre(const fs::path& path, std::vector<std::string>& names) {
  std::istringstream lines(*read_file(path.string()));
  std::string script, planes;
  bool in_plane = false;
  std::ptrdiff_t depth = 0;
  for (std::string line; std::getline(lines, line);) {
    std::string first, second;
    std::istringstream(line) >> first >> second;
    if (first.empty() || first.starts_with("//") || first == "material" ||
        first == "point_rendering")
      continue;
    if (depth == 0 && first != "{") {
      names.push_back(first == "particle_system" ? second : first);
      line = "particle_system " + names.back();
    }
    depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
    if (first == "affector" || first == "emitter") in_plane = second == "DeflectorPlane";
    if (depth == 0) {
      script += std::exchange(planes, "");
      in_plane = false;
    }
    (in_plane ? planes : script) +=
        (second == "TextureAnimator" ? "affector ColourFader" : line) + "\n";
  }
  return script;
}

struct Sample {
  std::string file, system;
};

// With no corpus there is still one case, to report the skip.
std::vector<Sample> samples() {
  if (!fs::exists(kCorpus)) return {{"absent", ""}};
  std::vector<Sample> all;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(kCorpus)) {
    const std::string file = entry.path().lexically_relative(kCorpus).generic_string();
    // That one holds a merge conflict.
    if (!file.ends_with(".particle") || file == "ogre-robo/emitted_emitter.particle") continue;
    std::vector<std::string> names;
    for_ogre(entry.path(), names);
    for (const std::string& name : names) all.push_back({file, name});
  }
  std::ranges::stable_sort(all, {}, &Sample::file);
  return all;
}

class Corpus : public testing::TestWithParam<Sample> {};

TEST_P(Corpus, PlaysAsInOgre) {
  if (!fs::exists(kCorpus)) GTEST_SKIP() << "no sample files at " << kCorpus;
  const auto& [file, system] = GetParam();
  // Ogre 1.12 has no bursts, so it plays the twin that says the same with a short duration.
  const fs::path twin =
      kCorpus /
      (file == "ogre-14/emitted_emitter.particle" ? "ogre-1.9/emitted_emitter.particle" : file);
  std::vector<std::string> names;
  Player ogre(for_ogre(twin, names), twin.parent_path().string());
  // A splash is one group of some 700 particles, and a firework one of 100.
  const double births = system == "splash" ? 400000 : 160000;
  expect_agreement(open_effect((kCorpus / file).string(), {.system = system}), ogre, system,
                   births);
}

INSTANTIATE_TEST_SUITE_P(, Corpus, testing::ValuesIn(samples()), [](const auto& test) {
  std::string name = test.param.file.substr(0, test.param.file.find('/')) + "_" + test.param.system;
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
});

}  // namespace
}  // namespace virga::oracle
