// A liquid may be spread over a vast world, so it is sampled one chunk at a time.
#include "virga/liquid/tracer.hpp"

#include "liquid/skin/marcher.hpp"
#include "liquid/skin/skin.hpp"

namespace virga::liquid {

using namespace skin;

class Tracer::Impl {
 public:
  Silhouette trace(const Liquid& liquid, Substances which) {
    blocks_.clear();
    samples_.clear();
    marcher_.begin(liquid.def().spacing, shift_of(liquid));
    if (choose_phases(liquid, which)) {
      bin(liquid);
      for (std::size_t i = 0; i < entries_.size();) {
        const Key chunk = entries_[i].first;
        chosen_.clear();
        for (; i < entries_.size() && entries_[i].first == chunk; ++i)
          chosen_.push_back(entries_[i].second);
        sample(liquid, chunk);
      }
      march();
    }
    return marcher_.finish();
  }

 private:
  /// A chunk's side, and how far beyond it particles count, in tiles.
  static constexpr int kChunk = 96, kMargin = 3;
  static constexpr int kFine = 2 * kSide;
  using Key = std::pair<int, int>;  ///< A tile of the world: its row and its column.

  /// The first is what is traced. Returns whether there is any of it.
  bool choose_phases(const Liquid& liquid, Substances which) {
    const Substances present = substances_in(liquid);
    phases_.assign(2, {{}, false});
    for (std::size_t i = 0; i < liquid.substances().size(); ++i) {
      const auto id = static_cast<SubstanceId>(i);
      if (!present.has(id)) continue;
      Phase& phase = phases_[which.has(id) ? 0 : 1];
      phase = {phase.substances | id, phase.runs || runs(liquid.substances()[i])};
    }
    if (phases_[1].substances == Substances()) phases_.pop_back();
    return phases_[0].substances != Substances();
  }

  /// Lists each particle under every chunk that it is near. Chunks are named by their first tiles.
  void bin(const Liquid& liquid) {
    const std::span<const Vec2> places = liquid.shown_positions();
    const double cell = liquid.def().spacing;
    const Window all = Window::round(extent_of(places), cell, kMargin + 1, shift_of(liquid));
    const auto left = static_cast<int>(all.left), bottom = static_cast<int>(all.bottom);
    entries_.clear();
    for (std::uint32_t i = 0; i < places.size(); ++i) {
      const Point tile = (wide(places[i]) * (1 / cell) - all.origin()) * (1.0 / kSide);
      const auto x = static_cast<int>(tile.x), y = static_cast<int>(tile.y);
      for (int v = (y - kMargin) / kChunk; v <= (y + kMargin) / kChunk; ++v) {
        for (int u = (x - kMargin) / kChunk; u <= (x + kMargin) / kChunk; ++u) {
          entries_.push_back({{bottom + v * kChunk, left + u * kChunk}, i});
        }
      }
    }
    if (!std::ranges::is_sorted(entries_)) std::ranges::sort(entries_);
  }

  void sample(const Liquid& liquid, Key chunk) {
    const std::span<const Vec2> places = liquid.shown_positions();
    Bounds box;
    for (const std::uint32_t i : chosen_) box.include(wide(places[i]));
    const Window window =
        Window::round(box, liquid.def().spacing, Window::kGuard + 1, shift_of(liquid));
    skin_.lay(liquid, window, window.all(), phases_, chosen_);
    skin_.select(0, 0);
    skin_.shape();
    const auto left = static_cast<int>(window.left), bottom = static_cast<int>(window.bottom);
    const Tiles own{chunk.second - left, chunk.first - bottom, chunk.second - left + kChunk,
                    chunk.first - bottom + kChunk};
    for (const Tiles& strip : skin_.patch().strips()) {
      const Tiles part = strip.within(own);
      for (int x = part.left; x < part.right && !part.empty(); ++x) {
        blocks_.push_back({{bottom + part.bottom, left + x}, samples_.size()});
        if (const Fill fill = skin_.fill(x, part.bottom); fill != Fill::Rim) {
          const float depth = fill == Fill::Full ? 1 : -1;
          samples_.insert(samples_.end(), std::size_t{kFine} * kFine, depth);
          continue;
        }
        for (int y = part.bottom * kFine; y < part.top * kFine; ++y) {
          const int first = y * window.width(2) + x * kFine;
          samples_.insert(samples_.end(), skin_.inside() + first, skin_.inside() + first + kFine);
        }
      }
    }
  }

  /// Takes each run of blocks that lie side by side, with the nearest rows of those above and
  /// below.
  void march() {
    std::ranges::sort(blocks_);
    for (std::size_t begin = 0, end = 0; begin < blocks_.size(); begin = end) {
      const auto [row, first] = blocks_[begin].first;
      int last = first;
      for (; end < blocks_.size() && blocks_[end].first == Key{row, last}; ++end) ++last;
      const int columns = (last - first) * kFine, stride = columns + 3;
      band_.assign(static_cast<std::size_t>(stride) * (kFine + 3), -1);
      for (const int rise : {-1, 0, 1}) {
        auto block = std::ranges::lower_bound(blocks_, Block{{row + rise, first}, 0});
        for (; block != blocks_.end() && block->first < Key{row + rise, last}; ++block) {
          for (int y = std::max(rise * kFine, -1); y < std::min((rise + 1) * kFine, kFine + 2);
               ++y) {
            const int from = (y - rise * kFine) * kFine;
            const int to = (y + 1) * stride + (block->first.second - first) * kFine + 1;
            std::copy_n(&samples_[block->second + from], kFine, &band_[to]);
          }
        }
      }
      marcher_.march(
          {std::int64_t{first} * kFine, std::int64_t{row} * kFine, columns, kFine, band_.data()});
    }
  }

  using Block = std::pair<Key, std::size_t>;  ///< With the place of its samples.

  Array<Phase> phases_;
  Array<std::pair<Key, std::uint32_t>> entries_;
  Array<std::uint32_t> chosen_;
  Skin skin_;
  Array<Block> blocks_;
  Array<float> samples_, band_;
  Marcher marcher_;
};

Tracer::Tracer() : impl_(std::make_unique<Impl>()) {}
Tracer::Tracer(Tracer&& other) noexcept = default;
Tracer& Tracer::operator=(Tracer&& other) noexcept = default;
Tracer::~Tracer() = default;

Silhouette Tracer::trace(const Liquid& liquid, Substances which) {
  return impl_->trace(liquid, which);
}

}  // namespace virga::liquid
