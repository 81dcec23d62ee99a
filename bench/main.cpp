// Prints the tables that are named on the command line, or all of them.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <functional>

#include "tables.hpp"

namespace {

using namespace virga::bench;

void add_options(CLI::App& app, LiquidOptions& options) {
  CLI::App& group = *app.add_option_group("liquid");
  group.add_option("--scenes", options.scenes, "Only these scenes")
      ->delimiter(',')
      ->check(CLI::IsMember(liquid_scene_names()));
  group.add_option("--sizes", options.sizes, "Only these counts of particles")
      ->delimiter(',')
      ->check(CLI::IsMember(liquid_sizes()));
  group.add_option("--seconds", options.seconds, "How much of each scene to time")
      ->capture_default_str()
      ->check(CLI::Range(0.01, 600.0));
  group.add_option("--rounds", options.rounds, "Keep the best of so many")
      ->capture_default_str()
      ->check(CLI::Range(1, 100));
  group.add_flag("!--no-peer", options.peer, "Leave out LiquidFun");
}

}  // namespace

int main(int argc, char** argv) try {
  LiquidOptions liquid;
  std::string only;
  const std::vector<std::pair<std::string, std::function<void()>>> tables{
      {"cpu", race_fountains},
      {"vertices", race_vertices},
      {"stepped", race_stepped_fountains},
      {"gpu", measure_gpu_path},
      {"seek", measure_seeking},
      {"load", measure_loading},
      {"instances", measure_instances},
      {"interfaces", measure_interfaces},
      {"liquid", [&] { race_liquids(liquid); }},
      {"pictures", race_pictures},
      {"features", [&] { survey_features(only); }},
      {"scale", [&] { survey_scale(only); }},
      {"calls", [&] { survey_calls(only); }},
      {"textures", [&] { survey_textures(only); }},
      {"imports", [&] { survey_imports(only); }},
      {"commands", [&] { survey_commands(only); }},
  };
  std::vector<std::string> chosen;
  CLI::App app("Times Virga beside its peers.");
  app.add_option("TABLE", chosen, "The tables to print; all by default")
      ->check(CLI::IsMember(tables));
  app.add_option("--only", only, "From features on, only the rows whose names hold this");
  add_options(app, liquid);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  for (const auto& [name, print] : tables) {
    if (!chosen.empty() && std::ranges::find(chosen, name) == chosen.end()) continue;
    print();
    std::puts("");
    std::fflush(stdout);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "virga_bench: %s\n", error.what());
  return 1;
}
