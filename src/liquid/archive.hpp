// Snapshots as little-endian bytes. A type states its layout once, for writing and for reading, in
// a function beside it:
//
//   template <class Archive>
//   void transfer(Archive& archive, Subject<Archive, Tap>& tap) {
//     archive(tap.position, tap.rate, tap.history);
//     archive.require(tap.rate >= 0, "a tap's rate");
//   }
//
// `archive(...)` takes integers of fixed width, enums, bools, finite floats and doubles, strings,
// arrays, vectors, optionals, variants, and whatever has a `transfer`. A reader that has failed
// gives zeros and empty lists from then on, so it is enough to ask `ok()` before an index is used.
// Enums and indices are for the caller to check.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include "base/memory.hpp"

#include "liquid/space.hpp"
#include "virga/liquid/solids.hpp"

namespace virga::liquid {

/// `T` for a reader, and `const T` for a writer.
template <class Archive, class T>
using Subject = std::conditional_t<Archive::kReads, T, const T>;

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// Scalars that any bits are a value of, so that a list of them is copied whole.
template <class T>
concept Whole = Scalar<T> && !std::is_floating_point_v<T> && !std::is_same_v<T, bool>;

/// Converts words of `word` bytes between this machine's order and little-endian.
inline void order_words(char* bytes, std::size_t size, std::size_t word) {
  if constexpr (std::endian::native == std::endian::big) {
    for (std::size_t i = 0; i < size; i += word) std::reverse(bytes + i, bytes + i + word);
  }
}

class Writer {
 public:
  static constexpr bool kReads = false;

  std::string bytes;

  template <class... T>
  void operator()(const T&... values) {
    (put(values), ...);
  }

  /// Copies items that consist of `Word`s and have no padding, without their count.
  template <class Word, class T>
  void block(std::span<T> items) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(Word) == 0);
    if (items.empty()) return;
    const std::size_t start = bytes.size();
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    order_words(&bytes[start], items.size_bytes(), sizeof(Word));
  }

  /// The length of a list whose items follow.
  std::size_t count(std::size_t count, std::size_t /*least_bytes_each*/) {
    put(static_cast<std::uint32_t>(count));
    return count;
  }

  /// A list of such items as `block` takes, with its count.
  template <class Word, class T, class Source>
  void column(const std::vector<T, Source>& items) {
    count(items.size(), sizeof(T));
    block<Word>(std::span(items));
  }

  bool require(bool /*holds*/, std::string_view /*what*/) { return true; }
  [[nodiscard]] bool ok() const { return true; }

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (Scalar<T>) {
      block<T>(std::span(&value, 1));
    } else {
      transfer(*this, value);
    }
  }
  void put(bool value) { bytes += value ? '\1' : '\0'; }
  void put(const std::string& text) {
    count(text.size(), 1);
    bytes += text;
  }
  template <class T, std::size_t Size>
  void put(const std::array<T, Size>& items) {
    for (const T& item : items) put(item);
  }
  template <class T, class Source>
  void put(const std::vector<T, Source>& items) {
    if constexpr (Whole<T>) {
      column<T>(items);
    } else {
      count(items.size(), 1);
      for (const T& item : items) put(item);
    }
  }
  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class... T>
  void put(const std::variant<T...>& value) {
    put(static_cast<std::uint8_t>(value.index()));
    std::visit([this](const auto& held) { this->put(held); }, value);
  }
};

/// Never reads out of range, nor makes a list longer than the bytes that are left could fill.
class Reader {
 public:
  static constexpr bool kReads = true;

  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class... T>
  void operator()(T&... values) {
    (get(values), ...);
  }

  /// Floats among them are not checked.
  template <class Word, class T>
  void block(std::span<T> items) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(Word) == 0);
    if (items.empty()) return;
    const std::size_t size = items.size_bytes();
    if (!require(size <= rest_.size(), "its length")) {
      std::ranges::fill(items, T{});
      return;
    }
    char* const to = reinterpret_cast<char*>(items.data());
    std::memcpy(to, rest_.data(), size);
    order_words(to, size, sizeof(Word));
    rest_.remove_prefix(size);
  }

  /// Returns the length that was written.
  std::size_t count(std::size_t /*count*/, std::size_t least_bytes_each) {
    std::uint32_t count = 0;
    get(count);
    return require(count <= rest_.size() / least_bytes_each, "the length of a list") ? count : 0;
  }

  template <class Word, class T, class Source>
  void column(std::vector<T, Source>& items) {
    items.resize(count(0, sizeof(T)));
    block<Word>(std::span(items));
  }

  /// Fails unless `holds`. `what` is a literal that completes "... is not valid". Returns `ok()`.
  bool require(bool holds, std::string_view what) {
    if (!holds && ok()) {
      fault_ = what;
      rest_ = {};
    }
    return ok();
  }

  [[nodiscard]] bool ok() const { return fault_.empty(); }
  /// The first thing that was not valid.
  [[nodiscard]] std::string_view fault() const { return fault_; }
  /// The bytes that are yet to be read.
  [[nodiscard]] std::size_t left() const { return rest_.size(); }

 private:
  template <class T>
  void get(T& value) {
    if constexpr (Scalar<T>) {
      block<T>(std::span(&value, 1));
      if constexpr (std::is_floating_point_v<T>) {
        if (!require(std::isfinite(value), "a number")) value = 0;
      }
    } else {
      transfer(*this, value);
    }
  }
  void get(bool& value) {
    std::uint8_t byte = 0;
    get(byte);
    value = require(byte <= 1, "a flag") && byte == 1;
  }
  void get(std::string& text) {
    text.resize(count(0, 1));
    block<char>(std::span(text));
  }
  template <class T, std::size_t Size>
  void get(std::array<T, Size>& items) {
    for (T& item : items) get(item);
  }
  template <class T, class Source>
  void get(std::vector<T, Source>& items) {
    if constexpr (Whole<T>) {
      column<T>(items);
    } else {
      // It grows as it is read, since an item may be far larger in memory than in bytes.
      items.clear();
      for (std::size_t left = count(0, 1); left > 0 && ok(); --left) get(items.emplace_back());
      items.shrink_to_fit();
    }
  }
  template <class T>
  void get(std::optional<T>& value) {
    bool present = false;
    get(present);
    value.reset();
    if (present) get(value.emplace());
  }
  template <class... T>
  void get(std::variant<T...>& value) {
    std::uint8_t index = 0;
    get(index);
    require(index < sizeof...(T), "a choice");
    int next = 0;
    ((next++ == index ? get(value.template emplace<T>()) : void()), ...);
  }

  std::string_view rest_;
  std::string_view fault_;
};

// The values that every part of a liquid holds.

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Vec2>& v) {
  archive(v.x, v.y);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Point>& p) {
  archive(p.x, p.y);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Color>& color) {
  archive(color.r, color.g, color.b, color.a);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Substances>& substances) {
  archive(substances.bits);
}

template <class Of>
void transfer(Writer& writer, const Id<Of>& id) {
  writer(id.index, id.generation);
}

template <class Of>
void transfer(Reader& reader, Id<Of>& id) {
  reader(id.index, id.generation);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Circle>& circle) {
  archive(circle.center, circle.radius, circle.inner_radius);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Rectangle>& rectangle) {
  archive(rectangle.center, rectangle.size, rectangle.angle);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Capsule>& capsule) {
  archive(capsule.a, capsule.b, capsule.radius);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Polygon>& polygon) {
  archive(polygon.points, polygon.radius);
}

template <class Archive>
void transfer(Archive& archive, Subject<Archive, Chain>& chain) {
  archive(chain.points, chain.loop);
}

}  // namespace virga::liquid
