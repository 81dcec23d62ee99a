// How an instance lives through a reload, and goes back to a checkpoint.
#include "base/text.hpp"
#include "base/vectors.hpp"
#include "world/instance.hpp"

namespace virga::world {

struct Checkpoint {
  const Instance* instance = nullptr;
  InstanceId id;
  std::uint64_t edition = 0;
  std::weak_ptr<const void> effect;

  Clock clock;
  Ticks stopped_at = 0, liquid_lag = 0;
  bool begun = false;
  Transform place;
  Vec3 first_origin;
  particles::Inputs inputs;
  Instance::Given given;
  Array<Act::Saved> acts;
  Array<Cues> cues;
  std::shared_ptr<const LiquidLayers::Saved> liquids;
};

std::vector<Instance::Setting> Instance::settings(const CompiledEffect& effect) const {
  std::vector<Setting> all = parked_;
  const std::vector<effect::Param>& params = effect.parts[0].params;
  for (std::size_t i = 0; i < params.size(); ++i) {
    if (!given_[i]) continue;
    const double* value = &own_.told.inputs[particles::in::kParam + params[i].slot];
    std::erase_if(all, [&](const Setting& old) { return old.name == params[i].name; });
    all.push_back({params[i].name, {value, value + params[i].value.size()}});
  }
  return all;
}

void Instance::take_settings(std::vector<Setting> all) {
  const std::vector<effect::Param>& params = own_.part().params;
  given_.reset();
  parked_.clear();
  for (Setting& setting : all) {
    const auto param = std::ranges::find(params, setting.name, &effect::Param::name);
    if (param == params.end() || param->value.size() != setting.value.size()) {
      parked_.push_back(std::move(setting));
      continue;
    }
    given_.set(static_cast<std::size_t>(param - params.begin()));
    std::ranges::transform(
        setting.value, &own_.told.inputs[particles::in::kParam + param->slot],
        [&](double x) { return std::clamp(x, param->range.lo, param->range.hi); });
  }
  hand_down_params();
}

Status Instance::rehearse(const CompiledEffect& fresh) const {
  const bool flows_on = fresh.liquid_digest == effect_->liquid_digest;
  if (given_.none() && parked_.empty() && flows_on) return {};
  Instance understudy;
  understudy.services_ = services_;
  understudy.own_.told.stand = own_.told.stand;
  understudy.cast(fresh);
  understudy.take_settings(settings(*effect_));
  Status status;
  understudy.each_act([&](const Act& act) {
    if (const particles::Program* layer = act.overfull(); layer != nullptr && status) {
      status = Error{join("with the params of an instance, the layer ", quote(layer->origin().name),
                          " would pass the limit of ", kMaxParticles, " particles"),
                     layer->origin().file, layer->origin().line};
    }
  });
  if (status) status = understudy.cue_liquids(true);
  if (!status || flows_on || fresh.liquids == nullptr) return status;
  return fresh.liquids->rehearse(understudy.liquid_files());
}

Status Instance::recast(const CompiledEffect& old) {
  struct Past {
    Timing timing;
    Transform place;
  };
  const std::vector<Part>& parts = effect_->parts;
  std::vector<Setting> kept = settings(old);

  // An inner act goes on with the part that has its key.
  std::vector<std::optional<Past>> pasts(parts.size());
  pasts[0] = {{}, own_.told.stand.place};
  Array<Owned<Act>> former = std::exchange(inner_, {});
  former.resize(inner_count_);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const auto same = std::ranges::find_if(
        former, [&](const Owned<Act>& it) { return it && it->part().key == parts[i].key; });
    if (same != former.end()) pasts[i] = {(*same)->part().timing, (*same)->told.stand.place};
    inner_.push_back(same != former.end() ? std::move(*same) : make_owned<Act>());
  }
  for (const Owned<Act>& it : former) {
    if (it) it->end();
  }
  cast(*effect_);
  take_settings(std::move(kept));

  for (std::size_t i = 0; i < parts.size(); ++i) {
    Act& it = act(i);
    const std::optional<Past>& past = pasts[i];
    if (!past) it.start(services_.budget->density(), services_.space->first_origin());
    if (begun_ && past && past->timing.own(0) == parts[i].timing.own(0) &&
        past->place == it.told.stand.place) {
      it.replay(clock_.now, stopped_at_);
    } else {
      it.seek(clock_.now, stopped_at_);
    }
  }

  const auto recue = [this] { (void)cue_liquids(true); };
  if (effect_->liquid_digest != old.liquid_digest) {
    recue();
    liquid_lag_ = effect_->liquids != nullptr ? clock_.now : 0;
    return need_liquids().recast(liquid_files(), clock_.now);
  }
  if (liquids_) {
    liquids_->carry_on(liquid_files(), recue);
  } else {
    recue();
  }
  return {};
}

std::shared_ptr<const Checkpoint> Instance::checkpoint() const {
  auto made =
      make_counted<Checkpoint>(Checkpoint{.instance = this,
                                          .id = id,
                                          .edition = effect_->edition,
                                          .effect = effect_->identity,
                                          .clock = clock_,
                                          .stopped_at = stopped_at_,
                                          .liquid_lag = liquid_lag_,
                                          .begun = begun_,
                                          .place = own_.told.stand.place,
                                          .first_origin = services_.space->first_origin(),
                                          .inputs = own_.told.inputs,
                                          .given = given_,
                                          .acts = {},
                                          .cues = {},
                                          .liquids = liquids_ ? liquids_->save() : nullptr});
  for (std::size_t i = 0; i <= inner_count_; ++i) {
    const Act& it = i == 0 ? own_ : *inner_[i - 1];
    made->acts.push_back(it.save());
    made->cues.push_back(it.cues);
  }
  return made;
}

Status Instance::rewind(const Checkpoint& to) {
  if (to.instance != this || to.id != id || to.effect.expired()) {
    return Error{"the checkpoint is of another instance"};
  }
  if (to.edition != effect_->edition) {
    return Error{.message = "the checkpoint is from before its effect was reloaded", .stale = true};
  }
  const Vec3 offset = services_.space->first_origin() - to.first_origin;
  clock_ = to.clock;
  stopped_at_ = to.stopped_at;
  liquid_lag_ = to.liquid_lag;
  begun_ = to.begun;
  given_ = to.given;
  own_.told.inputs = to.inputs;
  own_.told.stand.place = to.place;
  own_.told.stand.place.position = to.place.position + offset;
  hand_down_params();
  for (std::size_t i = 0; i <= inner_count_; ++i) {
    act(i).restore(to.acts[i]);
    if (offset != Vec3{}) act(i).shift(offset);
    act(i).cues = to.cues[i];
  }
  thin(services_.budget->density());
  (void)cue_liquids(false);
  const Vec3 shift = services_.space->to_host(offset * -1);
  return to.liquids ? liquids_->restore(*to.liquids, clock_.now, {shift.x, shift.y}) : Status();
}

}  // namespace virga::world
