#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include "virga/result.hpp"

namespace virga {
namespace {

constexpr std::size_t kLongestQuote = 72;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Levenshtein's distance, ignoring letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(c) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string Error::text() const {
  if (file.empty()) return line > 0 ? join("line ", line, ": ", message) : message;
  return line > 0 ? join(file, ":", line, ": ", message) : join(file, ": ", message);
}

std::string number_text(double number) {
  std::array<char, 40> buffer{};
  const bool plain = number == 0 || (std::abs(number) >= 1e-5 && std::abs(number) < 1e16);
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), number + 0.0, format).ptr};
}

void text_parts::add(std::string& text, double part) {
  // What came from a float reads as it was typed: 1.1, and not 1.100000023841858.
  if (std::abs(part) < 1e7 && part != std::trunc(part) && static_cast<float>(part) == part) {
    std::array<char, 40> buffer{};
    text.append(buffer.data(),
                std::to_chars(buffer.data(), &buffer.back(), static_cast<float>(part)).ptr);
  } else {
    text += number_text(part);
  }
}

void text_parts::add(std::string& text, char part) { text += part; }
void text_parts::add(std::string& text, long long part) { text += std::to_string(part); }
void text_parts::add(std::string& text, unsigned long long part) { text += std::to_string(part); }
void text_parts::add(std::string& text, const char* part) { text += part; }
void text_parts::add(std::string& text, const std::string* part) { text += *part; }
void text_parts::add(std::string& text, const std::string_view* part) { text += *part; }

std::string quote(std::string_view text) {
  std::size_t shown = std::min(text.size(), kLongestQuote);
  while (shown > 0 && shown < text.size() && (text[shown] & 0xc0) == 0x80)
    --shown;  // Within UTF-8.
  std::string line(text.substr(0, shown));
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' '; }, ' ');
  return join("'", line, shown < text.size() ? "...'" : "'");
}

std::string alternatives(std::span<const std::string_view> names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 < names.size() ? ", " : " or ";
    text += names[i];
  }
  return text;
}

std::string suggestion(std::string_view text, std::span<const std::string_view> names) {
  if (text.size() > kLongestQuote) return {};
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(2, text.size() / 2) + 1;
  for (const std::string_view name : names) {
    std::size_t distance = edit_distance(text, name.substr(0, kLongestQuote));
    // "lifetime" for "life", and "accel" for "acceleration".
    const bool stem = text.find(name) != std::string_view::npos || name.starts_with(text);
    if (stem && std::min(text.size(), name.size()) > 2)
      distance = std::min<std::size_t>(distance, 2);
    if (distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest.empty() ? std::string() : join("; did you mean ", quote(nearest), "?");
}

Result<std::string_view> as_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return Error{"the file is saved as UTF-16; save it as UTF-8"};
  }
  return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::optional<std::array<double, 4>> parse_color(std::string_view digits) {
  const std::size_t width = digits.size() > 4 ? 2 : 1;
  if (digits.size() != 3 * width && digits.size() != 4 * width) return std::nullopt;
  std::array<double, 4> channels{0, 0, 0, 1};
  for (std::size_t i = 0; i * width < digits.size(); ++i) {
    const char* first = &digits[i * width];
    unsigned value = 0;
    if (std::from_chars(first, first + width, value, 16).ptr != first + width) return std::nullopt;
    channels[i] = value / (width == 1 ? 15.0 : 255.0);
  }
  return channels;
}

}  // namespace virga
