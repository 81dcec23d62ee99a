// The grid that carries the liquid's pressure. It is laid out afresh in each step, around the cells
// that are crowded enough to be liquid; spray beyond it flies free.
//
// Every quantity is kept at the nodes, so a particle deals only with the four corners of its cell.
// That makes walls simple: they hide corners from particles, and close the links between nodes.
#pragma once

#include <array>
#include <cstdint>
#include "base/memory.hpp"

#include "liquid/flow/lines.hpp"
#include "liquid/flow/materials.hpp"
#include "liquid/solver.hpp"

namespace virga::liquid {

/// A node is liquid where its level is above this.
inline constexpr float kSurface = 0.5f;
/// A link that is less open than this counts as closed.
inline constexpr float kLeastOpen = 0.05f;

/// The grid's lines within one tile.
struct Patch {
  static constexpr std::uint32_t kNone = ~0u;

  TileKey key{};
  std::uint32_t rows = 0;        ///< A bit for each row that has a line.
  std::uint32_t tile = kNone;    ///< In the swarm.
  std::uint32_t before = kNone;  ///< The same patch in the last step.
  bool shaded = false;           ///< Whether corners are hidden from any of its particles.
  std::array<std::uint32_t, kTile> nodes{};  ///< Each row's first, or 0.
};

class Grid {
 public:
  enum Field : std::uint8_t {
    Mass,  ///< In particles of water.
    U,     ///< The velocity before the pressure acts.
    V,
    Level,           ///< How full the node's space is: 1 inside the liquid.
    Volume = Level,  ///< Until that is known: the space that solids leave it, in cells.
    OpenX,           ///< The width of the link to the right. Beside a wall it takes in the gap.
    OpenY,

    Spare,                ///< The first of `kSpares`, which each stage names for itself.
    Density = Spare + 9,  ///< Only if `mixed`.
    Viscosity,
    Friction,
    Tension,  ///< Only if `tense`.
    Cohesion,
    StressU,  ///< Only if `stiff`: what the last step's stress added to the velocity.
    StressV,
    Gripped,  ///< The area of wall beside it.
  };
  static constexpr int kSpares = Density - Spare;

  /// Fields that last from step to step. All but the first only if `stiff`.
  enum Kept : std::uint8_t { Pressure, Stretch, Shear, GripU, GripV };

  /// What the particles read, once the pressure has acted.
  static constexpr int kFlowU = Spare, kFlowV = Spare + 1;  ///< The velocity, less the change.
  static constexpr int kChangeU = Spare + 2, kChangeV = Spare + 3;

  /// Lays the grid out for the tiles that are awake.
  void build(const Swarm& swarm, const Materials& materials, bool walls_move);
  /// Gives a patch's lines the values that they start a step with.
  void prepare(const Patch& patch);
  void clear();

  [[nodiscard]] float* operator[](int field) { return fields_[field]; }
  [[nodiscard]] const float* operator[](int field) const { return fields_[field]; }
  [[nodiscard]] float* kept(Kept field) { return kept_[field]; }

  /// Along one axis, the velocity of the wall beside each node. Null if no wall moves.
  [[nodiscard]] float* wall(int axis) { return walls_.count() > 0 ? walls_[axis] : nullptr; }

  [[nodiscard]] GridMemory memory() const;
  bool remember(const GridMemory& memory);
  [[nodiscard]] std::size_t bytes() const;

  Lines lines;
  Array<Patch> patches;
  Array<std::uint32_t> patch_of_tile;
  Substances present{};  ///< In the tiles that are awake.
  bool layered = false;  ///< Whether it holds more than one fluid.
  bool mixed = false, stiff = false, tense = false;
  std::uint64_t layout = 0;  ///< Changes whenever `lines` does.

 private:
  struct Claim {
    TileKey key{};
    std::uint32_t rows = 0;
  };

  void claim_around_crowds(const Swarm& swarm);
  void make_patches();
  void make_lines();

  Planes fields_, walls_, kept_, kept_before_;
  Array<Patch> patches_before_;
  Array<Claim> claims_;
};

}  // namespace virga::liquid
