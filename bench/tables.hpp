// Each function measures one thing, and prints it as a Markdown table.
#pragma once

#include <string>
#include <vector>

namespace virga::bench {

void race_fountains();
void race_vertices();
void race_stepped_fountains();
void measure_gpu_path();
void measure_seeking();
void measure_loading();
void measure_instances();
void measure_interfaces();
void race_pictures();

// These print the rows whose names hold `only`.
void survey_features(const std::string& only);
void survey_scale(const std::string& only);
void survey_calls(const std::string& only);
void survey_textures(const std::string& only);
void survey_imports(const std::string& only);
void survey_commands(const std::string& only);

struct LiquidOptions {
  std::vector<std::string> scenes;  ///< Empty: all of `liquid_scene_names`.
  std::vector<int> sizes;           ///< Empty: all of `liquid_sizes`.
  double seconds = 5;
  int rounds = 1;
  bool peer = true;
};

std::vector<std::string> liquid_scene_names();
std::vector<int> liquid_sizes();
void race_liquids(const LiquidOptions& options);

}  // namespace virga::bench
