// Stops particles at solids. The grid keeps the bulk out; this is what makes it certain. Each
// particle's path through a step is tested against each edge in the frame of the edge's body, so no
// speed and no thinness lets one through.
#pragma once

#include <array>
#include <cstdint>
#include "base/memory.hpp"

#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// An edge at the end of a step, ready for sweeps.
struct Wall {
  Edge edge{};
  Vec2 along{};  ///< Of unit length.
  float length = 0;
  bool moves = false;
  /// A point that rides on the body goes in this step from `p` to `shift + rotate(turn, p)`.
  Vec2 turn{1, 0}, shift{};
  float stride = 0;  ///< A bound on how far it carries any point that it may meet.
                     /// The body's velocity at the origin, and its spin.
  Vec2 velocity{};
  float spin = 0;

  /// Outwards, if it is thick.
  [[nodiscard]] Vec2 normal() const { return {along.y, -along.x}; }
  [[nodiscard]] Vec2 carry(Vec2 p) const {
    return moves ? shift + Vec2{turn.x * p.x - turn.y * p.y, turn.y * p.x + turn.x * p.y} : p;
  }
  [[nodiscard]] Vec2 velocity_at(Vec2 p) const { return velocity + Vec2{-p.y, p.x} * spin; }
};

/// Something that a sweep leaves for after the threads are done.
struct Hit {
  enum class Kind : std::uint8_t { Touched, Buried, Crushed };

  Kind kind = Kind::Touched;
  bool report = false;
  std::uint32_t mote = 0;
  std::uint32_t body = 0, solid = 0;
  Point point{};
  Vec2 normal{};
  float speed = 0;  ///< At which they closed.
  Vec2 change{};    ///< Of the particle's velocity.
};

/// One thread's scratch for sweeping.
struct Sweeper {
  Array<Edge> edges;
  Array<Wall> walls;
  float reach = 0;  ///< How far a mote may go and be sure that all it could meet is in `walls`.
  /// For SIMD loops: each wall's middle, direction, half length and stride; and each mote's x.
  std::array<Buffer<float>, 6> outlines;
  Buffer<float> starts;
  Array<const Wall*> near;
  Buffer<std::uint32_t> suspects;
  Array<Hit> hits;  ///< Of the last tile, for dynamic bodies and solids that report.

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = bytes_of(edges, walls, near, hits) + starts.bytes() + suspects.bytes();
    for (const Buffer<float>& column : outlines) sum += column.bytes();
    return sum;
  }
};

/// Sets `sweeper.near` to the walls that a particle may meet, or come too near, within `reach`.
void find_near(Vec2 start, float reach, SubstanceId substance, Sweeper& sweeper);

/// Along either axis. `moved` holds the tile's motes at the ends of their paths.
float longest_path(const Step& step, const Tile& tile, const Mote* moved);

/// Corrects `moved`, of which no path is longer than `path`.
void sweep_tile(const Step& step, const Tile& tile, float path, Mote* moved, Sweeper& sweeper);

}  // namespace virga::liquid
