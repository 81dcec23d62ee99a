// Pours streams at rest density.
#include <array>
#include <bitset>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "liquid/particles/checks.hpp"
#include "liquid/particles/life.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

/// How far a particle strays from its place in the stream, at most.
constexpr double kJitter = 0.06 * kSpacing;
/// A place is crowded where this circle holds so many times what it does at rest. The stream's own
/// last particles, or the liquid that it pours into, may be there once over.
constexpr double kPlaceReach = 2 * kSpacing, kPlaceCrowding = 2;
/// A stream is judged in lanes of so many spacings. One is choked where the liquid round its middle
/// is squeezed this much.
constexpr double kLane = 8, kChokeDensity = 1.05;
/// The ticks for which the solver may still be making room for a particle.
constexpr std::uint64_t kTicksToSpread = 2;

/// A tap in the solver's units.
struct Stream {
  Point mouth{}, velocity{};
  Point across{};
  double width = 0;  ///< In cells.
  double per_tick = 0;
  std::uint64_t columns = 1;

  Stream(const State& state, const TapDef& def)
      : mouth(state.scale.place(def.position)),
        velocity(wide(limited(state.scale.offset(def.velocity) * state.scale.step))),
        across(left_of(unit(velocity))),
        width(def.rate * state.scale.step * kParticleArea / length(velocity)),
        per_tick(def.rate * meant(state.def.tick)) {
    // Columns are staggered, so they interlock where they are closer than a spacing.
    if (width <= kMaxStreamWidth * kSpacing) {
      columns = static_cast<std::uint64_t>(std::max(1.0, std::ceil(width / kSpacing - 0.1)));
    }
  }

  /// How far across the stream the particle of this turn is, 0..1.
  [[nodiscard]] double share(std::uint64_t turn) const {
    // Even columns and then odd ones, or a stream that gravity stretches would look like a ladder.
    const std::uint64_t twice = turn % columns * 2;
    const std::uint64_t column = twice < columns ? twice : (twice - columns) | 1;
    return (static_cast<double>(column) + 0.5) / static_cast<double>(columns);
  }
  [[nodiscard]] Point at(double share) const { return mouth + across * (width * (share - 0.5)); }
  /// Where the particle of this turn leaves the mouth.
  [[nodiscard]] Point start(std::uint64_t turn, std::uint64_t seed) const {
    const std::uint64_t random = hash_with(seed, turn);
    const double jitter = kJitter * (static_cast<double>(random >> 32) * 0x1p-31 - 1);
    return at(share(turn)) + across * jitter;
  }
};

bool crowded(State& state, Point place) {
  double count = 0;
  each_near(state.swarm, place, kPlaceReach, [&count](const Ref&) { ++count; });
  return count > kPlaceCrowding * std::numbers::pi * kPlaceReach * kPlaceReach / kParticleArea;
}

/// The density round a place, where rest is 1, of the particles that have had time to spread. It
/// is taken only well within the liquid, or a wall nearby would pass for room.
double settled_density(State& state, Point center) {
  constexpr int kAround = 5, kNodes = 2 * kAround + 1;  // A cell apart.
  constexpr double kWet = 0.4;
  std::array<std::array<double, kNodes>, kNodes> all{}, settled{};
  const std::uint32_t first_fresh =
      state.roster.first_born_after(std::max(state.ticks, kTicksToSpread) - kTicksToSpread);
  const Bounds bounds = Bounds::around(center, kAround);
  const auto spread = [&](const Ref& ref) {
    const Point at = ref.position() - bounds.min;
    if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= 2 * kAround) return;
    const int left = static_cast<int>(at.x), low = static_cast<int>(at.y);
    for (const int y : {low, low + 1}) {
      for (const int x : {left, left + 1}) {
        const double part = kParticleArea * (1 - std::abs(at.x - x)) * (1 - std::abs(at.y - y));
        all[y][x] += part;
        if (ref.tag->index() < first_fresh) settled[y][x] += part;
      }
    }
  };
  state.swarm.each_tile(bounds,
                        [&](Tile& tile) { each_in_tile(state.swarm, tile, bounds, spread); });

  double sum = 0, nodes = 0;
  for (int y = 1; y < kNodes - 1; ++y) {
    for (int x = 1; x < kNodes - 1; ++x) {
      if (std::min({all[y][x - 1], all[y][x + 1], all[y - 1][x], all[y + 1][x]}) < kWet) continue;
      sum += settled[y][x];
      ++nodes;
    }
  }
  // A few particles more are chance, and must not stop a tap in a puddle.
  return nodes > 0 ? (sum - 3 * kParticleArea) / nodes : 0;
}

/// Finds out, once a tick for each lane of a stream, whether the liquid there has no room to give.
class Choke {
 public:
  Choke(State& state, const Stream& stream)
      : state_(state), stream_(stream), lanes_(std::ceil(stream.width / (kLane * kSpacing))) {}

  bool holds_back(std::uint64_t turn) {
    const auto lane = static_cast<std::size_t>(stream_.share(turn) * lanes_);
    if (!known_[lane]) {
      const double share = (static_cast<double>(lane) + 0.5) / lanes_;
      known_[lane] = true;
      choked_[lane] = settled_density(state_, stream_.at(share)) > kChokeDensity;
    }
    return choked_[lane];
  }

 private:
  State& state_;
  const Stream& stream_;
  double lanes_;
  std::bitset<static_cast<std::size_t>(kMaxStreamWidth / kLane)> known_, choked_;
};

/// Counts one tick's new particles by cell. Searches do not see them yet, so taps that overlap
/// would otherwise all fill the same place. A cell that shares a slot with a later one is
/// forgotten.
class Newcomers {
 public:
  /// Counts one more, unless the cell is full.
  bool admit(Point place) {
    const auto whole = [](double at) {
      return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::floor(at)));
    };
    const std::uint64_t cell = scramble(std::uint64_t{whole(place.y)} << 32 | whole(place.x));
    Slot& slot = slots_[cell % slots_.size()];
    const auto name = static_cast<std::uint32_t>(cell >> 32);
    if (slot.name != name) slot = {name, 0};
    if (slot.count * kParticleArea >= kPlaceCrowding) return false;
    ++slot.count;
    return true;
  }

 private:
  struct Slot {
    std::uint32_t name = 0, count = 0;
  };
  std::array<Slot, 1024> slots_{};
};

/// Whether a particle of `walls` stands on the way. Blobs are no solids, but may be barriers.
bool barred(State& state, const Segment& way, Substances walls) {
  constexpr double kAround = 0.6 * kSpacing;
  const Bounds bounds = way.bounds().grown(kAround);
  if (walls == Substances()) return false;
  bool found = false;
  state.swarm.each_tile(bounds, [&](Tile& tile) {
    if (!overlap(tile.substances, walls)) return;
    each_in_tile(state.swarm, tile, bounds, [&](const Ref& ref) {
      found = found || (walls.has(ref.tag->substance()) && way.near(ref.position(), kAround));
    });
  });
  return found;
}

void pour(State& state, Tap& tap, std::uint64_t seed, Substances walls, Newcomers& newcomers) {
  if (tap.def.rate == 0) return;
  const Stream stream(state, tap.def);
  const double owed = tap.owed + stream.per_tick;
  // The slack keeps a whole number of particles from being put off by rounding.
  const auto due = static_cast<std::uint64_t>(owed + 1e-9);
  const std::uint64_t first = tap.turns;
  tap.owed = owed - static_cast<double>(due);
  tap.turns += due;

  Choke choke(state, stream);
  const SubstanceId substance = tap.def.stuff.substance;
  const Point gravity = wide(state.scale.acceleration(state.def.gravity));
  const auto clear = [&](Point from, Point to) {
    return !state.solids.blocked(from, to, substance) && !barred(state, {from, to}, walls);
  };
  for (std::uint64_t i = 0; i < due && room(state) > 0; ++i) {
    if (choke.holds_back(first + i)) continue;
    const double ticks = std::max(0.0, (owed - static_cast<double>(i + 1)) / stream.per_tick);
    const double steps = ticks * state.scale.steps;
    const Point start = stream.start(first + i, seed);
    // Where steps that each add gravity and then move would have taken it.
    const Point place = start + (stream.velocity + gravity * ((steps + 1) / 2)) * steps;
    if (!state.solids.admits(place, substance) || !clear(stream.mouth, start) ||
        !clear(start, place) || crowded(state, place) || !newcomers.admit(place)) {
      continue;
    }
    const ParticleId id = Brood(state, tap.def.stuff, 1, state.ticks + 1)
                              .place(place, limited(stream.velocity + gravity * steps), start);
    state.views.births.push_back({id, static_cast<float>(1 - ticks)});
  }
}

}  // namespace

Status define(const State& state, Tap& tap, const TapDef& def) {
  Status status =
      all_of({check_place(state, "position", def.position), check_finite("velocity", def.velocity),
              check_not_negative("rate", def.rate), check(state, def.stuff)});
  if (!status) return status;
  if (limited(state.scale.offset(def.velocity) * state.scale.step) == Vec2{}) {
    return Error{"a tap's 'velocity' must not be zero"};
  }
  if (const double width = Stream(state, def).width / kSpacing; width > kMaxStreamWidth) {
    return Error{join("a tap's 'rate' is too high for its 'velocity': the stream would be ",
                      std::ceil(width), " spacings wide, and the limit is ", kMaxStreamWidth)};
  }
  tap.def = def;
  return {};
}

void run_taps(State& state) {
  if (state.plumbing.taps.size() == 0) return;
  const Substances walls = substances_where(state, [](const Substance& substance) {
    return substance.barrier && substance.form != Form::Fluid;
  });
  Newcomers newcomers;
  state.plumbing.taps.each(
      [&](TapId id, Tap& tap) { pour(state, tap, id.index, walls, newcomers); });
}

}  // namespace virga::liquid
