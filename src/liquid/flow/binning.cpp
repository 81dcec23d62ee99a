#include "liquid/flow/binning.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/binning.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

HWY_INLINE Word routes_of(const Mote* moved, const Tag* tags, std::uint32_t first) {
  const Motes motes = load(moved + first);
  const auto tiles = [](Real x) HWY_ATTR {
    return floor(clamp(x, -kMaxTravel, kMaxTravel + kTile) * (1.0f / kTile));
  };
  const Real across = tiles(motes.x);
  const Real upward = tiles(motes.y);
  const auto bin = [](Real x, Real tile) HWY_ATTR {
    return low_bits(floor(clamp(x - tile * float{kTile}, 0.0f, kLastPlace) * 2.0f), kBins - 1);
  };
  const Word slot =
      low_bits(upward * float{Route::kSlotRow} + across + float{Route::kHome}, Route::kNowhere);
  return pick(clear(load(tags + first), Tag::kGone), slot, Word(Route::kNowhere))
             << Route::kSlotShift |
         (lane_words() + first) << Route::kMoteShift | bin(motes.y, upward) << 5 |
         bin(motes.x, across);
}

/// Splits routes into those that stay in their tile and the others. Returns how many stay.
std::uint32_t split_routes(const Mote* moved, const Tag* tags, std::uint32_t count,
                           std::uint32_t* stayers, std::uint32_t* leavers) {
  std::uint32_t stayed = 0;
  for (std::uint32_t i = 0; i < count; i += kWidth) {
    if (kLanes < 16 && i + kLanes <= count) {
      // Most often, all of a short vector stay.
      const Motes motes = load(moved + i);
      const auto bin = [](Real x) HWY_ATTR { return floatBitsToUint(floor(x + x) + 0x1p23f); };
      const Word column = bin(motes.x) ^ std::bit_cast<std::uint32_t>(0x1p23f);
      const Word row = bin(motes.y) ^ std::bit_cast<std::uint32_t>(0x1p23f);
      if (!any(hn::Not(same((column | row) >> 5 | load(tags + i) >> 31, 0u)))) {
        const Word home = (lane_words() + (i + (Route::kHome << 15))) << Route::kMoteShift;
        store(home | row << 5 | column, stayers + stayed);
        stayed += kLanes;
        continue;
      }
    }
    const Word routes = routes_of(moved, tags, i);
    const Test real = first_lanes(static_cast<int>(count - i));
    const Test stays = both(same(routes >> Route::kSlotShift, Route::kHome), real);
    if constexpr (kLanes == 16) {
      // Narrower vectors have no instruction for this.
      store(hn::Compress(routes.v, hn::RebindMask(kWords, unless(stays, real))),
            leavers + i - stayed);
      store(hn::Compress(routes.v, hn::RebindMask(kWords, stays)), stayers + stayed);
      stayed += hn::CountTrue(kReals, stays);
    } else {
      std::uint32_t lanes[kLanes];
      store(routes, lanes);
      const std::uint32_t bits = bits_of(stays);
      for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
        stayers[stayed] = leavers[i + lane - stayed] = lanes[lane];
        stayed += (bits >> lane) & 1;
      }
    }
  }
  return stayed;
}

/// Moves a parcel's motes to the places that `next` counts off for each bin.
void unpack(const Parcel& parcel, const Mail& mail, std::uint16_t* HWY_RESTRICT next,
            Mote* HWY_RESTRICT motes, Tag* HWY_RESTRICT tags) {
  constexpr float kFar = 4 * kMaxSpeed;
  constexpr float kLow[4] = {0, 0, -kFar, -kFar};
  constexpr float kHigh[4] = {kLastPlace, kLastPlace, kFar, kFar};
  const float shift[4] = {static_cast<float>(kTile * parcel.across),
                          static_cast<float>(kTile * parcel.upward), 0, 0};
  const Mote* from = mail.motes + parcel.base;
  const Tag* from_tags = mail.tags + parcel.base;
  const std::span routes(mail.routes + parcel.begin, parcel.count);
  if (parcel.across == 0 && parcel.upward == 0) {
    for (const std::uint32_t route : routes) {
      const std::uint32_t to = next[Route::bin(route)]++;
      tags[to] = from_tags[Route::mote(route)];
      motes[to] = from[Route::mote(route)];
    }
    return;
  }
  for (const std::uint32_t route : routes) {
    const std::uint32_t to = next[Route::bin(route)]++;
    const std::uint32_t mote = Route::mote(route);
    tags[to] = from_tags[mote];
    for (std::size_t k = 0; k < 4; k += kQuadLanes) {
      const auto value = hn::Sub(hn::LoadU(kQuad, &from[mote].x + k), hn::LoadU(kQuad, shift + k));
      const auto low = hn::LoadU(kQuad, kLow + k);
      const auto high = hn::LoadU(kQuad, kHigh + k);
      const auto raised = hn::IfThenElse(hn::Lt(value, low), low, value);
      hn::StoreU(hn::IfThenElse(hn::Lt(high, raised), high, raised), kQuad, &motes[to].x + k);
    }
  }
}

/// Counts a parcel's motes into their bins.
void tally(const Parcel& parcel, const Mail& mail, std::uint16_t* HWY_RESTRICT bins, const Mote* to,
           const Tag* to_tags) {
  const std::uint32_t* routes = mail.routes + parcel.begin;
  for (std::uint32_t begin = 0; begin < parcel.count; begin += kTile) {
    const std::uint32_t count = std::min<std::uint32_t>(kTile, parcel.count - begin);
    if (mail.distant) {
      // Meanwhile, what `unpack` will read and write comes from memory.
      const std::uint32_t first = Route::mote(routes[begin]);
      const std::uint32_t span =
          std::min(Route::mote(routes[begin + count - 1]) - first + 1, 3u * kTile);
      prefetch(mail.motes + parcel.base + first, span);
      prefetch(mail.tags + parcel.base + first, span);
      prefetch(routes + begin + 4 * std::size_t{kTile}, 1);
      prefetch(to + begin, kTile);
      prefetch(to_tags + begin, kTile);
    }
    if (count == kTile) {
      for (std::uint32_t i = 0; i < kTile; ++i) ++bins[Route::bin(routes[begin + i])];
    } else {
      for (std::uint32_t i = 0; i < count; ++i) ++bins[Route::bin(routes[begin + i])];
    }
  }
}

/// The bits that any of the tags has, and those in which any differs from the first.
std::array<std::uint32_t, 2> compare_tags(const Tag* tags, std::uint32_t count) {
  Word differences = 0u;
  std::uint32_t i = 0;
  for (; i + kLanes <= count; i += kLanes)
    differences = differences | (load(tags + i) ^ tags->bits);
  std::uint32_t differs = 0;
  for (; i < count; ++i) differs |= tags[i].bits ^ tags->bits;
  for (const std::uint32_t bits : {Tag::kSubstance, Tag::kBuried}) {
    if (!hn::AllTrue(kReals, clear(differences, bits))) differs |= bits;
  }
  return {differs | tags->bits, differs};
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {
namespace {

HWY_EXPORT(split_routes);
HWY_EXPORT(unpack);
HWY_EXPORT(tally);
HWY_EXPORT(compare_tags);

Parcel parcel_for(const Tile& tile, std::uint32_t slot, std::uint32_t begin, std::uint32_t count) {
  const int across = static_cast<int>(slot) % Route::kSlotRow - Route::kSlotReach;
  const int upward = static_cast<int>(slot) / Route::kSlotRow - Route::kSlotReach;
  return {.to = {tile.key.y + upward, tile.key.x + across},
          .base = tile.begin,
          .begin = begin,
          .count = count,
          .across = static_cast<std::int8_t>(across),
          .upward = static_cast<std::int8_t>(upward),
          .asleep = tile.asleep,
          .calm = tile.calm};
}

// Bins are summed four at a time, as the 16-bit parts of one word.
static_assert(std::endian::native == std::endian::little);
constexpr int kWordsInRow = kBins / 4;

std::uint64_t word_at(const std::uint16_t* bins) {
  std::uint64_t word = 0;
  std::memcpy(&word, bins, sizeof word);
  return word;
}

/// Notes the crowded cells in one row of them, which is two rows of bins. Returns whether it has
/// any mote.
bool note_crowds(const std::uint16_t* bins, int row, Tile& tile) {
  constexpr std::uint64_t kCrowd = 3;
  constexpr std::uint64_t kCells = 0x0000000100000001u;
  std::uint64_t crowded[kWordsInRow];
  std::uint64_t any = 0, used = 0;
  for (std::size_t word = 0; word < kWordsInRow; ++word) {
    const std::uint64_t columns = word_at(bins + 4 * word) + word_at(bins + kBins + 4 * word);
    used |= columns;
    const std::uint64_t cells = (columns + (columns >> 16)) & 0xffff * kCells;
    any |= crowded[word] = (cells + (0x10000 - kCrowd) * kCells) & 0x10000 * kCells;
  }
  const auto note = [row](std::uint16_t& rows, bool is) { rows |= static_cast<int>(is) << row; };
  note(tile.crowded, any != 0);
  note(tile.crowded_left, (crowded[0] & 0x10000) != 0);
  note(tile.crowded_right, crowded[kWordsInRow - 1] != 0);
  return used != 0;
}

/// Turns a row's counts into starts. Returns where the next row starts.
std::uint64_t accumulate(std::uint16_t* bins, std::uint64_t start) {
  constexpr std::uint64_t kEach = 0x0001000100010001u;
  for (std::size_t word = 0; word < kWordsInRow; ++word) {
    const std::uint64_t sums = word_at(bins + 4 * word) * kEach;
    const std::uint64_t starts = (sums << 16) + start * kEach;
    std::memcpy(bins + 4 * word, &starts, sizeof starts);
    start += sums >> 48;
  }
  return start;
}

void note_substances(std::span<const Tag> tags, Tile& tile) {
  const auto [some, differing] = HWY_DYNAMIC_DISPATCH(compare_tags)(tags.data(), tile.count());
  tile.has_buried = (some & Tag::kBuried) != 0;
  tile.substances = Tag{some}.substance();
  if ((differing & Tag::kSubstance) == 0) return;
  tile.substances = {};
  for (const Tag tag : tags) tile.substances = tile.substances | tag.substance();
}

}  // namespace

void route_motes(const Tile& tile, const Mote* moved, const Tag* tags, std::uint32_t* routes,
                 Binner& binner) {
  const std::uint32_t count = tile.count();
  binner.routes.resize(count);
  binner.leavers.resize(count);
  binner.parcels.clear();
  const std::uint32_t stayed = HWY_DYNAMIC_DISPATCH(split_routes)(
      moved, tags, count, binner.routes.data(), binner.leavers.data());
  std::copy_n(binner.routes.data(), stayed, routes + tile.begin);
  if (stayed > 0) binner.parcels.push_back(parcel_for(tile, Route::kHome, tile.begin, stayed));
  if (stayed == count) return;

  const std::span leavers(binner.leavers.data(), count - stayed);
  std::uint16_t* next = binner.bins.data();
  std::uint32_t low = Route::kNowhere;
  std::uint32_t high = 0;
  for (const std::uint32_t route : leavers) {
    const std::uint32_t slot = Route::slot(route);
    ++next[slot];
    low = std::min(low, slot);
    high = std::max(high, slot);
  }
  for (std::uint32_t slot = low, start = stayed; slot <= high; ++slot) {
    const std::uint32_t size = std::exchange(next[slot], static_cast<std::uint16_t>(start));
    if (size > 0 && slot != Route::kNowhere) {
      binner.parcels.push_back(parcel_for(tile, slot, tile.begin + start, size));
    }
    start += size;
  }
  for (const std::uint32_t route : leavers) routes[tile.begin + next[Route::slot(route)]++] = route;
  std::fill(next + low, next + high + 1, 0);
}

void deliver(std::span<const Parcel> parcels, const Mail& mail, Swarm& swarm, Tile& tile,
             Binner& binner) {
  constexpr std::size_t kCellRow = std::size_t{2} * kBins;
  std::uint16_t* bins = binner.bins.data();
  // Spray leaves most rows empty.
  std::uint32_t rows = tile.count() > 4 * kTile ? (1u << kTile) - 1 : 0;
  std::uint32_t counted = tile.begin;
  for (const Parcel& parcel : parcels) {
    HWY_DYNAMIC_DISPATCH(tally)(parcel, mail, bins, &swarm.motes[counted], &swarm.tags[counted]);
    counted += parcel.count;
    for (std::uint32_t i = 0; i < parcel.count && rows != (1u << kTile) - 1; ++i) {
      rows |= 1u << (Route::bin(mail.routes[parcel.begin + i]) / kCellRow);
    }
  }
  std::uint64_t start = 0;
  for (std::size_t row = 0; row < kTile; ++row) {
    const bool used =
        ((rows >> row) & 1) != 0 && note_crowds(bins + row * kCellRow, static_cast<int>(row), tile);
    if (!used) rows &= ~(1u << row);
    for (std::size_t half = 2 * row; half < 2 * row + 2; ++half) {
      tile.rows[half] = static_cast<std::uint16_t>(start);
      if (used) start = accumulate(bins + half * kBins, start);
    }
  }
  tile.rows[kBins] = static_cast<std::uint16_t>(start);
  for (const Parcel& parcel : parcels) {
    HWY_DYNAMIC_DISPATCH(unpack)
    (parcel, mail, bins, &swarm.motes[tile.begin], &swarm.tags[tile.begin]);
  }
  if (rows != 0) {
    std::fill(bins + std::countr_zero(rows) * kCellRow, bins + std::bit_width(rows) * kCellRow, 0);
  }
  note_substances({&swarm.tags[tile.begin], tile.count()}, tile);
}

}  // namespace virga::liquid
#endif
