// The grid round one row of cells, as the motes in it find it. Included after lanes.inl.

/// What is known of one vector of motes.
struct alignas(kLanes * sizeof(float)) Lot {
  HWY_INLINE void place(const Four& shares, Real column) {
    store(shares.a, corners[0]);
    store(shares.b, corners[1]);
    store(shares.c, corners[2]);
    store(shares.d, corners[3]);
    store(low_bits(4.0f * column, 4 * kTile - 4), offsets);
  }
  [[nodiscard]] HWY_INLINE Four weights() const {
    return {load(corners[0]), load(corners[1]), load(corners[2]), load(corners[3])};
  }
  [[nodiscard]] HWY_INLINE Real blend(const Four& at) const {
    const Four by = weights();
    return (by.a * at.a + by.b * at.b) + (by.c * at.c + by.d * at.d);
  }

  float corners[4][kLanes];
  std::uint32_t offsets[kLanes];  ///< Four times the column.
  float flows[4 * kLanes];
  float gridded[kLanes];  ///< 1, or 0 for one that flies free.
  float scale[kLanes];    ///< How much it takes of the change.
};

/// Where a vector holds a whole line, a shuffle does the work of a gather. Elsewhere each mote
/// fetches four values at a time from a table. Both give the same bits.
class Row {
 public:
  enum Plane : std::uint8_t { FlowU, FlowV, ChangeU, ChangeV, Level, Density };

  explicit Row(const Grid& grid)
      : planes_{grid[Grid::kFlowU],   grid[Grid::kFlowV],
                grid[Grid::kChangeU], grid[Grid::kChangeV],
                grid[Grid::Level],    grid.mixed ? grid[Grid::Density] : nullptr} {}

  /// Takes the first nodes of its two lines. Returns a bit for each cell whose corners are all
  /// liquid.
  HWY_INLINE std::uint32_t enter(std::size_t lower, std::size_t upper) {
    lower_ = lower;
    upper_ = upper;
    if constexpr (!kTabled) return 0;
    tabulate(lower, nodes_);
    tabulate(upper, nodes_ + kLine);
    std::uint32_t full = 0;
    for (int plane = planes_[Density] != nullptr ? Density : Level; plane >= Level; --plane) {
      const float* low = planes_[plane] + lower;
      const float* high = planes_[plane] + upper;
      full = 0;
      for (std::size_t i = 0; i < kTile; i += kLanes) {
        const Four at{load(low + i), load(low + i + 1), load(high + i), load(high + i + 1)};
        store_four(at, cells_[plane - Level] + 4 * i);
        full |= bits_of(min(min(at.a, at.b), min(at.c, at.d)) > kSurface) << i;
      }
    }
    return full;
  }

  /// With tables, only of `Level` and `Density`.
  [[nodiscard]] HWY_INLINE Four corners(Plane plane, const Lot& lot) const {
    if constexpr (kTabled) return look_up(cells_[plane - Level], lot.offsets);
    const auto lanes = hn::IndicesFromVec(kReals, hn::BitCast(kSigned, (load(lot.offsets) >> 2).v));
    const auto from = [&](std::size_t node) HWY_ATTR {
      return Real(hn::TableLookupLanes(load(planes_[plane] + node).v, lanes));
    };
    return {from(lower_), from(lower_ + 1), from(upper_), from(upper_ + 1)};
  }

  /// Readies `flow(lot)`.
  HWY_INLINE void blend_flow(Lot& lot) const {
    if constexpr (!kTabled) return;
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const float* node = nodes_ + lot.offsets[lane];
      for (std::size_t k = 0; k < 4; k += kQuadLanes) {
        const auto part = [&](std::size_t corner) HWY_ATTR {
          return hn::Mul(hn::Set(kQuad, lot.corners[corner][lane]),
                         hn::Load(kQuad, node + (corner / 2 * kLine + corner % 2 * 4 + k)));
        };
        hn::StoreU(hn::Add(hn::Add(part(0), part(1)), hn::Add(part(2), part(3))), kQuad,
                   lot.flows + 4 * lane + k);
      }
    }
  }

  /// The first four planes.
  [[nodiscard]] HWY_INLINE Four flow(const Lot& lot) const {
    if constexpr (kTabled) return load_four(lot.flows);
    return {lot.blend(corners(FlowU, lot)), lot.blend(corners(FlowV, lot)),
            lot.blend(corners(ChangeU, lot)), lot.blend(corners(ChangeV, lot))};
  }

 private:
  static constexpr bool kTabled = kWidth < kTile;
  static constexpr std::size_t kLine = std::size_t{4} * (kTile + 2);

  HWY_INLINE void tabulate(std::size_t node, float* to) const {
    const std::array from{planes_[0] + node, planes_[1] + node, planes_[2] + node,
                          planes_[3] + node};
    for (std::size_t i = 0; i < kTile; i += kLanes) {
      store_four({load(from[0] + i), load(from[1] + i), load(from[2] + i), load(from[3] + i)},
                 to + 4 * i);
    }
    for (int plane = 0; plane < 4; ++plane) to[4 * kTile + plane] = from[plane][kTile];
  }

  alignas(64) float nodes_[2 * kLine];     ///< Each node's flow and change.
  alignas(64) float cells_[2][4 * kTile];  ///< Each cell's levels, and its densities.
  std::array<const float*, Density + 1> planes_;
  std::size_t lower_ = 0, upper_ = 0;
};
