// Options that several commands have. A bad value throws CLI11's error.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>

#include "cli/commands.hpp"

namespace virga::cli {

/// CLI11's own conversion lets NaN through a range, and reads "010" as octal.
template <class T>
T parse_number(const std::string& option, std::string_view text, T min, T max) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size() && value >= min && value <= max) {
    return value;
  }
  throw CLI::ValidationError(option,
                             fmt::format("expected a {}number from {} to {}, got \"{}\"",
                                         std::is_integral_v<T> ? "whole " : "", min, max, text));
}

/// `target` is a `T` or an optional one.
template <class T, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, T min, T max,
                        const std::string& help) {
  const auto store = [=, &target](const std::string& text) {
    target = parse_number(name, text, min, max);
  };
  return command.add_option_function<std::string>(name, store, help)->type_name("N");
}

CLI::Option* add_seconds(CLI::App& command, const std::string& name, auto& target,
                         const std::string& help) {
  return add_number(command, name, target, 0.0, kMaxTime, help)->type_name("SECONDS");
}

/// An option that may be given many times, each with one value.
inline CLI::Option* add_repeated(CLI::App& command, const std::string& name,
                                 const std::function<void(const std::string&)>& store,
                                 const std::string& help) {
  return command.add_option(name)->description(help)->take_all()->each(store);
}

inline CLI::Option* add_size(CLI::App& command, Size& size) {
  const auto store = [&size](const std::string& text) {
    const std::size_t x = text.find('x');
    if (x == std::string::npos) {
      throw CLI::ValidationError("--size", fmt::format("expected WIDTHxHEIGHT, got \"{}\"", text));
    }
    size = {parse_number("--size", text.substr(0, x), 1, kMaxImageSide),
            parse_number("--size", text.substr(x + 1), 1, kMaxImageSide)};
  };
  const std::string help = fmt::format("In pixels (default: {}x{})", size.width, size.height);
  return command.add_option_function<std::string>("--size", store, help)->type_name("WxH");
}

struct RenderArgs {
  bake::Job job{};
  Size size{};
  bake::SheetDef sheet{};
  bool timings = false;
};

void add_render_options(CLI::App& command, RenderArgs& args);
/// Once `command` has been parsed.
bake::Job job_from(const CLI::App& command, const RenderArgs& args);

}  // namespace virga::cli
