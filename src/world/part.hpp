// One use of one effect file, compiled. An effect is a part, with one more for each layer that
// plays another file.
#pragma once

#include <memory>
#include <vector>

#include "clouds/plan.hpp"
#include "effect/params.hpp"
#include "particles/program.hpp"
#include "world/budget.hpp"
#include "world/liquid_plan.hpp"

namespace virga::world {

/// When a part plays, in its instance's time.
struct Timing {
  Ticks start = 0;
  Ticks lead = 0;  ///< What its own clock shows at `start`. In a loop, this is how it is delayed.
  Ticks liquid_start = 0;         ///< Liquid does not loop, and so waits out every delay.
  Ticks cut = particles::kNever;  ///< When it is stopped.
  Ticks liquid_cut = particles::kNever;

  [[nodiscard]] Ticks own(Ticks time) const { return time - start + lead; }
  [[nodiscard]] Ticks outer(Ticks own_time) const { return own_time - lead + start; }
};

/// Where a part stands in the one that plays it.
struct Stand {
  Transform place;
  Color tint;
};

/// What a part takes from the params of the one that plays it.
struct Casting {
  enum Value : std::uint8_t { kPosition = 0, kRotation = 3, kScale = 4, kTint = 5, kParams = 9 };

  std::size_t parent = 0;
  Formula values;
  Vec3 axis{0, 0, 1};
  std::vector<std::size_t> params;  ///< Whose numbers follow from `kParams` on.

  /// Sets those of `own` among `inputs`.
  Stand apply(std::span<const double> outer, std::span<const effect::Param> own,
              particles::Inputs& inputs) const;

 private:
  mutable std::vector<double> scratch_;
};

struct Cue {
  Ticks time = 0;
  std::size_t index = 0;  ///< Among the effect's.
};

struct Part {
  std::uint64_t key = 0;  ///< Tells it from the effect's others, and lasts through other edits.
  Casting casting;
  Timing timing;
  std::vector<effect::Param> params;
  particles::Inputs defaults;
  std::uint64_t seed = 0;

  /// The particle layers. Shared, so that a renderer can tell when one is gone.
  std::vector<std::shared_ptr<const particles::Program>> layers;
  std::vector<std::uint32_t> numbers;  ///< For each, its place among the effect's layers.
  std::vector<Load> loads;             ///< For each, with default params.
  /// Null for a file that says nothing of liquid, colliders or substances.
  std::unique_ptr<LiquidPlanner> liquids;
  std::vector<clouds::Plan> clouds;
  std::vector<Cue> cues;  ///< In order of time.

  bool stepped = false;  ///< Whether any particle layer is.
  /// Whether it has sprites or clouds, which last until it is stopped or reaches `end`.
  bool has_scenery = false;
  Ticks end = particles::kNever;  ///< Of its emission; if it loops, in each lap.
  Ticks period = 0;               ///< 0 unless it loops.
};

/// `inner`, which is given in the frame of `outer`.
Stand within(const Stand& outer, const Stand& inner);

/// The place a `fraction` of the way from `from` to `to`, as an emitter travels.
Transform between(const Transform& from, const Transform& to, double fraction);

}  // namespace virga::world
