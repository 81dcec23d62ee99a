#include "liquid/blobs/contacts.hpp"

#include "base/hash.hpp"
#include "liquid/solids/plane.hpp"

namespace virga::liquid {
namespace {

/// The overlap that is let be, so that a contact at rest lasts, in cells.
constexpr double kSlop = 0.02;
/// The part of any more that a step undoes, and the most.
constexpr double kParting = 0.3;
constexpr double kMostParting = 0.15;
/// Passes are repeated while some contact's speed changes by more than this, in cells a step.
constexpr double kSettled = 0.03;
constexpr int kMostRounds = 3;

}  // namespace

void Contacts::clear() {
  pieces.assign(1, {});
  list.clear();
  soft_.clear();
  hard_.clear();
}

std::uint32_t Contacts::add(const Piece& piece) {
  pieces.push_back(piece);
  return static_cast<std::uint32_t>(pieces.size() - 1);
}

void Contacts::add(const Contact& contact) {
  const auto number = static_cast<std::uint32_t>(list.size());
  Contact& it = list.emplace_back(contact);
  if (it.parts && it.a.lattice == nullptr && it.b.lattice == nullptr) {
    // Neighbours in a row of contacts say nearly the same, so they converge far sooner shuffled.
    hard_.push_back(number);
    std::swap(hard_.back(), hard_[(scramble(number) >> 32) * hard_.size() >> 32]);
  } else {
    soft_.push_back(number);
  }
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

void Contacts::add_to(const Anchor& anchor, Point impulse, Twist Piece::*twist,
                      Point Lattice::Knot::*vector) {
  if (anchor.lattice == nullptr) {
    Piece& piece = pieces[anchor.piece];
    // Writing to the world would make each contact wait for the last.
    if (anchor.piece == 0) return;
    piece.*twist =
        piece.*twist + Twist{impulse.x * piece.inverse_mass, impulse.y * piece.inverse_mass,
                             cross(anchor.arm, impulse) * piece.inverse_inertia};
    return;
  }
  const std::array weights = anchor.berth->all_weights();
  const Point change = impulse * anchor.inverse_mass;
  for (std::size_t k = 0; k < 4; ++k) {
    Lattice::Knot& knot = anchor.lattice->knots[anchor.berth->knots[k]];
    knot.*vector = knot.*vector + change * (weights[k] * knot.inverse_mass);
  }
}

void Contacts::apply(const Anchor& anchor, Point impulse) {
  add_to(anchor, impulse, &Piece::velocity, &Lattice::Knot::velocity);
}

double Contacts::gap_of(const Contact& it) const {
  return it.gap + dot(place(it.a) - place(it.b), it.normal);
}

bool Contacts::correct(Contact& it, double time) {
  const double rate = 1 / time;
  const Point relative = velocity(it.a) - velocity(it.b);
  const double closing = -dot(relative, it.normal) - it.room * rate;
  if (closing <= 0 && it.push == 0) return false;
  const Point tangent = left_of(it.normal);
  const double push = std::max(it.push + closing * (it.mass * rate), 0.0);
  const double hold = it.friction * push;
  const double rub =
      std::min(std::max(it.rub - dot(relative, tangent) * (it.rubbing_mass * rate), -hold), hold);
  const double more = (push - it.push) * time;
  const Point impulse = it.normal * more + tangent * ((rub - it.rub) * time);
  it.touched = true;
  it.push = push;
  it.rub = rub;
  apply(it.a, impulse);
  apply(it.b, impulse * -1);
  return std::abs(more) > kSettled * it.mass;
}

[[gnu::flatten]] void Contacts::solve(double time) {
  for (Contact& it : list) {
    it.room = std::max(gap_of(it), 0.0);
    if (it.push == 0) continue;
    const Point impulse = (it.normal * it.push + left_of(it.normal) * it.rub) * time;
    apply(it.a, impulse);
    apply(it.b, impulse * -1);
  }
  for (const std::uint32_t i : soft_) correct(list[i], time);
  // Always to and fro: passes one way only, from the last impulses, make a stack shake.
  for (int round = 0; round < kMostRounds; ++round) {
    for (const std::uint32_t i : hard_) correct(list[i], time);
    bool restless = false;
    for (std::size_t i = hard_.size(); i-- > 0;) restless |= correct(list[hard_[i]], time);
    if (!restless) break;
  }
}

[[gnu::flatten]] void Contacts::separate() {
  for (const Contact& it : list) {
    if (!it.parts || it.room > 0) continue;
    const double overlap = -gap_of(it) - kSlop;
    if (overlap <= 0) continue;
    const Point push = it.normal * (std::min(kParting * overlap, kMostParting) * it.mass);
    add_to(it.a, push, &Piece::shift, &Lattice::Knot::place);
    add_to(it.b, push * -1, &Piece::shift, &Lattice::Knot::place);
  }
}

}  // namespace virga::liquid
