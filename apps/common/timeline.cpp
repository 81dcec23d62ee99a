#include "common/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace virga::apps {
namespace {

/// How long an endless layer is watched at the least, in case it changes with `time`.
constexpr double kPatience = 10;
/// Seconds in which liquid has fallen and splashed.
constexpr double kLiquidUnfolds = 1;

/// One burst, or the stretch of time in which a layer's rate is on.
struct Emission {
  double start, length, life;
};

/// Never empty.
std::vector<Emission> emissions(const Effect& effect, const EffectInfo& info, std::size_t index) {
  const Value& layer = table_of(effect, info.layers[index]);
  const double life = info.layers[index].longest_life;
  if (plays_a_file(layer)) {
    const double length = number_at(layer, "duration").value_or(info.duration.value_or(kPatience));
    return {{number_at(layer, "delay").value_or(0), length, life}};
  }
  const Value* bursts = layer.find("bursts");
  const auto burst_list = bursts != nullptr ? bursts->items() : std::span<const Value>{};

  std::vector<Emission> found;
  if (burst_list.empty() || (layer.find("rate") != nullptr && number_at(layer, "rate") != 0)) {
    const double start = number_at(layer, "start").value_or(0);
    const double end = info.duration && !info.loop
                           ? *info.duration
                           : start + std::max(life, info.duration.value_or(kPatience));
    const double stop =
        std::min(number_at(layer, "stop").value_or(end), info.duration.value_or(end));
    found.push_back({start, std::max(stop - start, 0.0), life});
  }
  for (const Value& burst : burst_list) {
    found.push_back({number_at(burst, "time").value_or(0), 0, life});
  }
  return found;
}

}  // namespace

std::optional<double> number_at(const Value& table, std::string_view key) {
  const Value* value = table.find(key);
  if (value == nullptr || !value->is(Value::Kind::Number)) return std::nullopt;
  return value->number();
}

const Value& table_of(const Effect& effect, const LayerInfo& layer) {
  return effect.root.find("layer")->items()[layer.entry];
}

Value& table_of(Effect& effect, const LayerInfo& layer) {
  return effect.root.find("layer")->items()[layer.entry];
}

bool plays_a_file(const Value& layer) { return layer.find("path") != nullptr; }

std::vector<double> survey_moments(const Effect& effect, const EffectInfo& info, double longest) {
  std::vector<Emission> all;
  for (std::size_t layer = 0; layer < info.layers.size(); ++layer) {
    for (const Emission& emission : emissions(effect, info, layer)) all.push_back(emission);
  }
  if (all.empty()) return {};

  // Steps of the golden ratio fall evenly, and never in time with an effect that repeats.
  constexpr double kGolden = 0.6180339887498949;
  constexpr std::size_t kMoments = 48;
  std::vector<double> moments(kMoments);
  for (std::size_t i = 0; i < kMoments; ++i) {
    const Emission& emission = all[i * all.size() / kMoments];
    const double phase = std::fmod(static_cast<double>(i + 1) * kGolden, 1.0);
    moments[i] = emission.start + phase * std::min(emission.length + emission.life, longest);
  }
  std::ranges::sort(moments);
  return moments;
}

std::vector<double> liquid_onsets(const Effect& effect) {
  std::vector<double> onsets;
  for (const Value& layer : effect.root.find("layer")->items()) {
    if (plays_a_file(layer)) onsets.push_back(number_at(layer, "delay").value_or(0));
    for (const auto& [list, key] : {std::pair("fill", "time"), std::pair("tap", "start")}) {
      const Value* sources = layer.find(list);
      if (sources == nullptr) continue;
      for (const Value& source : sources->items()) {
        onsets.push_back(number_at(source, key).value_or(0));
      }
    }
  }
  std::erase_if(onsets, [](double time) { return time > kPatience; });
  if (onsets.empty()) return {0};
  std::ranges::sort(onsets);
  return onsets;
}

double best_moment(const Effect& effect, const EffectInfo& info, double share) {
  if (info.preview.time) return *info.preview.time;
  if (info.layers.empty()) return 0;
  const auto largest = std::ranges::max_element(info.layers, {}, &LayerInfo::peak);
  if (largest->type == LayerType::Liquid) return liquid_onsets(effect).front() + kLiquidUnfolds;
  if (largest->type != LayerType::Particles) return 0;
  const Emission first = emissions(effect, info, largest - info.layers.begin()).front();
  // A stream is full after one life. A burst has spread, and not yet faded, a third of the way in.
  const double life = first.life * share;
  return first.start + std::clamp(first.length, life / 3, life);
}

}  // namespace virga::apps
