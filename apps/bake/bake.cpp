#include "bake/bake.hpp"

#include <chrono>
#include <exception>
#include <utility>

#include "bake/conveyor.hpp"
#include "bake/plan.hpp"
#include "bake/sink.hpp"
#include "bake/studio.hpp"
#include "common/output.hpp"

namespace virga::bake {
namespace {

constexpr double kMeasuredBytes = 0x1p31;

using Files = Result<std::vector<std::string>>;
using Source = std::function<Result<Image>(int frame)>;

OpenSink open_sink(const Plan& plan, const Watch& watch) {
  switch (plan.form) {
    case Form::Sheet:
      return open_sheet(plan, watch);
    case Form::WebP:
      return open_webp(plan);
    case Form::Gif:
    case Form::Mp4:
      return open_video(plan, watch);
    case Form::Picture:
    case Form::Frames:
      break;
  }
  return open_pictures(plan);
}

Files write_frames(const Plan& plan, const Watch& watch, const Source& source) {
  // Reaching the first frame may take long. Until then there is no file to leave behind, but a
  // folder that cannot be written to is told of at once.
  if (const auto trial = apps::Draft::create(path_of(plan, plan.first)); !trial)
    return trial.error();
  Result<Image> first = source(plan.first);
  if (!first) return first.error();
  if (watch.progress) watch.progress({0, plan.count});

  const OpenSink sink = open_sink(plan, watch);
  if (!sink) return sink.error();
  Conveyor conveyor(plan, watch, **sink);
  Status status = conveyor.push(*std::move(first));
  for (int i = 1; status && i < plan.count; ++i) {
    Result<Image> picture = source(plan.first + i);
    status = picture ? conveyor.push(*std::move(picture)) : picture.error();
  }
  if (status) status = conveyor.drain();
  if (status) status = watch.go_on();
  return status ? (*sink)->finish() : status.error();
}

}  // namespace

Result<Report> run(const Effect& effect, const Job& job, const Watch& watch) try {
  const auto plan = make_plan(effect, job);
  if (!plan) return plan.error();
  auto studio = Studio::create(*plan, watch);
  if (!studio) return studio.error();
  const Files files = write_frames(*plan, watch, [&](int frame) { return studio->frame(frame); });
  if (!files) return files.error();
  return Report{*files, plan->count, plan->notes};
} catch (const std::exception& error) {  // Out of memory or threads.
  return Error{error.what()};
}

Result<Timings> measure(const Effect& effect, const Job& job, const Watch& watch) try {
  const auto plan = make_plan(effect, job);
  if (!plan) return plan.error();
  if (4.0 * job.width * job.height * plan->count > kMeasuredBytes) {
    return Error{"--timings holds every frame in memory, and the limit is 2 GiB"};
  }
  auto studio = Studio::create(*plan, watch);
  if (!studio) return studio.error();
  // A driver compiles its shaders as they are first drawn.
  if (const auto warm = studio->frame(plan->first + plan->count - 1); !warm) return warm.error();

  auto mark = std::chrono::steady_clock::now();
  const auto lap = [&mark] {
    const auto before = std::exchange(mark, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(mark - before).count();
  };
  Timings timings;
  std::vector<Image> frames;
  for (int i = 0; i < plan->count; ++i) {
    Result<Image> picture = studio->frame(plan->first + i);
    if (!picture) return picture.error();
    frames.push_back(*std::move(picture));
  }
  timings.render = lap();
  Files files =
      write_frames(*plan, watch, [&](int frame) { return std::move(frames[frame - plan->first]); });
  timings.encode = lap();
  if (files) files = write_frames(*plan, watch, [&](int frame) { return studio->frame(frame); });
  timings.bake = lap();
  if (!files) return files.error();
  return timings;
} catch (const std::exception& error) {
  return Error{error.what()};
}

}  // namespace virga::bake
