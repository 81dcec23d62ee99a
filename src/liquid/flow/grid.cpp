#include "liquid/flow/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "virga/liquid.hpp"

namespace virga::liquid {
namespace {

/// A claim's rows start this far below its tile, and reach as far above.
constexpr int kOverhang = 4;
constexpr std::size_t kStiffKept = Grid::GripV + 1;

/// Moves `at` on to `key` in a list that is sorted by key, and gives its place or `Patch::kNone`.
template <class List>
std::uint32_t seek(const List& list, std::size_t& at, TileKey key) {
  while (at < list.size() && list[at].key < key) ++at;
  return at < list.size() && list[at].key == key ? static_cast<std::uint32_t>(at) : Patch::kNone;
}

}  // namespace

void Grid::claim_around_crowds(const Swarm& swarm) {
  claims_.clear();
  const auto claim = [this](TileKey key, std::uint32_t crowded) {
    if (crowded == 0) return;
    // A crowded cell may make its corners liquid, and those need whole cells all round.
    std::uint32_t rows = crowded << kOverhang;
    rows |= rows >> 1 | rows << 1 | rows << 2;
    // Cohesion reaches further.
    if (tense) rows |= rows >> 2 | rows << 2 | rows >> 1 | rows << 1;
    auto at = claims_.end();
    while (at != claims_.begin() && key <= at[-1].key) --at;
    if (at == claims_.end() || at->key != key) at = claims_.insert(at, {key});
    at->rows |= rows;
  };
  for (const Tile& tile : swarm.tiles) {
    if (tile.asleep || present == Substances{}) continue;
    claim({tile.key.y, tile.key.x - 1}, tense ? tile.crowded : tile.crowded_left);
    claim(tile.key, tile.crowded);
    claim({tile.key.y, tile.key.x + 1}, tense ? tile.crowded : tile.crowded_right);
  }
}

void Grid::make_patches() {
  // Merges three sorted lists: what the claims take of the tile below, their own and the one above.
  std::array<std::size_t, 3> next{};
  const auto key_of = [&](int list) {
    const TileKey key = claims_[next[list]].key;
    return TileKey{key.y + list - 1, key.x};
  };
  patches.clear();
  while (next[2] < claims_.size()) {
    int first = 2;
    for (const int list : {0, 1}) {
      if (next[list] < claims_.size() && key_of(list) < key_of(first)) first = list;
    }
    const TileKey key = key_of(first);
    const std::uint64_t all = std::uint64_t{claims_[next[first]++].rows} << (kTile - kOverhang);
    const auto rows = static_cast<std::uint32_t>((all >> (kTile * first)) & 0xffff);
    if (rows == 0) continue;
    if (patches.empty() || patches.back().key != key) patches.push_back({key});
    patches.back().rows |= rows;
  }
}

void Grid::make_lines() {
  ++layout;
  std::size_t count = 0;
  for (const Patch& patch : patches) count += std::popcount(patch.rows);
  lines.keys.resize(count);
  count = 0;
  for (auto band = patches.begin(), end = band; band != patches.end(); band = end) {
    while (end != patches.end() && end->key.y == band->key.y) ++end;
    for (int row = 0; row < kTile; ++row) {
      for (Patch& patch : std::span(band, end)) {
        if (((patch.rows >> row) & 1) == 0) continue;
        patch.nodes[row] = Lines::node(count);
        lines.keys[count++] = {patch.key.y * kTile + row, patch.key.x};
      }
    }
  }
  lines.connect();
}

void Grid::build(const Swarm& swarm, const Materials& materials, bool walls_move) {
  present = {};
  for (const Tile& tile : swarm.tiles) {
    if (!tile.asleep) present = present | tile.substances;
  }
  // Blobs hold themselves up, and need the grid only to meet liquid.
  if (!overlap(present, materials.fluids)) present = {};
  mixed = overlap(present, materials.unlike_water);
  layered = std::popcount(present.bits & materials.fluids.bits) > 1;
  stiff = overlap(present, materials.stiff);
  tense = overlap(present, materials.tense);

  patches.swap(patches_before_);
  claim_around_crowds(swarm);
  make_patches();
  if (std::ranges::equal(patches, patches_before_, [](const Patch& a, const Patch& b) {
        return a.key == b.key && a.rows == b.rows;
      })) {
    patches = patches_before_;
  } else {
    make_lines();
  }

  patch_of_tile.assign(swarm.tiles.size(), Patch::kNone);
  std::size_t tile = 0;
  std::size_t before = 0;
  for (std::uint32_t index = 0; index < patches.size(); ++index) {
    Patch& patch = patches[index];
    patch.before = seek(patches_before_, before, patch.key);
    patch.tile = seek(swarm.tiles, tile, patch.key);
    if (patch.tile != Patch::kNone) patch_of_tile[patch.tile] = index;
  }
  std::swap(kept_, kept_before_);
  kept_.resize(stiff ? kStiffKept : 1, lines.size());
  walls_.resize(walls_move ? 2 : 0, lines.size());
  fields_.resize(stiff ? Gripped + 1 : tense ? StressU : mixed ? Tension : Density, lines.size());
}

void Grid::prepare(const Patch& patch) {
  static constexpr auto kOnes = [] {
    std::array<float, kTile> ones{};
    ones.fill(1);
    return ones;
  }();
  static constexpr Patch kNew{};
  // Each row takes the line of `from` that `source` has for it. A new patch has the first for all.
  const auto copy = [&patch](const float* from, const Patch& source, float* to) {
    for (std::uint32_t rows = patch.rows; rows != 0; rows &= rows - 1) {
      const int row = std::countr_zero(rows);
      std::memcpy(to + patch.nodes[row], from + source.nodes[row], sizeof kOnes);
    }
  };
  const float* zeros = kept_[0];
  for (const Field field : {Volume, OpenX, OpenY}) copy(kOnes.data(), kNew, fields_[field]);
  for (std::size_t axis = 0; axis < walls_.count(); ++axis) copy(zeros, kNew, walls_[axis]);
  for (std::size_t field = 0; field < kept_.count(); ++field) {
    const bool known = patch.before != Patch::kNone && field < kept_before_.count();
    copy(known ? kept_before_[field] : zeros, known ? patches_before_[patch.before] : kNew,
         kept_[field]);
  }
}

void Grid::clear() {
  patches.clear();
  make_lines();
}

GridMemory Grid::memory() const {
  GridMemory memory{lines.keys, {}};
  for (std::size_t field = 0; field < kept_.count(); ++field) {
    const float* values = kept_[field];
    memory.fields.insert(memory.fields.end(), values + kTile, values + Lines::node(lines.size()));
  }
  return memory;
}

bool Grid::remember(const GridMemory& memory) {
  const std::size_t nodes = memory.lines.size() * kTile;
  const std::size_t count = memory.fields.size() == nodes ? 1 : kStiffKept;
  const auto far = [](TileKey key) {
    return std::abs(1.0 * key.y) > kMaxReach || std::abs(1.0 * key.x) > kMaxReach / kTile;
  };
  if (memory.fields.size() != count * nodes || std::ranges::any_of(memory.lines, far) ||
      std::ranges::adjacent_find(memory.lines, std::greater_equal()) != memory.lines.end() ||
      !std::ranges::all_of(memory.fields, [](float x) { return std::abs(x) < 1e12f; })) {
    return false;
  }
  claims_.clear();
  for (const TileKey line : memory.lines) {
    claims_.push_back({{line.y >> 4, line.x}, 1u << ((line.y & (kTile - 1)) + kOverhang)});
  }
  std::ranges::sort(claims_, {}, &Claim::key);
  make_patches();
  make_lines();
  kept_.resize(count, lines.size());
  for (std::size_t field = 0; field < count; ++field) {
    std::copy_n(memory.fields.data() + field * nodes, nodes, kept_[field] + kTile);
  }
  return true;
}

std::size_t Grid::bytes() const {
  return lines.bytes() + fields_.bytes() + walls_.bytes() + kept_.bytes() + kept_before_.bytes() +
         bytes_of(patches, patch_of_tile, patches_before_, claims_);
}

}  // namespace virga::liquid
