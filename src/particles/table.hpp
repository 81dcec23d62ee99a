// One frame of one layer, for any number of instances: all that a shader or a kernel reads.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>

#include "base/memory.hpp"
#include "particles/convoy.hpp"
#include "particles/layout.hpp"
#include "particles/program.hpp"
#include "particles/shelf.hpp"

namespace virga::particles {

/// A stepped layer's stored words, one array for each. Those in use never get shorter.
using State = std::array<Array<std::uint32_t>, kStateWords>;

/// The most candidates of one layer in one frame, over all instances. Later ones are not drawn.
inline constexpr std::uint32_t kMaxCandidates = 1u << 26;

class Player;

struct Table {
  /// What only the host needs to know about a run's row.
  struct Listing {
    std::uint32_t first = 0, count = 0;  ///< Candidates.
    std::uint32_t needs = 0;
    std::uint64_t least_id = 0;           ///< Its ids are less than 2^32 above this.
    std::uint64_t serial = 0;             ///< Of its first birth.
    std::uint32_t series = 0;             ///< A family counts those afresh after each input.
    std::uint32_t known = 0;              ///< How many, from the first, have a stored state,
    std::uint32_t source = 0, place = 0;  ///< and where: among `sources`, and within that.
  };

  /// A stepped layer's share of one instance, which a table may outlive.
  struct Source {
    State state;
    Player* player = nullptr;  ///< Null once it has ended.
  };

  Array<std::uint32_t> words;  ///< Constants, paths and records; and, when finished, runs.
  Array<Listing> runs;
  std::uint32_t candidates = 0;
  std::uint32_t first_run = 0;  ///< Its address.
  Array<std::shared_ptr<const Source>> sources;
  bool behind = false;  ///< Whether any of them has left its steps to a renderer.

  Convoy::Copy convoy;             ///< Its words follow the constants,
  Shelf shelf;                     ///< and then come these.
  const Program* owner = nullptr;  ///< Of the shelf.

  void begin(const Program& program) {
    words.assign(program.layer().constants.begin(), program.layer().constants.end());
    shelf.close();
    forget_runs();
  }

  /// The same for a table that is made again in each frame.
  void resume(const Program& program, std::uint64_t& shelf_ids) {
    if (std::exchange(owner, &program) != &program) shelf.close();
    const std::span<const std::uint32_t> constants = program.layer().constants;
    convoy.start = quads_for(static_cast<std::uint32_t>(constants.size()));
    words.resize(std::size_t{4} * shelf.open(convoy.end_address(), shelf_ids));
    std::ranges::copy(constants, words.begin());
    forget_runs();
  }

  void forget_runs() {
    row_words_ = 0;
    runs.clear();
    candidates = 0;
    sources.clear();
    behind = false;
  }

  void finish() {
    first_run = end_address();
    std::copy_n(rows_.begin(), row_words_, append(row_words_));
  }

  /// For the next of `runs`, zeroed.
  std::uint32_t* next_row(std::uint32_t count) {
    if (rows_.size() < row_words_ + count) rows_.resize(row_words_ + count);
    std::uint32_t* row = &rows_[std::exchange(row_words_, row_words_ + count)];
    std::memset(row, 0, count * sizeof *row);
    return row;
  }

  [[nodiscard]] std::uint32_t end_address() const {
    return static_cast<std::uint32_t>(words.size() / 4);
  }

  /// Room for `count` more words.
  std::uint32_t* append(std::size_t count) {
    words.resize(words.size() + count);
    return words.data() + words.size() - count;
  }

 private:
  Array<std::uint32_t> rows_;  ///< Apart until it is finished, since a search needs them together.
  std::size_t row_words_ = 0;
};

}  // namespace virga::particles
