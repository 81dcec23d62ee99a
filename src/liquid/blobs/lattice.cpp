#include "liquid/blobs/lattice.hpp"

#include <utility>

#include "liquid/blobs/rigid_fit.hpp"
#include "liquid/parts.hpp"
#include "liquid/solids/plane.hpp"

namespace virga::liquid {
namespace {

constexpr double kSide = Lattice::kSide;
constexpr std::array<Point, 4> kCorners{{{0, 0}, {kSide, 0}, {0, kSide}, {kSide, kSide}}};
/// How much harder it is to change a square's area than its shape.
constexpr double kBulk = 2;
/// A softer substance than one with this speed of shear, in m/s, keeps its area as well as that.
constexpr double kLeastBulkSpeed = 5;
/// The largest sum of both pulls that is stable, in a substep squared.
constexpr double kMostPull = 1.95;
constexpr double kMostSubsteps = 24;
/// The mass of a corner that no particle weighs on.
constexpr double kLeastMass = 1e-4;

/// A knot of this mass lies within the blob. It is twisted if the mean of its squares' turns, each
/// of length 1, is shorter than `kAgreed`.
constexpr double kInnerMass = 5, kAgreed = 0.8;
/// The inspections after which a tangled lattice starts to untwist, and the most that are counted.
constexpr int kPatience = 12, kNoPatience = 36;

Point square_of(Point rest) { return {std::floor(rest.x / kSide), std::floor(rest.y / kSide)}; }

/// No turn for a sum that is nothing.
Point turn_from(Point sum) {
  const double squared = dot(sum, sum);
  return squared > 1e-30 ? sum * (1 / std::sqrt(squared)) : Point{1, 0};
}

/// Numbers the sets in order, and returns each item's.
Array<std::uint32_t> numbered(Parts& parts, std::size_t size, std::uint32_t& count) {
  Array<std::uint32_t> numbers(size);
  for (std::uint32_t i = 0; i < size; ++i) {
    numbers[i] = parts.of(i) == i ? count++ : numbers[parts.of(i)];
  }
  return numbers;
}

}  // namespace

Elasticity Elasticity::of(const Substance& substance, const Scale& scale, double metre) {
  const auto pull_for = [&](double metres_a_second) {
    const double speed = metres_a_second * metre * scale.step / scale.cell;
    return std::min(8 * speed * speed / (kSide * kSide),
                    kMostPull / (1 + kBulk) * kMostSubsteps * kMostSubsteps);
  };
  // Of shear waves, from 1 to 17 m/s.
  const double speed = 1 + 16.0 * substance.stiffness * substance.stiffness;
  const double pull = std::max(pull_for(speed), 1e-30),
               bulk = kBulk * pull_for(std::max(speed, kLeastBulkSpeed));
  const double rate = 0.1 + 24.0 * substance.damping * substance.damping;
  return {.pull = pull,
          .bulk = bulk / pull,
          .lead = 0.15 + 0.2 * substance.damping,
          .keep = 1 / (1 + rate * scale.step),
          .substeps = static_cast<int>(std::ceil(std::sqrt((pull + bulk) / kMostPull)))};
}

Point Lattice::corner_of(Point rest, std::size_t corner) {
  return square_of(rest) * kSide + kCorners[corner];
}

Lattice Lattice::of(std::span<const Member> members, std::span<const Bond> bonds) {
  Array<Point> places;
  places.reserve(members.size());
  for (const Member& member : members) places.push_back(square_of(member.rest));
  Parts together(members.size());
  for (const auto [a, b] : bonds) {
    if (places[a] == places[b]) together.unite(a, b);
  }
  std::uint32_t square_count = 0, knot_count = 0;
  const Array<std::uint32_t> squares = numbered(together, members.size(), square_count);

  Parts shared(std::size_t{4} * square_count);
  for (const auto [a, b] : bonds) {
    if (squares[a] == squares[b]) continue;
    const Point step = places[a] - places[b];
    for (std::uint32_t corner = 0; corner < 4; ++corner) {
      const int x = static_cast<int>(corner % 2) + static_cast<int>(step.x);
      const int y = static_cast<int>(corner / 2) + static_cast<int>(step.y);
      if (x < 0 || x > 1 || y < 0 || y > 1) continue;
      shared.unite(4 * squares[a] + corner, 4 * squares[b] + static_cast<std::uint32_t>(2 * y + x));
    }
  }
  const auto knots = numbered(shared, std::size_t{4} * square_count, knot_count);

  Lattice lattice;
  lattice.knots.resize(knot_count);

  lattice.pulls_.resize(knot_count);
  lattice.squares_.resize(square_count);
  lattice.berths.resize(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    Berth& berth = lattice.berths[i];
    Square& square = lattice.squares_[squares[i]];
    const Vec2 at = narrow(members[i].rest * (1 / kSide) - places[i]);
    std::copy_n(&knots[std::size_t{4} * squares[i]], 4, berth.knots.begin());
    berth.weights = {at.x * (1 - at.y), (1 - at.x) * at.y, at.x * at.y};
    square.knots = berth.knots;
    for (std::size_t k = 0; k < 4; ++k) square.masses[k] += berth.all_weights()[k];
  }
  for (Square& square : lattice.squares_) {
    double mass = 0;
    for (std::size_t k = 0; k < 4; ++k) {
      square.masses[k] = std::max(square.masses[k], kLeastMass);
      mass += square.masses[k];
      square.middle = square.middle + kCorners[k] * square.masses[k];
      lattice.knots[square.knots[k]].mass += square.masses[k];
    }
    square.inverse_mass = 1 / mass;
    square.least_mass = std::ranges::min(square.masses);
    square.middle = square.middle * square.inverse_mass;
  }
  for (Knot& knot : lattice.knots) knot.inverse_mass = 1 / knot.mass;
  return lattice;
}

Point Lattice::turn_of_square(const std::array<std::uint32_t, 4>& corners) const {
  const auto at = [&](std::size_t corner) { return knots[corners[corner]].place; };
  return turn_from((at(1) - at(0)) + (at(3) - at(2)) - left_of((at(2) - at(0)) + (at(3) - at(1))));
}

void Lattice::pull(const Square& square, double bulk) {
  const auto& [m0, m1, m2, m3] = square.masses;
  const auto at = [&](std::size_t corner) -> Pull& { return pulls_[square.knots[corner]]; };
  const Point right = at(1).ahead - at(0).ahead, up = at(2).ahead - at(0).ahead;
  const Point far = at(3).ahead - at(0).ahead, across = up - right;

  const Point moment = right * m1 + up * m2 + far * m3;
  Point turn = turn_from(((right * m1 + far * m3) - left_of(up * m2 + far * m3)) * kSide -
                         unrotate(square.middle, moment));
  if (freedom_ < 1) turn = turn_from(turn * freedom_ + lean_);
  const Point first = moment * square.inverse_mass - rotate(turn, square.middle);
  const Point along = turn * kSide, upward = left_of(along);

  // A stretched square's area pushes no harder, which keeps the substeps stable.
  const double lack = kSide * kSide - 0.5 * cross(far, across);
  const double pressure = bulk * square.least_mass * lack /
                          std::max(dot(far, far) + dot(across, across), 4 * kSide * kSide);
  const Point swell_far = left_of(across) * -pressure, swell_up = left_of(far) * pressure;

  at(0).force = at(0).force + (first * m0 - swell_far);
  at(1).force = at(1).force + ((first + along - right) * m1 - swell_up);
  at(2).force = at(2).force + ((first + upward - up) * m2 + swell_up);
  at(3).force = at(3).force + ((first + along + upward - far) * m3 + swell_far);
}

bool Lattice::untwisting() const { return tangled > kPatience; }

bool Lattice::twisted() {
  std::ranges::fill(pulls_, Pull{});
  for (const Square& square : squares_) {
    const Point turn = turn_of_square(square.knots);
    for (std::size_t k = 0; k < 4; ++k) {
      Point& sum = pulls_[square.knots[k]].force;
      sum = sum + turn * square.masses[k];
    }
  }
  for (std::size_t i = 0; i < knots.size(); ++i) {
    const double mass = knots[i].mass;
    if (mass > kInnerMass &&
        dot(pulls_[i].force, pulls_[i].force) < kAgreed * kAgreed * mass * mass)
      return true;
  }
  return false;
}

void Lattice::inspect(bool overlaps) {
  const int next = tangled + (overlaps || twisted() ? 1 : -2);
  tangled = static_cast<std::uint8_t>(std::clamp(next, 0, kNoPatience));
}

void Lattice::lean() {
  freedom_ = 1;
  lean_ = {};
  if (!untwisting()) return;
  Point sum;
  for (const Square& square : squares_) {
    sum = sum + turn_of_square(square.knots) * (1 / square.inverse_mass);
  }
  const double part = std::min(1.0 * (tangled - kPatience) / kPatience, 1.0);
  freedom_ = 1 - part;
  lean_ = turn_from(sum) * part;
}

void Lattice::accelerate(const Elasticity& elasticity, Point gravity, double time) {
  const double lead = elasticity.lead * time;
  lean();
  for (std::size_t i = 0; i < knots.size(); ++i) {
    pulls_[i] = {knots[i].place + knots[i].velocity * lead, {}};
  }
  for (const Square& square : squares_) pull(square, elasticity.bulk);
  const Point origin = knots[0].place;
  double torque = 0;
  for (std::size_t i = 0; i < knots.size(); ++i) {
    Knot& knot = knots[i];
    const Point force = pulls_[i].force * elasticity.pull;
    torque += cross(knot.place - origin, force);
    knot.velocity = knot.velocity + ((force + knot.gain) * knot.inverse_mass + gravity) * time;
  }
  slip_ += torque * time;
}

void Lattice::move(double time) {
  for (Knot& knot : knots) knot.place = knot.place + knot.velocity * time;
}

void Lattice::calm(const Elasticity& elasticity) {
  const Point origin = knots[0].place;
  RigidFit fit;
  for (const Knot& knot : knots) fit.add(knot.place - origin, knot.velocity, knot.mass);
  const Point middle = fit.middle();
  Twist pull = fit.velocity() * (1 - elasticity.keep);
  pull.turn -= std::exchange(slip_, 0) * fit.inverse_inertia();
  for (Knot& knot : knots) {
    const Point next = knot.velocity * elasticity.keep + pull.at(knot.place - origin - middle);
    knot.velocity = wide_limited(next);
    knot.gain = {};
  }
}

}  // namespace virga::liquid
