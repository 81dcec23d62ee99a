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

/// Adds texts and numbers, one after the other.
template <class... Parts>
void append(std::string& text, const Parts&... parts) {
  const auto add = [&text]<class Part>(const Part& part) {
    if constexpr (std::floating_point<Part>) {
      text += number_text(part);
    } else if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (add(parts), ...);
}

template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  append(text, parts...);
  return text;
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
