// Numbers as a person would write them in an effect file.
#pragma once

#include <cmath>
#include <string>

#include "virga/effect.hpp"

namespace virga::importer {

/// A value drawn once for each particle, uniformly from `mean - variance` to `mean + variance`.
struct Varied {
  double mean = 0;
  double variance = 0;  ///< Its sign means nothing.

  [[nodiscard]] double low() const { return mean - std::abs(variance); }
  [[nodiscard]] double high() const { return mean + std::abs(variance); }
  [[nodiscard]] bool fixed() const { return variance == 0; }
  [[nodiscard]] bool is(double number) const { return fixed() && mean == number; }
  [[nodiscard]] Varied times(double factor) const { return {mean * factor, variance * factor}; }

  /// A number, or a `{ min, max }` range.
  [[nodiscard]] Value value() const;
};

/// The draw between two ends.
inline Varied between(double low, double high) { return {(low + high) / 2, (high - low) / 2}; }

/// Keeps `digits` significant digits, and never gives a negative zero. Six hide a float's noise.
double rounded(double number, int digits = 6);

/// Rounds to a whole number of `1 / scale`.
inline double in_decimals(double number, double scale) {
  return std::round(number * scale) / scale;
}

inline Value pair_of(double x, double y) { return Value::list({rounded(x), rounded(y)}); }

/// A product for an expression, without a factor of 1.
std::string scaled(double factor, const std::string& term);

/// The rounded number, for a message or an expression.
std::string text_of(double number, int digits = 6);

}  // namespace virga::importer
