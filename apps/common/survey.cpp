#include "common/survey.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/timeline.hpp"

namespace virga::apps {
namespace {

constexpr double kSurveyParticles = 8000;  ///< Alive at once, over all layers.
/// Of a stepped layer. A step costs about as much again, however few it moves.
constexpr double kFewestParticles = 128;
/// Steps, times particles, times the pieces that they may meet.
constexpr double kSurveyWork = 1e8;
constexpr double kStepsASecond = 60;

double collider_pieces(const Effect& effect) {
  const Value* colliders = effect.root.find("collider");
  if (colliders == nullptr) return 0;
  double pieces = 0;
  for (const Value& collider : colliders->items()) {
    const Value* shape = collider.find("shape");
    const Value* points = shape != nullptr ? shape->find("points") : nullptr;
    pieces += points != nullptr ? static_cast<double>(points->items().size()) : 1;
  }
  return pieces;
}

/// The work, for one particle in each stepped layer, of playing on for so long.
double work_to_play(double seconds, const EffectInfo& info, double pieces) {
  double steps = 0;
  for (const LayerInfo& layer : info.layers) {
    if (layer.type != LayerType::Particles || !layer.stepped) continue;
    steps += std::min(seconds, layer.longest_life) * kStepsASecond;
  }
  return steps * (1 + pieces);
}

/// Quotas change how many particles there are but not where they go, so a survey of ten million
/// costs what one of a few thousand does. Other layers and bodies, which have their own, are left
/// out.
void thin(Survey& survey, const EffectInfo& info, double most_stepped) {
  Effect& effect = survey.effect;
  effect.root.set("preview", Value::table({}));
  const double share = kSurveyParticles / static_cast<double>(info.layers.size());
  for (const LayerInfo& layer : info.layers) {
    Value& table = table_of(effect, layer);
    const double quota = std::ceil(layer.stepped ? std::min(share, most_stepped) : share);
    if (layer.type != LayerType::Particles) {
      if (!plays_a_file(table)) table = Value::table({{"type", "particles"}});
    } else if (layer.peak > quota && plays_a_file(table)) {
      survey.quality = std::min(survey.quality, static_cast<float>(quota / layer.peak));
    } else if (layer.peak > quota) {
      table.set("quota", quota);
    }
  }
}

}  // namespace

Survey plan_survey(const Effect& effect, const EffectInfo& info) {
  constexpr double kAffordable = kSurveyWork / (2 * kFewestParticles);
  const double pieces = collider_pieces(effect);
  const auto work_of = [&](const std::vector<double>& moments) {
    double work = 0, now = 0;
    for (const double moment : moments)
      work += work_to_play(moment - std::exchange(now, moment), info, pieces);
    return work;
  };
  // Particles are given up first, then the later part of long lives, and last the late bursts.
  std::vector<double> moments = survey_moments(effect, info, kMaxTime);
  for (int seconds = 4096; seconds >= 2 && work_of(moments) > kAffordable; seconds /= 2) {
    moments = survey_moments(effect, info, seconds);
  }
  while (moments.size() > 1 && work_of(moments) > kAffordable) moments.pop_back();
  const double particles = kSurveyWork / (1 + work_of(moments)) - kFewestParticles;
  Survey survey{effect, std::move(moments)};
  thin(survey, info, std::max(particles, kFewestParticles));
  return survey;
}

}  // namespace virga::apps
