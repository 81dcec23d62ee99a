#include "liquid/flow/pools.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace virga::liquid {
namespace {

/// The fastest that dense liquid swells out through its surface, in units of `Step::pace`.
constexpr float kMostSwell = 2;
/// The fastest jet that a driven wall squeezes out, as a multiple of its own speed.
constexpr float kMostSqueeze = 4;

/// The baseline instruction sets have no instruction for this, and a call costs more.
std::uint32_t count_bits(std::uint32_t bits) {
  bits -= (bits >> 1) & 0x5555;
  bits = (bits & 0x3333) + ((bits >> 2) & 0x3333);
  bits = (bits + (bits >> 4)) & 0x0f0f;
  return (bits + (bits >> 8)) & 0x1f;
}

std::uint32_t starts_of(const LineSummary& line) { return line.liquid & ~(line.right << 1); }

template <class Visit>
void each_bit(std::uint32_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

}  // namespace

std::uint32_t Pools::root(std::uint32_t run) {
  while (parents_[run] != run) run = parents_[run] = parents_[parents_[run]];
  return run;
}

std::uint32_t Pools::run_at(const LineSummary& summary, std::size_t line, int lane) const {
  const std::uint32_t first = first_run_[line];
  if (first_run_[line + 1] == first + 1) return first;
  return first + count_bits(starts_of(summary) & ((2u << lane) - 1)) - 1;
}

void Pools::label(const Lines& lines, std::span<const LineSummary> summaries) {
  first_run_.resize(lines.size() + 1);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    first_run_[line + 1] = first_run_[line] + count_bits(starts_of(summaries[line]));
  }
  parents_.resize(first_run_.back());
  std::iota(parents_.begin(), parents_.end(), 0u);
  const auto unite = [this](std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
  };
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const LineSummary& here = summaries[line];
    if (here.right >> (kTile - 1) != 0) unite(first_run_[line + 1] - 1, first_run_[line + 1]);
    if (here.up == 0) continue;
    const std::size_t above = Lines::line_of(lines.links[line].up);
    // Neighbouring links join the same two runs, until one of those ends.
    each_bit(
        here.up & (~(here.up << 1) | starts_of(here) | starts_of(summaries[above])),
        [&](int lane) { unite(run_at(here, line, lane), run_at(summaries[above], above, lane)); });
  }
  // A parent comes before its children, so it has its pool's number by then.
  std::uint32_t count = 0;
  for (std::uint32_t run = 0; run < parents_.size(); ++run) {
    parents_[run] = parents_[run] == run ? count++ : parents_[parents_[run]];
  }
  pools_.assign(count, {});
}

template <class Visit>
void Pools::each_run(std::span<const LineSummary> summaries, const Visit& visit) {
  for (std::size_t line = 0; line < summaries.size(); ++line) {
    const LineSummary& summary = summaries[line];
    std::uint32_t run = first_run_[line];
    each_bit(starts_of(summary), [&](int first) {
      const int length = std::countr_one(static_cast<std::uint32_t>(summary.right >> first)) + 1;
      visit(pools_[parents_[run++]], line, first, std::min(length, kTile - first));
    });
  }
}

void Pools::add_walls(const Coupling& coupling, std::span<const LineSummary> summaries) {
  for (const Coupling::Member& member : coupling.members()) {
    for (const Face& face : coupling.faces(member)) {
      const std::size_t line = Lines::line_of(face.node);
      Pool& pool = pools_[parents_[run_at(summaries[line], line, face.node % kTile)]];
      const float speed = face.speed(member.velocity);
      (member.dynamic ? pool.floated : pool.driven) -= face.area * speed;
      if (member.dynamic) {
        (face.axis == 0 ? pool.piston.x : pool.piston.y) += face.area;
      } else {
        pool.wall_speed = std::max(pool.wall_speed, std::abs(speed));
      }
    }
  }
}

void Pools::Pool::judge(float pace) {
  const bool yields = std::abs(piston.x) + std::abs(piston.y) > 0.5f;
  floating = outlets == 0 && !loose && !yields;
  const double room = outlets + (yields ? length(piston) : 0);
  // Walls that draw back leave a gap, so they have no limit.
  const double allowed = std::min(swell(), (kMostSwell * pace + wall_speed) * room) +
                         std::min(driven, kMostSqueeze * wall_speed * room);
  excess = static_cast<float>((swell() + driven + (floating ? floated : -allowed)) / nodes);
  if (!floating && std::abs(excess) < 1e-7f) excess = 0;
}

Pools::Verdict Pools::verdict(float pace) const {
  // A wall that nothing can stop would squeeze a jet of any speed through a narrow gap.
  constexpr double kSqueezed = 0.02;
  Verdict verdict;
  float wall_speed = 0;
  bool squeezed = false;
  for (const Pool& pool : pools_) {
    verdict.nodes += pool.nodes;
    wall_speed = std::max(wall_speed, pool.wall_speed);
    squeezed = squeezed || (pool.nodes > kTile * 4 && pool.swell() > kSqueezed * pool.nodes);
  }
  if (wall_speed == 0 && !squeezed) return verdict;
  // Falling through the side of a square of all the liquid would give about half the second term.
  verdict.top_speed = kMostSqueeze * wall_speed +
                      2.5f * pace * std::sqrt(std::sqrt(static_cast<float>(verdict.nodes)));
  return verdict;
}

Pools::Verdict Pools::balance(const Step& step, const Coupling& coupling,
                              const Equations& equations) {
  label(step.grid.lines, equations.lines);
  each_run(equations.lines, [&](Pool& pool, std::size_t line, int first, int length) {
    const LineSummary& summary = equations.lines[line];
    const std::uint32_t nodes = ((1u << length) - 1) << first;
    pool.nodes += length;
    if (summary.outlet != 0) pool.outlets += count_bits(summary.outlet & nodes);
    pool.loose = pool.loose || (equations.loose[line] & nodes) != 0;
    if (nodes == summary.liquid) {
      pool.source += summary.source;
      return;
    }
    for (const float source : std::span(equations.source + Lines::node(line) + first, length)) {
      pool.source += static_cast<std::int32_t>(source / LineSummary::kSourceUnit);
    }
  });
  add_walls(coupling, equations.lines);

  bool settled = true;
  for (Pool& pool : pools_) {
    pool.judge(step.pace);
    pool.least_pressure = pool.floating ? 1e30f : 0;
    settled = settled && !pool.floating && pool.excess == 0;
  }
  if (settled) return verdict(step.pace);

  // A sealed pool's pressure starts from zero at its top, as if it had a surface there.
  float* pressure = step.grid.kept(Grid::Pressure);
  each_run(equations.lines, [&](Pool& pool, std::size_t line, int first, int length) {
    if (!pool.floating) return;
    const std::span run(pressure + Lines::node(line) + first, length);
    pool.least_pressure = std::min(pool.least_pressure, std::ranges::min(run));
  });
  each_run(equations.lines, [&](Pool& pool, std::size_t line, int first, int length) {
    if (!pool.floating && pool.excess == 0) return;
    for (auto node = Lines::node(line) + first, end = node + length; node < end; ++node) {
      equations.supply[node] -= pool.excess;
      pressure[node] -= pool.least_pressure;
    }
  });
  return verdict(step.pace);
}

}  // namespace virga::liquid
