// The rows of the table for sub-emitters and ribbons.
#include "particles/player.hpp"

namespace virga::particles {
namespace {

/// Spawns count their times of birth from the start of a block this long.
constexpr Ticks kSpawnBlock = 16 * kSecond;
/// The ends of a ribbon borrow a birth's draws. These tell their ids from that birth's.
constexpr std::uint64_t kTailMark = std::uint64_t{1} << 62, kHeadMark = std::uint64_t{1} << 63;

}  // namespace

std::optional<Player::Descendants> Player::list_brood(Page& page, const Brood& brood) {
  if (brood.slots < 1 || brood.slots > page.room) return std::nullopt;
  const std::uint32_t address = page.table.end_address();
  brood.write(*program_, born_with_, page.table.append(Brood::words(*program_)));
  return Descendants{static_cast<std::uint32_t>(brood.slots), address};
}

void Player::list_descendants(Page& page, const Descendants& descendants, const Run& run,
                              std::uint64_t first, Table::Listing& listing, std::uint32_t* row) {
  row[run_row::kBrood] = descendants.brood;
  row[run_row::kSpawns] = descendants.spawns;
  listing.count *= descendants.slots;
  listing.serial *= descendants.slots;
  listing.series = run.stamp;
  listing.least_id = 0;
  if (descendants.spawns == 0) {
    // With another number of children, ids could come again. Their high bits keep them apart.
    const auto ids = static_cast<std::uint64_t>(std::fmod(brood_.ids, 0x1p32));
    listing.least_id = (run.id + first) * ids + (brood_.ids != first_ids_ ? ids << 40 : 0);
  }
  if (row[run_row::kLaterRecords] > 1) listing.needs |= kChanges;
  // Any slot may hold a new life, as in a pool.
  if (program_->stepped()) listing.needs |= kRationed;
  births_.back().slots = descendants.slots;
  page.room -= listing.count;
}

void Player::list_family(Page& page) {
  const Ticks now = page.scope.now;
  // A stepped layer's slots must be the same in every table.
  const double hold =
      program_->stepped() ? to_seconds(2 * kStep) : to_seconds(now - page.scope.since);
  std::optional<Descendants> descendants;
  bool known = false;
  founder_->emitter_.each_run([&](const Run& run) {
    if (recall_params(record_for(run.stamp)) || !known) {
      brood_ = Brood::of(*program_, born_with_, hold);
      descendants.reset();
      known = true;
    }
    const std::uint64_t first = run.reached(std::min(brood_.oldest, reach_ + hold), now);
    const std::uint64_t end = run.reached(program_->stepped() ? 0 : brood_.youngest, now);
    if (first >= end) return;
    if (!descendants) descendants = list_brood(page, brood_);
    if (descendants) list_run(page, run, first, end, &*descendants);
  });
}

// Spawns of one block and one set of params make a run, as if they were a burst at its start.
void Player::list_spawned(Page& page) {
  if (program_->layer().ribbon && founder_ == this && program_->descent().on == Trigger::Path) {
    return list_trails(page);
  }
  const Scope& scope = page.scope;
  const Schedule& schedule = program_->schedule();
  const History<double>& records = records_.history();
  const double hold = to_seconds(program_->stepped() ? 2 * kStep : scope.now - scope.since);
  const std::span<const Spawn> all = founder_->spawns_.all();
  const auto from = [&](Ticks step) {
    return std::ranges::lower_bound(all, step, {}, &Spawn::step);
  };
  const auto last = scope.whole ? from(scope.now) : all.end();
  for (auto next = from(scope.now - to_ticks(reach_ + hold) - kStep); next < last;) {
    const Ticks block = schedule.cell_start(next->step, kSpawnBlock);
    const std::size_t record = records.at(next->step);
    const std::uint32_t stamp = records.mark(record).stamp;
    const std::size_t change = record_for(stamp) + 1;
    const Ticks until = std::min(schedule.cell_end(next->step, kSpawnBlock),
                                 change < records.size() ? records.mark(change).time : kNever);
    const std::span<const Spawn> group(next, std::min(from(until), last));
    next += std::ssize(group);

    recall_params(record);
    brood_ = Brood::of(*program_, born_with_, hold);
    std::optional<Descendants> descendants = list_brood(page, brood_);
    if (!descendants) continue;
    descendants->spawns = page.table.end_address();
    for (const Spawn& spawn : group)
      write_spawn(spawn.row, spawn.time, scope.now, block, page.table.words);
    const Run run{.start = block,
                  .origin = schedule.loop ? schedule.origin(block) : 0,
                  .serial = founder_->spawns_.serial_of(group[0]),
                  .stamp = stamp};
    const std::size_t before = births_.size();
    list_run(page, run, 0, group.size(), &*descendants);
    if (births_.size() > before) births_.back().spawns = group.data();
  }
}

// A ribbon's points have to be neighbours, so all its spawns make one run.
void Player::list_trails(Page& page) {
  if (spawns_.all().empty()) return;
  const Ticks now = page.scope.now;
  const Schedule& schedule = program_->schedule();
  recall_params(records_.history().size() - 1);
  brood_ = Brood::of(*program_, born_with_);
  brood_.litters[0].life = life_;
  std::optional<Descendants> descendants = list_brood(page, brood_);
  if (!descendants) return;
  descendants->spawns = page.table.end_address();
  descendants->of_any_stamp = true;
  const std::uint32_t count =
      spawns_.write_strands(now, life_, page.table.candidates, page.table.words);
  list_run(page, {.start = now, .origin = schedule.loop ? schedule.origin(now) : 0}, 0, count,
           &*descendants);
}

// Each end of a ribbon is a run of one particle, born just where and when the ribbon ends.
void Player::list_strands(Page& page) {
  const Ticks now = page.scope.now;
  const Schedule& schedule = program_->schedule();
  const std::span<const Strand> strands = emitter_.strands();
  const double life = emitter_.longest_life();
  const auto list_end = [&](Ticks time, std::uint32_t stamp, std::uint64_t id, std::uint64_t mark) {
    const Run run{.start = time,
                  .origin = schedule.loop ? schedule.origin(time) : 0,
                  .id = id,
                  .serial = ~std::uint64_t{0},
                  .stamp = stamp};
    const std::size_t before = page.table.runs.size();
    list_run(page, run, 0, 1);
    if (page.table.runs.size() > before) page.table.runs.back().least_id += mark;
  };
  std::size_t next = 0;  // The strand to begin.
  std::uint64_t id = 0;  // Of the birth after the last so far.
  const auto finish = [&] {
    if (next == 0 || strands[next - 1].burst || page.scope.whole) return;
    const Strand& strand = strands[next - 1];
    // A stepped end would need a state, but for a head that has just been born.
    if (strand.end == kNever) return list_end(now, playback_->stamp, id, kHeadMark);
    if (!program_->stepped()) list_end(strand.end, strand.stamp, id, kHeadMark);
  };
  const auto begin_up_to = [&](std::uint32_t number) {
    while (next < strands.size() && strands[next].number <= number) {
      finish();
      const Strand& strand = strands[next++];
      page.strand = page.table.candidates;
      if (strand.burst || program_->stepped()) continue;
      const Ticks time = std::max(strand.begin, now - to_ticks(life));
      const auto stamp_in = [time](const auto& history) {
        return history.mark(history.at(time)).stamp;
      };
      const std::uint32_t stamp = std::max(stamp_in(path().legs()), stamp_in(records_.history()));
      list_end(time, strand.end == kNever ? stamp : std::min(stamp, strand.stamp), id - 1,
               kTailMark);
    }
  };
  emitter_.each_run([&](const Run& run) {
    const std::uint64_t first = run.gone(now);
    const std::uint64_t end = run.reached(0, now);
    if (next == 0) id = run.id + first;
    begin_up_to(run.strand);
    list_run(page, run, first, end);
    id = run.id + end;
  });
  begin_up_to(~0u);
  finish();
}

}  // namespace virga::particles
