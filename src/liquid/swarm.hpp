// The moving part of every particle, sorted by tile and, within one, by row and column.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/buffer.hpp"
#include "liquid/space.hpp"
#include "virga/liquid/substance.hpp"

namespace virga::liquid {

/// Rows and columns of bins in a tile. A bin is one spacing square.
inline constexpr int kBins = 2 * kTile;

/// The largest place within a tile.
inline constexpr float kLastPlace = kTile - 1.0f / (1 << 20);

/// A particle's place within its tile, in 0..kTile, and its velocity.
struct Mote {
  float x = 0, y = 0, vx = 0, vy = 0;
};

inline bool overlap(Substances a, Substances b) { return (a.bits & b.bits) != 0; }

/// Who a mote is.
struct Tag {
  static constexpr std::uint32_t kIndex = (1u << 24) - 1;
  static constexpr int kSubstanceShift = 24;
  static constexpr std::uint32_t kSubstance = 63u << kSubstanceShift;
  /// It is inside a solid, and takes no part in the flow until it is out.
  static constexpr std::uint32_t kBuried = 1u << 30;
  /// It has been removed, and the next sort drops it.
  static constexpr std::uint32_t kGone = 1u << 31;

  std::uint32_t bits = 0;

  static Tag of(std::uint32_t index, SubstanceId substance) {
    return {index | static_cast<std::uint32_t>(substance) << kSubstanceShift};
  }
  /// Its place in the roster.
  [[nodiscard]] std::uint32_t index() const { return bits & kIndex; }
  [[nodiscard]] SubstanceId substance() const {
    return static_cast<SubstanceId>((bits & kSubstance) >> kSubstanceShift);
  }
  [[nodiscard]] bool buried() const { return (bits & kBuried) != 0; }
  [[nodiscard]] bool gone() const { return (bits & kGone) != 0; }
};

/// A tile's column and row. They sort by row first.
struct TileKey {
  std::int32_t y = 0, x = 0;

  /// In the same order as the keys.
  [[nodiscard]] std::int64_t number() const {
    return std::int64_t{y} * (std::int64_t{1} << 32) + x;
  }
  auto operator<=>(const TileKey& other) const { return number() <=> other.number(); }
  bool operator==(const TileKey&) const = default;

  static TileKey of(Point p) {
    return {static_cast<std::int32_t>(std::floor(p.y / kTile)),
            static_cast<std::int32_t>(std::floor(p.x / kTile))};
  }
  [[nodiscard]] Point origin() const { return {1.0 * kTile * x, 1.0 * kTile * y}; }
  [[nodiscard]] Bounds bounds() const { return {origin(), origin() + Point{kTile, kTile}}; }
};

struct Tile {
  /// The most motes in a tile: 30 times what fit at rest. More are crushed.
  static constexpr std::uint32_t kMaxMotes = 32000;

  TileKey key{};
  std::uint32_t begin = 0;  ///< Of its motes.
  std::uint16_t calm = 0;   ///< Ticks for which it has been at rest.
  bool asleep = false;

  // The sort works these out.
  bool has_buried = false;
  Substances substances{};
  /// Where each row of bins starts, from `begin`.
  std::array<std::uint16_t, kBins + 1> rows{};
  /// A bit for each row of cells that has a crowded cell: anywhere, in its first column, and in its
  /// last two. The grid is built around those.
  std::uint16_t crowded = 0, crowded_left = 0, crowded_right = 0;

  [[nodiscard]] std::uint32_t count() const { return rows[kBins]; }
};

/// A particle that has yet to be sorted in.
struct Arrival {
  TileKey key{};
  Mote mote{};
  Tag tag{};
};

/// One particle. Valid until the swarm is next sorted or added to.
struct Ref {
  Point origin{};
  Mote* mote = nullptr;
  Tag* tag = nullptr;
  Tile* tile = nullptr;  ///< Null for an arrival.

  [[nodiscard]] Point position() const { return origin + Point{mote->x, mote->y}; }
  [[nodiscard]] Vec2 velocity() const { return {mote->vx, mote->vy}; }
};

class Swarm {
 public:
  Array<Tile> tiles;   ///< In order of their keys. None is empty.
  Buffer<Mote> motes;  ///< Those of sleeping tiles come first. There may be gaps.
  Buffer<Tag> tags;
  Array<Arrival> arrivals;
  /// Whether tags have changed, or tiles have woken or gone to sleep, since the last sort.
  bool stale = false;

  void add(Point position, Vec2 velocity, Tag tag);
  /// Sets a velocity, within the speed limit, and wakes the particle.
  void set_velocity(const Ref& ref, Vec2 velocity);
  /// Changes a tag, as to mark it gone or buried, and wakes the particle.
  void retag(const Ref& ref, Tag tag);
  /// Puts a particle elsewhere, with no sweep, as an arrival.
  void relocate(const Ref& ref, Point position, Vec2 velocity, Tag tag);
  /// Wakes the liquid in and around `bounds`. All that touches it follows in the next tick.
  void wake(const Bounds& bounds);
  void wake(Tile& tile);

  /// Null if it has no motes.
  [[nodiscard]] Tile* find(TileKey key);
  [[nodiscard]] Ref at(Tile& tile, std::uint32_t mote) {
    return {tile.key.origin(), &motes[mote], &tags[mote], &tile};
  }

  /// Calls `visit(Tile&)` for each tile that `bounds` meets, in order.
  template <class Visit>
  void each_tile(const Bounds& bounds, const Visit& visit);
  /// Calls `visit(Ref)` for each particle within `bounds` that is not gone. Arrivals are searched
  /// one by one, so sort first if there are many.
  template <class Visit>
  void each(const Bounds& bounds, const Visit& visit);
  /// The same for all particles.
  template <class Visit>
  void each(const Visit& visit);

 private:
  /// The keys of the corners of `bounds`, brought within the world.
  static std::array<TileKey, 2> corners(const Bounds& bounds);
};

template <class Visit>
void Swarm::each_tile(const Bounds& bounds, const Visit& visit) {
  if (bounds.empty()) return;
  const auto [low, high] = corners(bounds);
  auto tile = std::ranges::lower_bound(tiles, low, {}, &Tile::key);
  while (tile != tiles.end() && tile->key <= high) {
    const TileKey key = tile->key;
    if (key.x >= low.x && key.x <= high.x) {
      visit(*tile++);
    } else {
      const TileKey next{key.x < low.x ? key.y : key.y + 1, low.x};
      tile = std::ranges::lower_bound(tile, tiles.end(), next, {}, &Tile::key);
    }
  }
}

template <class Visit>
void Swarm::each(const Bounds& bounds, const Visit& visit) {
  const auto offer = [&](const Ref& ref) {
    if (!ref.tag->gone() && bounds.holds(ref.position())) visit(ref);
  };
  each_tile(bounds, [&](Tile& tile) {
    const auto row = [&](double y) {
      return static_cast<std::size_t>(std::clamp(2 * (y - tile.key.origin().y), 0.0, kBins - 1.0));
    };
    const std::uint32_t end = tile.begin + tile.rows[row(bounds.max.y) + 1];
    for (auto i = tile.begin + tile.rows[row(bounds.min.y)]; i < end; ++i) offer(at(tile, i));
  });
  for (Arrival& arrival : arrivals) offer({arrival.key.origin(), &arrival.mote, &arrival.tag});
}

template <class Visit>
void Swarm::each(const Visit& visit) {
  for (Tile& tile : tiles) {
    const std::uint32_t end = tile.begin + tile.count();
    for (std::uint32_t i = tile.begin; i < end; ++i) {
      if (!tags[i].gone()) visit(at(tile, i));
    }
  }
  for (Arrival& arrival : arrivals) {
    if (!arrival.tag.gone()) visit(Ref{arrival.key.origin(), &arrival.mote, &arrival.tag});
  }
}

}  // namespace virga::liquid
