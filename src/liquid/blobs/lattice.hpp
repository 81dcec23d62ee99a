// What makes a blob elastic. Its particles ride in a lattice of squares three spacings wide, each
// of which pulls its corners towards its best-fitting rigid copy (Mueller and others 2005) and
// resists a change of area. The forces are explicit and sum to nothing, so a blob bounces, and its
// stiffness is a speed of sound that depends on neither the spacing nor the tick. Squares and
// corners are shared only through bonds, so nothing is tied across a gap.
#pragma once

#include <array>
#include <span>
#include "base/memory.hpp"

#include "liquid/blobs/shape.hpp"
#include "liquid/body.hpp"
#include "virga/liquid/substance.hpp"

namespace virga::liquid {

/// An elastic substance in the solver's units.
struct Elasticity {
  /// `metre` is in host units.
  static Elasticity of(const Substance& substance, const Scale& scale, double metre);

  double pull = 0;   ///< A corner's acceleration for each cell that it is out of place.
  double bulk = 0;   ///< How much harder it is to change a square's area.
  double lead = 0;   ///< The part of a substep by which forces look ahead, which calms ripples.
  double keep = 1;   ///< The part of a wobble's speed that outlasts a step.
  int substeps = 1;  ///< The fewest that are stable.
};

/// Where a member rides.
struct Berth {
  /// Lower left, lower right, upper left and upper right.
  std::array<std::uint32_t, 4> knots{};
  std::array<float, 3> weights{};  ///< Of all but the first.

  [[nodiscard]] std::array<double, 4> all_weights() const {
    return {1.0 - weights[0] - weights[1] - weights[2], weights[0], weights[1], weights[2]};
  }
};

/// Masses are counted in particles.
class Lattice {
 public:
  /// A square's side, in cells.
  static constexpr double kSide = 1.5;

  struct Knot {
    Point place{}, velocity{};
    Point gain{};  ///< The impulse that it gets from outside in this step.
    double mass = 0, inverse_mass = 0;
  };

  Array<Knot> knots;
  Array<Berth> berths;  ///< For each member.

  std::uint8_t tangled = 0;  ///< Rises with each inspection that finds it so.

  /// Leaves the knots to be placed.
  static Lattice of(std::span<const Member> members, std::span<const Bond> bonds);
  /// Where a corner of the square that holds `rest` lies at rest.
  static Point corner_of(Point rest, std::size_t corner);

  [[nodiscard]] Point blend(const Berth& berth, Point Knot::*what) const {
    const auto at = [&](std::size_t corner) { return knots[berth.knots[corner]].*what; };
    const Point first = at(0);
    return first + ((at(1) - first) * berth.weights[0] + (at(2) - first) * berth.weights[1] +
                    (at(3) - first) * berth.weights[2]);
  }
  [[nodiscard]] Point turn_of_square(const std::array<std::uint32_t, 4>& corners) const;

  /// To be called now and then, with whether the blob overlaps itself. After a hard blow a lattice
  /// can stay wound round one square, since each sees only its own turn. If that lasts, the squares
  /// share one turn for a while, which leaves the shape at rest as the only one to settle in.
  void inspect(bool overlaps);
  [[nodiscard]] bool untwisting() const;
  /// Gives the knots `time` of their gains, of gravity and of the elastic forces.
  void accelerate(const Elasticity& elasticity, Point gravity, double time);
  void move(double time);
  /// Ends a step: damps all but the rigid motion, and clears the gains.
  void calm(const Elasticity& elasticity);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(knots, berths, squares_, pulls_); }

 private:
  struct Square {
    std::array<std::uint32_t, 4> knots{};
    std::array<double, 4> masses{};
    double inverse_mass = 0, least_mass = 0;
    Point middle{};  ///< Of its mass, from its first corner.
  };
  struct Pull {
    Point ahead{}, force{};
  };

  void pull(const Square& square, double bulk);
  bool twisted();
  void lean();

  Array<Square> squares_;

  Array<Pull> pulls_;
  /// The angular momentum that looking ahead and leaning have given in this step, and that `calm`
  /// takes back.
  double slip_ = 0;
  /// The weight of a square's own turn, and the shared turn with the rest of the weight.
  double freedom_ = 1;
  Point lean_{};
};

}  // namespace virga::liquid
