// The instances of one effect, where there are many. One whose emission is steady falls asleep: the
// crowd then moves and lists it from a few dense rows, and its own scattered state is left alone.
// It is woken, and brought up to date, for its next event, or when the host asks more of it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "particles/steady_layer.hpp"
#include "world/clock.hpp"
#include "world/frustum.hpp"

namespace virga::world {

class Crowd;
class Events;
class Instance;
struct CompiledEffect;

/// Where an instance is in a crowd, if it is in one.
struct Seat {
  Crowd* crowd = nullptr;
  std::uint32_t number = 0;
};

/// It must stay at one address. A rank is a place in its effect's list of instances.
class Crowd {
 public:
  /// Begins an advance of `count` instances. `seats` go by the index of an instance's id.
  void begin(const CompiledEffect& effect, std::size_t count, double seconds, Array<Seat>& seats);
  /// Advances an instance, and tells whether it has slept through that.
  bool advance(std::size_t rank, Instance& instance, Events& events);
  void change_rank(std::size_t from, std::size_t to) {
    if (is_gathered()) ranks_[to] = ranks_[from];
  }
  /// So many are left.
  void end(std::size_t count);
  /// The instance is being removed.
  void leave(std::size_t rank);

  /// Tells a sleeper where to travel. False if its instance is awake, and must be told itself.
  bool aim(std::uint32_t seat, const Transform& place);
  /// Wakes it for the host, after which it stays awake for a few frames.
  void disturb(std::uint32_t seat);
  void disturb_all();
  /// Brings only the instance's clock up to date.
  void tell_time(std::uint32_t seat) const;
  /// All must be awake.
  void shift(Vec3 offset) { convoy_.shift(offset); }
  /// Wakes all and forgets the effect. No draw list may hold its tables.
  void disband();

  [[nodiscard]] bool is_gathered() const { return !ranks_.empty(); }
  [[nodiscard]] std::size_t sleepers() const;

  /// Begins a layer's table, in which those that are awake are listed too. Only if it is gathered.
  particles::Table& open(std::size_t layer, std::uint64_t& ids) {
    return layers_[layer].open(convoy_, ids);
  }
  /// Lists sleepers from `rank` on, and returns the rank of the first instance that is not one. It
  /// passes over those that have none of `mask`, if that is given.
  std::size_t list(std::size_t layer, std::size_t rank, std::optional<std::uint32_t> mask,
                   const Frustum& frustum);

 private:
  using Ticks = particles::Ticks;
  static constexpr std::uint32_t kNone = ~0u;

  struct Member {
    Instance* instance = nullptr;
    std::optional<std::uint32_t> lane{};
    std::uint64_t lane_since = 0;  ///< The frame from which its lane holds its path,
    bool stood_before = false;     ///< and whether it had stood still until then.
    bool asleep = false;
    std::uint8_t calm = 0;      ///< Frames since the host last disturbed it,
    std::uint8_t restless = 0;  ///< or for which it has done so in each.
    // The rest is for a sleeper.
    std::uint32_t mask = 0;
    Clock clock{};
    particles::Walker walker{};
    Transform target{};
    double pace = 1;
    Ticks memory = 0;  ///< How much of its path it needs.
    Ticks alarm = 0, moved_at = 0;
    std::uint64_t asleep_since = 0, walked = 0;  ///< The frames that its instance lacks.
  };

  void advance_awake(std::size_t rank, Instance& instance, Events& events);
  /// Writes its leg of the present frame, with which its clock has been advanced.
  void walk(Member& member, Ticks ticks);
  /// Does that for an instance that is about to advance, if it is to have a lane.
  void keep_lane(Member& member);
  void drop_lane(Member& member);
  void try_to_sleep(std::uint32_t seat);
  void wake(Member& member);
  /// Empties the convoy.
  void scatter();

  Array<std::uint32_t> ranks_;  ///< The seat of each, or `kNone`.
  Array<Member> members_;
  Array<std::uint32_t> free_;
  Array<particles::SteadyLayer> layers_;
  particles::Convoy convoy_;
  Array<Seat>* seats_ = nullptr;
  Allocator* allocator_ = nullptr;
  bool unfit_ = false;
  Clock clock_;
  double seconds_ = 0;  ///< Of the present advance,
  Ticks ticks_ = 0;     ///< which has no frame in the convoy if this is 0.
};

}  // namespace virga::world
