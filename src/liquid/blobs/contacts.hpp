// Contacts, and the impulses that hold them. They are solved one after the other in each substep,
// starting from the last step's impulses.
#pragma once

#include <cstdint>
#include "base/memory.hpp"

#include "liquid/blobs/blob.hpp"

namespace virga::liquid {

/// Whatever moves as one piece in a step: a rigid blob, a body, or a particle of liquid.
struct Piece {
  Twist velocity{};
  Twist shift{};  ///< So far in this step.
  double inverse_mass = 0, inverse_inertia = 0;
};

/// A point of a piece, or of a lattice.
struct Anchor {
  Lattice* lattice = nullptr;
  const Berth* berth = nullptr;
  double inverse_mass = 0;  ///< Of one of the lattice's particles.
  std::uint32_t piece = 0;
  Point arm{};
};

struct Contact {
  Anchor a{}, b{};
  Point normal{};  ///< From `b` to `a`.
  double gap = 0;  ///< As the step starts.
  double friction = 0;
  bool parts = true;     ///< Whether an overlap is pushed apart, or only kept from growing.
  bool touched = false;  ///< Whether it has pushed at any time in the step.
  /// Impulses in a step: along the normal, and to its left.
  double push = 0, rub = 0;
  double mass = 0, rubbing_mass = 0;
  double room = 0;  ///< The gap as a substep starts, if there is one.
};

class Contacts {
 public:
  Array<Piece> pieces;  ///< The first is the world.
  Array<Contact> list;

  void clear();
  std::uint32_t add(const Piece& piece);
  /// Before anything has moved.
  void add(const Contact& contact);

  /// Applies the impulses of the last substep again, and corrects them. `time` is the substep's.
  void solve(double time);
  /// Ends a step by moving what overlaps some way apart, which gives it no speed.
  void separate();

  [[nodiscard]] Point velocity(const Anchor& anchor) const;
  /// How much a unit impulse along `direction` changes the velocity that way.
  [[nodiscard]] double give(const Anchor& anchor, Point direction) const;
  void apply(const Anchor& anchor, Point impulse);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(pieces, list, soft_, hard_); }

 private:
  /// Only its changes mean anything.
  [[nodiscard]] Point place(const Anchor& anchor) const;
  [[nodiscard]] double gap_of(const Contact& it) const;
  void add_to(const Anchor& anchor, Point impulse, Twist Piece::*twist,
              Point Lattice::Knot::*vector);
  /// Returns whether the contact's speed changed much.
  bool correct(Contact& it, double time);

  /// Contacts with a light knot or drop on one side, for which one pass is enough; and the rest.
  Array<std::uint32_t> soft_, hard_;
};

}  // namespace virga::liquid
