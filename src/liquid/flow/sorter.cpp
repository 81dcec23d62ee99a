#include "liquid/flow/sorter.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "liquid/flow/step.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid {
namespace {

bool within_world(TileKey key) {
  // A little more than the host can name, so that nothing is lost as it is made.
  constexpr double kLimit = kMaxReach / (2 * kTile) + 64;
  return std::abs(key.x) < kLimit && std::abs(key.y) < kLimit;
}

}  // namespace

void Sorter::begin(const Team& team, const Swarm& swarm) {
  const std::size_t size = swarm.motes.size() + swarm.arrivals.size();
  motes_.resize(size);
  tags_.resize(size);
  routes_.resize(size);
  scratch_.reserve(team);
  sent_.reset(team, swarm.tiles.size() + 1);
}

void Sorter::send(const Swarm& swarm, std::size_t tile, int worker) {
  const std::uint32_t begin = swarm.tiles[tile].begin;
  send(swarm, tile, &swarm.motes[begin], &swarm.tags[begin], worker);
}

void Sorter::send(const Swarm& swarm, std::size_t tile, const Mote* moved, const Tag* tags,
                  int worker) {
  const Tile& from = swarm.tiles[tile];
  if (moved != &motes_[from.begin]) std::copy_n(moved, from.count(), &motes_[from.begin]);
  std::copy_n(tags, from.count(), &tags_[from.begin]);
  route(from, moved, tags, worker, tile);
}

void Sorter::route(const Tile& tile, const Mote* moved, const Tag* tags, int worker,
                   std::size_t item) {
  Binner& binner = scratch_[worker];
  route_motes(tile, moved, tags, routes_.data(), binner);
  for (const Parcel& parcel : binner.parcels) sent_.add(item, worker, parcel);
}

void Sorter::send_arrivals(Swarm& swarm, std::size_t item) {
  // Each run of arrivals for one tile poses as a tile. The sort of parcels brings them together.
  auto at = static_cast<std::uint32_t>(swarm.motes.size());
  for (auto next = swarm.arrivals.begin(); next != swarm.arrivals.end();) {
    Tile run{.key = next->key, .begin = at};
    for (; next != swarm.arrivals.end() && next->key == run.key && run.count() < Tile::kMaxMotes;
         ++next, ++at, ++run.rows[kBins]) {
      motes_[at] = next->mote;
      tags_[at] = next->tag;
    }
    route(run, &motes_[run.begin], &tags_[run.begin], 0, item);
  }
  swarm.arrivals.clear();
}

void Sorter::collect() {
  parcels_.clear();
  sent_.each([this](Parcel parcel) {
    parcel.order = static_cast<std::uint32_t>(parcels_.size());
    parcels_.push_back(parcel);
  });
  std::ranges::sort(parcels_, {}, [](const Parcel& parcel) {
    return std::pair(parcel.to.number(), parcel.order);
  });
}

bool Sorter::sleepers_stay(const Swarm& swarm) const {
  std::size_t count = 0;
  std::size_t end = 0;
  auto parcel = parcels_.begin();
  for (const Tile& tile : swarm.tiles) {
    if (!tile.asleep) continue;
    count += tile.count();
    end = std::max<std::size_t>(end, tile.begin + tile.count());
    while (parcel != parcels_.end() && parcel->to < tile.key) ++parcel;
    if (parcel != parcels_.end() && parcel->to == tile.key) return false;
  }
  return count == end;
}

void Sorter::drop(Parcel& parcel, std::uint32_t keep, bool crushed) {
  const Point origin = TileKey{parcel.to.y - parcel.upward, parcel.to.x - parcel.across}.origin();
  for (std::uint32_t i = keep; i < parcel.count; ++i) {
    const std::uint32_t mote = parcel.base + Route::mote(routes_[parcel.begin + i]);
    dropped_.push_back({tags_[mote], origin + Point{motes_[mote].x, motes_[mote].y}, crushed});
  }
  parcel.count = keep;
}

void Sorter::lay_out(Swarm& swarm, bool keep_sleepers) {
  tiles_.clear();
  deliveries_.clear();
  std::uint32_t size = 0;
  auto old = swarm.tiles.begin();
  const auto keep_until = [&](const TileKey* key) {
    for (; keep_sleepers && old != swarm.tiles.end() && (key == nullptr || old->key < *key);
         ++old) {
      if (!old->asleep) continue;
      tiles_.push_back(*old);
      size += old->count();
    }
  };
  for (std::uint32_t begin = 0, end = 0; begin < parcels_.size(); begin = end) {
    Tile tile{.key = parcels_[begin].to, .calm = 0xffff, .asleep = true};
    const bool inside = within_world(tile.key);
    for (; end < parcels_.size() && parcels_[end].to == tile.key; ++end) {
      Parcel& parcel = parcels_[end];
      const std::uint32_t room = inside ? Tile::kMaxMotes - tile.count() : 0;
      if (parcel.count > room) drop(parcel, room, inside);
      tile.rows[kBins] += parcel.count;
      tile.calm = std::min(tile.calm, parcel.calm);
      tile.asleep = tile.asleep && parcel.asleep;
    }
    if (!inside) continue;
    keep_until(&tile.key);
    deliveries_.push_back({static_cast<std::uint32_t>(tiles_.size()), begin, end});
    tiles_.push_back(tile);
  }
  keep_until(nullptr);
  for (const bool asleep : {true, false}) {
    for (const Delivery& delivery : deliveries_) {
      Tile& tile = tiles_[delivery.tile];
      if (tile.asleep == asleep) tile.begin = std::exchange(size, size + tile.count());
    }
  }
  swarm.tiles.swap(tiles_);
  swarm.motes.resize(size);
  swarm.tags.resize(size);
}

void Sorter::finish(Team& team, Swarm& swarm) {
  dropped_.clear();
  // Taps bring as many in every tick, and keep their room.
  const std::size_t arrived = swarm.arrivals.size();
  const bool many_arrived = arrived > std::max(swarm.motes.size() / 16 + 256, 2 * last_arrived_);
  if (arrived > 0) last_arrived_ = arrived;
  send_arrivals(swarm, swarm.tiles.size());
  collect();
  const bool keep_sleepers = sleepers_stay(swarm);
  if (!keep_sleepers) {
    team.each(swarm.tiles.size(), kLeastSharedTiles, [&](std::size_t tile, int worker) {
      if (swarm.tiles[tile].asleep) send(swarm, tile, worker);
    });
    collect();
  }
  lay_out(swarm, keep_sleepers);

  team.each(deliveries_.size(), kLeastSharedTiles, [&](std::size_t item, int worker) {
    const Delivery delivery = deliveries_[item];
    deliver({&parcels_[delivery.begin], delivery.end - delivery.begin}, mail(), swarm,
            swarm.tiles[delivery.tile], scratch_[worker]);
  });
  swarm.stale = false;
  if (many_arrived) {
    // A fill needs far more room than a step does.
    swarm.arrivals.shrink_to_fit();
    parcels_ = Array<Parcel>();
    sent_ = {};
  }
}

std::size_t Sorter::bytes() const {
  return motes_.bytes() + tags_.bytes() + routes_.bytes() + scratch_.bytes() + sent_.bytes() +
         bytes_of(parcels_, tiles_, deliveries_, dropped_);
}

}  // namespace virga::liquid
