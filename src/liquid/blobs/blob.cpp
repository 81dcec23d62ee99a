#include "liquid/blobs/blob.hpp"

#include <numeric>

#include "liquid/blobs/rigid_fit.hpp"
#include "liquid/parts.hpp"
#include "liquid/solids/plane.hpp"

namespace virga::liquid {
namespace {

Blob empty_like(const Blob& kind) {
  Blob blob;
  blob.substance = kind.substance;
  blob.group = kind.group;
  blob.elastic = kind.elastic;
  blob.wet = kind.wet;
  return blob;
}

/// Appends a blob for each connected part of `members`, and calls `start(blob, numbers)` to set it
/// moving, with the places of its members in that list.
template <class Start>
void add_parts(const Blob& kind, std::span<const Member> members, Array<Blob>& blobs,
               const Start& start) {
  const Array<Bond> bonds = bonds_of(members);
  Parts parts(members.size());
  for (const auto [a, b] : bonds) parts.unite(a, b);
  Array<std::uint32_t> order(members.size());
  std::iota(order.begin(), order.end(), 0u);
  const auto part_of = [&parts](std::uint32_t i) { return parts.of(i); };
  if (!std::ranges::is_sorted(order, {}, part_of)) {
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(part_of(i), i); });
  }
  for (auto begin = order.begin(); begin != order.end();) {
    const std::span numbers(begin,
                            std::ranges::upper_bound(begin, order.end(), *begin, {}, part_of));
    Blob& blob = blobs.emplace_back(empty_like(kind));
    blob.members.reserve(numbers.size());
    for (const std::uint32_t i : numbers) blob.members.push_back(members[i]);
    if (numbers.size() == members.size()) {
      blob.derive(bonds);
    } else {
      blob.derive(bonds_of(blob.members));
    }
    start(blob, numbers);
    begin += std::ssize(numbers);
  }
}

/// Calls `set(knot, corner, rest)` for the corners of a member's square.
template <class Set>
void each_knot(Blob& blob, std::size_t member, const Set& set) {
  for (std::size_t corner = 0; corner < 4; ++corner) {
    set(blob.lattice.knots[blob.lattice.berths[member].knots[corner]], corner,
        Lattice::corner_of(blob.members[member].rest, corner));
  }
}

/// Has a blob lie in `frame`, and move with `velocity`, which is that of its middle.
void start_rigidly(Blob& blob, const Frame& frame, Twist velocity) {
  velocity.turn = std::clamp(velocity.turn, -Blob::kMaxSpin, Blob::kMaxSpin);
  if (!blob.elastic) {
    blob.frame = {frame.to_world(blob.middle), frame.turn};
    blob.velocity = {velocity.x, velocity.y, blob.inverse_inertia > 0 ? velocity.turn : 0};
    return;
  }
  for (std::size_t member = 0; member < blob.members.size(); ++member) {
    each_knot(blob, member, [&](Lattice::Knot& knot, std::size_t /*corner*/, Point rest) {
      knot.place = frame.to_world(rest);
      knot.velocity = velocity.at(rotate(frame.turn, rest - blob.middle));
    });
  }
}

/// Keeps the knots that `old` had, and carries its squares on to the new ones.
void inherit_knots(Blob& blob, const Blob& old, std::span<const Heir> heirs,
                   std::span<const std::uint32_t> numbers) {
  blob.lattice.tangled = old.lattice.tangled;
  // Old members come first, and have the last word.
  for (std::size_t member = numbers.size(); member-- > 0;) {
    const Heir& heir = heirs[numbers[member]];
    const bool same = heir.member.index == old.members[heir.of].index;
    const Frame frame = same ? Frame{} : old.frame_at(heir.of);
    each_knot(blob, member, [&](Lattice::Knot& knot, std::size_t corner, Point rest) {
      const Lattice::Knot& was = old.lattice.knots[old.lattice.berths[heir.of].knots[corner]];
      knot.place = same ? was.place : frame.to_world(rest);
      knot.velocity = same ? was.velocity : old.velocity_of(heir.of);
    });
  }
}

}  // namespace

void Blob::derive(std::span<const Bond> bonds) {
  RigidFit fit;
  for (const Member& member : members) fit.add(member.rest - members[0].rest, {});
  middle = members[0].rest + fit.middle();
  inverse_inertia = fit.inverse_inertia();
  skin = Skin::of(members, bonds);
  if (elastic) lattice = Lattice::of(members, bonds);
}

void found_blobs(const Blob& kind, std::span<const Recruit> recruits, Array<Blob>& blobs) {
  Bounds bounds;
  for (const Recruit& recruit : recruits) bounds.include(recruit.place);
  // So that a fill's rows sit evenly in the lattice's squares.
  const Frame frame{bounds.min - Point{kSpacing / 2, kSpacing / 2}};
  Array<Member> members;
  members.reserve(recruits.size());
  for (const Recruit& it : recruits) members.push_back({it.index, {}, it.place - frame.position});
  add_parts(kind, members, blobs, [&](Blob& blob, std::span<const std::uint32_t> numbers) {
    RigidFit fit;
    for (const std::uint32_t i : numbers)
      fit.add(members[i].rest - blob.middle, recruits[i].velocity);
    start_rigidly(blob, frame, fit.velocity());
  });
}

void inherit_blobs(const Blob& old, std::span<const Heir> heirs, Array<Blob>& blobs) {
  Array<Member> members;
  members.reserve(heirs.size());
  for (const Heir& heir : heirs) members.push_back(heir.member);
  add_parts(old, members, blobs, [&](Blob& blob, std::span<const std::uint32_t> numbers) {
    if (old.elastic) return inherit_knots(blob, old, heirs, numbers);
    const Point drift = old.velocity.at(rotate(old.frame.turn, blob.middle - old.middle));
    const Point velocity = wide_limited(drift);
    start_rigidly(blob, old.frame_at(0), {velocity.x, velocity.y, old.velocity.turn});
  });
}

}  // namespace virga::liquid
