// Writes a player's rows of the table. The work depends on its histories, never on its count.
#include "base/hash.hpp"
#include "particles/player.hpp"

namespace virga::particles {
namespace {

/// Wider than any disagreement between the host's time of a birth and a float age.
constexpr Ticks kSlack = kSecond / 10000;

std::uint32_t low_word(std::uint64_t x) { return static_cast<std::uint32_t>(x); }

/// Birth times are counted from the start of a block, which stays the same for a particle's whole
/// life, and is short enough for a float.
std::uint64_t births_in_a_block(const Run& run) {
  if (run.is_pool() || run.rate == 0) return kMaxCandidates;
  const double births = std::ceil(std::max(16.0, run.life) * run.rate);
  return static_cast<std::uint64_t>(std::min(births, 0x1p24));
}

/// Returns the pairs of lives that it has taken off `youngest`.
std::uint64_t write_pool(const Run& run, Ticks now, double& youngest, std::uint32_t* row) {
  const Pool& pool = run.pool;
  const double pair = 2 * pool.mean();
  // Enough equal lives for the slots' phases to spread over a whole pair.
  const double first_lives =
      pool.span == 0 ? 1 : std::clamp(std::round(pair / std::abs(pool.span)), 1.0, 32.0);
  const double pairs = std::max(0.0, std::floor((youngest - first_lives * run.life) / pair - 0.01));
  youngest -= pairs * pair;
  row[run_row::kSlots] = pool.slots;
  row[run_row::kShortest] = real_word(pool.shortest);
  row[run_row::kSpan] = real_word(pool.span);
  row[run_row::kFirstLives] = real_word(first_lives);
  // A life that would begin at the very moment of closing does not.
  row[run_row::kClosedAge] =
      real_word(pool.closed > now ? -1 : to_seconds(now - pool.closed) + 1e-5 * run.life);
  row[run_row::kPairsDone] = low_word(static_cast<std::uint64_t>(pairs));
  return static_cast<std::uint64_t>(pairs);
}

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
  end = std::min(end, first + room);
  if (first >= end) return;
  const std::uint64_t size = births_in_a_block(run);
  for (std::uint64_t block = first - first % size; first < end; first = block += size) {
    list_births(page, run, first, std::min(end, block + size), block, descendants);
  }
}

void Player::list_births(Page& page, const Run& run, std::uint64_t first, std::uint64_t end,
                         std::uint64_t block, const Descendants* descendants) {
  const Program& program = *program_;
  const Playback& playback = *playback_;
  const Sections& sections = list_histories(page);
  Table& table = page.table;
  const Track& track = page.track;
  const Ticks now = page.scope.now;
  table.run_rows.resize(table.run_rows.size() + program.run_words());
  std::uint32_t* row = &table.run_rows[table.run_rows.size() - program.run_words()];
  Table::Listing listing{.first = table.candidates,
                         .count = low_word(end - first),
                         .least_id = run.id + first,
                         .serial = run.serial + first,
                         .source = low_word(table.sources.size())};
  const auto age_of = [&](std::uint64_t birth) {
    if (run.rate == 0) return to_seconds(now - run.start);
    return std::max(0.0, (run.number_at(now) - static_cast<double>(birth)) / run.rate);
  };
  double youngest = age_of(end - 1);

  // The parts of the two histories in which these births fall.
  Rows legs = sections.legs;
  Rows records = sections.records;
  if (descendants != nullptr && descendants->spawns != 0) {
    if (!descendants->of_any_stamp) records = records_.history().stamped(records, run.stamp);
  } else if (!run.is_pool() && legs.count() + records.count() > 2) {
    const Ticks from = now - to_ticks(age_of(first)) - kSlack;
    const Ticks to = std::min(now, now - to_ticks(youngest) + kSlack);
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
  listing.needs = path().needs(legs);
  if ((listing.needs & kTurns) != 0) {
    constexpr std::uint32_t kFactor = std::uint32_t{turn_row::kWords} / path_row::kWords;
    row[run_row::kTurnFactor] = kFactor;
    row[run_row::kTurnOffset] = sections.path.turn_address - kFactor * sections.path.address;
  }
  if (records.count() > 1 || (program.has_drivers() && records.last != sections.records.last)) {
    listing.needs |= kChanges;
  }

  row[run_row::kNotFirst] = ~listing.first;
  row[run_row::kLast] = listing.first + listing.count - 1;
  row[run_row::kIdOffset] = low_word(listing.least_id) - listing.first;
  row[run_row::kSalt] = low_word(scramble(salt_ + (run.id >> kSeriesBits)));
  row[run_row::kThenOffset] = low_word(first - block) - listing.first;
  row[run_row::kInterval] = real_word(run.interval());
  if (run.is_pool()) {
    listing.least_id += 2 * write_pool(run, now, youngest, row) * run.pool.slots;
  }
  row[run_row::kStrataMask] = run.strata - 1;
  row[run_row::kStratumWidth] = real_word(1.0 / run.strata);
  if (run.is_pool() || run.strata > 1) listing.needs |= kRationed;
  row[run_row::kYoungest] = real_word(youngest);
  if (program.is_linked()) {
    row[run_row::kLaterRecords] =
        Rows{records.first, std::max(records.first, sections.records.last)}.count();
    row[run_row::kWindow] = real_word(to_seconds(now - page.scope.since));
    row[run_row::kStrand] = page.strand;
    births_.push_back({run.start, run.wait + static_cast<double>(first), run.interval()});
  }
  if (descendants != nullptr) list_descendants(page, *descendants, run, first, listing, row);
  if (program.stepped()) list_step(sections, track, now, listing, row);
  const auto [r, g, b, a] = playback.tint;
  std::ranges::transform(std::array{r, g, b, a}, row + run_row::kTint, real_word);
  if (playback.tint != Color{}) listing.needs |= kTinted;

  if (program.has_run_columns()) {
    run_inputs_ = playback.inputs;
    std::ranges::copy(records_.params(records.last), run_inputs_.begin() + in::kParam);
    if (program.stepped()) add_step_inputs(track.time(), now);
    run_inputs_[in::kNow] = program.schedule().clock(now);
    run_inputs_[in::kThen] = run.is_pool()
                                 ? run_inputs_[in::kNow]
                                 : to_seconds(run.start - run.origin) +
                                       (run.wait + static_cast<double>(block)) * run.interval();
    program.write_run_columns(run_inputs_, row);
  }
  table.candidates += listing.count;
  table.runs.push_back(listing);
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
