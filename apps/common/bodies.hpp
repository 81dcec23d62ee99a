// The preview's bodies, simulated with Box2D.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "virga/world.hpp"

namespace virga::apps {

struct ShownBody {
  std::string name;
  liquid::Shape shape;  ///< In the frame of `pose`, which stands at its centre.
  liquid::Pose pose;
  Vec2 velocity;
  Vec2 size;
  Color color;
};

/// All that it takes to put a body back.
struct SavedBody {
  PreviewBody def{};
  liquid::Pose pose{};
  Vec2 velocity{};
  float spin = 0;  ///< Radians a second.
};

/// They meet each other, the instance's colliders and masks, and its liquids.
class Bodies {
 public:
  /// The liquids must outlive it.
  static Result<std::unique_ptr<Bodies>> create(World& world, InstanceId instance,
                                                std::span<const PreviewBody> bodies,
                                                std::span<liquid::Liquid* const> liquids);
  Bodies(const Bodies&) = delete;
  Bodies& operator=(const Bodies&) = delete;
  virtual ~Bodies() = default;

  /// Runs the tick of `seconds` that ends at the instance's time `end`. In the course of that,
  /// `step_liquids` is called once.
  virtual Status tick(World& world, double end, double seconds,
                      const std::function<Status()>& step_liquids) = 0;

  /// A `fraction` of the way through the last tick.
  [[nodiscard]] virtual std::vector<ShownBody> shown(float fraction) const = 0;

  virtual Status add(const PreviewBody& def) = 0;

  [[nodiscard]] virtual std::vector<SavedBody> save() const = 0;
  /// Replaces all bodies, once the liquids are back at the instance's `time`. Box2D's contacts are
  /// not kept, so bodies that touch go on nearly, but not exactly, as they did.
  virtual Status restore(World& world, double time, std::span<const SavedBody> bodies) = 0;

 protected:
  Bodies() = default;
};

}  // namespace virga::apps
