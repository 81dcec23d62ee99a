#include "particles/shelf.hpp"

#include <cstring>

namespace virga::particles {
namespace {

/// Fewer paths, or shorter ones, are as quickly written whole.
constexpr std::uint32_t kFewestPaths = 16, kFewestLegs = 8;
constexpr std::uint32_t kTurnQuads = quads_for(turn_row::kWords);
/// An age that counts from further ahead would lose digits.
constexpr Ticks kLongestLead = 4 * kSecond;
/// With the rest of the table, it must fit in the smallest texture that GL promises.
constexpr std::uint64_t kLargestShelf = 3 << 20;

}  // namespace

std::uint32_t Shelf::open(std::uint32_t start, std::uint64_t& ids) {
  const bool worth_it = askers_ >= kFewestPaths && wanted_ <= kLargestShelf * 2 / 3;
  const auto size = static_cast<std::uint32_t>(worth_it ? wanted_ + wanted_ / 2 : 0);
  if (id_ == 0 || start != start_ || overflowed_ || end_ - start_ > 4 * size) {
    id_ = ++ids;
    start_ = next_ = start;
    end_ = start + size;
  }
  ++frame_;
  wanted_ = askers_ = 0;
  overflowed_ = false;
  changes_.clear();
  return end_;
}

std::optional<PathPlace> Shelf::keep(Berth& berth, const Path& path, Rows legs, Ticks now,
                                     std::uint64_t salt, std::uint32_t* words) {
  if (id_ == 0 || legs.count() < kFewestLegs) return std::nullopt;
  const std::uint32_t quads = kLegQuads + (path.has_turned() ? kTurnQuads : 0);
  const std::uint32_t share = 16 + salt % 16;  // In 32nds.
  const std::uint32_t room = legs.count() + 2 * kFewestLegs + legs.count() * share / 64;
  ++askers_;
  wanted_ += std::uint64_t{room} * quads;

  const std::uint64_t first = path.legs().serial(legs.first), end = first + legs.count();
  const bool has_place = berth.shelf == id_ && berth.path_revision == path.revision();
  const bool goes_on = first >= berth.first && first <= berth.end &&
                       end <= berth.first + berth.legs && now <= berth.until;
  if (!has_place || !goes_on) {
    if (!has_place || berth.legs < legs.count() + kFewestLegs + legs.count() / 8) {
      if (std::uint64_t{room} * quads > end_ - next_) {
        overflowed_ = true;
        return std::nullopt;
      }
      berth = {id_, path.revision(), std::exchange(next_, next_ + room * quads), room};
    }
    berth.first = berth.end = first;
    berth.until = now + kLongestLead * share / 32;
  }

  const auto place_of = [&](std::uint64_t serial) {
    const auto skipped = static_cast<std::uint32_t>(serial - berth.first);
    return PathPlace{berth.address + skipped * kLegQuads,
                     berth.address + berth.legs * kLegQuads + skipped * kTurnQuads,
                     to_seconds(berth.until - now)};
  };
  if (berth.end < end) {
    const Rows fresh{legs.first + static_cast<std::size_t>(berth.end - first), legs.last};
    const PathPlace place = place_of(berth.end);
    path.write(fresh, berth.until, words + std::size_t{4} * place.address,
               words + std::size_t{4} * place.turn_address);
    const auto note = [&](std::uint32_t address, std::uint32_t count) {
      for (const std::uint32_t stop = address + count; address < stop; ++address) {
        Change& change = changes_.emplace_back();
        change.address = address;
        std::memcpy(change.words.data(), words + std::size_t{4} * address, sizeof change.words);
      }
    };
    note(place.address, fresh.count() * kLegQuads);
    note(place.turn_address, fresh.count() * (quads - kLegQuads));
    berth.end = end;
  }
  return place_of(first);
}

}  // namespace virga::particles
