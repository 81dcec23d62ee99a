// Sorts motes back into their tiles and bins after they have moved. Each tile first routes its own
// motes into parcels, one for each tile that they went to; each tile then sorts what it was sent.
// Both halves are shared among threads, and neither depends on how.
#pragma once

#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/flow/binning.hpp"
#include "liquid/flow/team.hpp"
#include "liquid/swarm.hpp"

namespace virga::liquid {

class Sorter {
 public:
  /// A mote for which there was no place.
  struct Dropped {
    Tag tag{};
    Point position{};
    bool crushed = false;  ///< Its tile was full. Otherwise it has left the world.
  };

  /// Starts a sort of the swarm as it stands.
  void begin(const Team& team, const Swarm& swarm);
  /// Takes a tile's motes at their new places, relative to the tile. Both lists may be read beyond
  /// their ends. Every tile that is awake must be sent, from any thread.
  void send(const Swarm& swarm, std::size_t tile, const Mote* moved, const Tag* tags, int worker);
  /// The same for a tile that has not moved.
  void send(const Swarm& swarm, std::size_t tile, int worker);
  /// Rebuilds the swarm from what was sent, what sleeps and what has arrived.
  void finish(Team& team, Swarm& swarm);

  /// Room for one mote for each of the swarm's, free until its tile is sent.
  [[nodiscard]] std::span<Mote> motes() { return {motes_.data(), motes_.size()}; }
  /// The same for one word.
  [[nodiscard]] std::uint32_t* words() { return routes_.data(); }
  [[nodiscard]] Mail mail() const {
    return {motes_.data(), tags_.data(), routes_.data(), motes_.size() > 30000};
  }
  /// Of the last sort.
  [[nodiscard]] std::span<const Dropped> dropped() const { return dropped_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  void route(const Tile& tile, const Mote* moved, const Tag* tags, int worker, std::size_t item);
  void send_arrivals(Swarm& swarm, std::size_t item);
  void collect();
  [[nodiscard]] bool sleepers_stay(const Swarm& swarm) const;
  void lay_out(Swarm& swarm, bool keep_sleepers);
  void drop(Parcel& parcel, std::uint32_t keep, bool crushed);

  Buffer<Mote> motes_;
  Buffer<Tag> tags_;
  Buffer<std::uint32_t> routes_;
  PerWorker<Binner> scratch_;
  Harvest<Parcel> sent_;
  Array<Parcel> parcels_;
  Array<Tile> tiles_;
  /// A tile to be filled, and its parcels.
  struct Delivery {
    std::uint32_t tile = 0, begin = 0, end = 0;
  };
  Array<Delivery> deliveries_;
  Array<Dropped> dropped_;
  std::size_t last_arrived_ = 0;  ///< In the last sort that had any. It changes no result.
};

}  // namespace virga::liquid
