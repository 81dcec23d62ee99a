// A liquid's particles: how they come and go, how to pick some, and what happened to them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <variant>

#include "virga/liquid/solids.hpp"

namespace virga::liquid {

/// Particles are numbered from 1 as they are made. A number is never used again; 0 is null.
enum class ParticleId : std::uint64_t {};

using GroupId = Id<struct GroupTag>;
using TapId = Id<struct TapDef>;
using DrainId = Id<struct DrainDef>;
using PumpId = Id<struct PumpDef>;

/// What new particles are like.
struct Stuff {
  SubstanceId substance = SubstanceId::Water;
  std::optional<Color> color{};  ///< Absent: the substance's.
  float lifetime = 0;            ///< Seconds; 0 is endless.
  GroupId group{};               ///< Null: none.
  std::uint64_t user = 0;
};

struct FillDef {
  Stuff stuff{};
  Vec2 velocity{};
  float spin = 0;  ///< Degrees a second, about the centre of the new particles.
};

/// The particles that one call made: `count` numbers from `first` on.
struct Made {
  ParticleId first{};
  std::uint32_t count = 0;
};

/// Pours a stream. It holds back while its mouth is blocked or crowded.
struct TapDef {
  Vec2 position{};
  Vec2 velocity{};  ///< Not zero.
  float rate = 0;   ///< Particles a second. The stream is as wide as this rate and speed need.
  Stuff stuff{};
};

/// Removes the particles inside it, and counts them.
struct DrainDef {
  Shape shape{};
  Substances substances = Substances::all();
};

/// Drives the particles inside it.
struct PumpDef {
  Shape shape{};
  Vec2 acceleration{};
  float max_speed = 0;  ///< Along the acceleration; beyond it the pump does nothing. 0: no limit.
  Substances substances = Substances::all();
};

struct Everything {};

/// Some particles. It refers to its shape or list, so make it in the call that uses it.
struct Selection {
  std::variant<Everything, const Shape*, Circle, Rectangle, Capsule, const Polygon*, const Chain*,
               GroupId, ParticleId, std::span<const ParticleId>>
      where{};
  Substances substances = Substances::all();
  float older_than = 0;  ///< Seconds.

  Selection(Everything /*all*/ = {}) {}
  Selection(const Shape& shape) : where(&shape) {}
  Selection(const Circle& shape) : where(shape) {}
  Selection(const Rectangle& shape) : where(shape) {}
  Selection(const Capsule& shape) : where(shape) {}
  Selection(const Polygon& shape) : where(&shape) {}
  Selection(const Chain& shape) : where(&shape) {}
  Selection(GroupId group) : where(group) {}
  Selection(ParticleId particle) : where(particle) {}
  /// Those of the list that are gone are passed over.
  Selection(std::span<const ParticleId> particles) : where(particles) {}

  /// Only those of these substances.
  [[nodiscard]] Selection of(Substances only) const {
    Selection fewer = *this;
    fewer.substances = only;
    return fewer;
  }
  /// Only those that are at least this old.
  [[nodiscard]] Selection aged(float seconds) const {
    Selection fewer = *this;
    fewer.older_than = seconds;
    return fewer;
  }
};

struct Particle {
  ParticleId id{};
  Vec2 position{}, velocity{};
  SubstanceId substance{};
  Color color{};
  float age = 0;
  GroupId group{};
  std::uint64_t user = 0;
};

/// Some particles, taken as one body.
struct Measure {
  std::uint32_t count = 0;
  float area = 0;
  float mass = 0;     ///< Area times density.
  float inertia = 0;  ///< About the centre.
  Vec2 center{}, velocity{};
  float spin = 0;     ///< Degrees a second.
  Vec2 min{}, max{};  ///< The corners of their bounds.
};

/// The liquid at one place.
struct Probe {
  float amount = 0;  ///< 0 in the open, a half at the surface, 1 inside.
  float depth = 0;   ///< The length of liquid straight above, against gravity.
  Vec2 flow{};
  SubstanceId substance{};  ///< The commonest one, if `amount` is above 0.
};

struct RayHit {
  ParticleId particle{};
  Vec2 point{}, normal{};
  float fraction = 0;  ///< Of the way along the ray.
};

/// A particle hit a solid that reports.
struct ContactEvent {
  ParticleId particle{};
  SubstanceId substance{};
  SolidId solid{};
  Vec2 point{}, normal{};
  float speed = 0;  ///< At which they closed.
};

enum class Cause : std::uint8_t {
  Removed,  ///< By the host.
  Expired,
  Drained,
  Displaced,  ///< By a newer particle, at the cap.
  Reacted,
  Crushed,  ///< Solids left it no room.
  Lost,     ///< It left the liquid's bounds.
};

struct RemovalEvent {
  ParticleId particle{};
  SubstanceId substance{};
  Cause cause{};
  DrainId drain{};
  Vec2 position{};
  std::uint64_t user = 0;
};

struct ReactionEvent {
  std::uint32_t reaction = 0;  ///< As `Liquid::add_reaction` numbered it.
  ParticleId a{}, b{};
  Vec2 position{};
};

/// In an order that is the same on every machine.
struct Events {
  std::span<const ContactEvent> contacts{};
  std::span<const RemovalEvent> removals{};
  std::span<const ReactionEvent> reactions{};
};

}  // namespace virga::liquid
