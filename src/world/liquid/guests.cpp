#include "world/liquid/guests.hpp"

#include "base/text.hpp"
#include "world/liquid/frame.hpp"

namespace virga::world {

void Guests::assign(std::span<Cues* const> files) {
  roles_.clear();
  for (Cues* cues : files) {
    cues->owner = this;
    for (std::size_t i = 0; i < cues->plan->layers.size(); ++i) roles_.push_back({cues, i});
  }
}

Status Guests::start(std::span<Cues* const> files) {
  assign(files);
  for (std::size_t i = 0; i < roles_.size(); ++i) {
    guests_.emplace_back();
    if (Status seated = seat(i, pools_.find(roles_[i].keys().info.pool), false); !seated) {
      if (!guests_.back()) guests_.pop_back();
      return seated;
    }
  }
  return {};
}

Status Guests::seat(std::size_t role, Pool* pool, bool afresh, std::optional<Ticks> time) {
  const LiquidLayerPlan& keys = roles_[role].keys();
  auto guest = make_owned<Guest>(*roles_[role].cues, roles_[role].layer, time);
  liquid::LiquidDef def = guest->wanted_def();
  def.tasks = tasks_;
  def.allocator = MemoryScope::source();
  Status status;
  if (pool == nullptr) {
    const Result<Pool*> made = pools_.add(keys.info.pool, def);
    if (made) pool = *made;
    if (!made) status = made.error();
  } else if (afresh && pool->guests().empty() && !pool->hosted) {
    status = pool->reset(def);
  } else if (keys.defines && !pool->defined) {
    status = pool->redefine(def);
  }
  if (pool != nullptr) {
    guests_[role] = std::move(guest);
    const Status joined = guests_[role]->join(*pool);
    if (status) status = joined;
  }
  if (status) return {};
  return Error{join("the layer ", quote(keys.info.name), " cannot start: ", status.error().message),
               roles_[role].cues->plan->file, keys.line};
}

Status Guests::restart() {
  // A liquid in which nothing else has happened is made anew, to the same bits as at `start`.
  const auto is_untouched = [](const Pool& pool) { return !pool.lent && pool.liquid.ticks() == 0; };
  for (const auto& guest : guests_) {
    const Pool& pool = guest->pool();
    if (!is_untouched(pool) || !is_alone_in(pool)) guest->take_back();
    guest->leave();
  }
  Status status;
  for (std::size_t i = 0; i < guests_.size(); ++i) {
    Pool& pool = guests_[i]->pool();
    const Status seated = seat(i, &pool, is_untouched(pool));
    if (status) status = seated;
  }
  return status;
}

Status Guests::seek(Ticks time) {
  Array<std::size_t> replayed;
  for (std::size_t i = 0; i < guests_.size(); ++i) {
    const Pool& pool = guests_[i]->pool();
    if (pool.host_ticks) continue;
    if (is_alone_in(pool)) {
      replayed.push_back(i);
      guests_[i]->leave();
    } else {
      guests_[i]->jump(time);
    }
  }
  Status status;
  for (const std::size_t i : replayed) {
    const Status seated = seat(i, &guests_[i]->pool(), true);
    if (status) status = seated;
  }
  if (replayed.empty()) return status;
  const double pace = roles_[0].cues->pace;
  for (const Role& role : roles_) role.cues->pace = 1;
  for (const std::size_t i : replayed) {
    Pool& pool = guests_[i]->pool();
    if (pool.guests().front() == guests_[i].get()) pool.advance(particles::to_seconds(time));
  }
  for (const Role& role : roles_) role.cues->pace = pace;
  return status;
}

void Guests::end(bool undo) {
  if (guests_.empty() && kept_.empty()) return;
  for (const auto& guest : guests_) {
    if (undo) guest->take_back();
    guest->leave();
  }
  guests_.clear();
  for (Pool* pool : kept_) --pool->keepers;
  kept_.clear();
  pools_.sweep();
}

void Guests::carry_on(std::span<Cues* const> files, const std::function<void()>& recue) {
  Array<Placement> targets;
  for (const auto& guest : guests_) targets.push_back(guest->cues().target);
  recue();
  auto target = targets.begin();
  for (Cues* cues : files) {
    for (std::size_t i = 0; i < cues->plan->layers.size(); ++i) cues->target = *target++;
  }
  for (const auto& guest : guests_) guest->carry_on();
}

Array<Pool*> Guests::inherit(std::span<const Owned<Guest>> old) const {
  Array<Pool*> heirlooms(roles_.size());
  const auto offer = [&](Pool& pool, const auto& suits) {
    if (!pool.name.empty() || std::ranges::count(heirlooms, &pool) > 0) return;
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (heirlooms[i] != nullptr || !roles_[i].keys().info.pool.empty() || !suits(roles_[i])) {
        continue;
      }
      heirlooms[i] = &pool;
      return;
    }
  };
  // By name, and failing that in order.
  for (const auto& guest : old) {
    offer(guest->pool(), [&](const Role& role) {
      return role.cues == &guest->cues() && role.keys().info.name == guest->layer().info.name;
    });
  }
  const auto any = [](const Role& /*role*/) { return true; };
  for (const auto& guest : old) offer(guest->pool(), any);
  for (Pool* pool : kept_) offer(*pool, any);
  return heirlooms;
}

Status Guests::recast(std::span<Cues* const> files, Ticks time) {
  // Where others play too, it must not pour again what it has poured.
  Array<const Pool*> crowded;
  for (const auto& pool : pools_.all()) {
    if (!pool->name.empty() && !is_alone_in(*pool)) crowded.push_back(pool.get());
  }
  const bool begun = has_begun();
  const Array<Owned<Guest>> old = std::exchange(guests_, {});
  for (const auto& guest : old) {
    guest->take_back();
    guest->leave();
  }
  assign(files);
  const Array<Pool*> heirlooms = inherit(old);
  guests_.resize(roles_.size());
  Status status;
  for (std::size_t i = 0; i < roles_.size(); ++i) {
    Pool* pool = heirlooms[i] != nullptr ? heirlooms[i] : pools_.find(roles_[i].keys().info.pool);
    const bool late = begun && std::ranges::count(crowded, pool) > 0;
    const Status seated = seat(i, pool, true, late ? std::optional(time) : std::nullopt);
    if (status) status = seated;
  }
  for (const auto& guest : old) {
    Pool& pool = guest->pool();
    if (!pool.lent || pool.hosted || !pool.guests().empty() || pool.keepers > 0) continue;
    (void)pool.reset(pool.liquid.def());
    ++pool.keepers;
    kept_.push_back(&pool);
  }
  pools_.sweep();
  return status;
}

std::shared_ptr<const Guests::Saved> Guests::save() const {
  Saved saved;
  for (const auto& guest : guests_) {
    saved.guests.push_back(*guest);
    Pool& pool = guest->pool();
    if (is_alone_in(pool) && is_first_in_pool(*guest)) saved.pools.emplace_back(&pool, pool.save());
  }
  return make_counted<Saved>(std::move(saved));
}

Status Guests::restore(const Saved& saved, Ticks time, Vec2 shift) {
  Array<const Pool*> restored;
  for (const auto& [pool, state] : saved.pools) {
    if (!is_alone_in(*pool)) continue;
    if (Status status = pool->restore(state); !status) return status;
    restored.push_back(pool);
    if (shift != Vec2{}) pool->shift_origin(shift);
  }
  for (std::size_t i = 0; i < guests_.size(); ++i) {
    if (std::ranges::count(restored, &guests_[i]->pool()) == 0) {
      guests_[i]->jump(time);
      continue;
    }
    *guests_[i] = saved.guests[i];
    if (shift != Vec2{}) guests_[i]->shift_origin(shift);
  }
  return {};
}

void Guests::advance(double seconds) {
  for (const auto& guest : guests_) {
    if (guest->pool().name.empty()) guest->pool().advance(seconds);
  }
}

void Guests::teleport() {
  for (const auto& guest : guests_) guest->teleport();
}

void Guests::shift_origin(Vec2 origin) {
  for (const auto& guest : guests_) guest->shift_origin(origin);
}

Pool* Guests::drawn_by(const Cues& file, std::size_t rank) const {
  const Guest& it = guest(file, rank);
  return it.pool().anchor() == &it && it.pool().liquid.count() > 0 ? &it.pool() : nullptr;
}

Box Guests::bounds(const Cues& file, std::size_t rank) const {
  return bounds_of(batch_of(guest(file, rank).pool(), space_));
}

void Guests::read(const Cues& file, std::size_t rank, std::uint32_t layer,
                  std::vector<Particle>& into) const {
  const Guest& it = guest(file, rank);
  if (is_first_in_pool(it)) read_liquid(it, space_, layer, into);
}

bool Guests::has_begun() const { return std::ranges::any_of(guests_, &Guest::has_ticked); }

bool Guests::finished() const { return std::ranges::all_of(guests_, &Guest::finished); }

const Guest& Guests::guest(const Cues& file, std::size_t rank) const {
  const auto first = std::ranges::find(roles_, &file, &Role::cues) - roles_.begin();
  return *guests_[static_cast<std::size_t>(first) + rank];
}

bool Guests::is_first_in_pool(const Guest& guest) const {
  const auto shares = [&](const auto& other) { return &other->pool() == &guest.pool(); };
  return std::ranges::find_if(guests_, shares)->get() == &guest;
}

bool Guests::is_alone_in(const Pool& pool) const {
  return !pool.hosted && std::ranges::all_of(pool.guests(), [this](const Guest* guest) {
    return guest->cues().owner == this;
  });
}

}  // namespace virga::world
