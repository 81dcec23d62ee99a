#include "import/ogre/lines.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/limits.hpp"
#include "import/words.hpp"

namespace virga::importer::ogre {

void Report::fail(Place place, std::string message) {
  if (!error) error = place.error(std::move(message));
}

void Report::warn(Place place, std::string message) {
  if (warnings.size() == kWarnings)
    message = join("only the first ", kWarnings, " warnings are given");
  if (warnings.size() <= kWarnings) warnings.push_back(place.error(std::move(message)));
}

bool Line::is(std::string_view name) {
  tried_.emplace_back(name);
  return node_.keyword == name;
}

bool Line::is_any(std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [this](std::string_view name) { return is(name); });
}

bool Line::read(std::string_view name, std::span<double> numbers, std::size_t least) {
  if (!is(name)) return false;
  const std::size_t given = node_.values.size();
  if (given < least)
    fail(join("needs ", least, least == 1 ? " number" : " numbers", ", but has ", given));
  for (std::size_t i = 0; i < std::min(given, numbers.size()); ++i) {
    std::string_view text = node_.values[i];
    // Ogre overlooks what a C++ programmer types after a number.
    while (text.size() > 1 && (text.ends_with('f') || text.ends_with(';')) && text != "inf")
      text.remove_suffix(1);
    const Result<double> number = parse_number(text);
    if (number) numbers[i] = *number;
    if (!number) fail(number.error().message);
  }
  if (given > numbers.size())
    warn(join("has more values than the ", numbers.size(), " that it takes; the rest are ignored"));
  return true;
}

bool Line::read(std::string_view name, double& number) { return read(name, {&number, 1}, 1); }

bool Line::read(std::string_view name, bool& flag) {
  std::string word;
  if (!choose(name, word, {"true", "yes", "on", "1", "false", "no", "off", "0"})) return false;
  flag = word == "true" || word == "yes" || word == "on" || word == "1";
  return true;
}

bool Line::read(std::string_view name, std::string& text) {
  if (!is(name)) return false;
  text = node_.name();
  return true;
}

bool Line::read(std::string_view name, Vec3& vector) {
  std::array<double, 3> numbers{};
  if (!read(name, numbers, 3)) return false;
  vector = {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]),
            static_cast<float>(numbers[2])};
  return true;
}

bool Line::read(std::string_view name, Rgba& color) {
  Rgba given{0, 0, 0, 1};
  if (!read(name, given, 3)) return false;
  for (std::size_t i = 0; i < 4; ++i) color[i] = std::clamp(given[i], 0.0, 1.0);
  if (color != given) warn("has a channel outside 0 to 1, which is clamped");
  return true;
}

bool Line::read(std::string_view name, Range& range) {
  if (!read(name, range.from))
    return read(join(name, "_min"), range.from) || read(join(name, "_max"), range.to);
  range.to = range.from;
  return true;
}

bool Line::choose(std::string_view name, std::string& choice,
                  std::initializer_list<std::string_view> choices) {
  if (!is(name)) return false;
  const std::string word = node_.values.empty() ? "" : lower_case(node_.values.front());
  if (std::ranges::count(choices, word) > 0) {
    choice = word;
  } else {
    fail(join("must be ", alternatives(choices), ", not ", quote(node_.name())));
  }
  return true;
}

void Line::fail(const std::string& cause) const {
  report_.fail(node_.place, join("`", node_.keyword, "` ", cause));
}

void Line::warn(const std::string& cause) const {
  report_.warn(node_.place, join("`", node_.keyword, "` ", cause));
}

void Line::warn_unknown() const {
  if (report_.warnings.size() > kWarnings) return;
  const std::vector<std::string_view> known(tried_.begin(), tried_.end());
  report_.warn(node_.place,
               join("the attribute ", quote(node_.keyword), " is unknown here, and is left out",
                    suggestion(node_.keyword, known)));
}

void warn_of_other_blocks(const Node& block, Report& report,
                          std::initializer_list<std::string_view> known) {
  for (const Node& node : block.children) {
    if (!node.is_block || std::ranges::count(known, node.keyword) > 0) continue;
    report.warn(node.place, join("the block ", quote(node.keyword), " is left out",
                                 suggestion(node.keyword, known)));
  }
}

}  // namespace virga::importer::ogre
