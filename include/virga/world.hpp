// A world holds effects and their playing instances. It needs no GPU, and shares nothing with
// other worlds. Use one from one thread at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "virga/camera.hpp"
#include "virga/draw_list.hpp"
#include "virga/effect.hpp"
#include "virga/geometry.hpp"
#include "virga/host.hpp"
#include "virga/liquid.hpp"
#include "virga/result.hpp"

namespace virga {

/// The most particles that one layer of one instance holds.
inline constexpr std::uint32_t kMaxParticles = 1u << 24;
/// The latest time that an instance can reach, in seconds.
inline constexpr double kMaxTime = 1e9;

/// Names a loaded effect. `{}` is null; an id kept past `unload` is refused, not reused.
struct EffectId {
  std::uint32_t index = 0, generation = 0;
  bool operator==(const EffectId&) const = default;
};

/// Names a playing instance. `{}` is null; an id kept past its instance is refused, not reused.
struct InstanceId {
  std::uint32_t index = 0, generation = 0;
  bool operator==(const InstanceId&) const = default;
};

/// What `World::play` returns. It stands in for its id, which is null after a failure.
class Playing : public Result<InstanceId> {
 public:
  using Result::Result;
  operator InstanceId() const { return *this ? **this : InstanceId{}; }
};

namespace world {
class Liquids;
struct State;
struct Checkpoint;
}  // namespace world

/// See `WorldDef::liquid`. It is not for calling.
world::Liquids* liquid_support(world::State& world);

struct WorldDef {
  /// Host units to one unit of an effect file: pixels a metre, for a host that works in pixels.
  float units = 1;
  /// Whether the host's y points down. Effects keep their way up.
  bool y_down = false;
  /// Whether the host's target takes linear light (an sRGB or floating-point framebuffer).
  bool linear = false;
  /// Threads for large layers. Must outlive the world. Null: only the caller's.
  Tasks* tasks = nullptr;
  /// For particles, histories and liquid. Must outlive the world, its checkpoints, and whatever
  /// has drawn it. Null: `operator new`.
  Allocator* allocator = nullptr;
  FileReader reader = read_file;
  TextureLender textures{};  ///< Absent: all are read as files.
  Log log{};                 ///< Absent: warnings are dropped.
  /// Null: an effect with a liquid layer is refused. If `gl::RendererDef::liquid` is null too, a
  /// game that links statically has none of the liquid's code.
  decltype(&liquid_support) liquid = liquid_support;
};

struct PlayDef {
  Vec3 position{};
  Quat rotation{};
  float scale = 1;
  Color tint{};  ///< Multiplies every particle's colour.
  /// Absent: the file's seed for the effect's first instance, and a new one for each after.
  std::optional<std::uint64_t> seed{};
  /// An instance is removed once it has finished, unless it is kept for `seek` or `burst`.
  bool keep = false;
  std::uint32_t mask = 1;  ///< See `Selection::mask`.
  float order = 0;         ///< See `Order::Given`.
};

/// The order in which instances are drawn.
enum class Order : std::uint8_t {
  /// Effects in the order loaded, each layer for all its instances at once: the fewest draws.
  Batched,
  Given,        ///< Each instance whole, by rising `PlayDef::order`, and then in the order played.
  BackToFront,  ///< The same, but the farthest from the camera first among equal orders.
};

/// What to draw.
struct Selection {
  /// A layer is drawn if its mask shares a bit with this. Unless given one, it has its instance's.
  std::uint32_t mask = 0xffffffff;
  /// Only these, of which stale ones are passed over. Absent: all.
  std::optional<std::span<const InstanceId>> instances{};
  Order order = Order::Batched;
};

/// Something that happened during an `advance`, in the host's coordinates.
struct Event {
  enum class Kind : std::uint8_t { Cue, Collision, Death };

  Kind kind = Kind::Cue;
  InstanceId instance{};
  std::string_view name{};  ///< Of the cue or the layer. Lives until the next `advance`.
  double time = 0;          ///< The instance's.
  Vec3 position{};
  // Only a particle has the rest.
  std::uint32_t layer = 0;  ///< Index into `EffectInfo::layers`.
  std::uint64_t id = 0;
  Vec3 velocity{};  ///< For a collision, that with which it arrived.
  Vec3 normal{};    ///< Of what it hit.
  Color color{};
  bool operator==(const Event&) const = default;
};

struct ParamInfo {
  std::string name;
  std::vector<float> value;  ///< The default: one to four numbers.
  float min = -Box::kFar, max = Box::kFar;
};

struct LayerInfo {
  /// "layer1", "layer2" and so on where the file gives none; "outer/inner" for a layer of a file
  /// that another plays.
  std::string name;
  LayerType type = LayerType::Particles;
  std::string pool{};         ///< The shared liquid that it is part of, if any.
  bool stepped = false;       ///< Whether its particles need state, or are in closed form.
  std::string why_stepped{};  ///< For a particle layer that is.
  std::string why_cpu;        ///< Why only the CPU can play it; empty if a GPU can too.
  /// A bound on the particles alive at once, with default params and a still emitter.
  std::uint32_t peak = 0;
  /// Seconds, with default params. Liquid that lasts for ever counts as 0.
  double longest_life = 0;
  std::uint32_t entry = 0;  ///< The `[[layer]]` of the effect's own file that it comes from.
};

struct CueInfo {
  std::string name;
  double time = 0;  ///< When it first fires, in seconds.
};

/// A `[[preview.body]]`, which tools simulate in the place of a game's own.
struct PreviewBody {
  std::string name;       ///< "body1", "body2" and so on where the file gives none.
  liquid::Shape shape{};  ///< Where it starts.
  float density = 1;
  std::optional<float> spin{};  ///< Degrees a second, by a motor. Absent: it is free.
  std::optional<Color> color{};
};

/// How tools frame an effect: its `[preview]` table, in effect units.
struct Preview {
  std::optional<Vec3> center{};
  std::optional<float> height{};
  std::optional<Vec3> eye{};
  std::optional<double> time{};  ///< The moment to show, in seconds.
  Color background{0, 0, 0, 0};
  bool outlines = false;  ///< Whether to draw colliders and masks.
  std::vector<PreviewBody> bodies{};
};

struct EffectInfo {
  std::optional<double> duration{};  ///< Seconds; absent if endless.
  bool loop = false;
  Preview preview{};
  std::vector<ParamInfo> params{};
  std::vector<LayerInfo> layers{};  ///< With those of the files that it plays in their places.
  std::vector<CueInfo> cues{};
};

/// One live particle, read back in the host's coordinates.
struct Particle {
  std::uint32_t layer = 0;  ///< Index into `EffectInfo::layers`.
  std::uint64_t id = 0;
  Vec3 position{};
  Vec3 velocity{};
  float age = 0;
  Vec2 size{};
  float rotation = 0;  ///< Degrees, from the host's +x towards its +y.
  Color color{};       ///< With tint and intensity.
  bool operator==(const Particle&) const = default;
};

/// An instance's `[[collider]]`, in the host's coordinates.
struct Collider {
  std::string name;
  liquid::Shape shape{};  ///< In the frame of `pose`.
  liquid::Pose pose{};
  bool filters = false;          ///< Whether some substances pass it.
  std::optional<Color> color{};  ///< For whoever draws it.
};

/// An instance's `[[layer.mask]]`, in the host's coordinates.
struct Mask {
  std::string name;
  liquid::Liquid* liquid = nullptr;
  liquid::SolidId solid{};
  liquid::MaskDef def{};  ///< In the frame of `pose`, as are the shapes that carve it.
  liquid::Pose pose{};
  std::optional<Color> color{};  ///< For whoever draws it.
};

/// An instance at one moment, with its own liquids. It is good until its effect is reloaded.
using Checkpoint = std::shared_ptr<const world::Checkpoint>;

/// A call that fails leaves the world as it was.
class World {
 public:
  explicit World(WorldDef def = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// An effect reads nothing outside its own folder, whether by `..`, a full path or a link. This
  /// lets all effects use another folder, and those below it.
  void allow_folder(std::string folder);

  /// Reads, checks and compiles an effect file, with its textures.
  Result<EffectId> load(const std::string& path);
  /// The same for an effect that was parsed, imported or built in code.
  Result<EffectId> load(const Effect& effect);
  /// Frees an effect and removes its instances.
  Status unload(EffectId effect);
  /// Reads the effect's file, textures and shaders again, and swaps them into its live instances,
  /// which keep their time, place and params. After an error the old effect plays on.
  Status reload(EffectId effect);
  /// The same with another description, which from now on takes the place of the file.
  Status reload(EffectId effect, const Effect& description);
  /// Reloads each effect of which a file has changed, and returns how many. An error goes to the
  /// log, once for each change. It reads all their files, so call it a few times a second at most.
  int reload_changed();
  /// Null for a stale id.
  [[nodiscard]] const EffectInfo* info(EffectId effect) const;

  /// Starts an instance at time 0. Until it first advances or bursts, `set` and `move` apply from
  /// its very start.
  Playing play(EffectId effect, const PlayDef& def = {});

  /// Moves time on by `seconds` (0 or more) for every instance that is not paused, and for every
  /// shared liquid. With liquid in the world, at most `liquid::kMaxAdvance`.
  Status advance(double seconds);

  /// What the last `advance` brought: by instance in the order played, and then by time. Valid
  /// until the next.
  [[nodiscard]] std::span<const Event> events() const;

  /// Scales all emission from now on, from 0 to 1. No live particle goes, and no layer falls
  /// silent.
  Status set_quality(float quality);
  /// Thins emission in the same way, while that would keep more than `particles` alive in the whole
  /// world. Absent: no budget.
  Status set_budget(std::optional<std::uint64_t> particles);
  /// Makes `origin` the new origin: it is taken off every position, and nothing is seen to move.
  Status shift_origin(Vec3 origin);

  /// The emitter travels there during the next `advance`; births are spread along the way.
  Status move(InstanceId instance, const Transform& to);
  /// The emitter is there at once, and leaves no trail.
  Status teleport(InstanceId instance, const Transform& to);

  /// Changes a param, clamped to its range. No live particle jumps: each keeps the values that it
  /// was born with, while forces and rates change from now on.
  Status set(InstanceId instance, std::string_view param, float value);
  Status set(InstanceId instance, std::string_view param, Vec3 value);
  Status set(InstanceId instance, std::string_view param, Color value);
  /// As many numbers as the param has. A colour also takes three, and keeps its alpha.
  Status set(InstanceId instance, std::string_view param, std::span<const float> numbers);
  Status set_tint(InstanceId instance, Color tint);
  Status set_mask(InstanceId instance, std::uint32_t mask);
  /// Gives a layer a mask of its own, in all instances. Absent: that of each instance again.
  Status set_mask(EffectId effect, std::string_view layer, std::optional<std::uint32_t> mask);
  Status set_order(InstanceId instance, float order);
  Status set_paused(InstanceId instance, bool paused);
  /// 1 is real time; 0 or more.
  Status set_time_scale(InstanceId instance, double scale);

  // What an instance gives to its materials, in place of the file's values. `name` is "u_heat" for
  // every material that has one, or "lava.u_heat". No numbers, or an empty buffer or callback, go
  // back to the file's.

  Status set_uniform(InstanceId instance, std::string_view name, std::span<const float> numbers);
  Status set_uniform(InstanceId instance, std::string_view name, UniformCallback callback);
  Status set_attribute(InstanceId instance, std::string_view name, AttributeBuffer buffer);
  Status set_attribute(InstanceId instance, std::string_view name, AttributeCallback callback);

  /// Shows the instance as if it had played `seconds` where it stands now, with its present params.
  /// Its liquid starts again, without what the host added, and plays up to there, which may be at
  /// most `liquid::kMaxAdvance`. A liquid that others share or the host ticks goes on as it is.
  Status seek(InstanceId instance, double seconds);

  /// For scrubbing: a seek has to play liquid from its start, while `rewind` goes straight to one
  /// of the instance's own checkpoints, with the place and params of that moment.
  Result<Checkpoint> checkpoint(InstanceId instance);
  Status rewind(InstanceId instance, const Checkpoint& to);

  /// Emits `count` particles now, where the emitter was last told to be, from the named layer or
  /// from every layer. Quotas hold.
  Status burst(InstanceId instance, std::uint32_t count, std::string_view layer = {});

  /// Ends emission, taps, fills, sprites and clouds. Live particles play out, and then the instance
  /// has finished.
  Status stop(InstanceId instance);
  /// Ends the instance at once.
  Status remove(InstanceId instance);

  /// Whether its emission has ended, and the longest life has passed since. True for an instance
  /// that is gone.
  [[nodiscard]] bool finished(InstanceId instance) const;
  /// Seconds since the instance's start.
  [[nodiscard]] Result<double> time(InstanceId instance) const;
  /// A box that holds every live particle's quad. Empty if there are none.
  Result<Box> bounds(InstanceId instance);

  /// The live particles, layer by layer, evaluated on the CPU. Of a shared liquid, all of them.
  Result<std::vector<Particle>> read(InstanceId instance);

  // Liquid. Each works in the host's units and y direction, and stays at one address: an
  // instance's own until the instance is gone, a shared one until its last instance is gone, and
  // one that the host added until the host removes it.

  /// Makes the liquid that layers with `pool = name` share; `def` wins over their keys. Its `units`
  /// are the world's, and so are its `tasks` and `allocator` unless it has its own.
  Result<liquid::Liquid*> add_liquid(std::string_view name, liquid::LiquidDef def);
  /// Gives up a liquid that the host added. It lasts for as long as instances use it.
  Status remove_liquid(std::string_view name);
  Result<liquid::Liquid*> liquid(std::string_view name);
  /// The liquid of the named layer, or of the first liquid layer.
  Result<liquid::Liquid*> liquid(InstanceId instance, std::string_view layer = {});
  /// All that its layers take part in, each once.
  Result<std::vector<liquid::Liquid*>> liquids(InstanceId instance);

  /// Whether the host runs this liquid's ticks, with `step`, and `advance` leaves it alone.
  Status set_host_ticks(const liquid::Liquid& liquid, bool host_ticks);
  /// Brings the effects' taps, colliders and the rest up to date, and calls `Liquid::step`.
  Status step(liquid::Liquid& liquid);

  /// How many particles the instance's drains of this name have taken: of one substance, or of all.
  [[nodiscard]] Result<std::uint64_t> drained(InstanceId instance, std::string_view drain,
                                              std::string_view substance = {}) const;
  /// The group that the instance's fills and taps give this name.
  [[nodiscard]] Result<liquid::GroupId> group(InstanceId instance, std::string_view name) const;
  /// For drawing them, or for a physics engine: where they are now, or at another of the
  /// instance's times with its present params and place.
  Result<std::vector<Collider>> colliders(InstanceId instance, std::optional<double> time = {});
  Result<std::vector<Mask>> masks(InstanceId instance);

  /// What `camera` may see. An instance's layers come in file order.
  const DrawList& draw_list(const Camera& camera, const Selection& selection = {});
  /// Evaluates a batch of the current draw list on the CPU. Valid until the next call.
  const Sprites& evaluate(const Batch& batch);

  /// For Virga's own renderers.
  [[nodiscard]] world::State& state() const { return *state_; }

 private:
  std::unique_ptr<world::State> state_;
};

}  // namespace virga
