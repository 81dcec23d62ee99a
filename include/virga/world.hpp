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

struct WorldDef {
  /// Host units to one unit of an effect file: pixels a metre, for a host that works in pixels.
  float units = 1;
  /// Whether the host's y points down. Effects keep their way up.
  bool y_down = false;
  /// Whether the host's target takes linear light (an sRGB or floating-point framebuffer).
  bool linear = false;
  /// Threads for large layers. Must outlive the world. Null: only the caller's.
  Tasks* tasks = nullptr;
  FileReader reader = read_file;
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
};

struct ParamInfo {
  std::string name;
  std::vector<float> value;  ///< The default: one to four numbers.
  float min = -Box::kFar, max = Box::kFar;
};

struct LayerInfo {
  std::string name;      ///< "layer1", "layer2" and so on where the file gives none.
  bool stepped = false;  ///< Whether its particles need state, or are in closed form.
  std::string why_cpu;   ///< Why only the CPU can play it; empty if a GPU can too.
  /// A bound on the particles alive at once, with default params and a still emitter.
  std::uint32_t peak = 0;
  double longest_life = 0;  ///< Seconds, with default params.
};

/// How tools frame an effect: its `[preview]` table, in effect units.
struct Preview {
  std::optional<Vec3> center{};
  std::optional<float> height{};
  std::optional<Vec3> eye{};
  std::optional<double> time{};  ///< The moment to show, in seconds.
  Color background{0, 0, 0, 0};
};

struct EffectInfo {
  std::optional<double> duration{};  ///< Seconds; absent if endless.
  bool loop = false;
  Preview preview{};
  std::vector<ParamInfo> params{};
  std::vector<LayerInfo> layers{};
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

namespace world {
struct State;
}

/// A call that fails leaves the world as it was.
class World {
 public:
  explicit World(WorldDef def = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Reads, checks and compiles an effect file, with its textures.
  Result<EffectId> load(const std::string& path);
  /// The same for an effect that was parsed, imported or built in code.
  Result<EffectId> load(const Effect& effect);
  /// Frees an effect and removes its instances.
  Status unload(EffectId effect);
  /// Null for a stale id.
  [[nodiscard]] const EffectInfo* info(EffectId effect) const;

  /// Starts an instance at time 0. Until it first advances or bursts, `set` and `move` apply from
  /// its very start.
  Playing play(EffectId effect, const PlayDef& def = {});

  /// Moves time on by `seconds` (0 or more) for every instance that is not paused.
  Status advance(double seconds);

  /// The emitter travels there during the next `advance`; births are spread along the way.
  Status move(InstanceId instance, const Transform& to);
  /// The emitter is there at once, and leaves no trail.
  Status teleport(InstanceId instance, const Transform& to);

  /// Changes a param, clamped to its range. No live particle jumps: each keeps the values that it
  /// was born with, while forces and rates change from now on.
  Status set(InstanceId instance, std::string_view param, float value);
  Status set(InstanceId instance, std::string_view param, Vec3 value);
  Status set(InstanceId instance, std::string_view param, Color value);
  Status set_tint(InstanceId instance, Color tint);
  Status set_paused(InstanceId instance, bool paused);
  /// 1 is real time; 0 or more.
  Status set_time_scale(InstanceId instance, double scale);

  /// Shows the instance as if it had played `seconds` where it stands now, with its present params.
  Status seek(InstanceId instance, double seconds);

  /// Emits `count` particles now, where the emitter was last told to be, from the named layer or
  /// from every layer. Quotas hold.
  Status burst(InstanceId instance, std::uint32_t count, std::string_view layer = {});

  /// Ends emission. Live particles play out, and then the instance has finished.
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

  /// The live particles, layer by layer, evaluated on the CPU.
  Result<std::vector<Particle>> read(InstanceId instance);

  /// What `camera` may see: effects in the order loaded, and their layers in file order.
  const DrawList& draw_list(const Camera& camera);
  /// Evaluates a batch of the current draw list on the CPU. Valid until the next call.
  const Sprites& evaluate(const Batch& batch);

  /// For Virga's own renderers.
  [[nodiscard]] world::State& state() const { return *state_; }

 private:
  std::unique_ptr<world::State> state_;
};

}  // namespace virga
