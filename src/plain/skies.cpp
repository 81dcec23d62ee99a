#include "plain/skies.hpp"

#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"
#include "clouds/plan.hpp"
#include "plain/pixels.hpp"
#include "world/state.hpp"

namespace virga::plain {
namespace {

using clouds::kScoutBlock;
using clouds::Picture;

/// How far neighbouring rows may drift apart, in pixels, and the change in a setting that shows as
/// much as a pixel does.
constexpr float kSeam = 1.5f, kSettingToAPixel = 0.01f;
constexpr int kLongestSide = 2048;
/// The side of a pixel of the coarsest picture, and of one of its blocks.
constexpr int kCoarsest = 4, kLargestBlock = kCoarsest * kScoutBlock;
/// The clouds' base, over the ground.
constexpr float kCloudBase = 1.7f;

void paint_on(Tasks* tasks, const CloudJob& job, int first, int count) {
  const int parts = tasks != nullptr ? std::min(tasks->threads(), count) : 1;
  auto work = [&](int part) {
    paint_clouds(job, first + part, parts, (count - part + parts - 1) / parts);
  };
  if (parts == 1) return work(0);
  tasks->run(
      parts, [](void* context, int part) { (*static_cast<decltype(work)*>(context))(part); },
      &work);
}

/// The farthest that the view has moved over the clouds, in pixels of an image so high.
float motion_between(const clouds::Viewpoint& a, const clouds::Viewpoint& b, bool sky, int height) {
  float travel = std::abs(a.height - b.height), turn = 0;
  for (std::size_t i = 0; i < clouds::kCoverWaves; ++i) {
    const auto [x, y, z] = clouds::lit_waves()[i].by_place;
    const double turns = std::abs(std::remainder(a.phases[i] - b.phases[i], 1.0));
    travel = std::max(travel, static_cast<float>(turns / std::hypot(x, y, z)));
  }
  for (std::size_t i = 0; i < a.rays.size(); ++i)
    turn = std::max(turn, std::abs(a.rays[i] - b.rays[i]));
  const Vec3 up{b.rays[3], b.rays[4], b.rays[5]}, middle{b.rays[6], b.rays[7], b.rays[8]};
  // In a sky the nearest clouds are those at the top.
  const float steepest = std::max(std::abs(up.y) + middle.y, 0.1f * length(middle));
  const float nearness = sky ? steepest / kCloudBase : std::abs(middle.z);
  return (turn + travel * nearness) * static_cast<float>(height) / (2 * length(up));
}

}  // namespace

void Skies::sweep(Shelf& shelf) {
  std::erase_if(skies_, [&](const Sky& sky) {
    const bool gone = sky.layer.expired();
    if (gone) shelf.retire(sky.texture.id);
    return gone;
  });
  for (Sky& sky : skies_) sky.batch.reset();
}

Skies::Sky& Skies::find(Context& context, const Batch& batch) {
  // The instances of a layer take its images in turn.
  auto sky = std::ranges::find_if(skies_, [&](const Sky& it) {
    return it.layer.lock() == batch.styling->identity &&
           it.batch.value_or(batch.index) == batch.index;
  });
  if (sky == skies_.end()) sky = skies_.insert(sky, {batch.styling->identity});
  sky->batch = batch.index;

  const View& view = context.view;
  const std::span<const float> quality = batch.setting("u_quality");
  // Shadows and the classic style are soft, and need fewer.
  const double share = (clouds::picture_of(*batch.styling) == Picture::Sky ? 1 : 0.4) *
                       (quality.empty() ? 1 : quality[0]);
  const double scale = std::sqrt(context.def.cloud_pixels * share / view.width / view.height);
  const auto side = [&](int pixels) {
    const double blocks = std::ceil(pixels * (scale < 1 ? scale : 1) / kLargestBlock);
    return std::clamp(static_cast<int>(blocks) * kLargestBlock, kLargestBlock, kLongestSide);
  };
  const int width = side(view.width), height = side(view.height);
  if (width != sky->image.width || height != sky->image.height) {
    if (sky->texture.id != 0) context.shelf.retire(sky->texture.id);
    *sky = {.layer = sky->layer, .batch = batch.index, .image = {width, height}};
    sky->image.rgba.resize(std::size_t{4} * width * height);
    sky->texture = {.id = context.shelf.new_id(),
                    .width = width,
                    .height = height,
                    .rgba = sky->image.rgba.data()};
  }
  return *sky;
}

Status Skies::find_noises(Context& context, Sky& sky, CloudJob& job) {
  const int side = static_cast<int>(
      std::bit_ceil(static_cast<unsigned>(std::max(sky.image.width, sky.image.height))));
  for (std::size_t i = 0; i < sky.noises.size(); ++i) {
    const effect::Sampler& sampler = job.batch->styling->textures[i];
    if (sky.noises[i].source != sampler.texture) {
      Result<Image> image = shrunk(*sampler.texture, context.world->state().def.reader, side);
      if (!image) return image.error();
      sky.noises[i] = {sampler.texture, *std::move(image)};
      sky.settings.clear();
    }
    job.noises[i] = {&sky.noises[i].image, sampler.smooth};
  }
  return {};
}

float Skies::change_of(Sky& sky, const CloudJob& job) {
  const Picture picture = clouds::picture_of(*job.batch->styling);
  const bool lit = picture != Picture::Classic;
  settings_.clear();
  for (const auto& [name, numbers] : job.batch->settings) {
    // The viewpoint has all that the lit style takes from the last three.
    if (name == "u_time" || name == "u_random" || name == "u_model" || name == "u_size" ||
        (lit && name == "u_phases"))
      continue;
    settings_.insert(settings_.end(), numbers.begin(), numbers.end());
  }
  float change =
      lit ? motion_between(sky.viewpoint, job.viewpoint, picture == Picture::Sky, sky.image.height)
          : 0;
  // Classic clouds move too fast to be painted in parts.
  if (lit ? settings_.size() != sky.settings.size() : settings_ != sky.settings) change = Box::kFar;
  for (std::size_t i = 0; i < std::min(settings_.size(), sky.settings.size()); ++i) {
    change = std::max(change, std::abs(settings_[i] - sky.settings[i]) / kSettingToAPixel);
  }
  sky.settings = settings_;
  sky.viewpoint = job.viewpoint;
  return change;
}

void Skies::refresh(Context& context, Sky& sky, CloudJob job) {
  const int height = sky.image.height;
  const float change = change_of(sky, job);
  if (change != 0) sky.stale = height;
  const bool whole =
      sky.texture.revision == 0 || clouds::picture_of(*job.batch->styling) == Picture::Classic;
  const int frames = whole ? 1 : context.def.cloud_frames;
  // It falls off gently, so that frames of uneven length do not make the picture flicker.
  sky.pace = whole ? 0 : std::max(change < 4 * kSeam ? change : 4 * kSeam, 0.8f * sky.pace);
  int scale = 1;
  const auto frames_at = [frames](int by) { return (frames + by * by - 1) / (by * by); };
  while (sky.pace * static_cast<float>(frames_at(scale) - 1) > kSeam * static_cast<float>(scale))
    scale *= 2;
  if (sky.stale <= 0) return;

  const int block = scale * kScoutBlock, rows = height / block;
  const int first = sky.row / block, count = (rows + frames_at(scale) - 1) / frames_at(scale);
  if (scale > 1) {
    coarse_.width = sky.image.width / scale;
    coarse_.height = height / scale;
    coarse_.rgba.resize(sky.image.rgba.size() / 4);
    job.image = &coarse_;
  }
  paint_on(context.world->state().def.tasks, job, first, count);
  if (scale > 1) {
    const int end = std::min(first + count, rows);
    enlarge(coarse_, (rows - end) * kScoutBlock, (rows - first) * kScoutBlock, sky.image);
    enlarge(coarse_, (rows - (first + count - end)) * kScoutBlock, coarse_.height, sky.image);
  }
  sky.row = (first + count) % rows * block;
  sky.stale = scale > 1 ? height : sky.stale - count * block;
  ++sky.texture.revision;
}

Status Skies::add(Context& context, const Batch& batch) {
  Sky& sky = find(context, batch);
  const Coat coat = context.coat(batch, sky.texture);
  CloudJob job{.batch = &batch,
               .premultiplied = coat.paint.blend.premultiplied,
               .linear = coat.paint.linear,
               .image = &sky.image};
  if (clouds::picture_of(*batch.styling) == Picture::Classic) {
    if (Status found = find_noises(context, sky, job); !found) return found;
  } else {
    const float aspect =
        static_cast<float>(context.view.width) / static_cast<float>(context.view.height);
    job.viewpoint = clouds::Viewpoint::of(batch, *context.list, aspect);
  }

  refresh(context, sky, job);

  const std::uint32_t tint = coat.paint.pack(batch.tint);
  context.triangles.clear();
  context.triangles.quad({{{-1, -1, 0, tint, 0, 1},
                           {1, -1, 0, tint, 1, 1},
                           {-1, 1, 0, tint, 0, 0},
                           {1, 1, 0, tint, 1, 0}}});
  context.output.add(coat.draw, context.triangles, context.filling);
  return {};
}

}  // namespace virga::plain
