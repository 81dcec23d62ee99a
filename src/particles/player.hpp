// One layer of one playing instance.
#pragma once

#include <optional>

#include "base/memory.hpp"
#include "effect/limits.hpp"
#include "particles/emitter.hpp"
#include "particles/evaluator.hpp"
#include "particles/path.hpp"
#include "particles/records.hpp"
#include "particles/spawns.hpp"
#include "particles/steady_layer.hpp"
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
  Vec3 origin{};  ///< Where the world's first origin is now.
  Path path;
  History<char> teleports;  ///< Only their times.
  Path here;  ///< For local layers: as if it had always stood where it was last told to be.
};

class Player {
 public:
  /// Takes on a layer, whose `parent` has been taken on. All three must outlive its use.
  void link(const Program& program, Playback& playback, Player* parent);
  /// As if it had played undisturbed until now. Once all layers have, each must `catch_up`.
  void restart();
  /// Follows the playback, over which time the emitter moved at `speed`. A `catch_up` must follow.
  void advance(Ticks from, double speed);
  /// Takes the steps that are due, after its parent has.
  void catch_up(Evaluator& evaluator);
  void params_changed();
  void shift(Vec3 offset);

  /// Null for a sub-emitter.
  Emitter* own_emitter() { return parent_ == nullptr ? &emitter_ : nullptr; }
  /// The one whose runs its candidates come from, if it is not its own.
  Emitter* founders() { return founder_ != this ? founder_->own_emitter() : nullptr; }
  /// Its own, or else that of its first ancestor.
  [[nodiscard]] const Emitter& emitter() const {
    return parent_ == nullptr ? emitter_ : parent_->emitter();
  }
  /// No particle that it still needs was born before this, nor their ancestors.
  [[nodiscard]] Ticks oldest() const;
  /// Whether no more births are due, and no particle is alive or has yet to be reported.
  [[nodiscard]] bool is_over() const;

  // offspring.cpp
  /// Starts on what it has to remember, with deaths of the last `seconds` to report.
  void plan_memory(double seconds);
  /// Passes that on to its ancestors, after its descendants have.
  void bequeath_memory();
  /// Drops what it need not remember.
  void forget();
  /// Gives its children the spawns of the part of a step that has passed.
  void foresee(Evaluator& evaluator);
  /// Adds what it has for the game after `from` and up to `to`.
  void report(Ticks from, Ticks to, Evaluator& evaluator, Array<Incident>& incidents);
  /// Whether its incidents are known only once a step is whole.
  [[nodiscard]] bool reports_by_steps() const;

  /// A player at one moment.
  struct Saved;
  [[nodiscard]] Saved save() const;
  /// Only for the player that was saved, with the same layer.
  void restore(const Saved& saved);

  /// Adds its candidates to a table.
  void list(Table& table);
  /// The same for a stepped layer whose state someone else keeps.
  void list(Table& table, const Track& track) {
    list(table, track, {playback_->now, playback_->now});
  }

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

  /// Tells what it will list, with its one record, until the time that it returns: `kLongAgo` if it
  /// is not steady. Until then it needs no `advance`. Only for a layer in closed form that is not
  /// linked.
  Ticks settle(Steady& steady, std::uint32_t* record);
  /// How much of its path it needs.
  [[nodiscard]] Ticks reach_back() const { return playback_->now - oldest(); }
  /// Writes a run's columns, with the params of a record. A step would begin at `from`.
  void write_columns(const Run& run, std::uint64_t block, std::size_t record, Ticks from, Ticks now,
                     std::uint32_t* row);

 private:
  /// Where a player's path and records stand in a table.
  struct Sections {
    Rows legs, records;
    PathPlace path{};
    std::uint32_t record_address = 0;
  };

  /// What a table is to hold.
  struct Scope {
    Ticks now = 0;
    Ticks since = 0;     ///< Those that were alive then are candidates too.
    bool whole = false;  ///< Whether it is for a whole step.
  };

  /// A table as it is being written.
  struct Page {
    Table& table;
    const Track& track;
    Scope scope;
    std::optional<Sections> sections{};
    std::uint32_t strand = 0;
    std::uint32_t room = limits::kCount;  ///< For a sub-emitter's candidates.
  };

  /// What a sub-emitter adds to a run.
  struct Descendants {
    std::uint32_t slots = 1;
    std::uint32_t brood = 0;    ///< Addresses.
    std::uint32_t spawns = 0;   ///< 0 unless the founders are those.
    bool of_any_stamp = false;  ///< Whether they may have been born with any params.
  };

  /// When the founders of a listing were born, for the times of deaths.
  struct Births {
    Ticks start = 0;
    double first = 0, interval = 0;  ///< The first is this many intervals after the start.
    const Spawn* spawns = nullptr;
    std::uint32_t slots = 1;
  };

  void step(Evaluator& evaluator);
  void list(Table& table, const Track& track, const Scope& scope);
  /// Lists a run's births from `first` to `end`.
  void list_run(Page& page, const Run& run, std::uint64_t first, std::uint64_t end,
                const Descendants* descendants = nullptr);
  [[nodiscard]] bool empty() const;
  [[nodiscard]] double longest_life() const;
  void note_params(Ticks from);
  [[nodiscard]] const Path& path() const {
    return program_->layer().local ? playback_->here : playback_->path;
  }
  const Sections& list_histories(Page& page);
  void list_births(Page& page, const Run& run, const RunWords& words, const BirthRange& births,
                   const Descendants* descendants);
  /// What a stepped layer adds to a run's row, and to the inputs of its columns.
  void list_step(const Sections& sections, const Track& track, Ticks now, Table::Listing& listing,
                 std::uint32_t* row) const;
  void add_step_inputs(Ticks from, Ticks now);
  const Box& extent(bool turned);

  // offspring.cpp
  void note_reach();
  /// The record with the params that were in force after input `stamp`.
  [[nodiscard]] std::size_t record_for(std::uint32_t stamp) const;
  /// Makes `born_with_` hold a record's params, and tells whether that changed them.
  bool recall_params(std::size_t record);
  /// Hands the last reports, which are for `table`, to its children and to the game.
  void deliver(const Evaluator& evaluator, const Table& table, const Stride& stride);
  void take_spawns(const Report& report, std::uint64_t parent, Ticks now);
  [[nodiscard]] Incident incident(const Report& report, const Table::Listing& run,
                                  const Snapshot& moment, Ticks time) const;

  // family_listing.cpp
  void list_family(Page& page);
  void list_spawned(Page& page);
  void list_trails(Page& page);
  void list_strands(Page& page);
  /// Gives nothing if there are no children, or no room for any.
  std::optional<Descendants> list_brood(Page& page, const Brood& brood);
  /// Turns a run of founders into one of their descendants.
  void list_descendants(Page& page, const Descendants& descendants, const Run& run,
                        std::uint64_t first, Table::Listing& listing, std::uint32_t* row);

  const Program* program_ = nullptr;
  Playback* playback_ = nullptr;
  std::uint64_t salt_ = 0;
  Emitter emitter_;
  Records records_;
  Shelf::Berth berth_;
  std::uint64_t first_leg_ = 0;  ///< The serial of the oldest that it last listed.
  Inputs run_inputs_;

  Player* parent_ = nullptr;
  Player* founder_ = nullptr;  ///< Has the emitter or the spawns that its family comes from.
  Array<Player*> offspring_;   ///< Its children, if it is stepped.
  Spawns spawns_;
  Memory memory_;
  /// Bounds for the params that a sub-emitter's particles were born with: from a founder's birth to
  /// the last death here, and the life. They may fall from `reach_until_`.
  double reach_ = 0, life_ = 0;
  Ticks reach_until_ = 0;
  double first_ids_ = 0;  ///< `Brood::ids` at its restart.
  Inputs born_with_;
  Brood brood_;  ///< For those params, as are the next two.
  Litter litter_;
  Array<double> counts_;
  Array<Births> births_;
  Array<Incident> incidents_;  ///< From its steps.

  Track track_;
  std::shared_ptr<Table::Source> source_;
  History<double> placings_;  ///< The params that have placed the colliders.
  bool handed_over_ = false;
  std::shared_ptr<const void> lease_;

  Box extent_;
  Ticks extent_until_ = kLongAgo;  ///< When it has to be worked out again.
  double extent_life_ = 0;
  float extent_speed_ = 0;
  bool extent_turned_ = false;
};

struct Player::Saved {
  Player player;
  State state;
};

}  // namespace virga::particles
