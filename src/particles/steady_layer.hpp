// One layer of the instances of a crowd whose emission is steady. Each has a seat, with all that it
// takes to list it side by side, so that its player can be left alone until its next event.
#pragma once

#include <cstdint>
#include <optional>

#include "particles/births.hpp"
#include "particles/convoy.hpp"

namespace virga::particles {

/// What a steady player lists.
struct Steady {
  Box extent;            ///< About the emitter,
  float speed = 0;       ///< up to this speed,
  bool rotated = false;  ///< and for a path that is, or is not.
  bool bounded = false;
  bool usual = false;  ///< Whether its record is the one that most of the crowd has.
  RunWords words;
  Player* player = nullptr;
  Run run;  ///< Its count is 0 if it has none.
};

class SteadyLayer {
 public:
  /// Where an emitter has been: in a lane of the convoy since a frame, or else where it stands.
  struct Way {
    const Walker& walker;
    std::optional<std::uint32_t> lane{};
    std::uint64_t since = 0;
  };

  explicit SteadyLayer(const Program& program) : program_(&program) {}

  /// Takes over from a player, until the time that this returns.
  Ticks take(std::uint32_t seat, Player& player, bool in_convoy);
  /// No seat needs the convoy's frames any more.
  void leave_convoy();

  [[nodiscard]] bool is_local() const { return program_->layer().local; }
  /// Whether the seat's bounds still hold on this path.
  [[nodiscard]] bool covers(std::uint32_t seat, const Swath& swath) const {
    const Steady& it = seats_[seat];
    return !it.bounded || (it.rotated == swath.rotated && !(swath.most_speed > it.speed));
  }
  /// Whether `sees` is true of its bounds, or it has none.
  template <class Sees>
  [[nodiscard]] bool is_seen(std::uint32_t seat, const Swath& swath, const Sees& sees) const {
    const Steady& it = seats_[seat];
    return it.bounded ? sees(swath.around(it.extent)) : it.run.count != 0;
  }

  /// Begins its table for a frame, as `Table::resume` does. Players may be listed in it too.
  Table& open(const Convoy& convoy, std::uint64_t& ids);
  void list(std::uint32_t seat, Ticks now, const Way& way, const Convoy& convoy);

 private:
  /// Returns its address.
  std::uint32_t add_record(const std::uint32_t* words);

  const Program* program_;
  Array<Steady> seats_;
  Array<std::uint32_t> records_, usual_record_;
  Ticks memory_ = 0;  ///< The most of the convoy's past that a seat has needed.

  Table table_;
  std::uint64_t first_frame_ = 0;
  std::uint32_t frame_rows_ = 0, usual_address_ = 0;
};

}  // namespace virga::particles
