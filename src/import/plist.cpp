// What the keys of a Cocos2d particle file mean.
#include "import/plist.hpp"

#include <charconv>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "base/paths.hpp"
#include "effect/limits.hpp"
#include "import/blending.hpp"
#include "import/designer.hpp"
#include "import/embedded.hpp"
#include "import/limits.hpp"
#include "import/property_list.hpp"

namespace virga::importer {
namespace {

// As a duration it means forever; as a last size or radius, the same as the first.
constexpr double kUnchanging = -1;

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  return '"' + std::string(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

// Reads values by key. Reading goes on after a bad value, and the first error is kept.
class Keys {
 public:
  Keys(PropertyList properties, std::string path)
      : properties_(std::move(properties)), path_(std::move(path)) {}

  [[nodiscard]] bool has(std::string_view key) const { return properties_.contains(key); }

  [[nodiscard]] std::string_view text(std::string_view key) const {
    const auto found = properties_.find(key);
    return found == properties_.end() ? std::string_view() : found->second.text;
  }

  double number(const std::string& key) {
    std::string_view digits = text(key);
    if (digits.empty() || digits == "false") return 0;
    if (digits == "true") return 1;
    if (digits.starts_with("__") && digits.ends_with("__")) {
      warn(key, "is the editor's placeholder " + in_quotes(digits) + ", which counts as 0");
      return 0;
    }
    if (digits.starts_with('+')) digits.remove_prefix(1);
    double value = 0;
    const char* const end = digits.data() + digits.size();
    const auto [stop, fault] = std::from_chars(digits.data(), end, value);
    if (stop != end || fault == std::errc::invalid_argument || !std::isfinite(value)) {
      fail(key, "must be a finite number such as 1.5, not " + in_quotes(text(key)));
      return 0;
    }
    if (fault != std::errc() || std::abs(value) > kLargestNumber) {
      fail(key, "is " + in_quotes(digits) + ", past the limit of " + text_of(kLargestNumber));
      return 0;
    }
    return value;
  }

  // Editors hold floats and print them as doubles: 0.1 arrives as 0.10000000149011612.
  double real(const std::string& key) { return rounded(number(key), 7); }
  double whole(const std::string& key) { return std::trunc(number(key)); }

  Varied varied(const std::string& key, const std::string& variance_key) {
    return {real(key), real(variance_key)};
  }
  Varied varied(const std::string& key) { return varied(key, key + "Variance"); }

  void fail(std::string_view key, const std::string& cause) {
    if (!error_) error_ = about(key, cause);
  }
  void warn(std::string_view key, const std::string& cause) {
    warnings_.push_back(about(key, cause));
  }

  [[nodiscard]] const std::optional<Error>& error() const { return error_; }
  [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }

 private:
  [[nodiscard]] Error about(std::string_view key, const std::string& cause) const {
    const auto found = properties_.find(key);
    const int line = found == properties_.end() ? 0 : found->second.line;
    return {std::string("`").append(key).append("` ") + cause, path_, line};
  }

  PropertyList properties_;
  std::string path_;
  std::optional<Error> error_;
  std::vector<Error> warnings_;
};

Pool read_pool(Keys& keys) {
  Pool pool{keys.whole("maxParticles"), keys.varied("particleLifespan"), keys.real("duration")};
  if (pool.capacity < 0 || pool.capacity > limits::kCount) {
    keys.fail("maxParticles", "must be from 0 to the limit of " + text_of(limits::kCount, 9) +
                                  ", not " + text_of(pool.capacity, 15));
  }
  if (pool.life.high() > limits::kLife) {
    keys.fail("particleLifespan", "with its variance reaches " + text_of(pool.life.high()) +
                                      " s, past the limit of " + text_of(limits::kLife) + " s");
  }
  if (keys.error()) return {};
  if (pool.duration == kUnchanging) {
    pool.duration.reset();
  } else if (pool.duration > limits::kSchedule) {
    keys.warn("duration", "is past the limit of " + text_of(limits::kSchedule, 9) +
                              " s, so the effect is endless");
    pool.duration.reset();
  }

  if (pool.capacity == 0) {
    keys.warn("maxParticles", "is 0, so nothing is emitted");
  } else if (pool.life.mean < 0) {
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
  return pool;
}

GravityMode read_gravity_mode(Keys& keys, double flip) {
  return {.half_width = keys.real("sourcePositionVariancex"),
          .half_height = keys.real("sourcePositionVariancey"),
          .speed = keys.varied("speed"),
          .gravity_x = keys.real("gravityx"),
          .gravity_y = keys.real("gravityy"),
          .radial = keys.varied("radialAcceleration", "radialAccelVariance"),
          .tangential = keys.varied("tangentialAcceleration", "tangentialAccelVariance"),
          .faces_heading = keys.number("rotationIsDir") != 0,
          .motion_scale = flip};
}

RadiusMode read_radius_mode(Keys& keys, double flip) {
  // Only Particle Designer 2 writes a name, and the runtime reads these three of its as integers.
  const bool truncated = !keys.text("configName").empty();
  const auto read = [&](const std::string& key) {
    Varied value = keys.varied(key);
    if (truncated) value.mean = std::trunc(value.mean);
    return value;
  };
  RadiusMode mode{read("maxRadius"), read("minRadius"), read("rotatePerSecond"), flip};
  if (mode.end_radius->mean == kUnchanging) mode.end_radius.reset();
  return mode;
}

VariedColor read_color(Keys& keys, const std::string& key) {
  const auto channel = [&](const char* name) {
    return keys.varied(key + name, key + "Variance" + name);
  };
  return {channel("Red"), channel("Green"), channel("Blue"), channel("Alpha")};
}

BlendFactor read_blend_factor(Keys& keys, const std::string& key) {
  if (!keys.has(key)) keys.warn(key, "is missing, which means a factor of zero");
  const std::optional<BlendFactor> factor = blend_factor(keys.whole(key));
  if (!factor) {
    keys.fail(key, "must be an OpenGL blend factor (0, 1 or 768 to 776), not " +
                       in_quotes(keys.text(key)));
  }
  return factor.value_or(BlendFactor::Zero);
}

Emitter read_emitter(Keys& keys) {
  Emitter emitter{.pool = read_pool(keys),
                  .angle = keys.varied("angle"),
                  .start_size = keys.varied("startParticleSize"),
                  .end_size = keys.varied("finishParticleSize"),
                  .start_rotation = keys.varied("rotationStart").times(-1),
                  .end_rotation = keys.varied("rotationEnd").times(-1),
                  .start_color = read_color(keys, "startColor"),
                  .end_color = read_color(keys, "finishColor"),
                  .blend_source = read_blend_factor(keys, "blendFuncSource"),
                  .blend_destination = read_blend_factor(keys, "blendFuncDestination")};
  if (emitter.end_size->mean == kUnchanging) emitter.end_size.reset();

  // The other mode's keys are never read: editors leave junk in them.
  const double flip = keys.has("yCoordFlipped") ? keys.whole("yCoordFlipped") : 1;
  const double type = keys.whole("emitterType");
  if (type == 0) {
    emitter.mode = read_gravity_mode(keys, flip);
    if (flip == 0) keys.warn("yCoordFlipped", "is 0, so particles stay where they are born");
  } else if (type == 1) {
    emitter.mode = read_radius_mode(keys, flip);
  } else {
    keys.fail("emitterType",
              "must be 0 (gravity) or 1 (radius), not " + in_quotes(keys.text("emitterType")));
  }
  return emitter;
}

Result<Texture> texture_in(const Result<std::string>& bytes) {
  if (!bytes) return bytes.error();
  return decode_texture(*bytes);
}

// The named file wins over the embedded image. Its folder is one on the author's machine, so only
// the effect's own is searched.
std::optional<Texture> read_texture(Keys& keys, const std::string& folder,
                                    const FileReader& reader) {
  const std::string name = name_of(keys.text("textureFileName"));
  const std::string_view data = keys.text("textureImageData");
  const std::string instead =
      data.empty() ? "; a soft dot stands in" : "; the embedded image takes its place";
  if (!name.empty()) {
    const Result<std::string> bytes = reader(folder + name);
    Result<Texture> texture = texture_in(bytes);
    if (texture) return *std::move(texture);
    if (bytes || data.empty()) {
      keys.warn("textureFileName",
                in_quotes(name) + " cannot be used: " + texture.error().message + instead);
    }
  } else if (data.empty()) {
    keys.warn("textureFileName", "names no texture, and none is embedded" + instead);
  }
  if (data.empty()) return std::nullopt;

  Result<Texture> texture = texture_in(unpack_embedded(data));
  if (texture) return *std::move(texture);
  keys.warn("textureImageData",
            "cannot be used: " + texture.error().message + "; a soft dot stands in");
  return std::nullopt;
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
  Emitter emitter = read_emitter(keys);
  if (keys.error()) return *keys.error();
  emitter.texture = read_texture(keys, folder_of(path), reader);

  Effect effect = to_effect(std::move(emitter), stem_of(path));
  effect.path = path;
  effect.warnings = keys.warnings();
  return effect;
}

}  // namespace virga::importer
