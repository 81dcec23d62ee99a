#include "import/words.hpp"

#include <charconv>
#include <cmath>

#include "import/limits.hpp"
#include "import/numbers.hpp"

namespace virga::importer {

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  return '"' + std::string(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

Result<double> parse_number(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  double value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, fault] = std::from_chars(digits.data(), end, value);
  if (stop != end || fault == std::errc::invalid_argument || !std::isfinite(value)) {
    return Error{"must be a finite number such as 1.5, not " + in_quotes(text)};
  }
  if (fault != std::errc() || std::abs(value) > kLargestNumber) {
    return Error{"is " + in_quotes(digits) + ", past the limit of " + text_of(kLargestNumber)};
  }
  return value;
}

}  // namespace virga::importer
