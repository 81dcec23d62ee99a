#include "import/numbers.hpp"

#include <array>
#include <charconv>

namespace virga::importer {

Value Varied::value() const {
  if (rounded(low()) == rounded(high())) return rounded(mean);
  return Value::table({{"min", rounded(low())}, {"max", rounded(high())}});
}

double rounded(double number, int digits) {
  const std::string text = text_of(number, digits);
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string scaled(double factor, const std::string& term) {
  if (factor == 1) return term;
  return factor == -1 ? "-" + term : text_of(factor) + " * " + term;
}

std::string text_of(double number, int digits) {
  std::array<char, 32> text{};
  const auto written =
      std::to_chars(text.data(), text.data() + text.size(), number == 0 ? 0.0 : number,
                    std::chars_format::general, digits);
  return {text.data(), written.ptr};
}

}  // namespace virga::importer
