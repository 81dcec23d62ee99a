// A 2D liquid that keeps its volume. It needs no world, no effect file and no GPU:
//
//   auto pool = virga::liquid::Liquid::create({.spacing = 0.02f});
//   pool->add_solid(Chain{{{0, 2}, {0, 0}, {4, 0}, {4, 2}}});
//   pool->fill(Rectangle{.center = {1, 0.5f}, .size = {2, 1}});
//   pool->advance(dt);  // each frame
//   draw(pool->shown_positions(), pool->colors());
//
// Lengths are in the host's units and angles in degrees. The same calls give the same bits on every
// machine and thread count. Use a liquid from one thread at a time, even to read it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "virga/host.hpp"
#include "virga/liquid/particles.hpp"
#include "virga/result.hpp"

namespace virga::liquid {

/// The most particles in one liquid.
inline constexpr std::uint32_t kMaxCount = 1u << 24;
/// How far the world reaches from its origin, in spacings.
inline constexpr double kMaxReach = 1e9;
/// The longest time that one `advance` takes on, in seconds.
inline constexpr double kMaxAdvance = 3600;
/// The longest lifetime that is not endless, in seconds.
inline constexpr double kMaxLifetime = 1e6;
/// The widest stream of one tap, in spacings.
inline constexpr double kMaxStreamWidth = 4096;
/// The most events of each kind that one `advance` or `step` reports. Later ones are dropped.
inline constexpr std::size_t kMaxEvents = std::size_t{1} << 20;

struct LiquidDef {
  float spacing = 0.025f;  ///< Between particles at rest. Each stands for its square.
  Vec2 gravity{0, -10};
  float units = 1;         ///< Host units to a metre, which substances are measured in.
  double tick = 1 / 60.0;  ///< Seconds, from 1/1000 to 1/15.
  std::uint32_t max_count = kMaxCount;
  /// At `max_count`, whether new particles displace the oldest, or are not made.
  bool displace_oldest = false;
  /// Particles that leave it are removed. Absent: those that fall keep falling.
  std::optional<Rectangle> bounds{};
  bool sleep = true;               ///< Whether liquid at rest stops costing time.
  bool report_removals = false;    ///< Whether each removal is an event.
  Tasks* tasks = nullptr;          ///< Must outlive the liquid. Null: only the caller's thread.
  Allocator* allocator = nullptr;  ///< Must outlive the liquid. Null: `operator new`.
};

/// Called around every tick: the place to copy bodies in, and to step a physics engine. A hook may
/// use the liquid, but `advance` and `restore` then fail, and `step` does nothing.
struct Hooks {
  std::function<void()> before{}, after{};
};

struct Statistics {
  std::uint32_t awake = 0;       ///< Particles that the last tick moved.
  std::uint32_t iterations = 0;  ///< Of the pressure solver, in the last tick.
  std::size_t bytes = 0;         ///< All the memory that the liquid holds.
};

struct State;

/// A call that fails leaves the liquid as it was.
class Liquid {
 public:
  static Result<Liquid> create(const LiquidDef& def = {});
  Liquid(Liquid&& other) noexcept;
  Liquid& operator=(Liquid&& other) noexcept;
  ~Liquid();

  [[nodiscard]] const LiquidDef& def() const;
  Status set_gravity(Vec2 gravity);
  /// Makes `origin` the new origin: it is taken off every position, in the liquid and in its
  /// solids, taps, drains, pumps, bounds and events. `kMaxReach` still counts from the first
  /// origin.
  Status shift_origin(Vec2 origin);
  [[nodiscard]] Statistics statistics() const;

  // Time.

  /// Runs the ticks that are due in `seconds` more, so the frame rate changes nothing. The last may
  /// end beyond that moment, and `shown_positions` looks back to it.
  Status advance(double seconds);
  /// Runs one tick, for a host that has a fixed step of its own.
  void step();
  /// For a host that calls `step`: how far into the last tick `shown_positions` stands, 0..1.
  /// Steps keep their starting positions from the first call on.
  Status show(float fraction);
  /// How far into the last tick `shown_positions` stands.
  [[nodiscard]] float shown_fraction() const;
  [[nodiscard]] std::uint64_t ticks() const;
  void set_hooks(Hooks hooks);
  /// Null until some are set.
  [[nodiscard]] const Hooks* hooks() const;
  /// What happened in the last `advance` or `step`, and between it and the one before. Valid until
  /// the next. A hook is given those so far, valid until the liquid next changes.
  [[nodiscard]] Events events() const;

  // Substances.

  /// Its name must be new. Adding the very same substance again gives the same id.
  Result<SubstanceId> add_substance(const Substance& substance);
  /// Changes what a substance is, built in or not, for all its particles.
  Status redefine(SubstanceId id, const Substance& substance);
  [[nodiscard]] Result<SubstanceId> find_substance(std::string_view name) const;
  [[nodiscard]] std::span<const Substance> substances() const;
  /// Returns its number. It replaces any other between the same two substances.
  Result<std::uint32_t> add_reaction(const Reaction& reaction);

  // Making particles. Places inside solids, or taken by other particles, are left out.

  /// One particle in each square of the spacing.
  Result<Made> fill(const Shape& shape, const FillDef& def = {});
  /// One particle at each point.
  Result<Made> add(std::span<const Vec2> points, const FillDef& def = {});

  Result<TapId> add_tap(const TapDef& def);
  Status set_tap(TapId tap, const TapDef& def);
  Status remove_tap(TapId tap);

  Result<DrainId> add_drain(const DrainDef& def);
  Status set_drain(DrainId drain, const DrainDef& def);
  Status remove_drain(DrainId drain);
  /// How many particles of these substances it has taken.
  [[nodiscard]] Result<std::uint64_t> drained(DrainId drain,
                                              Substances substances = Substances::all()) const;

  Result<PumpId> add_pump(const PumpDef& def);
  Status set_pump(PumpId pump, const PumpDef& def);
  Status remove_pump(PumpId pump);

  // All particles, oldest first. Valid until the liquid next changes.

  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::span<const ParticleId> ids() const;
  /// At the end of the last tick.
  [[nodiscard]] std::span<const Vec2> positions() const;
  /// Between the last two ticks, for drawing.
  [[nodiscard]] std::span<const Vec2> shown_positions() const;
  [[nodiscard]] std::span<const Vec2> velocities() const;
  /// Four bytes each, red lowest, with straight alpha.
  [[nodiscard]] std::span<const std::uint32_t> colors() const;
  [[nodiscard]] std::span<const SubstanceId> particle_substances() const;

  // Queries.

  [[nodiscard]] Result<Particle> particle(ParticleId id) const;
  /// Replaces the contents of `found`, oldest first.
  Status find(const Selection& which, std::vector<ParticleId>& found) const;
  [[nodiscard]] Result<Measure> measure(const Selection& which = {}) const;
  [[nodiscard]] Result<Probe> probe(Vec2 point) const;
  /// The first particle on the way, if any. Solids do not stop the ray.
  [[nodiscard]] Result<std::optional<RayHit>> cast(Vec2 from, Vec2 to,
                                                   Substances substances = Substances::all()) const;

  // Changing particles. Each returns how many it changed.

  Result<std::uint32_t> remove(const Selection& which);
  /// Melts, freezes or otherwise turns them into `substance`. They keep their colour.
  Result<std::uint32_t> set_substance(const Selection& which, SubstanceId substance);
  Result<std::uint32_t> set_color(const Selection& which, Color color);
  Result<std::uint32_t> set_user(const Selection& which, std::uint64_t user);
  /// Seconds from now; 0 is endless.
  Result<std::uint32_t> set_lifetime(const Selection& which, float seconds);
  Result<std::uint32_t> set_velocity(const Selection& which, Vec2 velocity);
  /// The impulse is shared out by mass, so all gain the same velocity.
  Result<std::uint32_t> apply_impulse(const Selection& which, Vec2 impulse);
  /// The impulse of this force over one tick.
  Result<std::uint32_t> apply_force(const Selection& which, Vec2 force);
  /// Throws particles outwards: at `speed` from the centre, falling to 0 at `radius`.
  Result<std::uint32_t> explode(Vec2 center, float radius, float speed);

  // Groups. A particle is in one at most. `measure` gives a group's mass, centre and velocity.

  /// An empty group, for `Stuff::group` or `set_group`.
  GroupId add_group();
  /// A null group takes them out of theirs.
  Result<std::uint32_t> set_group(const Selection& which, GroupId group);
  /// Moves the particles of `other` into `group`, and ends `other`. Blobs that touch are joined.
  Status join(GroupId group, GroupId other);
  /// Leaves the largest connected part in `group`, and returns a new group for each other part.
  Result<std::vector<GroupId>> split(GroupId group);
  /// Ends the group, and removes its particles.
  Status remove_group(GroupId group);

  // Solids.

  Result<BodyId> add_body(const BodyDef& def = {});
  /// Removes its solids too.
  Status remove_body(BodyId body);
  /// Where the body is as the next tick starts, and how it moves: what a physics engine knows.
  Status set_motion(BodyId body, const Motion& motion);
  /// The body travels there during the next tick, pushing liquid aside, and stops.
  Status move(BodyId body, const Pose& to);
  /// The body is there at once, and sweeps nothing along.
  Status teleport(BodyId body, const Pose& to);
  Status set_mass(BodyId body, const Mass& mass);
  [[nodiscard]] Result<Motion> motion(BodyId body) const;
  [[nodiscard]] Result<Push> push(BodyId body) const;
  /// Every body, with its `BodyDef::user`: for finding them again after `restore`.
  [[nodiscard]] std::vector<std::pair<BodyId, std::uint64_t>> bodies() const;
  /// Empty for a body that is null or has been removed.
  [[nodiscard]] std::vector<SolidId> solids(BodyId body) const;

  /// Liquid that it covers seeps out, or is removed if it has nowhere to go.
  Result<SolidId> add_solid(const Shape& shape, const SolidDef& def = {});
  /// `pixels` holds its rows one after the other; empty means all open.
  Result<SolidId> add_mask(const MaskDef& mask, std::span<const std::uint8_t> pixels = {},
                           const SolidDef& def = {});
  Status remove_solid(SolidId solid);
  Status set_passes(SolidId solid, Substances passes);
  [[nodiscard]] Result<SolidDef> solid(SolidId solid) const;

  /// Opens a mask where the shape is, which is given in the same frame as the mask's origin.
  Status carve(SolidId mask, const Shape& shape);
  /// Makes a mask solid there.
  Status build(SolidId mask, const Shape& shape);
  /// Replaces a block of a mask's pixels, `columns` wide.
  Status write_mask(SolidId mask, int column, int row, int columns,
                    std::span<const std::uint8_t> pixels);
  [[nodiscard]] Result<std::span<const std::uint8_t>> mask_pixels(SolidId mask) const;
  /// Appends the ends of each straight piece of a solid's outline, in its body's frame.
  Status outline(SolidId solid, std::vector<Vec2>& ends) const;

  // Snapshots.

  /// The whole liquid, its solids included, as bytes that every later release reads.
  [[nodiscard]] std::string save() const;
  /// From here the liquid goes on exactly as the saved one would, and that one's ids hold. It keeps
  /// its own tasks, allocator and hooks.
  Status restore(std::string_view snapshot);
  /// Equal for liquids whose particles are the same to the bit.
  [[nodiscard]] std::uint64_t hash() const;

  /// For Virga's own code.
  [[nodiscard]] State& state() const { return *state_; }

 private:
  explicit Liquid(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// The mass of a shape at `density`, for a body that no physics engine describes.
Result<Mass> mass_of(const Shape& shape, float density);

}  // namespace virga::liquid
