#include "world/crowd.hpp"

#include "world/instance.hpp"

namespace virga::world {
namespace {

/// Fewer are as quickly played one by one.
constexpr std::size_t kSmallestCrowd = 16;
/// An instance that the host touches in most frames is better left awake.
constexpr std::uint8_t kCalmFrames = 8;
/// After so many in a row, it is not worth a lane either.
constexpr std::uint8_t kRestlessFrames = 32;

/// Whether nothing but its clock and its path changes in most frames.
bool can_sleep(const CompiledEffect& effect) {
  if (effect.parts.size() != 1 || effect.has_plans || !effect.parts[0].cues.empty()) return false;
  for (std::size_t layer = 0; layer < effect.stylings.size(); ++layer) {
    const particles::Program* program = effect.program_of(layer);
    const looks::Styling& styling = effect.stylings[layer];
    if (program == nullptr || program->stepped() || program->is_linked() ||
        program->rate_varies() || program->drivers_vary() || styling.use.material ||
        !styling.settings.slots.empty()) {
      return false;
    }
  }
  return true;
}

}  // namespace

void Crowd::begin(const CompiledEffect& effect, std::size_t count, double seconds,
                  Array<Seat>& seats) {
  seconds_ = seconds;
  if (!is_gathered() && (count < kSmallestCrowd || unfit_)) return;
  if (layers_.empty()) {
    unfit_ = !can_sleep(effect);
    if (unfit_) return;
    for (const auto& program : effect.parts[0].layers) layers_.emplace_back(*program);
    seats_ = &seats;
    allocator_ = MemoryScope::source();
  }
  ranks_.resize(count, kNone);
  // Only the fractions of the crowd's clock matter.
  clock_.now = 0;
  ticks_ = clock_.advance(seconds);
  if (seconds == 0) return;
  if (convoy_.is_sparse()) scatter();
  // Each instance rounds its own ticks, so a frame of one may be none for some.
  if (ticks_ > 1 && convoy_.add_frame(ticks_)) return;
  scatter();
  ticks_ = 0;
}

void Crowd::end(std::size_t count) {
  if (is_gathered()) ranks_.resize(count);
}

bool Crowd::advance(std::size_t rank, Instance& instance, Events& events) {
  if (!is_gathered() || ranks_[rank] == kNone || !members_[ranks_[rank]].asleep) {
    advance_awake(rank, instance, events);
    return false;
  }
  if (seconds_ == 0) return true;
  Member& member = members_[ranks_[rank]];
  Clock next = member.clock;
  const Ticks ticks = next.advance(std::min(seconds_ * member.pace, kMaxTime));
  const bool rests = member.lane && member.clock.now - member.moved_at > member.memory;
  if (next.now >= member.alarm || rests) {
    wake(member);
    advance_awake(rank, instance, events);
    return false;
  }
  member.clock = next;
  if (member.lane) walk(member, ticks);
  if (ticks > 0) member.walker.forget(next.now - member.memory, next.now);
  return true;
}

void Crowd::walk(Member& member, Ticks ticks) {
  particles::Walker& walker = member.walker;
  const Ticks now = member.clock.now;
  if (walker.is_at(member.target)) {
    walker.stand(convoy_.next_leg(*member.lane, now - ticks));
  } else {
    if (walker.turns_at(member.target)) convoy_.allow_turns();
    walker.travel(member.target, particles::to_seconds(ticks),
                  convoy_.next_leg(*member.lane, now - ticks));
    member.moved_at = now;
  }
  member.walked = convoy_.end_frame();
}

void Crowd::advance_awake(std::size_t rank, Instance& instance, Events& events) {
  if (!is_gathered() || ticks_ == 0) return instance.advance(seconds_, events);
  std::uint32_t& seat = ranks_[rank];
  if (seat == kNone) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(members_.size()));
      members_.emplace_back();
    }
    seat = free_.back();
    free_.pop_back();
    members_[seat] = {.instance = &instance};
    if (seats_->size() <= instance.id.index) seats_->resize(instance.id.index + 1);
    (*seats_)[instance.id.index] = {this, seat};
  }
  Member& member = members_[seat];
  member.restless =
      member.calm > 0 ? 0 : std::min<std::uint8_t>(member.restless + 1, kRestlessFrames);
  keep_lane(member);
  instance.advance(seconds_, events);
  if (++member.calm >= kCalmFrames) try_to_sleep(seat);
}

void Crowd::keep_lane(Member& member) {
  Instance& instance = *member.instance;
  particles::Troupe& troupe = instance.act(0).troupe();
  particles::Path& path = troupe.playback.path;
  const bool goes_on = path.ask_unbroken() && member.lane;
  const bool in_step = instance.pace() == 1 && instance.time() + seconds_ < kMaxTime;
  member.target = instance.act(0).told.stand.place;
  if (!in_step || member.restless == kRestlessFrames ||
      (path.is_still() && path.is_at(member.target)))
    return drop_lane(member);
  member.memory = troupe.playback.now - troupe.oldest();
  if (!member.lane) member.lane = convoy_.take_lane(member.memory);
  if (!member.lane) return;
  convoy_.remember(member.memory);
  member.clock = instance.clock();
  if (!goes_on) {
    member.lane_since = convoy_.end_frame() - 1;
    member.stood_before = path.is_still();
    member.moved_at = member.clock.now;
  }
  member.walker = path.walker();
  if (path.has_turned()) convoy_.allow_turns();
  walk(member, member.clock.advance(seconds_));
}

void Crowd::drop_lane(Member& member) {
  if (member.lane) convoy_.give_back(*member.lane);
  member.lane.reset();
}

void Crowd::try_to_sleep(std::uint32_t seat) {
  Member& member = members_[seat];
  Instance& instance = *member.instance;
  particles::Troupe& troupe = instance.act(0).troupe();
  const particles::Path& path = troupe.playback.path;
  member.calm = 0;
  member.memory = troupe.playback.now - troupe.oldest();
  // A birth before the first leg of a lane is at that leg's start, though with its velocity.
  bool clamps = false;
  if (member.lane) {
    const std::uint64_t first = std::max(member.lane_since, convoy_.first_frame());
    clamps = convoy_.age_of(first) <= member.memory;
    if (clamps && !(member.stood_before && first == member.lane_since)) return;
  } else if (!path.is_still()) {
    return;
  }
  member.alarm = particles::to_ticks(kMaxTime) - particles::kSecond;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (clamps && instance.effect().parts[0].layers[i]->inherits_speed()) return;
    member.alarm =
        std::min(member.alarm, layers_[i].take(seat, troupe.players()[i], member.lane.has_value()));
    if (member.alarm - troupe.playback.now < kCalmFrames * ticks_) return;
  }
  member.asleep = true;
  member.asleep_since = convoy_.end_frame();
  member.calm = kCalmFrames;
  member.mask = instance.mask;
  member.clock = instance.clock();
  member.pace = instance.pace();
  member.walker = path.walker();
  member.target = instance.act(0).told.stand.place;
}

[[gnu::noinline]] void Crowd::wake(Member& member) {
  if (!std::exchange(member.asleep, false)) return;
  const MemoryScope memory(allocator_);
  Instance& instance = *member.instance;
  particles::Troupe& troupe = instance.act(0).troupe();
  instance.clock() = member.clock;
  troupe.idle(member.clock.now);
  troupe.playback.path.follow(member.walker);
  if (!member.lane) return;
  convoy_.hand_back(*member.lane, member.asleep_since, member.walked, member.clock.now,
                    troupe.playback.path);
  // What it had before it slept may end in a gap.
  troupe.playback.path.forget(member.clock.now - member.memory, member.clock.now);
  (void)instance.move(member.target);  // Only liquid can refuse.
}

void Crowd::scatter() {
  for (Member& member : members_) {
    if (member.lane) wake(member);
    member.lane.reset();
  }
  convoy_ = {};
  for (particles::SteadyLayer& layer : layers_) layer.leave_convoy();
}

void Crowd::leave(std::size_t rank) {
  if (rank >= ranks_.size() || ranks_[rank] == kNone) return;
  const std::uint32_t seat = std::exchange(ranks_[rank], kNone);
  Member& member = members_[seat];
  drop_lane(member);
  (*seats_)[member.instance->id.index] = {};
  member.asleep = false;
  free_.push_back(seat);
}

void Crowd::disband() {
  disturb_all();
  for (std::size_t rank = 0; rank < ranks_.size(); ++rank) leave(rank);
  *this = {};
}

bool Crowd::aim(std::uint32_t seat, const Transform& place) {
  Member& member = members_[seat];
  if (!member.asleep) return false;
  if (member.lane) {
    member.target = place;
  } else if (place != member.target) {
    wake(member);
  }
  return member.asleep;
}

void Crowd::disturb(std::uint32_t seat) {
  wake(members_[seat]);
  members_[seat].calm = 0;
}

void Crowd::disturb_all() {
  for (std::uint32_t seat = 0; seat < members_.size(); ++seat) disturb(seat);
}

void Crowd::tell_time(std::uint32_t seat) const {
  if (members_[seat].asleep) members_[seat].instance->clock() = members_[seat].clock;
}

std::size_t Crowd::sleepers() const {
  return static_cast<std::size_t>(std::ranges::count(members_, true, &Member::asleep));
}

[[gnu::flatten]] std::size_t Crowd::list(std::size_t layer, std::size_t rank,
                                         std::optional<std::uint32_t> mask,
                                         const Frustum& frustum) {
  particles::SteadyLayer& steady = layers_[layer];
  particles::Walker here;
  const auto sees = [&](const Box& box) { return frustum.may_see(box); };
  for (; rank < ranks_.size(); ++rank) {
    const std::uint32_t seat = ranks_[rank];
    if (seat == kNone || !members_[seat].asleep) break;
    Member& member = members_[seat];
    if (mask && (member.mask & *mask) == 0) continue;
    if (steady.is_local()) {
      here.reset();
      here.go_to(member.target);
    }
    const particles::SteadyLayer::Way way =
        steady.is_local()
            ? particles::SteadyLayer::Way{here}
            : particles::SteadyLayer::Way{member.walker, member.lane, member.lane_since};
    if (!steady.covers(seat, way.walker.swath())) {
      wake(member);
      break;
    }
    if (steady.is_seen(seat, way.walker.swath(), sees))
      steady.list(seat, member.clock.now, way, convoy_);
  }
  return rank;
}

}  // namespace virga::world
