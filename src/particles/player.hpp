// One layer of one playing instance.
#pragma once

#include <optional>
#include <vector>

#include "particles/emitter.hpp"
#include "particles/evaluator.hpp"
#include "particles/path.hpp"
#include "particles/records.hpp"
#include "particles/table.hpp"
#include "particles/track.hpp"

namespace virga::particles {

/// What the layers of an instance share.
struct Playback {
  Ticks now = 0;
  std::uint32_t stamp = 0;       ///< Counts the host's inputs.
  std::uint32_t last_burst = 0;  ///< Its stamp.
  std::uint64_t seed = 0;
  Inputs inputs;
  double density = 1;  ///< Scales emission.
  Color tint;
  Path path;
  History<char> teleports;  ///< Only their times.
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
  void list(Table& table);
  /// The same for a stepped layer whose state someone else keeps.
  void list(Table& table, const Track& track) { list(table, track, playback_->now); }

  /// Makes the table of the next whole step that `track` lacks, and returns when that ends.
  std::optional<Ticks> next_step(Track& track, Table& table);
  /// Lets a renderer do the stepping. The CPU does none until its particles are next asked for,
  /// and then replays at most one life. What the renderer keeps is good while the result lasts.
  std::weak_ptr<const void> hand_over();
  /// Takes the stepping back, if its layer is still `program`, and tells whether it is.
  bool take_back(const Program& program, Evaluator& evaluator);
  /// Its instance has ended.
  void end();

  /// Holds every live quad. Nothing for a stepped layer, whose particles have to be looked at.
  std::optional<Box> bounds();

 private:
  /// Where a player's path and records stand in a table.
  struct Sections {
    Rows legs, records;
    std::uint32_t path_address = 0, record_address = 0;
  };

  void step(Evaluator& evaluator);
  void list(Table& table, const Track& track, Ticks now);
  void note_params(Ticks from);
  [[nodiscard]] const Path& path() const {
    return program_->layer().local ? playback_->here : playback_->path;
  }
  Sections list_histories(Table& table, Ticks now) const;
  void list_births(Table& table, const Sections& sections, const Track& track, Ticks now,
                   const Run& run, std::uint64_t first, std::uint64_t end, std::uint64_t block);
  /// What a stepped layer adds to a run's row, and to the inputs of its columns.
  void list_step(const Sections& sections, const Track& track, Ticks now, Table::Listing& listing,
                 std::uint32_t* row) const;
  void add_step_inputs(Ticks from, Ticks now);
  const Box& extent(bool turned);

  const Program* program_ = nullptr;
  Playback* playback_ = nullptr;
  std::uint64_t salt_ = 0;
  Emitter emitter_;
  Records records_;
  Inputs run_inputs_;

  Track track_;
  std::shared_ptr<Table::Source> source_;
  History<double> placings_;  ///< The params that have placed the colliders.
  bool handed_over_ = false;
  std::shared_ptr<const void> lease_;

  Box extent_;
  Ticks extent_until_ = kLongAgo;  ///< When it has to be worked out again.
  double extent_life_ = 0;
  bool extent_turned_ = false;
};

}  // namespace virga::particles
