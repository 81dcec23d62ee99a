#include "particles/evaluator.hpp"

#include <bit>
#include <memory>

#include "base/radix_sort.hpp"
#include "base/vectors.hpp"
#include "particles/player.hpp"

namespace virga::particles {
namespace {

/// Runs shorter than this share a kernel with their neighbours, rather than each starting one.
constexpr std::uint32_t kShortRun = 96;
/// From this many, a run's particles with a stored state get a kernel apart from its newborn.
constexpr std::uint32_t kLongStored = 256;
/// A shorter run is not worth a place in a memo.
constexpr std::uint32_t kLeastForAMemo = 512;
/// Fewer candidates than this are not worth waking a thread for.
constexpr std::uint32_t kLeastForAThread = 32768;

/// Calls `visit(run, lane, count)` for each run's share of the candidates from `first` to `end`.
/// No run before number `run` has any.
template <class Visit>
void each_share(const Table& table, std::size_t run, std::uint32_t first, std::uint32_t end,
                const Visit& visit) {
  for (; run < table.runs.size() && table.runs[run].first < end; ++run) {
    const Table::Listing& listing = table.runs[run];
    const std::uint32_t from = std::max(first, listing.first);
    visit(run, from - first, std::min(end, listing.first + listing.count) - from);
  }
}

}  // namespace

const Table& Evaluator::up_to_date(const Program& program, const Table& table) {
  if (!table.behind) return table;
  caught_up_.begin(program);
  std::copy_n(table.words.begin(), caught_up_.words.size(), caught_up_.words.begin());  // The view.
  for (const auto& source : table.sources) {
    Player* player = source->player;
    if (player != nullptr && player->take_back(program, *this)) player->list(caught_up_);
  }
  caught_up_.finish();
  return caught_up_;
}

void Evaluator::plan(const Table& table) {
  stretches_.clear();
  bool joinable = false;
  for (std::size_t i = 0; i < table.runs.size(); ++i) {
    const Table::Listing& run = table.runs[i];
    if (joinable && run.count < kShortRun) {
      stretches_.back().end += run.count;
      stretches_.back().needs |= run.needs | kScattered;
    } else if (run.known >= kLongStored && run.known < run.count && (run.needs & kRationed) == 0) {
      // Those with a stored state all take a step of one length, which makes a cheaper kernel.
      const std::uint32_t middle = run.first + run.known - run.known % expr::kGroup;
      stretches_.push_back({i, run.first, middle, run.needs & ~std::uint32_t{kBorn}});
      stretches_.push_back({i, middle, run.first + run.count, run.needs});
    } else {
      stretches_.push_back({i, run.first, run.first + run.count, run.needs});
    }
    joinable = run.count < kShortRun;
  }

  const auto threads = static_cast<std::uint32_t>(tasks_ != nullptr ? tasks_->threads() : 1);
  used_parts_ = std::max(1u, std::min(table.candidates / kLeastForAThread, threads));
  if (parts_.size() < used_parts_) parts_.resize(used_parts_);
  for (std::size_t i = 0; i < used_parts_; ++i) {
    parts_[i].reports.clear();
    parts_[i].first = static_cast<std::uint32_t>(std::uint64_t{table.candidates} * i / used_parts_);
    parts_[i].end =
        static_cast<std::uint32_t>(std::uint64_t{table.candidates} * (i + 1) / used_parts_);
  }
}

void Evaluator::run_stretch(Part& part, const Program& program, const Table& table,
                            const Stretch& stretch, const Take& take, Memo* memo) const {
  const std::uint32_t end = std::min(stretch.end, part.end);
  std::uint32_t first = std::max(stretch.first, part.first);
  if (first >= end) return;
  expr::Machine& machine = part.machine;
  const auto address_of = [&](std::size_t run) {
    return table.first_run + static_cast<std::uint32_t>(run) * (program.run_words() / 4);
  };
  const bool scattered = (stretch.needs & kScattered) != 0;
  part.run = stretch.first_run;
  const expr::Kernel* kernel = stretch.kernel;
  const Memo::Ring* ring = nullptr;
  const std::uint32_t* row = &table.words[std::size_t{4} * address_of(part.run)];
  const std::uint32_t to_salted_id = row[run_row::kIdOffset] + row[run_row::kSalt];
  if (memo != nullptr && !program.stepped() && program.parent() == nullptr &&
      (stretch.needs & (kScattered | kRationed)) == 0 && end - first >= kLeastForAMemo) {
    const SplitKernel& split = program.split_kernel(stretch.needs);
    ring = memo->recall(program, split, first + to_salted_id, end - first, machine);
    if (ring != nullptr) kernel = &split.rest;
  }
  machine.load(*kernel, table.words);
  if (!scattered) machine.set(in::kRun, address_of(part.run));
  machine.prepare();
  while (first < end) {
    std::uint32_t count = std::min<std::uint32_t>(expr::kBlock, end - first);
    if (ring != nullptr) count = ring->lend(machine, first + to_salted_id, count);
    machine.set(in::kIndex, first, 1, 0, count);
    while (table.runs[part.run].first + table.runs[part.run].count <= first) ++part.run;
    const auto load = [&](std::size_t run, std::uint32_t lane, std::uint32_t lanes) {
      if (scattered) machine.set(in::kRun, address_of(run), 0, lane, lanes);
      const Table::Listing& listing = table.runs[run];
      const std::uint32_t skipped = first + lane - listing.first;
      if (skipped >= listing.known) return;
      for (const std::size_t word : program.layer().state_words) {
        const std::span column(table.sources[listing.source]->state[word]);
        const auto known =
            column.subspan(listing.place + skipped, std::min(lanes, listing.known - skipped));
        if (known.size() == count) {
          machine.lend(in::kState + word, known);
        } else {
          machine.set(in::kState + word, known, lane);
        }
      }
    };
    each_share(table, part.run, first, first + count, load);
    machine.run(count);
    take(part, first, first + count);
    first += count;
  }
}

void Evaluator::run(const Program& program, const Table& table, Purpose purpose, const Take& take) {
  for (Stretch& stretch : stretches_) stretch.kernel = &program.kernel(stretch.needs, purpose);
  Memo* memo = purpose == Purpose::Draw && used_parts_ == 1 ? &memo_ : nullptr;
  auto job = [&](int part) {
    for (const Stretch& stretch : stretches_) {
      run_stretch(parts_[static_cast<std::size_t>(part)], program, table, stretch, take, memo);
    }
  };
  if (used_parts_ == 1) return job(0);
  tasks_->run(
      static_cast<int>(used_parts_),
      [](void* context, int part) { (*static_cast<decltype(job)*>(context))(part); }, &job);
}

std::size_t Evaluator::keep_alive(const Program& program, const Table& table) {
  plan(table);
  const std::span<Part> parts = std::span(parts_).first(used_parts_);
  parts[0].limit = table.candidates;
  if (parts.size() > 1) {
    // Counting first lets every thread write straight to its final place.
    for (Part& part : parts) part.limit = 0;
    run(program, table, Purpose::Count,
        [](Part& part, std::uint32_t /*first*/, std::uint32_t /*end*/) {
          part.limit = part.machine.keep(out::kAlive, {}, part.limit, kMaxCandidates);
        });
  }
  std::size_t total = 0;
  for (Part& part : parts) {
    part.at = total;
    total = part.limit += total;
  }
  run(program, table, Purpose::Draw,
      [this](Part& part, std::uint32_t /*first*/, std::uint32_t /*end*/) {
        part.at = part.machine.keep(out::kAlive, sinks_, part.at, part.limit);
      });
  return parts.back().at;
}

const Sprites& Evaluator::sprites(const Program& program, const Table& listed, Vec3 to_eye) {
  const Table& table = up_to_date(program, listed);
  const SpriteLayout& layout = program.sprite_layout();
  // The odd number of cache lines keeps the planes from competing for the same cache sets.
  const std::size_t stride = ((table.candidates / expr::kGroup + 1) | 1) * expr::kGroup;
  const std::size_t words = stride * layout.outputs.size() + expr::kGroup;
  if (planes_.size() < words) planes_.resize(words);
  void* start = planes_.data();
  std::size_t room = words * sizeof(std::uint32_t);
  auto* plane =
      static_cast<std::uint32_t*>(std::align(expr::kGroup * sizeof(std::uint32_t), 1, start, room));
  sinks_.resize(layout.outputs.size());
  for (std::size_t i = 0; i < sinks_.size(); ++i)
    sinks_[i] = {layout.outputs[i], plane + i * stride};
  for (std::size_t field = 0; field < Sprites::kFields; ++field) {
    const std::uint8_t array = layout.arrays[field];
    sprites_.fields[field] = {array == SpriteLayout::kConstant ? nullptr : sinks_[array].words,
                              layout.constants[field]};
  }
  sprites_.count = keep_alive(program, table);
  reorder(program, to_eye);
  return sprites_;
}

bool Evaluator::stream(const Program& program, const Table& listed, Memo& memo,
                       const std::function<void(const Sprites&)>& take) {
  if (program.sorts() || program.layer().sort == Sort::OldestOnTop) return false;
  const Table& table = up_to_date(program, listed);
  plan(table);
  if (used_parts_ > 1) return false;
  expr::Machine& machine = parts_[0].machine;
  const auto hand_on = [&](Part& /*part*/, std::uint32_t /*first*/, std::uint32_t /*end*/) {
    // The dead are dropped where the outputs lie.
    sinks_.clear();
    for (std::size_t field = 0; field < Sprites::Age; ++field) {
      std::uint32_t* lanes = machine.lanes_of(field);
      const bool varies = !machine.is_uniform(field);
      sprites_.fields[field] = {varies ? lanes : nullptr, *lanes};
      if (varies && std::ranges::count(sinks_, lanes, &Sink::words) == 0) {
        sinks_.push_back({field, lanes});
      }
    }
    sprites_.count = machine.keep(out::kAlive, sinks_, 0, expr::kBlock);
    if (sprites_.count > 0) take(sprites_);
  };
  sprites_ = {};
  for (Stretch& stretch : stretches_) {
    stretch.kernel = &program.kernel(stretch.needs, Purpose::Draw);
    run_stretch(parts_[0], program, table, stretch, std::cref(hand_on), &memo);
  }
  return true;
}

void Evaluator::reorder(const Program& program, Vec3 to_eye) {
  const std::size_t count = sprites_.count;
  const Sort sort = program.layer().sort;
  if (!program.sorts()) {
    if (sort != Sort::OldestOnTop) return;
    for (const Sink& sink : sinks_) std::reverse(sink.words, sink.words + count);
    return;
  }
  order_.resize(count);
  const float by_age = sort == Sort::OldestOnTop ? 1 : -1;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 position{sprites_.get(Sprites::X, i), sprites_.get(Sprites::Y, i),
                        sprites_.get(Sprites::Z, i)};
    const float key = sort == Sort::Depth ? dot(position, to_eye)
                                          : std::bit_cast<float>(sinks_.back().words[i]) * by_age;
    order_[i] = sort_entry(key, static_cast<std::uint32_t>(i));
  }
  radix_sort(order_, order_scratch_);
  for (const Sink& sink : sinks_) {
    plane_scratch_.assign(sink.words, sink.words + count);
    for (std::size_t i = 0; i < count; ++i) {
      sink.words[i] = plane_scratch_[static_cast<std::uint32_t>(order_[i])];
    }
  }
}

void Evaluator::step(const Program& program, const Table& table, State& state) {
  plan(table);
  const auto take = [&](Part& part, std::uint32_t first, std::uint32_t end) {
    const auto save = [&](std::size_t run, std::uint32_t lane, std::uint32_t lanes) {
      const std::uint32_t place = table.runs[run].place + (first + lane - table.runs[run].first);
      for (const std::size_t word : program.layer().state_words) {
        part.machine.copy(out::kState + word, lane, std::span(state[word]).subspan(place, lanes));
      }
    };
    if (program.layer().reports.any()) part.take_reports(first);
    each_share(table, part.run, first, end, save);
  };
  run(program, table, Purpose::Step, std::cref(take));
}

void Evaluator::report(const Program& program, const Table& table) {
  plan(table);
  run(program, table, Purpose::Report,
      [](Part& part, std::uint32_t first, std::uint32_t /*end*/) { part.take_reports(first); });
}

void Evaluator::Part::take_reports(std::uint32_t start) {
  static_assert(offsetof(Report, wanted) == 0);
  std::array<std::uint32_t, expr::kBlock> lanes{};
  const std::size_t before = reports.size();
  const std::size_t count = machine.copy(out::kReport, lanes.data());
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    if (std::bit_cast<float>(lanes[lane]) != 0) reports.emplace_back().back() = start + lane;
  }
  for (std::size_t word = 0; word < kReportWords && reports.size() > before; ++word) {
    const std::uint32_t* values = machine.lanes_of(out::kReport + word);
    const bool varies = !machine.is_uniform(out::kReport + word);
    for (ReportWords& words : std::span(reports).subspan(before)) {
      words[word] = values[varies ? words.back() - start : 0];
    }
  }
}

std::vector<std::uint32_t> Evaluator::read(const Program& program, const Table& listed) {
  const Table& table = up_to_date(program, listed);
  std::vector<std::uint32_t> words(kReadOutputs.size() * table.candidates);
  plan(table);
  run(program, table, Purpose::Read, [&](Part& part, std::uint32_t first, std::uint32_t /*end*/) {
    std::array<std::uint32_t, expr::kBlock> lanes{};
    for (std::size_t k = 0; k < kReadOutputs.size(); ++k) {
      const std::size_t count = part.machine.copy(kReadOutputs[k], lanes.data());
      for (std::size_t i = 0; i < count; ++i)
        words[(first + i) * kReadOutputs.size() + k] = lanes[i];
    }
  });
  return words;
}

}  // namespace virga::particles
