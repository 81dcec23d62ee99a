#include "subjects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "timing.hpp"

namespace virga::bench {

std::vector<std::string> gallery() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(VIRGA_EFFECTS)) {
    if (file.path().extension() == ".toml") names.push_back(file.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string gallery_path(const std::string& name) { return VIRGA_EFFECTS "/" + name + ".toml"; }

apps::Stage warm_fountain(std::size_t particles, Kind kind) {
  std::string text = must(read_file(gallery_path("fountain")));
  if (kind == Kind::Rough) {
    text += fmt::format(R"(
      [[layer.affector]]
      type = "jitter"
      strength = {0}
      [[layer.affector]]
      type = "collide"
      bounce = {1}
      slip = {1}
      [[collider]]
      shape = {{ type = "plane", point = [0, {2}] }})",
                        kRandomness, kBounce, kFloor);
  }
  Effect effect = must(parse_effect(text));
  must(set_default(effect, "flow", std::to_string(particles / 2)));  // The mean life is 2 s.
  apps::Stage stage = must(apps::Stage::create(effect));
  for (int i = 0; i < kWarmFrames; ++i) must(stage.world.advance(kStep));
  return stage;
}

}  // namespace virga::bench
