// What is particular to a Starling or Sparrow particle file.
#include "import/pex.hpp"

#include <algorithm>
#include <utility>

#include "import/designer_keys.hpp"

namespace virga::importer {
namespace {

constexpr double kShortestLifespan = 0.01;

void turn_y_up(Emitter& emitter) {
  emitter.angle.mean *= -1;
  if (auto* gravity = std::get_if<GravityMode>(&emitter.mode)) {
    gravity->gravity_y *= -1;
    gravity->tangential.mean *= -1;
  } else {
    std::get<RadiusMode>(emitter.mode).orbit_speed.mean *= -1;
  }
}

// What FFParticleSystem adds to the format.
void warn_of_extensions(Keys& keys) {
  for (const char* key : {"spawnTime", "fadeInTime", "fadeOutTime"}) {
    if (keys.number(key) != 0) keys.warn(key, "is FFParticleSystem's own, and is left out");
  }
  if (keys.has("animation")) keys.warn("animation", "is FFParticleSystem's own, and is left out");
}

}  // namespace

Result<Effect> import_pex(std::string_view bytes, const std::string& path,
                          const FileReader& reader) {
  Result<PropertyList> properties = read_emitter_config(bytes);
  if (!properties) return Error{properties.error().message, path, properties.error().line};

  properties->try_emplace("texturename", Property{.text = {}, .label = "texture"});
  Keys keys(*std::move(properties), path, true);
  if (!keys.has("maxParticles")) return Error{"the emitter has no `maxParticles`", path};
  Emitter emitter = read_emitter(keys, Runtime::Starling);
  Pool& pool = emitter.pool;
  pool.life.mean = std::max(pool.life.mean, kShortestLifespan);
  if (pool.duration == 0 && keys.has("duration")) {
    keys.warn("duration", "is 0, which leaves it to the game, so the effect is endless");
  }
  if (pool.duration <= 0) pool.duration.reset();

  if (keys.whole("yCoordFlipped") == 1) {
    keys.warn("yCoordFlipped",
              "is 1, so y is taken to point up; Starling would play it upside down");
  } else {
    turn_y_up(emitter);
  }
  warn_of_extensions(keys);
  if (keys.error()) return *keys.error();

  emitter.texture = read_texture(keys, {"textureData", true}, {"textureName", false}, reader);
  // Flash premultiplies every bitmap.
  if (emitter.texture) emitter.texture->premultiplied_on_load = true;
  return finished_effect(std::move(emitter), keys);
}

}  // namespace virga::importer
