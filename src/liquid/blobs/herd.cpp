#include "liquid/blobs/herd.hpp"

#include "base/hash.hpp"

namespace virga::liquid {
namespace {

/// The side of the parts of an elastic blob that collide with one another, in cells.
constexpr double kPart = 8;

std::uint32_t family_of(const Blob& blob, std::uint32_t number, Point rest) {
  if (!blob.elastic) return number;
  const auto part = [](double at) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(at * (1 / kPart)));
  };
  const std::uint64_t key = (std::uint64_t{number} << 40) + (part(rest.x) << 20) + part(rest.y);
  return static_cast<std::uint32_t>(scramble(key) >> 34) | 1u << 30;
}

}  // namespace

void Herd::seat() {
  std::size_t count = 0;
  for (const Blob& blob : blobs) count += blob.members.size();
  beads.clear();
  beads.reserve(count);
  firsts.clear();
  bounds.assign(blobs.size(), {});
  substances = {};
  for (std::uint32_t number = 0; number < blobs.size(); ++number) {
    const Blob& blob = blobs[number];
    firsts.push_back(static_cast<std::uint32_t>(beads.size()));
    substances = substances | blob.substance;
    for (std::uint32_t member = 0; member < blob.members.size(); ++member) {
      beads.push_back({.place = blob.place(member),
                       .velocity = narrow(blob.velocity_of(member)),
                       .blob = number,
                       .family = family_of(blob, number, blob.members[member].rest)});
    }
    for (const std::uint32_t member : blob.skin.members) {
      bounds[number].include(beads[firsts.back() + member].place);
    }
  }
  list_seats();
}

void Herd::list_seats() {
  seats.clear();
  std::uint32_t bead = 0;
  for (const Blob& blob : blobs) {
    for (const Member& member : blob.members) {
      if (member.index != kNobody) {
        if (member.index >= seats.size()) seats.resize(member.index + 1, kNobody);
        seats[member.index] = bead;
      }
      ++bead;
    }
  }
}

std::size_t Herd::bytes() const {
  std::size_t bytes = bytes_of(blobs, beads, firsts, bounds, seats);
  for (const Blob& blob : blobs) bytes += blob.bytes();
  return bytes;
}

}  // namespace virga::liquid
