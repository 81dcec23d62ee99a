#include "particles/steady_layer.hpp"

#include "particles/player.hpp"

namespace virga::particles {

Ticks SteadyLayer::take(std::uint32_t seat, Player& player, bool in_convoy) {
  const std::size_t size = program_->record_words();
  if (seats_.size() <= seat) {
    seats_.resize(seat + 1);
    records_.resize(seats_.size() * size);
  }
  Steady& it = seats_[seat];
  const std::span record(&records_[seat * size], size);
  const Ticks until = player.settle(it, record.data());
  if (until == kLongAgo) return until;
  if (usual_record_.empty()) usual_record_.assign(record.begin(), record.end());
  it.usual = std::ranges::equal(record, usual_record_);
  // A rate by distance changes with each leg, in whichever space the particles live.
  if (in_convoy && program_->emits_by_distance()) return kLongAgo;
  if (!in_convoy || is_local()) return until;
  // A burst needs just one leg, which its player finds.
  if (it.run.count != 0 && it.run.rate == 0) return kLongAgo;
  memory_ = std::max(memory_, player.reach_back());
  return until;
}

void SteadyLayer::leave_convoy() {
  memory_ = 0;
  table_.convoy = {};
}

Table& SteadyLayer::open(const Convoy& convoy, std::uint64_t& ids) {
  if (memory_ > 0) {
    first_frame_ = convoy.frame_at(memory_);
    convoy.fit(table_.convoy, first_frame_, ids);
  }
  table_.resume(*program_, ids);
  if (!usual_record_.empty()) usual_address_ = add_record(usual_record_.data());
  if (memory_ > 0) {
    frame_rows_ = table_.end_address();
    std::uint32_t* rows = table_.append((convoy.end_frame() - first_frame_) * path_row::kWords);
    convoy.write(table_.convoy, first_frame_, table_.words.data(), rows);
  }
  return table_;
}

std::uint32_t SteadyLayer::add_record(const std::uint32_t* words) {
  const std::uint32_t address = table_.end_address();
  std::copy_n(words, usual_record_.size(), table_.append(usual_record_.size()));
  return address;
}

[[gnu::flatten]] void SteadyLayer::list(std::uint32_t seat, Ticks now, const Way& way,
                                        const Convoy& convoy) {
  const Steady& it = seats_[seat];
  const Run& run = it.run;
  const bool turned = way.walker.has_turned();
  const auto add = [&](const BirthRange& births) {
    std::uint32_t* row = add_births(table_, program_->run_words(), run, it.words, births, now);
    Table::Listing& listing = table_.runs.back();
    table_.candidates += listing.count;
    row[run_row::kRecord] = row[run_row::kLiveRecord] =
        it.usual ? usual_address_ : add_record(&records_[seat * usual_record_.size()]);
    row[run_row::kRecordRows] = 1;
    if (way.lane) {
      const std::uint64_t first = std::max(way.since, first_frame_);
      row[run_row::kPath] = frame_rows_ + low_word(first - first_frame_) * kLegQuads;
      row[run_row::kPathRows] = low_word(convoy.end_frame() - first);
      row[run_row::kLane] = convoy.lane_word(*way.lane);
      listing.needs |= kMoves | kConvoyed;
    } else {
      row[run_row::kPath] = table_.end_address();
      row[run_row::kPathRows] = 1;
      std::uint32_t* leg = table_.append(path_row::kWords + (turned ? turn_row::kUsed : 0));
      way.walker.stand({leg, turned ? leg + path_row::kWords : nullptr});
    }
    if (turned) point_to_turns(listing, row, 1, kLegQuads);
    if (program_->has_run_columns()) it.player->write_columns(run, births.block, 0, now, now, row);
  };
  each_block(it.words, run.gone(now), run.reached(0, now), kMaxCandidates - table_.candidates, add);
}

}  // namespace virga::particles
