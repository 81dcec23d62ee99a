#include "particles/memo.hpp"

#include <bit>
#include <utility>

namespace virga::particles {
namespace {

constexpr std::size_t kMostRings = 256;
/// In all rings: under 20 MB. Beyond the caches, loading is slower than working out.
constexpr std::size_t kMostIds = 1 << 18;
/// A ring outlasts this many frames without use, for a host that takes turns between views.
constexpr std::uint64_t kIdleFrames = 4;
constexpr std::uint32_t kGroup = expr::kGroup, kBlock = expr::kBlock;

}  // namespace

std::size_t Memo::Ring::place_of(std::size_t value, std::uint32_t id) const {
  const std::size_t to_a_line = -(std::bit_cast<std::uintptr_t>(words_.data()) / 4) % kGroup;
  // The spare group can be read past the end, and keeps values out of each other's cache sets.
  return to_a_line + value * (capacity_ + kGroup) + slot_of(id);
}

std::uint32_t Memo::Ring::lend(expr::Machine& machine, std::uint32_t id,
                               std::uint32_t count) const {
  // Later blocks then start on a cache line.
  const std::uint32_t slot = slot_of(id);
  count = std::min({count, capacity_ - slot, kBlock - slot % kGroup});
  const std::size_t whole = (count + kGroup - 1) / kGroup * std::size_t{kGroup};
  for (std::size_t i = 0; i < kernel_->by_id.outputs.size(); ++i) {
    machine.lend(in::kState + i, std::span(words_).subspan(place_of(i, id), whole));
  }
  return count;
}

void Memo::Ring::extend(expr::Machine& machine, std::uint32_t end) {
  const std::uint32_t wanted = end - first_;
  if (wanted <= count_) return;
  const std::size_t values = kernel_->by_id.outputs.size();
  if (wanted > capacity_ || count_ == 0) {
    // Room for a count that wavers, and for whole blocks to be worked out ahead.
    capacity_ = (wanted + wanted / 8) / kBlock * kBlock + 2 * kBlock;
    words_.resize(std::max(words_.size(), values * (capacity_ + kGroup) + kGroup));
    count_ = head_ = 0;
  }
  machine.load(kernel_->by_id, {});
  machine.prepare();
  while (count_ < wanted) {
    const std::uint32_t id = first_ + count_;
    const std::uint32_t count = std::min({kBlock / 4, capacity_ - slot_of(id), capacity_ - count_});
    machine.set(in::kIndex, id, 1, 0, count);
    machine.run(count);
    for (std::size_t i = 0; i < values; ++i) machine.copy(i, &words_[place_of(i, id)]);
    count_ += count;
  }
}

Memo::Ring* Memo::find(const SplitKernel& kernel, std::uint32_t first) {
  for (std::size_t i = 0; i < rings_.size(); ++i) {
    last_ = last_ + 1 < rings_.size() ? last_ + 1 : 0;
    Ring& ring = rings_[last_];
    const bool holds = ring.kernel_ == &kernel && first - ring.first_ <= ring.count_;
    if (holds && !ring.program_.expired()) return &ring;
  }
  return nullptr;
}

Memo::Ring* Memo::find_spare(std::uint32_t count) {
  Ring* best = nullptr;
  const auto misfit = [count](const Ring& ring) { return ring.capacity_ - count; };
  for (Ring& ring : rings_) {
    if (ring.frame_ + kIdleFrames >= frame_) continue;
    if (best == nullptr || misfit(ring) < misfit(*best)) best = &ring;
  }
  return best != nullptr || rings_.size() == kMostRings ? best : &rings_.emplace_back();
}

const Memo::Ring* Memo::recall(const Program& program, const SplitKernel& kernel,
                               std::uint32_t first, std::uint32_t count, expr::Machine& machine) {
  if (count > kMostIds) return nullptr;
  Ring* ring = find(kernel, first);
  if (ring == nullptr) {
    ring = find_spare(count);
    if (ring == nullptr) return nullptr;
    last_ = static_cast<std::size_t>(ring - rings_.data());
    ring->program_ = program.weak_from_this();
    ring->kernel_ = &kernel;
    ring->first_ = first;
    ring->count_ = 0;
  } else if (ring->frame_ != frame_ && ring->count_ > 0) {
    ring->head_ = ring->slot_of(first);
    ring->count_ -= first - ring->first_;
    ring->first_ = first;
  }
  if (const std::uint32_t wanted = first + count - ring->first_; wanted > ring->most_) {
    if (room_ + (wanted - ring->most_) > kMostIds) return nullptr;
    room_ += wanted - std::exchange(ring->most_, wanted);
  }
  ring->frame_ = frame_;
  ring->extend(machine, first + count);
  return ring;
}

}  // namespace virga::particles
