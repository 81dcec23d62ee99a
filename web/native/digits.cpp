// In the place of libc++'s own, whose tables are over 100 KB that do not compress.
// Numbers become text only in messages and comments, so these may be slow.
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

/// The fewest digits that give the number back.
template <class Real>
std::to_chars_result shortest(char* first, char* last, Real value, bool fixed) {
  const auto room = static_cast<std::size_t>(last - first);
  int decimals = 0;
  int size = std::snprintf(first, room, "%.0e", value);
  while (decimals < 16 && value == value &&
         static_cast<Real>(std::strtod(first, nullptr)) != value) {
    size = std::snprintf(first, room, "%.*e", ++decimals, value);
  }
  if (const char* exponent = std::strchr(first, 'e'); fixed && exponent != nullptr) {
    decimals -= std::atoi(exponent + 1);
    size = std::snprintf(first, room, "%.*f", decimals > 0 ? decimals : 0, value);
  }
  if (size >= last - first) return {last, std::errc::value_too_large};
  return {first + size, {}};
}

}  // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

to_chars_result to_chars(char* first, char* last, double value, chars_format format) {
  return shortest(first, last, value, format == chars_format::fixed);
}

to_chars_result to_chars(char* first, char* last, float value) {
  return shortest(first, last, value, value > -1e7f && value < 1e7f && !(value * value < 1e-10f));
}

_LIBCPP_END_NAMESPACE_STD
