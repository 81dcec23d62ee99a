// Checks of what a host or a snapshot gives. Each error names its argument.
#pragma once

#include <initializer_list>
#include <string_view>

#include "liquid/state.hpp"

namespace virga::liquid {

/// The first that has failed, if any.
Status all_of(std::initializer_list<Status> checks);

/// For an id that names no `kind` of thing.
Error stale(std::string_view name, std::string_view kind);

Status check_finite(std::string_view name, float value);
Status check_finite(std::string_view name, Vec2 value);
Status check_range(std::string_view name, double value, double min, double max);
Status check_not_negative(std::string_view name, float value);
Status check_color(std::string_view name, Color color);
/// That it lies within the world.
Status check_place(const State& state, std::string_view name, Vec2 place);
Status check_substance(const State& state, std::string_view name, SubstanceId id);
/// It may be null.
Status check_group(const State& state, std::string_view name, GroupId group);

Status check(const LiquidDef& def);
Status check(const State& state, const Stuff& stuff);
Status check(const State& state, const Reaction& reaction);
Status check(const Substance& substance);

}  // namespace virga::liquid
