// When an effect has something to show. `info` must come from loading `effect`.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "virga/effect.hpp"
#include "virga/world.hpp"

namespace virga::apps {

/// A key's number. Only the compiler knows an expression's value, so one counts as absent.
std::optional<double> number_at(const Value& table, std::string_view key);

/// The `[[layer]]` that a layer comes from, which may be one that plays another file.
const Value& table_of(const Effect& effect, const LayerInfo& layer);
Value& table_of(Effect& effect, const LayerInfo& layer);
bool plays_a_file(const Value& layer);

/// Moments that between them see every layer through its life, however far apart its bursts are.
/// They rise. No burst or stream is watched for longer than `longest` seconds.
std::vector<double> survey_moments(const Effect& effect, const EffectInfo& info, double longest);

/// In rising order: when liquid first appears from each fill and tap, leaving out late ones.
std::vector<double> liquid_onsets(const Effect& effect);

/// The moment for a still picture: the preview's, or one at which the largest layer has unfolded.
/// `share` is how much of a particle's life is in view.
double best_moment(const Effect& effect, const EffectInfo& info, double share = 1);

}  // namespace virga::apps
