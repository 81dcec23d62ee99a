#include "liquid/flow/pairs.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/hash.hpp"
#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/pairs.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

/// Particles closer than this, in cells, each move apart by `kYield` of the overlap.
constexpr float kApart = 0.48f;
constexpr float kYield = 0.6f;
constexpr float kMostPush = 0.25f;
/// The reach of mixing and of repulsion, in cells.
constexpr float kSocialReach = 0.95f;

/// What `Crowd::X` gains from one row to the next.
constexpr float kRowStep = 2 * kTile;
/// The most places that a search looks to each side. Only crushed liquid has pairs farther apart.
constexpr int kMostOffset = 40;
constexpr float kNudge = 1.0f / 1024;
constexpr int kPad = static_cast<int>(Buffer<float>::kSlack);
static_assert(kMostOffset + kTile + 4 <= kPad);

/// Lists a tile's motes, with those within `reach` rows and columns of bins.
class Lister {
 public:
  Lister(const Swarm& swarm, const Neighbours& around, int reach, bool social, Crowd& crowd)
      : swarm_(swarm), around_(around), reach_(reach), social_(social), crowd_(crowd) {}

  /// Returns the count. `starts` gets where each of the tile's own rows is listed.
  HWY_INLINE int list(std::array<int, kBins>& starts) {
    const Tile& own = swarm_.tiles[around_[4]];
    reserve(own.count());
    for (int row = -reach_; row < kBins + reach_; ++row) {
      const int band = row < 0 ? 0 : row < kBins ? 1 : 2;
      if (band == 1) starts[row] = size_;
      // Rows that are out of every own mote's reach.
      if (own.rows[std::clamp(row - reach_, 0, kBins)] ==
          own.rows[std::clamp(row + reach_ + 1, 0, kBins)]) {
        continue;
      }
      add(band, 0, row);
      if (band == 1) starts[row] = size_;
      add(band, 1, row);
      add(band, 2, row);
    }
    std::fill_n(crowd_.columns[Crowd::X].data() - kPad, kPad, -1e4f);
    std::fill_n(crowd_.columns[Crowd::X].data() + size_, kPad, 1e4f);
    return size_;
  }

 private:
  void reserve(std::size_t more) {
    const std::size_t size = size_ + more + kTile;
    if (size <= crowd_.columns[social_ ? Crowd::NewAlpha : Crowd::X].size()) return;
    const std::size_t roomy = std::max(size + size / 4, crowd_.motes.size());
    for (Buffer<float>& column :
         std::span(crowd_.columns)
             .first(social_ ? crowd_.columns.size() : std::size_t{Crowd::Mixing})) {
      column.resize(roomy);
    }
    crowd_.motes.resize(roomy);
  }

  HWY_INLINE void add(int band, int side, int row) {
    const std::uint32_t index = around_[3 * band + side];
    if (index == kNoNeighbour) return;
    const Tile& tile = swarm_.tiles[index];
    const std::size_t its_row = (row + kBins) % kBins;
    std::uint32_t begin = tile.begin + tile.rows[its_row];
    std::uint32_t end = tile.begin + tile.rows[its_row + 1];
    const Mote* motes = swarm_.motes.data();
    const float margin = 0.5f * static_cast<float>(reach_);
    const Vec2 shift{static_cast<float>(kTile * (side - 1)) + kRowStep * static_cast<float>(row),
                     static_cast<float>(kTile * (band - 1))};
    if (side == 0) {
      const std::uint32_t first = std::exchange(begin, end);
      while (begin > first && motes[begin - 1].x >= kTile - margin) --begin;
    } else if (side == 2) {
      const std::uint32_t last = std::exchange(end, begin);
      while (end < last && motes[end].x < margin) ++end;
    }
    if (side != 1 && begin == end) return;
    reserve(end - begin);
    float* x = crowd_.columns[Crowd::X].data() + size_ - begin;
    float* y = crowd_.columns[Crowd::Y].data() + size_ - begin;
    std::uint32_t* who = crowd_.motes.data() + size_ - begin;
    for (std::uint32_t i = begin; i < end; i += side == 1 ? kWidth : 1) {
      if (side == 1) {
        const Motes some = load(motes + i);
        store(some.x + shift.x, x + i);
        store(some.y + shift.y, y + i);
        if (social_) store(lane_words() + i, who + i);
      } else {
        x[i] = motes[i].x + shift.x;
        y[i] = motes[i].y + shift.y;
        who[i] = i;
      }
    }
    size_ += static_cast<int>(end - begin);
  }

  const Swarm& swarm_;
  const Neighbours& around_;
  int reach_;
  bool social_;
  Crowd& crowd_;
  int size_ = 0;
};

constexpr int kVectors = kTile / kWidth;

/// Calls `meet(vector, other, dx)` for a group of `kTile` listed motes and all that may be within
/// `radius` of them, `rows` rows up. The list rises along each row, so each mote's neighbours lie
/// at about the same offset from it, and one load fetches a candidate for every lane. `middle` is
/// where the search of the last group began.
template <class Meet>
HWY_INLINE void search(const float* x, int group, int size, int rows, float radius, int& middle,
                       const Meet& meet) {
  const float shift = kRowStep * static_cast<float>(rows);
  int offset = 0;
  if (rows != 0) {
    const int lane = std::min(kTile / 2, size - 1 - group);
    const float wanted = x[group + lane] + shift;
    for (int count = kTile; count == kTile; middle += count) {
      count = 0;
      for (int i = 0; i < kTile; i += kWidth) {
        count += static_cast<int>(hn::CountTrue(kReals, load(x + middle + i) < wanted));
      }
    }
    offset = middle - group - lane;
  }
  // Motes are sorted only by bin, so a lane is done once its candidate is in the last bin in reach.
  const auto sweep = [&](int first, int stride) HWY_ATTR {
    for (int at = first, tries = 0; tries < kMostOffset; tries += 2, at += 2 * stride) {
      Test more = hn::FirstN(kReals, 0);
      for (int i = 0; i < kTile; i += kWidth) {
        // The nudge parts motes that are in the very same place.
        const Real own =
            load(x + group + i) + (rows == 0 ? -kNudge * static_cast<float>(stride) : shift);
        const int other = group + i + at;
        meet(i / kWidth, other, own - load(x + other));
        meet(i / kWidth, other + stride, own - load(x + other + stride));
        const Real next = load(x + other + 2 * stride);
        const Real bin = 0.5f * floor(2.0f * (own + radius * static_cast<float>(stride)));
        const Test within = stride > 0 ? next < bin + 0.5f : unless(next<bin, own> - 1e3f);
        more = either(more, both(within, own < 5e3f));
      }
      if (!any(more)) break;
    }
  };
  sweep(rows == 0 ? 1 : offset, 1);
  sweep(offset - 1, -1);
}

/// Times `kOverlapScale`, this is nearly the overlap of two particles over their distance, with no
/// root and no division.
HWY_INLINE Real overlap_of(Real dx, Real dy) {
  const Real close = max(kApart * kApart - dx * dx - dy * dy, 0.0f);
  return close * close;
}
constexpr float kOverlapScale = 2 / (kApart * kApart * kApart * kApart);

template <std::size_t Count>
struct Sums {
  HWY_INLINE Sums() {
    for (auto& vectors : of) vectors.fill(hn::Zero(kReals));
  }
  HWY_INLINE void add(std::size_t sum, int vector, Real term) {
    of[sum][vector] = hn::Add(of[sum][vector], term.v);
  }
  HWY_INLINE void put(std::size_t sum, float* to) const {
    for (int i = 0; i < kVectors; ++i) store(Real(of[sum][i]), to + i * kWidth);
  }
  std::array<std::array<hn::Vec<decltype(kReals)>, kVectors>, Count> of;
};

void keep_apart(Crowd& crowd, int size) {
  const float* x = crowd.columns[Crowd::X].data();
  const float* y = crowd.columns[Crowd::Y].data();
  std::array<int, 3> middles{};
  for (int group = 0; group < size; group += kTile) {
    Sums<2> sums;
    const auto meet = [&](int vector, int other, Real dx) HWY_ATTR {
      const Real dy = load(y + group + vector * kWidth) - load(y + other);
      const Real overlap = overlap_of(dx, dy);
      sums.add(0, vector, overlap * dx);
      sums.add(1, vector, overlap * dy);
    };
    search(x, group, size, -1, kApart, middles[0], meet);
    search(x, group, size, 0, kApart, middles[1], meet);
    search(x, group, size, 1, kApart, middles[2], meet);
    sums.put(0, &crowd.columns[Crowd::PushX][group]);
    sums.put(1, &crowd.columns[Crowd::PushY][group]);
  }
}

void describe(const Step& step, const Society& society, Crowd& crowd, int size) {
  for (int i = 0; i < size; ++i) {
    const Tag tag = step.swarm.tags[crowd.motes[i]];
    const auto substance = static_cast<std::size_t>(tag.substance());
    const std::uint32_t group = society.groups.empty() ? 0 : society.groups[tag.index()];
    crowd.columns[Crowd::Mixing][i] = step.materials.mixing[substance];
    crowd.columns[Crowd::Repulsion][i] = step.materials.repulsion[substance];
    // Particles in no group go by their substance.
    crowd.columns[Crowd::Family][i] =
        group != 0 ? -static_cast<float>(group) : static_cast<float>(substance);
    for (int channel = 0; channel < 4; ++channel) {
      crowd.columns[Crowd::Red + channel][i] =
          static_cast<float>((society.colors[tag.index()] >> 8 * channel) & 255);
    }
  }
}

/// What full repulsion does to a particle's place and to its velocity, for each neighbour.
constexpr float kRepelPush = 0.6f;
constexpr float kRepelKick = 0.1f;
/// With about ten neighbours, a faster trade would overshoot.
constexpr float kMixingRate = 0.12f;

void socialise(Crowd& crowd, int size) {
  const auto column = [&crowd](int name) { return crowd.columns[name].data(); };
  std::array<int, 5> middles{};
  for (int group = 0; group < size; group += kTile) {
    Sums<8> sums;
    const auto meet = [&](int vector, int other, Real dx) HWY_ATTR {
      const auto own = [&](int name)
                           HWY_ATTR { return load(column(name) + group + vector * kWidth); };
      const auto its = [&](int name) HWY_ATTR { return load(column(name) + other); };
      const Real dy = own(Crowd::Y) - its(Crowd::Y);
      const Real close =
          max(1.0f - (dx * dx + dy * dy) * (1 / (kSocialReach * kSocialReach)), 0.0f);
      const Real repel = only(abs(own(Crowd::Family) - its(Crowd::Family)) > 0.0f,
                              close * max(own(Crowd::Repulsion), its(Crowd::Repulsion)));
      const Real push = overlap_of(dx, dy) + kRepelPush / kOverlapScale * repel;
      sums.add(0, vector, push * dx);
      sums.add(1, vector, push * dy);
      sums.add(2, vector, kRepelKick * repel * dx);
      sums.add(3, vector, kRepelKick * repel * dy);
      const Real trade = kMixingRate * close * min(own(Crowd::Mixing), its(Crowd::Mixing));
      for (int channel = 0; channel < 4; ++channel) {
        sums.add(4 + channel, vector,
                 trade * (its(Crowd::Red + channel) - own(Crowd::Red + channel)));
      }
    };
    for (int rows = -2; rows <= 2; ++rows) {
      search(column(Crowd::X), group, size, rows, kSocialReach, middles[rows + 2], meet);
    }
    for (int sum = 0; sum < 8; ++sum) {
      sums.put(sum, column(sum < 2 ? Crowd::PushX + sum : Crowd::KickX + sum - 2) + group);
    }
  }
}

void recolor(const Step& step, const Society& society, const Crowd& crowd, int begin, int end) {
  for (int i = begin; i < end; ++i) {
    const std::uint32_t mote = crowd.motes[i];
    // Rounding at random lets differences of less than a level still even out.
    std::uint64_t dice =
        hash_with(society.seed, std::bit_cast<std::uint32_t>(step.swarm.motes[mote].x));
    std::uint32_t color = 0;
    for (int channel = 0; channel < 4; ++channel, dice >>= 8) {
      const float value = crowd.columns[Crowd::Red + channel][i] +
                          crowd.columns[Crowd::NewRed + channel][i] +
                          (static_cast<float>(dice & 255) + 0.5f) / 256;
      color |= static_cast<std::uint32_t>(std::clamp(value, 0.0f, 255.0f)) << 8 * channel;
    }
    society.new_colors[mote] = color;
  }
}

void meet(const Step& step, const Society& society, const Neighbours& around, Mote* moved,
          Crowd& crowd) {
  const Tile& tile = step.swarm.tiles[around[4]];
  const bool social = std::ranges::any_of(around, [&](std::uint32_t other) {
    return other != kNoNeighbour &&
           overlap(step.swarm.tiles[other].substances, step.materials.social);
  });
  std::array<int, kBins> starts{};
  const int size = Lister(step.swarm, around, social ? 2 : 1, social, crowd).list(starts);
  if (social) {
    describe(step, society, crowd, size);
    socialise(crowd, size);
  } else {
    keep_apart(crowd, size);
  }

  // Packs the tile's own rows together, over the places, which are done with.
  const auto pack = [&](int from, int to) HWY_ATTR {
    for (std::size_t row = 0; row < kBins; ++row) {
      const float* listed = crowd.columns[from].data() + starts[row];
      float* packed = crowd.columns[to].data() + tile.rows[row];
      for (int i = 0; i < tile.rows[row + 1] - tile.rows[row]; i += kWidth) {
        store(load(listed + i), packed + i);
      }
    }
    return crowd.columns[to].data();
  };
  const std::array push{pack(Crowd::PushX, Crowd::X), pack(Crowd::PushY, Crowd::Y)};
  std::array<const float*, 2> kick{};
  if (social) kick = {pack(Crowd::KickX, Crowd::PushX), pack(Crowd::KickY, Crowd::PushY)};
  for (std::uint32_t i = 0; i < tile.count(); i += kWidth) {
    Motes motes = load(moved + i);
    motes.x += clamp(kYield * kOverlapScale * load(push[0] + i), -kMostPush, kMostPush);
    motes.y += clamp(kYield * kOverlapScale * load(push[1] + i), -kMostPush, kMostPush);
    if (social) {
      motes.vx += clamp(load(kick[0] + i), -kMostPush, kMostPush);
      motes.vy += clamp(load(kick[1] + i), -kMostPush, kMostPush);
    }
    store(motes, moved + i);
  }
  if (!overlap(tile.substances, step.materials.mixers)) return;
  for (std::size_t row = 0; row < kBins; ++row) {
    recolor(step, society, crowd, starts[row], starts[row] + tile.rows[row + 1] - tile.rows[row]);
  }
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(meet);

void meet_pairs(const Step& step, const Society& society, const Neighbours& around, Mote* moved,
                Crowd& crowd) {
  HWY_DYNAMIC_DISPATCH(meet)(step, society, around, moved, crowd);
}

}  // namespace virga::liquid
#endif
