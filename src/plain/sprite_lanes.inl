// Sprites as SIMD vectors. Included once for each instruction set, after plain/interleave.inl.

struct Triple {
  Real x, y, z;
};

HWY_API Triple all(Vec3 v) { return {v.x, v.y, v.z}; }
HWY_API Triple operator+(Triple a, Triple b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_API Triple operator-(Triple a, Triple b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_API Triple operator*(Triple a, Real b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_API Triple operator*(Triple a, Triple b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_API Real dot(Triple a, Triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_API Triple cross(Triple a, Triple b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_API Triple pick(Test first, Triple a, Triple b) {
  return {pick(first, a.x, b.x), pick(first, a.y, b.y), pick(first, a.z, b.z)};
}
HWY_API Real root(Real x) { return hn::Sqrt(x.v); }
HWY_API Triple unit_or(Triple v, Triple fallback) {
  const Real square = dot(v, v);
  return pick(1e-24f < square, v * (1.0f / root(square)), fallback);
}
HWY_API Real row(const Mat4& m, std::size_t i, Triple v) {
  return v.x * m[i] + v.y * m[4 + i] + v.z * m[8 + i];
}
HWY_API Triple turned(const Mat4& m, Triple v) {
  return {row(m, 0, v), row(m, 1, v), row(m, 2, v)};
}

/// In each half of a word, the product of two bytes over 255, rounded.
HWY_API Word scaled_halves(Word a, Word b) {
#if HWY_TARGET == HWY_SCALAR
  const auto half = [&](int shift) {
    return (((a.v.raw >> shift & 255) * (b.v.raw >> shift & 255) + 128) * 257 >> 16) << shift;
  };
  return half(0) | half(16);
#else
  constexpr hn::Repartition<std::uint16_t, decltype(kWords)> kHalves;
  const auto product = hn::Mul(hn::BitCast(kHalves, a.v), hn::BitCast(kHalves, b.v));
  return hn::BitCast(kWords,
                     hn::MulHigh(hn::Add(product, hn::Set(kHalves, 128)), hn::Set(kHalves, 257)));
#endif
}

/// A quad's own axes.
struct Axes {
  Triple x, y;
};

/// One field of a chunk of sprites.
struct Column {
  const std::uint32_t* words = nullptr;
  std::size_t mask = 0;  ///< 0 if they are all the same.

  [[nodiscard]] HWY_INLINE Word word(std::size_t at) const {
    return hn::LoadU(kWords, words + (at & mask));
  }
  [[nodiscard]] HWY_INLINE Real real(std::size_t at) const { return uintBitsToFloat(word(at)); }
};

struct Columns {
  Column x, y, z;
  [[nodiscard]] HWY_INLINE Triple get(std::size_t at) const {
    return {x.real(at), y.real(at), z.real(at)};
  }
};

/// Sprites, a chunk at a time.
class Fields {
 public:
  Fields(const Sprites& sprites, bool padded) : sprites_(sprites), padded_(padded) {
    for (std::size_t i = 0; i < kCount; ++i) {
      for (std::size_t lane = 0; lane < kGroup; lane += kLanes) {
        hn::Store(Word(sprites.fields[i].constant).v, kWords, &spare_[i][lane]);
      }
    }
  }

  /// Goes to the sprite `first`, and tells how many the chunk has. It can be read in whole groups.
  std::size_t go_to(std::size_t first) {
    const std::size_t left = sprites_.count - first;
    first_ = first;
    if (padded_) return std::min(left, kChunk);
    in_spare_ = left < kGroup;
    if (!in_spare_) return std::min(left - left % kGroup, kChunk);
    for (std::size_t i = 0; i < kCount; ++i) {
      const std::uint32_t* words = sprites_.fields[i].words;
      if (words != nullptr) std::memcpy(spare_[i], words + first, left * sizeof *words);
    }
    return left;
  }

  [[nodiscard]] Column operator[](std::size_t field) const {
    const std::uint32_t* words = sprites_.fields[field].words;
    if (words == nullptr) return {spare_[field], 0};
    return {in_spare_ ? spare_[field] : words + first_, ~std::size_t{0}};
  }
  [[nodiscard]] Columns triple(std::size_t field) const {
    return {(*this)[field], (*this)[field + 1], (*this)[field + 2]};
  }

 private:
  static constexpr std::size_t kCount = Sprites::UpZ + 1;
  const Sprites& sprites_;
  alignas(64) std::uint32_t spare_[kCount][kGroup];
  std::size_t first_ = 0;
  bool padded_ = false, in_spare_ = false;
};
