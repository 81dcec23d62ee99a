// What is particular to a Cocos2d particle file.
#include "import/plist.hpp"

#include <cmath>
#include <utility>

#include "import/designer_keys.hpp"

namespace virga::importer {
namespace {

// As a duration it means forever; as a last size or radius, the same as the first.
constexpr double kUnchanging = -1;

void warn_of_pool(Keys& keys, const Pool& pool) {
  if (pool.capacity == 0) return;
  if (pool.life.mean < 0) {
    keys.warn("particleLifespan", "is negative, so nothing is emitted");
  } else if (pool.life.high() <= kStep) {
    keys.warn("particleLifespan", "is no longer than a frame, so nothing is drawn");
  } else if (plan_births(pool).empty()) {
    keys.warn("duration", "ends before the first particle is due, so nothing is emitted");
  }
  const double rate = keys.real("emissionRate");
  if (rate != 0 && std::abs(rate * pool.life.mean - pool.capacity) > 0.01 * pool.capacity) {
    keys.warn("emissionRate",
              "is ignored, as in Cocos2d-x: the rate is maxParticles / particleLifespan");
  }
}

void amend_mode(Keys& keys, GravityMode& mode, double flip) {
  mode.faces_heading = keys.number("rotationIsDir") != 0;
  mode.motion_scale = flip;
  if (flip == 0) keys.warn("yCoordFlipped", "is 0, so particles stay where they are born");
}

void amend_mode(Keys& keys, RadiusMode& mode, double flip) {
  // Only Particle Designer 2 writes a name, and the runtime reads these three of its as integers.
  if (!keys.text("configName").empty()) {
    for (Varied* value : {&mode.start_radius, &*mode.end_radius, &mode.orbit_speed}) {
      value->mean = std::trunc(value->mean);
    }
  }
  if (mode.end_radius->mean == kUnchanging) mode.end_radius.reset();
  mode.y_scale = flip;
}

}  // namespace

Result<Effect> import_plist(std::string_view bytes, const std::string& path,
                            const FileReader& reader) {
  Result<PropertyList> properties = read_property_list(bytes);
  if (!properties) return Error{properties.error().message, path, properties.error().line};

  Keys keys(*std::move(properties), path);
  if (!keys.has("maxParticles")) {
    const std::string kind = keys.has("frames") ? "a sprite atlas, not" : "not";
    return Error{kind + " a particle file: it has no `maxParticles`", path};
  }
  Emitter emitter = read_emitter(keys, Runtime::Cocos);
  if (keys.error()) return *keys.error();
  if (emitter.pool.duration == kUnchanging) emitter.pool.duration.reset();
  if (emitter.end_size->mean == kUnchanging) emitter.end_size.reset();
  warn_of_pool(keys, emitter.pool);
  const double flip = keys.has("yCoordFlipped") ? keys.whole("yCoordFlipped") : 1;
  std::visit([&](auto& mode) { amend_mode(keys, mode, flip); }, emitter.mode);
  if (keys.error()) return *keys.error();

  emitter.texture =
      read_texture(keys, {"textureFileName", false}, {"textureImageData", true}, reader);
  return finished_effect(std::move(emitter), keys);
}

}  // namespace virga::importer
