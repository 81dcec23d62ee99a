// Sprites as SIMD vectors. Included once for each instruction set, after plain/interleave.inl.

struct Triple {
  Real x, y, z;
};

HWY_API Triple all(Vec3 v) { return {v.x, v.y, v.z}; }
HWY_API Triple operator+(Triple a, Triple b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_API Triple operator-(Triple a, Triple b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_API Triple operator*(Triple a, Real b) { return {a.x * b, a.y * b, a.z * b}; }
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

HWY_API Corner corner_at(Triple place) { return {place.x, place.y, place.z, 0.0f, 0.0f, 0.0f}; }

/// Reads a vector of sprites at a time.
class Fields {
 public:
  explicit Fields(const Sprites& sprites) {
    for (std::size_t i = 0; i < kCount; ++i) {
      const Sprites::Column& column = sprites.fields[i];
      hn::StoreU(Word(column.constant).v, kWords, spare_[i]);
      words_[i] = column.words != nullptr ? column.words : spare_[i];
      masks_[i] = column.words != nullptr ? ~std::size_t{0} : 0;
    }
  }

  /// Arrays may end with their last sprite.
  void pad(std::size_t at, std::size_t count) {
    for (std::size_t i = 0; i < kCount; ++i) {
      if (masks_[i] == 0) continue;
      std::memcpy(spare_[i], words_[i] + at, count * sizeof(std::uint32_t));
      words_[i] = spare_[i];
      masks_[i] = 0;
    }
  }

  [[nodiscard]] HWY_INLINE Word word(std::size_t field, std::size_t at) const {
    return hn::LoadU(kWords, words_[field] + (at & masks_[field]));
  }
  [[nodiscard]] HWY_INLINE Real real(std::size_t field, std::size_t at) const {
    return uintBitsToFloat(word(field, at));
  }
  [[nodiscard]] HWY_INLINE Triple triple(std::size_t field, std::size_t at) const {
    return {real(field, at), real(field + 1, at), real(field + 2, at)};
  }

 private:
  static constexpr std::size_t kCount = Sprites::UpZ + 1;
  alignas(64) std::uint32_t spare_[kCount][kLanes]{};
  std::array<const std::uint32_t*, kCount> words_{};
  std::array<std::size_t, kCount> masks_{};
};
