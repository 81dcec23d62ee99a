#include "common/framing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "common/liquid_extent.hpp"
#include "common/stage.hpp"
#include "common/survey.hpp"
#include "common/timeline.hpp"

namespace virga::apps {
namespace {

constexpr double kStrays = 0.004;  ///< The share of a layer left out on each side.
constexpr float kMargin = 1.1f;
constexpr float Vec3::*kAxes[] = {&Vec3::x, &Vec3::y, &Vec3::z};

struct Sample {
  Vec3 position;
  float reach;      ///< From the position to the quad's farthest side.
  float weight;     ///< How much it would be missed.
  double progress;  ///< Its age over the layer's longest life.
};

/// How far a layer's quads reach from their particles, as a fraction of their size.
float overhang(const Value& layer) {
  double most = 0.5;
  const auto include = [&](const Value& part) {
    if (part.is(Value::Kind::Number)) most = std::max({most, part.number(), 1 - part.number()});
  };
  if (const Value* origin = layer.find("origin")) {
    include(*origin);
    std::ranges::for_each(origin->items(), include);
  }
  return static_cast<float>(most);
}

/// The samples' edge on one `side` (1 or -1) of an axis, without the strays beyond it.
float edge(const std::vector<Sample>& samples, float Vec3::*axis, float side) {
  std::vector<std::pair<float, float>> depths;
  depths.reserve(samples.size());
  double spare = 0;
  for (const Sample& sample : samples) {
    depths.emplace_back(-side * sample.position.*axis - sample.reach, sample.weight);
    spare += kStrays * sample.weight;
  }
  std::ranges::make_heap(depths, std::greater());
  for (; (spare -= depths[0].second) > 0; depths.pop_back()) {
    std::ranges::pop_heap(depths, std::greater());
  }
  return -side * depths[0].first;
}

using Layers = std::vector<std::vector<Sample>>;

Result<Layers> survey(const Effect& effect, const EffectInfo& info) {
  const Survey plan = plan_survey(effect, info);
  auto stage = Stage::create(plan.effect);
  if (!stage) return stage.error();
  std::vector<float> overhangs;
  overhangs.reserve(info.layers.size());
  for (const LayerInfo& layer : info.layers) overhangs.push_back(overhang(table_of(effect, layer)));
  stage->world.set_quality(plan.quality);

  Layers layers(info.layers.size());
  const bool stepped = std::ranges::any_of(info.layers, &LayerInfo::stepped);
  for (double now = 0; const double moment : plan.moments) {
    // Each seek would replay a whole life.
    const Status status =
        stepped ? stage->advance(moment - std::exchange(now, moment)) : stage->seek(moment);
    if (!status) return status.error();
    const auto particles = stage->world.read(stage->instance);
    if (!particles) return particles.error();
    for (const Particle& p : *particles) {
      if (info.layers[p.layer].type != LayerType::Particles) continue;
      const float size = std::max(std::abs(p.size.x), std::abs(p.size.y));
      if (size == 0 || !std::isfinite(size + p.position.x + p.position.y + p.position.z)) continue;
      layers[p.layer].push_back({
          .position = p.position,
          .reach = size * overhangs[p.layer],
          // Some blends show a particle whose alpha is 0, so every one counts for a little.
          .weight = std::fmin(std::fmax(p.color.a, 0.02f), 1.0f),
          .progress = p.age / info.layers[p.layer].longest_life,
      });
    }
  }
  return layers;
}

/// Each layer is trimmed on its own, so that one of few particles is not taken for strays.
Box extent(const Layers& layers) {
  Box all;
  for (const auto& samples : layers) {
    if (samples.empty()) continue;
    Box box;
    for (const auto axis : kAxes) {
      box.min.*axis = edge(samples, axis, -1);
      box.max.*axis = edge(samples, axis, 1);
    }
    all.include(box);
  }
  return all;
}

float longest_side(const Box& box) {
  return std::max({box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z});
}

/// The widest view in which some layer still shows: as quads of a few pixels in a small picture, or
/// as a haze that covers a twenty-fifth of it.
double widest_useful_view(const Layers& layers, const EffectInfo& info) {
  double widest = 0;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    double size = 0;
    for (const Sample& sample : layers[i]) {
      size += 2.0 * sample.reach / static_cast<double>(layers[i].size());
    }
    widest = std::max(widest, size * std::max(40.0, 5 * std::sqrt(info.layers[i].peak)));
  }
  return widest;
}

struct Subject {
  Box box;
  double share = 1;  ///< How much of the particles' lives it holds.
};

/// Many effects leave their particles to fly on long after they are off any screen. A view of all
/// that would show nothing, so it is cut to the young particles for as long as that helps.
Subject find_subject(Layers layers, const EffectInfo& info) {
  const double widest = widest_useful_view(layers, info);
  Subject subject{extent(layers)};
  while (longest_side(subject.box) > widest) {
    const double share = subject.share * 0.7;
    for (auto& samples : layers) {
      std::erase_if(samples, [&](const Sample& sample) { return sample.progress > share; });
    }
    const Box box = extent(layers);
    if (box.empty() || !(longest_side(box) < 0.9f * longest_side(subject.box))) break;
    subject = {box, share};
  }
  return subject;
}

/// The sprites that have a size, as they start.
Result<Box> sprite_extent(Effect effect, const EffectInfo& info) {
  std::vector<Value> sprites;
  for (const LayerInfo& layer : info.layers) {
    if (layer.type == LayerType::Sprite &&
        std::ranges::count(sprites, table_of(effect, layer)) == 0) {
      sprites.push_back(table_of(effect, layer));
    }
  }
  if (sprites.empty()) return Box{};
  for (Value& layer : effect.root.find("layer")->items()) {
    if (std::ranges::count(sprites, layer) == 0) layer = Value::table({{"type", "sprite"}});
  }
  auto stage = Stage::create(effect);
  if (!stage) return stage.error();
  return stage->world.bounds(stage->instance);
}

/// The height of the view that holds `box`, measured along the camera's own axes.
float height_to_hold(const Box& box, const Framing& framing) {
  const Mat4 view = framing.camera().view;
  float across = 0, up = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto axis = kAxes[i];
    const float center = framing.center.*axis;
    const float half = std::max(box.max.*axis - center, center - box.min.*axis);
    across += std::abs(view[4 * i]) * half;
    up += std::abs(view[4 * i + 1]) * half;
  }
  return 2 * kMargin * std::max(up, across / framing.aspect);
}

}  // namespace

Camera Framing::camera() const {
  return eye ? Camera::look_at(*eye, center, height, aspect)
             : Camera::flat({center.x, center.y}, height, aspect);
}

Result<Framing> frame_effect(const Effect& effect, const EffectInfo& info, float aspect) {
  const Preview& preview = info.preview;
  Framing framing{.center = preview.center.value_or(Vec3{}),
                  .height = preview.height.value_or(1),
                  .eye = preview.eye,
                  .aspect = aspect,
                  .time = best_moment(effect, info)};
  if (preview.center && preview.height) return framing;

  auto layers = survey(effect, info);
  if (!layers) return layers.error();
  auto [box, share] = find_subject(std::move(*layers), info);
  if (Rig::is_needed(info)) {
    const Result<Box> liquid = liquid_extent(effect);
    if (!liquid) return liquid.error();
    box.include(*liquid);
  }
  const Result<Box> sprites = sprite_extent(effect, info);
  if (!sprites) return sprites.error();
  box.include(*sprites);
  if (box.empty()) return framing;
  framing.time = best_moment(effect, info, share);
  if (!preview.center) {
    for (const auto axis : kAxes) framing.center.*axis = (box.min.*axis + box.max.*axis) / 2;
  }
  if (!preview.height) {
    // Far from the origin, rounding can leave a tiny effect no height at all.
    const float height = height_to_hold(box, framing);
    if (std::isnormal(height)) framing.height = height;
  }
  return framing;
}

Camera all_seeing_camera() {
  Camera camera;
  camera.projection[0] = camera.projection[5] = 1e-12f;
  camera.projection[10] = -1e-12f;
  return camera;
}

}  // namespace virga::apps
