// Saves and restores a whole liquid. What is read is checked as if a host had given it.
#include "liquid/snapshot.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "liquid/archive.hpp"
#include "liquid/particles/checks.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {

// The layouts of plain values.

template <class Archive>
void transfer(Archive& archive, Subject<Archive, LiquidDef>& def) {
  archive(def.spacing, def.gravity, def.units, def.tick, def.max_count, def.displace_oldest,
          def.bounds, def.sleep, def.report_removals);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Clock>& clock) {
  archive(clock.lead, clock.fraction, clock.host_shows);
  archive.require(
      clock.lead > -1e-3 && clock.lead <= 1 && clock.fraction >= 0 && clock.fraction <= 1,
      "the clock");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Substance>& it) {
  archive(it.name, it.color, it.form, it.density, it.viscosity, it.tension, it.friction, it.mixing,
          it.repulsion, it.stiffness, it.damping, it.barrier);
  archive.require(static_cast<bool>(check(it)), "a substance");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Reaction>& reaction) {
  archive(reaction.a, reaction.b, reaction.a_becomes, reaction.b_becomes, reaction.rate);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Tap>& tap) {
  auto& [position, velocity, rate, stuff] = tap.def;
  archive(position, velocity, rate, stuff.substance, stuff.color, stuff.lifetime, stuff.group,
          stuff.user, tap.owed, tap.turns);
  archive.require(tap.owed > -1e-8 && tap.owed < 1, "a tap");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Drain>& drain) {
  archive(drain.def.shape, drain.def.substances, drain.taken);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Pump>& pump) {
  archive(pump.def.shape, pump.def.acceleration, pump.def.max_speed, pump.def.substances);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Birth>& birth) {
  archive(birth.particle, birth.fraction);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, ContactEvent>& event) {
  archive(event.particle, event.substance, event.solid, event.point, event.normal, event.speed);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, RemovalEvent>& event) {
  archive(event.particle, event.substance, event.cause, event.drain, event.position, event.user);
  archive.require(event.cause <= Cause::Lost, "an event");
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, ReactionEvent>& event) {
  archive(event.reaction, event.a, event.b, event.position);
}

namespace {

/// Counters stay far enough below 2^64 that they never wrap.
constexpr std::uint64_t kMaxCounter = std::uint64_t{1} << 62;
constexpr std::size_t kHeadBytes = kSnapshotSignature.size() + sizeof(kSnapshotVersion);

// The parts of a state. Each may rely on those before it being valid.

template <class Archive>
void transfer_setup(Archive& archive, Subject<Archive, State>& state) {
  LiquidDef def = state.def;
  // The scale is saved too, since it may suit a gravity that has since changed.
  Scale scale = state.scale;
  archive(def, scale.cell, scale.step, scale.steps, state.ticks, state.clock, state.substances,
          state.reactions.rules);
  if constexpr (Archive::kReads) {
    if (!archive.require(archive.ok() && define(state, def), "the definition")) return;
    archive.require(scale.cell == state.scale.cell && scale.steps >= 1 && scale.steps <= 64 &&
                        std::abs(scale.step * scale.steps / def.tick - 1) < 1e-6,
                    "the scale");
    state.scale = scale;
    archive.require(state.ticks < kMaxCounter, "the clock");
    archive.require(state.substances.size() >= builtin_substances().size() &&
                        state.substances.size() <= kMaxSubstances,
                    "the list of substances");
    const auto valid = [&](const Reaction& rule) { return static_cast<bool>(check(state, rule)); };
    archive.require(state.reactions.rules.size() <= kMaxSubstances * kMaxSubstances &&
                        std::ranges::all_of(state.reactions.rules, valid),
                    "a reaction");
  }
}

template <class Archive, class Store>
void transfer_ids(Archive& archive, Store& slots) {
  if constexpr (Archive::kReads) {
    Array<std::uint32_t> generations, free_list;
    archive(generations, free_list);
    archive.require(slots.restore(generations, free_list), "a list of ids");
  } else {
    archive(slots.generations(), slots.free_list());
  }
}

template <class Archive, class Store>
void transfer_fixtures(Archive& archive, const State& state, Store& slots) {
  transfer_ids(archive, slots);
  slots.each([&](auto /*id*/, auto& fixture) {
    archive(fixture);
    if constexpr (Archive::kReads) {
      const auto def = fixture.def;
      archive.require(archive.ok() && define(state, fixture, def), "a tap, a drain or a pump");
    }
  });
}

template <class Archive>
void transfer_plumbing(Archive& archive, Subject<Archive, State>& state) {
  transfer_ids(archive, state.groups.slots);
  archive.require(state.groups.slots.live(0), "the list of groups");
  transfer_fixtures(archive, state, state.plumbing.taps);
  transfer_fixtures(archive, state, state.plumbing.drains);
  transfer_fixtures(archive, state, state.plumbing.pumps);
}

bool valid_births(const State& state) {
  const Roster& roster = state.roster;
  const auto rises = [](const auto& items, auto by) {
    return std::ranges::adjacent_find(items, std::greater_equal<>(), by) == items.end();
  };
  const Array<Cohort>& cohorts = roster.cohorts;
  const ParticleId next{roster.next_id};
  if (roster.next_id == 0 || roster.next_id >= kMaxCounter) return false;
  if (roster.ids.empty() || cohorts.empty()) return roster.ids.empty() && cohorts.empty();
  return rises(roster.ids, std::identity()) && rises(cohorts, &Cohort::first) &&
         rises(cohorts, &Cohort::tick) && roster.ids[0] != ParticleId{} &&
         roster.ids.back() < next && cohorts[0].first == roster.ids[0] &&
         cohorts.back().first < next && cohorts.back().tick <= state.ticks;
}

bool valid_columns(const State& state) {
  const Roster& roster = state.roster;
  const std::size_t size = roster.ids.size();
  const auto fits = [size](const auto& column) { return column.empty() || column.size() == size; };
  const auto grouped = [&](std::uint32_t index) { return state.groups.slots.live(index); };
  const auto finite = [](Vec2 p) { return std::isfinite(p.x) && std::isfinite(p.y); };
  return size <= state.def.max_count && roster.colors.size() == size && fits(roster.groups) &&
         fits(roster.users) && fits(roster.expiries) && state.views.past <= Views::Past::Earlier &&
         roster.previous.size() == (state.views.past == Views::Past::Nothing ? 0 : size) &&
         std::ranges::all_of(roster.groups, grouped) &&
         std::ranges::all_of(roster.previous, finite);
}

/// One that holds only zeros is saved as an unused one, so that equal liquids give equal bytes.
template <class Archive, class Column>
void transfer_if_used(Archive& archive, Column& column) {
  if (Archive::kReads || std::ranges::any_of(column, [](auto value) { return value != 0; })) {
    archive(column);
  } else {
    archive.count(0, 1);
  }
}

template <class Archive>
void transfer_roster(Archive& archive, Subject<Archive, State>& state) {
  auto& roster = state.roster;
  archive(roster.next_id, roster.ids, roster.colors, state.views.past, state.views.births);
  transfer_if_used(archive, roster.groups);
  transfer_if_used(archive, roster.users);
  transfer_if_used(archive, roster.expiries);
  archive.template column<std::uint64_t>(roster.cohorts);
  archive.template column<float>(roster.previous);
  if constexpr (Archive::kReads) {
    archive.require(valid_columns(state) && valid_births(state), "the list of particles");
  }
}

void transfer_swarm(Writer& writer, const State& state) {
  const Swarm& swarm = state.swarm;
  writer.count(swarm.tiles.size(), 1);
  for (const Tile& tile : swarm.tiles) {
    writer(tile.key.y, tile.key.x, tile.calm, tile.asleep, tile.rows[kBins]);
    writer.block<float>(std::span(&swarm.motes[tile.begin], tile.count()));
    writer.block<std::uint32_t>(std::span(&swarm.tags[tile.begin], tile.count()));
  }
}

/// Whether each particle of the roster has one mote, and that within its tile.
bool valid_motes(const State& state) {
  const Swarm& swarm = state.swarm;
  Array<std::uint8_t> seen(state.roster.size());
  const auto inside = [](float at) { return at >= 0 && at < kTile; };
  const auto slow = [](float speed) { return std::abs(speed) <= 4 * kMaxSpeed; };
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const Mote& mote = swarm.motes[i];
    const Tag tag = swarm.tags[i];
    if (!inside(mote.x) || !inside(mote.y) || !slow(mote.vx) || !slow(mote.vy) || tag.gone() ||
        static_cast<std::size_t>(tag.substance()) >= state.substances.size() ||
        tag.index() >= seen.size() || seen[tag.index()]++ != 0) {
      return false;
    }
  }
  return true;
}

/// The tiles have only their keys, counts and sleep until `sort_in`.
void transfer_swarm(Reader& reader, State& state) {
  constexpr double kMaxKey = kWorldReach / kTile + 64;
  Swarm& swarm = state.swarm;
  const std::uint32_t size = state.roster.size();
  if (!reader.require(size <= reader.left() / sizeof(Mote), "the length of a list")) return;
  swarm.motes.resize(size);
  swarm.tags.resize(size);
  std::uint32_t next = 0;
  for (std::size_t left = reader.count(0, 1); left > 0; --left) {
    Tile tile{.begin = next};
    reader(tile.key.y, tile.key.x, tile.calm, tile.asleep, tile.rows[kBins]);
    const bool placed = within({1.0 * tile.key.x, 1.0 * tile.key.y}, kMaxKey) &&
                        (swarm.tiles.empty() || swarm.tiles.back().key < tile.key);
    const bool sized = tile.count() > 0 && tile.count() <= std::min(Tile::kMaxMotes, size - next);
    if (!reader.require(placed && sized, "a tile")) return;
    reader.block<float>(std::span(&swarm.motes[next], tile.count()));
    reader.block<std::uint32_t>(std::span(&swarm.tags[next], tile.count()));
    next += tile.count();
    swarm.tiles.push_back(tile);
  }
  reader.require(next == size && valid_motes(state), "a particle");
}

template <class Archive>
void transfer_grid(Archive& archive, Subject<Archive, State>& state) {
  GridMemory memory;
  if constexpr (!Archive::kReads) memory = state.solver.memory();
  archive.template column<std::int32_t>(memory.lines);
  archive.template column<float>(memory.fields);
  if constexpr (Archive::kReads) {
    archive.require(archive.ok() && state.solver.remember(memory), "the pressure grid");
  }
}

template <class Archive>
void transfer_solids(Archive& archive, Subject<Archive, State>& state) {
  archive(state.solids);
}

template <class Archive>
void transfer_blobs(Archive& archive, Subject<Archive, State>& state) {
  state.blobs.transfer(archive, state);
}

template <class Archive>
void transfer_events(Archive& archive, Subject<Archive, State>& state) {
  archive(state.contacts, state.removals.gathered, state.removals.published, state.reacted.gathered,
          state.reacted.published);
  // A host may use these as indices.
  const auto known = [&](const auto& event) {
    if constexpr (requires { event.reaction; }) {
      return event.reaction < state.reactions.rules.size();
    } else {
      return static_cast<std::size_t>(event.substance) < state.substances.size();
    }
  };
  const auto all_known = [&](const auto&... lists) {
    return (std::ranges::all_of(lists, known) && ...);
  };
  archive.require(all_known(state.contacts, state.removals.gathered, state.removals.published,
                            state.reacted.gathered, state.reacted.published),
                  "an event");
}

template <class Archive>
void transfer_state(Archive& archive, Subject<Archive, State>& state) {
  using Part = void (*)(Archive&, Subject<Archive, State>&);
  for (const Part part : std::initializer_list<Part>{
           transfer_setup<Archive>, transfer_plumbing<Archive>, transfer_roster<Archive>,
           transfer_swarm, transfer_grid<Archive>, transfer_solids<Archive>,
           transfer_blobs<Archive>, transfer_events<Archive>}) {
    if (archive.ok()) part(archive, state);
  }
}

/// Has the sort work out the rest of each tile. It passes over those that sleep.
void sort_in(State& state) {
  Swarm& swarm = state.swarm;
  const Array<Tile> saved = swarm.tiles;
  for (Tile& tile : swarm.tiles) tile.asleep = false;
  swarm.stale = true;
  settle(state);
  for (const Tile& was : saved) {
    if (Tile* const tile = swarm.find(was.key)) {
      tile->calm = was.calm;
      tile->asleep = was.asleep;
      swarm.stale = swarm.stale || was.asleep;
    }
  }
}

/// The version and the contents of a snapshot whose envelope is sound.
Result<std::string_view> contents_of(std::string_view snapshot) {
  if (!snapshot.starts_with(kSnapshotSignature)) {
    return Error{"'snapshot' is not a snapshot of a liquid"};
  }
  std::uint32_t version = 0;
  std::uint64_t sum = 0;
  if (snapshot.size() < kHeadBytes + sizeof sum) return Error{"'snapshot' is cut short"};
  Reader(snapshot.substr(kSnapshotSignature.size()))(version);
  if (version > kSnapshotVersion) {
    return Error{join("'snapshot' has version ", version, ", from a newer release: this one reads ",
                      "up to version ", kSnapshotVersion)};
  }
  const std::string_view summed = snapshot.substr(0, snapshot.size() - sizeof sum);
  Reader(snapshot.substr(summed.size()))(sum);
  if (version == 0 || sum != checksum(summed)) {
    return Error{"'snapshot' is corrupt or cut short: its checksum does not match"};
  }
  return summed.substr(kSnapshotSignature.size());
}

}  // namespace

std::uint64_t checksum(std::string_view bytes) {
  // Several chains at once, since each must wait for its own products.
  std::array<std::uint64_t, 8> sums{}, words{};
  const auto absorb = [&] {
    order_words(reinterpret_cast<char*>(words.data()), sizeof words, sizeof words[0]);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = std::rotl((sums[i] ^ words[i]) * 0x9e3779b97f4a7c15u, 29);
    }
  };
  std::uint64_t sum = bytes.size();
  for (; bytes.size() >= sizeof words; bytes.remove_prefix(sizeof words)) {
    std::memcpy(words.data(), bytes.data(), sizeof words);
    absorb();
  }
  for (const std::uint64_t chain : sums) sum = hash_with(sum, chain);
  return hash_with(sum, bytes);
}

std::string Liquid::save() const {
  const MemoryScope memory(state_->def.allocator);
  State& state = *state_;
  settle(state);
  close_gaps(state);
  state.roster.prune_cohorts();
  Writer writer;
  writer.bytes.reserve(std::size_t{64} * state.roster.size() + 4096);
  writer.bytes += kSnapshotSignature;
  const bool shifted = state.scale.origin != Scale::kOrigin;
  writer(shifted ? kSnapshotVersion : std::uint32_t{1});
  if (shifted) writer(state.scale.origin);
  transfer_state(writer, state);
  writer(checksum(writer.bytes));
  return std::move(writer.bytes);
}

Status Liquid::restore(std::string_view snapshot) {
  const MemoryScope memory(state_->def.allocator);
  if (state_->running) return Error{"'restore' cannot be called from a hook"};
  const auto contents = contents_of(snapshot);
  if (!contents) return contents.error();
  const auto read = std::make_unique<State>();
  Reader reader(*contents);
  std::uint32_t version = 0;
  reader(version);
  if (version > 1) reader(read->scale.origin);
  reader.require(within(read->scale.origin, kWorldReach), "the origin");
  transfer_state(reader, *read);
  if (!reader.require(reader.left() == 0, "its length")) {
    return Error{virga::join("'snapshot' is corrupt: ", reader.fault(), " is not valid")};
  }
  read->def.tasks = state_->def.tasks;
  read->def.allocator = state_->def.allocator;
  read->hooks = state_->hooks;
  *state_ = std::move(*read);
  sort_in(*state_);
  return {};
}

}  // namespace virga::liquid
