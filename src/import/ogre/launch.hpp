// Where an emitter's particles are born, and how they fly.
#pragma once

#include <array>
#include <string>

#include "import/layer.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

Value vector_value(Vec3 v);
/// "vec3(1, 2, 3)".
std::string vector_text(Vec3 v);

/// Declares draws as a layer's vars.
class Draws {
 public:
  /// Of the particle itself.
  explicit Draws(Layer& layer) : layer_(layer) {}
  /// Shared by all particles for which the expression `key` is the same. Keys must be `kKeys`
  /// apart.
  Draws(Layer& layer, std::string prefix, std::string key);

  static constexpr int kKeys = 16;

  std::string var(const std::string& name, Value value) {
    return layer_.var(prefix_ + name, std::move(value));
  }
  /// Its number if it has only one, or else a var.
  std::string term(const std::string& name, Varied draw);

 private:
  Layer& layer_;
  std::string prefix_, key_;
  int count_ = 0;
};

/// Expressions for a point of the emitter's shape, and for the velocity of what is born `at` it.
std::string birth_point(Draws& draws, const Source& source);
std::string birth_velocity(Draws& draws, const Source& source, const std::string& at);

/// Sets the layer's keys. `moving` is an expression that takes the place of the emitter's position.
void add_launch(Layer& layer, const Source& source, const std::string& moving = {});

}  // namespace virga::importer::ogre
