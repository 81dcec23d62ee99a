// Reads the attributes of a block, and gathers what is wrong with them.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/numbers.hpp"
#include "import/ogre/script.hpp"
#include "virga/geometry.hpp"

namespace virga::importer::ogre {

using Rgba = std::array<double, 4>;

/// The ends of a uniform draw, in either order.
struct Range {
  double from = 0, to = 0;

  [[nodiscard]] Varied draw() const { return between(from, to); }
};

/// Reading goes on after an error, and the first one is kept.
struct Report {
  std::optional<Error> error;
  std::vector<Error> warnings;

  void fail(Place place, std::string message);
  void warn(Place place, std::string message);
};

/// One attribute. Each call that takes a name does nothing, and returns false, unless the attribute
/// has that name.
class Line {
 public:
  Line(const Node& node, Report& report) : node_(node), report_(report) {}

  bool is(std::string_view name);
  bool is_any(std::initializer_list<std::string_view> names);

  bool read(std::string_view name, double& number);
  bool read(std::string_view name, bool& flag);
  bool read(std::string_view name, std::string& text);
  bool read(std::string_view name, Vec3& vector);
  bool read(std::string_view name, Rgba& color);
  /// Also takes `name_min` and `name_max`.
  bool read(std::string_view name, Range& range);
  /// From `least` numbers up to as many as there is room for.
  bool read(std::string_view name, std::span<double> numbers, std::size_t least);
  bool choose(std::string_view name, std::string& choice,
              std::initializer_list<std::string_view> choices);

  /// The message follows the attribute's name.
  void fail(const std::string& cause) const;
  void warn(const std::string& cause) const;
  /// For an attribute that none of the calls so far has taken.
  void warn_unknown() const;

  [[nodiscard]] const Node& node() const { return node_; }

 private:
  const Node& node_;
  Report& report_;
  std::vector<std::string> tried_;
};

/// Calls `take` with each attribute of `block` in turn, and warns of those that it does not take.
template <class Take>
void read_lines(const Node& block, Report& report, const Take& take) {
  for (const Node& node : block.children) {
    if (node.is_block) continue;
    if (Line line(node, report); !take(line)) line.warn_unknown();
  }
}

/// Warns of the blocks in `block` whose keyword is not among `known`.
void warn_of_other_blocks(const Node& block, Report& report,
                          std::initializer_list<std::string_view> known);

}  // namespace virga::importer::ogre
