#include "liquid/solids/solid_index.hpp"

#include <bit>

#include "liquid/buffer.hpp"

namespace virga::liquid {
namespace {

constexpr std::uint32_t kRemoved = ~0u;
/// How often each box changes, on average, before the order is stale enough to be worth a sort.
constexpr std::size_t kChangesEach = 32;

Point middle_of(const Bounds& box) { return box.empty() ? Point{} : (box.min + box.max) * 0.5; }

}  // namespace

void SolidIndex::add(std::uint32_t solid, const Bounds& box) {
  const std::size_t place = solids_.size(), size = place + 1;
  if (places_.size() <= solid) places_.resize(std::size_t{solid} + 1);
  places_[solid] = static_cast<std::uint32_t>(place);
  solids_.push_back(solid);
  tree_.resize(size);
  tree_[place] = box;
  std::size_t filled = 1;
  while (size % (filled * BoxTree::kFan) == 0) filled *= BoxTree::kFan;
  sort(size - filled, size);
}

void SolidIndex::remove(std::uint32_t solid) {
  const std::size_t place = places_[solid];
  solids_[place] = kRemoved;
  tree_[place] = {};
  tree_.refit(place, place + 1);
  if (2 * ++removed_ > solids_.size()) rebuild();
}

void SolidIndex::update(std::uint32_t solid, const Bounds& box) {
  shift(solid, box);
  refit();
}

void SolidIndex::shift(std::uint32_t solid, const Bounds& box) {
  tree_[places_[solid]] = box;
  shifted_.push_back(places_[solid]);
}

void SolidIndex::refit() {
  if (16 * shifted_.size() > solids_.size()) {
    tree_.refit(0, solids_.size());
  } else {
    for (const std::size_t place : shifted_) tree_.refit(place, place + 1);
  }
  changes_ += shifted_.size();
  shifted_.clear();
  if (changes_ > kChangesEach * solids_.size()) rebuild();
}

/// Splits them along their longer spread, at the borders of the tree's subtrees.
void SolidIndex::halve(std::span<Entry> entries, std::size_t capacity) {
  if (entries.size() <= BoxTree::kFan) return;
  const std::size_t half = capacity / 2;
  if (entries.size() <= half) return halve(entries, half);
  Bounds spread;
  for (const Entry& entry : entries) spread.include(middle_of(entry.box));
  const bool across = spread.max.x - spread.min.x > spread.max.y - spread.min.y;
  std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [across](const Entry& entry) {
                             return across ? middle_of(entry.box).x : middle_of(entry.box).y;
                           });
  halve(entries.first(half), half);
  halve(entries.subspan(half), half);
}

void SolidIndex::sort(std::size_t begin, std::size_t end) {
  entries_.clear();
  entries_.reserve(solids_.capacity());
  for (std::size_t i = begin; i < end; ++i) entries_.push_back({tree_[i], solids_[i]});
  halve(entries_, std::bit_ceil(entries_.size()));
  for (std::size_t i = begin; i < end; ++i) {
    const Entry& entry = entries_[i - begin];
    tree_[i] = entry.box;
    solids_[i] = entry.solid;
    if (entry.solid != kRemoved) places_[entry.solid] = static_cast<std::uint32_t>(i);
  }
  tree_.refit(begin, end);
}

void SolidIndex::rebuild() {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < solids_.size(); ++i) {
    if (solids_[i] == kRemoved) continue;
    tree_[kept] = tree_[i];
    solids_[kept++] = solids_[i];
  }
  solids_.resize(kept);
  tree_.resize(kept);
  sort(0, kept);
  removed_ = changes_ = 0;
}

std::size_t SolidIndex::bytes() const {
  return tree_.bytes() + bytes_of(solids_, places_, shifted_, entries_);
}

}  // namespace virga::liquid
