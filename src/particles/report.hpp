// What a layer's graph tells the host of single particles, for sub-emitters and for the game.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "particles/ticks.hpp"
#include "virga/geometry.hpp"

namespace virga::particles {

/// What in a particle's life others can hang on, in the order of `parent.on`.
enum class Trigger : std::uint8_t { Birth, Path, Death, Collision };

struct Triggers {
  std::uint32_t bits = 0;

  void add(Trigger trigger) { bits |= 1u << static_cast<unsigned>(trigger); }
  [[nodiscard]] bool has(Trigger trigger) const {
    return (bits >> static_cast<unsigned>(trigger) & 1) != 0;
  }
  [[nodiscard]] bool any() const { return bits != 0; }
};

/// A particle at one moment: in the world, or in the instance if its layer is local.
struct Snapshot {
  float ago = 0;  ///< Seconds before the table's time.
  float age = 0;
  Vec3 position{}, velocity{};
  Vec2 size{};  ///< Without the instance's scale.
  float rotation = 0, intensity = 0;
  Color color{};
};

/// What became of a particle in a step; or, in closed form, how it died. Flags are 1 or 0.
struct Report {
  float wanted = 0;  ///< Whether anyone asks for the rest.
  float born = 0, hit = 0, died = 0;
  float life = 0;
  float lateness = 0;  ///< From the birth of its first ancestor to its own, in seconds.
  std::uint32_t id = 0, key = 0;
  Vec3 normal{};
  Snapshot start{}, contact{}, end{};
  std::uint32_t candidate = 0;  ///< Not an output: the evaluator adds it.
};

/// The row of the table from which a stepped parent's children are closed form again.
struct SpawnRow {
  float age = 0;
  float born = 0;  ///< Seconds after `in::kThen`.
  std::uint32_t id = 0, key = 0, strand = 0, parent_id = 0;
  float parent_life = 0;
  Vec3 normal{};
  std::array<std::uint32_t, 2> padding{};
  Snapshot parent{};
};
static_assert(sizeof(SpawnRow) % 16 == 0);

/// For `sizeof` and `offsetof` of those.
constexpr std::uint32_t in_words(std::size_t bytes) {
  return static_cast<std::uint32_t>(bytes / 4);
}

inline constexpr std::uint32_t kReportWords = in_words(offsetof(Report, candidate));

/// A collision or a death that a layer reports to the game.
struct Incident {
  bool collision = false;
  std::uint32_t layer = 0;  ///< Among the particle layers.
  Ticks time = 0;
  std::uint64_t id = 0;
  Vec3 position{}, velocity{}, normal{};
  Color color{};
};

}  // namespace virga::particles
