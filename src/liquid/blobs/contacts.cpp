#include "liquid/blobs/contacts.hpp"

#include "liquid/flow/tune.hpp"
#include "liquid/solids/plane.hpp"

namespace virga::liquid {
namespace {

/// The part of an overlap that a substep undoes, and the fastest that it does so.
TUNE(kParting, 0.1f);
constexpr double kMostParting = 0.1;
/// The part of its impulse that an overlapping contact forgets in a pass, which makes it a stiff
/// and heavily damped spring.
TUNE(kSoftness, 0.02f);
/// Passes are repeated while some contact's speed changes by more than this, in cells a step.
TUNE(kSettled, 0.03f);
TUNE(kMostPasses, 4);

}  // namespace

void Contacts::clear() {
  pieces.assign(1, {});
  list.clear();
}

std::uint32_t Contacts::add(const Piece& piece) {
  pieces.push_back(piece);
  return static_cast<std::uint32_t>(pieces.size() - 1);
}

void Contacts::add(const Contact& contact) {
  Contact& it = list.emplace_back(contact);
  const auto mass_along = [&](Point way) { return 1 / (give(it.a, way) + give(it.b, way)); };
  it.mass = mass_along(it.normal);
  if (it.friction > 0) it.rubbing_mass = mass_along(left_of(it.normal));
  it.gap -= dot(place(it.a) - place(it.b), it.normal);
}

Point Contacts::place(const Anchor& anchor) const {
  if (anchor.lattice == nullptr) return pieces[anchor.piece].shift.at(anchor.arm);
  return anchor.lattice->blend(*anchor.berth, &Lattice::Knot::place);
}

Point Contacts::velocity(const Anchor& anchor) const {
  if (anchor.lattice == nullptr) return pieces[anchor.piece].velocity.at(anchor.arm);
  return anchor.lattice->blend(*anchor.berth, &Lattice::Knot::velocity);
}

double Contacts::give(const Anchor& anchor, Point direction) const {
  if (anchor.lattice == nullptr) {
    const Piece& piece = pieces[anchor.piece];
    const double lever = cross(anchor.arm, direction);
    return piece.inverse_mass + piece.inverse_inertia * lever * lever;
  }
  const std::array weights = anchor.berth->all_weights();
  double sum = 0;
  for (std::size_t k = 0; k < 4; ++k) {
    sum += weights[k] * weights[k] * anchor.lattice->knots[anchor.berth->knots[k]].inverse_mass;
  }
  return sum * anchor.inverse_mass;
}

void Contacts::apply(const Anchor& anchor, Point impulse) {
  if (anchor.lattice == nullptr) {
    Piece& piece = pieces[anchor.piece];
    piece.velocity =
        piece.velocity + Twist{impulse.x * piece.inverse_mass, impulse.y * piece.inverse_mass,
                               cross(anchor.arm, impulse) * piece.inverse_inertia};
    return;
  }
  const std::array weights = anchor.berth->all_weights();
  const Point change = impulse * anchor.inverse_mass;
  for (std::size_t k = 0; k < 4; ++k) {
    Lattice::Knot& knot = anchor.lattice->knots[anchor.berth->knots[k]];
    knot.velocity = knot.velocity + change * (weights[k] * knot.inverse_mass);
  }
}

[[gnu::flatten]] double Contacts::correct(Contact& it, double time, bool soft) {
  const double rate = 1 / time;
  const double gap = it.gap + dot(place(it.a) - place(it.b), it.normal);
  const Point relative = velocity(it.a) - velocity(it.b);
  double closing = -dot(relative, it.normal), kept = 1;
  if (gap > 0) {
    closing -= gap * rate;
  } else if (soft && it.parts) {
    closing += std::min(-gap * kParting * rate, kMostParting);
    kept = 1 - kSoftness;
  }
  if (closing <= 0 && it.push == 0) return 0;
  const Point tangent = left_of(it.normal);
  const double push = std::max(kept * (it.push + closing * it.mass * rate), 0.0);
  const double hold = it.friction * push;
  const double rub =
      std::clamp(it.rub - dot(relative, tangent) * it.rubbing_mass * rate, -hold, hold);
  const double more = (push - it.push) * time;
  const Point impulse = it.normal * more + tangent * ((rub - it.rub) * time);
  it.touched = true;
  it.push = push;
  it.rub = rub;
  apply(it.a, impulse);
  apply(it.b, impulse * -1);
  return it.parts ? std::abs(more) - kSettled * it.mass : 0;
}

void Contacts::pass(double time, bool soft) {
  for (int number = 0; number < kMostPasses; ++number) {
    double worst = 0;
    // To and fro, so that neither end of a row of contacts is favoured.
    if ((number % 2 == 0) == soft) {
      for (Contact& it : list) worst = std::max(worst, correct(it, time, soft));
    } else {
      for (std::size_t i = list.size(); i-- > 0;)
        worst = std::max(worst, correct(list[i], time, soft));
    }
    if (worst <= 0) break;
  }
}

[[gnu::flatten]] void Contacts::solve(double time) {
  for (const Contact& it : list) {
    if (it.push == 0) continue;
    const Point impulse = (it.normal * it.push + left_of(it.normal) * it.rub) * time;
    apply(it.a, impulse);
    apply(it.b, impulse * -1);
  }
  pass(time, true);
}

void Contacts::relax(double time) { pass(time, false); }

}  // namespace virga::liquid
