#include "editor/model/session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace virga::editor {
namespace {

constexpr double kFrame = 1.0 / 60;
/// A slow frame plays no more than this, so that it does not make the next one slower still.
constexpr double kLongestStep = 0.1;
constexpr double kSameTime = 1e-6;
constexpr double kEndlessLength = 10;
/// An effect that goes on for longer is shown as endless.
constexpr double kLongestEnd = 51.2;

bool differ(const Effect& a, const Effect& b, const Path& path) {
  const Value* first = value_at(a.root, path);
  const Value* second = value_at(b.root, path);
  return first != nullptr && second != nullptr ? *first != *second : first != second;
}

}  // namespace

Status Session::show(const std::shared_ptr<const Effect>& effect) {
  for (auto& [path, stamp] : *files_) stamp = Stamp::of(path);
  if (!stage_) {
    const auto reader = [files = files_](const std::string& path) {
      (*files)[path] = Stamp::of(path);
      return read_file(path);
    };
    Result<apps::Stage> stage = apps::Stage::create(*effect, threads_, reader);
    if (!stage) return stage.error();
    stage_ = std::make_unique<apps::Stage>(*std::move(stage));
  } else {
    const bool bodies_changed = differ(*effect_, *effect, Path() / "preview" / "body") ||
                                differ(*effect_, *effect, Path() / "collider") ||
                                differ(*effect_, *effect, Path() / "params");
    if (Status status = stage_->reload(*effect, bodies_changed); !status) return status;
  }
  effect_ = effect;
  tape_.forget_marks();
  const std::vector<std::string> names = layer_names();
  std::erase_if(soloed_, [&](const std::string& name) { return !std::ranges::count(names, name); });
  single_out({});
  apply_params();
  find_end();
  seek(time_);
  return {};
}

bool Session::files_changed() const {
  return std::ranges::any_of(*files_,
                             [](const auto& file) { return Stamp::of(file.first) != file.second; });
}

bool Session::has(LayerType type) const {
  return stage_ && std::ranges::count(stage_->info().layers, type, &LayerInfo::type) > 0;
}

void Session::find_end() {
  const EffectInfo& info = stage_->info();
  end_ = info.duration;
  if (info.loop || apps::Rig::is_needed(info)) return;
  const auto is_over = [this](double time) {
    return stage_->world.seek(stage_->instance, time) && stage_->world.finished(stage_->instance);
  };
  if (!is_over(kLongestEnd)) return;
  double before = 0, after = kLongestEnd;
  while (after - before > 0.15)
    (is_over((before + after) / 2) ? after : before) = (before + after) / 2;
  end_ = tidy(after, 0.1);
}

double Session::length() const {
  if (own_length_ || end_) return own_length_ ? *own_length_ : *end_;
  return kEndlessLength *
         std::exp2(std::ceil(std::log2(std::max(1.0, farthest_ / kEndlessLength))));
}

double Session::reached() const { return stage_ ? *stage_->world.time(stage_->instance) : 0; }

void Session::toggle_playing() {
  playing = !playing;
  if (playing && time_ >= length() && (end_ || own_length_)) seek(0);
}

void Session::seek(double seconds) {
  time_ = std::clamp(seconds, 0.0, liquid::kMaxAdvance);
  seeking_ = true;
}

void Session::step(int frames) {
  playing = false;
  seek((std::round(time_ / kFrame) + frames) * kFrame);
}

void Session::restart() {
  if (stage_) tape_.erase(*stage_);
  farthest_ = 0;
  seek(0);
}

Status Session::update(double seconds, double budget) {
  if (!busy()) return {};
  ++version_;
  const bool rigged = apps::Rig::is_needed(stage_->info());
  const bool was_seeking = std::exchange(seeking_, false);
  // Time goes on through a run of edits, but waits for liquid that is being replayed.
  const bool replaying = rigged && was_seeking && std::abs(reached() - time_) > kSameTime;
  const double step = playing && !replaying ? std::min(seconds, kLongestStep) * speed : 0;
  time_ += step;

  Status status;
  if (rigged) {
    status = tape_.play_to(*stage_, time_, budget, touch_, [this] { apply_params(); });
    // Play slows down for a heavy liquid, while a seek goes on until it is there.
    if (!status || !replaying) time_ = reached();
    seeking_ = reached() < time_ - kSameTime;
  } else {
    if (touch_) status = tape_.perform(*stage_, *touch_);
    if (status) status = was_seeking ? stage_->seek(time_) : stage_->advance(step);
  }
  if (!status) playing = false;

  const bool at_end = playing && !seeking_ && time_ >= length() && !touch_;
  if (at_end && loops()) {
    const double over = std::fmod(time_, length());
    if (rigged) restart();
    seek(rigged ? 0 : over);
  } else if (at_end && (end_ || own_length_)) {
    playing = false;
    seek(length());
  } else {
    farthest_ = std::max(farthest_, time_);
  }
  return status;
}

void Session::touch(std::optional<Touch> touch) {
  // A drop waits for its tick.
  if (!touch_ || touch_->kind != Touch::Kind::Drop) touch_ = touch;
  playing = playing || touch;
}

const std::vector<float>& Session::param(const ParamInfo& param) const {
  const auto found = params_.find(param.name);
  const bool fits = found != params_.end() && found->second.size() == param.value.size();
  return fits ? found->second : param.value;
}

void Session::set_param(const std::string& name, std::vector<float> numbers) {
  std::vector<float>& own = params_[name];
  own = std::move(numbers);
  if (!stage_) return;
  apply_params();
  tape_.forget_marks();
  if (!playing) seek(time_);
}

void Session::apply_params() {
  for (const ParamInfo& info : stage_->info().params) {
    if (!params_.contains(info.name)) continue;
    std::vector<float> v = param(info);
    const std::size_t size = v.size();
    v.resize(4);
    if (size == 1) {
      stage_->world.set(stage_->instance, info.name, v[0]);
    } else if (size < 4) {
      stage_->world.set(stage_->instance, info.name, Vec3{v[0], v[1], v[2]});
    } else {
      stage_->world.set(stage_->instance, info.name, Color{v[0], v[1], v[2], v[3]});
    }
  }
}

std::vector<std::string> Session::layer_names() const {
  std::vector<std::string> names;
  for (const Value& layer : effect_->root.find("layer")->items()) {
    names.push_back(item_name(layer, Path() / "layer" / names.size()));
  }
  return names;
}

bool Session::audible(const std::string& layer) const {
  return soloed_.empty() ? !muted(layer) : soloed(layer);
}

void Session::toggle_mute(const std::string& layer) {
  if (muted_.erase(layer) == 0) muted_.insert(layer);
  single_out({});
  ++version_;
}

void Session::toggle_solo(const std::string& layer) {
  if (soloed_.erase(layer) == 0) soloed_.insert(layer);
  single_out({});
  ++version_;
}

void Session::single_out(const std::string& layer) {
  if (!stage_) return;
  for (const std::string& name : layer_names()) {
    stage_->world.set_mask(stage_->effect, name,
                           (audible(name) ? kShown : 0) | (name == layer ? kAlone : 0));
  }
}

}  // namespace virga::editor
