// Included before every source. This libc++ cannot read a double with `from_chars`, and the other
// way that toml++ knows brings in all of iostream.
#pragma once

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <string>

#define TOML_FLOAT_CHARCONV 1
#define TOML_INT_CHARCONV 1

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value,
                                    chars_format /*format*/ = chars_format::general) {
  const char* end = first;
  while (end < last && string_view("0123456789.eE+-").find(*end) != string_view::npos) ++end;
  const string digits(first, end);
  char* read = nullptr;
  errno = 0;
  const double number = strtod(digits.c_str(), &read);
  end = first + (read - digits.c_str());
  if (end == first) return {end, errc::invalid_argument};
  if (errno == ERANGE && (number == 0 || __builtin_isinf(number))) {
    return {end, errc::result_out_of_range};
  }
  value = number;
  return {end, errc{}};
}

}  // namespace std
