#include "world/act.hpp"

#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "particles/demand.hpp"

namespace virga::world {
namespace {

/// One advance reports the cues of no more laps than this: the last ones.
constexpr Ticks kMostCuedLaps = 1024;

double share_of(Ticks time, Ticks from, Ticks to) {
  return to > from ? static_cast<double>(time - from) / static_cast<double>(to - from) : 1;
}

}  // namespace

void Act::assign(const Part& part, particles::Evaluator& evaluator, std::uint64_t seed) {
  part_ = &part;
  troupe_.assign(part.layers, evaluator);
  troupe_.playback.seed = seed;
  told.inputs = part.defaults;
  told.inputs[particles::in::kSeed] = static_cast<std::uint32_t>(scramble(seed));
  drifts_.resize(part.clouds.size());
  speed_ = 0;
  brake_ = 1;
}

void Act::start(double density, Vec3 origin) {
  troupe_.playback.origin = origin;
  troupe_.playback.density = density;
  seek(0, particles::kNever);
}

void Act::seek(Ticks time, Ticks stop) { show(time, stop, false); }

void Act::replay(Ticks time, Ticks stop) { show(time, stop, !waiting_); }

void Act::show(Ticks time, Ticks stop, bool along_path) {
  particles::Playback& playback = troupe_.playback;
  const Timing& timing = part_->timing;
  const Ticks ended = std::min(stop, timing.cut);
  stopped_ = ended <= time;
  waiting_ = timing.start > 0 && (time < timing.start || ended <= timing.start);
  const Ticks now = waiting_ ? timing.lead : timing.own(time);
  cued_ = waiting_ || time == 0 ? now - 1 : now;
  playback.inputs = told.inputs;
  follow_tint();
  loads_.clear();
  retuned_ = !std::ranges::equal(std::span(told.inputs).subspan(particles::in::kParam),
                                 std::span(part_->defaults).subspan(particles::in::kParam));
  opened_at_ = playback.density;

  playback.now = stopped_ && !waiting_ ? timing.own(ended) : now;
  if (!along_path) {
    troupe_.restart(told.stand.place);
  } else {
    // The path must be at rest, or playing on from the stop would add to it.
    if (stopped_) playback.path.travel(playback.path.place(), now, now);
    troupe_.aim(told.stand.place);
    troupe_.replay();
  }
  if (stopped_) troupe_.stop();
  if (now > playback.now) troupe_.advance(now - playback.now, playback.path.place());
  for (std::size_t i = 0; i < drifts_.size(); ++i) {
    drifts_[i].restart(part_->clouds[i], playback.inputs, now);
  }
}

void Act::reopen() {
  const Transform was = troupe_.playback.path.place();
  show(0, stopped_ ? 0 : particles::kNever, false);
  if (waiting_) troupe_.playback.path.reset(was);
}

void Act::advance(Ticks from, Ticks to, Events& events) {
  const Timing& timing = part_->timing;
  const Transform& target = told.stand.place;
  if (!waiting_ && (stopped_ || to < timing.cut)) return travel(to, target, events);

  particles::Playback& playback = troupe_.playback;
  const Transform before = playback.path.place();
  const auto place_at = [&](Ticks time) {
    return between(before, target, share_of(time, from, to));
  };
  if (waiting_) {
    stopped_ = stopped_ || timing.cut <= std::min(to, timing.start);
    if (stopped_ || to < timing.start) return playback.path.reset(target);
    waiting_ = false;
    troupe_.restart(place_at(timing.start));
    troupe_.aim(target);
  }
  if (timing.cut <= to) {
    travel(timing.cut, place_at(timing.cut), events);
    stop();
  }
  travel(to, target, events);
}

void Act::travel(Ticks time, const Transform& place, Events& events) {
  particles::Playback& playback = troupe_.playback;
  const Ticks from = playback.now, ticks = part_->timing.own(time) - from;
  const bool cued = !part_->cues.empty() && !stopped_;
  const Transform before = cued ? playback.path.place() : Transform{};
  if (ticks > 0) {
    troupe_.advance(ticks, place);
    for (clouds::Drift& drift : drifts_) drift.advance(playback.inputs, playback.now);
    for (const particles::Incident& incident : troupe_.incidents()) {
      events.add_incident(incident, part_->numbers[incident.layer],
                          part_->timing.outer(incident.time));
    }
  }
  if (cued) report_cues(from, before, events);
}

void Act::report_cues(Ticks from, const Transform& before, Events& events) {
  const particles::Playback& playback = troupe_.playback;
  const Ticks now = playback.now, past = std::exchange(cued_, now), period = part_->period;
  const Ticks last = period > 0 ? now / period : 0;
  // A cue may stand at the very end of a lap.
  const Ticks first =
      period > 0 ? std::max({past / period - 1, last - kMostCuedLaps, Ticks{0}}) : 0;
  for (Ticks lap = first; lap <= last; ++lap) {
    const auto due = std::ranges::upper_bound(part_->cues, past - lap * period, {}, &Cue::time);
    for (const Cue& cue : std::span(due, part_->cues.end())) {
      const Ticks time = lap * period + cue.time;
      if (time > now) break;
      const Transform place = between(before, playback.path.place(), share_of(time, from, now));
      events.add_cue(cue.index, part_->timing.outer(time), place.position);
    }
  }
}

bool Act::has_changed(const effect::Param& param) const {
  const std::size_t first = particles::in::kParam + param.slot;
  return !std::ranges::equal(std::span(told.inputs).subspan(first, param.value.size()),
                             std::span(troupe_.playback.inputs).subspan(first, param.value.size()));
}

bool Act::can_follow_params() const {
  return std::ranges::all_of(part_->params, [this](const effect::Param& param) {
    return !has_changed(param) || troupe_.allows(param, told.inputs);
  });
}

const particles::Program* Act::overfull() const {
  for (const auto& layer : part_->layers) {
    if (particles::Demand::of(*layer, told.inputs).is_past_limit(*layer)) return layer.get();
  }
  return nullptr;
}

void Act::follow_params(bool begun) {
  for (const effect::Param& param : part_->params) {
    if (!has_changed(param)) continue;
    if (!begun || waiting_) return reopen();
    const std::size_t first = particles::in::kParam + param.slot;
    std::copy_n(&told.inputs[first], param.value.size(), &troupe_.playback.inputs[first]);
    troupe_.param_changed(param);
    loads_.clear();
    retuned_ = true;
  }
}

void Act::follow_place(bool begun) {
  troupe_.aim(told.stand.place);
  if (begun) return;
  troupe_.playback.path.reset(told.stand.place);
  // Stored state depends on the emitter's rotation.
  if (part_->stepped) reopen();
}

void Act::teleport() {
  if (waiting_) return troupe_.playback.path.reset(told.stand.place);
  troupe_.teleport(told.stand.place);
}

void Act::burst(std::uint32_t count, std::optional<std::size_t> layer) {
  if (!waiting_) troupe_.burst(count, layer, told.stand.place);
}

void Act::stop() {
  stopped_ = true;
  troupe_.stop();
}

void Act::shift(Vec3 offset) { troupe_.shift(offset); }

Act::Saved Act::save() const { return {troupe_.save(), drifts_, cued_, waiting_, stopped_}; }

void Act::restore(const Saved& saved) {
  troupe_.restore(*saved.troupe);
  drifts_ = saved.drifts;
  cued_ = saved.cued;
  waiting_ = saved.waiting;
  stopped_ = saved.stopped;
  loads_.clear();
  retuned_ = true;
  follow_tint();
}

bool Act::shows_scenery() const {
  const Ticks now = troupe_.playback.now;
  return !waiting_ && !stopped_ && (part_->period > 0 ? now % part_->period : now) < part_->end;
}

bool Act::finished() const {
  if (waiting_) return stopped_;
  const bool has_more = part_->period > 0
                            ? part_->has_scenery || !part_->cues.empty()
                            : (part_->has_scenery && shows_scenery()) ||
                                  (!part_->cues.empty() && cued_ < part_->cues.back().time);
  return (stopped_ || !has_more) && troupe_.is_over();
}

looks::Moment Act::moment(looks::Overrides* overrides) {
  const particles::Playback& playback = troupe_.playback;
  const Ticks now = part_->period > 0 ? playback.now % part_->period : playback.now;
  told.inputs[particles::in::kNow] = particles::to_seconds(now);
  return {told.inputs, told.stand.place, hash_with(playback.seed, static_cast<std::uint64_t>(now)),
          overrides};
}

}  // namespace virga::world
