// Writes a player's rows of the table. The work depends on its histories, never on its count.
#include "particles/player.hpp"

namespace virga::particles {
namespace {

/// Wider than any disagreement between the host's time of a birth and a float age.
constexpr Ticks kSlack = kSecond / 10000;

}  // namespace

const Player::Sections& Player::list_histories(Page& page) {
  if (page.sections) return *page.sections;
  Table& table = page.table;
  const Ticks now = page.scope.now;
  const History<std::uint32_t>& all = path().legs();
  const auto guess = static_cast<std::size_t>(first_leg_ - std::min(first_leg_, all.serial(0)));
  const Rows legs{all.at(std::min(oldest(), now), guess), all.at(now)};
  first_leg_ = all.serial(legs.first);
  Sections sections{.legs = legs, .records = {0, records_.history().at(now)}};
  if (const auto kept = table.shelf.keep(berth_, path(), legs, now, salt_, table.words.data())) {
    sections.path = *kept;
  } else {
    const std::uint32_t words = legs.count() * path_row::kWords;
    sections.path = {table.end_address(), table.end_address() + quads_for(words)};
    std::uint32_t* rows =
        table.append(words + (path().has_turned() ? legs.count() * turn_row::kWords : 0));
    path().write(legs, now, rows, rows + words);
  }
  sections.record_address = table.end_address();
  records_.write(sections.records, now,
                 table.append(std::size_t{sections.records.count()} * program_->record_words()));
  return page.sections.emplace(sections);
}

void Player::list(Table& table) {
  if (!program_->layer().visible) return;
  list(table, track_);
  if (!program_->stepped()) return;
  table.sources.push_back(source_);
  table.behind = table.behind || handed_over_;
}

void Player::list(Table& table, const Track& track, const Scope& scope) {
  Page page{table, track, scope};
  births_.clear();
  if (parent_ != nullptr)
    return founder_->parent_ != nullptr ? list_spawned(page) : list_family(page);
  if (program_->layer().ribbon) return list_strands(page);
  emitter_.each_run([&](const Run& run) {
    list_run(page, run, run.gone(scope.since), run.reached(0, scope.now));
  });
}

void Player::list_run(Page& page, const Run& run, std::uint64_t first, std::uint64_t end,
                      const Descendants* descendants) {
  std::uint32_t room = kMaxCandidates - page.table.candidates;
  if (descendants != nullptr) room = std::min(room, page.room) / descendants->slots;
  const RunWords words = RunWords::of(run, salt_, playback_->tint);
  each_block(words, first, end, room,
             [&](const BirthRange& births) { list_births(page, run, words, births, descendants); });
}

void Player::list_births(Page& page, const Run& run, const RunWords& words,
                         const BirthRange& births, const Descendants* descendants) {
  const Program& program = *program_;
  const Sections& sections = list_histories(page);
  Table& table = page.table;
  const Track& track = page.track;
  const Ticks now = page.scope.now;
  const std::uint64_t first = births.first;
  std::uint32_t* row = add_births(table, program.run_words(), run, words, births, now);
  Table::Listing& listing = table.runs.back();

  // The parts of the two histories in which these births fall.
  Rows legs = sections.legs;
  Rows records = sections.records;
  if (descendants != nullptr && descendants->spawns != 0) {
    if (!descendants->of_any_stamp) records = records_.history().stamped(records, run.stamp);
  } else if (!run.is_pool() && legs.count() + records.count() > 2) {
    const Ticks from = now - to_ticks(run.age_of(first, now)) - kSlack;
    const Ticks to = std::min(now, now - to_ticks(run.age_of(births.end - 1, now)) + kSlack);
    const auto narrow = [&](const auto& history, Rows& rows) {
      if (rows.count() == 1) return;
      const Rows own = history.stamped({history.at(from, rows.first), history.at(to)}, run.stamp);
      rows = {std::max(own.first, rows.first), std::max(own.last, rows.first)};
    };
    narrow(path().legs(), legs);
    narrow(records_.history(), records);
  }
  const auto record_address = [&](std::size_t record) {
    return sections.record_address + low_word(record * program.record_words() / 4);
  };
  row[run_row::kPath] =
      sections.path.address + low_word((legs.first - sections.legs.first) * path_row::kWords / 4);
  row[run_row::kPathRows] = legs.count();
  row[run_row::kPathLead] = real_word(sections.path.lead);
  row[run_row::kRecord] = record_address(records.first);
  row[run_row::kRecordRows] = records.count();
  row[run_row::kLiveRecord] = record_address(sections.records.last);
  listing.needs |= path().needs(legs);
  if ((listing.needs & kTurns) != 0) {
    constexpr std::uint32_t kFactor = std::uint32_t{turn_row::kWords} / path_row::kWords;
    point_to_turns(listing, row, kFactor,
                   sections.path.turn_address - kFactor * sections.path.address);
  }
  if (records.count() > 1 || (program.has_drivers() && records.last != sections.records.last)) {
    listing.needs |= kChanges;
  }

  if (program.is_linked()) {
    row[run_row::kLaterRecords] =
        Rows{records.first, std::max(records.first, sections.records.last)}.count();
    row[run_row::kWindow] = real_word(to_seconds(now - page.scope.since));
    row[run_row::kStrand] = page.strand;
    births_.push_back({run.start, run.wait + static_cast<double>(first), run.interval()});
  }
  if (descendants != nullptr) list_descendants(page, *descendants, run, first, listing, row);
  if (program.stepped()) list_step(sections, track, now, listing, row);
  if (program.has_run_columns())
    write_columns(run, births.block, records.last, track.time(), now, row);
  table.candidates += listing.count;
}

void Player::write_columns(const Run& run, std::uint64_t block, std::size_t record, Ticks from,
                           Ticks now, std::uint32_t* row) {
  run_inputs_ = playback_->inputs;
  std::ranges::copy(records_.params(record), run_inputs_.begin() + in::kParam);
  if (program_->stepped()) add_step_inputs(from, now);
  run_inputs_[in::kNow] = program_->schedule().clock(now);
  run_inputs_[in::kThen] = run.is_pool()
                               ? run_inputs_[in::kNow]
                               : to_seconds(run.start - run.origin) +
                                     (run.wait + static_cast<double>(block)) * run.interval();
  program_->write_run_columns(run_inputs_, row);
}

// What the host does at the very end of a step belongs to the next, so that a replay is the same.
void Player::list_step(const Sections& sections, const Track& track, Ticks now,
                       Table::Listing& listing, std::uint32_t* row) const {
  const Ticks from = track.time();
  track.find(listing);
  row[step_row::kElapsed] = real_word(to_seconds(now - from));
  row[step_row::kFirstNew] = listing.first + listing.known;
  row[step_row::kPlaceOffset] = listing.place - listing.first;
  const Ticks local = from - program_->schedule().origin(from);
  const bool whole = now == program_->schedule().cell_end(from, kStep);
  row[step_row::kBeat] =
      low_word(scramble(static_cast<std::uint64_t>(local)) << 1) | (whole ? 1 : 0);
  if (now > from) listing.needs |= kSteps;
  if (listing.known < listing.count ||
      ((row[run_row::kSlots] != 0 || parent_ != nullptr) && now > from)) {
    listing.needs |= kSteps | kBorn;
  }

  const Path& moves = playback_->path;
  const Rows legs = program_->layer().local ? moves.legs().between(oldest(), now) : sections.legs;
  if ((moves.needs(legs) & kMoves) != 0 || parent_ != nullptr) listing.needs |= kCarried;
  const auto [x, y, z] = playback_->origin;
  std::ranges::transform(std::array{x, y, z}, row + step_row::kOrigin, real_word);
  // A teleport sweeps nothing along.
  const History<char>& teleports = playback_->teleports;
  const Ticks start = std::max(from, teleports.mark(teleports.at(now - 1)).time);
  moves.write_place(moves.legs().at(start), start, row + step_row::kBefore);
  moves.write_place(moves.legs().at(std::max(start, now - 1)), now, row + step_row::kAfter);
}

// Forces feel the params that were in force when the step began. Colliders go from where the last
// step left them to where the host has put them since.
void Player::add_step_inputs(Ticks from, Ticks now) {
  const auto add = [this](std::span<const double> params) {
    run_inputs_.insert(run_inputs_.end(), params.begin(), params.end());
  };
  const double before = program_->schedule().clock(from);
  add(records_.params(records_.history().at(from)));
  add(placings_.row(placings_.at(from - 1)));
  run_inputs_.push_back(before);
  add(placings_.row(placings_.at(now - 1)));
  run_inputs_.push_back(before + to_seconds(now - from));
}

}  // namespace virga::particles
