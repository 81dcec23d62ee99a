// Where each value of a TOML text stands in it, in bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/model/tree.hpp"

namespace virga::editor {

struct Node {
  enum class Form : std::uint8_t {
    Plain,    ///< Written out from `begin` to `end`: also an inline table, or a list in brackets.
    Headed,   ///< A table under the heading at `begin`, or the top level.
    Implied,  ///< Only named by dotted keys or by headings, as is a list of headed tables.
  };

  Form form = Form::Headed;
  std::string key{};
  std::size_t begin = 0, end = 0;
  std::vector<Node> children{};

  /// Null if there is none.
  [[nodiscard]] const Node* find(const Path& path) const;
  /// The plain values that it holds, directly or by dotted keys, in the text's order.
  [[nodiscard]] std::vector<const Node*> leaves() const;
  /// Where its heading and all those inside it begin, in the text's order.
  [[nodiscard]] std::vector<std::size_t> headings() const;
};

/// The top level. It is for texts that `parse_effect` has taken, and for patches of them.
std::optional<Node> map_text(std::string_view text);

}  // namespace virga::editor
