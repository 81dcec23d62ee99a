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
constexpr float kRowStep = kTile + 3;
/// The most places that a search looks to each side. Only crushed liquid has pairs farther apart.
constexpr int kMostOffset = 40;
constexpr float kNudge = 1.0f / 1024;
constexpr int kPad = static_cast<int>(Buffer<float>::kSlack);
static_assert(kMostOffset + kTile + 4 <= kPad);

/// The first and the last row of bins that has a mote.
std::array<int, 2> rows_in_use(const Tile& tile) {
  int first = 0, last = kBins - 1;
  while (tile.rows[first + 1] == 0) ++first;
  while (tile.rows[last] == tile.count()) --last;
  return {first, last};
}

/// Lists a tile's motes, with those within `reach` rows and columns of bins.
class Lister {
 public:
  Lister(const Swarm& swarm, const Neighbours& around, int reach, bool social, Crowd& crowd)
      : swarm_(swarm), around_(around), reach_(reach), social_(social), crowd_(crowd) {}

  /// Returns the count. `starts` gets where each of the tile's own rows is listed.
  HWY_INLINE int list(std::array<int, kBins>& starts) {
    const Tile& own = swarm_.tiles[around_[4]];
    reserve(own.count());
    const auto [first, last] = rows_in_use(own);
    for (int row = first - reach_; row <= last + reach_; ++row) {
      const int band = row < 0 ? 0 : row < kBins ? 1 : 2;
      add<0>(band, row);
      if (band == 1) starts[row] = size_;
      add<1>(band, row);
      add<2>(band, row);
    }
    for (int i = 0; i < kPad; i += kWidth) {
      store(Real(-1e4f), x_ - kPad + i);
      store(Real(1e4f), x_ + size_ + i);
    }
    return size_;
  }

 private:
  void reserve(std::size_t size) {
    if (size > crowd_.columns[social_ ? Crowd::NewAlpha : Crowd::X].size()) {
      const std::size_t roomy = std::max(size + size / 4, crowd_.motes.size());
      for (Buffer<float>& column :
           std::span(crowd_.columns)
               .first(social_ ? crowd_.columns.size() : std::size_t{Crowd::Mixing})) {
        column.resize(roomy);
      }
      crowd_.motes.resize(roomy);
    }
    room_ = crowd_.columns[social_ ? Crowd::NewAlpha : Crowd::X].size();
    x_ = crowd_.columns[Crowd::X].data();
    y_ = crowd_.columns[Crowd::Y].data();
  }

  /// From the tile to the left, in line, or to the right.
  template <int Side>
  HWY_INLINE void add(int band, int row) {
    const std::uint32_t index = around_[3 * band + Side];
    if (index == kNoNeighbour) return;
    const Tile& tile = swarm_.tiles[index];
    const std::size_t its_row = row & (kBins - 1);
    std::uint32_t begin = tile.begin + tile.rows[its_row];
    const Mote* motes = swarm_.motes.data() + begin;
    const int all = tile.rows[its_row + 1] - tile.rows[its_row];
    const float margin = 0.5f * static_cast<float>(reach_);
    int count = Side == 1 ? all : 0;
    for (int more = kWidth; Side != 1 && more == kWidth; count += more) {
      more = Side == 0
                 ? kWidth - count_of(either(load(motes + all - count - kWidth).x < kTile - margin,
                                            first_lanes(kWidth - all + count)))
                 : count_of(both(load(motes + count).x < margin, first_lanes(all - count)));
    }
    if (Side == 0) {
      begin += all - count;
      motes += all - count;
    }
    if (HWY_UNLIKELY(static_cast<std::size_t>(size_ + count) > room_)) reserve(size_ + count);
    const Real shift_x =
        static_cast<float>(kTile * (Side - 1)) + kRowStep * static_cast<float>(row);
    const Real shift_y = static_cast<float>(kTile * (band - 1));
    // One vector is written even if there are none, which saves a branch that no processor
    // foresees.
    int i = 0;
    do {
      const Motes some = load(motes + i);
      store(some.x + shift_x, x_ + size_ + i);
      store(some.y + shift_y, y_ + size_ + i);
      if (social_) store(lane_words() + (begin + i), crowd_.motes.data() + size_ + i);
    } while ((i += kWidth) < count);
    size_ += count;
  }

  const Swarm& swarm_;
  const Neighbours& around_;
  int reach_;
  bool social_;
  Crowd& crowd_;
  float *x_ = nullptr, *y_ = nullptr;
  std::size_t room_ = 0;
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
        count += count_of(load(x + middle + i) < wanted);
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

/// Bins in one step of `Crowd::X`, and the number of the bin that starts where that is 0.
constexpr auto kRowBins = static_cast<std::uint32_t>(2 * kRowStep), kFirstBin = kRowBins + 2;

/// Works out all that `keep_apart` looks up, for the rows of bins from `first` to `last`.
void index_bins(Crowd& crowd, std::size_t size, int first, int last) {
  crowd.sides.resize(size);
  const float* xs = crowd.columns[Crowd::X].data();
  std::uint32_t* bins = crowd.motes.data();
  std::uint32_t* sides = crowd.sides.data();
  // What lies beyond the list counts as just beyond the last row.
  const float beyond = kRowStep * static_cast<float>(last + 1);
  for (std::size_t i = 0; i < size + kLanes; i += kLanes) {
    const Real bin = 2.0f * min(load(xs + i), beyond);
    store(low_bits(floor(bin) + float{kFirstBin}, 0xffff), bins + i);
    store(low_bits(bin + float{kFirstBin - kRowBins}, 0xffff), sides + i);
  }
  // Each mote writes a few bins ahead, so that only a long gap takes a branch.
  constexpr hn::CappedTag<std::uint16_t, 8> kCounts;
  constexpr std::uint32_t kAhead = hn::MaxLanes(kCounts);
  std::uint16_t* before = crowd.before.data();
  const auto one = hn::Set(kCounts, 1);
  auto count = hn::Zero(kCounts);
  std::uint32_t bin = static_cast<std::uint32_t>(first + 1) * kRowBins;
  for (const std::uint32_t next : std::span(bins, size + 1)) {
    hn::StoreU(count, kCounts, before + bin);
    HWY_UNROLL(1)
    while (HWY_UNLIKELY(bin + kAhead <= next)) hn::StoreU(count, kCounts, before + (bin += kAhead));
    bin = next + 1;
    count = hn::Add(count, one);
  }
}

HWY_INLINE HWY_FLATTEN Real limit_push(Real sum) {
  return clamp(kYield * kOverlapScale * sum, -kMostPush, kMostPush);
}

/// Leaves the pushes in the order of the tile's motes. Each meets the two nearest on either side,
/// in its own row of bins and in those above and below. Only in crushed liquid would more matter.
void keep_apart(const Tile& tile, const std::array<int, kBins>& starts, Crowd& crowd, int size) {
  const auto [first, last] = rows_in_use(tile);
  index_bins(crowd, size, first - 1, last + 1);
  const std::uint16_t* before = crowd.before.data();
  const float* all_xs = crowd.columns[Crowd::X].data();
  const float* all_ys = crowd.columns[Crowd::Y].data();
  for (int row = first; row <= last; ++row) {
    const float* xs = all_xs + starts[row];
    const float* ys = all_ys + starts[row];
    const std::uint32_t* sides = crowd.sides.data() + starts[row];
    float* push_x = crowd.columns[Crowd::PushX].data() + tile.rows[row];
    float* push_y = crowd.columns[Crowd::PushY].data() + tile.rows[row];
    for (int i = 0, count = tile.rows[row + 1] - tile.rows[row]; i < count; i += kWidth) {
      std::uint32_t below[kLanes], above[kLanes];
      HWY_UNROLL(4)
      for (int lane = 0; lane < kWidth; ++lane) {
        const std::uint16_t* side = before + sides[i + lane];
        below[lane] = side[0];
        above[lane] = side[2 * kRowBins];
      }
      const Real x = load(xs + i);
      const Real y = load(ys + i);
      Real sum_x = -0.0f, sum_y = -0.0f;
      const auto meet = [&](Real own_x, Real other_x, Real other_y) HWY_ATTR {
        const Real dx = own_x - other_x, dy = y - other_y;
        const Real overlap = overlap_of(dx, dy);
        sum_x += overlap * dx;
        sum_y += overlap * dy;
      };
      const auto meet_row = [&](Real own_x, const std::uint32_t* firsts) HWY_ATTR {
        const Four at_x = look_up(all_xs - 2, firsts), at_y = look_up(all_ys - 2, firsts);
        meet(own_x, at_x.a, at_y.a);
        meet(own_x, at_x.b, at_y.b);
        meet(own_x, at_x.c, at_y.c);
        meet(own_x, at_x.d, at_y.d);
      };
      const auto meet_beside = [&](int by) HWY_ATTR {
        // The nudge parts motes that are in the very same place.
        meet(x + (by < 0 ? kNudge : -kNudge), load(xs + i + by), load(ys + i + by));
      };
      meet_beside(-2);
      meet_beside(-1);
      meet_beside(1);
      meet_beside(2);
      meet_row(x - kRowStep, below);
      meet_row(x + kRowStep, above);
      store(limit_push(sum_x), push_x + i);
      store(limit_push(sum_y), push_y + i);
    }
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

Nudges meet(const Step& step, const Society& society, const Neighbours& around, Crowd& crowd) {
  const Tile& tile = step.swarm.tiles[around[4]];
  const bool social = std::ranges::any_of(around, [&](std::uint32_t other) {
    return other != kNoNeighbour &&
           overlap(step.swarm.tiles[other].substances, step.materials.social);
  });
  std::array<int, kBins> starts{};
  const int size = Lister(step.swarm, around, social ? 2 : 1, social, crowd).list(starts);
  const auto column = [&crowd](int name) { return crowd.columns[name].data(); };
  if (!social) {
    keep_apart(tile, starts, crowd, size);
    return {column(Crowd::PushX), column(Crowd::PushY)};
  }
  describe(step, society, crowd, size);
  socialise(crowd, size);
  for (std::size_t row = 0; row < kBins && overlap(tile.substances, step.materials.mixers); ++row) {
    recolor(step, society, crowd, starts[row], starts[row] + tile.rows[row + 1] - tile.rows[row]);
  }
  // Packs the tile's own rows together, over columns that are done with.
  const auto pack = [&](int from, int to, float scale) HWY_ATTR {
    for (std::size_t row = 0; row < kBins; ++row) {
      const float* listed = column(from) + starts[row];
      float* packed = column(to) + tile.rows[row];
      for (int i = 0; i < tile.rows[row + 1] - tile.rows[row]; i += kWidth) {
        store(clamp(scale * load(listed + i), -kMostPush, kMostPush), packed + i);
      }
    }
    return column(to);
  };
  return {pack(Crowd::PushX, Crowd::X, kYield * kOverlapScale),
          pack(Crowd::PushY, Crowd::Y, kYield * kOverlapScale), pack(Crowd::KickX, Crowd::Red, 1),
          pack(Crowd::KickY, Crowd::Green, 1)};
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(meet);

Nudges meet_pairs(const Step& step, const Society& society, const Neighbours& around,
                  Crowd& crowd) {
  return HWY_DYNAMIC_DISPATCH(meet)(step, society, around, crowd);
}

}  // namespace virga::liquid
#endif
