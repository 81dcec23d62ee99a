// Finds a liquid's surface from its particles.
//
// The bulk ends where the blurred density is about a half. What is too thin for that, such as
// streams and spray, is stamped on a grid twice as fine.
#pragma once

#include "liquid/skin/leveller.hpp"
#include "liquid/skin/pockets.hpp"
#include "liquid/skin/stamp.hpp"

namespace virga::liquid::skin {

/// The level at the surface. Blurring shrinks round shapes, so it is a little below a half.
inline constexpr float kSurface = 0.47f;

/// Substances that share one surface.
struct Phase {
  Substances substances{};
  bool runs =
      true;  ///< Whether it is a liquid proper, which lies level and draws out into streams.
  bool operator==(const Phase&) const = default;
};

/// How much of a tile a phase takes.
enum class Fill : std::uint8_t { Empty, Rim, Full };

inline bool runs(const Substance& it) { return it.form == Form::Fluid && it.friction == 0; }
/// Those that it has particles of.
Substances substances_in(const Liquid& liquid);
Bounds extent_of(std::span<const Vec2> places);

class Skin {
 public:
  /// Takes in particles: all, or else the `chosen`. Each must belong to one of the phases. Those
  /// beyond `focus` count only in the total.
  void lay(const Liquid& liquid, const Window& window, const Tiles& focus,
           std::span<const Phase> phases, std::span<const std::uint32_t> chosen = {});
  /// Of all phases together. A density is 1 in liquid at rest.
  [[nodiscard]] const Patch& whole() const { return whole_; }
  [[nodiscard]] const float* total() const { return total_.data(); }
  [[nodiscard]] Walls& walls() { return walls_; }
  /// A particle's share of a cell.
  [[nodiscard]] float weight() const { return weight_; }

  /// Turns to one phase, for the calls below. It reaches `overlap` cells into solids and into later
  /// phases.
  void select(std::size_t phase, float overlap);
  [[nodiscard]] const Patch& patch() const { return patch_; }
  [[nodiscard]] std::span<const Drop> drops() const { return drops_[phase_]; }
  [[nodiscard]] const float* density() const {
    return phases_.size() == 1 ? total() : density_.data();
  }

  /// Finds that phase's surface, for the calls below. Other threads may meanwhile use those above.
  void shape();
  /// The fine grid is worked out only in the tiles of the rim, which are those near the outline.
  [[nodiscard]] Fill fill(int x, int y) const {
    if (rim_.marked(x, y)) return Fill::Rim;
    const int node = (y * patch_.window().width() + x) * kSide;
    return bulk_[node] > kSurface ? Fill::Full : Fill::Empty;
  }
  /// On the fine grid: above `kSurface` in the liquid, and continued a little way through walls.
  [[nodiscard]] const float* level() const { return level_.data(); }
  /// On the fine grid: near the outline, walls included, about how many cells within it.
  [[nodiscard]] const float* inside() const { return inside_.data(); }

 private:
  void sort(const Tiles& focus, std::span<const std::uint32_t> chosen);
  void cover(Patch& patch, std::span<const Drop> drops) const;
  void deposit(std::span<const Drop> drops, float* density) const;
  void settle(const Patch& patch, float* density);
  void rank_phases();
  void find_stamps();
  void find_rim();
  void refine();
  void blend_stamps();
  void clip();

  const Liquid* liquid_ = nullptr;
  std::span<const Vec2> velocities_;
  float weight_ = 1, overlap_ = 0;
  std::size_t phase_ = 0;
  Array<Phase> phases_;
  Array<Array<Drop>> drops_;  ///< By phase.
  Array<Drop> outer_;
  Array<Stamp> stamps_;
  Patch whole_, patch_, rim_;
  Leveller leveller_;
  Pockets pockets_;
  Walls walls_;
  Plane<float> total_, room_, density_, bulk_, first_, second_, level_, inside_;
  Plane<int> leader_;  ///< The phase that has `first_`, the highest density.
  Array<std::pair<int, float>> changes_;
};

/// How far its origin has been shifted. Grids and patterns that count from the first origin are not
/// seen to move.
Point shift_of(const Liquid& liquid);

}  // namespace virga::liquid::skin
