#include "world/instance.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/vectors.hpp"

namespace virga::world {

Status Instance::start(LoadedEffect& effect, const Services& services, const Stand& stand,
                       const Seeding& seeding) {
  effect_ = &effect;
  services_ = services;
  seeding_ = seeding;
  clock_ = {};
  liquid_lag_ = 0;
  stopped_at_ = particles::kNever;
  time_scale_ = 1;
  paused_ = begun_ = false;
  given_.reset();
  own_.told.stand = stand;
  cast(effect);
  hand_down_params();
  const double density = services.budget->density();
  each_act([&](Act& act) { act.start(density, services.space->first_origin()); });
  if (!effect.has_plans) return {};
  Status started = cue_liquids(true);
  if (!started || effect.liquids == nullptr) return started;
  started = need_liquids().start(liquid_files());
  if (!started) liquids_->end(true);
  return started;
}

void Instance::cast(const CompiledEffect& effect) {
  inner_count_ = effect.parts.size() - 1;
  while (inner_.size() < inner_count_) inner_.push_back(make_owned<Act>());
  const std::uint64_t own = effect.parts[0].seed;
  const std::uint64_t seed =
      seeding_.given.value_or(seeding_.plays == 0 ? own : hash_with(own, seeding_.plays));
  for (std::size_t i = 0; i < effect.parts.size(); ++i) {
    const Part& part = effect.parts[i];
    act(i).assign(part, *services_.evaluator,
                  i == 0 ? seed : hash_with(hash_with(seed, part.key), part.seed));
    if (!part.liquids) act(i).cues.plan.reset();
  }
}

void Instance::hand_down_params() {
  for (const Owned<Act>& it : inner()) {
    const Casting& casting = it->part().casting;
    it->stand = casting.apply(act(casting.parent).told.inputs, it->part().params, it->told.inputs);
  }
  hand_down_stand();
}

void Instance::hand_down_stand() {
  for (const Owned<Act>& it : inner()) {
    it->told.stand = within(act(it->part().casting.parent).told.stand, it->stand);
  }
}

void Instance::end() {
  each_act([](Act& act) { act.end(); });
  if (liquids_) liquids_->end(false);
  overrides.uniforms.clear();
  overrides.attributes.clear();
  parked_.clear();
}

Status Instance::cue_liquids(bool anew) {
  Status status;
  each_act([&](Act& act) {
    const Part& part = act.part();
    if (!part.liquids) return;
    Cues& cues = act.cues;
    const Placement target = services_.space->in_plane(act.told.stand.place);
    // A liquid's spacing is fixed, and with it the scale.
    cues.target = anew ? target : cues.target.at(target.pose());
    cues.origin = services_.space->in_plane({services_.space->first_origin()});
    cues.z = act.told.stand.place.position.z;
    cues.tint = act.told.stand.tint;
    cues.inputs = act.told.inputs;
    cues.pace = pace();
    cues.stopped = stopped_at_ != particles::kNever;
    if (!anew) return;
    cues.start = part.timing.liquid_start;
    cues.cut = part.timing.liquid_cut - cues.start;
    const auto plan = part.liquids->plan(act.told.inputs);
    if (plan) cues.plan = *plan;
    if (!plan && status) status = plan.error();
  });
  return status;
}

Array<Cues*> Instance::liquid_files() {
  Array<Cues*> files;
  each_act([&](Act& act) {
    if (act.part().liquids) files.push_back(&act.cues);
  });
  return files;
}

LiquidLayers& Instance::need_liquids() {
  if (!liquids_) liquids_ = effect_->liquids->make_layers();
  return *liquids_;
}

Status Instance::update_liquids() {
  if (!effect_->has_plans) return {};
  if (begun_ || (liquids_ && liquids_->has_begun())) return cue_liquids(false);
  const Status cued = cue_liquids(true);
  return cued && liquids_ ? liquids_->restart() : cued;
}

void Instance::set_pace(bool paused, double time_scale) {
  paused_ = paused;
  time_scale_ = time_scale;
  (void)cue_liquids(false);
}

void Instance::set_tint(Color tint) {
  own_.told.stand.tint = tint;
  hand_down_stand();
  each_act([](Act& act) { act.follow_tint(); });
  (void)cue_liquids(false);
}

Status Instance::seek(double seconds) {
  if (effect_->liquids != nullptr && seconds > liquid::kMaxAdvance) {
    return Error{join("liquid has to be played to reach a time, which must be within the limit of ",
                      liquid::kMaxAdvance, " seconds, but is ", seconds)};
  }
  for (std::size_t i = 0; i <= inner_count_; ++i) {
    if (!act(i).part().liquids) continue;
    if (const auto plan = act(i).part().liquids->plan(act(i).told.inputs); !plan)
      return plan.error();
  }
  clock_ = {particles::to_ticks(seconds)};
  stopped_at_ = particles::kNever;
  liquid_lag_ = 0;
  begun_ = clock_.now > 0;
  each_act([this](Act& act) { act.seek(clock_.now, stopped_at_); });
  (void)cue_liquids(true);
  return liquids_ ? liquids_->seek(clock_.now) : Status();
}

double Instance::own_seconds(double seconds) const {
  return std::min(seconds * pace(), kMaxTime - time());
}

void Instance::advance(double seconds, Events& events) {
  const Ticks from = clock_.now, ticks = clock_.advance(own_seconds(seconds));
  if (effect_->liquids != nullptr) liquids_->advance(particles::to_seconds(ticks));
  if (ticks == 0) {
    // What moves while its time stands still leaves no trail.
    bool in_place = true;
    each_act([&](const Act& act) { in_place = in_place && act.is_in_place(); });
    if (pace() == 0 && !in_place) teleport(own_.told.stand.place);
    return;
  }
  begun_ = true;
  events.open(id, serial, effect_->info);
  each_act([&](Act& act) { act.advance(from, clock_.now, events); });
}

Status Instance::move(const Transform& place) {
  if (place == own_.told.stand.place) return {};
  const auto tell = [this](const Transform& at) {
    own_.told.stand.place = at;
    hand_down_stand();
    return update_liquids();
  };
  const Transform before = own_.told.stand.place;
  if (Status updated = tell(place); !updated) {
    (void)tell(before);
    return updated;
  }
  each_act([this](Act& act) { act.follow_place(begun_); });
  return {};
}

Status Instance::teleport(const Transform& place) {
  if (Status moved = move(place); !moved) return moved;
  if (liquids_) liquids_->teleport();
  if (begun_) each_act([](Act& act) { act.teleport(); });
  return {};
}

Status Instance::set(const effect::Param& param, std::span<const float> value) {
  const auto told =
      std::span(own_.told.inputs).subspan(particles::in::kParam + param.slot, value.size());
  std::array<double, 4> before{};
  for (std::size_t i = 0; i < told.size(); ++i) {
    before[i] =
        std::exchange(told[i], std::clamp<double>(value[i], param.range.lo, param.range.hi));
  }
  if (!std::equal(told.begin(), told.end(), before.begin())) {
    hand_down_params();
    bool fits = true;
    each_act([&](const Act& act) { fits = fits && act.can_follow_params(); });
    Status status =
        fits ? update_liquids()
             : Error{join("with that value of ", quote(param.name),
                          " a layer would pass the limit of ", kMaxParticles, " particles")};
    if (!status) {
      std::copy_n(before.begin(), told.size(), told.begin());
      hand_down_params();
      if (fits) (void)update_liquids();
      return status;
    }
    own_.follow_params(begun_);
    for (const Owned<Act>& act : inner()) {
      act->follow_params(begun_);
      act->follow_place(begun_);
      act->follow_tint();
    }
  }
  given_.set(static_cast<std::size_t>(&param - own_.part().params.data()));
  return {};
}

void Instance::burst(std::uint32_t count, std::string_view layer, Budget& budget) {
  begun_ = true;
  each_act([&](Act& act) {
    const std::span<const std::uint32_t> numbers = act.part().numbers;
    if (numbers.empty() || act.waiting()) return;
    const auto is_asked = [&](std::size_t i) {
      return layer.empty() || effect_->is_named(numbers[i], layer);
    };
    std::size_t asked = 0;
    double total = 0, life = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (!is_asked(i)) continue;
      ++asked;
      if (!budget.has_limit() || !effect_->takes_bursts(numbers[i])) continue;
      total += std::min<double>(count, act.load(i).quota);
      life = std::max(life, act.load(i).life);
    }
    if (total > 0) act.thin(budget.admit(total, life / std::max(time_scale_, 0.1)), true);
    if (asked == numbers.size()) return act.burst(count, {});
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (is_asked(i)) act.burst(count, i);
    }
  });
}

void Instance::stop() {
  begun_ = true;
  stopped_at_ = std::min(stopped_at_, clock_.now);
  each_act([](Act& act) { act.stop(); });
  (void)cue_liquids(false);
}

void Instance::shift_origin(Vec3 origin) {
  Vec3& position = own_.told.stand.place.position;
  position = position - origin;
  hand_down_stand();
  each_act([&](Act& act) { act.shift(origin * -1); });
  (void)cue_liquids(false);
  const Vec3 by = services_.space->to_host(origin);
  if (liquids_) liquids_->shift_origin({by.x, by.y});
}

void Instance::thin(double density) {
  each_act([&](Act& act) { act.thin(density, begun_); });
}

double Instance::claim(Budget& budget, double seconds) {
  const Ticks to = clock_.now + Clock(clock_).advance(own_seconds(seconds));
  double opening = 0;
  each_act([&](Act& act) { opening += act.claim(budget, clock_.now, to, begun_); });
  return opening;
}

void Instance::follow_budget(double density, double brake) {
  each_act([&](Act& act) { act.follow_budget(density, brake, begun_); });
}

bool Instance::finished() const {
  return (stopped_at_ != particles::kNever || !effect_->on_demand) && own_.finished() &&
         std::ranges::all_of(inner(), &Act::finished) && (!liquids_ || liquids_->finished());
}

}  // namespace virga::world
