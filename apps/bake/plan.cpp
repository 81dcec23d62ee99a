#include "bake/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <utility>

#include "bake/job.hpp"
#include "bake/looping.hpp"
#include "common/stage.hpp"

namespace virga::bake {
namespace {

/// Browsers slow a frame of 10 ms or less to 100 ms, and a GIF counts in steps of 10.
constexpr double kFastestGif = 50, kFastestWebP = 90;
constexpr double kLongestCourse = 3600;  ///< An effect that has not finished by then is endless.
constexpr double kLongestWarmUp = 60;

void fit_to_form(Plan& plan) {
  Job& job = plan.job;
  const double fastest = plan.form == Form::Gif    ? kFastestGif
                         : plan.form == Form::WebP ? kFastestWebP
                                                   : kMaxFps;
  if (job.fps > fastest) {
    job.fps = fastest;
    plan.notes.push_back(
        fmt::format("baked at {} frames a second, as browsers slow down a faster one", fastest));
  }
  if (plan.form == Form::Mp4 && (job.width % 2 != 0 || job.height % 2 != 0)) {
    job.width += job.width % 2;
    job.height += job.height % 2;
    plan.notes.push_back(
        fmt::format("baked at {}x{}, as players need even sides", job.width, job.height));
  }
}

/// A screen is opaque, so that is what a blend factor must find on a transparent target too.
void blend_as_on_a_screen(Effect& effect) {
  for (Value& layer : effect.root.find("layer")->items()) {
    Value* blend = layer.find("blend");
    if (blend == nullptr) continue;
    for (Value& factor : blend->items()) {
      std::string name = factor.text();
      for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      if (name == "dst_alpha") factor = "one";
      if (name == "one_minus_dst_alpha" || name == "src_alpha_saturate") factor = "zero";
    }
  }
}

/// When the effect has finished, to within a frame. Absent if it is endless.
std::optional<double> end_of(apps::Stage& stage, double fps) {
  if (apps::Rig::is_needed(stage.info())) return stage.info().duration;
  const auto is_over = [&](double frame) {
    return stage.seek(frame / fps) && stage.world.finished(stage.instance);
  };
  double playing = 0, over = std::ceil(kLongestCourse * fps);
  if (!is_over(over)) return std::nullopt;
  while (over - playing > 1) {
    const double middle = std::floor((playing + over) / 2);
    (is_over(middle) ? over : playing) = middle;
  }
  return over / fps;
}

void make_loop(Plan& plan, const EffectInfo& info, double length) {
  Loop loop = looped(plan.effect, info, length);
  const bool starts_full = loop.effect.has_value();
  if (starts_full) plan.effect = *std::move(loop.effect);
  if (loop.obstacle.empty()) return;
  plan.faded_loop = length;
  plan.notes.push_back(loop.obstacle + ", so the loop is closed by a cross-fade");
  if (plan.job.from != 0 || info.duration) return;
  plan.start = plan.view.time;
  for (const LayerInfo& layer : info.layers) {
    if (starts_full || layer.type != LayerType::Particles) continue;
    plan.start = std::max(plan.start, std::min(layer.longest_life, kLongestWarmUp));
  }
}

Status plan_frames(Plan& plan, apps::Stage& stage) {
  const Job& job = plan.job;
  const EffectInfo& info = stage.info();
  plan.start = job.from;
  if (job.loop || (info.loop && !job.to)) {
    const double length = job.loop ? *job.loop : *info.duration;
    if (const auto frames = count_frames(0, length, job.fps); !frames) return frames.error();
    plan.count = count_loop_frames(length, job.fps);
    plan.rate = plan.count / length;
    make_loop(plan, info, length);
  } else {
    const std::optional<double> to = job.to ? job.to : end_of(stage, job.fps);
    if (!to) return Error{"the effect has no end: give --to, or --loop", plan.effect.path};
    if (*to <= job.from) {
      return Error{fmt::format("the effect is over at {:g} s, before --from", *to),
                   plan.effect.path};
    }
    const Result<int> frames = count_frames(job.from, *to, job.fps);
    if (!frames) return frames.error();
    plan.count = *frames;
  }
  if (!job.part) return {};
  if (job.part->first >= plan.count) {
    return Error{fmt::format("--frames: the job's frames are 0 to {}", plan.count - 1)};
  }
  plan.first = job.part->first;
  plan.count = std::min(job.part->last, plan.count - 1) - plan.first + 1;
  return {};
}

Status spare_sources(const Job& job, const std::vector<std::string>& sources) {
  const auto replaced = files_replaced_by(job);
  if (!replaced) return replaced.error();
  for (const std::string& file : *replaced) {
    for (const std::string& source : sources) {
      std::error_code ignored;
      if (!std::filesystem::equivalent(file, source, ignored)) continue;
      return Error{"the effect reads this file, so it is left as it is; choose another name", file};
    }
  }
  return {};
}

}  // namespace

long long Plan::milliseconds(int frame) const { return std::llround(frame * 1000.0 / job.fps); }

Result<Plan> make_plan(const Effect& effect, const Job& job) {
  const Result<Form> form = form_of(job);
  if (!form) return form.error();
  std::vector<std::string> sources = job.sources;
  sources.push_back(effect.path);
  auto stage = apps::Stage::create(effect, 1, apps::noting_reader(sources));
  if (!stage) return stage.error();
  if (const Status status = spare_sources(job, sources); !status) return status.error();
  const EffectInfo& info = stage->info();

  Plan plan{.job = job, .form = *form, .effect = effect};
  fit_to_form(plan);
  plan.rate = plan.job.fps;
  plan.background = job.background.value_or(info.preview.background);
  if (plan.background.a < 1) blend_as_on_a_screen(plan.effect);
  if (plan.form == Form::Sheet && !job.background && plan.background.a > 0) {
    plan.notes.emplace_back(
        "the frames are on the preview's background; --background transparent leaves it out");
  }

  const float aspect = static_cast<float>(plan.job.width) / static_cast<float>(plan.job.height);
  const auto view = job.view ? *job.view : apps::frame_effect(effect, info, aspect);
  if (!view) return view.error();
  plan.view = *view;
  plan.view.aspect = aspect;

  if (plan.form == Form::Picture) {
    plan.start = job.time.value_or(plan.view.time);
  } else if (const Status status = plan_frames(plan, *stage); !status) {
    return status.error();
  }
  const double last =
      plan.start + (plan.first + plan.count - 1) / plan.rate + plan.faded_loop.value_or(0);
  if (apps::Rig::is_needed(info) && last > liquid::kMaxAdvance) {
    return Error{
        fmt::format("liquid and bodies have to be played to reach a time, which must be "
                    "within the limit of {} seconds, but is {}",
                    liquid::kMaxAdvance, last)};
  }
  return plan;
}

}  // namespace virga::bake
