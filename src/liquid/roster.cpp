#include "liquid/roster.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "liquid/buffer.hpp"

namespace virga::liquid {
namespace {

template <class T>
void extend(Array<T>& column, std::size_t size, T value) {
  make_room(column, size);
  column.resize(size, value);
}

template <class T>
void extend_if_used(Array<T>& column, std::size_t from, std::size_t size, T value) {
  if (column.empty() && value == 0) return;
  make_room(column, size);
  column.resize(from);
  column.resize(size, value);
}

}  // namespace

std::optional<std::uint32_t> Roster::find(ParticleId id) const {
  const auto found = std::ranges::lower_bound(ids, id);
  const auto index = static_cast<std::uint32_t>(found - ids.begin());
  if (found == ids.end() || *found != id || gone(index)) return std::nullopt;
  return index;
}

std::uint32_t Roster::oldest() {
  while (gone(oldest_)) ++oldest_;
  return oldest_;
}

std::uint64_t Roster::born(std::uint32_t index) const {
  return std::prev(std::ranges::upper_bound(cohorts, ids[index], {}, &Cohort::first))->tick;
}

std::uint32_t Roster::first_born_after(std::uint64_t tick) const {
  const auto later = std::ranges::upper_bound(cohorts, tick, {}, &Cohort::tick);
  if (later == cohorts.end()) return size();
  return static_cast<std::uint32_t>(std::ranges::lower_bound(ids, later->first) - ids.begin());
}

void Roster::add(const Entry& entry, std::uint32_t count) {
  if (cohorts.empty() || cohorts.back().tick != entry.born) {
    if (cohorts.size() == cohorts.capacity()) {
      prune_cohorts();
      cohorts.reserve(cohorts.size() + cohorts.size() / 2 + 16);
    }
    cohorts.push_back({ParticleId{next_id}, entry.born});
  }
  const std::size_t from = size(), end = from + count;
  make_room(ids, end);
  while (ids.size() < end) ids.push_back(ParticleId{next_id++});
  extend(colors, end, entry.color);
  extend_if_used(groups, from, end, entry.group);
  extend_if_used(users, from, end, entry.user);
  extend_if_used(expiries, from, end, entry.expiry);
}

void Roster::strike(std::uint32_t index) {
  if (index / 64 >= gone_.size()) {
    make_room(gone_, size() / 64 + 1);
    gone_.resize(index / 64 + 1);
  }
  gone_[index / 64] |= std::uint64_t{1} << (index % 64);
  ++gaps_;
  set(expiries, index, 0u);
}

void Roster::close_gaps(Array<std::uint32_t>& to) {
  const auto each_column = [this](const auto& apply) {
    [&](auto&... columns) { ((columns.empty() ? void() : apply(columns)), ...); }(
        ids, colors, groups, users, expiries, previous);
  };
  make_room(to, size());
  to.resize(size());
  std::uint32_t from = 0, kept = 0;
  const auto keep_up_to = [&](std::uint32_t end) {
    if (from == end) return;
    std::iota(to.data() + from, to.data() + end, kept);
    if (from != kept) {
      each_column([&](auto& column) {
        std::copy(column.data() + from, column.data() + end, column.data() + kept);
      });
    }
    kept += end - from;
  };
  for (std::uint32_t word = 0; word < gone_.size(); ++word) {
    for (std::uint64_t bits = gone_[word]; bits != 0; bits &= bits - 1) {
      const std::uint32_t gap = word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits));
      keep_up_to(gap);
      to[gap] = kNowhere;
      from = gap + 1;
    }
  }
  keep_up_to(size());
  each_column([kept](auto& column) { column.resize(kept); });
  gone_.clear();
  gaps_ = oldest_ = 0;
}

void Roster::prune_cohorts() {
  std::size_t kept = 0;
  for (auto id = ids.begin(); id != ids.end();) {
    const auto next = std::ranges::upper_bound(cohorts.begin() + static_cast<std::ptrdiff_t>(kept),
                                               cohorts.end(), *id, {}, &Cohort::first);
    cohorts[kept++] = {*id, std::prev(next)->tick};
    id = next == cohorts.end() ? ids.end() : std::lower_bound(id, ids.end(), next->first);
  }
  cohorts.resize(kept);
}

std::size_t Roster::bytes() const {
  return bytes_of(ids, colors, groups, users, expiries, previous, cohorts, gone_);
}

}  // namespace virga::liquid
