// The work that is raced: the fountain of effects/fountain.toml, in three implementations.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace virga::bench {

/// A rough fountain also has a floor to bounce on, and a random change of velocity at each step.
enum class Kind : bool { Smooth, Rough };
inline constexpr float kFloor = -0.5f, kBounce = 0.6f, kRandomness = 10;

/// Starts out warm, having played `kWarmFrames`.
class Fountain {
 public:
  Fountain() = default;
  Fountain(const Fountain&) = delete;
  Fountain& operator=(const Fountain&) = delete;
  virtual ~Fountain() = default;

  /// Advances by `kStep`, and produces all that a renderer would upload.
  virtual void frame() = 0;

  [[nodiscard]] virtual std::size_t live() const = 0;

  /// Whether the last frame's output matches the particles, where that is in any doubt.
  [[nodiscard]] virtual bool output_is_whole() const { return true; }
};

/// Ogre 1.12's `ParticleSystem`. Only one can exist at a time.
std::unique_ptr<Fountain> make_ogre_fountain(std::size_t particles, Kind kind);

/// The same with one type of emitter, and one type of affector or none.
std::unique_ptr<Fountain> make_ogre_feature(std::size_t particles, const std::string& emitter,
                                            const std::string& affector);

/// A loop written for this one effect.
std::unique_ptr<Fountain> make_plain_fountain(std::size_t particles, Kind kind);

}  // namespace virga::bench
