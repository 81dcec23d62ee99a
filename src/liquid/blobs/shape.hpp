// A blob's shape at rest, and what follows from it.
#pragma once

#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/blobs/point_grid.hpp"

namespace virga::liquid {

/// One particle of a blob.
struct Member {
  std::uint32_t index = 0;  ///< In the roster. `kNobody` once it has been removed.
  /// The velocity that the rest of the blob has lately given it in each step, while it was wet.
  Vec2 stress{};
  Point rest{};
};

/// Two members that touch at rest.
struct Bond {
  std::uint32_t a = 0, b = 0;
};

/// In order of `a`, which is the lower of each.
Array<Bond> bonds_of(std::span<const Member> members);

struct Skin {
  /// The members that something outside can touch. Those close in the list lie close together.
  Array<std::uint32_t> members;
  Array<std::uint32_t> core;  ///< The others.
  /// For every member, the nearest of the skin: itself, if it is one.
  Array<std::uint32_t> exits;
  /// Between two of them.
  Array<Bond> bonds;

  static Skin of(std::span<const Member> members, std::span<const Bond> bonds);
};

}  // namespace virga::liquid
