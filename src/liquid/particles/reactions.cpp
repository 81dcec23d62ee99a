#include "liquid/particles/reactions.hpp"

#include "base/hash.hpp"
#include "liquid/particles/checks.hpp"
#include "liquid/particles/life.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

/// Particles meet this close. Fixed ones hold liquid a little off, and so reach farther.
constexpr double kMeet = 1.3 * kSpacing, kMeetFixed = 1.6 * kSpacing;

bool takes_part(const Ref& ref, SubstanceId substance) {
  return ref.tag->substance() == substance && !ref.tag->buried();
}

/// The bins of a tile that lie within two of a particle of one substance. It spares the search from
/// all but the particles at an interface.
class Vicinity {
 public:
  Vicinity(Swarm& swarm, const Tile& tile, SubstanceId substance) {
    const Point origin = tile.key.origin();
    const Bounds bounds = tile.key.bounds().grown(kMeetFixed);
    swarm.each_tile(bounds, [&](Tile& other) {
      if (!other.substances.has(substance)) return;
      each_in_tile(swarm, other, bounds, [&](const Ref& ref) {
        if (!takes_part(ref, substance) || !bounds.holds(ref.position())) return;
        const Point bin = (ref.position() - origin) * 2 + Point{kMargin, kMargin};
        marks_[static_cast<std::size_t>(bin.y)] |= std::uint64_t{1} << static_cast<int>(bin.x);
      });
    });
    for (std::size_t row = 0; row < kBins; ++row) {
      for (std::size_t i = 1; i <= 2 * kMargin; ++i) marks_[row] |= marks_[row + i];
    }
  }

  [[nodiscard]] bool holds(const Mote& mote) const {
    return (marks_[static_cast<std::size_t>(2 * mote.y)] >> static_cast<int>(2 * mote.x) & 31) != 0;
  }

 private:
  static constexpr std::size_t kMargin = 2;
  std::array<std::uint64_t, kBins + 2 * kMargin> marks_{};
};

/// The search for one reaction's pairs.
class Search {
 public:
  Search(State& state, std::uint32_t number)
      : state_(state), number_(number), rule_(state.reactions.rules[number]) {
    const auto fixed = [&state](SubstanceId id) {
      return state.substances[static_cast<std::size_t>(id)].form == Form::Fixed;
    };
    with_wall_ = fixed(rule_.a) || fixed(rule_.b);
  }

  void in(Tile& tile) {
    const Vicinity vicinity(state_.swarm, tile, rule_.b);
    each_in_tile(state_.swarm, tile, tile.key.bounds(), [&](const Ref& a) {
      if (takes_part(a, rule_.a) && vicinity.holds(*a.mote) && !busy(a)) find_partner(tile, a);
    });
  }

 private:
  [[nodiscard]] bool busy(const Ref& ref) const { return state_.reactions.busy[ref.tag->index()]; }

  /// Whether a pair that is in touch meets in this tick.
  [[nodiscard]] bool lucky(const Ref& a, const Ref& b) const {
    if (rule_.rate == 0) return true;
    const Array<ParticleId>& ids = state_.roster.ids;
    const auto [low, high] = std::minmax(ids[a.tag->index()], ids[b.tag->index()]);
    const std::uint64_t random = hash_with(hash_with(state_.ticks, static_cast<std::uint64_t>(low)),
                                           static_cast<std::uint64_t>(high));
    return static_cast<double>(random >> 11) * 0x1p-53 < rule_.rate * state_.def.tick;
  }

  /// A grate that one of them passes does not keep them apart, nor does a fixed particle's own
  /// wall.
  [[nodiscard]] bool walled_off(const Ref& a, const Ref& b) const {
    const Solids& solids = state_.solids;
    const Segment way{a.position(), b.position()};
    return solids.any_solid(way.bounds(), [&](std::uint32_t index) {
      const Solid& solid = solids.solid(index);
      const Frame& frame = solids.frame_of(solid);
      return !(with_wall_ && index == Solids::kWall) && solid.stops(rule_.a) &&
             solid.stops(rule_.b) &&
             solid.crossed_by({frame.to_local(way.a), frame.to_local(way.b)});
    });
  }

  void find_partner(Tile& tile, const Ref& a) {
    const bool changes = rule_.a_becomes != rule_.a || rule_.b_becomes != rule_.b;
    std::optional<Ref> partner;
    double nearest = Bounds::kFar;
    each_near(state_.swarm, a.position(), with_wall_ ? kMeetFixed : kMeet, [&](const Ref& b) {
      if (!takes_part(b, rule_.b) || b.tag == a.tag || walled_off(a, b)) return;
      // Liquid that has yet to react must not fall asleep.
      if (changes) state_.swarm.wake(tile);
      const double distance = squared_distance(a.position(), b.position());
      if (distance >= nearest || busy(b) || !lucky(a, b)) return;
      nearest = distance;
      partner = b;
    });
    if (!partner) return;
    state_.reactions.busy[a.tag->index()] = state_.reactions.busy[partner->tag->index()] = true;
    state_.reactions.meetings.push_back({number_, a, *partner});
  }

  State& state_;
  std::uint32_t number_;
  const Reaction& rule_;
  bool with_wall_ = false;  ///< Whether one of the two is fixed.
};

/// The substances in and around a tile, or none if all of that sleeps.
Substances stirring_around(Swarm& swarm, const Tile& tile) {
  Substances found;
  bool awake = false;
  swarm.each_tile(tile.key.bounds().grown(kMeetFixed), [&](const Tile& other) {
    found = found | other.substances;
    awake = awake || !other.asleep;
  });
  return awake ? found : Substances();
}

void become(State& state, const Ref& ref, std::optional<SubstanceId> substance) {
  state.reactions.busy[ref.tag->index()] = false;
  if (!substance) {
    remove(state, ref, Cause::Reacted);
  } else if (transmute(state, ref, *substance)) {
    state.roster.colors[ref.tag->index()] = pack(substance_of(state, *ref.tag).color);
  }
}

}  // namespace

void run_reactions(State& state) {
  auto& [rules, meetings, busy] = state.reactions;
  const auto awake = [](const Tile& tile) { return !tile.asleep; };
  if (rules.empty() || std::ranges::none_of(state.swarm.tiles, awake)) return;
  busy.resize(state.roster.size());
  Substances starters;
  for (const Reaction& rule : rules) starters = starters | rule.a;
  for (Tile& tile : state.swarm.tiles) {
    if (!overlap(tile.substances, starters)) continue;
    const Substances around = stirring_around(state.swarm, tile);
    for (std::uint32_t number = 0; number < rules.size(); ++number) {
      if (tile.substances.has(rules[number].a) && around.has(rules[number].b)) {
        Search(state, number).in(tile);
      }
    }
  }
  for (const auto& [number, a, b] : meetings) {
    state.reacted.gathered.push_back({number, state.roster.ids[a.tag->index()],
                                      state.roster.ids[b.tag->index()],
                                      state.scale.host_place((a.position() + b.position()) * 0.5)});
    become(state, a, rules[number].a_becomes);
    become(state, b, rules[number].b_becomes);
  }
  meetings.clear();
}

Result<std::uint32_t> Liquid::add_reaction(const Reaction& reaction) {
  const MemoryScope memory(state_->def.allocator);
  if (const Status status = check(*state_, reaction); !status) return status.error();
  Array<Reaction>& rules = state_->reactions.rules;
  const auto same = std::ranges::find_if(
      rules, [&](const Reaction& rule) { return (rule.a | rule.b) == (reaction.a | reaction.b); });
  const auto number = static_cast<std::uint32_t>(same - rules.begin());
  if (same != rules.end() && *same == reaction) return number;
  rules.resize(std::max<std::size_t>(rules.size(), number + 1));
  rules[number] = reaction;
  // The two may lie asleep side by side.
  settle(*state_);
  for (Tile& tile : state_->swarm.tiles) {
    if (tile.substances.has(reaction.a)) state_->swarm.wake(tile);
  }
  return number;
}

}  // namespace virga::liquid
