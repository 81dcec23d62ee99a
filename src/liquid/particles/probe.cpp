// The liquid at one place, as a smooth field.
#include "liquid/particles/checks.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

/// The kernel's radius: wide enough that the particles' disorder hardly shows.
constexpr double kReach = 2.5 * kSpacing;
/// The kernel's integral, in particles at rest.
constexpr double kFull = std::numbers::pi * kReach * kReach / 3 / kParticleArea;
/// Sums are of whole numbers, in these parts of 1, so that their order cannot matter.
constexpr double kParts = 1 << 24;

double kernel(Point arm) {
  const double inside = std::max(0.0, 1 - dot(arm, arm) / (kReach * kReach));
  return inside * inside;
}

struct Sample {
  double amount = 0;
  Point flow{};
  SubstanceId substance{};
};

/// With `walls`, it leaves out the particles behind solids.
Sample sum_around(State& state, Point at, bool walls) {
  std::array<std::int64_t, kMaxSubstances> weights{};
  std::int64_t total = 0, x = 0, y = 0;
  each_around(state.swarm, at, kReach, [&](const Ref& ref) {
    if (walls && state.solids.blocked(at, ref.position(), ref.tag->substance())) return;
    const double weight = std::ceil(kernel(ref.position() - at) * kParts);
    weights[static_cast<std::size_t>(ref.tag->substance())] += static_cast<std::int64_t>(weight);
    total += static_cast<std::int64_t>(weight);
    x += static_cast<std::int64_t>(weight * ref.mote->vx);
    y += static_cast<std::int64_t>(weight * ref.mote->vy);
  });
  if (total == 0) return {};
  const auto weight = static_cast<double>(total);
  return {weight / (kParts * kFull),
          Point{static_cast<double>(x), static_cast<double>(y)} * (1 / weight),
          static_cast<SubstanceId>(std::ranges::max_element(weights) - weights.begin())};
}

/// The part of the kernel that solids leave open.
double open_share(const State& state, Point at, SubstanceId substance) {
  constexpr int kSide = 8;
  const auto offset = [](int i) { return kReach * (2 * i + 1 - kSide) / kSide; };
  double open = 0, all = 0;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const Point arm{offset(column), offset(row)};
      const double weight = kernel(arm);
      all += weight;
      if (weight > 0 && !state.solids.blocked(at, at + arm, substance)) open += weight;
    }
  }
  return open / all;
}

/// Liquid beside a wall counts as full, and liquid behind one not at all.
Sample sample(State& state, Point at) {
  Sample found = sum_around(state, at, false);
  if (found.amount == 0) return found;
  if (const double open = open_share(state, at, found.substance); open < 1) {
    found = sum_around(state, at, true);
    found.amount /= std::max(open, 0.1);
  }
  return found;
}

/// How far the way from `from` is clear, as a part of it.
double clear_share(const State& state, Point from, Point way, SubstanceId substance) {
  double share = 0;
  for (double stride = 0.5; stride > 0.01; stride /= 2) {
    if (!state.solids.blocked(from, from + way * (share + stride), substance)) share += stride;
  }
  return share;
}

/// Climbs a cell at a time, to the surface or to a ceiling.
double depth_at(State& state, Point at, const Sample& here) {
  if (here.amount < 0.5 || state.def.gravity == Vec2{}) return 0;
  const Point up = unit(wide(state.def.gravity)) * -1;
  for (double depth = 0;; ++depth) {
    const Point from = at + up * depth, to = from + up;
    if (state.solids.blocked(from, to, here.substance)) {
      return depth + clear_share(state, from, up, here.substance);
    }
    // Walls can only matter where the liquid seems thin.
    if (sum_around(state, to, false).amount >= 0.6) continue;
    const double above = sample(state, to).amount;
    if (above >= 0.5) continue;
    const double below = sample(state, from).amount;
    return depth + (below > 0.5 ? (below - 0.5) / (below - above) : 0);
  }
}

}  // namespace

Result<Probe> Liquid::probe(Vec2 point) const {
  const MemoryScope memory(state_->def.allocator);
  if (const Status status = check_place(*state_, "point", point); !status) return status.error();
  const Scale& scale = state_->scale;
  const Point at = scale.place(point);
  const Sample here = sample(*state_, at);
  return Probe{.amount = static_cast<float>(std::min(here.amount, 1.0)),
               .depth = static_cast<float>(depth_at(*state_, at, here) * scale.cell),
               .flow = scale.host_velocity(narrow(here.flow)),
               .substance = here.substance};
}

}  // namespace virga::liquid
