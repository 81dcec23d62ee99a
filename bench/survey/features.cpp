#include "features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>

#include "must.hpp"
#include "virga/host.hpp"
#include "virga/liquid.hpp"
#include "virga/schema.hpp"

namespace virga::bench {
namespace {

FeatureGroup read_group(const std::filesystem::path& path) {
  FeatureGroup group{path.stem()};
  std::istringstream file(must(read_file(path)));
  std::string line, start;
  std::getline(file, line);
  std::istringstream(line.substr(line.find(':') + 1)) >> group.sizes[0] >> group.sizes[1];
  group.drawn = line.ends_with("drawn");
  while (std::getline(file, line)) {
    if (!line.starts_with("## ")) {
      (group.features.empty() ? start : group.features.back().body) += line + '\n';
      continue;
    }
    const std::size_t bar = std::min(line.find(" | "), line.size());
    Feature& feature = group.features.emplace_back(Feature{line.substr(3, bar - 3)});
    feature.body = start;
    std::istringstream(line.substr(bar)).ignore(3) >> feature.ogre_part >> feature.ogre_type;
  }
  return group;
}

void require_every_feature(const std::vector<FeatureGroup>& groups) {
  std::string all;
  for (const FeatureGroup& group : groups) {
    for (const Feature& feature : group.features) all += feature.body;
  }
  const auto require = [&](std::string_view key, std::string_view name) {
    if (all.find(fmt::format("{} = \"{}\"", key, name)) != std::string::npos) return;
    throw std::runtime_error(fmt::format("bench/features has no case for '{}'", name));
  };
  const schema::Table& particles = schema::effect().find("layer")->tables[0];
  for (const char* key : {"shape", "affector"}) {
    for (const schema::Table& kind : particles.find(key)->tables) require("type", kind.name);
  }
  for (const auto& substance : liquid::builtin_substances()) require("substance", substance.name);
}

}  // namespace

std::string Feature::text(int count) const {
  return fmt::format("[params]\ncount = {}\n{}", count, body);
}

std::vector<FeatureGroup> feature_groups() {
  const std::set<std::filesystem::path> paths(std::filesystem::directory_iterator(VIRGA_FEATURES),
                                              {});
  std::vector<FeatureGroup> groups(paths.size());
  std::ranges::transform(paths, groups.begin(), read_group);
  require_every_feature(groups);
  return groups;
}

}  // namespace virga::bench
