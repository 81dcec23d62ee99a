#include "particles/spawns.hpp"

#include <bit>
#include <tuple>

#include "base/hash.hpp"
#include "base/vectors.hpp"

namespace virga::particles {
namespace {

/// A collision's id tells it from its parent's others within this many steps.
constexpr double kHitsApart = 1024;

Snapshot between(const Snapshot& a, const Snapshot& b, double share) {
  using Numbers = std::array<float, in_words(sizeof(Snapshot))>;
  auto from = std::bit_cast<Numbers>(a);
  const auto to = std::bit_cast<Numbers>(b);
  for (std::size_t i = 0; i < from.size(); ++i) {
    from[i] += (to[i] - from[i]) * static_cast<float>(share);
  }
  return std::bit_cast<Snapshot>(from);
}

/// The parent at an age within its step, whose way has a corner where it hit something.
Snapshot along(const Report& report, double age) {
  const bool before = report.hit != 0 && age < report.contact.age;
  const bool after = report.hit != 0 && !before;
  const Snapshot& a = after ? report.contact : report.start;
  const Snapshot& b = before ? report.contact : report.end;
  const double time = double{b.age} - a.age;
  const double share = time > 0 ? std::clamp((age - a.age) / time, 0.0, 1.0) : 1;
  Snapshot moment = between(a, b, share);
  if (after) {
    moment.velocity = b.velocity;
  } else {
    // The chord's distance from a parabola.
    const auto sag = static_cast<float>(0.5 * time * share * (1 - share));
    moment.position = moment.position + (a.velocity - b.velocity) * sag;
  }
  return moment;
}

}  // namespace

void write_spawn(SpawnRow row, Ticks time, Ticks now, Ticks then, Array<std::uint32_t>& table) {
  row.age = static_cast<float>(to_seconds(now - time));
  row.born = static_cast<float>(to_seconds(time - then));
  const auto words = std::bit_cast<std::array<std::uint32_t, in_words(sizeof(SpawnRow))>>(row);
  table.insert(table.end(), words.begin(), words.end());
}

void Spawns::reset() {
  all_.clear();
  dropped_ = settled_ = 0;
  stride_ = {};
}

void Spawns::begin(const Stride& stride, Ticks oldest) {
  all_.resize(settled_);
  stride_ = stride;
  oldest_ = oldest;
}

void Spawns::add(const Program& program, const Report& report, std::uint64_t parent,
                 const Litter& litter, std::span<const double> counts) {
  parent_ = parent;
  switch (program.descent().on) {
    case Trigger::Birth:
      if (report.born != 0) push(report, report.start, 0, 1);
      break;
    case Trigger::Path:
      add_path(program, report, litter, counts);
      break;
    case Trigger::Death:
      if (report.died != 0) push(report, report.end, 0, 1);
      break;
    case Trigger::Collision:
      if (report.hit != 0) {
        // The parent's age in steps, at this one's start. Rounding cannot reach the offset's edge.
        const double age =
            double{report.contact.age} + report.contact.ago - to_seconds(stride_.to - stride_.from);
        push(report, report.contact, std::floor(age / to_seconds(kStep) + 1.0137), kHitsApart);
      }
      break;
  }
  if (stride_.whole) settled_ = all_.size();
}

void Spawns::add_path(const Program& program, const Report& report, const Litter& litter,
                      std::span<const double> counts) {
  const Descent& descent = program.descent();
  const double from = report.born != 0 ? -1 : report.start.age;
  const double to = report.end.age;
  const double most = litter.total() + 1;
  double number = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double time = descent.bursts[i];
    const double count = std::round(counts[i]);
    if (generously(from) < time && time <= generously(to) && time < report.life) {
      const Snapshot moment = along(report, time);
      for (std::uint32_t k = 0; k < count && all().size() < kMaxSpawns; ++k) {
        push(report, moment, number + k, most);
      }
    }
    number += count;
  }
  if (litter.stream == 0) return;

  const double end = std::min<double>(descent.stop, report.life);
  const auto newest = [&](double age) {
    return static_cast<std::int64_t>(
        std::max(newest_birth(age, end, descent.start, litter.rate), -1.0));
  };
  const std::int64_t last = newest(to);
  for (std::int64_t n = newest(from) + 1; n <= last && all().size() < kMaxSpawns; ++n) {
    const auto birth = static_cast<double>(n);
    push(report, along(report, descent.start + birth / litter.rate), number + birth, most);
  }
  // A ribbon's head is a spawn for good once its parent has stopped, and until then for a frame.
  if (!program.layer().ribbon || last < 0 || generously(from) >= descent.stop) return;
  if (!stride_.whole || report.died != 0 || generously(to) >= descent.stop) {
    push(report, along(report, std::min(to, descent.stop)), static_cast<double>(last + 1), most);
  }
}

void Spawns::push(const Report& report, const Snapshot& moment, double number, double most) {
  const Ticks time = stride_.to - to_ticks(std::clamp<double>(moment.ago, 0, 1e6));
  if (time < oldest_ || all().size() >= kMaxSpawns) return;
  const auto low_bits = [](double x) { return static_cast<std::uint32_t>(std::fmod(x, 0x1p32)); };
  all_.push_back(
      {.time = time,
       .step = stride_.from,
       .parent = parent_,
       .row = {.id = report.id * low_bits(most) + low_bits(std::fmod(number, most)),
               .key = static_cast<std::uint32_t>(hash_with(report.key, low_bits(number))),
               .parent_id = report.id,
               .parent_life = report.life,
               .normal = report.normal,
               .parent = moment}});
}

void Spawns::forget(Ticks time) {
  while (dropped_ < settled_ && all_[dropped_].step + kStep < time) ++dropped_;
  if (2 * dropped_ <= all_.size()) return;
  all_.erase(all_.begin(), all_.begin() + static_cast<std::ptrdiff_t>(dropped_));
  erased_ += dropped_;
  settled_ -= dropped_;
  dropped_ = 0;
}

void Spawns::shift(Vec3 offset) {
  for (Spawn& spawn : all_) spawn.row.parent.position = spawn.row.parent.position + offset;
}

std::uint32_t Spawns::write_strands(Ticks now, double life, std::uint32_t first_strand,
                                    Array<std::uint32_t>& table) const {
  const auto owner = [](const Spawn* spawn) {
    return std::pair(spawn->parent, spawn->row.parent_id);
  };
  order_.clear();
  for (const Spawn& spawn : all()) order_.push_back(&spawn);
  std::ranges::sort(order_, {}, [&](const Spawn* spawn) { return std::pair(owner(spawn), spawn); });

  const Ticks tail = now - to_ticks(life);
  std::uint32_t rows = 0;
  std::uint32_t strand = first_strand;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const Spawn& spawn = *order_[i];
    const Spawn* next = i + 1 < order_.size() ? order_[i + 1] : nullptr;
    if (next != nullptr && owner(next) != owner(&spawn)) next = nullptr;
    if (spawn.time >= tail || (next != nullptr && next->time > tail)) {
      SpawnRow row = spawn.row;
      row.strand = strand;
      if (spawn.time < tail) {
        const double share = to_seconds(tail - spawn.time) / to_seconds(next->time - spawn.time);
        row.parent = between(row.parent, next->row.parent, share);
      }
      write_spawn(row, std::max(spawn.time, tail), now, now, table);
      ++rows;
    }
    if (next == nullptr) strand = first_strand + rows;
  }
  return rows;
}

}  // namespace virga::particles
