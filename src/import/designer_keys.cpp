#include "import/designer_keys.hpp"

#include <algorithm>
#include <utility>

#include "base/paths.hpp"
#include "effect/limits.hpp"
#include "import/blending.hpp"
#include "import/embedded.hpp"
#include "import/words.hpp"

namespace virga::importer {
namespace {

Pool read_pool(Keys& keys, Runtime runtime) {
  Pool pool{keys.whole("maxParticles"), keys.varied("particleLifespan"), keys.real("duration"),
            runtime};
  if (pool.capacity < 0 || pool.capacity > limits::kCount) {
    keys.fail("maxParticles", "must be from 0 to the limit of " + text_of(limits::kCount, 9) +
                                  ", not " + text_of(pool.capacity, 15));
  }
  if (pool.life.high() > limits::kLife) {
    keys.fail("particleLifespan", "with its variance reaches " + text_of(pool.life.high()) +
                                      " s, past the limit of " + text_of(limits::kLife) + " s");
  }
  if (pool.duration > limits::kSchedule) {
    keys.warn("duration", "is past the limit of " + text_of(limits::kSchedule, 9) +
                              " s, so the effect is endless");
    pool.duration.reset();
  }
  if (pool.capacity == 0) keys.warn("maxParticles", "is 0, so nothing is emitted");
  return pool;
}

GravityMode read_gravity_mode(Keys& keys) {
  return {.half_width = keys.real("sourcePositionVariancex"),
          .half_height = keys.real("sourcePositionVariancey"),
          .speed = keys.varied("speed"),
          .gravity_x = keys.real("gravityx"),
          .gravity_y = keys.real("gravityy"),
          .radial = keys.varied("radialAcceleration", "radialAccelVariance"),
          .tangential = keys.varied("tangentialAcceleration", "tangentialAccelVariance")};
}

VariedColor read_color(Keys& keys, const std::string& key) {
  const auto channel = [&](const char* name) {
    return keys.varied(key + name, key + "Variance" + name);
  };
  return {channel("Red"), channel("Green"), channel("Blue"), channel("Alpha")};
}

BlendFactor read_blend_factor(Keys& keys, const std::string& key) {
  if (!keys.has(key)) keys.warn(key, "is missing, which means a factor of zero");
  std::optional<BlendFactor> factor = blend_factor_named(keys.text(key));
  if (!factor) factor = blend_factor(keys.whole(key));
  if (!factor) {
    keys.fail(key, "must be an OpenGL blend factor (0, 1 or 768 to 776), not " +
                       in_quotes(keys.text(key)));
  }
  return factor.value_or(BlendFactor::Zero);
}

// A name's folder is one on the author's machine, so only the effect's own is searched.
Result<std::string> image_bytes(const Keys& keys, TextureKey source, const FileReader& reader) {
  const std::string_view text = keys.text(source.key);
  return source.embedded ? unpack_embedded(text) : reader(folder_of(keys.path()) + name_of(text));
}

}  // namespace

Emitter read_emitter(Keys& keys, Runtime runtime) {
  Emitter emitter;
  emitter.pool = read_pool(keys, runtime);
  emitter.angle = keys.varied("angle");
  emitter.start_size = keys.varied("startParticleSize");
  emitter.end_size = keys.varied("finishParticleSize");
  emitter.start_rotation = keys.varied("rotationStart").times(-1);
  emitter.end_rotation = keys.varied("rotationEnd").times(-1);
  emitter.start_color = read_color(keys, "startColor");
  emitter.end_color = read_color(keys, "finishColor");
  emitter.blend_source = read_blend_factor(keys, "blendFuncSource");
  emitter.blend_destination = read_blend_factor(keys, "blendFuncDestination");

  // The other mode's keys are never read: editors leave junk in them.
  const double type = keys.whole("emitterType");
  if (type == 0) {
    emitter.mode = read_gravity_mode(keys);
  } else if (type == 1) {
    emitter.mode = RadiusMode{keys.varied("maxRadius"), keys.varied("minRadius"),
                              keys.varied("rotatePerSecond")};
  } else {
    keys.fail("emitterType",
              "must be 0 (gravity) or 1 (radius), not " + in_quotes(keys.text("emitterType")));
  }
  return emitter;
}

std::optional<Texture> read_texture(Keys& keys, TextureKey first, TextureKey second,
                                    const FileReader& reader) {
  const auto given = [&](TextureKey source) {
    const std::string_view text = keys.text(source.key);
    return source.embedded ? !text.empty() : !name_of(text).empty();
  };
  if (!given(first) && !given(second)) {
    keys.warn(first.embedded ? second.key : first.key,
              "names no texture, and none is embedded; a soft dot stands in");
  }
  for (const TextureKey source : {first, second}) {
    if (!given(source)) continue;
    const Result<std::string> bytes = image_bytes(keys, source, reader);
    Result<Texture> texture = bytes ? decode_texture(*bytes) : bytes.error();
    if (texture) return *std::move(texture);

    const bool last = source.embedded == second.embedded || !given(second);
    // A file that was embedded is seldom shipped as well.
    if (!last && !source.embedded && !bytes) continue;
    const std::string name = source.embedded ? "" : in_quotes(name_of(keys.text(source.key))) + " ";
    const std::string other = second.embedded ? "the embedded image" : "the named file";
    keys.warn(source.key, name + "cannot be used: " + texture.error().message + "; " +
                              (last ? "a soft dot stands in" : other + " takes its place"));
  }
  return std::nullopt;
}

Effect finished_effect(Emitter emitter, const Keys& keys) {
  Effect effect = to_effect(std::move(emitter), stem_of(keys.path()));
  effect.path = keys.path();
  effect.warnings = keys.warnings();
  return effect;
}

}  // namespace virga::importer
