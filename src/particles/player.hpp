// One layer of one playing instance.
#pragma once

#include <optional>
#include <vector>

#include "particles/emitter.hpp"
#include "particles/evaluator.hpp"
#include "particles/path.hpp"
#include "particles/records.hpp"
#include "particles/store.hpp"
#include "particles/table.hpp"

namespace virga::particles {

/// What the layers of an instance share.
struct Playback {
  Ticks now = 0;
  std::uint32_t stamp = 0;       ///< Counts the host's inputs.
  std::uint32_t last_burst = 0;  ///< Its stamp.
  Ticks teleported = kLongAgo;   ///< When it last was.
  std::uint64_t seed = 0;
  Inputs inputs;
  Color tint;
  Path path;
  Path here;  ///< For local layers: as if it had always stood where it was last told to be.
};

class Player {
 public:
  /// As if it had played undisturbed until now. The first two must outlive its use.
  void restart(const Program& program, Playback& playback, Evaluator& evaluator);
  /// Catches up with the playback, over which time the emitter moved at `speed`.
  void advance(Ticks from, double speed, Evaluator& evaluator);
  void params_changed();

  Emitter& emitter() { return emitter_; }
  [[nodiscard]] const Emitter& emitter() const { return emitter_; }
  /// No live particle was born before this.
  [[nodiscard]] Ticks oldest() const;

  /// Adds its candidates to a table.
  void list(Table& table) { list(table, playback_->now); }

  /// Holds every live quad. Nothing for a stepped layer, whose particles have to be looked at.
  std::optional<Box> bounds();

 private:
  /// Where a player's path and records stand in a table.
  struct Sections {
    Rows legs, records;
    std::uint32_t path_address = 0, record_address = 0;
  };

  void step(Evaluator& evaluator);
  void list(Table& table, Ticks now);
  [[nodiscard]] const Path& path() const {
    return program_->layer().local ? playback_->here : playback_->path;
  }
  Sections list_histories(Table& table, Ticks now) const;
  void list_births(Table& table, const Sections& sections, Ticks now, const Run& run,
                   std::uint64_t first, std::uint64_t end, std::uint64_t block);
  /// What a stepped layer adds to a run's row, and to the inputs of its columns.
  void list_step(const Sections& sections, Ticks now, Table::Listing& listing,
                 std::uint32_t* row) const;
  void add_step_inputs(Ticks now);
  const Box& extent(bool turned);

  const Program* program_ = nullptr;
  Playback* playback_ = nullptr;
  std::uint64_t salt_ = 0;
  Emitter emitter_;
  Records records_;
  Inputs run_inputs_;

  Ticks stepped_to_ = 0;
  Inputs stepped_with_;  ///< The inputs that placed the colliders at that time.
  Store store_;

  Box extent_;
  Ticks extent_until_ = kLongAgo;  ///< When it has to be worked out again.
  double extent_life_ = 0;
  bool extent_turned_ = false;
};

}  // namespace virga::particles
