// Draws a world with OpenGL 3.3, OpenGL ES 3.0 or WebGL 2, through the host's context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "virga/camera.hpp"
#include "virga/result.hpp"
#include "virga/world.hpp"

namespace virga::gl {

/// Finds a GL function by name. Takes the loader of GLFW, EGL or SDL as it is.
class Loader {
 public:
  using Function = void (*)();

  Loader() = default;
  template <class Address>
  Loader(Address (*find)(const char*))
      : find_([find](const char* name) { return reinterpret_cast<Function>(find(name)); }) {}
  explicit Loader(std::function<Function(const char*)> find) : find_(std::move(find)) {}

  /// Null if there is no such function.
  Function operator()(const char* name) const { return find_ ? find_(name) : nullptr; }

 private:
  std::function<Function(const char*)> find_;
};

/// Where particle layers are evaluated. Liquid is always simulated on the CPU.
enum class Backend : std::uint8_t {
  Auto,  ///< On the GPU where the layer and the driver allow it, and else on the CPU.
  Cpu,
  Gpu,  ///< Fails where `Auto` would fall back.
};

/// Keeps linked programs from one run to the next. A key is 32 hexadecimal digits, which follow
/// from the driver and the shaders' text. An entry that is stale or damaged is replaced. WebGL and
/// some other drivers have no program binaries, and then neither function is called.
struct ProgramCache {
  std::function<std::optional<std::string>(const std::string& key)> load{};
  std::function<void(const std::string& key, std::string_view bytes)> store{};
};

/// A file for each program in `folder`, which is made when it is first needed. Several processes
/// may share it. Past 64 MiB, the entries that were used longest ago go.
ProgramCache folder_cache(const std::string& folder);

class Painter;
class Context;
/// See `RendererDef::liquid`. It is not for calling.
Painter* liquid_support(Context& context);

struct RendererDef {
  Loader load{};  ///< Required.
  Backend backend = Backend::Auto;
  /// Whether to put back the GL state that a call changed. Opting out saves the queries.
  bool restore_state = true;
  ProgramCache cache{};  ///< Absent: every run compiles.
  /// Whether each `draw` shows what lent textures hold by then. If they never change, opting out
  /// saves a small pass for each.
  bool live_textures = true;
  /// Null: drawing liquid is an error. For a game that sets `WorldDef::liquid` to null.
  decltype(&liquid_support) liquid = liquid_support;
};

/// What a host may add to one `draw`.
struct DrawDef {
  /// The GL name of a texture with the scene's depth, pixel for pixel as the framebuffer has it,
  /// and not attached to that. It is for `softness` and `scene_gap`. 0: there is none.
  std::uint32_t depth = 0;
  Selection selection{};
  /// If given, every fragment adds this light to the target in place of its own colour, so that
  /// the picture shows how often each pixel is shaded. The target's alpha stays as it is.
  std::optional<Color> overdraw{};
};

/// Where a layer runs on this renderer.
struct Placement {
  bool gpu = false;
  std::string why;
};

/// What the last `draw` did.
struct DrawStats {
  std::size_t draw_calls = 0;
  std::size_t uploaded_bytes = 0;
  std::size_t programs = 0;         ///< Made so far; layers of one structure share a program.
  std::size_t cached_programs = 0;  ///< Those of them that came from `RendererDef::cache`.
};

/// Every call, and the destructor, needs the context that was current at `create`.
class Renderer {
 public:
  static Result<Renderer> create(const RendererDef& def);
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// Compiles and uploads what the world's effects need, so that no later frame has to. Some
  /// drivers compile again for each kind of target, so bind the one that will be drawn into.
  Status prepare(World& world);
  /// The same in slices, for a loading screen: it works for about `seconds`, or for one layer if
  /// that takes longer, and does not wait for a driver that compiles in the background. Returns the
  /// share that is done. Call it each frame until that is 1, or it fails as `prepare` would.
  Result<float> prepare_for(World& world, double seconds);

  /// Draws into the bound framebuffer and viewport. The host's scissor, colour mask, depth test and
  /// stencil test apply, but depth and stencil are never written. Layers that fill the view ignore
  /// depth.
  Status draw(World& world, const Camera& camera, const DrawDef& def = {});

  /// Where each layer of an effect runs, and why.
  Result<std::vector<Placement>> placements(World& world, EffectId effect);

  /// Like `World::read`, but layers that run on the GPU are captured there, from the function that
  /// draws them.
  Result<std::vector<Particle>> read(World& world, InstanceId instance);

  /// Call when the context was lost, with the new one current. All is made again as it is needed,
  /// and `WorldDef::textures` is asked again for what it lent.
  Status context_lost();

  [[nodiscard]] const DrawStats& stats() const;
  /// The driver's name for the device.
  [[nodiscard]] const std::string& device() const;

 private:
  class Impl;
  explicit Renderer(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

struct ShaderSource {
  std::string vertex;
  std::string fragment;
  std::string look;  ///< The built-in material, as a fragment shader to copy and change.
};

/// The GLSL ES 3.00 that draws a layer; a comment lists the values of its constants. A layer that
/// only the CPU can play gives the shader that draws evaluated sprites.
Result<ShaderSource> shader_source(World& world, EffectId effect, std::size_t layer);

}  // namespace virga::gl
