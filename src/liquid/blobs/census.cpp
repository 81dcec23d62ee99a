// Works out which particles have left their blobs and which are new, and rebuilds those blobs.
#include "liquid/blobs/herd.hpp"
#include "liquid/particles/lookup.hpp"
#include "liquid/parts.hpp"

namespace virga::liquid {
namespace {

/// An item is an old blob or, numbered on from those, a particle that is in none.
class Census {
 public:
  Census(State& state, Herd& herd)
      : state_(state),
        herd_(herd),
        old_(static_cast<std::uint32_t>(herd.blobs.size())),
        tallies_(old_),
        refs_(herd.beads.size()) {}

  void run() {
    call_roll();
    dismiss_strays();
    Parts clumps(old_ + newcomers_.size());
    find_touches(clumps);
    choose_hosts(clumps);
    rebuild(clumps);
  }

 private:
  struct Tally {
    std::uint32_t count = 0;        ///< Of the members that stay.
    std::uint32_t group = kNobody;  ///< That of the first that was found.
    bool divided = false;           ///< Whether others are in another.
    bool regrouped = false;
  };
  struct Side {
    std::uint32_t item = 0, member = 0;
  };
  /// Where a clump sticks to an old blob.
  struct Foothold {
    std::uint32_t host = kNobody, member = 0;
  };

  [[nodiscard]] std::uint32_t group_of(const Ref& ref) const {
    return Roster::get(state_.roster.groups, ref.tag->index());
  }
  [[nodiscard]] bool elastic(const Ref& ref) const {
    return substance_of(state_, *ref.tag).form == Form::Elastic;
  }
  [[nodiscard]] std::span<Ref> refs_of(std::uint32_t blob) {
    return std::span(refs_).subspan(herd_.firsts[blob], herd_.blobs[blob].members.size());
  }

  void call_roll() {
    const Substances bound = substances_where(state_, [](const Substance& it) {
      return it.form == Form::Elastic || it.form == Form::Rigid;
    });
    for (Tile& tile : state_.swarm.tiles) {
      if (!overlap(tile.substances, bound)) continue;
      for (std::uint32_t mote = tile.begin; mote < tile.begin + tile.count(); ++mote) {
        const Ref ref = state_.swarm.at(tile, mote);
        if (bound.has(ref.tag->substance()) && !ref.tag->gone()) answer(ref);
      }
    }
  }

  void answer(const Ref& ref) {
    const std::uint32_t seat = herd_.seat_of(*ref.tag);
    const Blob* blob = seat == kNobody ? nullptr : &herd_.blobs[herd_.beads[seat].blob];
    if (blob == nullptr || blob->substance != ref.tag->substance() ||
        blob->elastic != elastic(ref)) {
      return newcomers_.push_back(ref);
    }
    refs_[seat] = ref;
    Tally& tally = tallies_[herd_.beads[seat].blob];
    if (tally.count++ == 0) tally.group = group_of(ref);
    tally.divided = tally.divided || tally.group != group_of(ref);
  }

  /// A blob follows its particles to another group if they all go. Otherwise those that go leave.
  void dismiss_strays() {
    for (std::uint32_t number = 0; number < old_; ++number) {
      Tally& tally = tallies_[number];
      Blob& blob = herd_.blobs[number];
      if (!tally.divided) {
        tally.regrouped = tally.count > 0 && std::exchange(blob.group, tally.group) != tally.group;
        continue;
      }
      for (Ref& ref : refs_of(number)) {
        if (ref.tag == nullptr || group_of(ref) == blob.group) continue;
        newcomers_.push_back(std::exchange(ref, {}));
        --tally.count;
      }
    }
    // From here on, a newcomer's seat is its place in that list, after the beads.
    std::ranges::sort(newcomers_, {}, [](const Ref& ref) { return ref.tag->index(); });
    if (!newcomers_.empty()) herd_.seats.resize(state_.roster.size(), kNobody);
    for (std::size_t i = 0; i < newcomers_.size(); ++i) {
      herd_.seats[newcomers_[i].tag->index()] = static_cast<std::uint32_t>(refs_.size() + i);
    }
  }

  [[nodiscard]] Side side_of(const Ref& ref) const {
    const std::uint32_t seat = herd_.seat_of(*ref.tag);
    if (seat >= refs_.size()) return {old_ + seat - static_cast<std::uint32_t>(refs_.size())};
    const std::uint32_t blob = herd_.beads[seat].blob;
    return {blob, seat - herd_.firsts[blob]};
  }

  void touch_around(const Ref& ref, Parts& clumps) {
    const Side own = side_of(ref);
    const SubstanceId substance = ref.tag->substance();
    each_near(state_.swarm, ref.position(), kTouch, [&](const Ref& other) {
      if (other.tag->substance() != substance || group_of(other) != group_of(ref)) return;
      const Side its = side_of(other);
      if (clumps.of(its.item) == clumps.of(own.item) ||
          state_.solids.blocked(ref.position(), other.position(), substance)) {
        return;
      }
      if (own.item >= old_ && its.item >= old_) return clumps.unite(own.item, its.item);
      touches_.push_back({own, its});
    });
  }

  void find_touches(Parts& clumps) {
    for (const Ref& ref : newcomers_) touch_around(ref, clumps);
    for (std::uint32_t number = 0; number < old_; ++number) {
      if (!tallies_[number].regrouped) continue;
      for (const Ref& ref : refs_of(number)) {
        if (ref.tag != nullptr) touch_around(ref, clumps);
      }
    }
  }

  /// Of old blobs that are welded together, the largest is the host. The rest melt into clumps.
  void choose_hosts(Parts& clumps) {
    Parts welds = clumps;
    for (const auto& [a, b] : touches_) welds.unite(a.item, b.item);
    hosts_.resize(old_);
    for (std::uint32_t blob = 0; blob < old_; ++blob) {
      std::uint32_t& host = hosts_[welds.of(blob)];
      if (welds.of(blob) == blob || tallies_[blob].count > tallies_[host].count) host = blob;
    }
    for (std::uint32_t blob = 0; blob < old_; ++blob) hosts_[blob] = hosts_[welds.of(blob)];
    for (const auto& [a, b] : touches_) {
      if (!is_host(a.item) && !is_host(b.item)) clumps.unite(a.item, b.item);
    }
    footholds_.resize(old_ + newcomers_.size());
    for (const auto& [a, b] : touches_) {
      if (is_host(a.item)) footholds_[clumps.of(b.item)] = {a.item, a.member};
      if (is_host(b.item)) footholds_[clumps.of(a.item)] = {b.item, b.member};
    }
  }

  [[nodiscard]] bool is_host(std::uint32_t item) const {
    return item < old_ && hosts_[item] == item;
  }

  /// A particle that is in no host.
  struct Loose {
    std::uint32_t host = kNobody, clump = 0;
    Ref ref{};
    std::size_t number = 0;
  };

  /// By host, and then by clump.
  Array<Loose> list_loose(Parts& clumps) {
    Array<Loose> loose;
    const auto note = [&](std::uint32_t item, const Ref& ref) {
      loose.push_back({footholds_[clumps.of(item)].host, clumps.of(item), ref, loose.size()});
    };
    for (std::uint32_t blob = 0; blob < old_; ++blob) {
      if (is_host(blob)) continue;
      for (const Ref& ref : refs_of(blob)) {
        if (ref.tag != nullptr) note(blob, ref);
      }
    }
    for (std::uint32_t i = 0; i < newcomers_.size(); ++i) note(old_ + i, newcomers_[i]);
    std::ranges::sort(loose, {},
                      [](const Loose& it) { return std::tuple(it.host, it.clump, it.number); });
    return loose;
  }

  void renew(std::uint32_t number, std::span<const Loose> joining, Array<Blob>& blobs) {
    Blob& old = herd_.blobs[number];
    if (joining.empty() && tallies_[number].count == old.members.size()) {
      return blobs.push_back(std::move(old));
    }
    Array<Heir> heirs;
    heirs.reserve(tallies_[number].count + joining.size());
    const std::span<Ref> refs = refs_of(number);
    for (std::uint32_t member = 0; member < refs.size(); ++member) {
      if (refs[member].tag != nullptr) heirs.push_back({old.members[member], member});
    }
    for (const Loose& it : joining) {
      const std::uint32_t of = footholds_[it.clump].member;
      heirs.push_back(
          {{it.ref.tag->index(), {}, old.frame_at(of).to_local(it.ref.position())}, of});
    }
    inherit_blobs(old, heirs, blobs);
  }

  void found(std::span<const Loose> clump, Array<Blob>& blobs) const {
    const Ref& first = clump[0].ref;
    Blob kind;
    kind.substance = first.tag->substance();
    kind.group = group_of(first);
    kind.elastic = elastic(first);
    Array<Recruit> recruits;
    recruits.reserve(clump.size());
    for (const Loose& it : clump) {
      recruits.push_back({it.ref.tag->index(), it.ref.position(), wide(it.ref.velocity())});
    }
    found_blobs(kind, recruits, blobs);
  }

  void rebuild(Parts& clumps) {
    const Array<Loose> loose = list_loose(clumps);
    auto next = loose.begin();
    const auto take_while = [&](const auto& test) {
      const auto begin = next;
      next = std::find_if_not(next, loose.end(), test);
      return std::span(begin, next);
    };
    Array<Blob> blobs;
    blobs.reserve(old_);
    for (std::uint32_t blob = 0; blob < old_; ++blob) {
      if (!is_host(blob)) continue;
      renew(blob, take_while([blob](const Loose& it) { return it.host == blob; }), blobs);
    }
    while (next != loose.end()) {
      found(take_while([clump = next->clump](const Loose& it) { return it.clump == clump; }),
            blobs);
    }
    herd_.blobs = std::move(blobs);
    herd_.seat();
  }

  State& state_;
  Herd& herd_;
  std::uint32_t old_;  ///< The count of old blobs.
  Array<Tally> tallies_;
  Array<Ref> refs_;  ///< For each bead that stays.
  Array<Ref> newcomers_;
  Array<std::array<Side, 2>> touches_;
  Array<std::uint32_t> hosts_;  ///< For each old blob.
  Array<Foothold> footholds_;   ///< For the first item of each clump.
};

}  // namespace

void take_census(State& state, Herd& herd) { Census(state, herd).run(); }

}  // namespace virga::liquid
