#include "liquid/particles/life.hpp"

#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

bool bound(const Substance& substance) { return substance.form != Form::Fluid; }

/// Removes the particles whose time is up at the end of the tick that is running.
void expire(State& state) {
  const std::uint64_t now = state.ticks + 1;
  if (now < state.next_expiry) return;
  const Array<std::uint32_t>& expiries = state.roster.expiries;
  constexpr std::int32_t kEndless = std::numeric_limits<std::int32_t>::max();
  const auto ticks_left = [now = static_cast<std::uint32_t>(now)](std::uint32_t expiry) {
    return expiry == 0 ? kEndless : static_cast<std::int32_t>(expiry - now);
  };
  // Most blocks have none that is due, and the search for their soonest runs in SIMD.
  constexpr std::uint32_t kBlock = 256;
  std::int32_t soonest = kEndless;
  for (std::uint32_t begin = 0; begin < expiries.size(); begin += kBlock) {
    const auto end = std::min(begin + kBlock, state.roster.size());
    const auto soonest_here = [&] {
      std::int32_t least = kEndless;
      for (std::size_t i = begin; i < end; ++i) least = std::min(least, ticks_left(expiries[i]));
      return least;
    };
    std::int32_t least = soonest_here();
    if (least <= 0) {
      for (std::uint32_t i = begin; i < end; ++i) {
        if (ticks_left(expiries[i]) <= 0) remove(state, locate(state, i), Cause::Expired);
      }
      least = soonest_here();
    }
    soonest = std::min(soonest, least);
  }
  state.next_expiry = now + static_cast<std::uint64_t>(soonest);
}

/// Removes the particles that have left the liquid's bounds.
void lose_strays(State& state) {
  if (!state.bounds) return;
  const auto holds = [&state](Point p) { return state.bounds->holds(p); };
  for (Tile& tile : state.swarm.tiles) {
    if (tile.asleep) continue;
    const auto [min, max] = tile.key.bounds();
    if (holds(min) && holds(max) && holds({min.x, max.y}) && holds({max.x, min.y})) continue;
    each_in_tile(state.swarm, tile, {min, max}, [&](const Ref& ref) {
      if (!holds(ref.position())) remove(state, ref, Cause::Lost);
    });
  }
}

}  // namespace

std::uint32_t pack(Color color) {
  const auto byte = [](float channel) {
    return static_cast<std::uint32_t>(std::round(std::clamp(channel, 0.0f, 1.0f) * 255));
  };
  return byte(color.r) | byte(color.g) << 8 | byte(color.b) << 16 | byte(color.a) << 24;
}

Color unpack(std::uint32_t color) {
  const auto channel = [color](int shift) {
    return static_cast<float>(color >> shift & 255) / 255;
  };
  return {channel(0), channel(8), channel(16), channel(24)};
}

Vec2 limited(Point velocity) {
  const double fastest = std::max(std::abs(velocity.x), std::abs(velocity.y));
  return narrow(fastest > kMaxSpeed ? velocity * (kMaxSpeed / fastest) : velocity);
}

std::uint32_t room(const State& state) {
  return state.def.max_count - (state.def.displace_oldest ? 0 : state.roster.count());
}

Brood::Brood(State& state, const Stuff& stuff, std::uint32_t count, std::uint64_t born)
    : state_(state), substance_(stuff.substance) {
  if (count == 0) return;
  Roster& roster = state.roster;
  while (roster.count() + count > state.def.max_count) {
    remove(state, locate(state, roster.oldest()), Cause::Displaced);
  }
  // Gaps count against the indices that a tag can hold, and against memory.
  if (roster.size() + count > kMaxCount || roster.size() / 2 > roster.count() + 1024) {
    close_gaps(state);
  }
  const Substance& substance = state.substances[static_cast<std::size_t>(substance_)];
  next_ = roster.size();
  roster.add({.color = pack(stuff.color.value_or(substance.color)),
              .group = stuff.group.index,
              .expiry = schedule_expiry(state, born, stuff.lifetime),
              .user = stuff.user,
              .born = born},
             count);
  make_room(state.swarm.arrivals, state.swarm.arrivals.size() + count);
  if (state.views.past != Views::Past::Nothing) make_room(roster.previous, roster.size());
  state.blobs.stale = state.blobs.stale || bound(substance);
  state.views.changed();
}

ParticleId Brood::place(Point position, Vec2 velocity, Point from) {
  const Tag tag = Tag::of(next_++, substance_);
  state_.swarm.add(position, substance_of(state_, tag).form == Form::Fixed ? Vec2{} : velocity,
                   tag);
  state_.swarm.wake({position, position});
  note_arrival(state_);
  state_.groups.enlist(state_.roster, tag.index());
  if (state_.views.past != Views::Past::Nothing) {
    // As it is stored, so that one that has not moved is shown exactly where it is.
    const Arrival& stored = state_.swarm.arrivals.back();
    if (from == position) from = stored.key.origin() + Point{stored.mote.x, stored.mote.y};
    state_.roster.previous.push_back(state_.scale.host_place(from));
  }
  return state_.roster.ids[tag.index()];
}

std::uint32_t schedule_expiry(State& state, std::uint64_t from, float seconds) {
  if (seconds == 0) return 0;
  const double ticks = std::max(1.0, std::round(seconds / state.def.tick));
  const std::uint64_t end = from + static_cast<std::uint64_t>(ticks);
  state.next_expiry = std::min(state.next_expiry, end);
  return std::max(static_cast<std::uint32_t>(end), 1u);
}

void forget(State& state, Tag tag, Point position, Cause cause, DrainId drain) {
  Roster& roster = state.roster;
  if (state.def.report_removals) {
    state.removals.gathered.push_back({roster.ids[tag.index()], tag.substance(), cause, drain,
                                       state.scale.host_place(position),
                                       Roster::get(roster.users, tag.index())});
  }
  roster.strike(tag.index());
  state.blobs.stale = state.blobs.stale || bound(substance_of(state, tag));
  state.views.changed();
}

void disturb(State& state, const Ref& ref) { state.swarm.wake({ref.position(), ref.position()}); }

void remove(State& state, const Ref& ref, Cause cause, DrainId drain) {
  forget(state, *ref.tag, ref.position(), cause, drain);
  state.swarm.retag(ref, {ref.tag->bits | Tag::kGone});
  // Its tile may be dropped, and could then not wake the liquid that rested on it.
  disturb(state, ref);
}

bool transmute(State& state, const Ref& ref, SubstanceId substance) {
  const Tag old = *ref.tag;
  if (old.substance() == substance) return false;
  const Tag tag{(old.bits & ~Tag::kSubstance) | Tag::of(0, substance).bits};
  state.swarm.retag(ref, tag);
  disturb(state, ref);
  if (substance_of(state, tag).form == Form::Fixed) state.swarm.set_velocity(ref, {});
  state.blobs.stale =
      state.blobs.stale || bound(substance_of(state, old)) || bound(substance_of(state, tag));
  state.views.substances.fresh = state.views.velocities.fresh = false;
  return true;
}

void regroup(State& state, const Ref& ref, GroupId group) {
  Roster& roster = state.roster;
  if (Roster::get(roster.groups, ref.tag->index()) == group.index) return;
  roster.set(roster.groups, ref.tag->index(), group.index);
  state.groups.enlist(roster, ref.tag->index());
  const Substance& substance = substance_of(state, *ref.tag);
  state.blobs.stale = state.blobs.stale || bound(substance);
  if (bound(substance) || substance.repulsion > 0) disturb(state, ref);
}

bool propel(State& state, const Ref& ref, Point velocity) {
  if (substance_of(state, *ref.tag).form == Form::Fixed) return false;
  const Vec2 next = limited(velocity);
  if (next != ref.velocity()) state.swarm.set_velocity(ref, next);
  state.views.velocities.fresh = false;
  return true;
}

void run_sources(State& state) {
  // Taps come last: they find the room that the others make, and those meet no arrivals.
  run_drains(state);
  expire(state);
  lose_strays(state);
  run_taps(state);
}

}  // namespace virga::liquid
