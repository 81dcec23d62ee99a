#include "liquid/particles/checks.hpp"

#include "base/text.hpp"
#include "liquid/solids/plane.hpp"

namespace virga::liquid {
namespace {

/// In spacings a tick squared.
constexpr double kMaxGravity = 1e4;
constexpr std::size_t kMaxNameBytes = 255;

}  // namespace

Status all_of(std::initializer_list<Status> checks) {
  for (const Status& status : checks) {
    if (!status) return status;
  }
  return {};
}

Error stale(std::string_view name, std::string_view kind) {
  return {.message = join("'", name, "' names no ", kind,
                          " of this liquid: it is null, or has been removed"),
          .stale = true};
}

Status check_finite(std::string_view name, float value) {
  if (std::isfinite(value)) return {};
  return Error{join("'", name, "' must be finite, and not NaN")};
}

Status check_finite(std::string_view name, Vec2 value) {
  return check_finite(name, std::isfinite(value.x) ? value.y : value.x);
}

Status check_range(std::string_view name, double value, double min, double max) {
  if (value >= min && value <= max) return {};
  return Error{join("'", name, "' must be from ", min, " to ", max, ", but is ", value)};
}

Status check_not_negative(std::string_view name, float value) {
  if (value >= 0 && std::isfinite(value)) return {};
  return Error{join("'", name, "' must be finite and 0 or more, but is ", value)};
}

Status check_color(std::string_view name, Color color) {
  return all_of(
      {check_finite(name, {color.r, color.g}), check_finite(name, Vec2{color.b, color.a})});
}

Status check_place(const State& state, std::string_view name, Vec2 place) {
  if (within(state.scale.place(place), kWorldReach)) return {};
  return all_of({check_finite(name, place), Error{join("'", name, "' must lie within the limit of ",
                                                       kMaxReach, " spacings from the origin")}});
}

Status check_substance(const State& state, std::string_view name, SubstanceId id) {
  if (static_cast<std::size_t>(id) < state.substances.size()) return {};
  return Error{join("'", name, "' is number ", static_cast<int>(id), ", but this liquid has only ",
                    state.substances.size(), " substances")};
}

Status check_group(const State& state, std::string_view name, GroupId group) {
  if (group == GroupId{} || state.groups.has(group)) return {};
  return stale(name, "group");
}

Status check(const LiquidDef& def) {
  const double tick = meant(def.tick);
  // The ends of the ranges are floats, so that 1e-6f is within them.
  Status status = all_of({check_range("spacing", def.spacing, 1e-6f, 1e6),
                          check_range("units", def.units, 1e-6f, 1e6),
                          check_range("tick", tick, 1 / 1000.0, 1 / 15.0),
                          check_range("max_count", def.max_count, 1, kMaxCount),
                          check_finite("gravity", def.gravity)});
  if (!status) return status;
  const double most = kMaxGravity * def.spacing / (tick * tick);
  if (length(wide(def.gravity)) <= most) return {};
  return Error{join("'gravity' is too strong for this spacing and tick: the limit is ", most)};
}

Status check(const State& state, const Stuff& stuff) {
  return all_of({check_substance(state, "substance", stuff.substance),
                 check_color("color", stuff.color.value_or(Color{})),
                 check_range("lifetime", stuff.lifetime, 0, kMaxLifetime),
                 check_group(state, "group", stuff.group)});
}

Status check(const State& state, const Reaction& reaction) {
  return all_of({check_substance(state, "a", reaction.a), check_substance(state, "b", reaction.b),
                 check_substance(state, "a_becomes", reaction.a_becomes.value_or(reaction.a)),
                 check_substance(state, "b_becomes", reaction.b_becomes.value_or(reaction.b)),
                 check_not_negative("rate", reaction.rate)});
}

Status check(const Substance& substance) {
  if (substance.name.empty() || substance.name.size() > kMaxNameBytes) {
    return Error{join("a substance's 'name' must have from 1 to ", kMaxNameBytes, " bytes")};
  }
  if (substance.form > Form::Fixed) return Error{"'form' is not one of the values of Form"};
  return all_of({
      check_color("color", substance.color),
      check_range("density", substance.density, 0.05, 20),
      check_range("viscosity", substance.viscosity, 0, 100),
      check_range("tension", substance.tension, 0, 1),
      check_range("friction", substance.friction, 0, 2),
      check_range("mixing", substance.mixing, 0, 1),
      check_range("repulsion", substance.repulsion, 0, 1),
      check_range("stiffness", substance.stiffness, 0, 1),
      check_range("damping", substance.damping, 0, 1),
  });
}

}  // namespace virga::liquid
