// Text for messages and files, the same in every locale.
#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "virga/result.hpp"

namespace virga {

/// The shortest text that reads back as `number`.
std::string number_text(double number);

namespace text_parts {

/// Parts come down to a few types, so that all the messages share a few functions.
template <class Part>
[[gnu::always_inline]] inline auto plain(const Part& part) {
  if constexpr (std::floating_point<Part>) {
    return static_cast<double>(part);
  } else if constexpr (std::same_as<Part, char>) {
    return char{part};
  } else if constexpr (std::integral<Part>) {
    return static_cast<std::conditional_t<std::is_signed_v<Part>, long long, unsigned long long>>(
        part);
  } else if constexpr (std::convertible_to<const Part&, const char*>) {
    return static_cast<const char*>(part);
  } else {
    return &part;
  }
}

void add(std::string& text, double part);
void add(std::string& text, char part);
void add(std::string& text, long long part);
void add(std::string& text, unsigned long long part);
void add(std::string& text, const char* part);
void add(std::string& text, const std::string* part);
void add(std::string& text, const std::string_view* part);

template <class... Parts>
[[gnu::noinline]] void add_all(std::string& text, Parts... parts) {
  (add(text, parts), ...);
}

template <class... Parts>
[[gnu::noinline]] std::string joined(Parts... parts) {
  std::string text;
  (add(text, parts), ...);
  return text;
}

}  // namespace text_parts

/// Adds texts and numbers, one after the other.
template <class... Parts>
[[gnu::always_inline]] inline void append(std::string& text, const Parts&... parts) {
  text_parts::add_all(text, text_parts::plain(parts)...);
}

template <class... Parts>
[[gnu::always_inline]] inline std::string join(const Parts&... parts) {
  return text_parts::joined(text_parts::plain(parts)...);
}

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
std::string quote(std::string_view text);

/// "a, b or c".
std::string alternatives(std::span<const std::string_view> names);

/// "; did you mean 'x'?" for the name nearest to `text`, or nothing if none is close.
std::string suggestion(std::string_view text, std::span<const std::string_view> names);

/// A file's text, without its byte-order mark. One of UTF-16 is an error.
Result<std::string_view> as_utf8(std::string_view bytes);

bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The channels, 0..1, of the hexadecimal digits rgb, rgba, rrggbb or rrggbbaa.
std::optional<std::array<double, 4>> parse_color(std::string_view digits);

}  // namespace virga
