#include "world/liquid/pool.hpp"

#include <cmath>
#include <cstring>
#include <utility>

#include "world/liquid/guest.hpp"

namespace virga::world {
namespace {

using liquid::Liquid;
using liquid::LiquidDef;

/// Ticks between looks at one orphaned group.
constexpr std::uint64_t kOrphanPatience = 16;

/// Whether a liquid of `a` becomes one of `b` by no more than a change of gravity.
bool same_but_for_gravity(const LiquidDef& a, const LiquidDef& b) {
  const auto settings = [](const LiquidDef& def) {
    const liquid::Rectangle box = def.bounds.value_or(liquid::Rectangle{});
    return std::tuple(def.spacing, def.units, def.max_count, def.displace_oldest, box.center,
                      box.size, box.angle);
  };
  return settings(a) == settings(b);
}

/// Where the spacing has grown, particles that are now too close are left out.
void carry_over(const Liquid& from, Liquid& to) {
  for (const liquid::ParticleId id : from.ids()) {
    const liquid::Particle p = *from.particle(id);
    (void)to.add({&p.position, 1},
                 {.stuff = {.substance = p.substance, .color = p.color, .user = p.user},
                  .velocity = p.velocity});
  }
}

}  // namespace

Liquid Pool::replace(Liquid fresh) {
  stirred_ = true;
  orphans_.clear();
  return std::exchange(liquid, std::move(fresh));
}

Status Pool::reset(const LiquidDef& def) {
  Result<Liquid> fresh = Liquid::create(def);
  if (!fresh) return fresh.error();
  replace(*std::move(fresh));
  defined = false;
  return {};
}

Status Pool::redefine(const LiquidDef& def) {
  if (same_but_for_gravity(liquid.def(), def)) return liquid.set_gravity(def.gravity);
  Result<Liquid> fresh = Liquid::create(def);
  if (!fresh) return fresh.error();
  const Liquid old = replace(*std::move(fresh));
  for (const liquid::Substance& substance : old.substances().subspan(liquid.substances().size())) {
    (void)liquid.add_substance(substance);
  }
  for (Guest* guest : guests_) (void)guest->furnish();
  carry_over(old, liquid);
  return {};
}

Pool::Saved Pool::save() const {
  const std::string bytes = liquid.save();
  return {{bytes.begin(), bytes.end()}, orphans_};
}

Status Pool::restore(const Saved& saved) {
  Status restored = liquid.restore({saved.snapshot.data(), saved.snapshot.size()});
  if (restored) orphans_ = saved.orphans;
  stirred_ = true;
  return restored;
}

void Pool::shift_origin(Vec2 origin) {
  (void)liquid.shift_origin(origin);
  stirred_ = true;
}

void Pool::advance(double seconds) {
  if (host_ticks) return;
  seconds = std::min(seconds, liquid::kMaxAdvance);
  ticks_left_ = std::lround(seconds / liquid.def().tick);
  hook_in();
  (void)liquid.advance(seconds);
}

void Pool::step() {
  hook_in();
  liquid.step();
}

/// Only one call to `advance` gathers the events of all its ticks, so the guests act from hooks.
struct Pool::Relay {
  Pool* pool;
  void (Pool::*own)();
  std::function<void()> hosts;

  void operator()() const {
    (pool->*own)();
    if (hosts) hosts();
  }
};

void Pool::hook_in() {
  const liquid::Hooks none;
  const liquid::Hooks& hooks = liquid.hooks() != nullptr ? *liquid.hooks() : none;
  const auto is_ours = [](const auto& hook) { return hook.template target<Relay>() != nullptr; };
  if (is_ours(hooks.before) && is_ours(hooks.after)) return;
  liquid.set_hooks(
      {Relay{this, &Pool::before_tick, hooks.before}, Relay{this, &Pool::after_tick, hooks.after}});
}

void Pool::before_tick() {
  // A host that has wrapped these hooks in its own makes them run twice.
  if (std::exchange(ticking_, true)) return;
  const float share_of_way = 1 / static_cast<float>(std::max(ticks_left_--, 1L));
  const Guest* leader = hosted ? nullptr : anchor();
  for (Guest* guest : guests_) guest->before_tick(share_of_way, guest == leader);
}

void Pool::after_tick() {
  if (!std::exchange(ticking_, false)) return;
  stirred_ = stirred_ || liquid.statistics().awake > 0;
  for (Guest* guest : guests_) guest->make_fills();
  if (orphans_.empty() || liquid.ticks() % kOrphanPatience != 0) return;
  liquid::GroupId& group = orphans_[liquid.ticks() / kOrphanPatience % orphans_.size()];
  if (const auto members = liquid.measure(group); members && members->count > 0) return;
  (void)liquid.remove_group(group);
  group = orphans_.back();
  orphans_.pop_back();
}

void Pool::admit(Guest& guest) {
  guests_.push_back(&guest);
  if (anchor_ == nullptr && guest.layer().defines) anchor_ = &guest;
}

void Pool::dismiss(const Guest& guest) {
  std::erase(guests_, &guest);
  if (anchor_ != &guest) return;
  const auto heir =
      std::ranges::find_if(guests_, [](const Guest* other) { return other->layer().defines; });
  anchor_ = heir != guests_.end() ? *heir : nullptr;
}

bool Pool::looks_different() {
  const bool awake = liquid.statistics().awake > 0;
  const bool stirred =
      std::exchange(stirred_, awake) || awake || liquid.count() != batch_.colors.size();
  if (!stirred && !lent) return false;
  // A second view finds it as the first did, and the host can change sleeping liquid without waking
  // it. Only a comparison tells.
  const std::array arrays{std::as_bytes(liquid.shown_positions()), std::as_bytes(liquid.colors()),
                          std::as_bytes(liquid.particle_substances())};
  std::size_t size = 0;
  bool same = true;
  for (const std::span<const std::byte> bytes : arrays) {
    same = same && size + bytes.size() <= last_seen_.size() &&
           (bytes.empty() || std::memcmp(&last_seen_[size], bytes.data(), bytes.size()) == 0);
    size += bytes.size();
  }
  if (same && size == last_seen_.size()) return false;
  last_seen_.resize(size);
  auto next = last_seen_.begin();
  for (const auto bytes : arrays) next = std::copy(bytes.begin(), bytes.end(), next);
  return true;
}

LiquidBatch& Pool::batch() {
  const std::uint64_t revision = batch_.revision + (looks_different() ? 1 : 0);
  batch_ = {.source = &liquid,
            .positions = liquid.shown_positions(),
            .colors = liquid.colors(),
            .identity = weak_from_this(),
            .revision = revision};
  return batch_;
}

Result<Pool*> Pools::add(std::string_view name, const LiquidDef& def) {
  Result<Liquid> made = Liquid::create(def);
  if (!made) return made.error();
  return pools_.emplace_back(make_counted<Pool>(name, *std::move(made))).get();
}

Pool* Pools::find(std::string_view name) const {
  const auto found = std::ranges::find(pools_, name, &Pool::name);
  return found != pools_.end() && !name.empty() ? found->get() : nullptr;
}

Pool* Pools::find(const Liquid& liquid) const {
  const auto found =
      std::ranges::find_if(pools_, [&](const auto& pool) { return &pool->liquid == &liquid; });
  return found != pools_.end() ? found->get() : nullptr;
}

void Pools::sweep() {
  std::erase_if(pools_, [](const auto& pool) {
    return !pool->hosted && pool->guests().empty() && pool->keepers == 0;
  });
}

}  // namespace virga::world
