// What a liquid's particles are made of. These figures are in metres and seconds, whatever the
// host's units.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "virga/geometry.hpp"

namespace virga::liquid {

/// The most substances in one liquid, the built-in ones included.
inline constexpr std::size_t kMaxSubstances = 64;

/// The built-in substances. `Liquid::add_substance` gives further values.
enum class SubstanceId : std::uint8_t {
  Water,
  Oil,      ///< Floats on water.
  Honey,    ///< Thick.
  Slime,    ///< Thick, and gathers into beads.
  Mercury,  ///< Heavy, and gathers into beads.
  Lava,     ///< Heavy and thick.
  Paint,    ///< Mixes its colours.
  Sand,     ///< Piles up.
  Jelly,    ///< Elastic.
  Spring,   ///< Elastic, slack and bouncy.
  Ice,      ///< Rigid, and floats.
  Stone,    ///< Rigid, and sinks.
  Wall,     ///< Never moves.
};

/// A set of substances.
struct Substances {
  std::uint64_t bits = 0;

  constexpr Substances() = default;
  constexpr Substances(SubstanceId id) : bits(std::uint64_t{1} << (static_cast<int>(id) & 63)) {}
  static constexpr Substances all() { return ~Substances(); }

  [[nodiscard]] constexpr bool has(SubstanceId id) const {
    return (bits & Substances(id).bits) != 0;
  }
  constexpr Substances operator~() const {
    Substances others;
    others.bits = ~bits;
    return others;
  }
  bool operator==(const Substances&) const = default;
};

constexpr Substances operator|(Substances a, Substances b) {
  a.bits |= b.bits;
  return a;
}
constexpr Substances operator|(SubstanceId a, SubstanceId b) { return Substances(a) | b; }

/// What holds particles together. Elastic or rigid particles of one substance and one group, that
/// touch when they are made or changed, form a blob.
enum class Form : std::uint8_t {
  Fluid,    ///< Nothing: a liquid or a powder.
  Elastic,  ///< A blob that springs back to its shape.
  Rigid,    ///< A blob that keeps its shape.
  Fixed,    ///< A wall, where each particle stands.
};

struct Substance {
  std::string name{};
  Color color{0.165f, 0.498f, 1, 1};  ///< For particles that are given none.
  Form form = Form::Fluid;
  float density = 1;    ///< Water is 1. From 0.05 to 20.
  float viscosity = 0;  ///< m^2/s, up to 100. Oil is about 0.002 and honey 0.5.
  float tension = 0;    ///< 0..1: how strongly it gathers into beads.
  float friction = 0;   ///< 0..2: the tangent of the steepest slope. Above 0, a fluid is a powder.
  float mixing = 0;     ///< 0..1: how fast it trades colour with other particles that mix.
  float repulsion = 0;  ///< 0..1: how strongly it keeps off particles of other groups.
  float stiffness = 0.5f;  ///< 0..1, for an elastic substance.
  float damping = 0.5f;    ///< 0..1: how soon an elastic blob stops wobbling.
  bool barrier = false;  ///< Whether a blob holds liquid back even where it is one particle thick.
  bool operator==(const Substance&) const = default;
};

/// In the order of `SubstanceId`, named in lower case.
std::span<const Substance> builtin_substances();

/// What happens where a particle of `a` touches one of `b`. Each meeting is an event.
struct Reaction {
  SubstanceId a = SubstanceId::Water, b = SubstanceId::Lava;
  /// What each turns into; absent, it is removed. One that changes takes its new substance's
  /// colour. If neither changes, the reaction only reports contacts.
  std::optional<SubstanceId> a_becomes{}, b_becomes{};
  /// Meetings a second for a pair that stays in touch; 0 means at once.
  float rate = 0;
  bool operator==(const Reaction&) const = default;
};

}  // namespace virga::liquid
