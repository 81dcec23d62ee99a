#include "world/liquid_layers.hpp"

#include "base/text.hpp"

namespace virga::world {

Status LiquidLayers::start(std::shared_ptr<const LiquidPlan> plan, Pools& pools, Tasks* tasks) {
  plan_ = std::move(plan);
  pools_ = &pools;
  tasks_ = tasks;
  for (std::size_t i = 0; i < plan_->layers.size(); ++i) {
    guests_.emplace_back();
    if (Status seated = seat(i, pools.find(plan_->layers[i].info.pool), false); !seated) {
      if (!guests_.back()) guests_.pop_back();
      return seated;
    }
  }
  return {};
}

Status LiquidLayers::seat(std::size_t layer, Pool* pool, bool afresh) {
  const LiquidLayerPlan& keys = plan_->layers[layer];
  auto guest = std::make_unique<Guest>(plan_, layer, cues);
  liquid::LiquidDef def = guest->wanted_def();
  def.tasks = tasks_;
  Status status;
  if (pool == nullptr) {
    const Result<Pool*> made = pools_->add(keys.info.pool, def);
    if (made) pool = *made;
    if (!made) status = made.error();
  } else if (afresh && pool->guests.empty() && !pool->hosted) {
    status = pool->reset(def);
  } else if (keys.defines && !pool->defined) {
    status = pool->redefine(def);
  }
  if (pool != nullptr) {
    guests_[layer] = std::move(guest);
    const Status joined = guests_[layer]->join(*pool);
    if (status) status = joined;
  }
  if (status) return {};
  return Error{join("the layer ", quote(keys.info.name), " cannot start: ", status.error().message),
               plan_->file, keys.line};
}

Status LiquidLayers::restart(std::shared_ptr<const LiquidPlan> plan) {
  plan_ = std::move(plan);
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

Status LiquidLayers::seek(std::shared_ptr<const LiquidPlan> plan, Ticks time) {
  plan_ = std::move(plan);
  std::vector<std::size_t> replayed;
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
  const double pace = std::exchange(cues.pace, 1);
  for (const std::size_t i : replayed) {
    Pool& pool = guests_[i]->pool();
    if (pool.guests.front() == guests_[i].get()) pool.advance(particles::to_seconds(time));
  }
  cues.pace = pace;
  return status;
}

void LiquidLayers::end(bool undo) {
  plan_.reset();
  if (pools_ == nullptr) return;
  for (const auto& guest : guests_) {
    if (undo) guest->take_back();
    guest->leave();
  }
  guests_.clear();
  std::exchange(pools_, nullptr)->sweep();
}

void LiquidLayers::advance(double seconds) {
  for (const auto& guest : guests_) {
    if (guest->pool().name.empty()) guest->pool().advance(seconds);
  }
}

void LiquidLayers::teleport() {
  for (const auto& guest : guests_) guest->teleport();
}

bool LiquidLayers::has_begun() const { return std::ranges::any_of(guests_, &Guest::has_ticked); }

bool LiquidLayers::finished() const { return std::ranges::all_of(guests_, &Guest::finished); }

bool LiquidLayers::is_alone_in(const Pool& pool) const {
  return !pool.hosted && std::ranges::all_of(pool.guests, [this](const Guest* guest) {
    return &guest->cues() == &cues;
  });
}

}  // namespace virga::world
