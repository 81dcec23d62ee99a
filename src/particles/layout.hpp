// What a layer's graph and the host agree on: its inputs and outputs, and the rows of the table.
//
// A batch is a list of candidates, numbered from 0. A candidate finds its run, which gives its age
// and id. The run points to the stretches of the emitter's path and of its records in which its
// births fall, and the candidate searches those by its age. Every row starts with a word that
// descends from one row to the next, which is what a search compares.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "particles/report.hpp"
#include "virga/draw_list.hpp"

namespace virga::particles {

/// A stepped particle's stored words. A layer keeps only those that it needs.
namespace state_word {
enum : std::uint8_t {
  kPosition,
  kVelocity = kPosition + 3,
  kFate = kVelocity + 3,  ///< 0 in flight, -1 if killed, and else 1 more than what it is stuck to.
  kId,                    ///< Tells the lives of a pool's slot apart.
};
}  // namespace state_word
inline constexpr std::size_t kStateWords = state_word::kId + 1;

/// What a stretch of runs needs beyond the plainest case. The CPU has a kernel for each set of
/// these; a shader has them all.
enum Need : std::uint16_t {
  kMoves = 1,        ///< The emitter was not in one place for all its births.
  kTurns = 2,        ///< It is rotated or scaled.
  kChanges = 4,      ///< It has seen more than one record.
  kTinted = 8,       ///< Its tint is not white.
  kSteps = 16,       ///< Time has passed since the stored state.
  kRationed = 32,    ///< A quota deals out its lives.
  kBorn = 64,        ///< Some have no stored state yet.
  kCarried = 128,    ///< The instance has moved within these lives.
  kConvoyed = 256,   ///< Its legs are in a lane of a `Convoy`.
  kScattered = 512,  ///< Neighbouring candidates belong to different runs.
};
inline constexpr std::uint32_t kSwitches = 9;  ///< The needs that the graph has an input for.
inline constexpr std::uint32_t kAllNeeds = 1023;

namespace in {
enum : std::uint8_t {
  kIndex,  ///< The candidate's number.
  kRun,    ///< The address of its run.
  kState,
  // These are replaced by constants before the graph is run.
  kSwitch = kState + kStateWords,
  kBounding = kSwitch + kSwitches,  ///< 1 where the graph is bounded by intervals; it then reads:
  kAnyAge,
  kAnyLifeDraw,
  kAnySign,
  kAnySpeed,      ///< The emitter's, along any axis.
  kAnyParentAge,  ///< That of a stepped ancestor.
  // The host evaluates all that depends on these alone, and writes it into the table.
  kNow,
  kThen,  ///< The time from which a run's births are counted.
  kSeed,
  kParam,  ///< All the params' numbers as a particle was born with them.
};

/// A stepped layer has more inputs after those: three more sets of the params' numbers, of which
/// the last two are each followed by a time.
enum class Moment : std::uint8_t {
  Live,    ///< Those that the step's forces feel.
  Before,  ///< Those that place the colliders as it begins,
  After,   ///< and as it ends.
};
constexpr std::uint32_t params_at(Moment moment, std::size_t numbers) {
  const auto set = static_cast<std::uint32_t>(moment) + 1;
  return kParam + set * static_cast<std::uint32_t>(numbers) + (moment == Moment::After ? 1 : 0);
}

/// A child is born with the params of its own moment, so each generation has its own such inputs.
/// The host takes this off again.
inline constexpr std::uint32_t kGeneration = 1u << 16;
}  // namespace in

namespace out {
enum : std::uint8_t {
  kSprite,  ///< `Sprites::kFields` outputs, in that order.
  kAlive = kSprite + Sprites::kFields,
  kAge,
  kId,  ///< Its low word.
  kVelocity,
  kColor = kVelocity + 3,
  kState = kColor + 4,
  kReport = kState + kStateWords,  ///< The words of a `Report`.
  kCount = kReport + kReportWords,
};
}  // namespace out

/// Births at even intervals, oldest first. In a pool these open slots, and each slot then holds one
/// life after another.
namespace run_row {
enum : std::uint8_t {
  kNotFirst,  ///< The complement of its first candidate's number.
  kLast,      ///< Its last candidate's number.
  kIdOffset,  ///< From a candidate's number to the low word of its id.
  kSalt,
  kYoungest,  ///< The age of the last candidate.
  kInterval,
  kThenOffset,  ///< From a candidate's number to how many intervals after `in::kThen` it was born.
  kPath,
  kPathRows,
  kPathLead,  ///< The ages in those rows are this much too high.
  kRecord,
  kRecordRows,
  kTint,
  kLiveRecord = kTint + 4,
  kTurnFactor,  ///< With the next, from the address of a row of the path to that of its turn.
  kTurnOffset,
  kStrataMask,
  kStratumWidth,
  kSlots,     ///< From a slot's id to that of its next life. 0 unless it is a pool.
  kShortest,  ///< A life takes its slot for this long, plus its draw times the next.
  kSpan,
  kFirstLives,  ///< How many equal lives a slot starts with.
  kClosedAge,   ///< No life that is younger than this took place.
  kPairsDone,   ///< Pairs of lives that the host has taken off the ages, to keep them small.
  kLane,        ///< If not 0, `kPath` points to `frame_row`s.
  kColumns,     ///< From here on, the program's run columns.
  // Families, ribbons and layers that report have no pools, and use those words otherwise.
  kLaterRecords = kShortest,  ///< How many there are from `kRecord` on.
  kBrood = kSpan,             ///< The address of a sub-emitter's `litter_row`s,
  kSpawns = kFirstLives,      ///< and of the run's first `SpawnRow`.
  kWindow = kClosedAge,       ///< Deaths within this many seconds are reported.
  kStrand = kPairsDone,
};
}  // namespace run_row

/// A stepped layer has these words before its run columns.
namespace step_row {
enum : std::uint8_t {
  kElapsed = run_row::kColumns,  ///< Seconds since the stored state.
  kFirstNew,                     ///< The first candidate that has none.
  kPlaceOffset,                  ///< From a candidate's number to the place of its state.
  kBeat,                         ///< Differs from step to step, for random draws.
  kBefore,               ///< The instance's position, scale and rotation as the step begins,
  kAfter = kBefore + 8,  ///< and as it ends.
  kOrigin = kAfter + 8,  ///< Where the world's first origin is now.
  kColumns = kOrigin + 3,
};
}  // namespace step_row

/// The emitter moving evenly from one transform to the next.
namespace path_row {
enum : std::uint8_t {
  kAge,
  kPosition,
  kSpan = kPosition + 3,  ///< Seconds; 0 if it stands still.
  kVelocity,
  kWords = kVelocity + 3,
};
}  // namespace path_row

/// Stands in the place of a path row, for all lanes of a `Convoy`.
namespace frame_row {
enum : std::uint8_t {
  kAge = path_row::kAge,
  kLegs,  ///< Plus a run's `kLane`, the address of the rest of its leg.
};
}  // namespace frame_row

/// The emitter's rotation and scale over a row of its path. One that has never turned has none of
/// these, and reads the one with which every table starts.
namespace turn_row {
enum : std::uint8_t {
  kScale,
  kScaleRate,
  kRoll,  ///< Degrees about z.
  kRollRate,
  kRotation,
  kRotationRate = kRotation + 4,
  kUsed = kRotationRate + 4,
  kWords = 2 * path_row::kWords,
};
}  // namespace turn_row

/// A stretch of time in which params, forces and rates were constant, and what has happened since.
namespace record_row {
enum : std::uint8_t {
  kAge,
  kEndAge,  ///< 0 for the last.
  kDrag,
  kForce,
  // The response from its end until now:
  kKeep = kForce + 3,  ///< The part of a velocity that is left,
  kCoast,              ///< and how far it has carried.
  kUnitSpeed,          ///< The velocity that a steady force of 1 has added,
  kUnitTravel,         ///< and the distance.
  kSpeed,              ///< The same for the forces of later records.
  kTravel = kSpeed + 3,
  kColumns = kTravel + 3,  ///< From here on, the program's rates and record columns.
};
}  // namespace record_row

/// A record's words for the forces on a particle that is looked at as it was in the past. The
/// response until now cannot be undone under strong drag, so these follow a reference particle,
/// which was at rest when the first record ended.
namespace past_row {
enum : std::uint8_t {
  // The reference at one moment:
  kDamping,  ///< The integral of drag.
  kCoast,    ///< How far a velocity of 1 carries from then until now.
  kUnitSpeed,
  kUnitTravel,
  kSpeed,
  kTravel = kSpeed + 3,
  kMoment = kTravel + 3,
  // The row:
  kStart = 0,
  kEnd = kMoment,
  kDrag = 2 * kMoment,
  kForce,
  kWords = kForce + 3,
};
}  // namespace past_row

/// A real as it stands in a row.
inline std::uint32_t real_word(double x) {
  return std::bit_cast<std::uint32_t>(static_cast<float>(x));
}

inline std::uint32_t low_word(std::uint64_t x) { return static_cast<std::uint32_t>(x); }

constexpr std::uint32_t quads_for(std::uint32_t words) { return (words + 3) / 4; }
inline constexpr std::uint32_t kLegQuads = quads_for(path_row::kWords);

}  // namespace virga::particles
