// What an effect says about liquid, in effect units with y up, for one set of params.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "effect/params.hpp"
#include "effect/textures.hpp"
#include "looks/formula.hpp"
#include "particles/program.hpp"
#include "virga/world.hpp"

namespace virga::world {

class Liquids;

using looks::Formula;
using particles::Ticks;

/// A stretch of an instance's time.
struct Window {
  Ticks start = 0, stop = particles::kNever;
  [[nodiscard]] bool holds(Ticks time) const { return time >= start && time < stop; }
};

/// A shape whose frame may move.
struct MovingShape {
  liquid::Shape shape;
  Formula pose;           ///< x, y and angle.
  bool in_world = false;  ///< Whether it is placed from the world's origin, not the instance.
};

// Below, a substance is numbered by its place in `LiquidPlan::substances`.

struct ColliderPlan {
  std::string name;
  MovingShape solid;
  liquid::Substances passes;
  std::optional<Color> color;
};

struct StuffPlan {
  liquid::SubstanceId substance{};
  float lifetime = 0;
  std::optional<std::size_t> group;  ///< Among the layer's.
};

struct FillPlan {
  liquid::Shape shape;
  StuffPlan stuff;
  std::optional<Color> color;
  Vec2 velocity;
  float spin = 0;
  Ticks time = 0;
  Ticks period = 0;  ///< 0 if it appears once.

  /// When it first appears after `past`.
  [[nodiscard]] Ticks next_after(Ticks past) const {
    if (past < time) return time;
    return period > 0 ? past + period - (past - time) % period : particles::kNever;
  }
};

struct TapPlan {
  enum Value : std::uint8_t { kPosition = 0, kVelocity = 2, kRate = 4, kColor = 5 };
  Formula values;  ///< It has a colour only if one was given.
  StuffPlan stuff;
  Window open;
};

struct DrainPlan {
  std::string name;
  liquid::Shape shape;
  liquid::Substances substances;
};

struct PumpPlan {
  liquid::Shape shape;
  Formula values;  ///< The acceleration's x and y, and the highest speed.
  liquid::Substances substances;
};

struct CarvePlan {
  MovingShape tool;
  Window active;
  bool build = false;
};

struct MaskPlan {
  std::string name;
  liquid::MaskDef def;
  std::vector<std::uint8_t> pixels;
  liquid::Substances passes;
  std::optional<Color> color;
  std::vector<CarvePlan> carves;
};

struct LiquidLayerPlan {
  LayerInfo info;
  int line = 0;
  /// Whether it gives any key that belongs to the liquid as a whole.
  bool defines = false;
  /// Whether no earlier layer of the effect has its pool. It then brings the colliders.
  bool first_in_pool = true;
  /// With no gravity.
  liquid::LiquidDef def;
  bool gives_spacing = false;
  Formula gravity;
  std::vector<std::string> groups;
  std::vector<FillPlan> fills;  ///< In order of time.
  std::vector<TapPlan> taps;
  std::vector<DrainPlan> drains;
  std::vector<PumpPlan> pumps;
  std::vector<liquid::Reaction> reactions;
  std::vector<MaskPlan> masks;
  /// When the last fill has appeared and the last tap has shut. Absent if it has neither.
  std::optional<Ticks> sources_end;
};

struct LiquidPlan {
  std::string file;
  std::vector<liquid::Substance> substances;  ///< The built-in ones, and then the file's.
  std::vector<ColliderPlan> colliders;
  std::vector<LiquidLayerPlan> layers;
  Ticks end = particles::kNever;        ///< The effect's `duration`, unless it loops.
  mutable std::vector<double> scratch;  ///< For its formulas.
};

/// Makes an effect's plans. Keys that are read at load take the params that an instance starts
/// with, so they are read again for an instance whose params differ.
class LiquidPlanner {
 public:
  /// `effect` must have passed `check_structure`. `liquids` is null unless it has a liquid layer.
  /// Errors go to `problems`.
  LiquidPlanner(const Effect& effect, std::vector<effect::Param> params, Ticks end,
                const Liquids* liquids, effect::TextureLoader& textures,
                effect::Problems& problems);

  /// For default params.
  [[nodiscard]] const std::shared_ptr<const LiquidPlan>& standard() const { return standard_; }
  [[nodiscard]] Result<std::shared_ptr<const LiquidPlan>> plan(const particles::Inputs& inputs);

 private:
  std::shared_ptr<const LiquidPlan> read(std::span<const effect::Param> params,
                                         effect::TextureLoader* textures,
                                         effect::Problems& problems);

  Value root_;
  std::string file_;
  std::vector<effect::Param> params_;
  Ticks end_;
  const Liquids* liquids_;
  std::map<const Value*, std::shared_ptr<const effect::Texture>> images_;
  std::set<std::string, std::less<>> baked_;  ///< The params that a plan depends on.
  std::shared_ptr<const LiquidPlan> standard_;
  /// The last one made for other params, and their values.
  std::shared_ptr<const LiquidPlan> last_;
  std::vector<double> last_values_;
};

}  // namespace virga::world
